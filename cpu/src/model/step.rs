//! One micro-op. All of this is inlined with the micro-op as a constant, which leaves only the work it asks for.

use super::alu::{LowWord, compute, holds};
use super::{Frame, Slot, State};
use crate::config::MAX_STACK_SLOTS;
use crate::control::{Access, Activity, Alu, Control, Displacement, Fault, Immediate, Place, Scale, Tag};
use crate::engine::{Event, Host, SlotWrite, Store};
use crate::layout::*;
use crate::microcode::uop::{Operand, Uop};
use crate::timing::DIVIDE_PENALTY;

const SLOT_MASK: u32 = (1 << SLOT_BITS) - 1;
const PC_MASK: u32 = FIRMWARE_BIT | ADDRESS_MASK;

/// A group in progress.
#[derive(Default)]
pub struct Running {
    pub cycle: u64,
    /// The consumer's address.
    pub pc: u32,
    pub next_pc: u32,
    pub operand: u32,
    pub local: u32,
    /// As the consumer sees it: one higher if a producer is folded in.
    pub sp: u32,
    pub produced: Option<Slot>,
    pub low_word: LowWord,
    /// These two take effect when the group ends.
    pub target: Option<u32>,
    pub new_frame: Option<(Frame, u32)>,
    pub is_observed: bool,
    pub producer: Option<u8>,
}

pub enum Flow {
    Next,
    Step(u8),
    /// A taken branch ends the group.
    Taken,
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

    /// The link lies between the arguments and the other locals.
    #[inline(always)]
    fn local_slot(&self, index: u32) -> u32 {
        let past_link = if index >= self.frame.arguments { LINK_SLOTS } else { 0 };
        self.first_argument().wrapping_add(index + past_link)
    }

    #[inline(always)]
    pub(super) fn first_argument(&self) -> u32 {
        self.frame.pointer.wrapping_sub(self.frame.arguments)
    }

    #[inline(always)]
    pub(super) fn read_local(&self, index: u32) -> Slot {
        self.stack[self.position(self.local_slot(index))]
    }

    #[inline(always)]
    fn locate(&self, group: &Running, at: Operand) -> usize {
        let offset = at.offset as u32;
        self.position(match at.place {
            Place::Stack | Place::Top | Place::Nowhere | Place::Immediate => group.sp.wrapping_add(offset),
            Place::Local => self.local_slot(group.local + offset),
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
            (Place::Top, Some(produced)) => produced,
            (Place::Immediate, _) => Slot::from(match at.immediate {
                Immediate::Literal => at.offset as u32,
                Immediate::HighLiteral => (at.offset as u32) << 16,
                Immediate::Byte => (signed >> 24) as u32,
                Immediate::Short => (signed >> 16) as u32,
                Immediate::Index => group.operand >> 16,
                Immediate::Increment => (signed >> 16) as i8 as u32,
                Immediate::WideIncrement => signed as i16 as u32,
                Immediate::Pc => group.pc,
                Immediate::NextPc => group.next_pc,
                Immediate::Frame => self.frame.word(),
                Immediate::Low => self.low,
                Immediate::LowAddress => self.low * SLOT_BYTES,
                Immediate::Capacity => self.config.stack_cache_slots,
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
        let near = group.pc.wrapping_add((group.operand as i32 >> 16) as u32);
        if !holds(uop.condition, a, b) {
            return Flow::Next;
        }
        match uop.control {
            Control::Next | Control::Barrier => {}
            Control::SetNursery => self.nursery = a & ADDRESS_MASK & !(LINE_BYTES - 1),
            Control::Branch => {
                group.target = Some(near);
                return Flow::Taken;
            }
            Control::Finish => return Flow::Taken,
            Control::Step => return Flow::Step(uop.target),
            Control::Assist => return Flow::Fault(Fault::Assist),
            Control::Goto => group.target = Some(near),
            Control::GotoWide => group.target = Some(group.pc.wrapping_add(group.operand) & PC_MASK),
            Control::Jump => group.target = Some(a & PC_MASK),
            Control::Enter => {
                let frame = Frame { pointer: group.sp.wrapping_add(offset), arguments: a & 255 };
                let sp = frame.pointer.wrapping_add(LINK_SLOTS + (a >> SHAPE_LOCALS_SHIFT & 0xffff));
                let reach = a as i32 >> SHAPE_REACH_SHIFT;
                if reach >= 0 && sp.wrapping_add((reach as u32) << REACH_UNIT_SHIFT) > self.limit {
                    return Flow::Fault(Fault::StackOverflow);
                }
                group.new_frame = Some((frame, sp));
            }
            Control::Leave => group.new_frame = Some((unpack(a), self.first_argument().wrapping_add(offset))),
            Control::Restore => group.new_frame = Some((unpack(a), b & SLOT_MASK)),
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

    /// Runs a micro-op. If it faults, the clock is left at the cycle that takes the fault.
    #[inline(always)]
    pub(super) fn step(&mut self, host: &mut dyn Host, group: &mut Running, uop: &Uop) -> Flow {
        let (slot_a, slot_b) = (self.read(group, uop.a), self.read(group, uop.b));
        let (a, b) = (slot_a as u32, slot_b as u32);
        if uop.checks_null && a == 0 {
            return Flow::Fault(Fault::NullPointer);
        }
        if matches!(uop.alu, Alu::Div | Alu::Rem) {
            if b == 0 {
                return Flow::Fault(Fault::DivideByZero);
            }
            self.stall(group.is_observed, &mut group.cycle, Activity::Divide, DIVIDE_PENALTY);
        }
        let address = Self::address(group, uop, a, b);
        let flow = self.steer(group, uop, a, b, address);
        if matches!(flow, Flow::Fault(_)) {
            return flow;
        }
        if matches!(uop.control, Control::Barrier)
            && slot_b >> 32 != 0
            && a & ADDRESS_MASK < self.nursery
            && b & ADDRESS_MASK >= self.nursery
        {
            (self.crossing, self.has_crossed, self.calm_below) = (address & ADDRESS_MASK, true, 0);
        }
        let mut value = match uop.alu {
            Alu::TagOf => (slot_a >> 32) as u32,
            Alu::Address => address,
            alu => compute(alu, a, b, &mut group.low_word),
        };
        if !matches!(uop.access, Access::Nothing) {
            let data = self.store_data(uop.access, slot_b);
            value = self.access(host, &mut group.cycle, uop.access, address, data);
            if matches!(uop.access, Access::Bounds) && b >= value {
                return Flow::Fault(Fault::Bounds);
            }
            if group.is_observed && uop.access.stores() {
                let (address, bytes) = (address & (IO_BASE | ADDRESS_MASK), uop.access.stored_bytes());
                self.events.push(Event::Store(Store { address, value: data, bytes }));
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
                self.events.push(Event::Write(SlotWrite { index: position as u32, value, is_reference: tag != 0 }));
            }
        }
        if group.is_observed {
            self.log_span(Activity::Execute, 1, address & (IO_BASE | ADDRESS_MASK));
        }
        group.cycle += 1;
        flow
    }
}
