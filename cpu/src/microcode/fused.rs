//! The routines of fused code. They name their slots, where a bytecode's find them on the stack.

use super::allocation::{END, LOAD_TOP, LOAD_ZEROED, OBJECT, ZEROED};
use super::control::Access::*;
use super::control::Condition::*;
use super::control::{Access, Alu, Condition, Control, Displacement, Immediate, Place, Scale, Tag};
use super::flow::{GOTO, jump};
use super::fpu::Operation;
use super::objects::{cast, instance_of, load_index, store_reference};
use super::table::TABLE;
use super::uop::*;
use super::{Routine, calls, routine};
use crate::isa::fused::{FORM_COUNT, FORMS, Form, FormNumber, form};
use crate::isa::layout::*;

const MAIN: Operand = slot(Place::Main, 0);
const LEFT: Operand = slot(Place::Left, 0);
const RIGHT: Operand = slot(Place::Right, 0);
const SIGNED: Operand = immediate(Immediate::Short);
const UNSIGNED: Operand = immediate(Immediate::Index);
const HIGH: Operand = immediate(Immediate::HighIndex);
const SMALL: Operand = immediate(Immediate::Small);
const POINTER: Operand = immediate(Immediate::Pointer);

/// The high word of a pair. That of an immediate is 0.
const fn high(low: Operand) -> Operand {
    if matches!(low.place, Place::Immediate | Place::Nowhere) { ZERO } else { slot(low.place, 1) }
}

const fn one(step: Uop) -> Routine {
    routine(&[step])
}

const fn binary(alu: Alu, right: Operand) -> Routine {
    one(compute(MAIN, alu, LEFT, right))
}

const fn divide(alu: Alu, operation: Operation) -> Routine {
    one(Uop { operation, ..compute(MAIN, alu, LEFT, RIGHT) })
}

const fn long_binary(low: Alu, carrying: Alu, right: Operand) -> Routine {
    routine(&[compute(MAIN, low, LEFT, right), compute(high(MAIN), carrying, high(LEFT), high(right))])
}

const fn compare_long(right: Operand) -> Routine {
    routine(&[compute(NOWHERE, Alu::Sub, LEFT, right), compute(MAIN, Alu::CompareLong, high(LEFT), high(right))])
}

/// For a machine without an FPU.
const MULTIPLY_LONG: Routine = routine(&[
    compute(stack(0), Alu::Mul, LEFT, high(RIGHT)),
    compute(stack(1), Alu::Mul, high(LEFT), RIGHT),
    compute(high(MAIN), Alu::MulHigh, LEFT, RIGHT),
    compute(MAIN, Alu::Mul, LEFT, RIGHT),
    compute(stack(0), Alu::Add, stack(0), stack(1)),
    compute(high(MAIN), Alu::Add, high(MAIN), stack(0)),
]);

/// Bits leave the word `from` of the pair, by `carry`, and enter the other.
const fn long_shift(from: i16, stay: Alu, carry: Alu, make_room: Alu) -> Routine {
    routine(&[
        compute(stack(0), carry, slot(Place::Left, from), RIGHT),
        compute(stack(1), make_room, slot(Place::Left, 1 - from), RIGHT),
        compute(slot(Place::Main, from), stay, slot(Place::Left, from), RIGHT),
        compute(slot(Place::Main, 1 - from), Alu::Or, stack(0), stack(1)),
    ])
}

/// The instruction names the operation.
const fn on_fpu(result_words: u8, operand_words: u8, right: Operand) -> Routine {
    let low = match operand_words {
        1 => one(compute(MAIN, Alu::Fpu, LEFT, right)),
        _ => routine(&[compute(NOWHERE, Alu::FpuLow, LEFT, right), compute(MAIN, Alu::Fpu, high(LEFT), high(right))]),
    };
    if result_words == 2 { low.then(&[compute(high(MAIN), Alu::FpuHigh, ZERO, ZERO)]) } else { low }
}

const fn peek(access: Access, tag: Tag) -> Uop {
    load(MAIN, access, LEFT).displaced(Displacement::IndexBytes).tagged(tag)
}

const fn get(access: Access, tag: Tag) -> Uop {
    peek(access, tag).null_checked()
}

const fn put(access: Access, value: Operand) -> Uop {
    store(access, LEFT, value).displaced(Displacement::IndexBytes).null_checked()
}

const CHECK_BOUNDS: Uop = store(Bounds, LEFT, RIGHT).null_checked();
const ELEMENT: Operand = stack(0);

const fn find_element(scale: Scale) -> Uop {
    Uop { destination: ELEMENT, alu: Alu::Address, scale, ..CHECK_BOUNDS }.plus(ARRAY_ELEMENTS as i16)
}

const fn read(access: Access, scale: Scale, tag: Tag) -> Routine {
    routine(&[CHECK_BOUNDS, load(MAIN, access, LEFT).indexed(RIGHT, scale).plus(ARRAY_ELEMENTS as i16).tagged(tag)])
}

const fn write(access: Access, scale: Scale) -> Routine {
    routine(&[find_element(scale), store(access, ELEMENT, MAIN).watched()])
}

const NEW: Routine = routine(&[
    LOAD_TOP,
    load_word(END, POINTER, HUB_SIZE),
    LOAD_ZEROED,
    compute(END, Alu::Add, END, OBJECT),
    when(END, Above, ZEROED, Control::Assist),
    store(StoreWord, ZERO, END).plus(HEAP_TOP as i16),
    Uop { destination: MAIN, ..store(StoreWord, OBJECT, POINTER).plus(OBJECT_HUB as i16).tagged(Tag::Set) },
]);

const CHECK_HUB: Uop = store(Access::Hub, MAIN, POINTER);

const fn branch(condition: Condition, other: Operand) -> Routine {
    one(when(MAIN, condition, other, Control::Branch))
}

const fn exit(condition: Condition, other: Operand) -> Routine {
    one(when(MAIN, condition, other, Control::Defer))
}

const SKIP: Routine = {
    let target = stack(0);
    let four_fifths = address(target, immediate(Immediate::NextPc)).indexed(MAIN, Scale::Four);
    routine(&[four_fifths, compute(target, Alu::Add, target, MAIN)]).then(&jump(target))
};

const fn own_routine(number: FormNumber) -> Routine {
    match number {
        form::NOTHING => one(NOP),
        form::MOVE => one(copy(MAIN, LEFT)),
        form::AS_REFERENCE => one(copy(MAIN, LEFT).tagged(Tag::Set)),
        form::SET => one(copy(MAIN, SIGNED)),
        form::SET_UNSIGNED => one(copy(MAIN, UNSIGNED)),
        form::SET_HIGH => one(copy(MAIN, HIGH)),
        form::SET_POINTER => one(copy(MAIN, POINTER)),

        form::ADD => binary(Alu::Add, RIGHT),
        form::SUBTRACT => binary(Alu::Sub, RIGHT),
        form::MULTIPLY => binary(Alu::Mul, RIGHT),
        form::DIVIDE => divide(Alu::Div, Operation::Idiv),
        form::REMAINDER => divide(Alu::Rem, Operation::Irem),
        form::AND => binary(Alu::And, RIGHT),
        form::OR => binary(Alu::Or, RIGHT),
        form::XOR => binary(Alu::Xor, RIGHT),
        form::SHL => binary(Alu::Shl, RIGHT),
        form::SHR => binary(Alu::Shr, RIGHT),
        form::USHR => binary(Alu::Ushr, RIGHT),
        form::ADD_CONSTANT => binary(Alu::Add, SIGNED),
        form::SUBTRACT_FROM => one(compute(MAIN, Alu::Sub, SIGNED, LEFT)),
        form::MULTIPLY_CONSTANT => binary(Alu::Mul, SIGNED),
        form::AND_CONSTANT => binary(Alu::And, SIGNED),
        form::AND_UNSIGNED => binary(Alu::And, UNSIGNED),
        form::OR_UNSIGNED => binary(Alu::Or, UNSIGNED),
        form::XOR_CONSTANT => binary(Alu::Xor, SIGNED),
        form::SHL_CONSTANT => binary(Alu::Shl, SIGNED),
        form::SHR_CONSTANT => binary(Alu::Shr, SIGNED),
        form::USHR_CONSTANT => binary(Alu::Ushr, SIGNED),
        form::NARROW => binary(Alu::Narrow, HIGH),

        form::ADD_LONG => long_binary(Alu::Add, Alu::AddCarry, RIGHT),
        form::SUBTRACT_LONG => long_binary(Alu::Sub, Alu::SubBorrow, RIGHT),
        form::MULTIPLY_LONG => MULTIPLY_LONG,
        form::COMPARE_LONG => compare_long(RIGHT),
        form::SHL_LONG => long_shift(0, Alu::ShlLong, Alu::ShlCarry, Alu::ShlLong),
        form::SHR_LONG => long_shift(1, Alu::ShrLong, Alu::ShrCarry, Alu::UshrLong),
        form::USHR_LONG => long_shift(1, Alu::UshrLong, Alu::UshrCarry, Alu::UshrLong),
        form::ADD_LONG_UNSIGNED => long_binary(Alu::Add, Alu::AddCarry, UNSIGNED),
        form::SUBTRACT_LONG_UNSIGNED => long_binary(Alu::Sub, Alu::SubBorrow, UNSIGNED),
        form::COMPARE_LONG_UNSIGNED => compare_long(UNSIGNED),

        form::FPU_WORD_OF_WORD => on_fpu(1, 1, ZERO),
        form::FPU_PAIR_OF_WORD => on_fpu(2, 1, ZERO),
        form::FPU_WORD_OF_PAIR => on_fpu(1, 2, ZERO),
        form::FPU_PAIR_OF_PAIR => on_fpu(2, 2, ZERO),
        form::FPU_WORD_OF_WORDS => on_fpu(1, 1, RIGHT),
        form::FPU_WORD_OF_PAIRS => on_fpu(1, 2, RIGHT),
        form::FPU_PAIR_OF_PAIRS => on_fpu(2, 2, RIGHT),

        form::GET_BYTE => one(get(LoadByte, Tag::Clear)),
        form::GET_CHAR => one(get(LoadChar, Tag::Clear)),
        form::GET_SHORT => one(get(LoadShort, Tag::Clear)),
        form::GET_WORD => one(get(LoadWord, Tag::Clear)),
        form::GET_REFERENCE => one(get(LoadWord, Tag::Set)),
        form::GET_PAIR => {
            let low = get(LoadWord, Tag::Clear);
            routine(&[Uop { destination: high(MAIN), ..low.plus(4) }, low])
        }
        form::PUT_BYTE => one(put(StoreByte, MAIN)),
        form::PUT_HALF => one(put(StoreHalf, MAIN)),
        form::PUT_WORD => one(put(StoreWord, MAIN).watched()),
        form::PUT_ZERO => one(put(StoreWord, ZERO)),
        form::PUT_PAIR => routine(&[put(StoreWord, MAIN), put(StoreWord, high(MAIN)).plus(4)]),
        form::PEEK_BYTE => one(peek(LoadByte, Tag::Clear)),
        form::PEEK_WORD => one(peek(LoadWord, Tag::Clear)),
        form::PEEK_REFERENCE => one(peek(LoadWord, Tag::Set)),
        form::PEEK_INDEX => load_index(MAIN, LEFT),
        form::CLEAR_LINE => one(store(ClearLine, LEFT, ZERO)),
        form::LOAD_WORD => one(load_word(MAIN, POINTER, 0)),
        form::LOAD_REFERENCE => one(load_word(MAIN, POINTER, 0).tagged(Tag::Set)),
        form::LOAD_PAIR => routine(&[load_word(MAIN, POINTER, 0), load_word(high(MAIN), POINTER, 4)]),
        form::STORE_WORD => one(store(StoreWord, POINTER, MAIN).watched()),
        form::STORE_PAIR => routine(&[store(StoreWord, POINTER, MAIN), store(StoreWord, POINTER, high(MAIN)).plus(4)]),

        form::LENGTH => one(load(MAIN, LoadLength, LEFT).plus(ARRAY_LENGTH as i16).null_checked()),
        form::READ_BYTE => read(LoadByte, Scale::One, Tag::Clear),
        form::READ_CHAR => read(LoadChar, Scale::Two, Tag::Clear),
        form::READ_SHORT => read(LoadShort, Scale::Two, Tag::Clear),
        form::READ_WORD => read(LoadWord, Scale::Four, Tag::Clear),
        form::READ_REFERENCE => read(LoadWord, Scale::Four, Tag::Set),
        form::READ_PAIR => {
            routine(&[find_element(Scale::Eight), load_word(MAIN, ELEMENT, 0), load_word(high(MAIN), ELEMENT, 4)])
        }
        form::WRITE_BYTE => write(StoreByteOrBit, Scale::One),
        form::WRITE_HALF => write(StoreHalf, Scale::Two),
        form::WRITE_WORD => write(StoreWord, Scale::Four),
        form::WRITE_REFERENCE => store_reference(find_element(Scale::Four), MAIN),
        form::WRITE_PAIR => routine(&[
            find_element(Scale::Eight),
            store(StoreWord, ELEMENT, MAIN),
            store(StoreWord, ELEMENT, high(MAIN)).plus(4),
        ]),

        form::NEW => NEW,
        form::CHECK_NULL => one(copy(NOWHERE, MAIN).null_checked()),
        form::CHECK_RECEIVER | form::CHECK_ARRAY => one(CHECK_HUB.null_checked()),
        form::CAST_EXACTLY => one(CHECK_HUB),
        form::CAST => cast(MAIN),
        form::INSTANCE_OF => instance_of(MAIN, LEFT),

        form::IF_EQUAL => branch(Equal, LEFT),
        form::IF_UNEQUAL => branch(NotEqual, LEFT),
        form::IF_LESS => branch(Less, LEFT),
        form::IF_AT_LEAST => branch(GreaterEqual, LEFT),
        form::IF_EQUAL_SMALL => branch(Equal, SMALL),
        form::IF_UNEQUAL_SMALL => branch(NotEqual, SMALL),
        form::IF_LESS_SMALL => branch(Less, SMALL),
        form::IF_AT_LEAST_SMALL => branch(GreaterEqual, SMALL),
        form::EXIT_EQUAL => exit(Equal, LEFT),
        form::EXIT_UNEQUAL => exit(NotEqual, LEFT),
        form::EXIT_LESS => exit(Less, LEFT),
        form::EXIT_AT_LEAST => exit(GreaterEqual, LEFT),
        form::EXIT_EQUAL_SMALL => exit(Equal, SMALL),
        form::EXIT_UNEQUAL_SMALL => exit(NotEqual, SMALL),
        form::EXIT_LESS_SMALL => exit(Less, SMALL),
        form::EXIT_AT_LEAST_SMALL => exit(GreaterEqual, SMALL),
        form::JUMP => GOTO,
        form::SKIP => SKIP,
        form::RETURN => calls::leave(0),
        form::RETURN_WORD => calls::leave_with(&[MAIN]),
        form::RETURN_NARROWED => calls::leave_narrowing(MAIN),
        form::RETURN_PAIR => calls::leave_with(&[MAIN, high(MAIN)]),
        // `EXIT`, and the numbers that no form has.
        _ => one(NOP.and(Control::Defer)),
    }
}

pub const fn form_routine(number: FormNumber) -> Routine {
    match FORMS[number as usize] {
        Some(Form { runs: Some(code), .. }) => TABLE[code as usize].1,
        _ => own_routine(number),
    }
}

/// The form that does what an opcode does on the FPU, with the operation that it must name.
pub fn fpu_form(code: usize) -> Option<(FormNumber, Operation)> {
    let shape = |routine: &Routine| Vec::from_iter(routine.steps().iter().map(|step| (step.alu, step.b == ZERO)));
    let own = &TABLE[code].1;
    let operation = own.steps().iter().find(|step| step.alu == Alu::Fpu)?.operation;
    let form = (0..FORM_COUNT as FormNumber).find(|&form| shape(&form_routine(form)) == shape(own))?;
    Some((form, operation))
}

crate::constants! { HAZARDS:
    /// What a form's first step reads, so that it must wait if that comes late. Each has a second bit above it, for the
    /// slot after. For a stacked form, `READS_MAIN` stands for any slot.
    READS_MAIN = 1;
    READS_LEFT = 4;
    READS_RIGHT = 16;
    /// What its last step gives late: the main slot, or the one after it.
    LATE_LOW = 64;
    LATE_HIGH = 128;
    /// It starts by checking the left slot for null.
    CHECKS_LEFT = 256;
}

/// What the optimiser must know of each form's routine, as bits of `HAZARDS`.
pub fn hazards() -> [u32; FORM_COUNT as usize] {
    std::array::from_fn(|number| {
        let routine = form_routine(number as FormNumber);
        let (first, last) = (routine.steps[0], routine.steps[routine.length - 1]);
        let read = |operand: Operand| match operand.place {
            Place::Main => READS_MAIN << operand.offset,
            Place::Left => READS_LEFT << operand.offset,
            Place::Right => READS_RIGHT << operand.offset,
            Place::Nowhere | Place::Immediate | Place::Callee | Place::Link => 0,
            _ => READS_MAIN,
        };
        let late = if last.is_late() { LATE_LOW << last.destination.offset } else { 0 };
        read(first.a) | read(first.b) | late | if first.checks_null && first.a == LEFT { CHECKS_LEFT } else { 0 }
    })
}
