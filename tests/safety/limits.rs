//! Past a limit the refusal is clear, and the program can go on.

use super::*;
use cezve_classfile::MAX_HIERARCHY_DEPTH;
use cezve_classfile::access::{ABSTRACT, INTERFACE, PUBLIC, STATIC};
use cezve_classfile::assembler::Assembler;
use std::io::Write;

const TRY_EACH: &str = r#"void main(String[] names) throws Exception {
    for (String name : names) {
        try {
            IO.println(Class.forName(name));
        } catch (LinkageError error) {
            IO.println(error.getMessage().replaceFirst("[0-9]+", ""));
        }
    }
}"#;

fn add(program: &mut Program, class: Assembler) {
    program.classes.insert(class.class.name().unwrap().into(), class.class.to_bytes());
}

#[test]
fn a_hierarchy_may_be_deep_but_not_endless() {
    let most = MAX_HIERARCHY_DEPTH;
    let arguments = [5 * most, most, most + 1].map(|depth| format!("C{depth}")).into();
    let mut program = Program { arguments, ..compile(TRY_EACH) };
    for depth in 1..=5 * most {
        let parent = if depth == 1 { "java/lang/Object".into() } else { format!("C{}", depth - 1) };
        add(&mut program, Assembler::new(&format!("C{depth}"), &parent));
    }
    let refusal = "C is in a chain of more than 1000 supertypes";
    for output in [on_model(&program), on_reference(&program)] {
        assert_eq!(output, format!("{refusal}\nclass C1000\n{refusal}\n"));
    }
}

#[test]
fn a_lattice_of_interfaces_takes_no_exponential_time() {
    let mut program = Program { arguments: vec!["Top".into()], ..compile(TRY_EACH) };
    let layer = |class: &mut Assembler, depth| ["L", "R"].map(|side| class.implement(&format!("{side}{depth}")));
    for (depth, side) in (0..=60).flat_map(|depth| [(depth, "L"), (depth, "R")]) {
        let mut interface = Assembler::new(&format!("{side}{depth}"), "java/lang/Object");
        interface.class.access = PUBLIC | INTERFACE | ABSTRACT;
        (depth > 0).then(|| layer(&mut interface, depth - 1));
        add(&mut program, interface);
    }
    let mut top = Assembler::new("Top", "java/lang/Object");
    layer(&mut top, 60);
    top.method(STATIC, "<clinit>", "()V", [1, 0], "getstatic Top absent I | return").unwrap();
    add(&mut program, top);
    assert!([on_model(&program), on_reference(&program)].iter().all(|output| output.contains("int absent")));
}

#[test]
fn exhaustion_inside_the_loader_and_initialisers_can_be_caught() {
    let source = r#"class Main extends ClassLoader {
        static class Sample { static final String TEXT = "PADDING"; static int size(String text) { return text.length(); } }
        static class Deep { static int value = dive(); static int dive() { return dive() + 1; } }
        static class Wide { static long[] values = new long[1 << 28]; }
        static class Late { static String text = "loaded late"; }
        static class Last { static String text = "and goes on"; }

        // The chain keeps the loaders from being unloaded.
        static Main newest;
        final Main older = newest;
        Main() { newest = this; }

        static String loadAtTheBottom() {
            try {
                return loadAtTheBottom();
            } catch (StackOverflowError error) {
                return Late.text;
            }
        }

        public static void main(String[] args) throws Exception {
            try { System.out.println(Deep.value); } catch (StackOverflowError error) { System.out.println("stack"); }
            try { System.out.println(Wide.values); } catch (OutOfMemoryError error) { System.out.println("heap"); }
            try { System.out.println(loadAtTheBottom()); } catch (NoClassDefFoundError error) { System.out.println("loaded late"); }
            byte[] sample = Main.class.getResourceAsStream("Main$Sample.class").readAllBytes();
            Runnable last = () -> System.out.println(Last.text);
            Last.text.length();
            int count = 0;
            try {
                for (;; count++) new Main().defineClass(null, sample, 0, sample.length).getFields();
            } catch (OutOfMemoryError error) {
                System.out.println(count > 400);
            }
            last.run();
        }
    }"#;
    assert_eq!(
        on_model(&compile(&source.replace("PADDING", &"x".repeat(20_000)))),
        "stack\nheap\nloaded late\ntrue\nand goes on\n"
    );
}

#[test]
fn a_class_larger_than_memory_is_an_error_that_can_be_caught() {
    let source = r#"void main() {
        try { Class.forName("Huge"); } catch (Throwable error) { IO.println(error); }
        IO.println(new java.util.BitSet());
    }"#;
    let mut program = compile(source);
    program.classes.insert("Huge".into(), vec![0; 40 << 20]);
    assert_eq!(on_model(&program), "java.lang.OutOfMemoryError: Metaspace\n{}\n");
}

#[test]
fn a_zip_bomb_is_refused_in_little_memory() {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    writer.start_file("Bomb.class", zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    let zeroes = vec![0; 1 << 20];
    (0..1500).for_each(|_| writer.write_all(&zeroes).unwrap());
    let folder = Folder::new();
    folder.write("bomb.jar", writer.finish().unwrap().into_inner());
    // The zygote must exist already: javac needs more address space than it gets here.
    std::sync::LazyLock::force(&MACHINE);
    for engine in ["model", "reference"] {
        let script = format!("ulimit -v 1000000 && exec \"$0\" run --engine {engine} -cp bomb.jar Bomb");
        Outcome::of(folder.command("sh").args(["-c", &script, env!("CARGO_BIN_EXE_cezve")]))
            .fails(1, &["Bomb.class", "bomb.jar", "larger than 64 MB"]);
    }
}
