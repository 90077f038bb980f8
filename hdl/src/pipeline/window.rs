//! Picks the group at an address out of the two words that the instruction cache delivers.

use super::late::Late;
use super::pick::GroupPick;
use super::predecode::{CodeWord, EXTENT_BITS};
use crate::prelude::*;

bundles! {
    /// Where a group ends, in terms of the pair of words that it starts in.
    Stride {
        /// The three lowest bits of the address after it.
        place: Bits<3>,
        /// The other bits of `pc` grow by one.
        pc_carries: Bit,
        /// So do those of `pc` + 4.
        ahead_carries: Bit,
    }
}

/// Picks the opcode that follows the producer, in one level of logic.
#[derive(LogicBlock, Default)]
struct Consumer {
    /// The group's, the first lowest.
    pub bytes: Signal<In, Word>,
    pub producer_length: Signal<In, Bits<2>>,
    pub opcode: Signal<Out, SplitOpcode>,
}

impl Logic for Consumer {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("(* keep_hierarchy *)");
        self.opcode.next.near = 0.into();
        self.opcode.next.far = 0.into();
        self.opcode.next.is_fused = false;
        match self.producer_length.val().index() {
            0 => self.opcode.next.near = self.bytes.val().get_bits::<8>(0),
            1 => self.opcode.next.near = self.bytes.val().get_bits::<8>(8),
            2 => self.opcode.next.far = self.bytes.val().get_bits::<8>(16),
            _ => self.opcode.next.far = self.bytes.val().get_bits::<8>(24),
        }
    }
}

/// Finds a group's length and the local that its first bytecode reads, in as few levels of logic as it can.
#[derive(LogicBlock, Default)]
struct Measure {
    /// The places in their words of the group's first byte, and of the byte after it.
    pub start: Signal<In, Bits<2>>,
    pub after: Signal<In, Bits<2>>,
    /// As many bits are set as the end is words on.
    pub carries: Signal<In, Bits<2>>,
    pub producer_length: Signal<In, Bits<2>>,
    /// The group's, the first lowest.
    pub bytes: Signal<In, Bits<24>>,
    pub length: Signal<Out, Bits<3>>,
    pub local_index: Signal<Out, Bits<16>>,
    first_length: Signal<Local, Bits<3>>,
}

impl Logic for Measure {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("(* keep_hierarchy *)");
        self.length.next = ((bit_cast::<3, 1>(self.carries.val().xor().into()) << 2)
            | bit_cast::<3, _>(self.after.val()))
            - bit_cast::<3, _>(self.start.val());
        // A bytecode's length tells how it names a local, sooner than its opcode does.
        self.first_length.next = self.length.val();
        if self.producer_length.val().any() {
            self.first_length.next = bit_cast::<3, _>(self.producer_length.val());
        }
        if self.first_length.val().get_bit(2) {
            self.local_index.next =
                (self.bytes.val().get_bits::<16>(8) << 8) | (self.bytes.val().get_bits::<16>(8) >> 8);
        } else if self.first_length.val().get_bit(1) {
            self.local_index.next = bit_cast::<16, _>(self.bytes.val().get_bits::<8>(8));
        } else {
            self.local_index.next = bit_cast::<16, _>(self.bytes.val().get_bits::<2>(0) - FIRST_SHORT_LOAD_BITS);
        }
    }
}

/// Picks the group at `pc` out of the two words that the instruction cache delivers. It has no registers.
///
/// It picks from both ways, and chooses between them last, since the way is known later than the words.
#[derive(LogicBlock, Default)]
pub struct Window {
    pub pc: Signal<In, Pc>,
    /// Each way's.
    pub even: [Signal<In, CodeWord>; 2],
    pub odd: [Signal<In, CodeWord>; 2],
    pub even_way: Signal<In, Bit>,
    pub odd_way: Signal<In, Bit>,
    /// From `pc` on, the first lowest.
    pub bytes: Signal<Out, Bits<40>>,
    pub stride: Signal<Out, Stride>,
    /// The whole group's, in bytes.
    pub length: Signal<Out, Bits<3>>,
    /// It is 0 unless a producer is folded in.
    pub producer_length: Signal<Out, Bits<2>>,
    pub opcode: Signal<Out, SplitOpcode>,
    /// The local that the group's first bytecode reads, if it reads any.
    pub local_index: Signal<Out, Bits<16>>,
    has_two_ways: Parameter<1>,
    runs_fused_code: Parameter<1>,
    group_pick: [GroupPick; 2],
    byte_choice: [Late<8>; 5],
    extent_choice: Late<EXTENT_BITS>,
    consumer: Consumer,
    measure: Measure,
    /// A bit for each byte from `pc` on: whether it is in the odd word.
    in_odd_word: Signal<Local, Bits<12>>,
    byte_way: [Signal<Local, Bit>; 5],
    extent: Signal<Local, Bits<EXTENT_BITS>>,
}

impl Window {
    pub fn new(config: &Config) -> Self {
        Window {
            has_two_ways: Parameter::new(config.instruction_cache_ways - 1),
            runs_fused_code: Parameter::new(config.optimiser.into()),
            ..Default::default()
        }
    }
}

impl Logic for Window {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..2 {
            self.group_pick[i].place.next = bit_cast::<8, 1>(true.into()) << self.pc.val().get_bits::<3>(0);
            self.group_pick[i].even.next = self.even[i].val();
            self.group_pick[i].odd.next = self.odd[i].val();
        }
        self.in_odd_word.next = bit_cast::<12, 8>(0xf0.into()) >> self.pc.val().get_bits::<3>(0);
        for i in 0..5 {
            self.byte_way[i].next = self.even_way.val();
            if self.in_odd_word.val().get_bit(i) {
                self.byte_way[i].next = self.odd_way.val();
            }
            self.byte_choice[i].chooses.next = self.byte_way[i].val();
            self.byte_choice[i].chosen.next = self.group_pick[1].bytes.val().get_bits::<8>(8 * i);
            self.byte_choice[i].other.next = self.group_pick[0].bytes.val().get_bits::<8>(8 * i);
        }
        self.extent_choice.chooses.next = self.byte_way[0].val();
        self.extent_choice.chosen.next = self.group_pick[1].extent.val();
        self.extent_choice.other.next = self.group_pick[0].extent.val();
        self.bytes.next = self.group_pick[0].bytes.val();
        self.extent.next = self.group_pick[0].extent.val();
        if self.has_two_ways.val().any() {
            self.bytes.next = bit_cast::<40, _>(self.byte_choice[0].value.val())
                | (bit_cast::<40, _>(self.byte_choice[1].value.val()) << 8)
                | (bit_cast::<40, _>(self.byte_choice[2].value.val()) << 16)
                | (bit_cast::<40, _>(self.byte_choice[3].value.val()) << 24)
                | (bit_cast::<40, _>(self.byte_choice[4].value.val()) << 32);
            self.extent.next = self.extent_choice.value.val();
        }

        self.stride.next.ahead_carries = self.extent.val().get_bit(2);
        self.stride.next.pc_carries = self.extent.val().get_bit(3);
        self.stride.next.place = bit_cast::<3, _>(self.extent.val().get_bits::<2>(0));
        if self.pc.val().get_bit(2) != self.extent.val().get_bits::<2>(2).xor() {
            self.stride.next.place = bit_cast::<3, _>(self.extent.val().get_bits::<2>(0)) | 4;
        }
        self.producer_length.next = self.extent.val().get_bits::<2>(4);
        self.consumer.bytes.next = self.bytes.val().get_bits::<32>(0);
        self.consumer.producer_length.next = self.producer_length.val();
        self.opcode.next = self.consumer.opcode.val();
        self.opcode.next.is_fused = self.runs_fused_code.val().any() && self.pc.val().get_bit(FUSED_AT);
        self.measure.start.next = self.pc.val().get_bits::<2>(0);
        self.measure.after.next = self.extent.val().get_bits::<2>(0);
        self.measure.carries.next = self.extent.val().get_bits::<2>(2);
        self.measure.producer_length.next = self.producer_length.val();
        self.measure.bytes.next = self.bytes.val().get_bits::<24>(0);
        self.length.next = self.measure.length.val();
        self.local_index.next = self.measure.local_index.val();
    }
}
