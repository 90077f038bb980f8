//! Reads fused code, and the notes that say which bytecodes it stands for and what state those would have.

use super::{Chip, MethodRecord, Slot};
use cezve_cpu::isa::frames::{first_argument, frame_pointer, frame_word, local_slot, shape_arguments};
use cezve_cpu::isa::fused::*;
use cezve_cpu::isa::layout::*;
use cezve_cpu::isa::opcodes::{self, Kind, OPCODES, op};
use cezve_cpu::isa::retirement::Bytecode;
use std::iter::successors;

/// More scopes than the optimiser nests, so that damaged records can't keep a reader for ever.
const MOST_SCOPES: usize = 64;

/// Whether an address is in fused code outside the firmware. Only that has notes.
pub fn has_notes(pc: u32) -> bool {
    (pc & (FUSED_BIT | FIRMWARE_BIT)) == FUSED_BIT
}

/// One of the bytecodes that a fused instruction stands for.
#[derive(Clone, Copy)]
pub struct Step {
    pub bytecode: Bytecode,
    /// The pointer of its frame, counted from the first argument of the fused one.
    pub frame: u32,
}

impl Step {
    /// Whether it does more than move a value or go on elsewhere.
    fn does_work(&self) -> bool {
        let is_shuffle = (op::POP..=op::SWAP).any(|opcode| self.bytecode.code == u16::from(opcode));
        let kind = OPCODES[usize::from(self.bytecode.code)].kind;
        !is_shuffle && matches!(kind, Kind::Other | Kind::Increment | Kind::Branch | Kind::Switch)
    }
}

/// The newest frame as bytecode has it, or would.
#[derive(Clone)]
pub struct FrameState {
    /// As a link holds one.
    pub frame: u32,
    pub pc: u32,
    pub stack_pointer: u32,
    /// The values that fused code has in no slot or in another, by their own slots.
    absent: Vec<(u32, Slot)>,
}

impl FrameState {
    pub fn slot(&self, chip: Chip, number: u32) -> Slot {
        self.absent.iter().find(|absent| absent.0 == number).map_or_else(|| chip.slot(number), |absent| absent.1)
    }

    pub fn local(&self, chip: Chip, index: u32) -> Slot {
        self.slot(chip, local_slot(self.frame, index))
    }
}

/// A fused instruction's record.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    chip: Chip<'a>,
    note: u32,
    address: u32,
}

impl<'a> Record<'a> {
    pub fn at(chip: Chip<'a>, pc: u32) -> Record<'a> {
        let note = chip.word(note_address(pc & ADDRESS_MASK));
        Record { chip, note, address: note & ADDRESS_MASK & !3 }
    }

    fn number(self, address: u32, bytes: u32) -> u32 {
        self.chip.number(address, bytes) as u32
    }

    /// Its own scope, and then each one's caller.
    fn scopes(self) -> impl Iterator<Item = u32> {
        let own = self.chip.field(self.address, RECORD_SCOPE) & ADDRESS_MASK;
        successors(Some(own), move |&scope| Some(self.chip.field(scope, SCOPE_CALLER)).filter(|&caller| caller != 0))
            .take(MOST_SCOPES)
    }

    fn frame_of(self, scope: u32, base: u32) -> u32 {
        let arguments = shape_arguments(self.chip.word(self.chip.field(scope, SCOPE_CODE).wrapping_sub(CODE_SHAPE)));
        frame_word(base + self.number(scope + SCOPE_FIRST_SLOT, 1) + arguments, arguments)
    }

    /// The frames that bytecode would have, newest first: each one's word, and the address at which it goes on.
    pub fn frames(self, base: u32) -> impl Iterator<Item = (u32, u32)> {
        self.scopes().scan(self.number(self.address + RECORD_OFFSET, 2), move |offset, scope| {
            let own = std::mem::replace(offset, self.number(scope + SCOPE_RETURN, 2));
            Some((self.frame_of(scope, base), self.chip.field(scope, SCOPE_CODE) + own))
        })
    }

    /// The newest of those frames, and its next bytecode.
    pub fn start(self) -> Step {
        let (frame, pc) = self.frames(0).next().unwrap_or_default();
        Step { bytecode: self.chip.bytecode(pc), frame: frame_pointer(frame) }
    }

    fn absent_count(self) -> u32 {
        self.number(self.address + RECORD_ABSENT_COUNT, 1)
    }

    /// The bytecodes that the instruction stands for, with those of inlined firmware.
    pub fn path(self) -> Vec<Step> {
        let words = if (self.note & NOTE_BORROWS) == 0 { self.chip.word(self.address) >> WEIGHT_SHIFT } else { 0 };
        let (first, mut frame) =
            (self.address + RECORD_ABSENT + ABSENT_BYTES * self.absent_count(), self.start().frame);
        let step = |word: u32| {
            frame = if (word & PATH_FRAME) != 0 { word & !PATH_FRAME } else { frame };
            ((word & PATH_FRAME) == 0).then(|| Step { bytecode: self.chip.bytecode(word), frame })
        };
        (0..words).map(|index| self.chip.word(first + 4 * index)).filter_map(step).collect()
    }

    /// Which step of a path the instruction's cycles belong to.
    pub fn principal(self, pc: u32, path: &[Step]) -> Option<usize> {
        let form = u32::from(self.chip.form(pc));
        let changes_frame = form >= form::RETURN.into();
        path.iter().rposition(|step| changes_frame || step.does_work()).or(path.len().checked_sub(1))
    }

    fn state(self, base: u32) -> Option<FrameState> {
        let (frame, pc) = self.frames(base).next().filter(|_| (self.note & NOTE_INEXACT) == 0)?;
        let of_scopes = self.scopes().map(|scope| (scope + SCOPE_ABSENT, self.number(scope + SCOPE_ABSENT_COUNT, 1)));
        let lists = of_scopes.chain([(self.address + RECORD_ABSENT, self.absent_count())]);
        let rows = lists.flat_map(|(first, count)| (0..count).map(move |index| first + ABSENT_BYTES * index));
        let absent = rows.map(|row| {
            let value = match self.number(row + ABSENT_SOURCE, 1) as i8 {
                ..0 => Slot { value: self.chip.field(row, ABSENT_CONSTANT), is_reference: false },
                source => self.chip.slot(base + source as u32),
            };
            (base + self.number(row + ABSENT_SLOT, 1), value)
        });
        let stack_pointer = base + self.number(self.address + RECORD_TOP, 1);
        Some(FrameState { frame, pc, stack_pointer, absent: absent.collect() })
    }
}

impl Chip<'_> {
    fn bytecode(self, pc: u32) -> Bytecode {
        Bytecode { pc, code: opcodes::decode((self.number(pc, 2) as u16).to_le_bytes()) }
    }

    pub fn form(self, pc: u32) -> FormNumber {
        (self.number(pc, 1) as u32 % FORM_COUNT) as FormNumber
    }

    pub fn operands(self, pc: u32) -> Operands {
        Operands((self.number(pc + AT_IMMEDIATE, 4) as u32).swap_bytes())
    }

    /// The state before the next group. In the middle of a bytecode, and in fused firmware, there is none.
    pub fn frame_state(self) -> Option<FrameState> {
        let (frame, pc, stack_pointer) = (self.state.frame, self.state.pc, self.state.stack_pointer);
        if has_notes(pc) {
            return Record::at(self, pc).state(first_argument(frame));
        }
        ((pc & FUSED_BIT) == 0).then_some(FrameState { frame, pc, stack_pointer, absent: Vec::new() })
    }

    /// The entry of the firmware's method whose fused code has an address. Its record starts that code's first line.
    pub fn entry_of_fused_firmware(self, pc: u32) -> Option<u32> {
        let lines = successors(Some(pc & !(LINE_BYTES - 1)), |line| line.checked_sub(LINE_BYTES));
        lines.take((NOTE_DISTANCE / LINE_BYTES) as usize).find_map(|line| {
            let entry = MethodRecord(self.word(line)).code(self).start;
            (self.word(entry.wrapping_sub(CODE_TARGET)) == line + 4).then_some(entry)
        })
    }
}
