//! Compares a word of memory with operand B, for the accesses that only check something.

use crate::prelude::*;

/// Says whether a `Bounds` or a `Hub` access faults, given its word. It has no registers. Synthesis keeps it
/// apart, and so makes it as shallow as it can be: it doesn't know how late the word comes.
#[derive(LogicBlock, Default)]
pub struct Check {
    pub access: Signal<In, Access>,
    /// An array's length with its flag, or an object's hub.
    pub word: Signal<In, Word>,
    /// The index, or the hub that is expected.
    pub b: Signal<In, Word>,
    pub fails: Signal<Out, Bit>,
    runs_fused_code: Parameter<1>,
    hub: Signal<Local, Bits<WORD_ADDRESS_BITS>>,
}

impl Check {
    pub fn new(config: &Config) -> Self {
        Check { runs_fused_code: Parameter::new(config.optimiser.into()), ..Default::default() }
    }
}

impl Logic for Check {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("(* keep_hierarchy *)");
        self.hub.next = self.word.val().get_bits::<WORD_ADDRESS_BITS>(2);
        self.fails.next = (self.access.val() == Access::Bounds && self.b.val() >= (self.word.val() & LENGTH_MASK))
            || (self.runs_fused_code.val().any()
                && self.access.val() == Access::Hub
                && self.hub.val().any()
                && self.hub.val() != self.b.val().get_bits::<WORD_ADDRESS_BITS>(2));
    }
}
