//! Frames (2.6). A long or double takes two slots, of which the second is `Unusable`.

use crate::{Method, Reference, Result, Value, malformed};
use std::rc::Rc;

pub struct Frame {
    pub method: Rc<Method>,
    /// The offset of the instruction that is running, or is about to.
    pub pc: usize,
    pub locals: Vec<Value>,
    pub stack: Vec<Value>,
    /// The next byte of code to read, and so where the next instruction starts.
    pub(crate) cursor: usize,
    /// A synchronized method's.
    pub(crate) monitor: Option<Reference>,
}

impl Frame {
    pub(crate) fn size(&self) -> usize {
        const LINK_SLOTS: usize = 3;
        LINK_SLOTS + self.locals.len() + usize::from(self.method.code.max_stack)
    }

    pub(crate) fn fetch<const N: usize>(&mut self) -> Result<[u8; N]> {
        let bytes = self.method.code.bytes.get(self.cursor..).and_then(<[u8]>::first_chunk);
        self.cursor += N;
        bytes.copied().ok_or_else(|| malformed("execution leaves the code"))
    }

    pub(crate) fn fetch_u8(&mut self) -> Result<u8> {
        self.fetch().map(u8::from_be_bytes)
    }

    pub(crate) fn fetch_u16(&mut self) -> Result<u16> {
        self.fetch().map(u16::from_be_bytes)
    }

    pub(crate) fn fetch_i32(&mut self) -> Result<i32> {
        self.fetch().map(i32::from_be_bytes)
    }

    pub(crate) fn branch(&mut self, offset: i32) {
        self.cursor = self.pc.wrapping_add_signed(offset as isize);
    }

    pub(crate) fn push(&mut self, value: impl Into<Value>) {
        let value = value.into();
        self.stack.push(value);
        if value.takes_two_slots() {
            self.stack.push(Value::Unusable);
        }
    }

    pub(crate) fn pop_value(&mut self) -> Result<Value> {
        self.stack.pop_if(|top| *top == Value::Unusable);
        self.stack.pop().ok_or_else(|| malformed("the operand stack is empty"))
    }

    pub(crate) fn pop<T: TryFrom<Value>>(&mut self) -> Result<T> {
        self.pop_value()?.to()
    }

    /// Where the top so many slots start.
    pub(crate) fn below(&self, slots: usize) -> Result<usize> {
        self.stack.len().checked_sub(slots).ok_or_else(|| malformed("the operand stack is too shallow"))
    }

    pub(crate) fn local(&self, index: usize) -> Result<Value> {
        self.locals
            .get(index)
            .copied()
            .filter(|value| *value != Value::Unusable)
            .ok_or_else(|| malformed("a local has no value"))
    }

    pub(crate) fn set_local(&mut self, index: usize, value: Value) -> Result {
        let end = index + 1 + usize::from(value.takes_two_slots());
        self.locals.get_mut(index..end).ok_or_else(|| malformed("no such local"))?.fill(Value::Unusable);
        self.locals[index] = value;
        if let Some(cut_in_half) = self.locals[..index].last_mut().filter(|before| before.takes_two_slots()) {
            *cut_in_half = Value::Unusable;
        }
        Ok(())
    }
}
