//! The instruction set (chapter 6), in the groups of chapter 7.

mod arithmetic;
mod control;
mod invocation;
mod objects;
mod slots;

pub(crate) use arithmetic::canonical;

use crate::{Abrupt, Frame, Halt, Intervention, Place, Result, Value, View, Vm, malformed};
use cezve_classfile::Opcode;

/// What an instruction leaves for the main loop to do.
enum Effect {
    Next,
    Wrote(Place),
    /// The caller goes on when the new frame returns.
    Entered,
    Returned(Option<Value>),
}

impl Vm<'_> {
    pub(crate) fn frame(&mut self) -> &mut Frame {
        self.context.frames.last_mut().expect("instructions run in a frame")
    }

    fn execute(&mut self) -> Result<Effect> {
        use Opcode::*;
        let frame = self.frame();
        frame.cursor = frame.pc;
        let byte = frame.fetch_u8()?;
        let opcode = Opcode::from_byte(byte).ok_or_else(|| malformed(format!("opcode {byte}")))?;
        let is_among = |first: Opcode, last: Opcode| (first as u8..=last as u8).contains(&byte);
        match opcode {
            ldc | ldc_w | ldc2_w => self.load_constant(opcode).and_then(|()| self.offer_switch())?,
            iinc | wide => slots::execute(frame, opcode)?,
            idiv | irem | ldiv | lrem => self.divide(opcode)?,
            _ if is_among(iaload, saload) => self.load_element()?,
            _ if is_among(iastore, sastore) => return self.store_element().map(Effect::Wrote),
            _ if is_among(nop, swap) => slots::execute(frame, opcode)?,
            _ if is_among(iadd, dcmpg) => arithmetic::execute(frame, opcode)?,
            _ if is_among(ifeq, lookupswitch) || is_among(ifnull, jsr_w) => control::execute(frame, opcode)?,
            r#return => return Ok(Effect::Returned(None)),
            _ if is_among(ireturn, areturn) => {
                return Ok(Effect::Returned(Some(frame.pop_value()?.narrowed(frame.method.result))));
            }
            _ if is_among(getstatic, putfield) => return self.access_field(opcode),
            _ if is_among(invokevirtual, invokedynamic) => return self.invoke(opcode),
            _ => self.handle_object(opcode)?,
        }
        Ok(Effect::Next)
    }

    fn announce(&mut self, mut written: Option<Place>) -> Result {
        self.totals.bytecodes += 1;
        if !self.is_booted {
            return Ok(());
        }
        if self.options.max_bytecodes.is_some_and(|most| self.totals.bytecodes > most) {
            return Err(Halt::OutOfBytecodes.into());
        }
        self.end_turn_if_due()?;
        loop {
            let intervention = self.environment.borrow_mut().before_instruction(&self.view(written.as_ref()))?;
            match intervention {
                None => return Ok(()),
                Some(Intervention::Exhaustion(what)) => return Err(self.exhausted(what)),
                Some(Intervention::Switch(next)) => self.switch_to(next)?,
            }
            // Another thread may have written there since.
            written = None;
        }
    }

    fn view<'b>(&'b self, written: Option<&'b Place>) -> View<'b> {
        let frame = self.context.frames.last().expect("instructions run in a frame");
        View { frame, classes: &self.classes, heap: &self.heap, is_linking: self.context.is_linking, written }
    }

    /// Lets the environment switch threads between an instruction's linking and what other threads can see of it.
    fn offer_switch(&mut self) -> Result {
        while self.threads.alive.len() > 1 {
            let Some(next) = self.environment.borrow_mut().after_linking(&self.view(None))? else { break };
            self.switch_to(next)?;
        }
        Ok(())
    }

    /// Runs until the newest frame returns or throws.
    pub(crate) fn interpret(&mut self) -> Result<Option<Value>> {
        let floor = self.context.frames.len() - 1;
        let mut written = None;
        loop {
            let effect = self.announce(written.take()).and_then(|()| self.execute()).and_then(|effect| match effect {
                Effect::Returned(_) => self.pop_frame().map(|()| effect),
                _ => Ok(effect),
            });
            match effect {
                Ok(Effect::Entered) => continue,
                Ok(Effect::Returned(result)) if self.context.frames.len() == floor => return Ok(result),
                Ok(Effect::Returned(result)) => result.into_iter().for_each(|value| self.frame().push(value)),
                Ok(Effect::Wrote(place)) => written = Some(place),
                Ok(Effect::Next) => {}
                Err(Abrupt::Throw(exception)) => {
                    self.unwind(exception, floor)?;
                    continue;
                }
                Err(halt) => return Err(halt),
            }
            let frame = self.frame();
            frame.pc = frame.cursor;
        }
    }
}
