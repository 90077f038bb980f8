//! The call cache: what a call needs to know of a method, by its pool index and the receiver's hub.

use crate::isa::config::{Config, MOST_TABLE_ENTRIES};
use crate::isa::layout::ADDRESS_MASK;

#[derive(Clone, Copy, Default)]
pub struct Callee {
    pub entry: u32,
    pub shape: u32,
    pub constants: u32,
}

const NO_TAG: u64 = u64::MAX;

pub struct CallCache {
    /// Each with its key and hub.
    entries: [(u64, Callee); MOST_TABLE_ENTRIES as usize],
    index_mask: u32,
    /// The last call's.
    pub key: u32,
    /// What `teach` stores, but for the constants.
    pub prepared: Callee,
}

impl CallCache {
    pub fn new(config: &Config) -> CallCache {
        let (entries, index_mask) = ([(NO_TAG, Callee::default()); _], config.call_cache_entries - 1);
        CallCache { entries, index_mask, key: 0, prepared: Callee::default() }
    }

    /// A call that doesn't depend on its receiver has the hub 0.
    #[inline(always)]
    fn locate(&self, key: u32, hub: u32) -> (usize, u64) {
        let index = ((key ^ (hub / 4)) & self.index_mask) % MOST_TABLE_ENTRIES;
        (index as usize, (u64::from(key) << 32) | u64::from(hub & ADDRESS_MASK))
    }

    #[inline(always)]
    pub fn find(&mut self, key: u32, hub: u32) -> Option<Callee> {
        let (index, tag) = self.locate(key, hub);
        if self.entries[index].0 != tag {
            std::hint::cold_path();
            self.key = key;
            return None;
        }
        Some(self.entries[index].1)
    }

    pub fn forget(&mut self, index: u32) {
        self.entries[(index & self.index_mask) as usize].0 = NO_TAG;
    }

    pub fn teach(&mut self, hub: u32, constants: u32) {
        let (index, tag) = self.locate(self.key, hub);
        self.entries[index] = (tag, Callee { constants, ..self.prepared });
    }
}
