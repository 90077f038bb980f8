//! The counts that nearly every group adds to. They share one word, so that a group needs one addition for all.

use crate::isa::engine::Counters;

const FIELD_BITS: u32 = 14;
pub const FETCH: u64 = 1;
pub const ACCESS: u64 = 1 << FIELD_BITS;
pub const BRANCH: u64 = 1 << (2 * FIELD_BITS);
/// It has all the other bits, because a fused instruction may stand for many.
pub const BYTECODE: u64 = 1 << (3 * FIELD_BITS);
/// The word must be emptied this often. The other counts gain at most 1 in a cycle.
pub const MOST_CYCLES: u64 = 1 << (FIELD_BITS - 1);

/// Moves a word's counts to the totals. The firmware's bytecodes are dropped here, so that no group needs to ask.
pub fn empty(tally: &mut u64, is_firmware: bool, counters: &mut Counters) {
    let word = std::mem::take(tally);
    let count = |unit: u64| word / unit % (1 << FIELD_BITS);
    counters.bytecodes += if is_firmware { 0 } else { word / BYTECODE };
    counters.fetches += count(FETCH);
    counters.data_cache_accesses += count(ACCESS);
    counters.branches += count(BRANCH);
}
