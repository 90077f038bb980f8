//! Finds lengths and folded pairs while a line is refilled, so that fetch needs no decoding.

use crate::prelude::*;
use crate::roms;

/// Bits of `Extent`.
pub const EXTENT_BITS: usize = 6;

bundles! {
    /// The group that would start at a byte.
    Extent {
        /// The place in its word of the byte after the group.
        end: Bits<2>,
        /// That is at least one word on, and it is two words on.
        crosses: Bit,
        leaps: Bit,
        producer_length: Bits<2>,
    }

    /// A word of the instruction cache.
    CodeWord { bytes: Word, extents: Bits<{ 4 * EXTENT_BITS }> }
}

impl CodeWord {
    /// The bits that can be set. No group is long enough to leap from the first two bytes of a word.
    pub fn possible_bits() -> CodeWord {
        let leaps = Into::<Bits<EXTENT_BITS>>::into(Extent { leaps: true, ..Extent::default() }).to_u32();
        CodeWord { bytes: Bits::mask(), extents: !(leaps | (leaps << EXTENT_BITS)).to_bits() }
    }
}

/// Finds the extent of the group that would start at one byte: whether the bytecode there folds into the next.
#[derive(LogicBlock, Default)]
struct Pairing {
    /// That of this byte in its word.
    pub place: Signal<In, Bits<4>>,
    /// The traits of this byte, if it were an opcode.
    pub own: Signal<In, Traits>,
    /// The traits of the three bytes after it.
    pub following: [Signal<In, Traits>; 3],
    pub extent: Signal<Out, Extent>,
    second: Signal<Local, Traits>,
    reach: Signal<Local, Bits<4>>,
    together: Signal<Local, Bits<4>>,
}

impl Logic for Pairing {
    #[hdl_gen]
    fn update(&mut self) {
        match self.own.val().length.index() {
            1 => self.second.next = self.following[0].val(),
            2 => self.second.next = self.following[1].val(),
            _ => self.second.next = self.following[2].val(),
        }
        self.together.next = bit_cast::<4, _>(self.own.val().length) + bit_cast::<4, _>(self.second.val().length);
        self.reach.next = self.place.val() + bit_cast::<4, _>(self.own.val().length);
        self.extent.next.producer_length = 0.into();
        if self.own.val().is_producer
            && self.second.val().is_consumer
            && self.own.val().is_pair == self.second.val().is_pair
            && self.together.val() <= FETCH_BYTES
        {
            self.reach.next = self.place.val() + self.together.val();
            self.extent.next.producer_length = self.own.val().length.get_bits::<2>(0);
        }
        self.extent.next.end = self.reach.val().get_bits::<2>(0);
        self.extent.next.crosses = self.reach.val() >= 4;
        self.extent.next.leaps = self.reach.val() >= 8;
    }
}

/// Stores with each refilled byte the extent of the group that would start there. In fused code all are alike.
///
/// It holds each word until the next arrives, since a pair may span the two. The last word goes out a cycle
/// after the tag, which the flush after a miss hides too.
#[derive(LogicBlock, Default)]
pub struct Predecoder {
    pub clock: Signal<In, Clock>,
    pub refill: Signal<In, Maintenance>,
    /// `code` is to be written to the cache in this cycle. All three come from registers.
    pub writes: Signal<Out, Bit>,
    /// The low bits of its number among all words.
    pub word: Signal<Out, Bits<15>>,
    pub code: Signal<Out, CodeWord>,
    traits: [Lookup<Traits>; 4],
    pairing: [Pairing; 4],
    held: DFF<Word>,
    writing: DFF<Bit>,
    written_word: DFF<Bits<15>>,
    written: DFF<CodeWord>,
    held_traits: [DFF<Traits>; 4],
    window: [Signal<Local, Traits>; 8],
    fused_traits: Signal<Local, Traits>,
}

impl Predecoder {
    pub fn new(config: &Config) -> Self {
        Predecoder { traits: std::array::from_fn(|_| roms::traits(config)), ..Default::default() }
    }
}

impl Logic for Predecoder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, held, writing, written_word, written);
        self.writes.next = self.writing.q.val();
        self.word.next = self.written_word.q.val();
        self.code.next = self.written.q.val();
        for i in 0..4 {
            self.traits[i].index.next = self.refill.val().data.get_bits::<8>(8 * i);
            self.held_traits[i].clock.next = self.clock.val();
            self.held_traits[i].d.next = self.held_traits[i].q.val();
            self.window[i].next = self.held_traits[i].q.val();
            self.window[i + 4].next = self.traits[i].data.val();
            if self.refill.val().writes_word {
                self.held_traits[i].d.next = self.traits[i].data.val();
            }
        }
        // Nothing folds past the end of the line.
        if !self.refill.val().writes_word {
            self.window[4].next.is_consumer = false;
            self.window[5].next.is_consumer = false;
            self.window[6].next.is_consumer = false;
        }
        self.pairing[0].place.next = 0.into();
        self.pairing[1].place.next = 1.into();
        self.pairing[2].place.next = 2.into();
        self.pairing[3].place.next = 3.into();
        self.fused_traits.next = self.window[0].val();
        self.fused_traits.next.length = FUSED_BYTES.into();
        self.fused_traits.next.is_producer = false;
        for i in 0..4 {
            self.pairing[i].own.next = self.window[i].val();
            if self.refill.val().is_fused {
                self.pairing[i].own.next = self.fused_traits.val();
            }
            for j in 0..3 {
                self.pairing[i].following[j].next = self.window[i + j + 1].val();
            }
        }
        if self.refill.val().writes_word {
            self.held.d.next = self.refill.val().data;
        }
        self.writing.d.next = (self.refill.val().writes_word && self.refill.val().word.any())
            || (self.refill.val().writes_tag && self.refill.val().valid);
        self.written_word.d.next = (self.refill.val().line.get_bits::<15>(0) << LINE_WORDS_SHIFT)
            | bit_cast::<15, WORD_IN_LINE_BITS>(self.refill.val().word - 1);
        self.written.d.next.bytes = self.held.q.val();
        self.written.d.next.extents = bit_cast::<24, EXTENT_BITS>(self.pairing[0].extent.val().into())
            | (bit_cast::<24, EXTENT_BITS>(self.pairing[1].extent.val().into()) << 6)
            | (bit_cast::<24, EXTENT_BITS>(self.pairing[2].extent.val().into()) << 12)
            | (bit_cast::<24, EXTENT_BITS>(self.pairing[3].extent.val().into()) << 18);
    }
}
