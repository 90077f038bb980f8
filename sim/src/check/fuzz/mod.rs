//! Compares engines on generated programs.

mod case;
mod edges;
mod expander;
mod failure;
mod hierarchy;
mod hotspot;
mod templates;

pub use failure::Failure;

use crate::check::diff::{Comparison, Pair, compare, output_difference};
use crate::check::{Coverage, reference};
use crate::engine::{Ending, EngineKind, Machine, Run};
use crate::host::Optimisation::{self, HotCode, Stress};
use crate::host::{Captured, Console, Program, UsageError};
use anyhow::Result;
use case::{Case, Generated, program_of};
use cezve_cpu::isa::config::{Config, MemoryConfig};
use hotspot::on_hotspot;
use proptest::strategy::ValueTree;
use rayon::prelude::*;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The cases whose seeds differ only in their remainder by this share one boot and one machine.
const BATCH_CASES: u64 = 40;
/// The allocations between forced collections, by batch. With none, only a full heap is collected.
const STRESS: [Option<u32>; 8] = [Some(499), None, Some(1201), Some(251), None, Some(1201), None, Some(499)];
/// By batch. With none, the nursery has its default size.
const NURSERY_BYTES: [Option<u32>; 3] = [None, Some(32 << 10), None];
/// By batch.
const OPTIMISATION: [Optimisation; 7] = [Stress, Stress, HotCode, Stress, Stress, Optimisation::None, Stress];
const HEAP_BYTES: u32 = 1 << 20;
const STACK_BYTES: u32 = 256 << 10;

/// What is compared.
#[derive(Clone, Copy)]
pub enum Judges {
    Pair(Pair),
    /// The output of the JDK's `java` with a chip's, or else the reference VM's.
    HotSpot(Option<EngineKind>),
}

/// The machines that batches take in turn.
pub fn configurations() -> Vec<Config> {
    let plain = Config { memory: MemoryConfig { megabytes: 8, ..MemoryConfig::default() }, ..Config::default() };
    let slow = MemoryConfig { cas_latency: 3, t_rcd_ns: 30, t_rp_ns: 45, t_wr_ns: 35, t_rfc_ns: 110, ..plain.memory };
    vec![
        Config::default(),
        Config {
            instruction_cache_bytes: 4096,
            instruction_cache_ways: 1,
            data_cache_bytes: 256,
            second_level_bytes: 0,
            branch_table_entries: 16,
            call_cache_entries: 64,
            fpu: false,
            ..plain.clone()
        },
        Config {
            data_cache_bytes: 1024,
            data_cache_ways: 1,
            second_level_bytes: 2048,
            branch_table_entries: 2048,
            call_cache_entries: 512,
            folding: false,
            fpu: false,
            clock_mhz: 100,
            memory: slow,
            ..plain.clone()
        },
        Config {
            instruction_cache_bytes: 512,
            data_cache_bytes: 64 << 10,
            second_level_bytes: 8 << 10,
            stack_cache_slots: 2048,
            clock_mhz: 20,
            ..plain.clone()
        },
        Config { optimiser: false, fpu: false, ..plain },
    ]
}

#[derive(Default)]
pub struct Findings {
    pub passed: u64,
    pub failures: Vec<Failure>,
    pub coverage: Coverage,
}

pub struct Campaign {
    pub judges: Judges,
    pub machines: Vec<Machine>,
    /// For each case.
    pub max_cycles: u64,
    pub gc_stress: Option<u32>,
    /// For each failure.
    pub shrinking_time: Duration,
}

impl Campaign {
    fn machine_for(&self, seed: u64) -> &Machine {
        &self.machines[(seed / BATCH_CASES) as usize % self.machines.len()]
    }

    fn program(&self, cases: &[Generated]) -> Program {
        let batch = (cases[0].seed / BATCH_CASES) as usize;
        Program {
            heap_bytes: Some(HEAP_BYTES),
            nursery_bytes: NURSERY_BYTES[batch % NURSERY_BYTES.len()],
            stack_bytes: Some(STACK_BYTES),
            gc_stress: self.gc_stress.or(STRESS[batch % STRESS.len()]),
            optimisation: OPTIMISATION[batch % OPTIMISATION.len()],
            ..program_of(cases)
        }
    }

    fn judge(
        &self,
        machine: &Machine,
        program: &Program,
        max_cycles: u64,
        coverage: &mut Coverage,
    ) -> Result<Option<String>> {
        let (output, errors) = (Captured::default(), Captured::default());
        let console =
            Console { output: Box::new(output.clone()), errors: Box::new(errors.clone()), ..Console::silent() };
        let ending = match self.judges {
            Judges::Pair(pair) => match compare(machine, pair, program, console, Some(max_cycles), coverage)? {
                Comparison::Agreed(_, ending) => ending,
                Comparison::Diverged(report) => return Ok(Some(report)),
            },
            Judges::HotSpot(Some(engine)) => Run::new(machine, engine, program, console)?.finish(Some(max_cycles))?,
            Judges::HotSpot(None) => reference::run(&machine.jdk, program, console, Some(max_cycles))?.0,
        };
        Ok(match (ending, self.judges) {
            (Ending::OutOfCycles, _) => Some(format!("it has not ended after {max_cycles} cycles")),
            (Ending::Exit(0), Judges::Pair(_)) => None,
            (Ending::Exit(0), Judges::HotSpot(_)) => match on_hotspot(machine, program)? {
                Ok(expected) => output_difference([expected, output.take()])
                    .map(|[java, own]| format!("java prints {java:?}, not {own:?}")),
                Err(failure) => Some(failure),
            },
            (Ending::Exit(status), _) => Some(format!("it ends with status {status}: {}", errors.text().trim_end())),
        })
    }

    /// What is wrong with a run of some cases. Only a fault in the set-up is an error.
    fn check(&self, cases: &[Generated], coverage: &mut Coverage) -> Result<Option<String>> {
        // A batch that needs several cases' cycles is split, so no case is blamed for the others.
        let max_cycles = self.max_cycles.saturating_mul(cases.len().min(2) as u64);
        let judged = catch_unwind(AssertUnwindSafe(|| {
            self.judge(self.machine_for(cases[0].seed), &self.program(cases), max_cycles, coverage)
        }));
        match judged {
            Ok(Err(error)) if !error.is::<UsageError>() => Ok(Some(format!("{error:#}"))),
            Ok(verdict) => verdict,
            Err(panic) => {
                let message =
                    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
                Ok(Some(format!("an engine panics: {}", message.unwrap_or_default())))
            }
        }
    }

    fn failure(&self, cases: &[Generated], report: String) -> Failure {
        let seeds = cases[0].seed..cases[0].seed + cases.len() as u64;
        let (config, listing) =
            (self.machine_for(seeds.start).config.clone(), cases.iter().map(|case| case.listing.as_str()).collect());
        Failure { seeds, report, program: self.program(cases), config, listing }
    }

    fn shrink(&self, seed: u64, report: String) -> Result<Failure> {
        let (mut tree, start) = (Case::tree(seed), Instant::now());
        let mut smallest = self.failure(&[tree.current().generate(seed)], report);
        let mut has_changed = tree.simplify();
        while has_changed && start.elapsed() < self.shrinking_time {
            let candidate = [tree.current().generate(seed)];
            has_changed = match self.check(&candidate, &mut Coverage::default())? {
                Some(report) => {
                    smallest = self.failure(&candidate, report);
                    tree.simplify()
                }
                None => tree.complicate(),
            };
        }
        Ok(smallest)
    }

    /// Returns how many cases passed, and the first failure.
    fn run_batch(&self, seeds: Range<u64>, coverage: &mut Coverage) -> Result<(u64, Option<Failure>)> {
        let cases: Vec<_> = seeds.map(|seed| Case::tree(seed).current().generate(seed)).collect();
        let Some(report) = self.check(&cases, coverage)? else { return Ok((cases.len() as u64, None)) };
        for (passed, case) in cases.iter().enumerate() {
            if let Some(report) = self.check(std::slice::from_ref(case), coverage)? {
                return Ok((passed as u64, Some(self.shrink(case.seed, report)?)));
            }
        }
        let is_only_long = report.starts_with("it has not ended");
        Ok(if is_only_long { (cases.len() as u64, None) } else { (0, Some(self.failure(&cases, report))) })
    }

    /// Runs the cases in parallel, and starts no more once enough have failed.
    pub fn run(&self, seeds: Range<u64>, most_failures: usize, progress: &(dyn Fn(u64) + Sync)) -> Result<Findings> {
        let findings = Mutex::new(Findings::default());
        let lock = || findings.lock().expect("panics are caught before the lock is taken");
        (seeds.start / BATCH_CASES..=(seeds.end - 1) / BATCH_CASES).par_bridge().try_for_each(|batch| {
            if lock().failures.len() < most_failures {
                let own = seeds.start.max(batch * BATCH_CASES)
                    ..seeds.end.min((batch * BATCH_CASES).saturating_add(BATCH_CASES));
                let mut coverage = Coverage::default();
                let (passed, failure) = self.run_batch(own.clone(), &mut coverage)?;
                let mut findings = lock();
                findings.passed += passed;
                findings.failures.extend(failure);
                findings.coverage.merge(&coverage);
                progress(own.end - own.start);
            }
            anyhow::Ok(())
        })?;
        let mut findings = std::mem::take(&mut *lock());
        findings.failures.sort_by_key(|failure| failure.seeds.start);
        Ok(findings)
    }
}
