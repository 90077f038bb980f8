//! Classes that were compiled against others than they run with, and classes that reach for what is not theirs.

use super::*;
use crate::reference::agree;
use cezve_classfile::access::{FINAL, PUBLIC, STATIC};
use cezve_classfile::assembler::Assembler;
use cezve_classfile::{ClassFile, Constant};
use std::fmt::Write;

/// A change: what is run, the declarations as it was compiled, those that replace some of them, and the error.
/// `#` makes its names its own.
const CHANGES: &[[&str; 4]] = &[
    ["new A#().f++", "class A# { int f; }", "class A# { private int f; }", "IllegalAccessError"],
    ["A#.m()", "class A# { static void m() {} }", "class A# { private static void m() {} }", "IllegalAccessError"],
    ["new A#()", "class A# {}", "class A# { private A#() {} }", "IllegalAccessError"],
    [
        "A#.f = 2",
        "class A# { static int f; }",
        "class A# { static final int f = \"\".length(); }",
        "IllegalAccessError",
    ],
    ["new A#().f = 2", "class A# { int f; }", "class A# { final int f = 1; }", "IllegalAccessError"],
    [
        "Runnable r = A#::m",
        "class A# { static void m() {} }",
        "class A# { private static void m() {} }",
        "IllegalAccessError",
    ],
    [
        "new A#.B().m()",
        "class A# { private static int f; static class B { void m() { f++; } } }",
        "class A# { private static int f; }",
        "IllegalAccessError",
    ],
    ["new A#().f++", "class A# { int f; }", "class A# { long f; }", "NoSuchFieldError"],
    ["new A#().m()", "class A# { void m() {} }", "class A# {}", "NoSuchMethodError"],
    [
        "new A#(1)",
        "class B# { B#(int i) {} B#() {} } class A# extends B# { A#(int i) {} }",
        "class B# { B#(int i) {} B#() {} } class A# extends B# {}",
        "NoSuchMethodError",
    ],
    ["new A#().f++", "class A# { int f; }", "class A# { static int f; }", "IncompatibleClassChangeError"],
    ["A#.f++", "class A# { static int f; }", "class A# { int f; }", "IncompatibleClassChangeError"],
    ["new A#().m()", "class A# { void m() {} }", "class A# { static void m() {} }", "IncompatibleClassChangeError"],
    ["A#.m()", "class A# { static void m() {} }", "class A# { void m() {} }", "IncompatibleClassChangeError"],
    [
        "A#.m()",
        "class A# { static void m() {} }",
        "interface A# { static void m() {} }",
        "IncompatibleClassChangeError",
    ],
    [
        "A#.m()",
        "interface A# { static void m() {} }",
        "class A# { static void m() {} }",
        "IncompatibleClassChangeError",
    ],
    ["new B#()", "class A# {} class B# extends A# {}", "final class A# {}", "IncompatibleClassChangeError"],
    ["new B#()", "class A# {} class B# extends A# {}", "interface A# {}", "IncompatibleClassChangeError"],
    ["new B#()", "interface A# {} class B# implements A# {}", "class A# {}", "IncompatibleClassChangeError"],
    [
        "new B#()",
        "class A# {} class B# extends A# {}",
        "sealed class A# {} final class C# extends A# {}",
        "IncompatibleClassChangeError",
    ],
    [
        "new B#()",
        "interface A# {} class B# implements A# {}",
        "sealed interface A# {} record C#() implements A# {}",
        "IncompatibleClassChangeError",
    ],
    [
        "new B#()",
        "class A# {} class B# extends A# { void m() {} }",
        "class A# { final void m() {} }",
        "IncompatibleClassChangeError",
    ],
    [
        "A# a = new B#(); a.m()",
        "interface A# { void m(); } class B# implements A# { public void m() {} }",
        "class B# { public void m() {} }",
        "IncompatibleClassChangeError",
    ],
    [
        "C# c = new B#(); c.m()",
        "interface A# { default void m() {} } interface C# extends A# {} class B# implements C# {}",
        "interface A# { default void m() {} } class B# implements A# {}",
        "IncompatibleClassChangeError",
    ],
    [
        "new B#().m()",
        "interface A# { default void m() {} } interface C# {} class B# implements A#, C# {}",
        "interface C# { default void m() {} }",
        "IncompatibleClassChangeError",
    ],
    [
        "new C#().m()",
        "class A# { void m() {} } class B# extends A# {} class C# extends B# { void m() { super.m(); } }",
        "class B# { static void m() {} }",
        "IncompatibleClassChangeError",
    ],
    [
        "A# a = new B#(); a.m()",
        "interface A# { void m(); } class C# { public void m() {} } class B# extends C# implements A# {}",
        "class C# { void m() {} }",
        "IllegalAccessError",
    ],
    [
        "A# a = new B#(); a.m()",
        "interface A# { default void m() {} } class B# implements A# {}",
        "interface A# { void m(); }",
        "AbstractMethodError",
    ],
    [
        "new B#().m()",
        "class A# { void m() {} } class B# extends A# { void m() { super.m(); } }",
        "abstract class A# { abstract void m(); }",
        "AbstractMethodError",
    ],
    ["new A#()", "class A# {}", "abstract class A# {}", "InstantiationError"],
    ["new A#().m()", "class A# { void m() {} }", "class A# { native void m(); }", "UnsatisfiedLinkError"],
    [
        "C#.m()",
        "class A# { int f; } class B# extends A# {} class C# { static void m() { A# a = new B#(); a.f++; } }",
        "class B# {}",
        "VerifyError",
    ],
];

/// Each of a program's lines is an error's simple name, or else `ran`.
fn attempts(statements: impl Iterator<Item = String>) -> String {
    let attempt = |(number, statement)| {
        format!(
            "try {{ class Attempt{number} {{ static void run() throws Throwable {{ {statement}; }} }}
                Attempt{number}.run(); System.out.println(\"ran\");
            }} catch (Throwable error) {{ System.out.println(error.getClass().getSimpleName()); }}"
        )
    };
    format!(
        "class Main {{ public static void main(String[] args) {{ {} }} }}",
        statements.enumerate().map(attempt).collect::<String>()
    )
}

fn check(program: &Program, expected: impl Iterator<Item = &'static str>) {
    let expected = expected.fold(String::new(), |lines, line| lines + line + "\n");
    assert_eq!(on_hotspot(program), expected);
    assert_eq!(agree(EngineKind::Model, program, b"").1, expected);
}

#[test]
fn every_incompatible_change_gives_hotspots_error() {
    let column = |column: usize| {
        CHANGES.iter().enumerate().map(move |(row, change)| change[column].replace('#', &row.to_string()))
    };
    let mut program = compile(&(attempts(column(0)) + &column(1).collect::<String>()));
    program
        .classes
        .extend(compile(&format!("class Main2 {{ void main() {{}} }} {}", column(2).collect::<String>())).classes);
    check(&program, CHANGES.iter().map(|change| change[3]));
}

/// A class whose `run` has some code.
fn runner(name: &str, parent: &str, code: &str) -> Assembler {
    let mut class = Assembler::new(name, parent);
    class.class.major_version = 55;
    class.method(PUBLIC | STATIC, "run", "()V", [4, 2], &format!("{code} | return")).unwrap();
    class
}

fn with_runners(runners: &[ClassFile], others: &[ClassFile]) -> Program {
    let call = |class: &ClassFile| {
        let name = class.name().unwrap().replace('/', ".");
        format!(
            "try {{ Class.forName(\"{name}\").getMethod(\"run\").invoke(null); }}
            catch (java.lang.reflect.InvocationTargetException wrapper) {{ throw wrapper.getCause(); }}"
        )
    };
    let mut program = compile(&attempts(runners.iter().map(call)));
    program.classes.extend(program_of(&[runners, others].concat()).classes);
    program
}

#[test]
fn what_javac_would_not_compile_gives_hotspots_error() {
    const OBJECT: &str = "java/lang/Object";
    const NEW_BASE: &str = "new p/Base | dup | invokespecial p/Base <init> ()V";
    let mut base = Assembler::new("p/Base", OBJECT);
    base.method(PUBLIC, "<init>", "()V", [1, 1], "aload_0 | invokespecial java/lang/Object <init> ()V | return")
        .unwrap();
    base.field(cezve_classfile::access::PROTECTED, "guarded", "I");
    base.field(cezve_classfile::access::PROTECTED | STATIC, "shared", "I");
    base.field(STATIC, "near", "I");
    let mut hidden = Assembler::new("p/Hidden", OBJECT);
    hidden.class.access = 0;
    let cases = [
        (OBJECT, "getstatic p/Base shared I".into(), "IllegalAccessError"),
        ("p/Base", "getstatic p/Base shared I".into(), "ran"),
        ("p/Base", "getstatic p/Base near I".into(), "IllegalAccessError"),
        ("p/Base", format!("{NEW_BASE} | getfield p/Base guarded I"), "VerifyError"),
        (OBJECT, format!("{NEW_BASE} | invokevirtual java/lang/Object clone ()Ljava/lang/Object;"), "VerifyError"),
        (OBJECT, "iconst_1 | anewarray [Lp/Hidden;".into(), "IllegalAccessError"),
        ("p/Hidden", "nop".into(), "IllegalAccessError"),
        ("Round", "nop".into(), "ClassCircularityError"),
        (
            OBJECT,
            "invokestatic jdk/internal/misc/Unsafe getUnsafe ()Ljdk/internal/misc/Unsafe;".into(),
            "IllegalAccessError",
        ),
        (OBJECT, "ldc \"text\" | getfield java/lang/String value [B".into(), "IllegalAccessError"),
        (OBJECT, "aconst_null | putstatic java/lang/System out Ljava/io/PrintStream;".into(), "IllegalAccessError"),
        (OBJECT, "iconst_1 | putstatic # constant I".into(), "IllegalAccessError"),
        (OBJECT, "aconst_null | invokespecial java/lang/Object hashCode ()I".into(), "NullPointerException"),
        (OBJECT, "iconst_1 | invokedynamic (I)[I".into(), "BootstrapMethodError"),
        (
            OBJECT,
            "ldc \"text\" | invokeinterface java/lang/Runnable run ()V".to_string(),
            "IncompatibleClassChangeError",
        ),
    ];
    let runners = cases.iter().enumerate().map(|(number, (parent, code, _))| {
        let name = format!("Case{number}");
        let mut class = runner(&name, parent, &code.replace('#', &name));
        class.field(STATIC | FINAL, "constant", "I");
        class.class
    });
    let round = [Assembler::new("Round", "About").class, Assembler::new("About", "Round").class];
    let program = with_runners(&runners.collect::<Vec<_>>(), &[&[base.class, hidden.class], &round[..]].concat());
    check(&program, cases.iter().map(|case| case.2));
}

#[test]
fn a_lambda_may_not_lie_about_what_it_captures() {
    let source = attempts(["Liar.run()".to_string()].into_iter())
        + "class Liar {
            static void length(int[] array) { System.out.println(array.length); }
            static void size(long[] array) {}
            static void run() { int[] array = {1}; Runnable r = () -> length(array); r.run(); }
        }";
    let mut program = compile(&source);
    let mut class = ClassFile::parse(&program.classes["Liar"]).unwrap();
    let index_of = |class: &ClassFile, name: &str| {
        (0..class.constants.len() as u16)
            .find(|&index| class.member_reference(index).is_ok_and(|member| member.name == name))
    };
    let body = index_of(&class, "lambda$run$0").unwrap();
    let [name, descriptor] = [class.methods[2].name, class.methods[2].descriptor];
    class.constants.push(Constant::NameAndType(name, descriptor));
    class.constants[usize::from(body)] = Constant::Method(class.this_class, class.constants.len() as u16 - 1);
    program.classes.insert("Liar".into(), class.to_bytes());
    check(&program, ["BootstrapMethodError"].into_iter());
}

#[test]
fn the_firmware_and_the_jdks_insides_are_out_of_reach() {
    let linked = [
        ("Direct", "iconst_0 | invokestatic cezve/machine/Magic loadInt (I)I", "NoClassDefFoundError"),
        ("Library", "invokestatic cezve/library/Vm cycles ()J", "IllegalAccessError"),
        ("java/lang/Intruder", "nop", "ClassNotFoundException"),
        ("sun/nio/fs/Intruder", "new sun/nio/fs/UnixPath", "IllegalAccessError"),
    ];
    let program = with_runners(&linked.map(|case| runner(case.0, "java/lang/Object", case.1).class), &[]);
    let expected = linked.iter().fold(String::new(), |lines, case| lines + case.2 + "\n");
    assert_eq!(agree(EngineKind::Model, &program, b"").1, expected);

    let reflective = [
        ("Class.forName(\"cezve.library.Vm\").getMethod(\"cycles\").invoke(null)", "IllegalAccessException"),
        ("String.class.getDeclaredField(\"value\").setAccessible(true)", "InaccessibleObjectException"),
        (
            "var f = sun.misc.Unsafe.class.getDeclaredField(\"theUnsafe\"); f.setAccessible(true);
            ((sun.misc.Unsafe) f.get(null)).putInt(64L, 1)",
            "UnsupportedOperationException",
        ),
        (
            "java.lang.invoke.MethodHandles.privateLookupIn(sun.misc.Unsafe.class, java.lang.invoke.MethodHandles.lookup())
                .defineClass(Main.class.getResourceAsStream(\"/sun/misc/Intruder.class\").readAllBytes())",
            "SecurityException",
        ),
        (
            "var type = Class.forName(\"java.nio.DirectByteBuffer\");
            sun.reflect.ReflectionFactory.getReflectionFactory()
                .newConstructorForSerialization(type, type.getDeclaredConstructor(long.class, long.class))",
            "UnsupportedOperationException",
        ),
        ("java.lang.foreign.MemorySegment.ofAddress(64).reinterpret(4)", "UnsatisfiedLinkError"),
    ];
    let mut program = compile(&attempts(reflective.iter().map(|case| case.0.into())));
    program.classes.extend(program_of(&[Assembler::new("sun/misc/Intruder", "java/lang/Object").class]).classes);
    let mut expected = String::new();
    reflective.iter().for_each(|case| writeln!(expected, "{}", case.1).unwrap());
    assert_eq!([on_model(&program), on_reference(&program)], [expected.clone(), expected]);
}

#[test]
fn a_lambda_may_name_an_interface_twice() {
    let source = attempts(["((Runnable & Cloneable & java.io.Serializable) () -> {}).run()".to_string()].into_iter());
    let mut program = compile(&source);
    let bytes = program.classes.get_mut("Main$1Attempt0").unwrap();
    let mut class = ClassFile::parse(bytes).unwrap();
    let marker = class.constants.iter_mut().find(|constant| **constant == Constant::text("java/lang/Cloneable"));
    *marker.unwrap() = Constant::text("java/io/Serializable");
    *bytes = class.to_bytes();
    check(&program, ["ran"].into_iter());
}
