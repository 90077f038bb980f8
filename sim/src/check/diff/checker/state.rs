//! Compares the chip's frame, and the variable that was written last, with the reference VM's.

use super::{Checker, is_same_method};
use crate::check::diff::pairing::Pairs;
use crate::check::diff::stops::Checkpoint;
use crate::inspect::{FrameState, Method, Slot};
use cezve_cpu::isa::frames::frame_pointer;
use cezve_cpu::isa::layout::{ARRAY_ELEMENTS, POISON, POOL};
use cezve_reference::{Place, Value, View, size_of_type};
use std::rc::Rc;

pub(super) fn operand_depth(method: &Method, state: &FrameState) -> usize {
    state.stack_pointer.wrapping_sub(frame_pointer(state.frame) + method.operands) as usize
}

impl Checker<'_, '_> {
    /// A local or an operand on the chip, and the slot after it.
    pub(super) fn slots(&self, method: &Method, state: &FrameState, is_local: bool, index: usize) -> [Slot; 2] {
        let chip = self.tracker.shadow.chip();
        [index, index + 1].map(|index| match is_local {
            true => state.local(chip, index as u32),
            false => state.slot(chip, frame_pointer(state.frame) + method.operands + index as u32),
        })
    }

    /// What is wrong with the variable that the last bytecode stored to.
    fn check_store(&mut self, view: &View, place: &Place) -> Option<String> {
        let chip = self.tracker.shadow.chip();
        let (object, offset, letter, value, what) = match place {
            Place::Element(array, index) => {
                let letter = view.classes.element_letter(view.heap[*array].class)?;
                let offset = ARRAY_ELEMENTS + (index * size_of_type(letter)) as u32;
                (Some(*array), Some(offset), letter, view.heap[*array].get(*index), None)
            }
            Place::Field(_, field) | Place::Static(field) => {
                let class = &view.classes[field.class];
                let found =
                    self.tracker.objects.field(chip, class.serial, [&class.name, &field.name, &field.descriptor]);
                match place {
                    Place::Field(object, _) => {
                        (Some(*object), found, field.letter(), view.heap[*object].field(field), Some(field))
                    }
                    _ => (
                        None,
                        found.map(|index| POOL + 4 * index),
                        field.letter(),
                        class.static_value(field),
                        Some(field),
                    ),
                }
            }
        };
        let base = object.map_or(Some(0), |object| self.pairs.address_of(view, object));
        let bits = base.zip(offset).map(|(base, offset)| chip.number(base + offset, size_of_type(letter) as u32));
        let found = bits.map(|bits| Value::from_bits(bits, letter).bits().unwrap_or(0));
        if found.is_some_and(|bits| self.pairs.is_same(view, &mut self.tracker, value, bits)) {
            return None;
        }
        let what = what.map_or("element".into(), |field| format!("field {}", field.name));
        let found = found.map_or("nothing".into(), |bits| format!("{bits:#x}"));
        Some(format!(
            "the {what} just written holds {} on reference, but {found} on {}",
            Pairs::describe_value(view, value),
            self.name
        ))
    }

    /// What differs before a checkpoint.
    pub(super) fn check(&mut self, view: &View, checkpoint: &Checkpoint) -> Option<String> {
        let frame = view.frame;
        if !self
            .matched
            .as_ref()
            .is_some_and(|(own, chip)| Rc::ptr_eq(own, &frame.method) && Rc::ptr_eq(chip, &checkpoint.method))
        {
            self.matched =
                is_same_method(view, &checkpoint.method).then(|| (frame.method.clone(), checkpoint.method.clone()));
        }
        if self.matched.is_none() || checkpoint.offset != frame.pc {
            return Some("they are at different bytecodes".into());
        }
        // An object is paired when a frame is compared that has it, and fused code may store to one before that.
        let written = view.written.filter(|place| match place {
            Place::Element(object, _) | Place::Field(object, _) => self.pairs.address_of(view, *object).is_some(),
            Place::Static(_) => true,
        });
        let Some(state) = &checkpoint.state else { return written.and_then(|place| self.check_store(view, place)) };
        if operand_depth(&checkpoint.method, state) != frame.stack.len() {
            return Some("the operand stacks differ in depth".into());
        }
        for (is_local, values) in [(false, &frame.stack), (true, &frame.locals)] {
            for (index, &value) in values.iter().enumerate().filter(|entry| !matches!(entry.1, Value::Unusable)) {
                let slots = self.slots(&checkpoint.method, state, is_local, index);
                // The collector erases locals that it finds dead. If one is read after all, the operand differs.
                let is_erased = is_local && slots[0].value == POISON && matches!(value, Value::Reference(_));
                if !is_erased
                    && !self.pairs.is_same_in_slots(view, &mut self.tracker, value, slots, checkpoint.method.code.start)
                {
                    return Some(format!("{} {index} differs", if is_local { "local" } else { "operand" }));
                }
            }
        }
        written.and_then(|place| self.check_store(view, place))
    }
}
