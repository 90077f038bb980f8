//! The machine's constants, under the names and types that `#[hdl_gen]` code uses.

use cezve_cpu::isa::{config, devices, fused, layout, mailbox, opcodes, wire};
use cezve_cpu::microcode::{self, caches, fpu, sdram};

/// Declares constants that `#[hdl_gen]` code may name. The printer looks them up in `NAMED_CONSTANTS`.
macro_rules! named_constants {
    ($($name:ident: $type:ty = $value:expr;)*) => {
        $(pub const $name: $type = $value as $type;)*
        pub const NAMED_CONSTANTS: &[(&str, u64)] = &[$((stringify!($name), $value as u64)),*];
    };
}

named_constants! {
    ADDRESS_BITS: usize = layout::ADDRESS_BITS;
    PC_BITS: usize = layout::PC_MASK.count_ones();
    FUSED_AT: usize = layout::FUSED_BIT.ilog2();
    PC_PAIR_BITS: usize = PC_BITS - 3;
    SLOT_BITS: usize = layout::SLOT_BITS;
    POSITION_BITS: usize = config::MAX_STACK_SLOTS.ilog2();
    LINE_SHIFT: usize = layout::LINE_BYTES.ilog2();
    LINE_BITS: usize = ADDRESS_BITS - LINE_SHIFT;
    WORD_IN_LINE_BITS: usize = layout::LINE_WORDS.ilog2();
    BEAT_BITS: usize = sdram::MOST_BURST_BEATS.ilog2();
    WORD_ADDRESS_BITS: usize = ADDRESS_BITS - 2;
    MICRO_ADDRESS_BITS: usize = 10;
    LEAST_INDEX_BITS: usize = config::LEAST_TABLE_ENTRIES.ilog2();
    BRANCH_TAG_BITS: usize = ADDRESS_BITS - LEAST_INDEX_BITS;
    KEY_REST_BITS: usize = layout::VTABLE_INDEX_BITS as usize - LEAST_INDEX_BITS;
    HINT_BITS: usize = caches::HINT_BITS;
    LINE_WORDS: usize = layout::LINE_WORDS;
    LAST_WORD: u64 = LINE_WORDS - 1;
    LINE_ADDRESS_MASK: u64 = !(layout::LINE_BYTES - 1);
    WHOLE_LINE: u64 = 7;
    SITE_BITS: usize = layout::CALL_COUNTER_COUNT.ilog2();
    VTABLE_INDEX_BITS: usize = layout::VTABLE_INDEX_BITS;
    RECEIVER_BITS: usize = 16 - layout::VTABLE_INDEX_BITS;
    RECEIVER_SHIFT: usize = 16 + layout::VTABLE_INDEX_BITS;
    SHAPE_LOCALS_SHIFT: usize = layout::SHAPE_LOCALS_SHIFT;
    SHAPE_REACH_SHIFT: usize = layout::SHAPE_REACH_SHIFT;
    ARGUMENTS_AT: usize = layout::FRAME_ARGUMENTS_SHIFT;
    IO_BIT: usize = layout::IO_BASE.ilog2();
    BOOLEAN_ARRAY_BIT: usize = layout::BOOLEAN_ARRAY.ilog2();
    NARROWING_SHIFT: usize = layout::NARROWING_SHIFT;
    NARROW_BOOLEAN: u64 = layout::NARROW_BOOLEAN;
    NARROW_BYTE: u64 = layout::NARROW_BYTE;
    NARROW_CHAR: u64 = layout::NARROW_CHAR;
    NARROW_SHORT: u64 = layout::NARROW_SHORT;
    ARGUMENTS_SHIFT: u64 = layout::FRAME_ARGUMENTS_SHIFT;
    REACH_UNIT_SHIFT: u64 = layout::REACH_UNIT_SHIFT;
    SLOT_ADDRESS_SHIFT: u64 = layout::SLOT_BYTES.ilog2();
    LINE_ADDRESS_SHIFT: u64 = LINE_SHIFT;
    LINE_WORDS_SHIFT: u64 = WORD_IN_LINE_BITS;
    ARRAY_LENGTH: u64 = layout::ARRAY_LENGTH;
    DIVIDE_PENALTY: u64 = microcode::timing::DIVIDE_PENALTY;
    FIRST_SHORT_LOAD_BITS: u64 = opcodes::op::ILOAD_0 % 4;
    LINK_RETURN: u64 = layout::LINK_RETURN;
    LINK_SLOTS: u64 = layout::LINK_SLOTS;
    FIRMWARE_BIT: u64 = layout::FIRMWARE_BIT;
    ADDRESS_MASK: u64 = layout::ADDRESS_MASK;
    LENGTH_MASK: u64 = !layout::BOOLEAN_ARRAY;
    ROUTINE_BITS: usize = microcode::ROUTINE_BITS;
    EXTENDED: u64 = opcodes::op::EXTENDED;
    EXTENSION_BITS: usize = opcodes::EXTENSION_BITS;
    FIRST_EXTENDED: u64 = opcodes::FIRST_EXTENDED;
    OPERATION_BITS: usize = fpu::Operation::BITS;
    LONG_QUOTIENT: u64 = fpu::Operation::Ldiv;
    LONG_REMAINDER: u64 = fpu::Operation::Lrem;
    FIRST_FAULT_ROUTINE: u64 = microcode::FIRST_FAULT_ROUTINE;
    FIRST_FUSED_ROUTINE: u64 = microcode::FIRST_FUSED_ROUTINE;
    FIRST_STACKED_ROUTINE: u64 = FIRST_FUSED_ROUTINE + fused::FIRST_STACKED as u64;
    FUSED_BYTES: u64 = fused::INSTRUCTION_BYTES;
    FUSED_SLOTS: u64 = fused::FRAME_SLOTS;
    FUSED_SLOT_BITS: usize = fused::FRAME_SLOTS.ilog2();
    WAITS_AT: usize = fused::WAITS.ilog2();
    OPERATION_AT: usize = 8 * fused::AT_IMMEDIATE;
    RIGHT_AT: usize = 8 * fused::AT_RIGHT;
    LEFT_AT: usize = 8 * fused::AT_LEFT;
    MAIN_AT: usize = 8 * fused::AT_MAIN;
    POLLS_AT: usize = 8 * fused::AT_MAIN + fused::POLLS.ilog2();
    FETCH_BYTES: u64 = microcode::folding::FETCH_BYTES;
    REGISTER_BITS: usize = devices::REGISTER_BYTES.ilog2();
    REGISTER_PAGE_BITS: usize = IO_BIT - REGISTER_BITS;
    MAILBOX_DATA: u64 = mailbox::DATA;
    CYCLES_LOW: u64 = mailbox::CYCLES_LOW - layout::IO_BASE;
    CYCLES_HIGH: u64 = mailbox::CYCLES_HIGH - layout::IO_BASE;
    ALARM: u64 = mailbox::ALARM - layout::IO_BASE;
    ALARM_BITS: usize = mailbox::ALARM_BITS;
    ROUTE: u64 = devices::ROUTE - layout::IO_BASE;
    STAGE: u64 = devices::STAGE - layout::IO_BASE;
    RESTART: u64 = devices::RESTART - layout::IO_BASE;
    LEDS: u64 = devices::LEDS - layout::IO_BASE;
    INPUTS: u64 = devices::INPUTS - layout::IO_BASE;
    OUTPUTS: u64 = devices::OUTPUTS - layout::IO_BASE;
    DRIVEN: u64 = devices::DRIVEN - layout::IO_BASE;
    EDGES: u64 = devices::EDGES - layout::IO_BASE;
    WAKERS: u64 = devices::WAKERS - layout::IO_BASE;
    UART_DATA: u64 = devices::UART_DATA - layout::IO_BASE;
    UART_RATE: u64 = devices::UART_RATE - layout::IO_BASE;
    FLASH_DATA: u64 = devices::FLASH_DATA - layout::IO_BASE;
    FLASH_SELECT: u64 = devices::FLASH_SELECT - layout::IO_BASE;
    FLASH_START: u64 = devices::FLASH_START - layout::IO_BASE;
    BLOCK_MASK: u64 = devices::REGISTER_BYTES - devices::BLOCK_BYTES;
    FIRST_FREE_BLOCK: u64 = devices::FIRST_FREE_BLOCK - layout::IO_BASE;
    VIA_FLASH: u64 = devices::VIA_FLASH;
    VIA_UART: u64 = devices::VIA_UART;
    LED_COUNT: usize = devices::LED_COUNT;
    BUTTON_COUNT: usize = devices::BUTTON_COUNT;
    PIN_COUNT: usize = devices::PIN_COUNT;
    INPUT_COUNT: usize = devices::FIRST_FALL;
    RECEIVED: u64 = devices::RECEIVED;
    FIRST_PIN: u64 = devices::FIRST_PIN;
    FIRST_FALL: u64 = devices::FIRST_FALL;
    CONSOLE_RATE: u64 = devices::CONSOLE_BAUD / devices::BAUD_UNIT;
    QUEUE_BITS: usize = devices::UART_QUEUE_BYTES.ilog2();
    ROM_BYTES: u64 = devices::ROM_BYTES;
    ROM_VARIABLE_BYTES: u64 = devices::ROM_VARIABLE_BYTES;
    STUCK: u64 = devices::BootStage::Stuck;
    ENDED: u64 = devices::BootStage::Ended;
    KNOCK: u64 = wire::KNOCK;
    MOST_READ_DELAY: usize = sdram::MOST_READ_DELAY;
    STARTUP_REFRESHES: u64 = sdram::STARTUP_REFRESHES;
    MODE_CYCLES: u64 = sdram::MODE_CYCLES;
    FURTHER_FLOAT_STEPS: u64 = fpu::FLOAT_STEPS - 1;
    FURTHER_DOUBLE_STEPS: u64 = fpu::DOUBLE_STEPS - 1;
    FLOAT_DIGIT_SHIFT: u64 = 64 - 2 * fpu::FLOAT_STEPS;
    DOUBLE_DIGIT_SHIFT: u64 = 64 - 2 * fpu::DOUBLE_STEPS;
}

// Decode tells these routines by the bits that their numbers have set.
const _: () = assert!((FIRST_FUSED_ROUTINE | (fused::FORM_COUNT as u64 - 1)) + 1 == 1 << ROUTINE_BITS);
const _: () = assert!((fused::FORM_COUNT - fused::FIRST_STACKED).is_power_of_two());
// Decode makes these routines' numbers with an OR.
const _: () = assert!(FIRST_EXTENDED.trailing_zeros() >= opcodes::EXTENSION_BITS);
const _: () = assert!(FIRST_FAULT_ROUTINE.trailing_zeros() >= cezve_cpu::isa::faults::Fault::BITS);
