//! One micro-op. All of this is inlined with the micro-op as a constant, which leaves only the work it asks for.

use super::alu::{LowWord, compute, holds};
use super::calls::Callee;
use super::{Frame, Slot, State};
use crate::config::MAX_STACK_SLOTS;
use crate::control::{Access, Activity, Alu, Control, Displacement, Fault, Immediate, Place, Scale, Tag};
use crate::engine::{Event, Host, SlotWrite, Store};
use crate::fpu::evaluate;
use crate::layout::*;
use crate::microcode::routine_on;
use crate::microcode::uop::{Operand, Uop};
use crate::timing::DIVIDE_PENALTY;

const SLOT_MASK: u32 = (1 << SLOT_BITS) - 1;
const PC_MASK: u32 = FIRMWARE_BIT | ADDRESS_MASK;

/// Step `I` of routine `R`. As a type, it lets the compiler drop what a step doesn't need before it inlines the rest,
/// which saves minutes.
pub struct Step<const R: usize, const FPU: bool, const I: usize>;

pub trait Known {
    const UOP: Uop;
}

impl<const R: usize, const FPU: bool, const I: usize> Known for Step<R, FPU, I> {
    const UOP: Uop = routine_on(R, FPU).steps[I];
}

/// A group in progress.
#[derive(Default)]
pub struct Running {
    pub cycle: u64,
    /// The group's address, and the consumer's.
    pub start: u32,
    pub pc: u32,
    pub next_pc: u32,
    pub operand: u32,
    pub local: i16,
    /// As the consumer sees it: higher if a producer is folded in.
    pub sp: u32,
    /// The producer's top slot, and the one under it.
    pub produced: Option<[Slot; 2]>,
    pub low_word: LowWord,
    /// The low words of the FPU's operands, and the high word of its result.
    pub fpu_lows: [u32; 2],
    pub fpu_high: u32,
    pub callee: Callee,
    /// These two take effect when the group ends.
    pub target: Option<u32>,
    pub new_frame: Option<(Frame, u32)>,
    pub is_observed: bool,
    pub producer: Option<u8>,
}

pub enum Flow {
    Next,
    Step(u8),
    /// The group ends, and fetch has gone the wrong way.
    Redirect,
    Fault(Fault),
}

fn unpack(frame: u32) -> Frame {
    Frame { pointer: frame & SLOT_MASK, arguments: frame >> FRAME_ARGUMENTS_SHIFT }
}

impl State {
    #[inline(always)]
    fn position(&self, slot: u32) -> usize {
        (slot & self.stack_mask) as usize % MAX_STACK_SLOTS as usize
    }

    /// `local` is counted from the frame pointer. A pair may straddle the link, which lies after the arguments.
    #[inline(always)]
    fn local_slot(&self, local: i16, word: u32) -> u32 {
        let past_link = if word == 1 && local == -1 { LINK_SLOTS } else { 0 };
        self.frame.pointer.wrapping_add(local as u32).wrapping_add(word + past_link)
    }

    #[inline(always)]
    pub(super) fn first_argument(&self) -> u32 {
        self.frame.pointer.wrapping_sub(self.frame.arguments)
    }

    #[inline(always)]
    pub(super) fn read_local(&self, local: i16, word: u32) -> Slot {
        self.stack[self.position(self.local_slot(local, word))]
    }

    #[inline(always)]
    fn locate(&self, group: &Running, at: Operand) -> usize {
        let offset = at.offset as u32;
        self.position(match at.place {
            Place::Stack | Place::Top | Place::Under | Place::Nowhere | Place::Immediate | Place::Callee => {
                group.sp.wrapping_add(offset)
            }
            Place::Local => self.local_slot(group.local, offset),
            Place::Link => self.frame.pointer.wrapping_add(offset),
            Place::Arguments => self.first_argument().wrapping_add(offset),
            Place::VirtualReceiver => group.sp.wrapping_sub(group.operand >> (16 + VTABLE_INDEX_BITS)),
            Place::InterfaceReceiver => group.sp.wrapping_sub(group.operand >> 8 & 255),
            Place::Window => self.low.wrapping_add(offset),
            Place::Indexed => self.index,
        })
    }

    #[inline(always)]
    fn read(&self, group: &Running, at: Operand) -> Slot {
        let signed = group.operand as i32;
        match (at.place, group.produced) {
            (Place::Nowhere, _) => 0,
            (Place::Top, Some([top, _])) => top,
            (Place::Under, Some([_, under])) => under,
            (Place::Callee, _) => Slot::from(if at.offset == 0 { group.callee.shape } else { group.callee.constants }),
            (Place::Immediate, _) => Slot::from(match at.immediate {
                Immediate::Literal => at.offset as u32,
                Immediate::HighLiteral => (at.offset as u32) << 16,
                Immediate::Byte => (signed >> 24) as u32,
                Immediate::Short => (signed >> 16) as u32,
                Immediate::Index => group.operand >> 16,
                Immediate::Increment => (signed >> 16) as i8 as u32,
                Immediate::WideIncrement => signed as i16 as u32,
                Immediate::Wide => group.operand,
                Immediate::Pc => group.pc,
                Immediate::NextPc => group.next_pc,
                Immediate::Frame => self.frame.word(),
                Immediate::Low => self.low,
                Immediate::LowAddress => self.low * SLOT_BYTES,
                Immediate::LastPosition => self.stack_mask,
                Immediate::Key => self.call_cache.key,
                Immediate::Crossing => self.crossing,
            }),
            _ => self.stack[self.locate(group, at)],
        }
    }

    #[inline(always)]
    fn address(group: &Running, uop: &Uop, a: u32, b: u32) -> u32 {
        let index = group.operand >> 16;
        let displacement = match uop.displacement {
            Displacement::Nothing => 0,
            Displacement::IndexBytes => index,
            Displacement::IndexWords => 4 * index,
            Displacement::ByteWords => 4 * (index >> 8),
            Displacement::VtableWords => 4 * (index % (1 << VTABLE_INDEX_BITS)),
            Displacement::Site => group.pc % CALL_COUNTER_COUNT,
        };
        let scaled = match uop.scale {
            Scale::Unused => 0,
            Scale::One => b,
            Scale::Two => b << 1,
            Scale::Four => b << 2,
            Scale::Eight => b << 3,
        };
        a.wrapping_add(scaled).wrapping_add(displacement).wrapping_add(uop.offset as u32)
    }

    /// What a store puts on the data lines.
    #[inline(always)]
    fn store_data(&self, access: Access, b: Slot) -> u32 {
        let value = b as u32;
        match access {
            Access::StoreTag => (b >> 32) as u32,
            Access::StoreHalf => (value & 0xffff) * 0x0001_0001,
            Access::StoreByteOrBit if self.boolean_array => (value & 1) * 0x0101_0101,
            Access::StoreByte | Access::StoreByteOrBit => (value & 0xff) * 0x0101_0101,
            _ => value,
        }
    }

    /// Acts on the micro-op's control, given its operands.
    #[inline(always)]
    fn steer(&mut self, group: &mut Running, uop: &Uop, a: u32, b: u32, address: u32) -> Flow {
        let offset = uop.offset as u32;
        let holds = holds(uop.condition, a, b);
        if matches!(uop.control, Control::Branch) {
            let is_wrong = if holds {
                group.target = Some(group.pc.wrapping_add((group.operand as i32 >> 16) as u32));
                self.predictor.learn(group.start, group.target)
            } else {
                self.predictor.learn(group.start, None)
            };
            return if is_wrong { Flow::Redirect } else { Flow::Next };
        }
        if !holds {
            return Flow::Next;
        }
        match uop.control {
            Control::Next | Control::Barrier | Control::Branch => {}
            Control::SetNursery => self.nursery = a & ADDRESS_MASK & !(LINE_BYTES - 1),
            Control::Finish => return Flow::Redirect,
            Control::Step => return Flow::Step(uop.target),
            Control::Assist => return Flow::Fault(Fault::Assist),
            Control::Defer => return Flow::Fault(Fault::Defer),
            Control::Jump => group.target = Some(a & PC_MASK),
            Control::Retry => group.target = Some(group.pc),
            Control::Prepare => self.call_cache.prepared = Callee { entry: a & PC_MASK, shape: b, constants: 0 },
            Control::Teach => self.call_cache.teach(a, b),
            Control::Enter | Control::Call | Control::CallByHub => {
                let frame = Frame { pointer: group.sp.wrapping_add(offset), arguments: b & 255 };
                let sp = frame.pointer.wrapping_add(LINK_SLOTS + (b >> SHAPE_LOCALS_SHIFT & 0xffff));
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

    /// Waits for the FPU or the divider, and returns the low word. There is none for a divisor of zero.
    #[inline(always)]
    fn operate(&mut self, group: &mut Running, uop: &Uop, a: u32, b: u32) -> Option<u32> {
        let [a, b] = [(a, 0), (b, 1)].map(|(high, at)| u64::from(high) << 32 | u64::from(group.fpu_lows[at]));
        if uop.divides() && b == 0 {
            return None;
        }
        let (result, cycles) = evaluate(uop.operation, a, b);
        let (activity, cycles) = match uop.alu {
            Alu::Fpu => (Activity::Fpu, cycles),
            _ => (Activity::Divide, if self.config.fpu { cycles } else { DIVIDE_PENALTY }),
        };
        self.stall(group.is_observed, &mut group.cycle, activity, cycles);
        group.fpu_high = (result >> 32) as u32;
        Some(result as u32)
    }

    /// Runs a micro-op. If it faults, the clock is left at the cycle that takes the fault.
    #[inline(always)]
    pub(super) fn step<S: Known>(&mut self, host: &mut dyn Host, group: &mut Running) -> Flow {
        let uop = const { &S::UOP };
        let slot_a = self.read(group, uop.a);
        if const { matches!(S::UOP.control, Control::Call | Control::CallByHub) } {
            let key = Self::address(group, uop, 0, 0) / 4;
            let (hub, miss) = if matches!(uop.control, Control::Call) {
                (0, Fault::Callee)
            } else {
                (slot_a as u32, Fault::Receiver)
            };
            let Some(callee) = self.call_cache.find(key, hub) else { return Flow::Fault(miss) };
            (group.callee, group.target) = (callee, Some(callee.entry));
        }
        let slot_b = self.read(group, uop.b);
        let (a, b) = (slot_a as u32, slot_b as u32);
        if uop.checks_null && a == 0 {
            return Flow::Fault(Fault::NullPointer);
        }
        let address = Self::address(group, uop, a, b);
        let flow = if const { matches!(S::UOP.control, Control::Next) } {
            Flow::Next
        } else {
            self.steer(group, uop, a, b, address)
        };
        if matches!(flow, Flow::Fault(_)) {
            return flow;
        }
        if const { matches!(S::UOP.control, Control::Barrier) }
            && slot_b >> 32 != 0
            && a & ADDRESS_MASK < self.nursery
            && b & ADDRESS_MASK >= self.nursery
        {
            (self.crossing, self.has_crossed, self.calm_below) = (address & ADDRESS_MASK, true, 0);
        }
        let mut value = match uop.alu {
            Alu::TagOf => (slot_a >> 32) as u32,
            Alu::Address => address,
            Alu::FpuLow => {
                group.fpu_lows = [a, b];
                a
            }
            _ if const { matches!(S::UOP.alu, Alu::Fpu | Alu::Div | Alu::Rem) } => match self.operate(group, uop, a, b)
            {
                Some(low) => low,
                None => return Flow::Fault(Fault::DivideByZero),
            },
            Alu::FpuHigh => group.fpu_high,
            alu => compute(alu, a, b, &mut group.low_word),
        };
        let address = if matches!(uop.access, Access::Bounds) { a.wrapping_add(ARRAY_LENGTH) } else { address };
        if const { !matches!(S::UOP.access, Access::Nothing) } {
            let data = self.store_data(uop.access, slot_b);
            let loaded = self.access(host, &mut group.cycle, uop.access, address, data);
            if uop.access.loads() {
                value = loaded;
            } else if matches!(uop.access, Access::Bounds) && b >= loaded {
                return Flow::Fault(Fault::Bounds);
            }
            if group.is_observed && uop.access.stores() {
                let (address, bytes) = (address & (IO_BASE | ADDRESS_MASK), uop.access.stored_bytes());
                self.log(Event::Store(Store { address, value: data, bytes }));
            }
        }
        if !matches!(uop.destination.place, Place::Nowhere) {
            let tag = match uop.tag {
                Tag::Clear => 0,
                Tag::Set => 1 << 32,
                Tag::OfA => slot_a & !0xffff_ffff,
                Tag::BitOfB => (slot_b & 1) << 32,
            };
            let position = self.locate(group, uop.destination);
            self.stack[position] = tag | Slot::from(value);
            if group.is_observed {
                self.log(Event::Write(SlotWrite { index: position as u32, value, is_reference: tag != 0 }));
            }
        }
        if group.is_observed {
            self.log_span(Activity::Execute, 1, address & (IO_BASE | ADDRESS_MASK));
        }
        group.cycle += 1;
        flow
    }
}
