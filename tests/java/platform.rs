//! The parts of the JDK that lean most on a JVM, held against `java`.

use crate::support::{Folder, HELLO, MACHINE, Outcome};
use rayon::prelude::*;
use std::fs;

fn runs_like_java(name: &str, arguments: &str) -> Folder {
    let folder = Folder::new();
    folder.compile_own(name, &[]).runs_like_java("--dir .", &format!("-Dstdout.encoding=UTF-8 {name} {arguments}"));
    folder
}

#[test]
fn method_handles_find_call_and_combine() {
    ["lookups", "fields", "combinators", "users"].par_iter().for_each(|part| drop(runs_like_java("Handles", part)));
}

#[test]
fn a_null_is_described_as_hotspot_does() {
    runs_like_java("NullMessages", "");
    Folder::new().compile_own("NullMessages", &["-g"]).runs_like_java("", "NullMessages");
}

#[test]
fn streams_are_deflated_and_inflated_as_zlib_does() {
    let folder = Folder::new();
    let expected = folder.compile_own("Zlib", &[]).java("Zlib 0 120").out;
    assert!(expected.matches("DataFormatException").count() > 100);
    folder.cezve("run Zlib 0 120").prints(&expected);
    folder.runs_like_java("", "Zlib 1 6");
}

#[test]
fn archives_are_written_read_and_loaded_from() {
    let folder = Folder::new();
    let expected = folder.compile_own("Archives", &[]).java("Archives").out;
    for engine in ["model", "reference"] {
        folder.cezve(&format!("run --engine {engine} Archives")).prints(&expected);
    }
}

#[test]
fn other_locales_have_their_data() {
    let folder = runs_like_java("Locales", "tr-TR");
    let line = "-Dstdout.encoding=UTF-8 -Duser.language=de -Duser.country=DE Locales ar-EG ja en-GB";
    folder.cezve(&format!("run {line}")).prints(&folder.java(line).out);
}

#[test]
fn the_jdks_modules_provide_their_services() {
    let folder = runs_like_java("Providers", "");
    folder.cezve("run Providers xslt").prints(&folder.java("Providers xslt").out);
}

#[test]
fn a_layer_of_the_programs_own_gets_nothing_of_the_jdks_internals() {
    let plugin = r#"package p; public class Plugin implements Runnable {
        public void run() {
            IO.println(getClass().getModule() + " " + Object.class.getModule().isExported("jdk.internal.misc", getClass().getModule()));
            try { jdk.internal.misc.Unsafe.getUnsafe(); } catch (IllegalAccessError refused) { IO.println("refused"); }
        }
    }"#;
    let main = r#"void main() {
        var found = ModuleLayer.boot().configuration().resolve(ModuleFinder.of(Path.of("built")), ModuleFinder.of(), Set.of("jdk.proxy1"));
        var layer = ModuleLayer.boot().defineModulesWithOneLoader(found, null);
        ServiceLoader.load(layer, Runnable.class).forEach(Runnable::run);
        ServiceLoader.load(Runnable.class, layer.findLoader("jdk.proxy1")).forEach(Runnable::run);
    }"#;
    let folder = Folder::new();
    folder.write_classes(&crate::support::compile(main)).write("src/p/Plugin.java", plugin);
    folder.write("src/module-info.java", "module jdk.proxy1 { provides Runnable with p.Plugin; }");
    let line = "--add-exports java.base/jdk.internal.misc=jdk.proxy1 -d built src/module-info.java src/p/Plugin.java";
    Outcome::of(folder.command(MACHINE.jdk.tool("javac")).args(line.split(' '))).prints("");
    assert_eq!(folder.runs_like_java("--dir .", "Main"), "module jdk.proxy1 false\nrefused\n".repeat(2));
}

#[test]
fn files_are_mapped_locked_and_linked() {
    let folder = runs_like_java("Channels", "");
    for (ending, status) in [("", 0), ("exit", 0), ("deadlock", 1)] {
        fs::remove_file(folder.path("kept")).unwrap();
        assert_eq!(folder.cezve(&format!("run --dir . Channels {ending}")).status, status);
        assert_eq!(fs::read(folder.path("kept")).unwrap(), b"kept");
    }
}

#[test]
fn the_management_beans_have_true_figures() {
    let folder = runs_like_java("Beans", "");
    folder.cezve("run Beans server").prints(&folder.java("Beans server").out);
}

#[test]
fn javac_on_the_chip_writes_what_javac_does() {
    let folder = Folder::new();
    folder.write("Hello.java", HELLO).cezve("run --dir . com.sun.tools.javac.Main Hello.java").prints("");
    Outcome::of(folder.command(MACHINE.jdk.tool("javac")).args(["-d", "host", "Hello.java"])).prints("");
    assert_eq!(fs::read(folder.path("Hello.class")).unwrap(), fs::read(folder.path("host/Hello.class")).unwrap());
}

/// Run by `java`, it writes a class with a call site, and a constant for each kind of handle.
const WRITES_SITES: &str = r#"
import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.ClassFile;
import java.lang.constant.*;
import java.lang.invoke.*;

public class Main {
    public static long total;

    public static CallSite link(MethodHandles.Lookup lookup, String name, MethodType type, MethodHandle target, Object... rest) {
        System.out.println(lookup + " " + name + type + java.util.List.of(rest));
        if (name.equals("fails")) throw new IllegalStateException();
        return name.equals("fixed") ? new ConstantCallSite(target.asType(type)) : new VolatileCallSite(target.asType(type));
    }

    public static void show(Object value) {
        System.out.println(value instanceof Error error ? error.getClass() + " " + error.getCause() : value);
    }

    public static void main(String[] args) throws Exception {
        var main = ClassDesc.of("Main");
        var link = ofCallsiteBootstrap(main, "link", CD_CallSite, CD_MethodHandle, CD_Object.arrayType());
        var max = MethodHandleDesc.ofMethod(DirectMethodHandleDesc.Kind.STATIC, CD_Math(), "max", MethodTypeDesc.of(CD_long, CD_long, CD_long));
        var show = MethodTypeDesc.of(CD_void, CD_Object);
        ClassFile.of().buildTo(java.nio.file.Path.of("Sites.class"), ClassDesc.of("Sites"), type -> type.withMethodBody("main",
                MethodTypeDesc.of(CD_void, CD_String.arrayType()), ACC_PUBLIC | ACC_STATIC, code -> {
            for (String name : new String[] {"fixed", "changing", "fails"}) {
                var site = DynamicCallSiteDesc.of(link, name, MethodTypeDesc.of(CD_Object, CD_int, CD_long), max, 1, 2.5, "three", CD_String);
                code.trying(body -> body.iconst_3().ldc(1L << 40).invokedynamic(site).invokestatic(main, "show", show),
                        catches -> catches.catchingAll(handler -> handler.invokestatic(main, "show", show)));
            }
            code.ldc(MethodHandleDesc.ofField(DirectMethodHandleDesc.Kind.STATIC_SETTER, main, "total", CD_long)).invokestatic(main, "show", show);
            code.ldc(MethodHandleDesc.ofConstructor(CD_String)).invokestatic(main, "show", show);
            code.trying(body -> body.aconst_null().invokevirtual(CD_MethodHandle, "invokeBasic", MTD_void),
                    catches -> catches.catchingAll(handler -> handler.invokestatic(main, "show", show)));
            code.return_();
        }));
    }

    static ClassDesc CD_Math() { return ClassDesc.of("java.lang.Math"); }
}"#;

#[test]
fn a_call_site_may_have_any_bootstrap_method() {
    let folder = Folder::new();
    folder.write_classes(&crate::support::compile(WRITES_SITES)).java("Main").prints("");
    assert!(folder.runs_like_java("", "Sites").contains("1099511627776"));
}

#[test]
fn throwaway_loaders_proxies_and_handles_leave_no_trace() {
    let folder = Folder::new();
    let expected = folder.compile_own("Throwaways", &[]).java("Throwaways 300 600").out;
    // Fused code takes memory as it is made, up to its bound.
    let outcome = folder.cezve("run -Xint Throwaways 300 600");
    outcome.prints(&expected);
    let free = Vec::from_iter(outcome.err.lines().filter_map(|line| line.parse::<i64>().ok()));
    assert!(free.len() == 2 && free[0] - free[1] < 1024, "{free:?}");
    folder.cezve("run --engine reference -Xmx2m Throwaways 300 600").prints(&expected);
}

/// The two plugins are loaded three times each, mostly where an unloaded one lay.
#[test]
fn observers_tell_a_class_from_the_unloaded_ones_before_it() {
    let folder = Folder::new();
    folder.write_classes(&crate::support::Case::named("own/Unloading").program);
    let outcome = folder.cezve("run --profile out Unloading");
    assert_eq!(outcome.status, 0, "{}", outcome.err);
    let profile: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.path("out/profile.json")).unwrap()).unwrap();
    let calls_of = |name: &str| {
        profile["methods"].as_array().unwrap().iter().find(|method| method["name"] == name).unwrap()["calls"].clone()
    };
    assert_eq!(["Unloading$Even.step", "Unloading$Oddd.step"].map(calls_of), [90_000, 90_000]);

    let outcome = folder.cezve("run --trace - --from Unloading$Oddd.<init>#3 Unloading");
    let traced = |class: &str| outcome.out.contains(&format!("Unloading${class}.<init>"));
    assert!(traced("Oddd") && !traced("Even"), "{outcome:?}");
}

#[test]
fn unsafe_reaches_fields_as_their_own_types_and_nothing_else() {
    let source = r#"
        static class Cell { boolean flag; short small; int count; long total; double ratio; String text; }
        static class Larger extends Cell { char letter; }
        static sun.misc.Unsafe unsafe;
        static long at(Class<?> owner, String name) throws Exception { return unsafe.objectFieldOffset(owner.getDeclaredField(name)); }
        static void refuse(Callable<?> access) throws Exception {
            try { IO.println("allowed " + access.call()); } catch (UnsupportedOperationException | ClassCastException e) { IO.println("refused"); }
        }
        void main(String[] arguments) throws Exception {
            Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            unsafe = (sun.misc.Unsafe) field.get(null);
            Larger cell = new Larger();
            long count = at(Cell.class, "count"), text = at(Cell.class, "text"), total = at(Cell.class, "total");
            if (arguments.length > 0) {
                refuse(() -> unsafe.getObject(cell, count));
                refuse(() -> unsafe.getLong(cell, count));
                refuse(() -> unsafe.getAndSetInt(cell, text, 64));
                refuse(() -> unsafe.getAndSetObject(cell, text, cell));
                refuse(() -> unsafe.getInt(null, count));
                refuse(() -> unsafe.getInt(new int[0], count));
                refuse(() -> unsafe.getInt(cell, 0));
                refuse(() -> at(Thread.class, "eetop"));
                refuse(() -> at(Buffer.class, "address"));
                return;
            }
            unsafe.putBoolean(cell, at(Cell.class, "flag"), true);
            unsafe.putShortVolatile(cell, at(Cell.class, "small"), (short) -3);
            unsafe.putDouble(cell, at(Cell.class, "ratio"), 2.5);
            unsafe.putChar(cell, at(Larger.class, "letter"), 'x');
            unsafe.putOrderedObject(cell, text, "before");
            IO.println(List.of(unsafe.compareAndSwapInt(cell, count, 1, 2), unsafe.compareAndSwapInt(cell, count, 0, 7),
                    unsafe.getAndAddLong(cell, total, 1L << 40), unsafe.getAndSetObject(cell, text, "after"),
                    cell.flag, cell.small, cell.ratio, cell.letter, unsafe.getInt(cell, count), cell.total, cell.text));
        }"#;
    let folder = Folder::new();
    folder.write_classes(&crate::support::compile(source)).runs_like_java("", "Main");
    folder.cezve("run Main wrongly").prints(&"refused\n".repeat(9));
}
