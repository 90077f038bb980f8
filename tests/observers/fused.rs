//! Observers show fused code as the bytecodes that it stands for.

use super::profile::{method, profile};
use super::trace::read_trace;
use super::waveform::Waveform;
use super::{read, run};
use crate::support::{Folder, compile};
use cezve::Program;
use std::sync::LazyLock;

static CHECKSUM: LazyLock<Program> = LazyLock::new(|| compile(include_str!("../../examples/Checksum.java")));

fn checksum() -> Folder {
    let folder = Folder::new();
    folder.write_classes(&CHECKSUM);
    folder
}

#[test]
fn a_trace_has_the_bytecodes_that_run_without_the_optimiser() {
    let folder = checksum();
    let [fused, plain] = ["-Xmixed", "-Xint"].map(|mode| {
        run(&folder, &format!("--trace t.txt --from Checksum.of#900 {mode} Checksum"));
        let lines = read_trace(&folder, "t.txt").into_iter().filter(|line| !line.rest.contains("(firmware)"));
        let (bytecodes, remarks): (Vec<_>, Vec<_>) = lines
            .map(|line| line.rest.split_once(" [").map(|(at, rest)| (at.to_string(), rest.to_string())).unwrap())
            .unzip();
        assert!(remarks.iter().all(|remark| remark.contains("fused") == (mode == "-Xmixed")), "{remarks:?}");
        bytecodes
    });
    assert!(plain.len() > 18_000 && fused == plain);
}

#[test]
fn a_profile_counts_the_calls_and_bytecodes_of_inlined_methods() {
    let folder = checksum();
    let [fused, plain] = ["-Xmixed", "-Xint"].map(|mode| profile(&folder, &format!("{mode} Checksum")));
    for name in ["Checksum.main", "Checksum.of", "Checksum.mix"] {
        for count in ["calls", "bytecodes"] {
            assert_eq!(method(&fused, name)[count], method(&plain, name)[count], "{count} of {name}");
        }
    }
    assert_eq!(method(&fused, "Checksum.mix")["calls"], 1_001_000);
}

#[test]
fn a_window_opens_at_an_inlined_call_on_both_engines() {
    let folder = checksum();
    let [model, rtl] = ["model", "rtl"].map(|engine| {
        let window = "--max-cycles 2000000 --from Checksum.mix#70500 --cycles 40";
        let outcome = folder.cezve(&format!("run --engine {engine} {window} --trace t.txt --vcd w.vcd Checksum"));
        assert_eq!(outcome.status, 124, "{outcome:?}");
        assert!(read(&folder, "w.vcd").contains("Checksum.java:3"));
        let waves = Waveform::read(&folder.path("w.vcd"), &[]);
        assert!(waves.signal("cezve.pipeline.commit").iter().any(|shown| shown.ends_with("(iinc)")));
        assert!(waves.signal("cezve.pipeline.folded").iter().all(|bit| bit == "0"));
        read(&folder, "t.txt")
    });
    assert_eq!(model, rtl);
    assert!(model.lines().take(8).any(|line| line.contains("Checksum.mix") && line.contains("fused: ")), "{model}");
}

#[test]
fn the_log_and_the_listing_cost_no_cycles() {
    let folder = checksum();
    let quiet = run(&folder, "--stats quiet.json Checksum");
    let told = run(&folder, "--stats told.json --print-fused Checksum.mix -verbose:optimiser Checksum");
    assert_eq!((quiet.err.as_str(), folder.json("quiet.json")), ("", folder.json("told.json")));
    assert!(told.err.contains("fused Checksum.of") && told.err.contains("inlined Checksum.mix"), "{}", told.err);
    assert!(told.err.lines().any(|line| line.contains(" * 31 ") && line.contains("| Checksum.of")), "{}", told.err);
}
