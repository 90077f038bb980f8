//! The choices that make one machine differ from another.

use crate::isa::layout::{ADDRESS_BITS, HOT_POOL_WORDS, LINE_BYTES, SPILL_SLOTS, STACK_MARGIN};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

pub const MAX_CACHE_BYTES: u32 = 64 << 10;
pub const MAX_STACK_SLOTS: u32 = 4096;
pub const MAX_CAS_LATENCY: u32 = 3;
pub const MAX_PAD_CYCLES: u32 = 3;
pub const MAX_SECOND_LEVEL_BYTES: u32 = 256 << 10;
pub const SECOND_LEVEL_WAYS: u32 = 4;
/// The sizes that the branch table and the call cache may have.
pub const LEAST_TABLE_ENTRIES: u32 = 16;
pub const MOST_TABLE_ENTRIES: u32 = HOT_POOL_WORDS;

/// A machine. The default is a ULX3S with its slowest SDRAM.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub clock_mhz: u32,
    pub instruction_cache_bytes: u32,
    pub instruction_cache_ways: u32,
    pub data_cache_bytes: u32,
    pub data_cache_ways: u32,
    /// A cache that both of those share, in front of the SDRAM. With 0 there is none.
    pub second_level_bytes: u32,
    pub branch_table_entries: u32,
    pub call_cache_entries: u32,
    pub stack_cache_slots: u32,
    pub folding: bool,
    /// With it come the fast divider and the multiplier for `long`.
    pub fpu: bool,
    /// With it the CPU runs fused code too, and the firmware turns hot bytecode into that.
    pub optimiser: bool,
    pub memory: MemoryConfig,
}

/// The SDRAM chip, in its datasheet's terms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MemoryConfig {
    pub megabytes: u32,
    pub data_bits: u32,
    pub cas_latency: u32,
    pub t_rcd_ns: u32,
    pub t_rp_ns: u32,
    pub t_wr_ns: u32,
    pub t_rfc_ns: u32,
    /// The cycles that the FPGA's pads add to a read, beyond one register each way.
    pub pad_cycles: u32,
}

impl Default for Config {
    fn default() -> Self {
        Config {
            clock_mhz: 60,
            instruction_cache_bytes: 16 << 10,
            instruction_cache_ways: 2,
            data_cache_bytes: 16 << 10,
            data_cache_ways: 2,
            second_level_bytes: 128 << 10,
            branch_table_entries: 512,
            call_cache_entries: 1024,
            stack_cache_slots: 512,
            folding: true,
            fpu: true,
            optimiser: true,
            memory: MemoryConfig::default(),
        }
    }
}

impl MemoryConfig {
    /// The board comes with several chips, and these are the longest of their times.
    pub const ULX3S: MemoryConfig = MemoryConfig {
        megabytes: 32,
        data_bits: 16,
        cas_latency: 2,
        t_rcd_ns: 20,
        t_rp_ns: 20,
        t_wr_ns: 20,
        t_rfc_ns: 70,
        pad_cycles: 0,
    };
}

impl Default for MemoryConfig {
    fn default() -> Self {
        MemoryConfig::ULX3S
    }
}

/// The sets and ways of a cache.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub sets: u32,
    pub ways: u32,
}

impl Geometry {
    fn of(bytes: u32, ways: u32) -> Geometry {
        Geometry { sets: bytes / LINE_BYTES / ways, ways }
    }

    /// The bits of a line's number that its set doesn't give.
    pub fn tag_mask(self) -> u32 {
        (1 << ADDRESS_BITS) / LINE_BYTES - self.sets
    }
}

/// A machine that can't be built.
#[derive(Debug, thiserror::Error)]
#[error("{key} is {found}, but must be {allowed}")]
pub struct ConfigError {
    key: &'static str,
    found: String,
    allowed: String,
}

fn in_range(key: &'static str, value: u32, range: RangeInclusive<u32>) -> Result<(), ConfigError> {
    let allowed = format!("from {} to {}", range.start(), range.end());
    if range.contains(&value) { Ok(()) } else { Err(ConfigError { key, found: value.to_string(), allowed }) }
}

fn power_of_two(key: &'static str, value: u32, range: RangeInclusive<u32>) -> Result<(), ConfigError> {
    let checked = if value.is_power_of_two() { value } else { 0 };
    in_range(key, checked, range).map_err(|error| ConfigError {
        found: value.to_string(),
        allowed: format!("a power of two {}", error.allowed),
        ..error
    })
}

impl Config {
    pub fn validate(&self) -> Result<(), ConfigError> {
        in_range("clock_mhz", self.clock_mhz, 10..=200)?;
        power_of_two("instruction_cache_bytes", self.instruction_cache_bytes, 4 * LINE_BYTES..=MAX_CACHE_BYTES)?;
        power_of_two("data_cache_bytes", self.data_cache_bytes, 4 * LINE_BYTES..=MAX_CACHE_BYTES)?;
        in_range("instruction_cache_ways", self.instruction_cache_ways, 1..=2)?;
        in_range("data_cache_ways", self.data_cache_ways, 1..=2)?;
        if self.second_level_bytes != 0 {
            let sizes = 4 * SECOND_LEVEL_WAYS * LINE_BYTES..=MAX_SECOND_LEVEL_BYTES;
            power_of_two("second_level_bytes", self.second_level_bytes, sizes)
                .map_err(|error| ConfigError { allowed: format!("0, or {}", error.allowed), ..error })?;
        }
        power_of_two("branch_table_entries", self.branch_table_entries, LEAST_TABLE_ENTRIES..=MOST_TABLE_ENTRIES)?;
        power_of_two("call_cache_entries", self.call_cache_entries, LEAST_TABLE_ENTRIES..=MOST_TABLE_ENTRIES)?;
        // A call's 255 argument slots must fit, with the margins.
        power_of_two("stack_cache_slots", self.stack_cache_slots, 512..=MAX_STACK_SLOTS)?;
        power_of_two("memory.megabytes", self.memory.megabytes, 8..=1 << (ADDRESS_BITS - 20))?;
        power_of_two("memory.data_bits", self.memory.data_bits, 16..=32)?;
        in_range("memory.cas_latency", self.memory.cas_latency, 2..=MAX_CAS_LATENCY)?;
        in_range("memory.pad_cycles", self.memory.pad_cycles, 0..=MAX_PAD_CYCLES)?;
        in_range("memory.t_rcd_ns", self.memory.t_rcd_ns, 1..=500)?;
        in_range("memory.t_rp_ns", self.memory.t_rp_ns, 1..=500)?;
        in_range("memory.t_wr_ns", self.memory.t_wr_ns, 1..=500)?;
        in_range("memory.t_rfc_ns", self.memory.t_rfc_ns, 1..=500)?;
        Ok(())
    }

    pub fn memory_bytes(&self) -> u32 {
        self.memory.megabytes << 20
    }

    pub fn instruction_cache(&self) -> Geometry {
        Geometry::of(self.instruction_cache_bytes, self.instruction_cache_ways)
    }

    pub fn data_cache(&self) -> Geometry {
        Geometry::of(self.data_cache_bytes, self.data_cache_ways)
    }

    pub fn second_level(&self) -> Geometry {
        Geometry::of(self.second_level_bytes, SECOND_LEVEL_WAYS)
    }

    /// The default machine with those choices of this one that the firmware can tell. The others only change cycles.
    pub fn as_firmware_sees_it(&self) -> Config {
        let &Config { clock_mhz, stack_cache_slots, fpu, optimiser, .. } = self;
        Config { clock_mhz, stack_cache_slots, fpu, optimiser, memory: self.memory.clone(), ..Config::default() }
    }

    /// The stack cache spills when it holds more slots than this.
    pub fn spill_depth(&self) -> u32 {
        self.stack_cache_slots - STACK_MARGIN
    }

    /// It fills only while it holds no more than this, so that a fill never undoes a spill.
    pub fn fill_depth(&self) -> u32 {
        self.spill_depth() - 2 * SPILL_SLOTS
    }

    /// After reset the first-level tags and the two tables are cleared, an entry of each in every cycle.
    pub fn lines_to_clear(&self) -> u32 {
        let sets = self.instruction_cache().sets.max(self.data_cache().sets);
        sets.max(self.branch_table_entries).max(self.call_cache_entries)
    }
}
