//! Stage 1: the instruction cache, and the choice of the next address.
//!
//! Even and odd words are in separate banks, so that any address yields the word that holds it and the next.

use super::code_bank::CodeBank;
use super::code_tags::CodeTags;
use super::next_address::NextAddress;
use super::predecode::Predecoder;
use super::predictor::Predictor;
use super::window::Window;
use crate::prelude::*;

/// Stage 1: reads a group from the instruction cache, and chooses the next address.
///
/// `fetched` holds until decode takes it or a later stage jumps. A group whose line is absent is marked, and goes down
/// the pipeline like any other, so only a group that really runs causes a refill.
#[derive(LogicBlock, Default)]
pub struct Fetch {
    pub clock: Signal<In, Clock>,
    pub frozen: Signal<In, Bit>,
    pub early_jump: Signal<In, EarlyJump>,
    pub steering: Signal<In, Steering>,
    pub redirect: Signal<In, Redirect>,
    /// Decode takes the group.
    pub advances: Signal<In, Bit>,
    /// The memory stage's group.
    pub resolved: Signal<In, Group>,
    /// The memory stage's group is a branch that will commit.
    pub resolves: Signal<In, Bit>,
    /// What the stall unit writes to the instruction cache. It takes effect a cycle later.
    pub next_refill: Signal<In, Maintenance>,
    pub forgetting: Signal<In, Forgetting>,
    pub fetched: Signal<Out, Fetched>,
    /// The opcode that chooses the routine of `fetched`, ready a level of logic sooner.
    pub opcode: Signal<Out, SplitOpcode>,
    /// A cycle late, which the flush after a miss hides.
    refill: DFF<Maintenance>,
    predecoder: Predecoder,
    code_bank: [CodeBank; 2],
    code_tags: CodeTags,
    window: Window,
    predictor: Predictor,
    next_address: NextAddress,
    pc: DFF<Pc>,
    /// The low bits of `pc` + 4.
    ahead: DFF<Bits<16>>,
    moves: Signal<Local, Bit>,
}

impl Fetch {
    pub fn new(config: &Config) -> Self {
        Fetch {
            predecoder: Predecoder::new(config),
            code_bank: std::array::from_fn(|_| CodeBank::new(config)),
            code_tags: CodeTags::new(config),
            window: Window::new(config),
            predictor: Predictor::new(config),
            ..Default::default()
        }
    }
}

impl Logic for Fetch {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, pc, ahead, refill);
        clock!(self, clock, predecoder, code_tags, predictor);
        self.refill.d.next = self.next_refill.val();

        // The even word is in the line of `pc` + 4, and the odd one in that of `pc`.
        self.code_bank[0].line.next = ((self.pc.q.val() + 4).get_bits::<LINE_BITS>(LINE_SHIFT) & 0x1f_f800)
            | bit_cast::<LINE_BITS, _>(self.ahead.q.val() >> LINE_ADDRESS_SHIFT);
        self.code_bank[1].line.next = self.pc.q.val().get_bits::<LINE_BITS>(LINE_SHIFT);
        self.window.pc.next = self.pc.q.val();
        for i in 0..2 {
            self.window.even[i].next = self.code_bank[0].code[i].val();
            self.window.odd[i].next = self.code_bank[1].code[i].val();
        }
        self.window.even_way.next = self.code_bank[0].way.val();
        self.window.odd_way.next = self.code_bank[1].way.val();
        self.code_tags.pc.next = self.pc.q.val();
        self.code_tags.ahead.next = self.ahead.q.val();
        self.code_tags.refill.next = self.refill.q.val();
        self.fetched.next.pc = self.pc.q.val();
        self.fetched.next.bytes = self.window.bytes.val();
        self.fetched.next.routine =
            bit_cast::<ROUTINE_BITS, _>(self.window.opcode.val().near | self.window.opcode.val().far);
        if self.window.opcode.val().is_fused {
            self.fetched.next.routine =
                bit_cast::<ROUTINE_BITS, _>(self.window.opcode.val().near | self.window.opcode.val().far)
                    | FIRST_FUSED_ROUTINE;
        }
        self.opcode.next = self.window.opcode.val();
        self.fetched.next.local = self.window.local_index.val();
        self.fetched.next.producer_length = self.window.producer_length.val();
        self.fetched.next.length = self.window.length.val();
        self.fetched.next.first_absent = self.code_tags.first_absent.val();
        self.fetched.next.second_absent = self.code_tags.second_absent.val();
        self.fetched.next.is_known = self.predictor.is_known.val();
        self.fetched.next.predicted = self.predictor.taken.val();

        self.next_address.pc.next = self.pc.q.val();
        self.next_address.ahead.next = self.ahead.q.val();
        self.next_address.stride.next = self.window.stride.val();
        self.next_address.distance.next = self.predictor.distance.val();
        self.next_address.redirect.next = self.redirect.val();
        self.next_address.steering.next = self.steering.val();
        self.next_address.early_jump.next = self.early_jump.val();
        self.next_address.follows_prediction.next = self.predictor.is_followed.val();
        self.next_address.leaves.next = self.predictor.leaves.val();
        self.moves.next = !self.frozen.val() && (self.next_address.jumps.val() || self.advances.val());
        if self.moves.val() {
            self.pc.d.next = self.next_address.next_pc.val();
            self.ahead.d.next = self.next_address.next_ahead.val();
        }
        self.code_bank[0].read_index.next = bit_cast::<14, _>(self.next_address.next_ahead.val() >> 3);
        self.code_bank[1].read_index.next = self.next_address.next_pc.val().get_bits::<14>(3);

        self.predictor.refill.next = self.refill.q.val();
        self.predictor.forgetting.next = self.forgetting.val();
        self.predictor.moves.next = self.moves.val();
        self.predictor.next_pc.next = self.next_address.next_pc.val();
        self.predictor.pc.next = self.pc.q.val();
        self.predictor.jumps.next = self.next_address.jumps.val();
        self.predictor.group.next = self.resolved.val();
        self.predictor.resolves.next = self.resolves.val();
        self.predictor.redirect.next = self.redirect.val();

        self.predecoder.refill.next = self.refill.q.val();
        self.code_bank[0].write.next = self.predecoder.writes.val() && !self.predecoder.word.val().get_bit(0);
        self.code_bank[1].write.next = self.predecoder.writes.val() && self.predecoder.word.val().get_bit(0);
        for i in 0..2 {
            self.code_bank[i].clock.next = self.clock.val();
            self.code_bank[i].refill.next = self.refill.q.val();
            self.code_bank[i].refill_way.next = self.code_tags.refill_way.val();
            self.code_bank[i].read.next = self.moves.val();
            self.code_bank[i].write_index.next = self.predecoder.word.val().get_bits::<14>(1);
            self.code_bank[i].write_data.next = self.predecoder.code.val();
        }
    }
}
