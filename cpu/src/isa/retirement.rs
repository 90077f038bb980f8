//! Groups, and what an engine reports of each.
//!
//! A *group* is a run of bytecodes that retire together. All but its last are plain pushes, and a call is always alone.
//! If the group faults, those pushes have left nothing on the stack. The handler gets the group's address, and
//! returns to the address after the group unless it chooses another.
//!
//! In [fused code](super::fused) a group is one instruction, and its note says which bytecodes it stands for.
//!
//! No more is promised, so firmware and tools must not ask which bytecodes a pipeline puts together.

use super::faults::Fault;
use super::fused::FormNumber;
use super::opcodes::{Code, Kind, OPCODES};
use std::ops::Deref;

/// No group has more bytecodes than this.
pub const MOST_GROUPED: usize = 7;

/// A group's opcodes, in the order of their addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bytecodes {
    codes: [Code; MOST_GROUPED],
    length: u8,
}

impl Bytecodes {
    pub const NONE: Bytecodes = Bytecodes { codes: [0; _], length: 0 };

    pub const fn and(mut self, code: Code) -> Bytecodes {
        self.codes[self.length as usize] = code;
        self.length += 1;
        self
    }

    /// How many of them, from the first, have had a try if the group ends with this fault.
    pub const fn started(&self, fault: Fault) -> usize {
        match fault {
            _ if fault.postpones() => 0,
            // The firmware carries out the first one alone.
            Fault::FarSlot => 1,
            _ => self.length as usize,
        }
    }

    /// Whether the firmware may send the group back for another try.
    pub const fn may_retry(&self, fault: Fault) -> bool {
        let is_unresolved = match self.length.checked_sub(1) {
            Some(last) => matches!(OPCODES[self.codes[last as usize] as usize].kind, Kind::Unresolved),
            None => false,
        };
        fault.may_retry() || is_unresolved
    }

    /// How many of them, from the first, count as executed. A group that may be tried again counts only then.
    pub const fn completed(&self, fault: Fault) -> usize {
        if self.may_retry(fault) { 0 } else { self.started(fault) }
    }
}

impl Deref for Bytecodes {
    type Target = [Code];

    fn deref(&self) -> &[Code] {
        &self.codes[..self.length.into()]
    }
}

/// A group, or the routine that recovers from its fault, leaving the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Retirement {
    pub cycle: u64,
    /// The group's address.
    pub pc: u32,
    /// There are none in a recovery or in fused code. They mean nothing if the group's bytes were not fetched.
    pub bytecodes: Bytecodes,
    /// That of a fused instruction.
    pub form: Option<FormNumber>,
    /// The fault that this recovers from, or `Fault::None` for a group.
    pub recovery: Fault,
    pub fault: Fault,
    /// Before the group.
    pub stack_pointer: u32,
    /// After the group, as a link holds one.
    pub frame: u32,
    /// The lowest slot in the stack cache, after the group.
    pub low: u32,
}

/// One bytecode of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytecode {
    pub pc: u32,
    pub code: Code,
}

impl Bytecode {
    /// The address after it.
    pub fn end(self) -> u32 {
        self.pc + u32::from(OPCODES[usize::from(self.code)].length)
    }
}

impl Retirement {
    /// All of the group's bytecodes, with their addresses.
    pub fn listed(&self) -> impl Iterator<Item = Bytecode> {
        self.bytecodes.iter().scan(self.pc, |pc, &code| {
            let bytecode = Bytecode { pc: *pc, code };
            *pc = bytecode.end();
            Some(bytecode)
        })
    }

    /// The bytecodes that have had a try.
    pub fn started(&self) -> impl Iterator<Item = Bytecode> {
        self.listed().take(self.bytecodes.started(self.fault))
    }

    /// The bytecodes that count as executed.
    pub fn completed(&self) -> impl Iterator<Item = Bytecode> {
        self.listed().take(self.bytecodes.completed(self.fault))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::isa::opcodes::op;

    fn group(opcodes: &[u8], fault: Fault) -> Retirement {
        let bytecodes = opcodes.iter().fold(Bytecodes::NONE, |list, &opcode| list.and(opcode.into()));
        let (form, recovery) = (None, Fault::None);
        Retirement { cycle: 0, pc: 100, bytecodes, form, recovery, fault, stack_pointer: 0, frame: 0, low: 0 }
    }

    #[test]
    fn a_fault_decides_which_bytecodes_count() {
        let addresses = |opcodes, fault| {
            let group = group(opcodes, fault);
            [Vec::from_iter(group.started().map(|at| at.pc)), Vec::from_iter(group.completed().map(|at| at.pc))]
        };
        let load = &[op::ALOAD, op::SIPUSH, op::IALOAD][..];
        assert_eq!(addresses(load, Fault::None), [[100, 102, 105]; 2]);
        assert_eq!(addresses(load, Fault::Bounds), [[100, 102, 105]; 2]);
        assert_eq!(addresses(load, Fault::FarSlot), [[100]; 2]);
        assert_eq!(addresses(load, Fault::Spill), [[]; 2]);
        assert_eq!(addresses(&[op::NEW_QUICK], Fault::Assist), [vec![100], vec![]]);
        assert_eq!(addresses(&[op::NEW], Fault::None), [vec![100], vec![]]);
    }
}
