//! The cycle-accurate model.
//!
//! The pipeline is rigid: every stall freezes all of it, and all bus traffic is started by its last stage. So
//! the model needs no stages. It runs each group's micro-ops in order and keeps one clock, the cycle in which
//! the next micro-op reaches the last stage.

mod alu;
mod bus;
mod calls;
mod data_cache;
mod decode;
mod dispatch;
mod faults;
mod handlers;
mod instruction_cache;
mod main_memory;
mod memory;
mod operands;
mod predictor;
mod sdram;
mod steer;
mod step;
mod tally;

use crate::isa::config::{Config, MAX_STACK_SLOTS};
use crate::isa::engine::{Counters, Engine, Event, Host, Segment};
use crate::isa::faults::{Activity, Fault};
use crate::isa::frames::frame_word;
use crate::isa::layout::{FIRMWARE_BIT, serves_program};
use crate::microcode::probe::{Inside, Observable, Probe, Span};
use bus::Bus;
use calls::CallCache;
use data_cache::DataCache;
use instruction_cache::InstructionCache;
use main_memory::MainMemory;
use memory::Memory;
use predictor::Predictor;

/// A stack slot: the value, and the tag in bit 32.
type Slot = u64;

/// The state that nearly every group changes. It is copied into the host's registers for a run.
#[derive(Clone, Copy, Default)]
struct Registers {
    cycle: u64,
    /// What has yet to be added to the counters.
    tally: u64,
    pc: u32,
    sp: u32,
    /// 1 if the last group's result is not ready for the next.
    late: u64,
}

#[derive(Clone, Copy, Default)]
struct Frame {
    pointer: u32,
    arguments: u32,
}

impl Frame {
    #[inline(always)]
    fn word(self) -> u32 {
        frame_word(self.pointer, self.arguments)
    }
}

/// All state but the `Registers`.
struct State {
    config: Config,
    stack: [Slot; MAX_STACK_SLOTS as usize],
    stack_mask: u32,
    frame: Frame,
    low: u32,
    index: u32,
    limit: u32,
    /// The write barrier's: the nursery's start, and the last store that it noticed.
    nursery: u32,
    crossing: u32,
    has_crossed: bool,
    /// While the stack pointer is below this, nothing needs doing before a group starts.
    calm_below: u32,
    boolean_array: bool,
    memory: Memory,
    data_cache: DataCache,
    instruction_cache: InstructionCache,
    predictor: Predictor,
    call_cache: CallCache,
    bus: Bus,
    main_memory: MainMemory,
    counters: Counters,
    /// The tally counts these with the accesses of the data cache.
    device_accesses: u64,
    /// When the program counter last entered or left the code that serves the program.
    account_since: u64,
    until: u64,
    /// The first cycle in which the alarm rings.
    alarm: u64,
    /// When the alarm would ring if no device woke the chip.
    countdown_end: u64,
    /// Until this cycle, the run goes on and no group is interrupted.
    calm_until: u64,
    events: Vec<Event>,
    /// Whether events and spans are logged.
    observed: bool,
    probe: Probe,
}

impl State {
    /// `is_observed` is `self.observed`, or a constant where that is known to be false.
    #[inline(always)]
    fn stall(&mut self, is_observed: bool, cycle: &mut u64, activity: Activity, cycles: u64) {
        *cycle += cycles;
        self.counters.activities[activity as usize] += cycles;
        if is_observed {
            self.log_span(activity, cycles, 0);
        }
    }

    #[inline(never)]
    fn log(&mut self, cycle: u64, event: Event) {
        self.report_transfers(cycle + 1);
        self.events.push(event);
    }

    #[cold]
    #[inline(never)]
    fn log_span(&mut self, activity: Activity, cycles: u64, address: u32) {
        if let Some(spans) = self.probe.spans.as_mut().filter(|_| cycles > 0) {
            spans.push(Span { activity, cycles: cycles as u32, address });
        }
    }
}

/// The model of a whole machine: CPU, caches and SDRAM.
pub struct Model {
    registers: Registers,
    state: Box<State>,
    /// A fault that has retired, and whose routine is next.
    pending: Option<faults::Pending>,
}

impl Model {
    /// A machine at reset. The configuration must be valid.
    pub fn new(config: &Config, image: &[Segment]) -> Model {
        let state = Box::new(State {
            config: config.clone(),
            stack: [0; _],
            stack_mask: config.stack_cache_slots - 1,
            frame: Frame::default(),
            low: 0,
            index: 0,
            limit: 0,
            nursery: 0,
            crossing: 0,
            has_crossed: false,
            calm_below: 0,
            boolean_array: false,
            memory: Memory::with(image),
            data_cache: DataCache::new(config),
            instruction_cache: InstructionCache::new(config),
            predictor: Predictor::new(config),
            call_cache: CallCache::new(config),
            bus: Bus::default(),
            main_memory: MainMemory::new(config),
            counters: Counters::default(),
            device_accesses: 0,
            account_since: 0,
            until: 0,
            alarm: bus::NEVER,
            countdown_end: bus::NEVER,
            calm_until: 0,
            events: Vec::new(),
            observed: false,
            probe: Probe::default(),
        });
        Model { registers: Registers { pc: FIRMWARE_BIT, ..Registers::default() }, state, pending: None }
    }

    /// Memory as the program sees it, with what the data cache has yet to write back.
    pub fn memory(&self) -> &[u8] {
        &self.state.memory.bytes()[..self.state.config.memory_bytes() as usize]
    }
}

impl Observable for Model {
    fn probe(&mut self) -> &mut Probe {
        &mut self.state.probe
    }

    fn inside(&self) -> Inside<'_> {
        let (Registers { cycle, pc, sp, .. }, state) = (self.registers, &self.state);
        let (frame, low, memory) = (state.frame.word(), state.low, state.memory.bytes());
        let stack_cache = &state.stack[..state.config.stack_cache_slots as usize];
        Inside { cycle, pc, stack_pointer: sp, frame, low, memory, stack_cache }
    }
}

impl Engine for Model {
    fn run(&mut self, host: &mut dyn Host, until: u64, events: Option<&mut Vec<Event>>) {
        self.state.until = until;
        self.state.observed = events.is_some();
        match events {
            None if !self.state.probe.follows_groups() => self.run_groups::<false>(host),
            None => self.run_groups::<true>(host),
            Some(events) => {
                std::mem::swap(events, &mut self.state.events);
                self.state.bus.reported_until = self.registers.cycle;
                self.run_groups::<true>(host);
                self.state.report_transfers(self.registers.cycle);
                std::mem::swap(events, &mut self.state.events);
            }
        }
    }

    fn counters(&self) -> Counters {
        let Registers { cycle, mut tally, pc, .. } = self.registers;
        let mut counters = self.state.counters.clone();
        counters.now.cycle = cycle;
        tally::empty(&mut tally, (pc & FIRMWARE_BIT) != 0, &mut counters);
        counters.data_cache_accesses -= self.state.device_accesses;
        counters.second_level_reads = self.state.main_memory.reads;
        counters.second_level_misses = self.state.main_memory.read_misses;
        if serves_program(pc) {
            counters.now.program_cycles += cycle - self.state.account_since;
        }
        counters.activities[Activity::Execute as usize] = cycle - counters.activities.iter().sum::<u64>();
        counters.faults[Fault::None as usize] = 0;
        counters
    }
}
