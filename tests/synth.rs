//! `cezve synth` around its tools, which are stand-ins here. `./dev bitstreams` runs the real ones.

use crate::support::*;
use serde_json::json;
use std::fs;
use std::os::unix::fs::PermissionsExt;

fn install(folder: &Folder, tool: &str, script: &str) {
    let name = format!("tools/{tool}");
    folder.write(&name, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(folder.path(&name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// A nextpnr that reaches a speed, which may depend on the seed in its last argument.
fn install_nextpnr(folder: &Folder, mhz: &str) {
    let path = ["soc.first_LUT4_Z", "soc.last"].map(|cell| json!({ "delay": 12.5, "to": { "cell": cell } }));
    let report = json!({
        "fmax": { "clock": { "achieved": "SPEED" } },
        "utilization": { "TRELLIS_COMB": { "used": 7000, "available": 24288 } },
        "critical_paths": [{ "from": "posedge", "to": "posedge", "path": path }],
    });
    let report = report.to_string().replace("\"SPEED\"", &format!("'{mhz}'"));
    install(folder, "nextpnr-ecp5", &format!("for seed; do :; done; echo '{report}' >timing.json"));
}

fn with_tools() -> Folder {
    let folder = Folder::new();
    install(&folder, "yosys", "test -s cezve.v");
    install_nextpnr(&folder, "$((58 + seed))");
    install(&folder, "ecppack", "echo good >cezve.bit");
    folder.write_classes(&HELLO_PROGRAM);
    folder
}

fn synth(folder: &Folder, options: &str) -> Outcome {
    let mut command = folder.cezve_command(&format!("synth -o out {options}"));
    command.env("PATH", folder.path("tools")).env("XDG_DATA_HOME", folder.path("none"));
    Outcome::of(command.env("CEZVE_JDK", MACHINE.jdk.tool("javac").parent().unwrap().parent().unwrap()))
}

#[track_caller]
fn says(outcome: Outcome, status: i32, words: &[&str]) {
    assert!(outcome.status == status && words.iter().all(|word| outcome.err.contains(word)), "{outcome:?}");
}

#[test]
fn a_failed_build_says_why_and_leaves_the_last_good_one() {
    let folder = with_tools();
    says(
        synth(&folder, "--board ulx3s Hello"),
        0,
        &["seed 1 reaches only 59", "openFPGALoader -b ulx3s ./out/cezve.bit"],
    );
    let files = || {
        let paths = folder.path("out").read_dir().unwrap().map(|entry| entry.unwrap().path());
        std::collections::BTreeMap::from_iter(paths.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))))
    };
    let (good, report) = (files(), folder.json("out/report.json"));
    assert!(
        ["cezve.bit", "flash.bin", "yosys.log"].iter().all(|name| good.contains_key(&folder.path("out").join(name)))
    );
    assert_eq!([&report["lut4"], &report["clock_mhz"], &report["fmax_mhz"]], [&json!(7000), &json!(60), &json!(60.0)]);

    install(&folder, "ecppack", "echo bad >cezve.bit; echo 'ERROR: no ink'; exit 1");
    says(synth(&folder, "--board ulx3s"), 1, &["ecppack fails", "no ink", "out/unfinished"]);
    install_nextpnr(&folder, "40");
    says(synth(&folder, "--board ulx3s"), 1, &["40.0 MHz", "12.5 ns  soc.first\n", "25.0 ns  soc.last", "clock_mhz"]);
    install(&folder, "nextpnr-ecp5", "printf 'Info: \\t DP16KD:  74/  56  132%%\\n'; exit 1");
    says(synth(&folder, "--board colorlight-i5"), 1, &["doesn't fit colorlight-i5", "DP16KD: 74 of 56", "caches"]);
    assert!(files() == good);
}

#[test]
fn what_can_never_be_built_is_refused_at_once() {
    let folder = with_tools();
    synth(&folder, "--board icestick").fails(2, &["ulx3s, ulx3s-45f, colorlight-i5, tangnano20k"]);
    synth(&folder, "Hello").fails(2, &["--board"]);
    synth(&folder, "--board tangnano20k").fails(2, &["nextpnr-himbaechel is not on the PATH", "pip install"]);
    folder.write("clock.toml", "clock_mhz = 47").write("memory.toml", "[memory]\nmegabytes = 64");
    synth(&folder, "--board ulx3s --config clock.toml").fails(2, &["can't make 47 MHz", "45, 50, 55"]);
    synth(&folder, "--board ulx3s --config memory.toml").fails(2, &["32 MB of 16-bit"]);
    synth(&folder, "--board ulx3s --include no.Such Hello").fails(2, &["--include no.Such"]);
    synth(&folder, "--board ulx3s Absent").fails(1, &["doesn't start", "Absent"]);
    assert!(!folder.path("out").exists());
}

#[test]
fn a_store_that_is_too_large_is_refused() {
    let folder = with_tools();
    let noise =
        (0..250_000_u32).flat_map(|index| crc32fast::hash(&index.to_be_bytes()).wrapping_mul(index).to_le_bytes());
    folder.write("noise", Vec::from_iter(noise));
    folder.write("Main.java", r#"void main() throws Exception { getClass().getResourceAsStream("/noise").read(); }"#);
    says(
        synth(&folder, "--board colorlight-i5 Main.java"),
        1,
        &["doesn't fit the flash of colorlight-i5", "cezve upload"],
    );
}

#[test]
fn the_core_comes_with_a_fusesoc_file() {
    let folder = Folder::new();
    folder.cezve("verilog --core -o .").prints("");
    let [verilog, core] = ["cezve_core.v", "cezve.core"].map(|name| fs::read_to_string(folder.path(name)).unwrap());
    assert!(verilog.contains("module cezve_core (") && !verilog.contains("sdram"));
    assert!(core.starts_with("CAPI=2:") && core.contains(concat!("::cezve:", env!("CARGO_PKG_VERSION"))));
}
