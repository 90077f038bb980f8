//! The quick form into which the firmware's `Quickener` rewrites an instruction, as far as its class can tell.

use super::Instruction;
use anyhow::Result;
use cezve_classfile::{ClassFile, Constant, Opcode, access};
use cezve_cpu::isa::opcodes::{OPCODES, op};

/// The first of these endings that makes an opcode's name is the form for a type.
fn endings(descriptor: &str) -> &'static [&'static str] {
    match descriptor.as_bytes().first() {
        Some(b'Z') => &["NARROW", "BOOLEAN", "BYTE", "WORD"],
        Some(b'B') => &["NARROW", "BYTE", "WORD"],
        Some(b'C') => &["NARROW", "CHAR", "HALF", "WORD"],
        Some(b'S') => &["NARROW", "SHORT", "HALF", "WORD"],
        Some(b'J' | b'D') => &["PAIR"],
        Some(b'L' | b'[') => &["REFERENCE", "WORD"],
        _ => &["WORD"],
    }
}

fn loaded_type(class: &ClassFile, index: u16) -> Result<String> {
    Ok(match *class.constant(index) {
        Constant::Integer(_) | Constant::Float(_) => "I".into(),
        Constant::Dynamic(_, member) if let Constant::NameAndType(_, descriptor) = *class.constant(member) => {
            class.text(descriptor)?.into()
        }
        _ => "L".into(),
    })
}

fn calls_private_method(class: &ClassFile, index: u16) -> Result<bool> {
    let called = class.member_reference(index)?;
    let is = |index, wanted: &str| class.text(index).is_ok_and(|text| text == wanted);
    let mut private = class.methods.iter().filter(|method| (method.access & access::PRIVATE) != 0);
    let is_private = private.any(|method| is(method.name, &called.name) && is(method.descriptor, &called.descriptor));
    Ok(is_private && called.class == class.name()? && called.name != "<init>")
}

/// The opcode that runs for an instruction from its second time on.
pub fn settled_opcode(class: &ClassFile, instruction: &Instruction) -> Result<u8> {
    use Opcode::*;
    let (opcode, index) = (instruction.opcode, instruction.constant.unwrap_or(0));
    let with_ending = |endings: &[&str]| {
        let named = |ending| format!("{}_{ending}", OPCODES[opcode as usize].name);
        let found = endings.iter().map(named).find_map(|name| OPCODES.iter().position(|form| form.name == name));
        found.unwrap_or(opcode as usize) as u8
    };
    Ok(match opcode {
        iload | fload | aload if instruction.is_wide => op::WIDE_LOAD,
        lload | dload if instruction.is_wide => op::WIDE_LOAD_PAIR,
        istore | fstore | astore if instruction.is_wide => op::WIDE_STORE,
        lstore | dstore if instruction.is_wide => op::WIDE_STORE_PAIR,
        iinc if instruction.is_wide => op::WIDE_IINC,
        ret if instruction.is_wide => op::WIDE_RET,
        getfield | putfield | getstatic | putstatic => with_ending(endings(&class.member_reference(index)?.descriptor)),
        ldc | ldc_w => with_ending(endings(&loaded_type(class, index)?)),
        ldc2_w => op::LDC_PAIR,
        invokespecial if !calls_private_method(class, index)? => op::INVOKESTATIC_QUICK,
        invokespecial | invokevirtual => match class.member_reference(index)?.descriptor.as_bytes() {
            [.., b')', b'V'] => op::INVOKEVIRTUAL_VOID,
            [.., b')', b'J' | b'D'] => op::INVOKEVIRTUAL_PAIR,
            _ => op::INVOKEVIRTUAL_QUICK,
        },
        _ => with_ending(&["QUICK"]),
    })
}
