//! The routines that run after a fault, with the faulting group's address and stack pointer.

use super::calls::{ENTRY, LOAD_SHAPE, LOAD_TARGET, SHAPE, TARGET, load_constants, load_handler, trap_with};
use super::objects::{ANSWER, look_up_answer};
use super::uop::*;
use super::{Routine, routine};
use crate::isa::faults::Fault;
use crate::isa::layout::{BLOCK_SHIFT, BOOT_STACK, POOL, REMEMBERED_BITS, REMEMBERED_NEXT, SLOT_BYTES, SPILL_SLOTS};
use crate::isa::traps::Trap;
use crate::microcode::control::{Access, Alu, Control, Immediate, Place, Scale, Tag};

pub const fn recovery(fault: Fault) -> Routine {
    let trap = match fault {
        Fault::None | Fault::Fetch => return routine(&RETRY),
        Fault::Reset => return RESET,
        Fault::Spill => return SPILL,
        Fault::Remember => return REMEMBER,
        Fault::Fill => return FILL,
        Fault::Callee => return CALLEE,
        Fault::Receiver => return RECEIVER,
        Fault::Timer => Trap::Timer,
        Fault::FarSlot => Trap::FarSlot,
        Fault::NullPointer => Trap::NullPointer,
        Fault::Bounds => Trap::Bounds,
        Fault::DivideByZero => Trap::DivideByZero,
        Fault::StackOverflow => Trap::StackOverflow,
        Fault::Assist => Trap::Assist,
        Fault::Defer => Trap::Defer,
    };
    trap_with(trap, Immediate::Pc)
}

const RETRY: [Uop; 3] = [NOP.and(Control::Retry), NOP, NOP];
const KEY: Operand = immediate(Immediate::Key);

/// Ends a routine that has found the entry of the method that the call cache lacks.
const fn teach(found: Routine, hub: Operand) -> Routine {
    let constants = stack(6);
    found
        .then(&[
            LOAD_TARGET,
            LOAD_SHAPE,
            load_constants(constants),
            control(Control::Prepare, TARGET, SHAPE),
            control(Control::Teach, hub, constants),
        ])
        .then(&RETRY)
}

const CALLEE: Routine = teach(routine(&[load_word(ENTRY, ZERO, POOL).indexed(KEY, Scale::Four), NOP]), ZERO);

/// The call has left the receiver's hub where an answer goes.
const RECEIVER: Routine = {
    let hub = stack(3);
    teach(routine(&[copy(hub, ANSWER)]).then(&look_up_answer(KEY)), hub)
};

const RESET: Routine = {
    let (bottom, entry) = (stack(0), stack(1));
    routine(&[
        load_word(bottom, ZERO, BOOT_STACK),
        load_handler(entry, Trap::Reset),
        control(Control::SetNursery, ZERO, ZERO),
        control(Control::SetLow, bottom, ZERO),
        control(Control::Jump, entry, ZERO),
        control(Control::Restore, bottom, bottom),
        NOP,
        NOP,
    ])
};

/// Sets the crossing's bit. It always writes the block's number to the list, but keeps it only for a first bit.
const REMEMBER: Routine = {
    let (bit, block, word, before, next) = (stack(0), stack(1), stack(2), stack(3), stack(4));
    routine(&[
        load_word(word, ZERO, REMEMBERED_BITS),
        load_word(next, ZERO, REMEMBERED_NEXT),
        compute(bit, Alu::PassA, immediate(Immediate::Crossing), ZERO),
        compute(block, Alu::Ushr, bit, literal(BLOCK_SHIFT as i16)),
        address(word, word).indexed(block, Scale::Four),
        load_word(before, word, 0),
        compute(bit, Alu::Ushr, bit, literal(2)),
        compute(bit, Alu::Shl, literal(1), bit),
        compute(bit, Alu::Or, bit, before),
        store(Access::StoreWord, word, bit),
        store(Access::StoreWord, next, block),
        compute(before, Alu::AtLeast, ZERO, before),
        address(next, next).indexed(before, Scale::Four),
        store(Access::StoreWord, ZERO, next).plus(REMEMBERED_NEXT as i16),
    ])
    .then(&RETRY)
};

const LOW_ADDRESS: Operand = immediate(Immediate::LowAddress);
const SLOTS: i16 = SPILL_SLOTS as i16;
const BYTES: i16 = SLOT_BYTES as i16;

const fn move_window(moved: Routine, by: i16) -> Routine {
    moved.then(&[control(Control::SetLow, immediate(Immediate::Low), ZERO).plus(by)]).then(&RETRY)
}

/// Uses no temporaries: after a call into a huge frame, they would land on slots that are not yet spilled.
const SPILL: Routine = {
    let mut spill = routine(&[]);
    let mut index = 0;
    while index < SLOTS {
        let cached = slot(Place::Window, index);
        spill = spill.then(&[
            store(Access::StoreWord, LOW_ADDRESS, cached).plus(index * BYTES),
            store(Access::StoreTag, LOW_ADDRESS, cached).plus(index * BYTES + 4),
        ]);
        index += 1;
    }
    move_window(spill, SLOTS)
};

/// Loads each tag into its slot, then replaces it by the value that it tags.
const FILL: Routine = {
    let mut fill = routine(&[]);
    let mut step = 0;
    while step < 2 * SLOTS {
        let index = step % SLOTS - SLOTS;
        let cached = slot(Place::Window, index);
        let word = load(cached, Access::LoadWord, LOW_ADDRESS).plus(index * BYTES);
        fill = fill.then(&[if step < SLOTS {
            word.plus(4)
        } else {
            word.indexed(cached, Scale::Unused).tagged(Tag::BitOfB)
        }]);
        step += 1;
    }
    move_window(fill, -SLOTS)
};
