//! The write barrier. It notices a reference into the nursery that is stored below it, and stops the next group
//! so that microcode can remember where.

use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Barrier {
    pub clock: Signal<In, Clock>,
    /// The micro-op in execute is real, moves on in this cycle, and neither it nor one before it faults.
    pub proceeds: Signal<In, Bit>,
    /// The crossing is being remembered, or its store was interrupted a stage later.
    pub forgets: Signal<In, Bit>,
    pub control: Signal<In, Control>,
    pub a: Signal<In, Word>,
    pub b: Signal<In, Tagged>,
    pub address: Signal<In, Word>,
    pub has_crossed: Signal<Out, Bit>,
    pub crossing: Signal<Out, Bits<ADDRESS_BITS>>,
    nursery: DFF<Line>,
    crossed: DFF<Bit>,
    slot: DFF<Bits<ADDRESS_BITS>>,
}

impl Logic for Barrier {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("The write barrier: notices a reference into the nursery that is stored below it.");
        dff_setup!(self, clock, nursery, crossed, slot);
        self.has_crossed.next = self.crossed.q.val();
        self.crossing.next = self.slot.q.val();
        if self.proceeds.val() && self.control.val() == Control::Barrier {
            self.slot.d.next = self.address.val().get_bits::<ADDRESS_BITS>(0);
            self.crossed.d.next = self.b.val().get_bit(32)
                && self.b.val().get_bits::<LINE_BITS>(LINE_SHIFT) >= self.nursery.q.val()
                && self.a.val().get_bits::<LINE_BITS>(LINE_SHIFT) < self.nursery.q.val();
        }
        if self.proceeds.val() && self.control.val() == Control::SetNursery {
            self.nursery.d.next = self.a.val().get_bits::<LINE_BITS>(LINE_SHIFT);
        }
        if self.forgets.val() {
            self.crossed.d.next = false;
        }
    }
}
