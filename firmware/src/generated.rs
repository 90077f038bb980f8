//! Java constants for the facts in `cezve_cpu`.

use cezve_classfile::{MAX_HIERARCHY_DEPTH, VERSIONS};
use cezve_cpu::isa::config::{MAX_STACK_SLOTS, MOST_TABLE_ENTRIES};
use cezve_cpu::isa::devices::{BootStage, DEVICES};
use cezve_cpu::isa::fused::{FORMS, FUSED};
use cezve_cpu::isa::layout::LAYOUT;
use cezve_cpu::isa::mailbox::{MAILBOX, Phase, SERVICE_ERRORS, Service};
use cezve_cpu::isa::opcodes::{FIRST_EXTENDED, Kind, OPCODES, Opcode, Operand};
use cezve_cpu::isa::traps::Trap;
use cezve_cpu::isa::wire::WIRE;
use cezve_cpu::microcode::fused::{HAZARDS, fpu_form, hazards};
use cezve_cpu::microcode::routine_on;
use cezve_cpu::snake_case;
use std::fmt::Debug;

fn class(name: &str, members: String) -> (String, String) {
    let text =
        format!("package cezve.machine;\n\npublic final class {name} {{\n{members}\n    private {name}() {{}}\n}}\n");
    (format!("cezve/machine/{name}.java"), text)
}

fn ints<N: AsRef<str>>(constants: impl IntoIterator<Item = (N, u32)>) -> String {
    let declare = |(name, value): (N, u32)| format!("    public static final int {} = {value:#x};\n", name.as_ref());
    constants.into_iter().map(declare).collect()
}

fn numbered<T: Debug>(variants: &[T]) -> impl Iterator<Item = (String, u32)> {
    variants.iter().map(|variant| snake_case(variant).to_uppercase()).zip(0..)
}

/// What stands for an operand in the bytes after the opcode. An implied one stands for itself.
const OPERAND_BYTE: i8 = 8;
const OPERAND_SHORT: i8 = 9;

/// One small number for each opcode, as a text whose letters count from '0'.
fn column(name: &str, number: impl Fn(&Opcode) -> i8) -> String {
    letters(name, OPCODES.iter().map(number))
}

fn letters(name: &str, numbers: impl Iterator<Item = i8>) -> String {
    let text: String = numbers.map(|number| char::from(b'0'.wrapping_add_signed(number))).collect();
    format!("    public static final String {name} = {text:?};\n")
}

/// A letter holds so many bits of a form's hazards.
const HAZARD_BITS: u32 = 6;

/// The forms of fused code and their hazards. By opcode, it has what does arithmetic with and without the FPU, or -1.
fn form_table() -> String {
    let numbers = FORMS.iter().zip(0..).filter_map(|(form, number)| Some((form.as_ref()?.name, number)));
    let hazards = |shift: u32| hazards().into_iter().map(move |bits| ((bits >> shift) % (1 << HAZARD_BITS)) as i8);
    let by_opcode = |name, number: &dyn Fn(usize) -> Option<u8>| {
        letters(name, (0..FIRST_EXTENDED).map(|code| number(code).map_or(-1, |number| number as i8)))
    };
    [
        ints(numbers),
        ints(HAZARDS.iter().copied().chain([("HAZARD_BITS", HAZARD_BITS)])),
        letters("LOW_HAZARDS", hazards(0)),
        letters("HIGH_HAZARDS", hazards(HAZARD_BITS)),
        by_opcode("FPU_FORMS", &|code| Some(fpu_form(code)?.0)),
        by_opcode("FPU_OPERATIONS", &|code| Some(fpu_form(code)?.1 as u8)),
        by_opcode("TRAPS_WITHOUT_FPU", &|code| Some(routine_on(code, false).trap? as u8)),
    ]
    .concat()
}

fn opcode_table() -> String {
    let numbers = OPCODES.iter().zip(0..).filter(|(opcode, _)| opcode.is_used());
    let operand = |opcode: &Opcode| match opcode.operand {
        Operand::Implied(value) => value,
        Operand::Byte => OPERAND_BYTE,
        Operand::Short => OPERAND_SHORT,
    };
    [
        ints(numbers.map(|(opcode, number)| (opcode.name, number))),
        ints([("FIRST_EXTENDED", FIRST_EXTENDED as u32)]),
        ints([("OPERAND_BYTE", OPERAND_BYTE as u32), ("OPERAND_SHORT", OPERAND_SHORT as u32)]),
        column("LENGTHS", |opcode| opcode.length as i8),
        column("KINDS", |opcode| opcode.kind as i8),
        column("POPS", |opcode| opcode.effect.map_or(0, |effect| effect.pops as i8)),
        column("PUSHES", |opcode| opcode.effect.map_or(0, |effect| effect.pushes as i8)),
        column("OPERANDS", operand),
    ]
    .concat()
}

/// Each generated file's path and text.
pub fn java_constants() -> Vec<(String, String)> {
    vec![
        class("Layout", ints(LAYOUT.iter().copied())),
        class("Protocol", ints(MAILBOX.iter().copied())),
        class("Device", ints(DEVICES.iter().copied())),
        class("BootStage", ints(numbered(BootStage::ALL))),
        class("Wire", ints(WIRE.iter().copied())),
        class("Largest", ints([("STACK_SLOTS", MAX_STACK_SLOTS), ("TABLE_ENTRIES", MOST_TABLE_ENTRIES)])),
        class("Phase", ints(numbered(Phase::ALL))),
        class("Service", ints(numbered(Service::ALL)) + &ints(SERVICE_ERRORS.iter().copied())),
        class("Trap", ints(numbered(Trap::ALL)) + &ints([("COUNT", Trap::ALL.len() as u32)])),
        class("Op", opcode_table()),
        class("Fused", ints(FUSED.iter().copied())),
        class("Form", form_table()),
        class("OpKind", ints(numbered(Kind::ALL))),
        class("Limits", ints([("HIERARCHY_DEPTH", MAX_HIERARCHY_DEPTH)])),
        class("Versions", ints([("OLDEST", (*VERSIONS.start()).into()), ("NEWEST", (*VERSIONS.end()).into())])),
    ]
}
