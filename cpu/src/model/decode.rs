//! Groups, decoded once for as long as their bytes stay the same.

use super::State;
use super::handlers::*;
use crate::isa::config::MAX_STACK_SLOTS;
use crate::isa::frames::local_offset;
use crate::isa::fused::{FORM_COUNT, INSTRUCTION_BYTES, WAITS, WEIGHT_SHIFT, note_address};
use crate::isa::layout::FUSED_BIT;
use crate::isa::opcodes::{self, Kind, OPCODES, Opcode};
use crate::microcode::folding::{FETCH_BYTES, folded_length};
use crate::microcode::{FIRST_FUSED_ROUTINE, ROUTINES};

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct DecodedGroup {
    pub pc: u32,
    /// The four bytes after the consumer's opcode, the first of them highest.
    pub operand: u32,
    /// Its index in `HANDLERS`.
    pub handler: u16,
    /// The producer's local or constant, and the consumer's local. Those are counted from the frame pointer.
    pub produced: i16,
    pub local: i16,
    pub producer_length: u8,
    /// A fused instruction's weight, and its `WAITS` bit.
    pub weight_and_wait: u8,
}

pub const NO_GROUP: DecodedGroup = DecodedGroup {
    pc: u32::MAX,
    operand: 0,
    handler: 0,
    produced: 0,
    local: 0,
    producer_length: 0,
    weight_and_wait: 0,
};

impl DecodedGroup {
    #[inline(always)]
    pub fn handler(&self) -> Handler {
        HANDLERS[usize::from(self.handler) % HANDLER_COUNT]
    }

    #[inline(always)]
    pub fn is_folded(&self) -> bool {
        self.producer_length != 0
    }

    pub fn length(&self) -> u32 {
        let opcode = OPCODES.get(self.handler().routine);
        opcode.map_or(INSTRUCTION_BYTES, |opcode| (self.producer_length + opcode.length).into())
    }

    #[inline(always)]
    pub fn weight(&self) -> u64 {
        u64::from(self.weight_and_wait) % u64::from(WAITS)
    }

    /// 1 if a fused instruction waits for a late result.
    #[inline(always)]
    pub fn waits(&self) -> u64 {
        u64::from(self.weight_and_wait) / u64::from(WAITS)
    }
}

impl State {
    /// A group's routine, and the opcode that is folded into it.
    #[inline(always)]
    pub(super) fn opcodes(&self, group: &DecodedGroup) -> (u16, Option<u8>) {
        (group.handler().routine as u16, group.is_folded().then(|| self.memory.read::<1>(group.pc)[0]))
    }

    /// Code always runs in frames of one shape, so this can be decoded once. Only the low bits reach the stack cache.
    fn local(&self, index: i32) -> i16 {
        (local_offset(self.frame.arguments, index as u32) % MAX_STACK_SLOTS as i32) as i16
    }

    fn decode_fused(&self, pc: u32, [first, operand @ ..]: [u8; FETCH_BYTES]) -> DecodedGroup {
        let routine = FIRST_FUSED_ROUTINE + usize::from(first) % FORM_COUNT as usize;
        // The firmware's instructions have no notes, and their weights don't count.
        let weight = self.memory.word(note_address(pc)) >> WEIGHT_SHIFT;
        DecodedGroup {
            pc,
            operand: u32::from_be_bytes(operand),
            handler: HANDLER_NUMBERS[routine][usize::from(ALONE)],
            weight_and_wait: weight as u8 | (first & WAITS as u8),
            ..NO_GROUP
        }
    }

    /// Decodes the group at `pc`, whose bytes are cached.
    pub(super) fn decode(&mut self, pc: u32) {
        let bytes: [u8; FETCH_BYTES] = std::array::from_fn(|offset| self.memory.read::<1>(pc + offset as u32)[0]);
        if (pc & FUSED_BIT) != 0 {
            return self.instruction_cache.keep(self.decode_fused(pc, bytes));
        }
        let byte = |offset: usize| bytes.get(offset).copied().unwrap_or(0);
        let named_by = |opcode: &Opcode, start: usize| opcode.operand_in([byte(start + 1), byte(start + 2)]);
        let producer_length = folded_length(pc, &bytes, &self.config);
        let (producer, start) = (&OPCODES[usize::from(bytes[0])], usize::from(producer_length));
        let code = usize::from(opcodes::decode([byte(start), byte(start + 1)]));
        let (mode, produced) = match producer.kind {
            _ if !self.config.fpu && ROUTINES[code].needs_fpu() => (WITHOUT_FPU, 0),
            _ if producer_length == 0 => (ALONE, 0),
            Kind::LoadLocal => (WITH_LOCAL, self.local(named_by(producer, 0))),
            _ => (WITH_CONSTANT, named_by(producer, 0) as i16),
        };
        self.instruction_cache.keep(DecodedGroup {
            pc,
            operand: u32::from_be_bytes(std::array::from_fn(|offset| byte(start + 1 + offset))),
            handler: HANDLER_NUMBERS[code][usize::from(mode)],
            produced,
            local: self.local(named_by(&OPCODES[code], start)),
            producer_length,
            weight_and_wait: 0,
        });
    }
}
