//! The microcode: for each opcode, fault and form of fused code, the micro-ops that carry it out, one a cycle.
//!
//! The RTL's ROM holds these routines and the model is compiled from them. `rules` has what the pipeline
//! demands of a routine.

pub mod allocation;
pub mod arithmetic;
pub mod caches;
pub mod calls;
pub mod control;
pub mod copies;
pub mod faults;
pub mod floating;
pub mod flow;
pub mod folding;
pub mod fpu;
pub mod fused;
pub mod locks;
pub mod objects;
pub mod probe;
#[cfg(test)]
mod rules;
pub mod sdram;
pub mod slots;
mod table;
pub mod timing;
pub mod uop;

use crate::isa::faults::Fault;
use crate::isa::fused::{FORM_COUNT, FORMS, FormNumber};
use crate::isa::opcodes::{FIRST_EXTENDED, OPCODES};
use crate::isa::retirement::{Bytecodes, Retirement};
use crate::isa::traps::Trap;
use control::{Alu, Control};
use table::TABLE;
use uop::{NOP, Uop};

/// The length of the longest routine.
pub const MAX_STEPS: usize = 24;

/// The micro-ops of one opcode or fault.
#[derive(Clone, Copy, Debug)]
pub struct Routine {
    pub steps: [Uop; MAX_STEPS],
    pub length: usize,
    /// What it adds to the stack pointer, unless that run of it changes frames. `ROUTINES` takes that from `isa`.
    pub pushes: i8,
    /// The handler that it calls.
    pub trap: Option<Trap>,
}

pub const fn routine(steps: &[Uop]) -> Routine {
    Routine { steps: [NOP; MAX_STEPS], length: 0, pushes: 0, trap: None }.then(steps)
}

/// `Iterator::any`, for constants.
macro_rules! any_step {
    ($routine:expr, |$step:ident| $test:expr) => {{
        let (mut index, mut found) = (0, false);
        while index < $routine.length {
            let $step = &$routine.steps[index];
            (index, found) = (index + 1, found || $test);
        }
        found
    }};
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

    pub const fn steps(&self) -> &[Uop] {
        self.steps.split_at(self.length).0
    }

    pub const fn has(&self, control: Control) -> bool {
        any_step!(self, |step| step.control as u8 == control as u8)
    }

    pub const fn calls(&self) -> bool {
        any_step!(self, |step| step.control.opens_frame())
    }

    pub const fn changes_frames(&self) -> bool {
        self.calls() || self.has(Control::Return) || self.has(Control::Restore)
    }

    pub const fn jumps(&self) -> bool {
        any_step!(self, |step| step.control.jumps())
    }

    /// Whether any step touches the frame's locals or link.
    pub const fn uses_frame(&self) -> bool {
        any_step!(self, |step| step.uses_frame())
    }

    pub const fn needs_fpu(&self) -> bool {
        any_step!(self, |step| matches!(step.alu, Alu::Fpu))
    }

    /// Whether the next group waits a cycle if it needs this one's result at once.
    pub const fn ends_late(&self) -> bool {
        self.steps[self.length - 1].is_late()
    }

    /// The routine with a first step that does nothing.
    const fn delayed(self) -> Routine {
        let mut delayed = Routine { trap: self.trap, ..routine(&[NOP]) };
        while delayed.length <= self.length {
            let step = self.steps[delayed.length - 1];
            delayed = delayed.then(&[step.to_step(step.target + 1)]);
        }
        delayed
    }
}

/// Routines are numbered by opcode, and the faults' follow.
pub const FIRST_FAULT_ROUTINE: usize = OPCODES.len();
/// Those of fused code come last, from a number that decode can add with an OR.
pub const FIRST_FUSED_ROUTINE: usize = (FIRST_FAULT_ROUTINE + (1 << Fault::BITS)).next_multiple_of(FORM_COUNT as usize);
/// Width of a routine's number.
pub const ROUTINE_BITS: u32 = ROUTINE_COUNT.next_power_of_two().ilog2();
pub const ROUTINE_COUNT: usize = FIRST_FUSED_ROUTINE + FORM_COUNT as usize;

const fn opcode_routine(code: usize, has_fpu: bool) -> Routine {
    let mut routine = if has_fpu { TABLE[code].1 } else { floating::without_fpu(TABLE[code].1) };
    if code >= FIRST_EXTENDED {
        routine = routine.delayed();
    }
    if let Some(effect) = OPCODES[code].effect
        && (!routine.changes_frames() || routine.has(Control::Last))
    {
        routine.pushes = effect.pushes as i8 - effect.pops as i8;
    }
    routine
}

const fn all_routines(has_fpu: bool) -> [Routine; ROUTINE_COUNT] {
    let mut all = [routine(&[NOP]); _];
    let mut number = 0;
    while number < FIRST_FAULT_ROUTINE + Fault::ALL.len() {
        all[number] = match number.checked_sub(FIRST_FAULT_ROUTINE) {
            None => opcode_routine(number, has_fpu),
            Some(fault) => faults::recovery(Fault::ALL[fault]),
        };
        number += 1;
    }
    number = 0;
    while number < FORM_COUNT as usize {
        all[FIRST_FUSED_ROUTINE + number] = fused::form_routine(number as FormNumber);
        number += 1;
    }
    all
}

/// By number, on a machine with an FPU.
pub const ROUTINES: &[Routine] = &all_routines(true);
const ROUTINES_WITHOUT_FPU: &[Routine] = &all_routines(false);

pub const fn routine_on(number: usize, has_fpu: bool) -> &'static Routine {
    if has_fpu { &ROUTINES[number] } else { &ROUTINES_WITHOUT_FPU[number] }
}

/// The fault whose routine has this number, or `Fault::None` for an opcode's.
pub const fn recovery_in(number: usize) -> Fault {
    match number.checked_sub(FIRST_FAULT_ROUTINE) {
        Some(fault) if fault < Fault::ALL.len() => Fault::ALL[fault],
        _ => Fault::None,
    }
}

/// The form of fused code whose routine has this number.
pub const fn form_in(number: usize) -> Option<FormNumber> {
    if number >= FIRST_FUSED_ROUTINE { Some((number - FIRST_FUSED_ROUTINE) as FormNumber) } else { None }
}

/// Whether a routine is run by code in memory, and not by a fault.
pub const fn is_fetched(number: usize) -> bool {
    number < FIRST_FAULT_ROUTINE || number >= FIRST_FUSED_ROUTINE
}

/// The bytecodes of a group that runs a routine, with the opcode that is folded into it.
pub const fn bytecodes_in(number: usize, producer: Option<u8>) -> Bytecodes {
    match producer {
        _ if number >= FIRST_FAULT_ROUTINE => Bytecodes::NONE,
        Some(producer) => Bytecodes::NONE.and(producer as _).and(number as _),
        None => Bytecodes::NONE.and(number as _),
    }
}

/// The number of the routine that a retirement has run.
pub fn routine_of(retirement: &Retirement) -> usize {
    match (retirement.form, retirement.bytecodes.last()) {
        (Some(form), _) => FIRST_FUSED_ROUTINE + usize::from(form),
        (_, Some(&code)) => code.into(),
        _ => FIRST_FAULT_ROUTINE + retirement.recovery as usize,
    }
}

/// The name of the opcode, form or fault.
pub fn routine_name(number: usize) -> String {
    match (OPCODES.get(number), form_in(number).and_then(|form| FORMS[usize::from(form)])) {
        (Some(opcode), _) => opcode.name.to_lowercase(),
        (_, Some(form)) => form.name.to_lowercase(),
        _ => format!("({})", crate::snake_case(recovery_in(number))),
    }
}

/// The names of a retirement's bytecodes with a separator between them, or else that of its routine.
pub fn group_name(retirement: &Retirement, separator: &str) -> String {
    if retirement.bytecodes.is_empty() {
        return routine_name(routine_of(retirement));
    }
    Vec::from_iter(retirement.bytecodes.iter().map(|&code| routine_name(code.into()))).join(separator)
}
