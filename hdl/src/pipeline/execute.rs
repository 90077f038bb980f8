//! Stage 4: forwarding, arithmetic, addresses, branches and most faults.

use super::arithmetic::Arithmetic;
use super::frames::Frames;
use super::multiplier::Multiplier;
use crate::fpu::Operation;
use crate::prelude::*;

/// Stage 4: takes forwarded operands, computes results and addresses, decides branches, and finds faults.
///
/// A fault only travels on in `outcome`, and commit takes it. The frame may change before that, and the flush restores
/// it.
#[derive(LogicBlock, Default)]
pub struct Execute {
    pub clock: Signal<In, Clock>,
    pub frozen: Signal<In, Bit>,
    /// A micro-op in memory or commit faults.
    pub older_faults: Signal<In, Bit>,
    /// The memory stage has found that this micro-op is on the wrong path.
    pub off_path: Signal<In, Bit>,
    pub flush: Signal<In, Flush>,
    /// The call cache lacks the method, if this is a call.
    pub misses_callee: Signal<In, Bit>,
    pub next_operands: Signal<In, Operands>,
    pub group: Signal<In, Group>,
    pub uop: Signal<In, MicroOp>,
    /// The result of the micro-op in memory, for forwarding.
    pub memory_result: Signal<In, Tagged>,
    /// The result of the micro-op in commit, for forwarding.
    pub commit_result: Signal<In, Tagged>,
    pub outcome: Signal<Out, Outcome>,
    pub steering: Signal<Out, Steering>,
    pub frame: Signal<Out, Frame>,
    /// The memory stage acts on it, a cycle later.
    pub redirect: Signal<Out, Redirect>,
    /// The micro-op is real, moves on in this cycle, and nothing before it faults.
    pub proceeds: Signal<Out, Bit>,
    /// `proceeds`, and nothing keeps its group from starting.
    pub starts: Signal<Out, Bit>,
    /// Operand A, after forwarding.
    pub a: Signal<Out, Word>,
    /// Operand B, after forwarding.
    pub b: Signal<Out, Word>,
    pub tagged_b: Signal<Out, Tagged>,
    /// The micro-op's address.
    pub address: Signal<Out, Word>,
    /// The address of array A's length, which `Bounds` loads instead.
    pub length_address: Signal<Out, Word>,
    pub displacement: Signal<Out, Bits<20>>,
    /// For the micro-op now in the memory stage.
    pub product: Signal<Out, Bits<64>>,
    arithmetic: Arithmetic,
    multiplier: Multiplier,
    frames: Frames,
    operands: DFF<Operands>,
    /// Of the micro-op before: a divisor's low word.
    b_was_zero: DFF<Bit>,
    tagged_a: Signal<Local, Tagged>,
    scaled: Signal<Local, Word>,
    tag: Signal<Local, Bit>,
    is_on_path: Signal<Local, Bit>,
    operation: Signal<Local, Operation>,
    lacks_divisor: Signal<Local, Bit>,
}

impl Execute {
    pub fn new(config: &Config) -> Self {
        Execute { frames: Frames::new(config), ..Default::default() }
    }
}

impl Logic for Execute {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, operands, b_was_zero);
        clock!(self, clock, arithmetic, multiplier, frames);
        if !self.frozen.val() {
            self.operands.d.next = self.next_operands.val();
        }
        if self.operands.q.val().a_from_memory {
            self.tagged_a.next = self.memory_result.val();
        } else if self.operands.q.val().a_from_commit {
            self.tagged_a.next = self.commit_result.val();
        } else {
            self.tagged_a.next = self.operands.q.val().a;
        }
        if self.operands.q.val().b_from_memory {
            self.tagged_b.next = self.memory_result.val();
        } else if self.operands.q.val().b_from_commit {
            self.tagged_b.next = self.commit_result.val();
        } else {
            self.tagged_b.next = self.operands.q.val().b;
        }
        self.a.next = self.tagged_a.val().get_bits::<32>(0);
        self.b.next = self.tagged_b.val().get_bits::<32>(0);

        match self.uop.val().scale {
            Scale::One => self.scaled.next = self.b.val(),
            Scale::Two => self.scaled.next = self.b.val() << 1,
            Scale::Four => self.scaled.next = self.b.val() << 2,
            Scale::Eight => self.scaled.next = self.b.val() << 3,
            _ => self.scaled.next = 0.into(),
        }
        self.address.next = self.a.val()
            + self.scaled.val()
            + bits_from_signed::<32, _>(signed_cast(self.operands.q.val().displacement));
        self.length_address.next = self.a.val() + ARRAY_LENGTH;

        self.arithmetic.frozen.next = self.frozen.val();
        self.arithmetic.alu.next = self.uop.val().alu;
        self.arithmetic.condition.next = self.uop.val().condition;
        self.arithmetic.a.next = self.tagged_a.val();
        self.arithmetic.b.next = self.b.val();
        self.arithmetic.address.next = self.address.val();
        self.multiplier.frozen.next = self.frozen.val();
        self.multiplier.a.next = self.a.val();
        self.multiplier.b.next = self.b.val();
        self.product.next = self.multiplier.product.val();
        self.is_on_path.next = self.group.val().valid && !self.off_path.val();
        self.proceeds.next = self.is_on_path.val() && !self.frozen.val() && !self.older_faults.val();
        self.frames.proceeds.next = self.proceeds.val();
        self.frames.flush.next = self.flush.val();
        self.frames.group.next = self.group.val();
        self.frames.uop.next = self.uop.val();
        self.frames.a.next = self.a.val();
        self.frames.b.next = self.b.val();
        self.frames.address.next = self.address.val();
        self.frame.next = self.frames.frame.val();
        self.starts.next = self.proceeds.val() && self.frames.obstacle.val() == Fault::None;
        self.displacement.next = self.operands.q.val().displacement;

        // A micro-op that faults may steer all the same: the flush undoes that.
        self.steering.next.jumps = self.is_on_path.val() && self.uop.val().control == Control::Jump;
        self.steering.next.target = self.a.val().get_bits::<PC_BITS>(0);
        self.steering.next.sets_sp = self.is_on_path.val() && self.frames.changes_frame.val();
        self.steering.next.sp = self.frames.sp.val();
        self.redirect.next.ends_group = self.is_on_path.val()
            && !self.flush.val().active
            && (self.uop.val().control == Control::Branch || self.uop.val().control == Control::Finish)
            && self.arithmetic.holds.val() != self.group.val().predicted;
        self.redirect.next.target = self.operands.q.val().target;
        self.redirect.next.sp =
            self.group.val().consumer_sp + bits_from_signed::<SLOT_BITS, _>(signed_cast(self.uop.val().pushes));
        self.redirect.next.steps = self.is_on_path.val()
            && !self.flush.val().active
            && self.uop.val().control == Control::Step
            && self.arithmetic.holds.val();
        self.redirect.next.step_target = self.uop.val().literal.get_bits::<MICRO_ADDRESS_BITS>(0);

        match self.uop.val().tag {
            Tag::Clear => self.tag.next = false,
            Tag::Set => self.tag.next = true,
            Tag::OfA => self.tag.next = self.tagged_a.val().get_bit(32),
            _ => self.tag.next = self.b.val().get_bit(0),
        }
        self.outcome.next.result =
            (bit_cast::<33, 1>(self.tag.val().into()) << 32) | bit_cast::<33, _>(self.arithmetic.result.val());
        self.outcome.next.address = self.address.val();
        if self.uop.val().access == Access::Bounds {
            self.outcome.next.address = self.length_address.val();
        }
        self.outcome.next.data = self.b.val();
        if self.uop.val().access == Access::StoreTag {
            self.outcome.next.data = bit_cast::<32, _>(self.tagged_b.val().get_bits::<1>(32));
        }
        self.outcome.next.frame = bit_cast::<32, _>(self.frame.val().pointer)
            | (bit_cast::<32, _>(self.frame.val().arguments) << ARGUMENTS_SHIFT);
        self.outcome.next.low = self.frame.val().low;
        self.outcome.next.ends_group = self.uop.val().last || self.redirect.val().ends_group;
        self.outcome.next.faults = false;
        self.outcome.next.of_booleans = false;
        self.outcome.next.has_line = false;
        self.outcome.next.yields_to_barrier = self.group.val().first
            && self.frames.obstacle.val() != Fault::Fetch
            && self.frames.obstacle.val() != Fault::Spill;
        self.outcome.next.yields_to_timer = self.group.val().first
            && self.group.val().polls
            && !self.group.val().pc.get_bit(ADDRESS_BITS)
            && (self.frames.obstacle.val() == Fault::None || self.frames.obstacle.val() == Fault::FarSlot);
        if !self.frozen.val() {
            self.b_was_zero.d.next = !self.b.val().any();
        }
        self.operation.next = self.uop.val().literal.get_bits::<OPERATION_BITS>(0);
        self.lacks_divisor.next = !self.b.val().any()
            && (self.uop.val().alu == Alu::Div
                || self.uop.val().alu == Alu::Rem
                || (self.b_was_zero.q.val()
                    && self.uop.val().alu == Alu::Fpu
                    && (self.operation.val() == LONG_QUOTIENT || self.operation.val() == LONG_REMAINDER)));
        if self.frames.obstacle.val() != Fault::None {
            self.outcome.next.fault = self.frames.obstacle.val();
        } else if self.uop.val().checks_null && !self.a.val().any() {
            self.outcome.next.fault = Fault::NullPointer;
        } else if self.uop.val().control == Control::Call && self.misses_callee.val() {
            self.outcome.next.fault = Fault::Callee;
        } else if self.uop.val().control == Control::CallByHub && self.misses_callee.val() {
            self.outcome.next.fault = Fault::Receiver;
        } else if self.lacks_divisor.val() {
            self.outcome.next.fault = Fault::DivideByZero;
        } else if self.frames.overflows.val() {
            self.outcome.next.fault = Fault::StackOverflow;
        } else if self.uop.val().control == Control::Assist && self.arithmetic.holds.val() {
            self.outcome.next.fault = Fault::Assist;
        } else if self.uop.val().control == Control::Defer && self.arithmetic.holds.val() {
            self.outcome.next.fault = Fault::Defer;
        } else {
            self.outcome.next.fault = Fault::None;
        }
    }
}
