//! One micro-op. All of this is inlined with the micro-op as a constant, which leaves only the work it asks for.

use super::alu::{LowWord, compute};
use super::calls::Callee;
use super::{Frame, Slot, State, tally};
use crate::isa::devices::bus_address;
use crate::isa::engine::{Event, Host, SlotWrite, Store};
use crate::isa::faults::{Activity, Fault};
use crate::isa::fused::Operands;
use crate::isa::layout::*;
use crate::microcode::control::{Access, Alu, Control, Place, Tag};
use crate::microcode::fpu::{Operation, evaluate};
use crate::microcode::timing::DIVIDE_PENALTY;
use crate::microcode::uop::Uop;
use crate::microcode::{form_in, routine_on};

/// Step `I` of routine `R`. As a type, it lets the compiler drop what a step doesn't need before it inlines the rest,
/// which saves minutes.
pub struct UopAt<const R: usize, const FPU: bool, const I: usize>;

pub trait Known {
    const UOP: Uop;
    const IS_FUSED: bool;
}

impl<const R: usize, const FPU: bool, const I: usize> Known for UopAt<R, FPU, I> {
    const UOP: Uop = routine_on(R, FPU).steps[I];
    const IS_FUSED: bool = form_in(R).is_some();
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
    /// The bytecodes that a fused instruction stands for.
    pub weight: u64,
    /// As the consumer sees it: higher if a producer is folded in.
    pub sp: u32,
    /// The producer's top slot, and the one under it.
    pub produced: Option<[Slot; 2]>,
    pub low_word: LowWord,
    /// The low words of the FPU's operands, and the high word of its result.
    pub fpu_lows: [u32; 2],
    pub fpu_high: u32,
    /// The B of the step before.
    pub previous_b: u32,
    pub callee: Callee,
    /// Where the next group is, unless it follows this one.
    pub target: Option<u32>,
    /// The next group's frame and stack pointer, if the frame changes.
    pub new_frame: Option<(Frame, u32)>,
    /// What its steps add to the tally.
    pub tally: u64,
    pub is_observed: bool,
    pub producer: Option<u8>,
}

pub enum Flow {
    Next,
    Step(u8),
    /// The group ends before its routine does.
    Last,
    /// The group ends, and fetch has gone the wrong way.
    Redirect,
    Fault(Fault),
}

impl State {
    /// Waits for the FPU or the divider, and returns the low word. There is none for a divisor of zero.
    #[inline(always)]
    fn operate<S: Known>(&mut self, group: &mut Running, a: u32, b: u32) -> Option<u32> {
        let mut uop = S::UOP;
        if const { S::IS_FUSED && matches!(S::UOP.alu, Alu::Fpu) } {
            uop.operation = Operation::ALL.get(Operands(group.operand).operation()).copied().unwrap_or(uop.operation);
        }
        let [a, b] = [(a, 0), (b, 1)].map(|(high, at)| (u64::from(high) << 32) | u64::from(group.fpu_lows[at]));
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
            && (slot_b >> 32) != 0
            && (a & ADDRESS_MASK) < self.nursery
            && (b & ADDRESS_MASK) >= self.nursery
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
            _ if const { S::UOP.operates() } => match self.operate::<S>(group, a, b) {
                Some(low) => low,
                None => return Flow::Fault(Fault::DivideByZero),
            },
            Alu::FpuHigh => group.fpu_high,
            alu => compute(alu, a, b, &mut group.low_word),
        };
        let address = if matches!(uop.access, Access::Bounds) { a.wrapping_add(ARRAY_LENGTH) } else { address };
        if const { !matches!(S::UOP.access, Access::Nothing) } {
            let data = match uop.access {
                Access::StoreJoined => {
                    (((u64::from(b) << 32) | u64::from(group.previous_b)) >> (8 * (address % 4))) as u32
                }
                access => self.store_data(access, slot_b),
            };
            let loaded = self.access(host, &mut group.cycle, uop.access, address, data);
            group.tally += tally::ACCESS;
            if uop.access.loads() {
                value = loaded;
            } else if (matches!(uop.access, Access::Bounds) && b >= loaded)
                || (matches!(uop.access, Access::Hub) && b != loaded && loaded != 0)
            {
                return Flow::Fault(Fault::Bounds);
            }
            if group.is_observed && uop.access.stored_bytes() > 0 {
                let (address, bytes) = (bus_address(address), uop.access.stored_bytes());
                self.log(group.cycle, Event::Store(Store { address, value: data, bytes }));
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
                self.log(
                    group.cycle,
                    Event::Write(SlotWrite { index: position as u32, value, is_reference: tag != 0 }),
                );
            }
        }
        if group.is_observed {
            self.log_span(Activity::Execute, 1, bus_address(address));
        }
        group.cycle += 1;
        group.previous_b = b;
        flow
    }
}
