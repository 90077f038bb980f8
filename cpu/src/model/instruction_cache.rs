//! The instruction cache, with the groups that were decoded from it. A set's older line is the one to be replaced.
//!
//! A decoded group has its own `pc` only while its bytes are cached, so one comparison shows both a hit and that
//! the decoding is current. It outlives an eviction, because large programs refill the same lines all the time.

use super::data_cache::MAX_LINES;
use super::decode::{DecodedGroup, NO_GROUP};
use crate::isa::config::{Config, Geometry, MAX_CACHE_BYTES};
use crate::isa::layout::{ADDRESS_MASK, FUSED_BIT, LINE_BYTES};
use crate::microcode::caches::displaces;

/// Groups are kept by their addresses modulo this. One whose place another has taken is decoded again.
const GROUPS: usize = MAX_CACHE_BYTES as usize;
/// Set in a group's `pc` while one of its lines is absent.
const EVICTED: u32 = FUSED_BIT << 1;
/// Set in the line of an empty way, which keeps its hint.
const EMPTY: u32 = 1 << 31;

/// Where the group at an address is kept.
#[inline(always)]
pub fn position_of(address: u32) -> usize {
    address as usize % GROUPS
}

pub struct InstructionCache {
    /// Each set's lines, the newer first.
    sets: [[u32; 2]; MAX_LINES],
    groups: Box<[DecodedGroup; GROUPS]>,
    geometry: Geometry,
}

impl InstructionCache {
    pub fn new(config: &Config) -> InstructionCache {
        let groups = vec![NO_GROUP; GROUPS].into_boxed_slice();
        let Ok(groups) = groups.try_into() else { unreachable!("the size is the type's") };
        InstructionCache { sets: [[EMPTY; 2]; _], groups, geometry: config.instruction_cache() }
    }

    fn set(&self, line: u32) -> usize {
        (line & (self.geometry.sets - 1)) as usize % MAX_LINES
    }

    /// The group at `pc` if its own `pc` says so, or else some other.
    #[inline(always)]
    pub fn group(&self, pc: u32) -> &DecodedGroup {
        &self.groups[position_of(pc)]
    }

    /// For handlers, so that each loads only the fields that it needs.
    #[inline(always)]
    pub fn group_at(&self, position: usize) -> &DecodedGroup {
        &self.groups[position % GROUPS]
    }

    pub fn keep(&mut self, group: DecodedGroup) {
        self.groups[position_of(group.pc)] = group;
    }

    /// Fetch reads the word at `pc` and the next; this is the first of their lines that is absent.
    pub fn missing_line(&self, pc: u32) -> Option<u32> {
        [pc, pc + 4]
            .map(|at| (at & ADDRESS_MASK) / LINE_BYTES)
            .into_iter()
            .find(|line| !self.sets[self.set(*line)].contains(line))
    }

    /// Sets bits in the `pc` of every group that reads a line.
    fn mark_readers(&mut self, line: u32, bits: u32) {
        let word_before = (line * LINE_BYTES).wrapping_sub(4);
        for offset in 0..4 + LINE_BYTES {
            self.groups[position_of(word_before.wrapping_add(offset))].pc |= bits;
        }
    }

    /// Empties the way that a line is in or would go to, and returns its place in the set.
    fn evict_for(&mut self, line: u32) -> usize {
        let set = self.set(line);
        let place = usize::from(!displaces(self.geometry, line, self.sets[set][0]));
        let old = self.sets[set][place];
        self.sets[set][place] |= EMPTY;
        if (old & EMPTY) == 0 {
            self.mark_readers(old, EVICTED);
        }
        place
    }

    pub fn refill(&mut self, line: u32) {
        let (place, set) = (self.evict_for(line), self.set(line));
        self.sets[set] = [line, self.sets[set][1 - place]];
        // The groups in the last word need the next line too, and are decoded again.
        for address in line * LINE_BYTES..(line + 1) * LINE_BYTES - 4 {
            let pc = &mut self.groups[position_of(address)].pc;
            *pc &= if (*pc & ADDRESS_MASK) == address { !EVICTED } else { !0 };
        }
    }

    /// The code in a line has changed.
    pub fn publish(&mut self, line: u32) {
        self.evict_for(line);
        self.mark_readers(line, NO_GROUP.pc);
    }
}
