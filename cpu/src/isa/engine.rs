//! What every engine offers, and what it reports.

use super::faults::{Activity, Fault};
use super::retirement::Retirement;
use std::ops::ControlFlow;

/// The cycle of a mailbox access, and how many before it were spent in code that serves the program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub cycle: u64,
    pub program_cycles: u64,
}

/// The far side of the mailbox.
pub trait Host {
    fn read(&mut self, register: u32, at: Moment) -> u32;
    /// `Break` stops the engine once the storing group has retired.
    fn write(&mut self, register: u32, value: u32, at: Moment) -> ControlFlow<()>;
    /// The cycle from which a device makes the alarm ring. Only a write changes it.
    fn wake_cycle(&self) -> u64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlotWrite {
    /// The slot's place in the stack cache.
    pub index: u32,
    pub value: u32,
    pub is_reference: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Store {
    pub address: u32,
    /// Repeated across the word if it is narrower, and across the line if that is cleared.
    pub value: u32,
    pub bytes: u8,
}

/// One word on the Wishbone bus, in the cycle that acknowledges it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transfer {
    pub cycle: u64,
    pub address: u32,
    pub value: u32,
    pub is_write: bool,
}

/// Events come in the order of their cycles. Within one, it is the transfer, the write, the store and the retirement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Retirement(Retirement),
    Write(SlotWrite),
    Store(Store),
    Transfer(Transfer),
}

/// Totals since reset.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    pub now: Moment,
    /// Class-file bytecodes outside the firmware.
    pub bytecodes: u64,
    /// Cycles by `Activity`.
    pub activities: [u64; Activity::ALL.len()],
    /// By `Fault`; `None` is not counted.
    pub faults: [u64; Fault::ALL.len()],
    /// The groups that fetch has looked up, with those that missed.
    pub fetches: u64,
    pub data_cache_accesses: u64,
    pub data_cache_misses: u64,
    /// The refills that the second level was asked for, and those that it lacked.
    pub second_level_reads: u64,
    pub second_level_misses: u64,
    pub branches: u64,
    pub wrong_predictions: u64,
}

impl Counters {
    /// What has been added since an earlier reading.
    pub fn since(&self, earlier: &Counters) -> Counters {
        let (now, then) = (self.now, earlier.now);
        Counters {
            now: Moment { cycle: now.cycle - then.cycle, program_cycles: now.program_cycles - then.program_cycles },
            bytecodes: self.bytecodes - earlier.bytecodes,
            activities: std::array::from_fn(|activity| self.activities[activity] - earlier.activities[activity]),
            faults: std::array::from_fn(|fault| self.faults[fault] - earlier.faults[fault]),
            fetches: self.fetches - earlier.fetches,
            data_cache_accesses: self.data_cache_accesses - earlier.data_cache_accesses,
            data_cache_misses: self.data_cache_misses - earlier.data_cache_misses,
            second_level_reads: self.second_level_reads - earlier.second_level_reads,
            second_level_misses: self.second_level_misses - earlier.second_level_misses,
            branches: self.branches - earlier.branches,
            wrong_predictions: self.wrong_predictions - earlier.wrong_predictions,
        }
    }
}

/// A stretch of memory with its contents at reset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    pub address: u32,
    pub bytes: Vec<u8>,
}

impl Segment {
    pub fn copy_into(&self, memory: &mut [u8]) {
        memory[self.address as usize..][..self.bytes.len()].copy_from_slice(&self.bytes);
    }
}

/// A machine that runs from reset.
pub trait Engine {
    /// Runs until the host stops it, or a group ends with the cycle count at `until` or later. The bubbles after
    /// a wrong prediction are part of its group.
    fn run(&mut self, host: &mut dyn Host, until: u64, events: Option<&mut Vec<Event>>);
    fn counters(&self) -> Counters;
}
