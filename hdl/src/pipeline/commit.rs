//! Stage 6: waits out any stall, and then commits the micro-op or takes its fault.

use super::check::Check;
use super::late::Late;
use crate::prelude::*;

/// Stage 6: waits out any stall, and then commits the micro-op or flushes the pipeline for its fault.
///
/// A flush lasts one cycle, and carries the address, stack pointer and frame that the group started with.
#[derive(LogicBlock, Default)]
pub struct Commit {
    pub clock: Signal<In, Clock>,
    /// What the frozen pipeline waits for.
    pub stall: Signal<In, Activity>,
    pub frozen: Signal<In, Bit>,
    pub next_outcome: Signal<In, Outcome>,
    /// The arriving micro-op is a load, and its result is `loaded`.
    pub takes_load: Signal<In, Bit>,
    pub loaded: Signal<In, Word>,
    pub group: Signal<In, Group>,
    pub uop: Signal<In, MicroOp>,
    pub destination: Signal<In, Destination>,
    /// In the last cycle of this, a stall brings the word that the micro-op loads, in `delivered`.
    pub delivers: Signal<In, Bit>,
    pub delivered: Signal<In, Word>,
    /// The whole word that that is a part of.
    pub delivered_word: Signal<In, Word>,
    /// A stall brings what the micro-op computes, in `computed`.
    pub has_computed: Signal<In, Bit>,
    pub computed: Signal<In, Word>,
    pub outcome: Signal<Out, Outcome>,
    /// The micro-op completes in this cycle.
    pub commits: Signal<Out, Bit>,
    pub flush: Signal<Out, Flush>,
    pub trace: Signal<Out, Trace>,
    check: Check,
    delivery_choice: Late<33>,
    load_choice: Late<33>,
    held: DFF<Outcome>,
    result: Signal<Local, Tagged>,
    /// After the last whole group.
    frame: DFF<Word>,
    /// The stall after reset ends in a fault of its own.
    restarts: DFF<Bit>,
}

impl Commit {
    pub fn new(config: &Config) -> Self {
        Commit { check: Check::new(config), ..Default::default() }
    }
}

impl Logic for Commit {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, held, frame, restarts);
        self.outcome.next = self.held.q.val();
        self.restarts.d.next = self.stall.val() == Activity::Reset;
        self.result.next = self.held.q.val().result;
        self.check.access.next = self.uop.val().access;
        self.check.word.next = self.delivered_word.val();
        self.check.b.next = self.held.q.val().data;
        if !self.frozen.val() {
            self.held.d.next = self.next_outcome.val();
            self.result.next = self.next_outcome.val().result;
        } else if self.has_computed.val() {
            self.result.next = bit_cast::<33, _>(self.computed.val());
        } else if self.delivers.val()
            && (self.uop.val().access == Access::Bounds || self.uop.val().access == Access::Hub)
            && self.held.q.val().fault == Fault::None
        {
            self.held.d.next.of_booleans = self.delivered_word.val().get_bit(BOOLEAN_ARRAY_BIT);
            self.held.d.next.faults = self.check.fails.val();
        }
        self.delivery_choice.chooses.next = self.delivers.val() && self.uop.val().loads;
        self.delivery_choice.chosen.next =
            (self.held.q.val().result & 0x1_0000_0000_u64) | bit_cast::<33, _>(self.delivered.val());
        self.delivery_choice.other.next = self.result.val();
        self.load_choice.chooses.next = !self.frozen.val() && self.takes_load.val();
        self.load_choice.chosen.next =
            (self.next_outcome.val().result & 0x1_0000_0000_u64) | bit_cast::<33, _>(self.loaded.val());
        self.load_choice.other.next = self.delivery_choice.value.val();
        self.held.d.next.result = self.load_choice.value.val();

        self.flush.next.active = !self.frozen.val() && (self.restarts.q.val() || self.held.q.val().faults);
        self.flush.next.frame = self.frame.q.val();
        self.flush.next.fault = self.held.q.val().fault;
        self.flush.next.pc = self.group.val().pc;
        self.flush.next.length = self.group.val().length;
        self.flush.next.sp = self.group.val().sp;
        if self.restarts.q.val() {
            self.flush.next.fault = Fault::Reset;
            self.flush.next.pc = FIRMWARE_BIT.into();
            self.flush.next.sp = 0.into();
        } else if self.held.q.val().fault == Fault::None {
            self.flush.next.fault = Fault::Bounds;
        }
        self.commits.next = self.group.val().valid && !self.frozen.val() && !self.flush.val().active;
        if self.commits.val() && self.held.q.val().ends_group {
            self.frame.d.next = self.held.q.val().frame;
        }

        self.trace.next.activity = self.group.val().activity;
        self.trace.next.fault = Fault::None;
        if self.frozen.val() {
            self.trace.next.activity = self.stall.val();
        } else if self.flush.val().active {
            self.trace.next.activity = Activity::Flush;
            self.trace.next.fault = self.flush.val().fault;
        }
        self.trace.next.retires = self.flush.val().active || (self.commits.val() && self.held.q.val().ends_group);
        self.trace.next.pc = self.flush.val().pc;
        self.trace.next.sp = self.flush.val().sp;
        self.trace.next.routine = self.group.val().routine;
        self.trace.next.folded = self.group.val().producer_length.any();
        if self.restarts.q.val() || self.held.q.val().fault == Fault::Fetch {
            self.trace.next.routine = 0.into();
            self.trace.next.folded = false;
        }
        self.trace.next.writes = self.commits.val() && self.destination.val().writes;
        self.trace.next.position = self.destination.val().position;
        self.trace.next.result = self.held.q.val().result;
        self.trace.next.first_opcode = self.group.val().first_opcode;
        self.trace.next.frame = self.held.q.val().frame;
        if self.flush.val().active {
            self.trace.next.frame = self.frame.q.val();
        }
        self.trace.next.low = self.held.q.val().low;
        self.trace.next.accesses = self.group.val().valid
            && !self.frozen.val()
            && self.held.q.val().fault == Fault::None
            && self.uop.val().access != Access::Nothing
            && !self.held.q.val().address.get_bit(IO_BIT);
        self.trace.next.misses = self.trace.val().accesses && !self.held.q.val().has_line;
        if self.commits.val() && self.uop.val().access == Access::ClearLine {
            self.trace.next.stored_bytes = WHOLE_LINE.into();
        } else if !self.commits.val() || !self.uop.val().stores {
            self.trace.next.stored_bytes = 0.into();
        } else if self.uop.val().access == Access::StoreByte || self.uop.val().access == Access::StoreByteOrBit {
            self.trace.next.stored_bytes = 1.into();
        } else if self.uop.val().access == Access::StoreHalf {
            self.trace.next.stored_bytes = 2.into();
        } else {
            self.trace.next.stored_bytes = 4.into();
        }
        self.trace.next.address = self.held.q.val().address & ADDRESS_MASK;
        if self.held.q.val().address.get_bit(IO_BIT) {
            self.trace.next.address = self.held.q.val().address;
        }
        self.trace.next.data = self.held.q.val().data;
    }
}
