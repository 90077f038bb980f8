//! What an observer may ask of an engine: to stop at calls and returns, to log its work, and to show its state.

use crate::isa::engine::Engine;
use crate::isa::faults::{Activity, Fault};
use crate::isa::layout::*;
use crate::isa::opcodes::op;
use crate::microcode::{FIRST_FAULT_ROUTINE, routine_on};
use std::collections::HashSet;

/// Cycles in which the last stage does one thing. Each micro-op that commits has a span of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub activity: Activity,
    pub cycles: u32,
    /// What a micro-op has computed, whether or not it accesses memory.
    pub address: u32,
}

/// As little of a retirement as a profile needs, because every group makes one.
#[derive(Clone, Copy, Debug)]
pub struct Tick {
    pub pc: u32,
    pub routine: u16,
    /// The opcode that is folded into it, or 0.
    pub producer: u8,
    pub fault: Fault,
    /// Before the group.
    pub frame_pointer: u32,
    /// The low bits of the cycle count once its bubbles have passed.
    pub end: u32,
}

/// How a routine leaves its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameChange {
    Call,
    /// To an older frame, as an exception does too.
    Return,
    /// To another stack.
    Switch,
}

impl FrameChange {
    pub const fn of(number: usize, has_fpu: bool) -> Option<FrameChange> {
        let routine = routine_on(number, has_fpu);
        if number == op::SWITCH_STACK as usize || number == FIRST_FAULT_ROUTINE + Fault::Reset as usize {
            Some(FrameChange::Switch)
        } else if routine.calls() {
            Some(FrameChange::Call)
        } else if routine.changes_frames() {
            Some(FrameChange::Return)
        } else {
            None
        }
    }
}

/// An observer's wishes, and what the engine logs for it. By default it wants nothing.
#[derive(Default)]
pub struct Probe {
    /// Only for runs that collect events too.
    pub spans: Option<Vec<Span>>,
    pub ticks: Option<Vec<Tick>>,
    /// A bit for each word of memory: whether a call to it goes by. If there are none, all calls do.
    ignored_entries: Vec<u64>,
    /// A return to a frame below this stops the run.
    pub floor: u32,
    pub stops_at_switches: bool,
    /// The run stops before the fused instructions at these addresses. That makes it as slow as logging ticks.
    pub watched: HashSet<u32>,
    /// What has stopped it.
    pub stop: Option<FrameChange>,
}

/// Where an entry's bit is. Code is word-aligned.
#[inline(always)]
fn bit_of(entry: u32) -> (usize, u64) {
    let word = (entry & ADDRESS_MASK) / 4;
    ((word / u64::BITS) as usize, 1 << (word % u64::BITS))
}

impl Probe {
    /// Has the run stop after every call that is not ignored, or after none.
    pub fn stop_at_calls(&mut self, stops: bool) {
        self.ignored_entries = vec![0; if stops { bit_of(ADDRESS_MASK).0 + 1 } else { 0 }];
    }

    pub fn ignore_calls_to(&mut self, entry: u32) {
        let (index, bit) = bit_of(entry);
        self.ignored_entries[index] |= bit;
    }

    /// Whether it needs a look at every group.
    pub fn follows_groups(&self) -> bool {
        self.ticks.is_some() || !self.watched.is_empty()
    }

    #[inline(always)]
    pub fn stops_before(&self, pc: u32) -> bool {
        !self.watched.is_empty() && self.watched.contains(&pc)
    }

    /// Whether the run stops after a group that has gone to an address in another frame.
    #[inline(always)]
    pub fn stops_after(&mut self, change: FrameChange, pc: u32, frame_pointer: u32) -> bool {
        let (index, bit) = bit_of(pc);
        let stops = match change {
            FrameChange::Call => self.ignored_entries.get(index).is_some_and(|bits| (bits & bit) == 0),
            FrameChange::Return => frame_pointer < self.floor,
            FrameChange::Switch => self.stops_at_switches,
        };
        if stops {
            std::hint::cold_path();
            self.stop = Some(change);
        }
        stops
    }
}

/// The chip between two groups.
#[derive(Clone, Copy)]
pub struct Inside<'a> {
    pub cycle: u64,
    pub pc: u32,
    pub stack_pointer: u32,
    /// As a link holds one.
    pub frame: u32,
    /// The lowest slot in the stack cache.
    pub low: u32,
    /// All that can be addressed, with what the data cache has yet to write back.
    pub memory: &'a [u8],
    /// Values, with their tags in bit 32.
    pub stack_cache: &'a [u64],
}

/// An engine that can be looked into while it is not running.
pub trait Observable: Engine {
    fn probe(&mut self) -> &mut Probe;
    fn inside(&self) -> Inside<'_>;
}
