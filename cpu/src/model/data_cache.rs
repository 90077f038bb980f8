//! The data cache: write-back, with one way or two. It resumes the pipeline as soon as a missed word has come.

use super::State;
use super::bus::Burst;
use crate::isa::config::{Config, Geometry, MAX_CACHE_BYTES};
use crate::isa::engine::Host;
use crate::isa::faults::Activity;
use crate::isa::layout::{ADDRESS_MASK, BOOLEAN_ARRAY, IO_BASE, LINE_BYTES, LINE_WORDS};
use crate::microcode::caches::displaces;
use crate::microcode::control::Access;
use crate::microcode::timing::{CAPTURE_DELAY, REQUEST_DELAY, RESUME_DELAY, SWEEP_CYCLES};
use std::mem::{replace, swap, take};

pub const MAX_LINES: usize = (MAX_CACHE_BYTES / LINE_BYTES) as usize;
const NO_LINE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Way {
    line: u32,
    is_dirty: bool,
}

pub struct DataCache {
    /// Each set's line that was used last, so that most accesses need one comparison.
    newest: [Way; MAX_LINES],
    other: [Way; MAX_LINES],
    set_mask: u32,
    geometry: Geometry,
    /// The last refill.
    refill: Burst,
    /// An access that reaches the last stage by this cycle has looked at the cache during that refill.
    unsettled_until: u64,
}

impl DataCache {
    pub fn new(config: &Config) -> DataCache {
        let geometry = config.data_cache();
        let empty = [Way { line: NO_LINE, is_dirty: false }; _];
        let (set_mask, refill) = (geometry.sets - 1, Burst::default());
        DataCache { newest: empty, other: empty, set_mask, geometry, refill, unsettled_until: 0 }
    }

    /// An address's line and set. A device's line is in no set.
    #[inline(always)]
    fn locate(&self, address: u32) -> (u32, usize) {
        let line = (address & (IO_BASE | ADDRESS_MASK)) / LINE_BYTES;
        (line, (line & self.set_mask) as usize % MAX_LINES)
    }

    /// Makes a line the newest of its set. If it was absent, this returns what it has replaced.
    fn bring_forward(&mut self, line: u32, set: usize) -> Option<Way> {
        let (newest, other) = (&mut self.newest[set], &mut self.other[set]);
        if newest.line != line && (other.line == line || !displaces(self.geometry, line, newest.line)) {
            swap(newest, other);
        }
        (newest.line != line).then(|| replace(newest, Way { line, is_dirty: false }))
    }
}

/// The outcome of an access that needed a closer look.
struct Settled {
    cycle: u64,
    device_value: Option<u32>,
}

impl State {
    /// Carries out an access, stalling as it must, and returns what it loaded.
    #[inline(always)]
    pub(super) fn access(
        &mut self,
        host: &mut dyn Host,
        cycle: &mut u64,
        access: Access,
        address: u32,
        value: u32,
    ) -> u32 {
        let (line, set) = self.data_cache.locate(address);
        if self.data_cache.newest[set].line != line
            || *cycle <= self.data_cache.unsettled_until
            || matches!(access, Access::ClearLine | Access::Publish)
        {
            let settled = self.settle(host, *cycle, access, address, value);
            *cycle = settled.cycle;
            if let Some(value) = settled.device_value {
                return value;
            }
        }
        if access.stored_bytes() > 0 {
            self.data_cache.newest[set].is_dirty = true;
        }
        let memory = &mut self.memory;
        match access {
            Access::LoadWord | Access::Hub => return memory.word(address),
            Access::LoadByte => return i8::from_le_bytes(memory.read(address)) as u32,
            Access::LoadChar => return u16::from_le_bytes(memory.read(address)).into(),
            Access::LoadShort => return i16::from_le_bytes(memory.read(address)) as u32,
            Access::LoadLength | Access::Bounds => {
                let length = memory.word(address);
                self.boolean_array = (length & BOOLEAN_ARRAY) != 0;
                return length & !BOOLEAN_ARRAY;
            }
            Access::StoreWord | Access::StoreJoined | Access::StoreTag => memory.write(address, value.to_le_bytes()),
            Access::StoreHalf => memory.write(address, (value as u16).to_le_bytes()),
            Access::StoreByte | Access::StoreByteOrBit => memory.write(address, [value as u8]),
            Access::ClearLine => memory.write(address, [0; LINE_BYTES as usize]),
            Access::Nothing | Access::Publish => {}
        }
        0
    }

    #[cold]
    #[inline(never)]
    fn settle(&mut self, host: &mut dyn Host, start: u64, access: Access, address: u32, value: u32) -> Settled {
        let (activity, resumes, device_value) = if (address & IO_BASE) == 0 {
            let activity = if access == Access::Publish { Activity::Patch } else { Activity::DataCache };
            (activity, self.make_ready(start, access, address), None)
        } else {
            let (read, acknowledged) = self.device(host, start, address & !3, access.stores().then_some(value));
            self.device_accesses += 1;
            (Activity::Device, acknowledged + RESUME_DELAY, Some(read))
        };
        let mut cycle = start;
        self.stall(self.observed, &mut cycle, activity, resumes - start);
        Settled { cycle, device_value }
    }

    /// Gets a line ready for an access that reaches the last stage in cycle `start`, and returns when that commits.
    fn make_ready(&mut self, start: u64, access: Access, address: u32) -> u64 {
        let (line, set) = self.data_cache.locate(address);
        let word = address / 4 % LINE_WORDS;
        let replaced = self.data_cache.bring_forward(line, set);
        self.counters.data_cache_misses += u64::from(replaced.is_some());
        let mut victim = replaced.filter(|way| way.is_dirty).map(|way| way.line);
        match access {
            Access::Publish => {
                self.instruction_cache.publish(line);
                victim = victim.or(take(&mut self.data_cache.newest[set].is_dirty).then_some(line));
            }
            Access::ClearLine => {}
            _ if replaced.is_some() => return self.refill_data(start, line, word, victim),
            _ => return self.await_refill(start, access, line, word),
        }
        let begins = self.take_bus(start);
        if let Some(victim) = victim {
            self.write_line(begins + CAPTURE_DELAY, victim);
        }
        begins + SWEEP_CYCLES
    }

    /// The victim goes to the write buffer meanwhile, and from there to memory after the refill.
    fn refill_data(&mut self, start: u64, line: u32, word: u32, victim: Option<u32>) -> u64 {
        let begins = self.take_bus(start);
        let refill = self.read_line(begins + REQUEST_DELAY, line, word);
        (self.data_cache.refill, self.data_cache.unsettled_until) = (refill, refill.last() + 1);
        let resumes = refill.pace.first + RESUME_DELAY;
        let Some(victim) = victim else { return resumes };
        self.write_line(refill.last() + 1, victim);
        resumes.max(begins + SWEEP_CYCLES)
    }

    /// For an access that hits. A refill takes the cache's write port, so every store waits for its end.
    fn await_refill(&self, start: u64, access: Access, line: u32, word: u32) -> u64 {
        let refill = &self.data_cache.refill;
        let awaited = match access.stores() {
            true => refill.last(),
            false if line == refill.line => refill.cycle_of(word),
            false => return start,
        };
        // It looked at the cache in the cycle before `start`.
        if awaited + 1 < start { start } else { awaited.max(start) + RESUME_DELAY }
    }
}
