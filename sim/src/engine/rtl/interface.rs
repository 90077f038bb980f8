//! What Rust and `harness.cpp` pass each other. The harness gets its declarations from here.

use super::callbacks::Listeners;
use cezve_cpu::isa::config::MAX_STACK_SLOTS;
use cezve_cpu::isa::faults::{Activity, Fault};
use cezve_cpu::isa::layout::ADDRESS_BITS;
use cezve_cpu::microcode::ROUTINE_BITS;

// The harness takes each pin modulo its table's length, which for a power of two costs nothing.
const ACTIVITY_CODES: usize = 1 << Activity::BITS;
const FAULT_CODES: usize = 1 << Fault::BITS;
const ROUTINE_CODES: usize = 1 << ROUTINE_BITS;

super::cpp::shared_with_cpp! {
    /// The board's pins of these names, in one cycle.
    struct Sample {
        trace_result: u64,
        trace_pc: u32,
        trace_sp: u32,
        trace_frame: u32,
        trace_low: u32,
        trace_position: u32,
        trace_address: u32,
        trace_data: u32,
        transfer_address: u32,
        transfer_data: u32,
        trace_routine: u16,
        trace_activity: u8,
        trace_fault: u8,
        trace_first_opcode: u8,
        trace_stored_bytes: u8,
        trace_retires: bool,
        trace_folded: bool,
        trace_writes: bool,
        transfer_valid: bool,
        transfer_is_write: bool,
    }

    struct Totals {
        cycle: u64,
        program_cycles: u64,
        /// From this cycle on, a device makes the alarm ring.
        wake_cycle: u64,
        /// The cycles of each activity.
        cycles: [u64; ACTIVITY_CODES],
        /// Those that fused instructions outside the firmware have stood for.
        fused_bytecodes: u64,
        data_cache_accesses: u64,
        data_cache_misses: u64,
        second_level_reads: u64,
        second_level_misses: u64,
        /// By routine: how often fetch had gone the wrong way after it.
        redirections: [u64; ROUTINE_CODES],
        /// By whether it is firmware, routine, whether it is folded, and fault.
        retirements: [[[[u64; FAULT_CODES]; 2]; ROUTINE_CODES]; 2],
    }

    struct RetiredGroup {
        pc: u32,
        /// The one that it started in.
        frame: u32,
        routine: u16,
        producer: u8,
        fault: u8,
    }

    /// The chip between two groups. The SDRAM alone would lack what the data cache has yet to write back.
    struct Mirror {
        cycle: u64,
        pc: u32,
        stack_pointer: u32,
        frame: u32,
        low: u32,
        stack_cache: [u64; MAX_STACK_SLOTS as usize],
        memory: [u8; 1 << ADDRESS_BITS],
    }

    /// What one run of the harness is to do.
    struct Request {
        until: u64,
        wants_every_cycle: bool,
        wants_every_group: bool,
        /// The cycles in which every signal is dumped, if the library is built for that.
        dump_start: u64,
        dump_end: u64,
    }

    callbacks Callbacks(&mut Listeners) {
        /// Serves the mailbox, sets the totals' `wake_cycle`, and returns whether to stop.
        fn access(totals: &mut Totals, address: u32, writes: bool, data: &mut u32) -> bool;
        fn observe(cycle: u64, sample: &Sample) -> ();
        /// With a mirror, it is told of the groups that change the frame, or of all. It returns whether to stop.
        fn end_group(group: &RetiredGroup, after: &Mirror) -> bool;
        fn dump(text: *const u8, length: usize) -> ();
    }
}
