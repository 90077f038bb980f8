//! Constants, loads and stores of locals, and the operand stack's shuffles.

use crate::value::NULL;
use crate::{Frame, Result, Value, Vm, malformed};
use cezve_classfile::Opcode::{self, *};

/// Copies the top `slots` slots to below the `under` slots beneath them.
fn duplicate(frame: &mut Frame, slots: usize, under: usize) -> Result {
    let (top, target) = (frame.below(slots)?, frame.below(slots + under)?);
    frame.stack.extend_from_within(top..);
    frame.stack[target..].rotate_right(slots);
    Ok(())
}

/// The instructions that take a local's index, and so may follow `wide`.
fn use_local(frame: &mut Frame, opcode: Opcode, index: usize, increment: i32) -> Result {
    match opcode {
        iload | lload | fload | dload | aload => frame.push(frame.local(index)?),
        istore | lstore | fstore | dstore | astore => {
            let value = frame.pop_value()?;
            frame.set_local(index, value)?;
        }
        iinc => frame.set_local(index, frame.local(index)?.to::<i32>()?.wrapping_add(increment).into())?,
        ret => super::control::return_from_subroutine(frame, index)?,
        _ => return Err(malformed(format!("wide {}", opcode.mnemonic()))),
    }
    Ok(())
}

pub fn execute(frame: &mut Frame, opcode: Opcode) -> Result {
    let past = |first: Opcode| opcode as i32 - first as i32;
    match opcode {
        nop => {}
        aconst_null => frame.push(NULL),
        iconst_m1 | iconst_0 | iconst_1 | iconst_2 | iconst_3 | iconst_4 | iconst_5 => frame.push(past(iconst_0)),
        lconst_0 | lconst_1 => frame.push(i64::from(past(lconst_0))),
        fconst_0 | fconst_1 | fconst_2 => frame.push(past(fconst_0) as f32),
        dconst_0 | dconst_1 => frame.push(f64::from(past(dconst_0))),
        bipush | sipush => {
            let value = if opcode == bipush { (frame.fetch_u8()? as i8).into() } else { frame.fetch_u16()? as i16 };
            frame.push(i32::from(value));
        }
        iload | lload | fload | dload | aload | istore | lstore | fstore | dstore | astore | iinc => {
            let index = frame.fetch_u8()?.into();
            let increment = if opcode == iinc { frame.fetch_u8()? as i8 } else { 0 };
            use_local(frame, opcode, index, increment.into())?;
        }
        wide => {
            let (modified, index) = (Opcode::from_byte(frame.fetch_u8()?).unwrap_or(wide), frame.fetch_u16()?.into());
            let increment = if modified == iinc { frame.fetch_u16()? as i16 } else { 0 };
            use_local(frame, modified, index, increment.into())?;
        }
        pop => frame.stack.truncate(frame.below(1)?),
        pop2 => frame.stack.truncate(frame.below(2)?),
        dup | dup_x1 | dup_x2 => duplicate(frame, 1, past(dup) as usize)?,
        dup2 | dup2_x1 | dup2_x2 => duplicate(frame, 2, past(dup2) as usize)?,
        swap => {
            let lower = frame.below(2)?;
            frame.stack.swap(lower, lower + 1);
        }
        // The forms from `iload_0` and `istore_0` on come in fours.
        _ if past(istore_0) >= 0 => use_local(frame, istore, past(istore_0) as usize % 4, 0)?,
        _ => use_local(frame, iload, past(iload_0) as usize % 4, 0)?,
    }
    Ok(())
}

impl Vm<'_> {
    pub(super) fn load_constant(&mut self, opcode: Opcode) -> Result {
        let frame = self.frame();
        let (class, index) =
            (frame.method.class, if opcode == ldc { frame.fetch_u8()?.into() } else { frame.fetch_u16()? });
        let value: Value = self.resolve_value(class, index)?;
        self.frame().push(value);
        Ok(())
    }
}
