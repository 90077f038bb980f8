//! `--firmware`, and the rules that the linker enforces.

use crate::support::*;

/// Runs hello on a copy of the firmware with one change.
fn with_change(file: &str, from: &str, to: &str) -> Outcome {
    let folder = Folder::new();
    folder.write_firmware(file, from, to);
    Outcome::of(
        folder.write_classes(&HELLO_PROGRAM).cezve_command("run --firmware mine Hello").env("CEZVE_CACHE", "cache"),
    )
}

#[test]
fn a_users_firmware_runs() {
    let outcome = with_change(
        "Launcher.java",
        "Throwable failure = null;",
        "Throwable failure = null; System.out.print(\"Mine. \");",
    );
    outcome.prints(&format!("Mine. {GREETING}"));
}

#[test]
fn unsound_firmware_is_refused_by_name() {
    let marking = "updating = false;";
    with_change("Compactor.java", marking, "updating = new int[1] == null;")
        .fails(1, &["Compactor.mark", "must not allocate"]);
    with_change("Compactor.java", marking, "Heap.makeRoom(1);").fails(1, &["Compactor.mark", "Heap.makeRoom"]);
    with_change("Monitors.java", "entered[count++] = object;", "count = cezve.machine.Magic.addressOf(object);")
        .fails(1, &["Monitors.enter", "@NoAllocation"]);
    with_change("SystemNatives.java", "logRuntimeExit", "logNothing").fails(1, &["java/lang/Shutdown.logNothing"]);
    with_change("VersionProps.java", "native void", "native int").fails(1, &["Startup", "VersionProps.init"]);
    with_change("System.java", "void setJava", "int setJava").fails(1, &["NoSuchMethodError", "setJavaLangAccess"]);
}
