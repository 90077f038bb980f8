//! The zygote, `--firmware`, and the rules that the linker enforces.

use crate::support::*;
use cezve_classfile::ClassFile;
use cezve_firmware::{Library, Sources};
use std::fs;

/// Runs hello on a copy of the firmware with one change.
fn with_change(file: &str, from: &str, to: &str) -> Outcome {
    let folder = Folder::new();
    folder.write_firmware(file, from, to);
    Outcome::of(
        folder.write_classes(&HELLO_PROGRAM).cezve_command("run --firmware mine Hello").env("CEZVE_CACHE", "cache"),
    )
}

#[test]
fn the_zygote_has_only_the_librarys_classes_and_starts_quickly() {
    for name in MACHINE.zygote_classes() {
        assert!(name.starts_with("cezve/library/") || MACHINE.jdk.find_class(name).unwrap().is_some(), "{name}");
    }
    let (output, _, stats) = run(cezve::EngineKind::Model, &HELLO_PROGRAM, b"");
    assert!(output == GREETING && stats.cycles < 1_000_000, "{} cycles", stats.cycles);
}

#[test]
fn a_users_firmware_runs_and_has_its_own_api() {
    let folder = Folder::new();
    let constructor = "private Cycles() {}";
    folder.write_firmware(
        "io/Cycles.java",
        constructor,
        &format!("{constructor} public static int mine() {{ return 7; }}"),
    );
    let (launcher, line) = (folder.path("mine/cezve/boot/Launcher.java"), "Throwable failure = null;");
    let text = fs::read_to_string(&launcher).unwrap().replace(line, &format!("{line} System.out.print(\"Mine. \");"));
    fs::write(launcher, text).unwrap();
    folder.write("Main.java", "void main() { IO.println(cezve.io.Cycles.mine()); }");
    let cezve = |line| Outcome::of(folder.cezve_command(line).env("CEZVE_CACHE", "cache"));
    cezve("run --firmware mine Main.java").prints("Mine. 7\n");
    cezve("api --firmware mine -o api").prints("");
    let class = ClassFile::parse(&fs::read(folder.path("api/cezve/io/Cycles.class")).unwrap()).unwrap();
    assert!(class.methods.iter().any(|method| class.text(method.name).unwrap() == "mine"));
}

#[test]
fn unsound_firmware_is_refused_by_name() {
    let marking = "updating = false;";
    with_change("Compactor.java", marking, "updating = new int[1] == null;")
        .fails(1, &["Compactor.mark", "must not allocate"]);
    with_change("Compactor.java", marking, "Heap.makeRoom(1);").fails(1, &["Compactor.mark", "Heap.makeRoom"]);
    with_change("Monitors.java", "monitor.depth++;", "monitor.depth = Magic.addressOf(object);")
        .fails(1, &["Monitors.enter", "@NoAllocation"]);
    with_change("library/Exits.java", "logRuntimeExit", "logNothing").fails(1, &["java/lang/Shutdown.logNothing"]);
    with_change("VersionProps.java", "native void", "native int").fails(1, &["Startup", "VersionProps.init"]);
    with_change("System.java", "void setJava", "int setJava").fails(1, &["NoSuchMethodError", "setJavaLangAccess"]);
}

/// Compiles classes, each given by its package and its declaration, and returns a function that links some of them.
/// That fails in any case, since they are no whole firmware, and returns the linker's message.
fn linker_of(classes: &[(&str, &str)]) -> impl Fn(&[&str]) -> String + use<> {
    let mut sources = Sources::embedded();
    let marks = ["Hook.java", "Implements.java", "NoAllocation.java"];
    sources.files.retain(|path, _| marks.iter().any(|name| path.ends_with(name)));
    for (package, declaration) in classes {
        let name = declaration.split(' ').next().unwrap();
        let text = format!("package cezve.{package}; import cezve.machine.*; public class {declaration}");
        sources.files.insert(format!("cezve/{package}/{name}.java").into(), text.into());
    }
    let compiled = sources.compile(&MACHINE.jdk, &[]).unwrap();
    move |names| {
        let is_named = |bytes: &&Vec<u8>| {
            let class = ClassFile::parse(bytes).unwrap();
            names.contains(&class.name().unwrap().rsplit('/').next().unwrap())
        };
        let chosen: Vec<_> = compiled.iter().filter(is_named).cloned().collect();
        let linked = cezve_firmware::link(&chosen, &Library::default(), &MACHINE.jdk, &MACHINE.config);
        format!("{:#}", linked.err().unwrap())
    }
}

/// How the linker fails once the layers and hooks have passed.
const INCOMPLETE: &str = "the firmware has no class cezve/machine/Metadata";

#[test]
fn an_upward_use_is_refused() {
    let link = linker_of(&[
        ("threads", "High { public static final int SIZE = 4; public static int count; public static void run() {} }"),
        ("memory", "Calls { void use() { cezve.threads.High.run(); } }"),
        ("memory", "Reads { int use() { return cezve.threads.High.count; } }"),
        ("memory", "Copies { int use() { return cezve.threads.High.SIZE; } }"),
        ("memory", "Holds { cezve.threads.High[] all; }"),
        ("memory", "Takes { void use(long first, cezve.threads.High second) {} }"),
        ("loading", "Above { void use() { cezve.threads.High.run(); } }"),
    ]);
    for user in ["Calls", "Reads", "Copies", "Holds", "Takes"] {
        let message = link(&["High", user]);
        assert!(message.contains(&format!("cezve/memory/{user} uses cezve/threads/High, which is in a higher layer")));
    }
    let quoted = crate::docs::quoted("docs/internals/firmware.md", "text");
    crate::docs::assert_printed(&quoted, &link(&["High", "Calls"]));
    assert_eq!(link(&["High", "Above"]), INCOMPLETE);
}

#[test]
fn a_hook_needs_one_fitting_implementation_above_it() {
    let fitting =
        |name: &str| format!(r#"{name} {{ @Implements("Low.ask") @NoAllocation static void answer() {{}} }}"#);
    let link = linker_of(&[
        ("memory", "Low { @Hook @NoAllocation static native void ask(); }"),
        ("threads", &fitting("Fits")),
        ("threads", &fitting("Second")),
        ("memory", &fitting("Beside")),
        ("threads", r#"Allocates { @Implements("Low.ask") static void answer() {} }"#),
        ("threads", r#"Differs { @Implements("Low.ask") @NoAllocation static void answer(int more) {} }"#),
    ]);
    let cases: [(&[&str], &str); 7] = [
        (&["Low", "Fits"], INCOMPLETE),
        (&["Low"], "0 methods have @Implements"),
        (&["Low", "Fits", "Second"], "2 methods have @Implements"),
        (&["Low", "Beside"], "Beside.answer is in no higher layer"),
        (&["Low", "Allocates"], "Allocates.answer must be marked @NoAllocation"),
        (&["Low", "Differs"], "Differs.answer has other parameters"),
        (&["Fits"], "names no @Hook"),
    ];
    for (classes, words) in cases {
        assert!(link(classes).contains(words), "{classes:?}: {}", link(classes));
    }
}
