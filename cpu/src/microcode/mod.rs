//! The microcode: for each opcode and fault, the micro-ops that carry it out, one a cycle.
//!
//! The RTL's ROM holds these routines and the model is compiled from them. `rules` has what the pipeline
//! demands of a routine.

pub mod arithmetic;
pub mod calls;
pub mod faults;
pub mod flow;
pub mod objects;
#[cfg(test)]
mod rules;
pub mod slots;
pub mod uop;

use crate::control::{Control, Fault};
use crate::opcodes::OPCODES;
use crate::traps::Trap;
use uop::{NOP, Uop};

/// The length of the longest routine.
pub const MAX_STEPS: usize = 24;

/// The micro-ops of one opcode or fault.
#[derive(Clone, Copy, Debug)]
pub struct Routine {
    pub steps: [Uop; MAX_STEPS],
    pub length: usize,
    /// What it adds to the stack pointer, unless it changes frames.
    pub pushes: i8,
    /// The handler that it calls.
    pub trap: Option<Trap>,
}

pub const fn routine(pushes: i8, steps: &[Uop]) -> Routine {
    Routine { steps: [NOP; MAX_STEPS], length: 0, pushes, trap: None }.then(steps)
}

impl Routine {
    pub const fn then(mut self, steps: &[Uop]) -> Routine {
        let mut index = 0;
        while index < steps.len() {
            self.steps[self.length] = steps[index];
            self.length += 1;
            index += 1;
        }
        self
    }

    pub fn steps(&self) -> &[Uop] {
        &self.steps[..self.length]
    }

    pub const fn has(&self, control: Control) -> bool {
        let mut index = 0;
        while index < self.length && self.steps[index].control as u8 != control as u8 {
            index += 1;
        }
        index < self.length
    }

    /// Whether any step touches the frame's locals or link.
    pub const fn uses_frame(&self) -> bool {
        let mut index = 0;
        while index < self.length && !self.steps[index].uses_frame() {
            index += 1;
        }
        index < self.length
    }

    /// Whether the next group waits a cycle if it needs this one's result at once.
    pub const fn ends_late(&self) -> bool {
        self.steps[self.length - 1].is_late()
    }
}

/// Routines are numbered by opcode, and the faults' follow.
pub const FIRST_FAULT_ROUTINE: usize = 256;

pub const ROUTINES: &[Routine] = &{
    let mut all = [routine(0, &[NOP]); FIRST_FAULT_ROUTINE + Fault::ALL.len()];
    let mut number = 0;
    while number < all.len() {
        all[number] = match number.checked_sub(FIRST_FAULT_ROUTINE) {
            None => OPCODES[number].routine,
            Some(fault) => faults::recovery(Fault::ALL[fault]),
        };
        number += 1;
    }
    all
};

/// The opcode's or fault's name.
pub fn routine_name(number: usize) -> String {
    match number.checked_sub(FIRST_FAULT_ROUTINE) {
        None => OPCODES[number].name.to_lowercase(),
        Some(fault) => format!("({})", crate::snake_case(Fault::ALL[fault])),
    }
}
