//! Routines that take objects and arrays from memory that the firmware has zeroed.

use super::objects::from_pool;
use super::uop::*;
use super::{Routine, routine};
use crate::isa::layout::*;
use crate::microcode::control::{Access, Alu, Condition, Control, Displacement, Immediate, Tag};

pub const OBJECT: Operand = stack(0);
const HUB: Operand = stack(1);
pub const END: Operand = stack(2);
pub const ZEROED: Operand = stack(3);
pub const LOAD_TOP: Uop = load_word(OBJECT, ZERO, HEAP_TOP).tagged(Tag::Set);
pub const LOAD_ZEROED: Uop = load_word(ZEROED, ZERO, HEAP_ZEROED);

/// Follows steps that have left the size in `END`.
const fn take(if_full: Control) -> [Uop; 4] {
    [
        compute(END, Alu::Add, END, OBJECT),
        when(END, Condition::Above, ZEROED, if_full),
        store(Access::StoreWord, ZERO, END).plus(HEAP_TOP as i16),
        store(Access::StoreWord, OBJECT, HUB).plus(OBJECT_HUB as i16),
    ]
}

pub const NEW: Routine =
    routine(&[from_pool(HUB), LOAD_TOP, load_word(END, HUB, HUB_SIZE), LOAD_ZEROED]).then(&take(Control::Assist));

/// Follows steps that have loaded the hub, and left the elements' bytes in `END`. The firmware makes the arrays
/// that are long, or negative, or the first of their type, or that don't fit.
const fn new_array(start: Routine, length: Operand) -> Routine {
    start
        .then(&[
            when(TOP, Condition::Above, literal(i16::MAX), Control::Defer),
            when(HUB, Condition::Equal, ZERO, Control::Defer),
            LOAD_TOP,
            LOAD_ZEROED,
            compute(END, Alu::Add, END, literal(ARRAY_ELEMENTS as i16 + 3)),
            compute(END, Alu::And, END, literal(-4)),
        ])
        .then(&take(Control::Defer))
        .then(&[store(Access::StoreWord, OBJECT, length).plus(ARRAY_LENGTH as i16), copy(TOP, OBJECT)])
}

/// A type code's low two bits are its size's logarithm.
pub const NEW_ARRAY: Routine = {
    let (shift, length) = (stack(4), stack(5));
    let start = [
        load_word(length, ZERO, ARRAY_FLAGS).displaced(Displacement::ByteWords),
        load_word(HUB, ZERO, ARRAY_HUBS).displaced(Displacement::ByteWords),
        compute(length, Alu::Or, length, TOP),
        copy(shift, immediate(Immediate::Byte)),
        compute(shift, Alu::And, shift, literal(3)),
        compute(END, Alu::Shl, TOP, shift),
    ];
    new_array(routine(&start), length)
};

pub const NEW_REFERENCE_ARRAY: Routine =
    new_array(routine(&[from_pool(HUB), compute(END, Alu::Shl, TOP, literal(2))]), TOP);
