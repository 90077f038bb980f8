//! The CPU: six stages, two caches and a Wishbone port.

mod aligner;
pub mod arithmetic;
mod barrier;
mod call_cache;
mod check;
mod code_bank;
mod code_tags;
mod commit;
mod data_cache;
mod data_way;
mod decode;
pub mod divider;
mod early_jumps;
mod execute;
mod fetch;
mod frames;
mod fused;
mod late;
mod locate;
mod memory;
pub mod multiplier;
mod next_address;
mod numerics;
mod pick;
mod predecode;
mod predictor;
mod read;
mod stage;
mod stalls;
mod victim;
mod ways;
mod window;

pub use stalls::FirstWord;

use crate::prelude::*;
use barrier::Barrier;
use call_cache::CallCache;
use commit::Commit;
use data_cache::DataCache;
use decode::Decode;
use execute::Execute;
use fetch::Fetch;
use memory::Memory;
use numerics::Numerics;
use read::Read;
use stage::Stage;
use stalls::Stalls;

/// The CPU: fetch, decode, read, execute, memory and commit, with both caches.
///
/// Every stall freezes all six stages, and only the micro-op in commit starts a transfer. So bus traffic is in program order
/// and never speculative. Memory must hold the zygote when `reset` ends.
#[derive(LogicBlock, Default)]
pub struct Cpu {
    pub clock: Signal<In, Clock>,
    /// Synchronous. When it ends, the caches are cleared, and the reset handler runs.
    pub reset: Signal<In, Bit>,
    /// It stops the next group outside the firmware. It should come straight from a register.
    pub interrupt: Signal<In, Bit>,
    /// Memory is accessed in bursts of one line, and a device a word at a time.
    pub request: Signal<Out, Request>,
    /// An acknowledgement may come in any cycle after the request starts.
    pub response: Signal<In, Response>,
    /// What the last stage does in this cycle. It is for observers.
    pub trace: Signal<Out, Trace>,
    fetch: Fetch,
    decode: Decode,
    /// The micro-ops in read, execute, memory and commit.
    stage: [Stage; 4],
    read: Read,
    execute: Execute,
    memory: Memory,
    commit: Commit,
    data_cache: DataCache,
    call_cache: CallCache,
    barrier: Barrier,
    numerics: Numerics,
    stalls: Stalls,
    frozen: Signal<Local, Bit>,
    flushed: Signal<Local, Bit>,
    off_path: Signal<Local, Bit>,
    forgetting: Signal<Local, Forgetting>,
}

impl Cpu {
    pub fn new(config: &Config, first_word: FirstWord) -> Self {
        Cpu {
            fetch: Fetch::new(config),
            decode: Decode::new(config),
            read: Read::new(config),
            execute: Execute::new(config),
            memory: Memory::new(config),
            commit: Commit::new(config),
            data_cache: DataCache::new(config),
            call_cache: CallCache::new(config),
            numerics: Numerics::new(config),
            stalls: Stalls::new(config, first_word),
            ..Default::default()
        }
    }
}

impl Logic for Cpu {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, fetch, decode, read, execute, memory, commit, data_cache, stalls);
        clock!(self, clock, call_cache, barrier, numerics);
        self.request.next = self.stalls.request.val();
        self.trace.next = self.commit.trace.val();
        self.frozen.next = self.stalls.frozen.val();
        self.flushed.next = self.commit.flush.val().active;
        self.off_path.next = self.memory.redirect.val().ends_group || self.memory.redirect.val().steps;
        self.forgetting.next.is_active =
            self.memory.proceeds.val() && self.stage[2].uop.val().control == Control::Forget;
        self.forgetting.next.index = self.memory.outcome.val().address.get_bits::<14>(0);

        self.fetch.forgetting.next = self.forgetting.val();
        self.fetch.frozen.next = self.frozen.val();
        self.fetch.steering.next = self.execute.steering.val();
        self.fetch.advances.next = self.decode.advances.val();
        self.fetch.redirect.next = self.memory.redirect.val();
        self.fetch.early_jump.next = self.read.early_jump.val();
        self.fetch.resolved.next = self.stage[2].group.val();
        self.fetch.resolves.next = self.memory.proceeds.val() && self.stage[2].uop.val().control == Control::Branch;
        self.fetch.next_refill.next = self.stalls.code_refill.val();

        self.decode.frozen.next = self.frozen.val();
        self.decode.flush.next = self.commit.flush.val();
        self.decode.steering.next = self.execute.steering.val();
        self.decode.redirect.next = self.memory.redirect.val();
        self.decode.frame.next = self.execute.frame.val();
        self.decode.fetched.next = self.fetch.fetched.val();
        self.decode.fetched_opcode.next = self.fetch.opcode.val();
        self.decode.follows_late.next = self.stage[0].group.val().valid && self.stage[0].uop.val().ends_late;

        for i in 0..4 {
            self.stage[i].clock.next = self.clock.val();
            self.stage[i].frozen.next = self.frozen.val();
            self.stage[i].flushed.next = self.flushed.val();
            self.stage[i].off_path.next = self.off_path.val();
        }
        self.stage[3].off_path.next = false;
        self.stage[0].next_group.next = self.decode.group.val();
        self.stage[0].next_uop.next = self.decode.uop.val();
        self.stage[0].next_destination.next = self.decode.destination.val();
        for i in 0..3 {
            self.stage[i + 1].next_group.next = self.stage[i].group.val();
            self.stage[i + 1].next_uop.next = self.stage[i].uop.val();
            self.stage[i + 1].next_destination.next = self.stage[i].destination.val();
            self.read.older[i].next = self.stage[i + 1].destination.val();
        }

        self.read.frozen.next = self.frozen.val();
        self.read.next_decoded.next = self.decode.decoded.val();
        self.read.group.next = self.stage[0].group.val();
        self.read.uop.next = self.stage[0].uop.val();
        self.read.frame.next = self.execute.frame.val();
        self.read.crossing.next = self.barrier.crossing.val();
        self.read.callee.next = self.call_cache.callee.val();
        self.read.key.next = self.call_cache.key.val();
        self.read.commits.next = self.commit.commits.val();
        self.read.committed.next = self.commit.outcome.val().result;

        self.execute.frozen.next = self.frozen.val();
        self.execute.older_faults.next = self.flushed.val() || self.memory.faults.val();
        self.execute.off_path.next = self.off_path.val();
        self.execute.flush.next = self.commit.flush.val();
        self.execute.misses_callee.next = self.call_cache.misses.val();
        self.execute.next_operands.next = self.read.operands.val();
        self.execute.group.next = self.stage[1].group.val();
        self.execute.uop.next = self.stage[1].uop.val();
        self.execute.memory_result.next = self.memory.early_result.val();
        self.execute.commit_result.next = self.commit.outcome.val().result;

        self.memory.frozen.next = self.frozen.val();
        self.memory.flushed.next = self.flushed.val();
        self.memory.interrupt.next = self.interrupt.val();
        self.memory.next_outcome.next = self.execute.outcome.val();
        self.memory.group.next = self.stage[2].group.val();
        self.memory.uop.next = self.stage[2].uop.val();
        self.memory.product.next = self.execute.product.val();
        self.memory.cached_word.next = self.data_cache.word.val();
        self.memory.has_line.next = self.data_cache.has_line.val();
        self.memory.is_awaited.next = self.data_cache.is_awaited.val();
        self.memory.is_refilling.next = self.stalls.data_refill.val().is_running;
        self.memory.boolean_array.next = self.commit.outcome.val().of_booleans;
        self.memory.has_crossed.next = self.barrier.has_crossed.val();
        self.memory.next_redirect.next = self.execute.redirect.val();
        self.memory.fpu_high.next = self.numerics.high.val();

        self.call_cache.frozen.next = self.frozen.val();
        self.call_cache.refill.next = self.stalls.code_refill.val();
        self.call_cache.forgetting.next = self.forgetting.val();
        self.call_cache.decoding.next = self.decode.uop.val().control;
        self.call_cache.reading.next = self.stage[0].uop.val().control;
        self.call_cache.executing.next = self.stage[1].uop.val().control;
        self.call_cache.operand.next = self.decode.first_operand.val();
        self.call_cache.cached_word.next = self.data_cache.word.val();
        self.call_cache.committed.next = self.commit.outcome.val().result;
        self.call_cache.proceeds.next = self.execute.proceeds.val();
        self.call_cache.a.next = self.execute.a.val();
        self.call_cache.b.next = self.execute.b.val();
        self.call_cache.displacement.next = self.execute.displacement.val();

        self.barrier.frozen.next = self.frozen.val();
        self.barrier.starts.next = self.execute.starts.val();
        self.barrier.control.next = self.stage[1].uop.val().control;
        self.barrier.a.next = self.execute.a.val();
        self.barrier.b.next = self.execute.tagged_b.val();
        self.barrier.proceeds.next = self.memory.proceeds.val();
        self.barrier.address.next = self.memory.outcome.val().address;
        self.barrier.flush.next = self.commit.flush.val();

        self.numerics.frozen.next = self.frozen.val();
        self.numerics.uop.next = self.stage[2].uop.val();
        self.numerics.a.next = self.memory.early_result.val();
        self.numerics.b.next = self.memory.b.val();
        self.numerics.committing_uop.next = self.stage[3].uop.val();
        self.numerics.committing.next = self.commit.outcome.val();

        self.data_cache.frozen.next = self.frozen.val();
        self.data_cache.checks_bounds.next = self.stage[1].uop.val().access == Access::Bounds;
        self.data_cache.next_address.next = self.execute.address.val();
        self.data_cache.next_length_address.next = self.execute.length_address.val();
        self.data_cache.address.next = self.memory.outcome.val().address;
        self.data_cache.stores.next = self.memory.stores.val();
        self.data_cache.lanes.next = self.memory.lanes.val();
        self.data_cache.data.next = self.memory.outcome.val().data;
        self.data_cache.refill.next = self.stalls.data_refill.val();
        self.data_cache.upkeep.next = self.stalls.data_upkeep.val();
        self.data_cache.accesses.next = self.memory.accesses.val();

        self.commit.stall.next = self.stalls.stall.val();
        self.commit.frozen.next = self.frozen.val();
        self.commit.takes_load.next = self.stage[2].uop.val().loads;
        self.commit.loaded.next = self.memory.loaded.val();
        self.commit.delivered_word.next = self.stalls.delivered_word.val();
        self.commit.next_outcome.next = self.memory.outcome.val();
        self.commit.group.next = self.stage[3].group.val();
        self.commit.uop.next = self.stage[3].uop.val();
        self.commit.destination.next = self.stage[3].destination.val();
        self.commit.delivers.next = self.stalls.delivers.val();
        self.commit.delivered.next = self.stalls.delivered.val();
        self.commit.has_computed.next = self.stalls.computes.val() && self.numerics.done.val();
        self.commit.computed.next = self.numerics.low.val();

        self.stalls.has_computed.next = self.numerics.done.val();
        self.stalls.reset.next = self.reset.val();
        self.stalls.need.next = self.memory.need.val();
        self.stalls.is_content_with_line.next = self.memory.is_content_with_line.val();
        self.stalls.has_line.next = self.data_cache.has_line.val();
        self.stalls.next_occupant[0].next = self.data_cache.occupant[0].val();
        self.stalls.next_occupant[1].next = self.data_cache.occupant[1].val();
        self.stalls.next_older_way.next = self.data_cache.older_way.val();
        self.stalls.next_lanes.next = self.memory.lanes.val();
        self.stalls.group.next = self.stage[3].group.val();
        self.stalls.uop.next = self.stage[3].uop.val();
        self.stalls.outcome.next = self.commit.outcome.val();
        self.stalls.cached_word.next = self.data_cache.upkept_word.val();
        self.stalls.response.next = self.response.val();
    }
}
