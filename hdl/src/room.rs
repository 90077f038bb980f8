//! How much of each of the machine's limited number spaces is taken.

use crate::prelude::*;
use crate::roms;
use cezve_cpu::isa::devices::{BLOCK_BYTES, FIRST_FREE_BLOCK, REGISTER_BYTES};
use cezve_cpu::isa::faults::Fault;
use cezve_cpu::isa::fused::FORMS;
use cezve_cpu::isa::layout::IO_BASE;
use cezve_cpu::isa::opcodes::{FIRST_EXTENDED, OPCODES, Opcode};
use cezve_cpu::microcode::control::{Access, Alu, Control, Immediate, Place};

/// The width of a block RAM that is as deep as the microcode.
const BLOCK_RAM_BITS: usize = 18;

pub struct Space {
    pub name: &'static str,
    pub taken: usize,
    /// What fits without a wider field or another block RAM.
    pub size: usize,
}

/// The spaces of the default machine.
pub fn spaces() -> Vec<Space> {
    let space = |name, taken, size| Space { name, taken, size };
    let opcodes = |name, all: &[Opcode]| space(name, all.iter().filter(|opcode| opcode.is_used()).count(), all.len());
    let word_halves = [Sequencing::BITS, MicroOp::BITS];
    let word_size = word_halves.iter().map(|bits| bits.next_multiple_of(BLOCK_RAM_BITS)).sum();
    let blocks = |bytes: u32| (bytes / BLOCK_BYTES) as usize;
    vec![
        opcodes("Opcodes", &OPCODES[..FIRST_EXTENDED]),
        opcodes("Extended opcodes", &OPCODES[FIRST_EXTENDED..]),
        space("Forms of fused code", FORMS.iter().flatten().count(), FORMS.len()),
        space("Faults", Fault::ALL.len(), 1 << Fault::BITS),
        space("Immediates", Immediate::ALL.len(), 1 << Immediate::BITS),
        space("Places of operands", Place::ALL.len(), 1 << Place::BITS),
        space("ALU operations", Alu::ALL.len(), 1 << Alu::BITS),
        space("Kinds of memory access", Access::ALL.len(), 1 << Access::BITS),
        space("Kinds of control", Control::ALL.len(), 1 << Control::BITS),
        space("Bits of the microword", word_halves.iter().sum(), word_size),
        space("Words of microcode", roms::words_taken(&Config::default()), 1 << MICRO_ADDRESS_BITS),
        space("Blocks of device registers", blocks(FIRST_FREE_BLOCK - IO_BASE), blocks(REGISTER_BYTES)),
    ]
}
