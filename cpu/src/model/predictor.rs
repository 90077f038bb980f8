//! The branch table. Fetch sees only what a wrong prediction writes, so it needs no timing of its own.

use crate::isa::config::{Config, MOST_TABLE_ENTRIES};
use crate::isa::layout::ADDRESS_MASK;

#[derive(Clone, Copy)]
struct Entry {
    /// The group's, with the prediction in `TAKEN`.
    address: u32,
    /// It was right last time, so it survives one surprise.
    is_sure: bool,
}

const TAKEN: u32 = 1 << 31;
const EMPTY: Entry = Entry { address: !TAKEN, is_sure: false };

pub struct Predictor {
    entries: [Entry; MOST_TABLE_ENTRIES as usize],
    index_mask: u32,
}

impl Predictor {
    pub fn new(config: &Config) -> Predictor {
        Predictor { entries: [EMPTY; _], index_mask: config.branch_table_entries - 1 }
    }

    pub fn forget(&mut self, index: u32) {
        self.entries[(index & self.index_mask) as usize] = EMPTY;
    }

    /// Whether fetch went the wrong way after the group at `pc`. A branch that is not in the table falls through.
    /// `target` is there if it is taken.
    #[inline(always)]
    pub fn learn(&mut self, pc: u32, target: Option<u32>) -> bool {
        let mask = self.index_mask % MOST_TABLE_ENTRIES;
        let index_of = |pc: u32| ((pc / 2) & mask) as usize;
        let (entry, is_taken) = (&mut self.entries[index_of(pc)], target.is_some());
        let outcome = (pc & ADDRESS_MASK) | if is_taken { TAKEN } else { 0 };
        if entry.address == outcome {
            entry.is_sure = true;
            return false;
        }
        let is_known = entry.address == (outcome ^ TAKEN);
        // Fetch reads the target's entry in the cycle that writes this one.
        if (is_known || is_taken) && target.map(index_of) != Some(index_of(pc)) {
            *entry = Entry { address: if is_known && entry.is_sure { entry.address } else { outcome }, is_sure: false };
        }
        is_known || is_taken
    }
}
