//! Stage 1: the instruction cache, and the choice of the next address.
//!
//! Even and odd words are in separate banks, so that any address yields the word that holds it and the next.

use super::predecode::{CodeWord, EXTENT_BITS, Predecoder};
use crate::prelude::*;
use cezve_cpu::layout::LINE_BYTES;

#[derive(LogicBlock, Default)]
pub struct Fetch {
    pub clock: Signal<In, Clock>,
    pub frozen: Signal<In, Bit>,
    pub steering: Signal<In, Steering>,
    /// Decode takes the group, or redirects to a `goto`'s target.
    pub advances: Signal<In, Bit>,
    pub goes: Signal<In, Bit>,
    pub goto_target: Signal<In, Pc>,
    pub refill: Signal<In, Maintenance>,
    pub fetched: Signal<Out, Fetched>,
    tag_mask: Parameter<LINE_BITS>,
    predecoder: Predecoder,
    code_bank: [BlockRam<CodeWord>; 2],
    /// One copy for each of the two words.
    code_tags: [BlockRam<LineState>; 2],
    pc: DFF<Pc>,
    /// `pc` + 4, kept apart so that no adder follows the choice of address.
    ahead: DFF<Pc>,
    moves: Signal<Local, Bit>,
    next_pc: Signal<Local, Pc>,
    next_ahead: Signal<Local, Pc>,
    first: Signal<Local, CodeWord>,
    second: Signal<Local, Word>,
    window: Signal<Local, Bits<64>>,
    extent: Signal<Local, Bits<EXTENT_BITS>>,
    opcode: Signal<Local, Bits<8>>,
    new_tag: Signal<Local, LineState>,
    refilled_word: Signal<Local, Bits<WORD_ADDRESS_BITS>>,
}

impl Fetch {
    pub fn new(config: &Config) -> Self {
        let bytes = config.instruction_cache_bytes;
        Fetch {
            tag_mask: Parameter::new((1 << LINE_BITS) - bytes / LINE_BYTES),
            predecoder: Predecoder::new(config),
            code_bank: std::array::from_fn(|_| BlockRam::new(bytes / 8)),
            code_tags: std::array::from_fn(|_| BlockRam::new(bytes / LINE_BYTES)),
            ..Default::default()
        }
    }
}

impl Logic for Fetch {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("Stage 1: reads a group from the instruction cache, and chooses the next address.");
        dff_setup!(self, clock, pc, ahead);
        clock!(self, clock, predecoder);

        if self.pc.q.val().get_bit(2) {
            self.first.next = self.code_bank[1].read_data.val();
            self.second.next = self.code_bank[0].read_data.val().bytes;
        } else {
            self.first.next = self.code_bank[0].read_data.val();
            self.second.next = self.code_bank[1].read_data.val().bytes;
        }
        self.window.next = (bit_cast::<64, _>(self.second.val()) << 32) | bit_cast::<64, _>(self.first.val().bytes);
        self.fetched.next.bytes = self.window.val().get_bits::<40>(0);
        self.extent.next = self.first.val().extents.get_bits::<EXTENT_BITS>(0);
        for i in 1..4 {
            if self.pc.q.val().get_bits::<2>(0).index() == i {
                self.fetched.next.bytes = self.window.val().get_bits::<40>(8 * i);
                self.extent.next = self.first.val().extents.get_bits::<EXTENT_BITS>(5 * i);
            }
        }
        self.fetched.next.pc = self.pc.q.val();
        self.fetched.next.length = self.extent.val().get_bits::<3>(0);
        self.fetched.next.producer_length = self.extent.val().get_bits::<2>(3);
        self.opcode.next = self.fetched.val().bytes.get_bits::<8>(0);
        for i in 1..4 {
            if self.fetched.val().producer_length.index() == i {
                self.opcode.next = self.fetched.val().bytes.get_bits::<8>(8 * i);
            }
        }
        self.fetched.next.routine = bit_cast::<9, _>(self.opcode.val());
        self.fetched.next.first_absent = !self.code_tags[0].read_data.val().valid
            || self.code_tags[0].read_data.val().line
                != self.pc.q.val().get_bits::<LINE_BITS>(LINE_SHIFT) & self.tag_mask.val();
        self.fetched.next.second_absent = !self.code_tags[1].read_data.val().valid
            || self.code_tags[1].read_data.val().line
                != self.ahead.q.val().get_bits::<LINE_BITS>(LINE_SHIFT) & self.tag_mask.val();

        if self.steering.val().taken {
            self.next_pc.next = self.steering.val().target;
            self.next_ahead.next = self.steering.val().target + 4;
        } else if self.steering.val().jumps {
            self.next_pc.next = self.steering.val().jump_target;
            self.next_ahead.next = self.steering.val().jump_target + 4;
        } else if self.goes.val() {
            self.next_pc.next = self.goto_target.val();
            self.next_ahead.next = self.goto_target.val() + 4;
        } else {
            self.next_pc.next = self.pc.q.val() + bit_cast::<PC_BITS, _>(self.fetched.val().length);
            self.next_ahead.next = self.ahead.q.val() + bit_cast::<PC_BITS, _>(self.fetched.val().length);
        }
        self.moves.next = !self.frozen.val()
            && (self.steering.val().taken || self.steering.val().jumps || self.goes.val() || self.advances.val());
        if self.moves.val() {
            self.pc.d.next = self.next_pc.val();
            self.ahead.d.next = self.next_ahead.val();
        }
        self.code_bank[0].read_index.next = self.next_ahead.val().get_bits::<14>(3);
        self.code_bank[1].read_index.next = self.next_pc.val().get_bits::<14>(3);
        self.code_tags[0].read_index.next = self.next_pc.val().get_bits::<14>(LINE_SHIFT);
        self.code_tags[1].read_index.next = self.next_ahead.val().get_bits::<14>(LINE_SHIFT);

        self.predecoder.refill.next = self.refill.val();
        self.refilled_word.next = (bit_cast::<WORD_ADDRESS_BITS, _>(self.refill.val().line) << LINE_WORDS_SHIFT)
            | bit_cast::<WORD_ADDRESS_BITS, _>(self.predecoder.word.val());
        self.new_tag.next.valid = self.refill.val().valid;
        self.new_tag.next.dirty = false;
        self.new_tag.next.line = self.refill.val().line & self.tag_mask.val();
        self.code_bank[0].write.next = self.predecoder.writes.val() && !self.refilled_word.val().get_bit(0);
        self.code_bank[1].write.next = self.predecoder.writes.val() && self.refilled_word.val().get_bit(0);
        for i in 0..2 {
            self.code_bank[i].clock.next = self.clock.val();
            self.code_bank[i].read.next = self.moves.val();
            self.code_bank[i].write_index.next = self.refilled_word.val().get_bits::<14>(1);
            self.code_bank[i].write_data.next = self.predecoder.code.val();
            self.code_tags[i].clock.next = self.clock.val();
            self.code_tags[i].read.next = self.moves.val();
            self.code_tags[i].write.next = self.refill.val().writes_tag;
            self.code_tags[i].write_index.next = self.refill.val().line.get_bits::<14>(0);
            self.code_tags[i].write_data.next = self.new_tag.val();
        }
    }
}
