//! The write barrier. It notices a reference into the nursery that is stored below it, and stops the next group
//! so that microcode can remember where.

use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Barrier {
    pub clock: Signal<In, Clock>,
    pub frozen: Signal<In, Bit>,
    /// These four are execute's. Its micro-op is real, starts, and nothing before it faults.
    pub starts: Signal<In, Bit>,
    pub control: Signal<In, Control>,
    pub a: Signal<In, Word>,
    pub b: Signal<In, Tagged>,
    /// These two are the memory stage's.
    pub proceeds: Signal<In, Bit>,
    pub address: Signal<In, Word>,
    pub flush: Signal<In, Flush>,
    pub has_crossed: Signal<Out, Bit>,
    pub crossing: Signal<Out, Bits<ADDRESS_BITS>>,
    nursery: DFF<Line>,
    crosses: DFF<Bit>,
    crossed: DFF<Bit>,
    slot: DFF<Bits<ADDRESS_BITS>>,
}

impl Logic for Barrier {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("The write barrier: notices a reference into the nursery that is stored below it.");
        dff_setup!(self, clock, nursery, crosses, crossed, slot);
        self.has_crossed.next = self.crossed.q.val();
        self.crossing.next = self.slot.q.val();
        if !self.frozen.val() {
            self.crosses.d.next = self.control.val() == Control::Barrier
                && self.b.val().get_bit(32)
                && self.b.val().get_bits::<LINE_BITS>(LINE_SHIFT) >= self.nursery.q.val()
                && self.a.val().get_bits::<LINE_BITS>(LINE_SHIFT) < self.nursery.q.val();
        }
        if self.proceeds.val() && self.crosses.q.val() {
            self.slot.d.next = self.address.val().get_bits::<ADDRESS_BITS>(0);
            self.crossed.d.next = true;
        }
        if self.starts.val() && self.control.val() == Control::SetNursery {
            self.nursery.d.next = self.a.val().get_bits::<LINE_BITS>(LINE_SHIFT);
        }
        if self.flush.val().active
            && (self.flush.val().fault == Fault::Remember || self.flush.val().fault == Fault::Reset)
        {
            self.crossed.d.next = false;
        }
    }
}
