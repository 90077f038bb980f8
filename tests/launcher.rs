//! The ways to name a program, and the options of `cezve run`.

use crate::support::*;

const REPORTER: &str = r#"
package com.example;
public class Main {
    public static void main(String[] args) {
        System.out.println(String.join("|", args) + " " + System.getProperty("who"));
        System.err.println("to standard error");
        System.exit(args.length);
    }
}"#;

#[test]
fn arguments_properties_streams_and_status_reach_the_program() {
    let folder = Folder::new();
    folder.write_classes(&compile(REPORTER));
    let outcome =
        Outcome::of(folder.cezve_command("run -Dwho=Zoë=1 com.example.Main --engine -Xmx1 😀").arg("a b").arg(""));
    assert_eq!((outcome.status, &*outcome.out), (5, "--engine|-Xmx1|😀|a b| Zoë=1\n"));
    assert!(outcome.err.ends_with("to standard error\n"));
}

#[test]
fn classes_come_from_folders_and_jars() {
    let hello = &HELLO_PROGRAM.classes["Hello"][..];
    let manifest = b"Manifest-Version: 1.0\r\nMain-Class: Earlier\r\nmain-class: Hel\r\n lo\r\nClass-Path: lib/hello.jar\r\n\r\nName: x\r\nMain-Class: No\r\n";
    let folder = Folder::new();
    folder.write("out/Hello.class", hello).write("lib/hello.jar", jar(&[("Hello.class", hello)]));
    folder.write("app.jar", jar(&[("META-INF/MANIFEST.MF", manifest)]));
    for line in ["-cp out Hello", "-classpath absent:lib/hello.jar Hello", "--class-path=lib/* Hello", "-jar app.jar"] {
        folder.cezve(&format!("run {line}")).prints(GREETING);
    }
    Outcome::of(folder.cezve_command("run Hello").env("CLASSPATH", "out")).prints(GREETING);
}

#[test]
fn a_source_file_runs_as_with_java() {
    let folder = Folder::new();
    folder.write("Hello.java", HELLO.replace('\n', "\r\n")).write("Renamed.java", HELLO);
    folder.cezve("run Hello.java").prints(GREETING);
    folder.cezve("run Renamed.java").prints(GREETING);
    folder.write(
        "src/app/Tool.java",
        "package app;\nclass First {}\nclass Tool { void main() { System.out.println(lib.Words.WORD); } }",
    );
    folder.write("src/lib/Words.java", "package lib;\npublic class Words { public static String WORD = \"é\"; }");
    folder.cezve("run src/app/Tool.java").prints("é\n");
    folder.write("Compact.java", "void main() { IO.println(\"compact\"); }");
    folder.cezve("run Compact.java").prints("compact\n");
}

#[test]
fn a_source_that_is_not_utf_8_runs_as_with_java() {
    let folder = Folder::new();
    folder.write(
        "Named.java",
        b"// caf\xe9\npublic class Main { void main() { IO.println(\"\xe9\" + lib.Words.WORD); } }",
    );
    folder.write("lib/Words.java", b"package lib; public class Words { public static String WORD = \"gr\xfcn\"; }");
    let expected = Outcome::of(folder.command(MACHINE.jdk.tool("java")).arg("Named.java")).out;
    assert_eq!(expected, "\u{fffd}gr\u{fffd}n\n");
    folder.cezve("run Named.java").prints(&expected);
}

#[test]
fn a_dash_is_standard_output_and_never_a_file() {
    let folder = Folder::new();
    folder.write_classes(&HELLO_PROGRAM).cezve("run --stats s.json --trace t.txt Hello").prints(GREETING);
    let [stats, trace] = ["s.json", "t.txt"].map(|name| std::fs::read_to_string(folder.path(name)).unwrap());
    folder.cezve("run --stats - Hello").prints(&format!("{GREETING}{stats}"));
    assert_eq!(folder.cezve("run --trace - Hello").out.replace(GREETING, ""), trace);
    for line in [
        "run --vcd - Hello",
        "run --fst - Hello",
        "run --profile - Hello",
        "api -o -",
        "verilog -o -",
        "bench --plot -",
    ] {
        folder.cezve(line).fails(2, &["standard output"]);
    }
    assert!(!folder.path("-").exists());
}

#[test]
fn an_uncaught_exception_prints_its_trace() {
    let source = "class Main {\n static void f() {\n  Integer.parseInt(\"x\");\n }\n public static void main(String[] a) { f(); }\n}";
    let outcome = Folder::new().write_classes(&compile(source)).cezve("run Main");
    let first = "Exception in thread \"main\" java.lang.NumberFormatException: For input string: \"x\"\n\tat java.base/java.lang.";
    outcome.fails(1, &[first, "\tat Main.f(Main.java:3)\n\tat Main.main(Main.java:5)\n"]);
}

#[test]
fn sizes_and_assertions_take_effect() {
    let source = r#"class Main {
        static int depth;
        static void down() { depth++; down(); }
        public static void main(String[] args) {
            try { down(); } catch (StackOverflowError e) { System.out.print(depth + " "); }
            System.out.print((Runtime.getRuntime().maxMemory() >> 20) + " " + Main.class.desiredAssertionStatus());
        }
    }"#;
    let folder = Folder::new();
    folder.write_classes(&compile(source));
    let report = |options: &str| {
        let out = folder.cezve(&format!("run {options} Main")).out;
        let (depth, rest) = out.split_once(' ').unwrap();
        (depth.parse::<u32>().unwrap() / 1000, rest.to_string())
    };
    assert_eq!(report(""), (43, "26 false".into()));
    assert_eq!(report("-Xss64k -Xmx4m -ea"), (2, "4 true".into()));
    // The smaller stack leaves up to a megabyte more.
    assert!(["26 false", "27 false"].contains(&&*report("-Xss128K -Xmx1g").1));
}

#[test]
fn stats_are_the_same_in_every_run_and_engine() {
    let folder = Folder::new();
    folder.write_classes(&HELLO_PROGRAM).cezve("run --stats model.json Hello").prints(GREETING);
    folder.cezve("run --engine rtl --stats rtl.json -cp ./. Hello").prints(GREETING);
    let stats = folder.json("model.json");
    assert_eq!(stats, folder.json("rtl.json"));
    let phases =
        ["program", "trap", "load", "verify", "gc", "idle"].map(|phase| stats["phases"][phase].as_u64().unwrap());
    assert_eq!(stats["cycles"], phases.iter().sum::<u64>());
    assert!(phases[..3].iter().all(|cycles| *cycles > 0) && stats["bytecodes"].as_u64() > Some(100));
    assert_eq!((&stats["gc"]["major"], &stats["config"]["folding"]), (&0.into(), &true.into()));
    assert!(stats["jdk"].as_str().unwrap().contains("25"));
}

#[test]
fn a_configuration_changes_the_cycles() {
    let folder = Folder::new();
    folder
        .write("slow.toml", "\u{feff}folding = false\r\n[memory]\r\ncas_latency = 3\r\n")
        .write_classes(&HELLO_PROGRAM);
    folder.cezve("run --stats plain.json Hello").prints(GREETING);
    folder.cezve("run --config slow.toml --stats slow.json Hello").prints(GREETING);
    let [plain, slow] = ["plain.json", "slow.json"].map(|name| folder.json(name));
    assert!(
        slow["cycles"].as_u64() > plain["cycles"].as_u64() && slow["micro_ops"].as_u64() > plain["micro_ops"].as_u64()
    );
}

#[test]
fn max_cycles_stops_an_endless_program() {
    let folder = Folder::new();
    folder.write_classes(&compile("class Main { void main() { while (true) {} } }"));
    for engine in ["model", "rtl"] {
        folder
            .cezve(&format!("run --engine {engine} --max-cycles 500000 --stats s.json Main"))
            .fails(124, &["--max-cycles"]);
        assert!((500_000..500_100).contains(&folder.json("s.json")["cycles"].as_u64().unwrap()));
    }
}
