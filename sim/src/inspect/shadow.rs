//! A copy of the chip's stack and memory, kept from its events alone, so that it serves every engine.

use super::{Chip, Fields};
use crate::engine::{Machine, Run};
use anyhow::Result;
use cezve_cpu::isa::engine::{Event, Store};
use cezve_cpu::isa::layout::{ADDRESS_BITS, IO_BASE};
use cezve_cpu::isa::mailbox::{MINOR, PHASE, PHASE_MASK, Phase};
use cezve_cpu::isa::retirement::Retirement;
use cezve_cpu::microcode::probe::Inside;

const SLICE_CYCLES: u64 = 10_000;

/// The state just before the group that `next` returned last.
pub struct Shadow<'a> {
    pub run: Run<'a>,
    max_cycles: u64,
    until: u64,
    /// The program's, once it has ended.
    pub status: Option<i32>,
    events: Vec<Event>,
    /// The events from `applied` up to `seen` are those of the group that `next` returned last.
    applied: usize,
    seen: usize,
    memory: Vec<u8>,
    /// As `Inside` has it.
    stack_cache: Vec<u64>,
    low: u32,
    /// As a link holds one.
    frame: u32,
    /// The cycle in which the coming group retires.
    cycle: u64,
    pc: u32,
    stack_pointer: u32,
    fields: Fields,
    phase: u32,
    /// Whether a collection is of the nursery alone.
    pub is_minor: bool,
}

impl<'a> Shadow<'a> {
    pub fn new(machine: &Machine, run: Run<'a>, max_cycles: u64) -> Result<Self> {
        let mut memory = vec![0; 1 << ADDRESS_BITS];
        machine.zygote.iter().for_each(|segment| segment.copy_into(&mut memory));
        Ok(Shadow {
            run,
            max_cycles,
            until: 0,
            status: None,
            events: Vec::new(),
            applied: 0,
            seen: 0,
            memory,
            stack_cache: vec![0; machine.config.stack_cache_slots as usize],
            low: 0,
            frame: 0,
            cycle: 0,
            pc: 0,
            stack_pointer: 0,
            fields: Fields::of(&machine.symbols)?,
            phase: 0,
            is_minor: false,
        })
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::Write(write) => {
                self.stack_cache[write.index as usize] = (u64::from(write.is_reference) << 32) | u64::from(write.value)
            }
            Event::Store(Store { address: PHASE, value, .. }) => {
                (self.phase, self.is_minor) = (value & PHASE_MASK, (value & MINOR) != 0)
            }
            Event::Store(Store { address: address @ ..IO_BASE, value, bytes }) => {
                let bytes = usize::from(bytes);
                let stored = &mut self.memory[address as usize & !(bytes - 1)..][..bytes];
                stored.chunks_mut(4).for_each(|part| part.copy_from_slice(&value.to_le_bytes()[..part.len()]));
            }
            Event::Retirement(group) => (self.frame, self.low) = (group.frame, group.low),
            Event::Store(_) | Event::Transfer(_) => {}
        }
    }

    /// Takes in what the group that `next` returned last has written.
    pub fn finish_group(&mut self) {
        for index in std::mem::replace(&mut self.applied, self.seen)..self.seen {
            self.apply(self.events[index]);
        }
    }

    /// The next group, until the program or its cycles end.
    pub fn next(&mut self) -> Result<Option<Retirement>> {
        self.finish_group();
        loop {
            while let Some(event) = self.events.get(self.seen) {
                self.seen += 1;
                if let Event::Retirement(group) = event {
                    (self.cycle, self.pc, self.stack_pointer) = (group.cycle, group.pc, group.stack_pointer);
                    return Ok(Some(*group));
                }
            }
            if self.status.is_some() || self.until == self.max_cycles {
                return Ok(None);
            }
            // An engine stops at a retirement, so no group spans two slices.
            self.events.clear();
            (self.applied, self.seen, self.until) = (0, 0, self.max_cycles.min(self.until + SLICE_CYCLES));
            self.status = self.run.advance(self.until, Some(&mut self.events))?;
        }
    }

    pub fn chip(&self) -> Chip<'_> {
        let &Shadow { cycle, pc, stack_pointer, frame, low, ref memory, ref stack_cache, ref fields, .. } = self;
        Chip { state: Inside { cycle, pc, stack_pointer, frame, low, memory, stack_cache }, fields }
    }

    /// Whether the firmware announced this phase last.
    pub fn is_in(&self, phase: Phase) -> bool {
        self.phase == phase as u32
    }
}
