//! Reads the optimiser's records of the code that it has made.

use super::{Chip, MethodRecord};
use cezve_cpu::isa::fused::INSTRUCTION_BYTES;
use cezve_cpu::isa::layout::FUSED_BIT;
use std::ops::Range;

/// The fused code of one method, with all that is inlined into it.
pub struct Unit {
    /// In the order of making, from 1.
    pub serial: u32,
    pub state: UnitState,
    pub method: MethodRecord,
    pub level: u32,
    pub code: Range<u32>,
    /// Whether the method's calls come to it.
    pub is_entered: bool,
    /// The bytecode at which a running frame was to come in.
    pub first_loop: Option<u32>,
    /// The bytecodes that were translated for it.
    pub size: u32,
}

/// In the order of the numbers in the firmware's `Unit`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnitState {
    Running,
    LeftTooOften,
    AssumptionFailed,
    Replaced,
    Freed,
    TooLarge,
}

impl Unit {
    fn read(chip: Chip, record: u32) -> Unit {
        use UnitState::*;
        let (at, field) = (chip.fields, |offset| chip.field(record, offset));
        let states = [Running, LeftTooOften, AssumptionFailed, Replaced, Freed, TooLarge];
        Unit {
            serial: field(at.unit_serial),
            state: states[field(at.unit_state) as usize % states.len()],
            method: MethodRecord(field(at.unit_method)),
            level: field(at.unit_level),
            code: field(at.unit_start) | FUSED_BIT..field(at.unit_end) | FUSED_BIT,
            is_entered: field(at.unit_is_entered) != 0,
            first_loop: Some(field(at.unit_first_loop)).filter(|&pc| pc != 0),
            size: field(at.unit_size),
        }
    }

    /// The address of each.
    pub fn instructions(&self) -> impl Iterator<Item = u32> + use<> {
        self.code.clone().step_by(INSTRUCTION_BYTES as usize)
    }
}

impl Chip<'_> {
    /// All whose memory has not been used again, the newest first.
    pub fn units(self) -> impl Iterator<Item = Unit> {
        let records = super::records::list(self.word(self.fields.newest_unit), move |unit| {
            self.field(unit, self.fields.older_unit)
        });
        records.map(move |record| Unit::read(self, record))
    }

    /// It changes whenever the memory of some fused code is about to be used for other code.
    pub fn code_reuses(self) -> u32 {
        self.word(self.fields.code_reuses)
    }
}
