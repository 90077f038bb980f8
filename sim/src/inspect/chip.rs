//! Reads the memory, stack and firmware variables of a chip that has stopped between two groups.

use super::{Fields, Record, has_notes};
use cezve_cpu::isa::frames::{first_argument, frame_pointer, local_slot};
use cezve_cpu::isa::fused::STOPPED_BEFORE;
use cezve_cpu::isa::layout::*;
use cezve_cpu::microcode::probe::Inside;

/// A stack slot.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub value: u32,
    pub is_reference: bool,
}

impl Slot {
    /// The bits of a long or double, whose low word comes first.
    pub fn join([low, high]: [Slot; 2]) -> u64 {
        (u64::from(high.value) << 32) | u64::from(low.value)
    }
}

#[derive(Clone, Copy)]
pub struct Chip<'a> {
    pub state: Inside<'a>,
    pub fields: &'a Fields,
}

impl<'a> Chip<'a> {
    /// Memory from an address to its end.
    pub fn bytes(self, address: u32) -> &'a [u8] {
        &self.state.memory[(address & ADDRESS_MASK) as usize..]
    }

    /// So many bytes, or fewer if they would pass the end of memory.
    pub fn slice(self, address: u32, length: u32) -> &'a [u8] {
        let rest = self.bytes(address);
        &rest[..rest.len().min(length as usize)]
    }

    /// A little-endian number of up to 8 bytes.
    pub fn number(self, address: u32, length: u32) -> u64 {
        self.slice(address, length).iter().rev().fold(0, |number, &byte| (number << 8) | u64::from(byte))
    }

    pub fn word(self, address: u32) -> u32 {
        self.bytes(address).first_chunk().map_or(0, |word| u32::from_le_bytes(*word))
    }

    pub fn field(self, record: u32, offset: u32) -> u32 {
        self.word(record.wrapping_add(offset))
    }

    pub fn slot(self, number: u32) -> Slot {
        let Inside { low, stack_cache, .. } = self.state;
        if number < low {
            let [value, tag] = [0, 4].map(|part| self.word(number * SLOT_BYTES + part));
            return Slot { value, is_reference: tag != 0 };
        }
        let tagged = stack_cache[number as usize & (stack_cache.len() - 1)];
        Slot { value: tagged as u32, is_reference: (tagged >> 32) != 0 }
    }

    /// `frame` is as a link holds one.
    pub fn local(self, frame: u32, index: u32) -> Slot {
        self.slot(local_slot(frame, index))
    }

    /// The first argument of the method that has just been entered.
    pub fn argument(self) -> u32 {
        self.local(self.state.frame, 0).value
    }

    pub fn frame_pointer(self) -> u32 {
        frame_pointer(self.state.frame)
    }

    pub fn thread(self) -> u32 {
        self.word(self.fields.thread)
    }

    /// The pointer of the running thread's first frame.
    pub fn stack_bottom(self) -> u32 {
        self.word(self.fields.stack_bottom)
    }

    /// It changes when the chip begins to unload classes. Their records stay readable for longer than a slice of a
    /// profile, since all loaded classes are walked first.
    pub fn unloadings(self) -> u32 {
        self.word(self.fields.unloadings)
    }

    /// Where the nursery starts. Older objects lie below.
    pub fn nursery(self) -> u32 {
        self.word(self.fields.nursery)
    }

    pub fn heap_used(self) -> u32 {
        let size = |start, end| self.word(end).saturating_sub(self.word(start));
        size(self.fields.heap_base, self.fields.old_top) + size(self.fields.nursery, HEAP_TOP)
    }

    /// The running thread's frames as bytecode would have them, newest first: each one's pointer, and an address in
    /// its method.
    pub fn frames(self) -> impl Iterator<Item = (u32, u32)> {
        let newest = (self.state.frame, self.state.pc | STOPPED_BEFORE);
        let linked = std::iter::successors(Some(newest), move |&(callee, _)| {
            let callee = frame_pointer(callee);
            let [after, caller] = [LINK_RETURN, LINK_FRAME].map(|part| self.slot(callee + part).value);
            (self.stack_bottom()..callee).contains(&frame_pointer(caller)).then_some((caller, after))
        });
        linked.flat_map(move |(frame, pc)| {
            let mut frames = vec![(frame, pc & PC_MASK)];
            if has_notes(pc) {
                frames = Record::at(self, pc).frames(first_argument(frame)).collect();
            }
            let is_in_call = move |index: usize| index > 0 || (pc & STOPPED_BEFORE) == 0;
            let inside = move |(index, (frame, next)): (_, (_, u32))| {
                (frame_pointer(frame), next.wrapping_sub(is_in_call(index).into()))
            };
            frames.into_iter().enumerate().map(inside)
        })
    }
}
