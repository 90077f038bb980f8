//! Routines for calls, returns and traps.

use super::objects::{ANSWER, from_pool, look_up_answer};
use super::uop::*;
use super::{Routine, routine};
use crate::control::{Alu, Condition, Control, Displacement, Immediate, Place};
use crate::layout::*;
use crate::traps::Trap;

const ENTRY: Operand = ANSWER;
const SHAPE: Operand = stack(5);
const LOAD_SHAPE: Uop = load_word(SHAPE, ENTRY, CODE_SHAPE.wrapping_neg());

/// The step that saves the return address in a link at stack offset `at`.
const fn save_return(at: i16) -> Uop {
    copy(stack(at + LINK_RETURN as i16), immediate(Immediate::NextPc))
}

/// Ends a call whose last step loaded the shape. The last three steps run while the callee is fetched.
const fn enter(call: Routine, at: i16, last: Uop) -> Routine {
    call.then(&[
        compute(stack(at + LINK_FRAME as i16), Alu::PassB, ENTRY, immediate(Immediate::Frame)).and(Control::Jump),
        control(Control::Enter, SHAPE, ZERO).plus(at),
        load_word(stack(at + LINK_CONSTANTS as i16), ENTRY, CODE_CONSTANTS.wrapping_neg()),
        last,
    ])
}

pub const STATIC: Routine = enter(routine(0, &[from_pool(ENTRY), save_return(0), LOAD_SHAPE]), 0, NOP);

pub const VIRTUAL: Routine = {
    let select = [
        load_word(ENTRY, slot(Place::VirtualReceiver, 0), OBJECT_HUB).null_checked(),
        save_return(0),
        load_word(ENTRY, ENTRY, HUB_VTABLE).displaced(Displacement::VtableWords),
        NOP,
        LOAD_SHAPE.and_if(Condition::Equal, Control::Assist),
    ];
    enter(routine(0, &select), 0, NOP)
};

pub const INTERFACE: Routine = {
    let hub = [load_word(ENTRY, slot(Place::InterfaceReceiver, 0), OBJECT_HUB).null_checked(), save_return(0)];
    enter(routine(0, &hub).then(&look_up_answer(immediate(Immediate::Index))).then(&[LOAD_SHAPE]), 0, NOP)
};

/// arguments, entry →
pub const INDIRECT: Routine = enter(routine(0, &[copy(ENTRY, TOP), LOAD_SHAPE]), -1, save_return(-1));

pub const fn load_handler(destination: Operand, trap: Trap) -> Uop {
    load_word(destination, ZERO, POOL + 4 * trap as u32)
}

/// Calls the handler with the bytecode's operands.
pub const fn trap(trap: Trap) -> Routine {
    let call = routine(0, &[load_handler(ENTRY, trap), NOP, LOAD_SHAPE]);
    Routine { trap: Some(trap), ..enter(call, 0, save_return(0)) }
}

/// Calls the handler with one more argument.
pub const fn trap_with(trap: Trap, argument: Immediate) -> Routine {
    let call = routine(0, &[load_handler(ENTRY, trap), copy(stack(0), immediate(argument)), LOAD_SHAPE]);
    Routine { trap: Some(trap), ..enter(call, 1, save_return(1)) }
}

/// Has the firmware rewrite the bytecode into a quick form, and run that.
pub const RESOLVE: Routine = trap_with(Trap::Resolve, Immediate::Pc);

pub const fn leave(results: i16) -> Routine {
    const fn result(word: i16, results: i16) -> Uop {
        if word < results { copy(slot(Place::Arguments, word), stack(word - results)) } else { NOP }
    }
    routine(
        0,
        &[
            control(Control::Jump, link(LINK_RETURN), ZERO),
            control(Control::Leave, link(LINK_FRAME), ZERO).plus(results),
            result(0, results),
            result(1, results),
        ],
    )
}

/// Narrows the result to the method's type.
pub const LEAVE_NARROWING: Routine = {
    let mut narrowing = leave(1);
    narrowing.steps[2] = compute(slot(Place::Arguments, 0), Alu::Narrow, TOP, link(LINK_CONSTANTS));
    narrowing
};

/// address, frame, stack pointer →, continuing there. The stack cache forgets the slots above.
pub const RESUME: Routine = {
    let (low, sign) = (stack(0), stack(1));
    routine(
        0,
        &[
            compute(low, Alu::Sub, TOP, immediate(Immediate::Low)),
            compute(sign, Alu::Shr, low, literal(31)),
            compute(low, Alu::And, low, sign),
            compute(low, Alu::Add, low, immediate(Immediate::Low)),
            control(Control::Jump, stack(-3), ZERO),
            control(Control::Restore, stack(-2), TOP),
            control(Control::SetLow, low, ZERO),
            NOP,
        ],
    )
};

/// address, frame, stack pointer →, continuing there. The stack cache forgets all its slots.
pub const SWITCH_STACK: Routine = routine(
    0,
    &[
        control(Control::Jump, stack(-3), ZERO),
        control(Control::Restore, stack(-2), TOP),
        control(Control::SetLow, TOP, ZERO),
        NOP,
    ],
);

pub const SET_STACK_LIMIT: Routine = routine(-1, &[control(Control::SetLimit, TOP, ZERO)]);
