//! Verification by type inference (4.10.2).

use super::types::Type;
use super::{Frame, Verifier};
use crate::Result;
use cezve_classfile::Opcode::{jsr, jsr_w, ret};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Progress {
    /// The offsets where paths meet, and those of them whose frames have changed since they were last followed.
    joins: BTreeSet<usize>,
    changed: BTreeSet<usize>,
    /// By the start of each subroutine: the offsets of its calls, and of its `ret`.
    calls: BTreeMap<usize, Vec<usize>>,
    exits: BTreeMap<usize, usize>,
}

/// 4.10.2.2. Nothing if the operands don't match.
fn merged(first: &Frame, second: &Frame) -> Option<Frame> {
    let locals = first.locals.iter().filter_map(|(index, own)| Some((*index, own.merge(second.locals.get(index)?))));
    let stack: Vec<_> = first.stack.iter().zip(&second.stack).map(|(own, other)| own.merge(other)).collect();
    let subroutines = first
        .subroutines
        .iter()
        .filter_map(|(start, written)| Some((*start, written | second.subroutines.get(start)?)));
    (!stack.contains(&Type::Top)).then(|| Frame {
        locals: locals.collect(),
        stack,
        is_unfinished: first.is_unfinished || second.is_unfinished,
        subroutines: subroutines.collect(),
    })
}

impl Verifier<'_, '_> {
    fn progress(&mut self) -> &mut Progress {
        self.inference.get_or_insert_default()
    }

    /// The static constraints, which hold for dead code too.
    fn survey(&mut self) -> Result {
        for (offset, instruction) in self.code.clone() {
            self.offset = offset;
            self.check_operands(&instruction)?;
            let are_inside = instruction.targets.iter().all(|target| self.code.contains_key(target));
            self.require(are_inside, "Illegal target of jump or branch")?;
            self.check_local(&instruction)?;
            let progress = self.progress();
            progress.joins.extend(&instruction.targets);
            if matches!(instruction.opcode, jsr | jsr_w) {
                progress.calls.entry(instruction.targets[0]).or_default().push(offset);
            }
            if matches!(instruction.opcode, jsr | jsr_w | ret) {
                progress.joins.extend([offset, instruction.next]);
            }
        }
        let handlers = &self.method.code.handlers;
        self.progress().joins.extend(handlers.iter().map(|handler| usize::from(handler.target)));
        Ok(())
    }

    pub(super) fn infer(&mut self) -> Result {
        self.survey()?;
        self.merge_into(0)?;
        while let Some(offset) = self.progress().changed.pop_first() {
            (self.offset, self.frame) = (offset, self.frames[&offset].clone());
            self.follow()?;
        }
        for (start, calls) in std::mem::take(&mut self.progress().calls) {
            for call in calls {
                self.offset = call;
                let is_inside = self.frames.get(&call).is_some_and(|frame| frame.subroutines.contains_key(&start));
                self.require(!is_inside, "Recursive call of a subroutine")?;
            }
        }
        Ok(())
    }

    /// As far as the next join.
    fn follow(&mut self) -> Result {
        loop {
            let instruction = self.code[&self.offset].clone();
            self.flow_to_handlers()?;
            if !self.apply(&instruction)? {
                return Ok(());
            }
            if self.progress().joins.contains(&instruction.next) || !self.code.contains_key(&instruction.next) {
                return self.merge_into(instruction.next);
            }
            self.offset = instruction.next;
        }
    }

    pub(super) fn merge_into(&mut self, target: usize) -> Result {
        self.require(self.code.contains_key(&target), "Control flow falls through the end of the code")?;
        let frame = match self.frames.get(&target) {
            None => self.frame.clone(),
            Some(known) if known.stack.len() != self.frame.stack.len() => {
                return Err(self.error(format!("Inconsistent stack height at {target}")));
            }
            Some(known) => merged(known, &self.frame).ok_or_else(|| self.error("Mismatched stack types"))?,
        };
        if self.frames.insert(target, frame.clone()) != Some(frame) {
            self.progress().changed.insert(target);
        }
        Ok(())
    }

    /// 4.10.2.5.
    pub(super) fn enter_subroutine(&mut self, start: usize) -> Result {
        self.frame.subroutines.insert(start, BTreeSet::new());
        self.push(Type::ReturnAddress(start))?;
        let progress = self.progress();
        progress.changed.extend(progress.exits.get(&start));
        self.merge_into(start)
    }

    /// The locals that it has not written come back as they went in.
    pub(super) fn leave_subroutine(&mut self, local: usize) -> Result {
        let (exit, inside) = (self.offset, self.frame.clone());
        let start = if let Type::ReturnAddress(start) = self.local(local) { start } else { usize::MAX };
        let is_only_exit = *self.progress().exits.entry(start).or_insert(exit) == exit;
        let Some(written) = inside.subroutines.get(&start).filter(|_| is_only_exit) else {
            return Err(self.error("Illegal return from subroutine"));
        };
        for call in self.progress().calls[&start].clone().into_iter().rev() {
            let Some(outside) = self.frames.get(&call) else { continue };
            self.frame = Frame { stack: inside.stack.clone(), is_unfinished: inside.is_unfinished, ..outside.clone() };
            for &index in written {
                self.set_local(index, inside.locals.get(&index).cloned().unwrap_or(Type::Top));
            }
            self.merge_into(self.code[&call].next)?;
        }
        Ok(())
    }
}
