//! What decode reads from the bytes of a fused instruction. `cezve_cpu::isa::fused` has their format.

use crate::prelude::*;

bundles! {
    /// The stack-cache positions of the slots that a fused instruction names.
    Named { main: Position, left: Position, right: Position }
}

/// Says whether decode's group is a fused instruction, and finds its slots and its stack pointer.
///
/// All its inputs come from registers, so its results are ready before the microcode word is.
#[derive(LogicBlock, Default)]
pub struct FusedOperands {
    pub group: Signal<In, Fetched>,
    pub frame: Signal<In, Frame>,
    /// A fault's routine is not, though it has the address of the instruction that faulted.
    pub is_fused: Signal<Out, Bit>,
    pub low_words: Signal<Out, Named>,
    /// The slots after those.
    pub high_words: Signal<Out, Named>,
    pub sp: Signal<Out, Slot>,
    /// The first step needs the result of the instruction before, if that is late.
    pub waits: Signal<Out, Bit>,
    /// The timer may stop it.
    pub polls: Signal<Out, Bit>,
    /// The FPU's.
    pub operation: Signal<Out, Bits<OPERATION_BITS>>,
    runs_fused_code: Parameter<1>,
    first: Signal<Local, Position>,
    named: Signal<Local, Named>,
    height: Signal<Local, Slot>,
}

impl FusedOperands {
    pub fn new(config: &Config) -> Self {
        FusedOperands { runs_fused_code: Parameter::new(config.optimiser.into()), ..Default::default() }
    }
}

impl Logic for FusedOperands {
    #[hdl_gen]
    fn update(&mut self) {
        self.is_fused.next =
            self.runs_fused_code.val().any() && (self.group.val().routine & FIRST_FUSED_ROUTINE) == FIRST_FUSED_ROUTINE;
        self.first.next = bit_cast::<POSITION_BITS, _>(self.frame.val().first_argument);
        self.named.next.main =
            bit_cast::<POSITION_BITS, _>(self.group.val().bytes.get_bits::<FUSED_SLOT_BITS>(MAIN_AT));
        self.named.next.left =
            bit_cast::<POSITION_BITS, _>(self.group.val().bytes.get_bits::<FUSED_SLOT_BITS>(LEFT_AT));
        self.named.next.right =
            bit_cast::<POSITION_BITS, _>(self.group.val().bytes.get_bits::<FUSED_SLOT_BITS>(RIGHT_AT));
        self.low_words.next.main = self.first.val() + self.named.val().main;
        self.low_words.next.left = self.first.val() + self.named.val().left;
        self.low_words.next.right = self.first.val() + self.named.val().right;
        self.high_words.next.main = self.first.val() + self.named.val().main + 1;
        self.high_words.next.left = self.first.val() + self.named.val().left + 1;
        self.high_words.next.right = self.first.val() + self.named.val().right + 1;

        self.height.next = FUSED_SLOTS.into();
        if (self.group.val().routine & FIRST_STACKED_ROUTINE) == FIRST_STACKED_ROUTINE
            && !self.group.val().first_absent
            && !self.group.val().second_absent
        {
            self.height.next = bit_cast::<SLOT_BITS, _>(self.named.val().main);
        }
        self.sp.next = self.frame.val().first_argument + self.height.val();
        self.waits.next = self.group.val().bytes.get_bit(WAITS_AT);
        self.polls.next = self.group.val().bytes.get_bit(POLLS_AT);
        self.operation.next = self.group.val().bytes.get_bits::<OPERATION_BITS>(OPERATION_AT);
    }
}
