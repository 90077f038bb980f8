//! Branches, subroutines and switches.

use crate::{Frame, Reference, Result, Value, malformed};
use cezve_classfile::Opcode::{self, *};

pub fn return_from_subroutine(frame: &mut Frame, local: usize) -> Result {
    let Value::ReturnAddress(address) = frame.local(local)? else { return Err(malformed("ret without an address")) };
    frame.cursor = address;
    Ok(())
}

fn holds(frame: &mut Frame, opcode: Opcode) -> Result<bool> {
    if let ifnull | ifnonnull | if_acmpeq | if_acmpne = opcode {
        let second: Option<Reference> = if let ifnull | ifnonnull = opcode { None } else { frame.pop()? };
        return Ok((second == frame.pop()?) == matches!(opcode, ifnull | if_acmpeq));
    }
    let second: i32 = if let ifeq | ifne | iflt | ifge | ifgt | ifle = opcode { 0 } else { frame.pop()? };
    let first: i32 = frame.pop()?;
    Ok(match opcode {
        ifeq | if_icmpeq => first == second,
        ifne | if_icmpne => first != second,
        iflt | if_icmplt => first < second,
        ifge | if_icmpge => first >= second,
        ifgt | if_icmpgt => first > second,
        _ => first <= second,
    })
}

fn switch_offset(frame: &mut Frame, opcode: Opcode) -> Result<i32> {
    let key: i32 = frame.pop()?;
    frame.cursor = frame.cursor.next_multiple_of(4);
    let default = frame.fetch_i32()?;
    if opcode == tableswitch {
        let (low, high) = (frame.fetch_i32()?, frame.fetch_i32()?);
        frame.cursor += 4 * key.abs_diff(low) as usize;
        return if (low..=high).contains(&key) { frame.fetch_i32() } else { Ok(default) };
    }
    for _ in 0..frame.fetch_i32()? {
        let (candidate, offset) = (frame.fetch_i32()?, frame.fetch_i32()?);
        if candidate == key {
            return Ok(offset);
        }
    }
    Ok(default)
}

pub fn execute(frame: &mut Frame, opcode: Opcode) -> Result {
    let offset = match opcode {
        ret => return frame.fetch_u8().and_then(|local| return_from_subroutine(frame, local.into())),
        tableswitch | lookupswitch => switch_offset(frame, opcode)?,
        goto_w | jsr_w => frame.fetch_i32()?,
        _ => (frame.fetch_u16()? as i16).into(),
    };
    match opcode {
        jsr | jsr_w => frame.push(Value::ReturnAddress(frame.cursor)),
        goto | goto_w | tableswitch | lookupswitch => {}
        _ if !holds(frame, opcode)? => return Ok(()),
        _ => {}
    }
    frame.branch(offset);
    Ok(())
}
