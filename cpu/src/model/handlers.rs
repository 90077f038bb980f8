//! The handlers that the model is compiled into: one for each routine and each way in which it can run.

use crate::isa::opcodes::OPCODES;
use crate::microcode::folding::Role;
use crate::microcode::{ROUTINE_COUNT, ROUTINES, is_fetched};

/// How a handler runs its routine. It is a number, because a const parameter can't be an enum.
pub type Mode = u8;
pub const ALONE: Mode = 0;
pub const WITH_LOCAL: Mode = 1;
pub const WITH_CONSTANT: Mode = 2;
/// Alone, by the routine that stands in for the FPU.
pub const WITHOUT_FPU: Mode = 3;
/// Fills the table of handlers up to its size.
pub const SPARE: Mode = 4;

/// A power of two, so that dispatch needs no bounds check.
pub const HANDLER_COUNT: usize = 1024;

#[derive(Clone, Copy)]
pub struct Handler {
    pub routine: usize,
    pub mode: Mode,
}

const fn exists(routine: usize, mode: Mode) -> bool {
    match mode {
        ALONE => is_fetched(routine),
        _ if routine >= OPCODES.len() => false,
        WITHOUT_FPU => ROUTINES[routine].needs_fpu(),
        _ => Role::of(routine, true).is_consumer(),
    }
}

type Numbers = [[u16; SPARE as usize]; ROUTINE_COUNT];

const NUMBERED: ([Handler; HANDLER_COUNT], Numbers) = {
    let (mut handlers, mut numbers): ([Handler; _], Numbers) = ([Handler { routine: 0, mode: SPARE }; _], [[0; _]; _]);
    let (mut index, mut count) = (0, 0);
    while index < ROUTINE_COUNT * SPARE as usize {
        let (routine, mode) = (index % ROUTINE_COUNT, index / ROUTINE_COUNT);
        if exists(routine, mode as Mode) {
            (handlers[count], numbers[routine][mode]) = (Handler { routine, mode: mode as Mode }, count as u16);
            count += 1;
        }
        index += 1;
    }
    (handlers, numbers)
};

/// By number. The first is that of `nop`.
pub const HANDLERS: &[Handler; HANDLER_COUNT] = &NUMBERED.0;
/// A handler's number, by routine and mode.
pub const HANDLER_NUMBERS: &Numbers = &NUMBERED.1;
