//! Reads a StackMapTable (4.7.4).

use super::types::Type;
use super::{Frame, Verifier};
use crate::Result;
use cezve_classfile::Opcode;

fn short(bytes: &mut &[u8]) -> Option<u16> {
    Some(u16::from_be_bytes([*bytes.split_off_first()?, *bytes.split_off_first()?]))
}

impl Verifier<'_, '_> {
    /// As slots.
    fn read_types(&self, bytes: &mut &[u8], count: u16) -> Option<Vec<Type>> {
        let mut slots = Vec::new();
        for _ in 0..count {
            slots.extend(match bytes.split_off_first()? {
                0 => vec![Type::Top],
                1 => vec![Type::Int],
                2 => vec![Type::Float],
                3 => Type::Double.slots(),
                4 => Type::Long.slots(),
                5 => vec![Type::Null],
                6 => vec![Type::UninitialisedThis],
                7 => vec![self.class_constant(short(bytes)?)?],
                8 => {
                    let offset = short(bytes)?.into();
                    self.code.get(&offset).filter(|created| created.opcode == Opcode::new)?;
                    vec![Type::Uninitialised(offset)]
                }
                _ => return None,
            });
        }
        Some(slots)
    }

    /// Changes a frame into the next, and returns the distance that its entry gives.
    fn read_frame(&self, bytes: &mut &[u8], frame: &mut Frame) -> Option<usize> {
        let kind = *bytes.split_off_first()?;
        let distance = match kind {
            ..128 => u16::from(kind % 64),
            128..247 => return None,
            _ => short(bytes)?,
        };
        let added = match kind {
            248..=250 => {
                for _ in kind..251 {
                    if frame.locals.pop_last()?.1 == Type::Half {
                        frame.locals.pop_last();
                    }
                }
                frame.is_unfinished = frame.locals.values().any(|local| *local == Type::UninitialisedThis);
                0
            }
            252..255 => u16::from(kind - 251),
            255 => {
                *frame = Frame::default();
                short(bytes)?
            }
            _ => 0,
        };
        let locals = self.read_types(bytes, added)?;
        let operands = if kind == 255 { short(bytes)? } else { matches!(kind, 64..=247).into() };
        frame.stack = self.read_types(bytes, operands)?;
        frame.is_unfinished |= locals.iter().chain(&frame.stack).any(|slot| *slot == Type::UninitialisedThis);
        frame.locals.extend((frame.locals.len()..).zip(locals));
        let code = &self.method.code;
        (frame.locals.len() <= code.max_locals.into() && frame.stack.len() <= code.max_stack.into())
            .then_some(distance.into())
    }

    pub(super) fn read_stack_maps(&mut self, mut bytes: &[u8]) -> Result {
        const MALFORMED: &str = "Malformed StackMapTable attribute";
        let (mut frame, mut next) = (self.frame.clone(), 0);
        for _ in 0..short(&mut bytes).ok_or_else(|| self.format_error(MALFORMED))? {
            let offset = next + self.read_frame(&mut bytes, &mut frame).ok_or_else(|| self.format_error(MALFORMED))?;
            if !self.code.contains_key(&offset) {
                return Err(self.error(format!("Stack map frame at {offset}, where no instruction starts")));
            }
            self.frames.insert(offset, frame.clone());
            next = offset + 1;
        }
        if bytes.is_empty() || self.frames.is_empty() { Ok(()) } else { Err(self.format_error(MALFORMED)) }
    }
}
