//! The stand-alone testbench gives the model's output and cycles.

use crate::support::*;
use cezve::EngineKind;
use std::fs::File;

#[test]
fn verilator_runs_the_testbench() {
    let case = Case::named("own/Echo");
    let folder = Folder::plain();
    folder.write_classes(&case.program).write("input", &case.input);
    let input = || File::open(folder.path("input")).unwrap();
    Outcome::of(folder.cezve_command("verilog -o . -Xmx16m Echo").stdin(input())).prints("");
    let built = Outcome::of(folder.command("verilator").args([
        "--binary",
        "--top-module",
        "testbench",
        "testbench.v",
        "cezve.v",
    ]));
    assert_eq!(built.status, 0, "{}", built.err);
    let cycles = run(EngineKind::Model, &case.program, &case.input).2.cycles;
    let mut simulator = folder.command(folder.path("obj_dir/Vtestbench"));
    Outcome::of(simulator.env_clear().stdin(input())).prints(&format!("{}cycles: {cycles}\n", case.output));
}

#[test]
fn icarus_runs_hello() {
    let folder = Folder::new();
    folder.write_classes(&HELLO_PROGRAM).cezve("verilog -o . Hello").prints("");
    Outcome::of(folder.command("iverilog").args(["-o", "simulator", "testbench.v", "cezve.v"])).prints("");
    let cycles = run(EngineKind::Model, &HELLO_PROGRAM, b"").2.cycles;
    Outcome::of(folder.command("vvp").arg("simulator")).prints(&format!("{GREETING}cycles: {cycles}\n"));
}

#[test]
fn without_a_program_only_the_design_is_written() {
    let folder = Folder::new();
    Outcome::of(folder.cezve_command("verilog -o out").env("CEZVE_JDK", "none")).prints("");
    let files: Vec<_> = folder.path("out").read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(files, ["cezve.v"]);
}
