//! Everything that takes more than a cycle: cache misses, devices, slow arithmetic and the clearing after reset.
//!
//! It serves the micro-op in the last stage while the whole pipeline is frozen, so bus traffic starts in program
//! order and is never speculative. `frozen` comes straight from a register.

use super::aligner::Aligner;
use super::late::Late;
use super::victim::Victim;
use crate::memory::line_mover::LineMover;
use crate::memory::sweep::Sweep;
use crate::prelude::*;

/// The word at which a refill of the data cache starts.
#[derive(Clone, Copy, PartialEq)]
pub enum FirstWord {
    /// Its burst wraps round.
    Missed,
    /// Its burst only counts up, which any Wishbone slave can follow.
    Lowest,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Progress {
    Start,
    Clear,
    Move,
    Finish,
}

/// Freezes the pipeline for cache misses, devices and slow arithmetic, and masters the bus.
///
/// `frozen` rises in the cycle after `need` asks for a stall, and falls once the micro-op in commit has what it needs.
/// The rest of a data refill and the write-back go on after that. Until the refill ends, a store waits here, and so
/// does a load of a word that has yet to come.
#[derive(LogicBlock, Default)]
pub struct Stalls {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// What the micro-op that is about to enter commit will wait for, unless it is content with a line that it has.
    pub need: Signal<In, Activity>,
    pub is_content_with_line: Signal<In, Bit>,
    pub has_line: Signal<In, Bit>,
    /// The lines in the set of that micro-op's address.
    pub next_occupant: [Signal<In, LineState>; 2],
    pub next_older_way: Signal<In, Bit>,
    /// The bytes that that micro-op stores.
    pub next_lanes: Signal<In, Bits<4>>,
    /// The group in commit.
    pub group: Signal<In, Group>,
    pub uop: Signal<In, MicroOp>,
    pub outcome: Signal<In, Outcome>,
    /// The word of the data cache that goes to the write buffer.
    pub cached_word: Signal<In, Word>,
    pub response: Signal<In, Response>,
    /// The arithmetic is done.
    pub has_computed: Signal<In, Bit>,
    pub request: Signal<Out, Request>,
    pub frozen: Signal<Out, Bit>,
    /// What the pipeline waits for, if it is frozen.
    pub stall: Signal<Out, Activity>,
    pub code_refill: Signal<Out, Maintenance>,
    pub data_upkeep: Signal<Out, Upkeep>,
    pub data_refill: Signal<Out, Refill>,
    /// It waits for arithmetic.
    pub computes: Signal<Out, Bit>,
    /// It waits for a word from the bus. In the last cycle of this, the word is in `delivered_word`.
    pub delivers: Signal<Out, Bit>,
    /// What the load makes of `delivered_word`.
    pub delivered: Signal<Out, Word>,
    pub delivered_word: Signal<Out, Word>,
    last_line: Parameter<12>,
    runs_fused_code: Parameter<1>,
    /// The bits of the missed word's number that a refill starts with.
    first_word_mask: Parameter<WORD_IN_LINE_BITS>,
    aligner: Aligner,
    victim: Victim,
    sweep: Sweep,
    mover: LineMover,
    freeze_choice: Late<1>,
    freezing: DFF<Bit>,
    computing: DFF<Bit>,
    serving: DFF<Activity>,
    progress: DFF<Progress>,
    lanes: DFF<Bits<4>>,
    /// The line that is wanted or cleared. It is known a cycle after the stall starts.
    line: DFF<Line>,
    /// The data cache's way that is written to. It outlasts the stall, for the rest of the refill.
    way: DFF<Bit>,
    /// The stall still waits for a word from the bus.
    awaiting: DFF<Bit>,
    /// A bit for each word of the refill that has come, and the last of those.
    arrived: DFF<Bits<LINE_WORDS>>,
    latest: DFF<Word>,
    wanted_line: Signal<Local, Line>,
    own_word: Signal<Local, WordInLine>,
    first_word: Signal<Local, WordInLine>,
    bus_word: Signal<Local, WordInLine>,
    for_code: Signal<Local, Bit>,
    for_data: Signal<Local, Bit>,
    for_device: Signal<Local, Bit>,
    publishes: Signal<Local, Bit>,
    clears_line: Signal<Local, Bit>,
    /// The line is cached, and only a refill is in the way.
    is_held_up: Signal<Local, Bit>,
    refills_data: Signal<Local, Bit>,
    writes_back: Signal<Local, Bit>,
    is_starting: Signal<Local, Bit>,
    begins: Signal<Local, Bit>,
    moves: Signal<Local, Bit>,
    finishes: Signal<Local, Bit>,
    has_own_word: Signal<Local, Bit>,
    own_word_arrives: Signal<Local, Bit>,
    wait_ends: Signal<Local, Bit>,
    swept_word: Signal<Local, WordInLine>,
    will_freeze: Signal<Local, Bit>,
    stored_bits: Signal<Local, Word>,
}

impl Stalls {
    pub fn new(config: &Config, first_word: FirstWord) -> Self {
        Stalls {
            last_line: Parameter::new(config.lines_to_clear() - 1),
            runs_fused_code: Parameter::new(config.optimiser.into()),
            first_word_mask: Parameter::new(if first_word == FirstWord::Missed { LINE_WORDS as u32 - 1 } else { 0 }),
            victim: Victim::new(config),
            mover: LineMover::new(),
            ..Default::default()
        }
    }
}

impl Logic for Stalls {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, freezing, computing, serving, progress, lanes, line, way, awaiting, arrived, latest);
        clock!(self, clock, victim, sweep, mover);
        self.frozen.next = self.freezing.q.val();
        self.stall.next = self.serving.q.val();
        self.computes.next = self.computing.q.val();
        self.for_code.next = self.serving.q.val() == Activity::InstructionCache;
        self.for_data.next = self.serving.q.val() == Activity::DataCache;
        self.for_device.next = self.serving.q.val() == Activity::Device;
        self.publishes.next = self.serving.q.val() == Activity::Patch;
        self.clears_line.next = self.for_data.val() && self.uop.val().access == Access::ClearLine;
        self.is_held_up.next = self.for_data.val() && !self.clears_line.val() && self.outcome.val().has_line;
        self.refills_data.next = self.for_data.val() && !self.clears_line.val() && !self.outcome.val().has_line;
        self.is_starting.next =
            self.freezing.q.val() && !self.computing.q.val() && self.progress.q.val() == Progress::Start;
        self.begins.next = self.is_starting.val() && !self.is_held_up.val() && self.mover.is_idle.val();
        self.moves.next = self.progress.q.val() == Progress::Move;
        self.finishes.next = self.progress.q.val() == Progress::Finish;
        self.own_word.next = self.outcome.val().address.get_bits::<WORD_IN_LINE_BITS>(2);
        self.bus_word.next = self.mover.request.val().adr.get_bits::<WORD_IN_LINE_BITS>(2);
        self.has_own_word.next = (self.arrived.q.val() >> self.own_word.val()).get_bit(0);
        self.own_word_arrives.next = self.mover.arrives.val() && self.bus_word.val() == self.own_word.val();
        self.wanted_line.next = self.outcome.val().address.get_bits::<LINE_BITS>(LINE_SHIFT);
        if self.for_code.val() {
            self.wanted_line.next =
                self.group.val().pc.get_bits::<LINE_BITS>(LINE_SHIFT) + !self.group.val().first_absent;
        }
        self.first_word.next = 0.into();
        if self.refills_data.val() {
            self.first_word.next = self.own_word.val() & self.first_word_mask.val();
        }

        self.victim.frozen.next = self.freezing.q.val();
        self.victim.next_occupant[0].next = self.next_occupant[0].val();
        self.victim.next_occupant[1].next = self.next_occupant[1].val();
        self.victim.next_older_way.next = self.next_older_way.val();
        self.victim.line.next = self.outcome.val().address.get_bits::<LINE_BITS>(LINE_SHIFT);
        self.writes_back.next = self.victim.occupant.val().dirty
            && (self.publishes.val() || (self.for_data.val() && !self.outcome.val().has_line));
        // The sweep keeps ahead of the refill, so each word of the victim is read before its place is written.
        self.sweep.starts.next =
            self.begins.val() && (self.writes_back.val() || self.clears_line.val() || self.publishes.val());
        self.sweep.first.next = self.first_word.val();

        self.mover.reset.next = self.reset.val();
        self.mover.errand.next.begins = self.begins.val();
        self.mover.errand.next.refills = self.for_code.val() || self.refills_data.val();
        self.mover.errand.next.writes_back = self.writes_back.val();
        self.mover.errand.next.victim = self.victim.occupant.val().line;
        self.mover.errand.next.is_single = self.for_device.val();
        self.mover.errand.next.writes_single = self.uop.val().stores;
        self.mover.errand.next.address = (bit_cast::<32, _>(self.wanted_line.val()) << LINE_ADDRESS_SHIFT)
            | (bit_cast::<32, _>(self.first_word.val()) << 2);
        if self.for_device.val() {
            self.mover.errand.next.address = self.outcome.val().address & 0xffff_fffc_u64;
        }
        self.mover.single_data.next = self.outcome.val().data;
        self.mover.capture.next.is_there = self.sweep.delivers.val();
        self.mover.capture.next.word = self.sweep.word.val();
        self.mover.capture.next.data = self.cached_word.val();
        self.mover.response.next = self.response.val();
        self.request.next = self.mover.request.val();

        self.code_refill.next.line = self.line.q.val();
        self.code_refill.next.word = self.bus_word.val();
        self.code_refill.next.data = self.response.val().dat;
        self.code_refill.next.writes_word = self.mover.arrives.val() && self.moves.val() && self.for_code.val();
        self.code_refill.next.writes_tag = self.finishes.val() && (self.for_code.val() || self.publishes.val());
        self.code_refill.next.clears = self.progress.q.val() == Progress::Clear;
        self.code_refill.next.valid = self.for_code.val();
        self.code_refill.next.is_fused = self.runs_fused_code.val().any() && self.group.val().pc.get_bit(FUSED_AT);

        // A store that missed goes into its word as that arrives.
        self.stored_bits.next = 0.into();
        if self.uop.val().stores && self.moves.val() && self.bus_word.val() == self.own_word.val() {
            self.stored_bits.next = (bits_from_signed::<32, _>(signed_cast(self.lanes.q.val().get_bits::<1>(0)))
                & 0xff)
                | (bits_from_signed::<32, _>(signed_cast(self.lanes.q.val().get_bits::<1>(1))) & 0xff00)
                | (bits_from_signed::<32, _>(signed_cast(self.lanes.q.val().get_bits::<1>(2))) & 0xff_0000)
                | (bits_from_signed::<32, _>(signed_cast(self.lanes.q.val().get_bits::<1>(3))) & 0xff00_0000_u64);
        }
        self.data_upkeep.next.lanes = 0.into();
        if self.mover.is_refilling.val() {
            self.data_upkeep.next.write_index = self.mover.request.val().adr.get_bits::<14>(2);
            self.data_upkeep.next.data = (self.response.val().dat & !self.stored_bits.val())
                | (self.outcome.val().data & self.stored_bits.val());
            if self.response.val().ack && !(self.moves.val() && self.for_code.val()) {
                self.data_upkeep.next.lanes = 15.into();
            }
        } else {
            self.data_upkeep.next.write_index = self.outcome.val().address.get_bits::<14>(2);
            self.data_upkeep.next.data = self.outcome.val().data;
            if self.clears_line.val() && self.sweep.delivers.val() {
                self.data_upkeep.next.write_index = (self.line.q.val().get_bits::<14>(0) << LINE_WORDS_SHIFT)
                    | bit_cast::<14, _>(self.sweep.word.val());
                self.data_upkeep.next.lanes = 15.into();
            } else if self.finishes.val() && self.is_held_up.val() && self.uop.val().stores {
                self.data_upkeep.next.lanes = self.lanes.q.val();
            }
        }
        self.data_upkeep.next.way = self.way.q.val();
        // Whether the sweep starts is known too late for this.
        self.swept_word.next = self.first_word.val();
        if self.sweep.delivers.val() {
            self.swept_word.next = self.sweep.word.val() + 1;
        }
        self.data_upkeep.next.read_index = (self.outcome.val().address.get_bits::<14>(LINE_SHIFT) << LINE_WORDS_SHIFT)
            | bit_cast::<14, _>(self.swept_word.val());
        self.data_upkeep.next.rereads = self.finishes.val() || self.computing.q.val();
        self.data_upkeep.next.line = self.line.q.val();
        self.data_upkeep.next.clears = self.progress.q.val() == Progress::Clear;
        self.data_upkeep.next.is_dirty = self.for_data.val() && (self.uop.val().stores || self.clears_line.val());
        self.data_upkeep.next.writes_tag = self.data_upkeep.val().clears
            || (self.finishes.val()
                && (self.publishes.val() || self.refills_data.val() || self.data_upkeep.val().is_dirty));
        self.data_refill.next.is_running = self.mover.is_refilling.val();
        self.data_refill.next.line = self.mover.request.val().adr.get_bits::<LINE_BITS>(LINE_SHIFT);
        self.data_refill.next.arrived = self.arrived.q.val();
        if self.mover.arrives.val() {
            self.arrived.d.next =
                self.arrived.q.val() | (bit_cast::<LINE_WORDS, 1>(true.into()) << self.bus_word.val());
            self.latest.d.next = self.response.val().dat;
        }

        if self.for_code.val() {
            self.wait_ends.next = self.mover.completes.val();
        } else if self.for_device.val() {
            self.wait_ends.next = self.response.val().ack;
        } else if self.is_held_up.val() && self.uop.val().stores {
            self.wait_ends.next = self.mover.completes.val() || !self.mover.is_refilling.val();
        } else {
            self.wait_ends.next = self.own_word_arrives.val() || self.has_own_word.val();
        }
        // A held-up load finds its word among those that have come only if it came in the cycle before.
        self.delivered_word.next = self.response.val().dat;
        if self.has_own_word.val() {
            self.delivered_word.next = self.latest.q.val();
        }
        self.aligner.word.next = self.delivered_word.val();
        self.aligner.access.next = self.uop.val().access;
        self.aligner.address.next = self.outcome.val().address;
        self.delivered.next = self.aligner.value.val();
        self.delivers.next = self.awaiting.q.val() || (self.is_starting.val() && self.is_held_up.val());

        self.will_freeze.next = true;
        if !self.freezing.q.val() {
            self.will_freeze.next = self.need.val() != Activity::Execute;
            self.computing.d.next = self.need.val() == Activity::Divide || self.need.val() == Activity::Fpu;
            self.serving.d.next = self.need.val();
            self.lanes.d.next = self.next_lanes.val();
        }
        if self.is_starting.val() {
            self.line.d.next = self.wanted_line.val();
            if self.is_held_up.val() && self.wait_ends.val() {
                self.progress.d.next = Progress::Finish;
            }
            if self.mover.completes.val() || !self.mover.is_refilling.val() {
                self.way.d.next = self.victim.way.val();
            }
        }
        if self.wait_ends.val() {
            self.awaiting.d.next = false;
        }
        if self.begins.val() {
            self.progress.d.next = Progress::Move;
            self.awaiting.d.next = self.for_code.val() || self.refills_data.val() || self.for_device.val();
            self.arrived.d.next = 0.into();
        }
        // The last word of a sweep is taken in the cycle that reads the memory stage's word again.
        if self.moves.val()
            && (self.wait_ends.val() || !self.awaiting.q.val())
            && (!self.sweep.delivers.val() || self.sweep.passed.val() >= LAST_WORD - 1)
        {
            self.progress.d.next = Progress::Finish;
        }
        if self.progress.q.val() == Progress::Clear {
            self.line.d.next = bit_cast::<LINE_BITS, 12>(self.line.q.val().get_bits::<12>(0) + 1);
            if self.line.q.val().get_bits::<12>(0) == self.last_line.val() {
                self.progress.d.next = Progress::Finish;
            }
        }
        if self.finishes.val() || (self.computing.q.val() && self.has_computed.val()) {
            self.computing.d.next = false;
            self.progress.d.next = Progress::Start;
            self.will_freeze.next = false;
            self.serving.d.next = Activity::Execute;
        }
        if self.reset.val() {
            self.will_freeze.next = true;
            self.computing.d.next = false;
            self.awaiting.d.next = false;
            self.serving.d.next = Activity::Reset;
            self.progress.d.next = Progress::Clear;
            self.line.d.next = 0.into();
        }
        self.freeze_choice.chooses.next = self.has_line.val();
        self.freeze_choice.other.next = bit_cast::<1, 1>(self.will_freeze.val().into());
        self.freeze_choice.chosen.next = bit_cast::<1, 1>(self.will_freeze.val().into());
        if self.is_content_with_line.val() && !self.freezing.q.val() && !self.reset.val() {
            self.freeze_choice.chosen.next = 0.into();
        }
        self.freezing.d.next = self.freeze_choice.value.val().any();
    }
}
