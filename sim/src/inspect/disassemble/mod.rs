//! Lists a class's bytecodes, with what each costs on the chip.

mod fused;
mod instruction;

pub use fused::fused_text;
mod quick;

pub(crate) use instruction::Instruction;

use anyhow::{Context, Result};
use cezve_classfile::attributes::Code;
use cezve_classfile::{ClassFile, access};
use cezve_cpu::isa::config::Config;
use cezve_cpu::microcode::folding::folds;
use cezve_cpu::microcode::timing::{describe_cycles, tier};
use cezve_cpu::microcode::{routine_name, routine_on};
use std::fmt::Write;

/// A name from a class file, kept on one line and from steering a terminal.
pub(crate) fn printable(text: &str) -> String {
    let shown = |letter: char| if letter.is_control() { letter.escape_default().to_string() } else { letter.into() };
    text.chars().map(shown).collect()
}

/// `lines` are as `ClassFile::lines` gives them.
pub(crate) fn line_at(lines: &[[u16; 2]], offset: u32) -> Option<u16> {
    lines.iter().rev().filter(|row| u32::from(row[0]) <= offset).max_by_key(|row| row[0]).map(|row| row[1])
}

fn list_code(listing: &mut String, class: &ClassFile, code: &Code, config: &Config) -> Result<()> {
    let (mut instructions, mut offset) = (Vec::new(), 0);
    while offset < code.bytes.len() {
        let decoded = Instruction::decode(class, &code.bytes, offset).with_context(|| format!("at offset {offset}"))?;
        let length = decoded.length;
        instructions.push((offset, usize::from(quick::settled_opcode(class, &decoded)?), decoded));
        offset += length;
    }
    writeln!(listing, "  {:>5} {:>6}  {:<9}  {:<28}  {:<6}  Bytecode", "Line", "Offset", "Tier", "Cycles", "Folds")?;
    let (lines, mut follows_producer) = (class.lines(code), false);
    for (index, (offset, settled, instruction)) in instructions.iter().enumerate() {
        let routine = routine_on(*settled, config.fpu);
        let is_producer = instructions.get(index + 1).is_some_and(|next| folds(*settled, next.1, config));
        let (cycles, half) = match std::mem::replace(&mut follows_producer, is_producer) {
            _ if is_producer => ("0".into(), "first"),
            true => (describe_cycles(routine, config.fpu), "second"),
            false => (describe_cycles(routine, config.fpu), ""),
        };
        let line = line_at(&lines, *offset as u32).map_or("-".into(), |line| line.to_string());
        let text = format!("{} {}", instruction.mnemonic(), instruction.operands);
        write!(listing, "  {line:>5} {offset:>6}  {:<9}  {cycles:<28}  {half:<6}  {}", tier(routine), text.trim_end())?;
        if *settled != instruction.opcode as usize {
            write!(listing, " -> {}", routine_name(*settled))?;
        }
        writeln!(listing)?;
    }
    for handler in &code.handlers {
        let caught =
            if handler.class == 0 { "anything".into() } else { class.class_name(handler.class)?.replace('/', ".") };
        let (start, end, target) = (handler.start, handler.end, handler.target);
        writeln!(listing, "  From {start} up to {end}, {} is caught at {target}.", printable(&caught))?;
    }
    Ok(())
}

/// Every method of a class. Cycles are for cache hits, once the firmware has quickened each site.
pub fn listing(class: &ClassFile, config: &Config) -> Result<String> {
    let (mut listing, class_name) = (String::new(), class.name()?.replace('/', "."));
    for method in &class.methods {
        let name = printable(&format!("{class_name}.{}{}", class.text(method.name)?, class.text(method.descriptor)?));
        match class.code(method).with_context(|| format!("in {name}"))? {
            Some(code) => {
                writeln!(listing, "{name}: {} locals, {} operands", code.max_locals, code.max_stack)?;
                list_code(&mut listing, class, &code, config).with_context(|| format!("in {name}"))?;
            }
            None if (method.access & access::NATIVE) != 0 => writeln!(listing, "{name}: native")?,
            None => writeln!(listing, "{name}: abstract")?,
        }
        writeln!(listing)?;
    }
    Ok(listing)
}
