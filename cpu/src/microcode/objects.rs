//! Routines for fields, arrays, constants and type checks.

use super::arithmetic::narrowed;
use super::flow::jump;
use super::uop::*;
use super::{Routine, routine};
use crate::isa::layout::*;
use crate::microcode::control::{Access, Alu, Condition, Control, Displacement, Immediate, Scale, Tag};

pub const fn from_pool(destination: Operand) -> Uop {
    load_word(destination, ZERO, POOL).displaced(Displacement::IndexWords)
}

const fn to_pool(value: Operand) -> Uop {
    store(Access::StoreWord, ZERO, value).plus(POOL as i16).displaced(Displacement::IndexWords)
}

pub const fn get_static(tag: Tag) -> Routine {
    routine(&[from_pool(stack(0)).tagged(tag)])
}

pub const GET_STATIC_PAIR: Routine = routine(&[from_pool(stack(0)), from_pool(stack(1)).plus(4)]);
pub const PUT_STATIC: Routine = routine(&[to_pool(TOP).watched()]);
pub const PUT_STATIC_PAIR: Routine = routine(&[to_pool(stack(-2)), to_pool(TOP).plus(4)]);

/// A static takes a whole word whatever its type, so it is narrowed on the way in. The next word says how.
pub const PUT_STATIC_NARROW: Routine =
    routine(&[from_pool(stack(0)).plus(4), NOP, compute(stack(0), Alu::Narrow, TOP, stack(0)), to_pool(stack(0))]);

const fn constant(destination: Operand, index: Displacement) -> Uop {
    load_word(destination, link(LINK_CONSTANTS), 0).displaced(index)
}

pub const fn load_constant(index: Displacement, tag: Tag) -> Routine {
    routine(&[constant(stack(0), index).tagged(tag)])
}

pub const LOAD_CONSTANT_PAIR: Routine =
    routine(&[constant(stack(0), Displacement::IndexWords), constant(stack(1), Displacement::IndexWords).plus(4)]);

const fn in_field(access: Uop) -> Uop {
    access.displaced(Displacement::IndexBytes).null_checked()
}

pub const fn get_field(access: Access, tag: Tag) -> Routine {
    routine(&[in_field(load(TOP, access, TOP)).tagged(tag)])
}

pub const GET_FIELD_PAIR: Routine =
    routine(&[in_field(load_word(stack(0), TOP, 4)), in_field(load_word(TOP, TOP, 0)), NOP]);

pub const fn put_field(access: Access) -> Routine {
    routine(&[in_field(store(access, stack(-2), TOP)).watched()])
}

pub const PUT_FIELD_BOOLEAN: Routine =
    routine(&[narrowed(stack(0), NARROW_BOOLEAN), in_field(store(Access::StoreByte, stack(-2), stack(0)))]);

pub const PUT_FIELD_PAIR: Routine = routine(&[
    in_field(store(Access::StoreWord, stack(-3), stack(-2))),
    in_field(store(Access::StoreWord, stack(-3), TOP)).plus(4),
]);

pub const LENGTH: Routine = routine(&[load(TOP, Access::LoadLength, TOP).plus(ARRAY_LENGTH as i16).null_checked()]);

/// Checks the index that follows the array at stack offset `array`.
const fn check_bounds(array: i16) -> Uop {
    store(Access::Bounds, stack(array), stack(array + 1)).null_checked()
}

/// Checks the index, and leaves the element's address above the stack.
const fn find_element(array: i16, scale: Scale) -> Uop {
    Uop { destination: stack(0), alu: Alu::Address, scale, ..check_bounds(array) }.plus(ARRAY_ELEMENTS as i16)
}

pub const fn load_element(access: Access, scale: Scale, tag: Tag) -> Routine {
    let element = load(stack(-2), access, stack(-2)).indexed(TOP, scale).plus(ARRAY_ELEMENTS as i16);
    routine(&[check_bounds(-2), element.tagged(tag)])
}

pub const LOAD_ELEMENT_PAIR: Routine =
    routine(&[find_element(-2, Scale::Eight), load_word(stack(-2), stack(0), 0), load_word(TOP, stack(0), 4)]);

pub const fn store_element(access: Access, scale: Scale) -> Routine {
    routine(&[find_element(-3, scale), store(access, stack(0), TOP).watched()])
}

pub const STORE_ELEMENT_PAIR: Routine = routine(&[
    find_element(-4, Scale::Eight),
    store(Access::StoreWord, stack(0), stack(-2)),
    store(Access::StoreWord, stack(0), TOP).plus(4),
]);

/// Holds a hub before `look_up_answer`, and its answer after. It is clear of any link.
pub const ANSWER: Operand = stack(4);

/// Reads the hub's answer table, and asks for the firmware's help if `key` is not in it.
pub const fn look_up_answer(key: Operand) -> [Uop; 6] {
    let (index, found) = (stack(5), stack(6));
    [
        load_word(index, ANSWER, HUB_ANSWER_MASK),
        load_word(ANSWER, ANSWER, HUB_ANSWERS),
        compute(index, Alu::And, index, key),
        load_word(found, ANSWER, 0).indexed(index, Scale::Eight),
        load_word(ANSWER, ANSWER, 4).indexed(index, Scale::Eight),
        when(found, Condition::NotEqual, key, Control::Assist),
    ]
}

const LOOK_UP_TYPE: [Uop; 6] = look_up_answer(immediate(Immediate::Index));
const REQUIRE_SUBTYPE: Uop = when(ANSWER, Condition::Equal, ZERO, Control::Assist);

const fn load_hub(object: Operand) -> Uop {
    load_word(ANSWER, object, OBJECT_HUB)
}

/// The word at address 0 is 0, so null's hub is its answer.
pub const fn instance_of(result: Operand, object: Operand) -> Routine {
    routine(&[load_hub(object), when(object, Condition::Equal, ZERO, Control::Step).to_step(8)])
        .then(&LOOK_UP_TYPE)
        .then(&[copy(result, ANSWER)])
}

pub const fn cast(object: Operand) -> Routine {
    let start = [load_hub(object).and_if(Condition::Equal, Control::Finish), NOP];
    routine(&start).then(&LOOK_UP_TYPE).then(&[REQUIRE_SUBTYPE])
}

/// `find` checks the index of its array A, and leaves the element's address.
pub const fn store_reference(find: Uop, value: Operand) -> Routine {
    let (key, checked) = (stack(1), 11);
    let find_key = [
        find,
        load_word(key, find.a, OBJECT_HUB),
        load_hub(value).and_if(Condition::Equal, Control::Step).to_step(checked),
        load_word(key, key, HUB_ELEMENT_KEY),
    ];
    routine(&find_key)
        .then(&look_up_answer(key))
        .then(&[REQUIRE_SUBTYPE, store(Access::StoreWord, find.destination, value).watched()])
}

pub const STORE_REFERENCE_ELEMENT: Routine = store_reference(find_element(-3, Scale::Four), TOP);

/// Loads two bytes at any alignment, as class files have their numbers.
pub const fn load_index(result: Operand, address: Operand) -> Routine {
    let (high, low) = (stack(0), stack(1));
    routine(&[
        load(high, Access::LoadByte, address),
        load(low, Access::LoadByte, address).plus(1),
        compute(high, Alu::And, high, literal(0xff)),
        compute(high, Alu::Shl, high, literal(8)),
        compute(low, Alu::And, low, literal(0xff)),
        compute(result, Alu::Or, high, low),
    ])
}

/// address →
pub const SET_NURSERY: Routine = routine(&[control(Control::SetNursery, TOP, ZERO)]);

/// address →, zeroing the line there without reading it from memory.
pub const CLEAR_LINE: Routine = routine(&[store(Access::ClearLine, TOP, ZERO)]);

/// address, byte →, in memory, both caches and the fetched bytes. The jump waits for the instruction cache's tag.
pub const PATCH: Routine =
    routine(&[store(Access::StoreByte, stack(-2), TOP), store(Access::Publish, stack(-2), ZERO), NOP, NOP])
        .then(&jump(immediate(Immediate::NextPc)));
