//! Routines for calls, returns and traps.

use super::flow::jump;
use super::objects::{ANSWER, look_up_answer};
use super::uop::*;
use super::{Routine, routine};
use crate::isa::layout::*;
use crate::isa::traps::Trap;
use crate::microcode::control::{Access, Alu, Condition, Control, Displacement, Immediate, Place};

pub const ENTRY: Operand = ANSWER;
pub const SHAPE: Operand = stack(5);
pub const LOAD_SHAPE: Uop = load_word(SHAPE, ENTRY, CODE_SHAPE.wrapping_neg());
pub const TARGET: Operand = stack(7);
pub const LOAD_TARGET: Uop = load_word(TARGET, ENTRY, CODE_TARGET.wrapping_neg());
const NEXT_PC: Operand = immediate(Immediate::NextPc);

pub const fn load_constants(destination: Operand) -> Uop {
    load_word(destination, ENTRY, CODE_CONSTANTS.wrapping_neg())
}

/// A part of the link that starts at stack offset `at`.
const fn new_link(at: i16, part: u32) -> Operand {
    stack(at + part as i16)
}

const fn save_frame(at: i16, a: Operand) -> Uop {
    compute(new_link(at, LINK_FRAME), Alu::PassB, a, immediate(Immediate::Frame))
}

/// Ends a call that has loaded the entry, target and shape. The last three steps run while the callee is fetched.
const fn enter(call: Routine, at: i16) -> Routine {
    call.then(&[
        save_frame(at, TARGET).and(Control::Jump),
        compute(new_link(at, LINK_RETURN), Alu::PassA, NEXT_PC, SHAPE).and(Control::Enter).plus(at),
        load_constants(new_link(at, LINK_CONSTANTS)),
        NOP,
    ])
}

const CACHED_SHAPE: Operand = slot(Place::Callee, 0);
const SAVE_CACHED_CONSTANTS: Uop = compute(new_link(0, LINK_CONSTANTS), Alu::PassB, ZERO, slot(Place::Callee, 1));
const RECEIVER: Operand = slot(Place::VirtualReceiver, 0);

const fn call(key: Displacement) -> Uop {
    compute(new_link(0, LINK_RETURN), Alu::PassA, NEXT_PC, CACHED_SHAPE).and(Control::Call).displaced(key)
}

pub const STATIC: Routine = routine(&[call(Displacement::IndexWords), save_frame(0, ZERO), SAVE_CACHED_CONSTANTS]);

/// A hot virtual call that can reach only one method.
pub const DIRECT: Routine =
    routine(&[call(Displacement::VtableWords), save_frame(0, RECEIVER).null_checked(), SAVE_CACHED_CONSTANTS]);

/// Any other hot call.
pub const CACHED: Routine = routine(&[
    load_word(ANSWER, RECEIVER, OBJECT_HUB).null_checked(),
    copy(new_link(0, LINK_RETURN), NEXT_PC),
    save_frame(0, ZERO),
    control(Control::CallByHub, ANSWER, CACHED_SHAPE).displaced(Displacement::VtableWords),
    SAVE_CACHED_CONSTANTS,
    NOP,
]);

const COUNT: Operand = stack(3);

const fn at_counter(access: Uop) -> Uop {
    access.displaced(Displacement::Site).plus(CALL_COUNTERS as i16)
}

const LOAD_COUNT: Uop = at_counter(load(COUNT, Access::LoadByte, ZERO));
const ADD_TO_COUNT: Uop = compute(COUNT, Alu::Add, COUNT, literal((128 / HOT_CALLS) as i16));
const STORE_COUNT: Uop = at_counter(store(Access::StoreByte, ZERO, COUNT)).and_if(Condition::Greater, Control::Assist);

pub const VIRTUAL: Routine = {
    let select = [
        load_word(ENTRY, RECEIVER, OBJECT_HUB).null_checked(),
        LOAD_COUNT,
        load_word(ENTRY, ENTRY, HUB_VTABLE).displaced(Displacement::VtableWords),
        ADD_TO_COUNT,
        LOAD_SHAPE.and_if(Condition::Equal, Control::Assist),
        LOAD_TARGET,
        STORE_COUNT,
    ];
    enter(routine(&select), 0)
};

pub const INTERFACE: Routine = {
    let hub = [load_word(ENTRY, slot(Place::InterfaceReceiver, 0), OBJECT_HUB).null_checked(), LOAD_COUNT];
    let select = routine(&hub).then(&look_up_answer(immediate(Immediate::Index)));
    enter(select.then(&[ADD_TO_COUNT, STORE_COUNT, LOAD_TARGET, LOAD_SHAPE]), 0)
};

/// arguments, entry →
pub const INDIRECT: Routine = enter(routine(&[copy(ENTRY, TOP), LOAD_TARGET, LOAD_SHAPE]), -1);

pub const fn load_handler(destination: Operand, trap: Trap) -> Uop {
    load_word(destination, ZERO, POOL + 4 * trap as u32)
}

/// Calls the handler with the bytecode's operands.
pub const fn trap(trap: Trap) -> Routine {
    let call = routine(&[load_handler(ENTRY, trap), NOP, LOAD_TARGET, LOAD_SHAPE]);
    Routine { trap: Some(trap), ..enter(call, 0) }
}

/// Calls the handler with one more argument.
pub const fn trap_with(trap: Trap, argument: Immediate) -> Routine {
    let call = routine(&[load_handler(ENTRY, trap), copy(stack(0), immediate(argument)), LOAD_TARGET, LOAD_SHAPE]);
    Routine { trap: Some(trap), ..enter(call, 1) }
}

/// Has the firmware rewrite the bytecode into a quick form, and run that.
pub const RESOLVE: Routine = trap_with(Trap::Resolve, Immediate::Pc);

pub const fn leave_with(results: &[Operand]) -> Routine {
    const fn result(word: usize, results: &[Operand]) -> Uop {
        if word < results.len() { copy(slot(Place::Arguments, word as i16), results[word]) } else { NOP }
    }
    routine(&[
        control(Control::Return, link(LINK_RETURN), link(LINK_FRAME)).plus(results.len() as i16),
        result(0, results),
        result(1, results),
    ])
}

/// Returns so many slots from the top of the stack.
pub const fn leave(results: usize) -> Routine {
    leave_with([stack(-2), TOP].split_at(2 - results).1)
}

/// Narrows the result to the method's type.
pub const fn leave_narrowing(result: Operand) -> Routine {
    let mut narrowing = leave(1);
    narrowing.steps[1] = compute(slot(Place::Arguments, 0), Alu::Narrow, result, link(LINK_CONSTANTS));
    narrowing
}

/// number →, emptying so many entries from that one on. The jump drops what was fetched by the old ones.
pub const FORGET: Routine = {
    let step = compute(TOP, Alu::Add, TOP, literal(1)).and(Control::Forget);
    routine(&[step; FORGOTTEN_ENTRIES as usize]).then(&[NOP]).then(&jump(NEXT_PC))
};

/// address, frame, stack pointer →, continuing there. The stack cache forgets the slots above.
pub const RESUME: Routine = {
    let (low, sign) = (stack(0), stack(1));
    routine(&[
        compute(low, Alu::Sub, TOP, immediate(Immediate::Low)),
        compute(sign, Alu::Shr, low, literal(31)),
        compute(low, Alu::And, low, sign),
        compute(low, Alu::Add, low, immediate(Immediate::Low)),
        control(Control::Jump, stack(-3), ZERO),
        control(Control::Restore, TOP, stack(-2)),
        control(Control::SetLow, low, ZERO),
        NOP,
    ])
};

/// address, frame, stack pointer →, continuing there. The stack cache forgets all its slots.
pub const SWITCH_STACK: Routine = routine(&[
    control(Control::Jump, stack(-3), ZERO),
    control(Control::Restore, TOP, stack(-2)),
    control(Control::SetLow, TOP, ZERO),
    NOP,
]);

pub const SET_STACK_LIMIT: Routine = routine(&[control(Control::SetLimit, TOP, ZERO)]);
