//! The `rtl` engine: the emitted Verilog, compiled by Verilator and loaded as a library.

mod build;
mod callbacks;
mod cpp;
mod dump;
mod interface;
mod observable;

pub use build::{board_verilog, verilated};
pub use dump::{DesignDump, TIME_PER_CYCLE};
pub use observable::ObservableRtl;

use anyhow::Result;
use callbacks::{CALLBACKS, Listeners};
use cezve_cpu::isa::config::Config;
use cezve_cpu::isa::engine::{Counters, Engine, Event, Host, Moment, Segment};
use cezve_cpu::isa::faults::Fault;
use cezve_cpu::isa::opcodes::op;
use cezve_cpu::microcode::control::Control;
use cezve_cpu::microcode::{ROUTINES, bytecodes_in, is_fetched};
use interface::{Callbacks, Mirror, Request, Totals};
use libloading::Library;
use std::ffi::c_void;
use std::ops::Range;
use std::path::PathBuf;

type Harness = *mut c_void;

pub struct Rtl {
    harness: Harness,
    run: unsafe extern "C" fn(Harness, &Request, Option<&mut Mirror>, &Callbacks, &mut Listeners),
    totals: unsafe extern "C" fn(Harness) -> *const Totals,
    destroy: unsafe extern "C" fn(Harness),
}

impl Rtl {
    pub fn new(config: &Config, image: &[Segment]) -> Result<Rtl> {
        Rtl::load(build::library(config, false)?, config, image)
    }

    fn load(path: PathBuf, config: &Config, image: &[Segment]) -> Result<Rtl> {
        // SAFETY: the library is built from `harness.cpp`, whose functions have these types. It is never
        // unloaded, and its memory is as large as the configuration's.
        unsafe {
            let library = Box::leak(Box::new(Library::new(path)?));
            let (run, totals, destroy) =
                (*library.get(b"cezve_run")?, *library.get(b"cezve_totals")?, *library.get(b"cezve_destroy")?);
            let harness = library.get::<unsafe extern "C" fn() -> Harness>(b"cezve_create")?();
            let memory = library.get::<unsafe extern "C" fn(Harness) -> *mut u8>(b"cezve_memory")?(harness);
            let memory = std::slice::from_raw_parts_mut(memory, config.memory_bytes() as usize);
            image.iter().for_each(|segment| segment.copy_into(memory));
            Ok(Rtl { harness, run, totals, destroy })
        }
    }

    fn run_for(&mut self, listeners: &mut Listeners, mirror: Option<&mut Mirror>, until: u64) {
        let observer = listeners.observer.as_ref();
        let wants_every_group = observer.is_some_and(|observer| observer.probe.follows_groups());
        let design = observer.and_then(|observer| observer.design.as_ref());
        let Range { start: dump_start, end: dump_end } = design.map(DesignDump::cycles).unwrap_or_default();
        let wants_every_cycle = listeners.events.is_some();
        let request = Request { until, wants_every_cycle, wants_every_group, dump_start, dump_end };
        // SAFETY: the harness is alive, and keeps none of these pointers.
        unsafe { (self.run)(self.harness, &request, mirror, &CALLBACKS, listeners) }
    }
}

impl Drop for Rtl {
    fn drop(&mut self) {
        // SAFETY: the harness is alive, and not used again.
        unsafe { (self.destroy)(self.harness) }
    }
}

impl Engine for Rtl {
    fn run(&mut self, host: &mut dyn Host, until: u64, events: Option<&mut Vec<Event>>) {
        self.run_for(&mut Listeners { host, events, observer: None }, None, until);
    }

    fn counters(&self) -> Counters {
        // SAFETY: the totals are part of the harness, which is not running.
        let totals = unsafe { &*(self.totals)(self.harness) };
        let mut counters = Counters {
            now: Moment { cycle: totals.cycle, program_cycles: totals.program_cycles },
            bytecodes: totals.fused_bytecodes,
            activities: std::array::from_fn(|activity| totals.cycles[activity]),
            data_cache_accesses: totals.data_cache_accesses,
            data_cache_misses: totals.data_cache_misses,
            second_level_reads: totals.second_level_reads,
            second_level_misses: totals.second_level_misses,
            ..Counters::default()
        };
        for (routine, folded) in (0..ROUTINES.len()).flat_map(|routine| [(routine, false), (routine, true)]) {
            // Which producer it is doesn't change the count.
            let bytecodes = bytecodes_in(routine, folded.then_some(op::ILOAD));
            let is_branch = ROUTINES[routine].has(Control::Branch);
            counters.wrong_predictions += if is_branch && !folded { totals.redirections[routine] } else { 0 };
            for &fault in Fault::ALL {
                let [program, firmware] =
                    totals.retirements.each_ref().map(|all| all[routine][usize::from(folded)][fault as usize]);
                counters.bytecodes += program * bytecodes.completed(fault) as u64;
                let all = program + firmware;
                counters.faults[fault as usize] += if fault == Fault::None { 0 } else { all };
                counters.fetches += if is_fetched(routine) && fault != Fault::Reset { all } else { 0 };
                counters.branches += if is_branch && fault == Fault::None { all } else { 0 };
            }
        }
        counters
    }
}
