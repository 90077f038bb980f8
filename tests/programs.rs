//! Every test program and benchmark gives HotSpot's answer on the model.

use crate::support::{Case, all_sources, run};
use cezve::{Ending, EngineKind};
use rayon::prelude::*;

#[test]
fn every_program_gives_hotspots_answer() {
    let sources = all_sources();
    assert!(sources.len() >= 24);
    sources.par_iter().for_each(|source| {
        let case = Case::read(source);
        let (output, ending, stats) = run(EngineKind::Model, &case.program, &case.input);
        assert_eq!((output, ending), (case.output, Ending::Exit(case.status)), "{}", source.display());
        assert_eq!(stats.phases.values().sum::<u64>(), stats.cycles);
        assert_eq!(stats.stall_cycles.values().sum::<u64>() + stats.micro_ops, stats.cycles);
    });
}
