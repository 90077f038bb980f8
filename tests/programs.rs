//! Every test program and benchmark gives HotSpot's answer on the model and on the reference VM, and the two agree.

use crate::support::{Case, all_sources, console, run};
use cezve::{Config, Ending, EngineKind, Machine, Run};
use rayon::prelude::*;

/// `./dev lock-step` compares them to the end.
const CYCLES_COMPARED: u64 = 50_000_000;

#[test]
fn every_program_gives_hotspots_answer() {
    let sources = all_sources();
    assert!(sources.len() >= 24);
    sources.par_iter().for_each(|source| {
        let case = Case::read(source);
        crate::reference::check(&case, Some(CYCLES_COMPARED));
        let (output, ending, stats) = run(EngineKind::Model, &case.program, &case.input);
        assert_eq!((output, ending), (case.output, Ending::Exit(case.status)), "{}", source.display());
        assert_eq!(stats.phases.values().sum::<u64>(), stats.cycles);
        assert_eq!(stats.stall_cycles.values().sum::<u64>() + stats.micro_ops, stats.cycles);
    });
}

#[test]
fn the_firmware_computes_the_same_without_an_fpu() {
    let (machine, case) =
        (Machine::new(Config { fpu: false, ..Config::default() }, None).unwrap(), Case::named("own/Arithmetic"));
    let (console, output) = console(b"");
    let mut run = Run::new(&machine, EngineKind::Model, &case.program, console).unwrap();
    assert_eq!((run.finish(None).unwrap(), output.text()), (Ending::Exit(0), case.output));
    assert_eq!(run.stats().stall_cycles["fpu"], 0);
}
