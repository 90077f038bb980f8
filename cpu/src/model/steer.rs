//! What a micro-op does to the flow of control and to the frame.

use super::alu::holds;
use super::calls::Callee;
use super::step::{Flow, Running};
use super::{Frame, State, tally};
use crate::isa::faults::Fault;
use crate::isa::frames::{SLOT_MASK, argument_slots, first_operand, frame_pointer, shape_arguments};
use crate::isa::layout::*;
use crate::microcode::control::Control;
use crate::microcode::uop::Uop;

fn unpack(frame: u32) -> Frame {
    Frame { pointer: frame_pointer(frame), arguments: argument_slots(frame) }
}

impl State {
    /// Acts on the micro-op's control, given its operands.
    #[inline(always)]
    pub(super) fn steer(&mut self, group: &mut Running, uop: &Uop, a: u32, b: u32, address: u32) -> Flow {
        let offset = uop.offset as u32;
        let holds = holds(uop.condition, a, b);
        if matches!(uop.control, Control::Branch) {
            let is_wrong = if holds {
                group.target = Some(group.pc.wrapping_add((group.operand as i32 >> 16) as u32));
                self.predictor.learn(group.start, group.target)
            } else {
                self.predictor.learn(group.start, None)
            };
            group.tally += tally::BRANCH;
            if is_wrong {
                self.counters.wrong_predictions += 1;
            }
            return if is_wrong { Flow::Redirect } else { Flow::Next };
        }
        if !holds {
            return Flow::Next;
        }
        match uop.control {
            Control::Next | Control::Barrier | Control::Branch => {}
            Control::SetNursery => self.nursery = a & ADDRESS_MASK & !(LINE_BYTES - 1),
            Control::Finish => return Flow::Redirect,
            Control::Last => return Flow::Last,
            Control::Step => return Flow::Step(uop.target),
            Control::Assist => return Flow::Fault(Fault::Assist),
            Control::Defer => return Flow::Fault(Fault::Defer),
            Control::Jump => group.target = Some(a & PC_MASK),
            Control::Retry => group.target = Some(group.pc),
            Control::Prepare => self.call_cache.prepared = Callee { entry: a & PC_MASK, shape: b, constants: 0 },
            Control::Forget => {
                self.call_cache.forget(a);
                self.predictor.forget(a);
            }
            Control::Teach => self.call_cache.teach(a, b),
            Control::Enter | Control::Call | Control::CallByHub => {
                let frame = Frame { pointer: group.sp.wrapping_add(offset), arguments: shape_arguments(b) };
                let sp = frame.pointer.wrapping_add(first_operand(b));
                let reach = b as i32 >> SHAPE_REACH_SHIFT;
                if reach >= 0 && sp.wrapping_add((reach as u32) << REACH_UNIT_SHIFT) > self.limit {
                    return Flow::Fault(Fault::StackOverflow);
                }
                group.new_frame = Some((frame, sp));
            }
            Control::Return => {
                group.target = Some(a & PC_MASK);
                group.new_frame = Some((unpack(b), self.first_argument().wrapping_add(offset)));
            }
            Control::Restore => group.new_frame = Some((unpack(b), a & SLOT_MASK)),
            Control::SetIndex => self.index = a,
            Control::SetLimit => self.limit = a & SLOT_MASK,
            Control::SetLow => {
                self.low = address & SLOT_MASK;
                self.watch_stack();
            }
        }
        Flow::Next
    }

    #[inline(always)]
    pub(super) fn watch_stack(&mut self) {
        self.calm_below = if self.first_argument() < self.low { 0 } else { self.low + self.config.spill_depth() + 1 };
    }
}
