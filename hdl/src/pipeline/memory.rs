//! Stage 5: finishes loads and products, checks bounds, stores on a hit, acts on branches, and says what else the
//! micro-op must wait for.

use super::aligner::Aligner;
use super::check::Check;
use super::late::Late;
use crate::prelude::*;

/// Stage 5: finishes loads and products, checks bounds, stores on a hit, and acts on branches.
///
/// It never waits. It says in `need` what the micro-op may wait for in commit. The timer and the write barrier stop a
/// group here.
#[derive(LogicBlock, Default)]
pub struct Memory {
    pub clock: Signal<In, Clock>,
    pub frozen: Signal<In, Bit>,
    /// Commit takes a fault in this cycle.
    pub flushed: Signal<In, Bit>,
    /// The alarm rings.
    pub interrupt: Signal<In, Bit>,
    /// The write barrier has a store to be remembered.
    pub has_crossed: Signal<In, Bit>,
    pub next_outcome: Signal<In, Outcome>,
    pub next_redirect: Signal<In, Redirect>,
    pub group: Signal<In, Group>,
    pub uop: Signal<In, MicroOp>,
    pub product: Signal<In, Bits<64>>,
    /// The high word of the FPU's last result.
    pub fpu_high: Signal<In, Word>,
    /// The data cache's word for this micro-op's address.
    pub cached_word: Signal<In, Word>,
    /// The data cache has that word's line. It comes late.
    pub has_line: Signal<In, Bit>,
    /// The word itself is still on its way.
    pub is_awaited: Signal<In, Bit>,
    /// A refill has the data cache's write port.
    pub is_refilling: Signal<In, Bit>,
    /// The last `Bounds` saw a `boolean[]`.
    pub boolean_array: Signal<In, Bit>,
    /// The result for forwarding, unless it is late.
    pub early_result: Signal<Out, Tagged>,
    /// It lacks what a load gives, which comes later, in `loaded`.
    pub outcome: Signal<Out, Outcome>,
    pub loaded: Signal<Out, Word>,
    pub redirect: Signal<Out, Redirect>,
    /// The micro-op faults. This leaves out bounds and hubs, whose check is late and whose next step is harmless.
    pub faults: Signal<Out, Bit>,
    /// The micro-op moves on in this cycle without `faults`.
    pub proceeds: Signal<Out, Bit>,
    /// Operand B as it came.
    pub b: Signal<Out, Word>,
    /// The micro-op makes an access to the data cache.
    pub accesses: Signal<Out, Bit>,
    /// The data cache should take the store if it hits.
    pub stores: Signal<Out, Bit>,
    /// The bytes of the word that a store writes.
    pub lanes: Signal<Out, Bits<4>>,
    /// `Execute`, or the stall that it needs if the data cache lacks its line.
    pub need: Signal<Out, Activity>,
    /// With the line, it needs no stall.
    pub is_content_with_line: Signal<Out, Bit>,
    aligner: Aligner,
    check: Check,
    fault_choice: Late<1>,
    held: DFF<Outcome>,
    held_redirect: DFF<Redirect>,
    /// The B of the micro-op before.
    previous_b: DFF<Word>,
    value: Signal<Local, Word>,
    octet: Signal<Local, Word>,
    is_device: Signal<Local, Bit>,
    is_interrupted: Signal<Local, Bit>,
    must_remember: Signal<Local, Bit>,
    has_checked_word: Signal<Local, Bit>,
}

impl Memory {
    pub fn new(config: &Config) -> Self {
        Memory { check: Check::new(config), ..Default::default() }
    }
}

impl Logic for Memory {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, held, held_redirect, previous_b);
        if !self.frozen.val() {
            self.held.d.next = self.next_outcome.val();
            self.held_redirect.d.next = self.next_redirect.val();
            self.previous_b.d.next = self.held.q.val().data;
        }
        self.redirect.next = self.held_redirect.q.val();
        self.b.next = self.held.q.val().data;
        self.early_result.next = self.held.q.val().result;
        self.aligner.access.next = self.uop.val().access;
        self.aligner.address.next = self.held.q.val().address;
        self.aligner.word.next = self.cached_word.val();
        self.loaded.next = self.aligner.value.val();
        if self.uop.val().alu == Alu::Mul {
            self.value.next = self.product.val().get_bits::<32>(0);
        } else if self.uop.val().alu == Alu::MulHigh {
            self.value.next = self.product.val().get_bits::<32>(32);
        } else if self.uop.val().alu == Alu::FpuHigh {
            self.value.next = self.fpu_high.val();
        } else {
            self.value.next = self.held.q.val().result.get_bits::<32>(0);
        }
        self.outcome.next = self.held.q.val();
        self.outcome.next.result = (self.held.q.val().result & 0x1_0000_0000_u64) | bit_cast::<33, _>(self.value.val());

        self.octet.next = self.held.q.val().data & 0xff;
        if self.uop.val().access == Access::StoreByteOrBit && self.boolean_array.val() {
            self.octet.next = self.held.q.val().data & 1;
        }
        self.lanes.next = 15.into();
        if self.uop.val().access == Access::StoreByte || self.uop.val().access == Access::StoreByteOrBit {
            self.outcome.next.data =
                self.octet.val() | (self.octet.val() << 8) | (self.octet.val() << 16) | (self.octet.val() << 24);
            self.lanes.next = bit_cast::<4, 1>(true.into()) << self.held.q.val().address.get_bits::<2>(0);
        } else if self.uop.val().access == Access::StoreHalf {
            self.outcome.next.data = (self.held.q.val().data & 0xffff) | (self.held.q.val().data << 16);
            self.lanes.next = 3.into();
            if self.held.q.val().address.get_bit(1) {
                self.lanes.next = 12.into();
            }
        } else if self.uop.val().access == Access::StoreJoined {
            self.outcome.next.data = (((bit_cast::<64, _>(self.held.q.val().data) << 32)
                | bit_cast::<64, _>(self.previous_b.q.val()))
                >> (bit_cast::<5, _>(self.held.q.val().address.get_bits::<2>(0)) << 3))
                .get_bits::<32>(0);
        }

        self.is_device.next = self.held.q.val().address.get_bit(IO_BIT);
        // Not a stage earlier: from here, the cycle in which the micro-op reaches the last stage is certain.
        self.is_interrupted.next = self.interrupt.val() && self.held.q.val().yields_to_timer;
        self.must_remember.next = self.has_crossed.val() && self.held.q.val().yields_to_barrier;
        if self.must_remember.val() {
            self.outcome.next.fault = Fault::Remember;
        } else if self.is_interrupted.val() {
            self.outcome.next.fault = Fault::Timer;
        }
        self.faults.next = self.group.val().valid
            && (self.held.q.val().fault != Fault::None || self.is_interrupted.val() || self.must_remember.val());
        self.check.access.next = self.uop.val().access;
        self.check.word.next = self.cached_word.val();
        self.check.b.next = self.held.q.val().data;
        self.has_checked_word.next =
            self.group.val().valid && self.has_line.val() && !self.is_awaited.val() && !self.is_device.val();
        self.fault_choice.chooses.next = self.check.fails.val();
        self.fault_choice.chosen.next =
            bit_cast::<1, 1>((!self.flushed.val() && (self.faults.val() || self.has_checked_word.val())).into());
        self.fault_choice.other.next = bit_cast::<1, 1>((!self.flushed.val() && self.faults.val()).into());
        self.outcome.next.faults = self.fault_choice.value.val().any();
        self.outcome.next.of_booleans = self.cached_word.val().get_bit(BOOLEAN_ARRAY_BIT);
        self.proceeds.next = self.group.val().valid && !(self.faults.val() || self.flushed.val() || self.frozen.val());
        self.outcome.next.has_line = self.has_line.val();
        self.accesses.next = self.proceeds.val() && self.uop.val().access != Access::Nothing && !self.is_device.val();
        self.stores.next =
            self.proceeds.val() && self.uop.val().stores && !self.is_device.val() && !self.is_refilling.val();
        self.need.next = Activity::Execute;
        self.is_content_with_line.next = false;
        if self.group.val().valid && !self.flushed.val() {
            if self.held.q.val().fault == Fault::Fetch {
                self.need.next = Activity::InstructionCache;
            } else if !self.faults.val() {
                if self.uop.val().alu == Alu::Div || self.uop.val().alu == Alu::Rem {
                    self.need.next = Activity::Divide;
                } else if self.uop.val().alu == Alu::Fpu {
                    self.need.next = Activity::Fpu;
                } else if self.uop.val().access != Access::Nothing {
                    if self.is_device.val() {
                        self.need.next = Activity::Device;
                    } else if self.uop.val().access == Access::Publish {
                        self.need.next = Activity::Patch;
                    } else {
                        self.need.next = Activity::DataCache;
                        self.is_content_with_line.next = !self.is_awaited.val()
                            && self.uop.val().access != Access::ClearLine
                            && !(self.uop.val().stores && self.is_refilling.val());
                    }
                }
            }
        }
    }
}
