//! Fused code gives what bytecode does, in fewer cycles.

use crate::support::*;
use cezve::{Config, Ending, EngineKind, Machine, Optimisation, Program, Run};
use rayon::prelude::*;

/// `./dev stress` runs them all.
const STRESSED_FOLDERS: [&str; 4] = ["core", "language", "own", "threads"];

fn with(optimisation: Optimisation, case: Case) -> Case {
    Case { program: Program { optimisation, ..case.program }, ..case }
}

fn check_stressed(case: Case) {
    let case = with(Optimisation::Stress, case);
    let (output, ending, stats) = run(EngineKind::Model, &case.program, &case.input);
    assert_eq!((output, ending), (case.output, Ending::Exit(case.status)), "{}", case.program.main_class);
    assert!(stats.phases["optimise"] > 0);
}

#[test]
fn programs_give_hotspots_answers_under_its_stress() {
    let is_stressed = |folder: &std::path::Path| STRESSED_FOLDERS.iter().any(|name| folder.ends_with(name));
    let sources = Vec::from_iter(all_sources().into_iter().filter(|source| is_stressed(source.parent().unwrap())));
    assert!(sources.len() >= 40);
    sources.par_iter().for_each(|source| check_stressed(Case::read(source)));
}

#[test]
#[ignore = "takes several minutes: ./dev stress"]
fn every_program_survives_stress_of_the_optimiser() {
    all_sources().par_iter().for_each(|source| check_stressed(Case::read(source)));
}

#[test]
fn stressed_code_agrees_with_the_reference_vm_and_the_rtl() {
    ["core/ControlFlow", "core/Dispatch", "core/LocalsAndStack"].par_iter().for_each(|name| {
        let case = with(Optimisation::Stress, Case::named(name));
        crate::reference::check(&case, None);
        assert_eq!(crate::lock_step::agree(&MACHINE, &case.program, &case.input).0, case.output);
    });
}

#[test]
fn stressed_code_survives_collections_at_any_allocation() {
    let case = Case::named("core/ArraysAndStrings");
    check_stressed(Case { program: Program { gc_stress: Some(7), ..case.program }, ..case });
}

#[test]
fn code_is_discarded_when_what_it_relied_on_changes() {
    let (folder, case) = (Folder::new(), Case::named("own/Optimised"));
    let outcome = folder.write_classes(&case.program).cezve("run -verbose:optimiser Optimised");
    outcome.prints(&case.output);
    for decision in [
        "discarded Optimised.classLoadedInMidLoop, because it relied on what a class has now changed",
        "discarded Optimised.receiversThatChange, because it has gone back to bytecode too often",
        "inlined Optimised.element, Optimised.quotient",
        "fused Optimised.framesOfInlinedMethods",
        "fused Optimised.depth",
        "at level 2",
    ] {
        assert!(outcome.err.contains(decision), "{decision} in\n{}", outcome.err);
    }
}

#[test]
fn a_constant_method_handle_is_inlined_down_to_its_methods() {
    let (folder, case) = (Folder::new(), Case::named("own/HotHandles"));
    let outcome = folder.write_classes(&case.program).cezve("run -verbose:optimiser HotHandles");
    outcome.prints(&case.output);
    for (caller, callee) in [("countDown", "share"), ("countDown", "negateExact"), ("scaleAll", "HotHandles.scale")] {
        let mut units = outcome.err.lines().filter(|line| line.contains(&format!("fused HotHandles.{caller}")));
        let inlines = |line: &str| line.split_once("; inlined").is_some_and(|(_, all)| all.contains(callee));
        assert!(units.any(inlines), "{caller} inlines {callee} in\n{}", outcome.err);
    }
}

#[test]
fn cold_code_is_freed_when_the_space_is_full() {
    let (folder, case) = (Folder::new(), Case::named("own/Introspection"));
    let outcome = folder.write_classes(&case.program).cezve("run --optimiser-stress -verbose:optimiser Introspection");
    outcome.prints(&case.output);
    assert!(outcome.err.contains("because its memory is needed"));
}

#[test]
fn it_saves_cycles_and_no_bytecodes() {
    let program = compile(include_str!("../examples/Checksum.java"));
    let [fused, plain] = [Optimisation::HotCode, Optimisation::None]
        .map(|optimisation| run(EngineKind::Model, &Program { optimisation, ..program.clone() }, b""));
    assert_eq!((&fused.0, fused.2.bytecodes), (&plain.0, plain.2.bytecodes));
    assert!(2 * fused.2.cycles < plain.2.cycles && fused.2.phases["optimise"] > 0, "{fused:?} {plain:?}");
    assert_eq!(plain.2.phases["optimise"], 0);
}

#[test]
fn the_cycles_of_a_lambdas_class_are_the_programs() {
    let source = "void main() {
        int step = 3, sum = 0;
        IntUnaryOperator add = value -> value + step;
        for (int round = 0; round < ROUNDS; round++) sum = add.applyAsInt(sum);
    }";
    let phases = |engine, rounds: &str| {
        let program = Program { optimisation: Optimisation::None, ..compile(&source.replace("ROUNDS", rounds)) };
        run(engine, &program, b"").2.phases
    };
    let [short, long] = ["1000", "11000"].map(|rounds| phases(EngineKind::Model, rounds));
    assert!(long["trap"] < short["trap"] + 1000 && long["program"] > short["program"] + 200_000, "{short:?} {long:?}");
    assert_eq!(phases(EngineKind::Rtl, "1000"), short);
}

#[test]
fn a_short_run_never_reaches_it() {
    let program = compile(include_str!("../examples/Squares.java"));
    assert_eq!(run(EngineKind::Model, &program, b"").2.phases["optimise"], 0);
}

#[test]
fn a_machine_without_it_runs_only_bytecode() {
    let machine = Machine::new(Config { optimiser: false, ..Config::default() }, None).unwrap();
    let case = with(Optimisation::Stress, Case::named("own/HotCalls"));
    assert_eq!(crate::lock_step::agree(&machine, &case.program, b"").0, case.output);
    let mut run = Run::new(&machine, EngineKind::Model, &case.program, console(b"").0).unwrap();
    assert_eq!((run.finish(None).unwrap(), run.stats().phases["optimise"]), (Ending::Exit(0), 0));
}
