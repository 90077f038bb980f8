//! A fused instruction as text.

use super::printable;
use crate::inspect::records::ClassRecord;
use crate::inspect::{Chip, MethodRecord};
use cezve_cpu::isa::fused::FORMS;
use cezve_cpu::isa::layout::{HUB_CLASS, NARROW_BOOLEAN, NARROW_BYTE, NARROW_CHAR, NARROWING_SHIFT, POOL};
use cezve_cpu::microcode::fpu::Operation;
use cezve_cpu::snake_case;

fn class_name(chip: Chip, record: u32) -> String {
    printable(&ClassRecord(record).name(chip).replace('/', "."))
}

/// Slots are written as `s3`. A branch's target is counted in bytes from `origin`, or from the branch with a sign.
pub fn fused_text(chip: Chip, pc: u32, origin: Option<u32>) -> String {
    let operands = chip.operands(pc);
    let (unsigned, pointer) = (u32::from(operands.immediate()), operands.pointer());
    let (signed, cell) = (operands.immediate() as i16, POOL + 4 * unsigned);
    let pair = |slot: u32| format!("s{slot}:{}", slot + 1);
    let operand = |letter: &str| match letter {
        "m" => format!("s{}", operands.main()),
        "l" => format!("s{}", operands.left()),
        "r" => format!("s{}", operands.right()),
        "M" => pair(operands.main()),
        "L" => pair(operands.left()),
        "R" => pair(operands.right()),
        "i" => signed.to_string(),
        "u" => unsigned.to_string(),
        "s" => operands.small().to_string(),
        "t" => origin.map_or(format!("{signed:+}"), |origin| (pc.wrapping_add(signed as u32) - origin).to_string()),
        "p" => format!("{pointer:#x}"),
        "h" if pointer == 0 => "the first class that it meets".into(),
        "h" => class_name(chip, chip.field(pointer, HUB_CLASS)),
        "k" => class_name(chip, chip.word(cell + 4)),
        "c" => MethodRecord::entered_at(chip, chip.word(cell)).map_or("<stub>".into(), |method| method.title(chip)),
        "f" => Operation::ALL.get(operands.operation()).map(snake_case).unwrap_or_default(),
        _ => match unsigned >> (NARROWING_SHIFT - 16) {
            NARROW_BOOLEAN => "boolean".into(),
            NARROW_BYTE => "byte".into(),
            NARROW_CHAR => "char".into(),
            _ => "short".into(),
        },
    };
    let pattern = FORMS[usize::from(chip.form(pc))].map_or("?", |form| form.text);
    let parts = pattern.split(['{', '}']).enumerate();
    parts.map(|(index, part)| if index % 2 == 0 { part.into() } else { operand(part) }).collect()
}
