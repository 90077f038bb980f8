//! Both engines' waveforms agree with each other, with the design's own registers, and with `--stats`.

use super::waveform::Waveform;
use super::{open_in_gtkwave, run, workout};
use crate::support::{Folder, MACHINE};
use cezve::bench::measure_recording_memory;
use cezve_cpu::isa::faults::Activity;
use cezve_cpu::isa::fused::{FORMS, FormNumber};
use cezve_cpu::isa::opcodes::{FIRST_EXTENDED, OPCODES};
use cezve_cpu::microcode::{form_in, routine_name};
use cezve_cpu::snake_case;
use std::path::Path;

const DESIGN: &[&str] =
    &["_routine", "_producer_length", "_valid", "valid_q", "_absent", "_activity", "board.cycle", "transfer_data"];

/// Whether a text has a form's words and signs in their order, with its operands between them.
fn is_written_as(form: FormNumber, text: &str) -> bool {
    let mut fixed_parts = FORMS[usize::from(form)].unwrap().text.split(['{', '}']).step_by(2);
    fixed_parts.try_fold(text, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}

/// The stages are worked out from the last one, so they are held against what each one's registers have.
fn assert_stages_are_the_designs(waves: &Waveform) {
    let design = |name: &str| waves.signal(&format!("rtl.board.{name}"));
    let stages = [
        ("fetch", "fetch.fetched", None),
        ("decode", "decode.group", Some("decode.valid_q")),
        ("read", "stage_0.group", Some("stage_0.group_valid")),
        ("execute", "stage_1.group", Some("stage_1.group_valid")),
        ("memory", "stage_2.group", Some("stage_2.group_valid")),
        ("commit", "stage_3.group", Some("stage_3.group_valid")),
    ];
    for (stage, registers, valid) in stages {
        let [routine, producer, first_absent, second_absent] =
            ["routine", "producer_length", "first_absent", "second_absent"]
                .map(|field| design(&format!("chip.cpu.{registers}_{field}")));
        let valid = valid.map(|name| design(&format!("chip.cpu.{name}")));
        let shown = waves.signal(&format!("cezve.pipeline.{stage}"));
        for (cycle, shown) in shown.iter().enumerate().filter(|shown| shown.1 != "-") {
            assert!(valid.is_none_or(|valid| valid[cycle] == "1"), "{stage}, {cycle} cycles in");
            let is_absent = first_absent[cycle] == "1" || second_absent[cycle] == "1";
            let held = routine_name(routine[cycle].parse().unwrap());
            if let Some(form) = form_in(routine[cycle].parse().unwrap()).filter(|_| !is_absent) {
                assert!(is_written_as(form, shown), "{stage}, {cycle} cycles in: {shown} for {held}");
                continue;
            }
            let (is_folded, mnemonic) = shown.split_once('+').map_or((false, &**shown), |pair| (true, pair.1));
            // Only decode looks at an extended opcode's second byte.
            let is_extended = OPCODES[FIRST_EXTENDED..].iter().any(|opcode| opcode.name.eq_ignore_ascii_case(mnemonic));
            let mnemonic = if is_extended && stage == "fetch" { "extended" } else { mnemonic };
            let held = if is_absent { ("(miss)".into(), false) } else { (held, producer[cycle] != "0") };
            assert_eq!((mnemonic.to_string(), is_folded), held, "{stage}, {cycle} cycles in");
        }
        assert!(shown.iter().filter(|shown| *shown != "-").count() > shown.len() / 200, "{stage}");
    }
    assert!(waves.signal("cezve.java.cycle") == design("cycle"));
    assert!(waves.signal("cezve.bus.acknowledge") == design("transfer_valid"));
    let [stalls, commits, words] =
        ["pipeline.stall", "pipeline.commit", "bus.data"].map(|name| waves.signal(&format!("cezve.{name}")));
    for (cycle, activity) in design("trace_activity").iter().enumerate() {
        match Activity::ALL[activity.parse::<usize>().unwrap()] {
            Activity::Execute => assert!(stalls[cycle] == "-" && commits[cycle] != "-"),
            cause => assert_eq!(stalls[cycle], snake_case(cause)),
        }
        assert!(words[cycle] == "none" || words[cycle] == design("transfer_data")[cycle]);
    }
}

/// Records a window on both engines, checks them, and returns the model's waveform.
pub fn record_on_both(folder: &Folder, options: &str) -> Waveform {
    let [model, rtl] = ["model", "rtl"].map(|engine| {
        run(folder, &format!("--engine {engine} --vcd {engine}.vcd --stats {engine}.json {options}"));
        Waveform::read(&folder.path(&format!("{engine}.vcd")), DESIGN)
    });
    assert!(model.names.len() > 30 && rtl.names.len() > 2000);
    model.assert_within(&rtl);
    assert_eq!(folder.json("model.json"), folder.json("rtl.json"));
    assert_stages_are_the_designs(&rtl);
    model
}

#[test]
fn both_engines_show_the_same_in_every_cycle() {
    let folder = workout();
    let waves = record_on_both(&folder, "--from Workout.mixed#2 Workout");
    let stats = folder.json("model.json");
    assert_eq!(waves.cycles().len() as u64, stats["cycles"]);
    for (cause, cycles) in stats["stall_cycles"].as_object().unwrap() {
        assert_eq!(waves.count("cezve.pipeline.stall", cause), *cycles, "{cause}");
    }
    for (phase, cycles) in stats["phases"].as_object().unwrap() {
        assert_eq!(waves.count("cezve.java.phase", phase), *cycles, "{phase}");
    }
    assert_eq!(waves.count("cezve.caches.data_miss", "1"), stats["stall_cycles"]["data_cache"]);
    assert_eq!(waves.count("cezve.pipeline.fault", "fetch"), stats["cache_misses"]["instruction"]);
    let seen = [
        ("pipeline.stall", &["load_use", "branch", "flush", "instruction_cache", "data_cache", "divide"][..]),
        ("pipeline.fault", &["spill", "fill", "bounds"]),
        ("pipeline.commit", &["lookupswitch", "iload_0+ifne", "invokeinterface_quick", "(spill)"]),
        ("java.method", &["Workout.deep", "Workout$Square.area", "cezve.runtime.Exceptions.unwind"]),
        ("java.line", &["Workout.java:8"]),
        ("stack.top", &["300", "none"]),
        ("pipeline.folded", &["1"]),
        ("caches.data_hit", &["1"]),
        ("caches.instruction_hit", &["1"]),
        ("bus.write", &["1"]),
    ];
    for (signal, values) in seen {
        values
            .iter()
            .for_each(|value| assert!(waves.count(&format!("cezve.{signal}"), value) > 0, "{signal}: {value}"));
    }
    for engine in ["model", "rtl"] {
        let shown = open_in_gtkwave(&folder, &format!("{engine}.vcd"));
        assert_eq!(shown.len(), waves.names.len());
        assert!(shown["cezve.java.method"].starts_with("Workout"), "{shown:?}");
    }
}

#[test]
fn they_agree_from_reset_and_while_sites_are_patched() {
    let folder = workout();
    let from_reset = record_on_both(&folder, "--from 0 --cycles 14000 Workout");
    assert!(from_reset.cycles() == (0..14_000).collect::<Vec<_>>());
    assert!(
        from_reset.count("cezve.pipeline.stall", "reset") > 0 && from_reset.count("cezve.pipeline.stall", "device") > 0
    );
    assert!(record_on_both(&folder, "--cycles 12000 Workout").count("cezve.pipeline.stall", "patch") > 0);
}

#[test]
fn an_fst_has_what_the_vcd_has() {
    let folder = workout();
    run(&folder, "--vcd plain.vcd --from 30001 --cycles 5000 Workout");
    let plain = Waveform::read(&folder.path("plain.vcd"), &[]);
    assert!(plain.cycles() == (30_001..35_001).collect::<Vec<_>>());
    for engine in ["model", "rtl"] {
        run(&folder, &format!("--engine {engine} --fst small.fst --from 30001 --cycles 5000 Workout"));
        plain.assert_within(&Waveform::read(&folder.path("small.fst"), &[]));
        assert_eq!(open_in_gtkwave(&folder, "small.fst").len(), plain.names.len());
    }
}

#[test]
fn a_longer_recording_takes_no_more_memory() {
    for (engine, cycles) in [("model", 50_000), ("rtl", 3000)] {
        let command = [env!("CARGO_BIN_EXE_cezve"), "run", "--engine", engine].map(Path::new);
        let [short, long] = measure_recording_memory(&MACHINE, &command, cycles).unwrap();
        assert!(long < short + (2 << 20), "{engine}: {short} bytes, then {long}");
    }
}
