//! Where a micro-op's slots, immediates and address come from.

use super::step::Running;
use super::{Slot, State};
use crate::isa::config::MAX_STACK_SLOTS;
use crate::isa::frames::next_local;
use crate::isa::fused::{FRAME_SLOTS, Operands};
use crate::isa::layout::*;
use crate::microcode::control::{Access, Displacement, Immediate, Place, Scale};
use crate::microcode::uop::{Operand, Uop};

impl State {
    #[inline(always)]
    fn position(&self, slot: u32) -> usize {
        (slot & self.stack_mask) as usize % MAX_STACK_SLOTS as usize
    }

    /// `local` is counted from the frame pointer. `word` is 1 for the high word of a pair.
    #[inline(always)]
    fn local_slot(&self, local: i16, word: u32) -> u32 {
        self.frame.pointer.wrapping_add_signed(if word == 0 { local.into() } else { next_local(local.into()) })
    }

    #[inline(always)]
    pub(super) fn first_argument(&self) -> u32 {
        self.frame.pointer.wrapping_sub(self.frame.arguments)
    }

    /// The stack pointer in fused code. Only a stacked instruction has its own, which its operands give.
    #[inline(always)]
    pub(super) fn fused_stack_pointer(&self, stacked: Option<u32>) -> u32 {
        self.first_argument().wrapping_add(stacked.map_or(FRAME_SLOTS, |operand| Operands(operand).main()))
    }

    #[inline(always)]
    pub(super) fn read_local(&self, local: i16, word: u32) -> Slot {
        self.stack[self.position(self.local_slot(local, word))]
    }

    #[inline(always)]
    pub(super) fn locate(&self, group: &Running, at: Operand) -> usize {
        let offset = at.offset as u32;
        self.position(match at.place {
            Place::Stack | Place::Top | Place::Under | Place::Nowhere | Place::Immediate | Place::Callee => {
                group.sp.wrapping_add(offset)
            }
            Place::Local => self.local_slot(group.local, offset),
            Place::Link => self.frame.pointer.wrapping_add(offset),
            Place::Arguments => self.first_argument().wrapping_add(offset),
            Place::VirtualReceiver => group.sp.wrapping_sub(group.operand >> (16 + VTABLE_INDEX_BITS)),
            Place::InterfaceReceiver => group.sp.wrapping_sub((group.operand >> 8) & 255),
            Place::Window => self.low.wrapping_add(offset),
            Place::Indexed => self.index,
            Place::Main => self.first_argument().wrapping_add(Operands(group.operand).main() + offset),
            Place::Left => self.first_argument().wrapping_add(Operands(group.operand).left() + offset),
            Place::Right => self.first_argument().wrapping_add(Operands(group.operand).right() + offset),
        })
    }

    #[inline(always)]
    pub(super) fn read(&self, group: &Running, at: Operand) -> Slot {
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
                Immediate::HighIndex => group.operand & 0xffff_0000,
                Immediate::Small => Operands(group.operand).small() as u32,
                Immediate::Pointer => Operands(group.operand).pointer(),
            }),
            _ => self.stack[self.locate(group, at)],
        }
    }

    #[inline(always)]
    pub(super) fn address(group: &Running, uop: &Uop, a: u32, b: u32) -> u32 {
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
    pub(super) fn store_data(&self, access: Access, b: Slot) -> u32 {
        let value = b as u32;
        match access {
            Access::StoreTag => (b >> 32) as u32,
            Access::StoreHalf => (value & 0xffff) * 0x0001_0001,
            Access::StoreByteOrBit if self.boolean_array => (value & 1) * 0x0101_0101,
            Access::StoreByte | Access::StoreByteOrBit => (value & 0xff) * 0x0101_0101,
            _ => value,
        }
    }
}
