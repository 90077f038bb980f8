//! Follows the chip from one bytecode of the application or switch of threads to the next, and notes what happens in
//! between that another JVM might do differently.

mod collections;
mod executions;
mod retries;
mod watches;

use super::stops::{Checkpoint, Failure, Interlude, Interruption, Stop};
use crate::check::Coverage;
use crate::engine::Machine;
use crate::inspect::{Method, Methods, Objects, Origin, Record, Shadow, Slot, Step, has_notes};
use anyhow::{Context, Result};
use cezve_cpu::isa::faults::Fault;
use cezve_cpu::isa::frames::{first_argument, frame_pointer};
use cezve_cpu::isa::layout::FIRMWARE_BIT;
use cezve_cpu::isa::mailbox::Phase;
use cezve_cpu::isa::opcodes::op;
use cezve_cpu::isa::retirement::{Bytecodes, Retirement};
use cezve_cpu::microcode::control::Control;
use cezve_cpu::microcode::{ROUTINES, routine_of, routine_on};
use cezve_reference::{Exhaustion, Reading};
use collections::{Collections, constructs_reference};
use executions::Executions;
use retries::{Attempt, Retries};
use std::collections::VecDeque;
use std::rc::Rc;
use watches::{Returned, Watch, Watches};

pub struct Tracker<'a> {
    pub shadow: Shadow<'a>,
    pub objects: Objects,
    pub interlude: Interlude,
    methods: Methods<'a>,
    watches: Watches,
    collections: Collections,
    executions: Executions,
    retries: Retries,
    /// By routine: whether it calls or allocates, and so may run out of stack or heap.
    may_fail: Vec<bool>,
    has_fpu: bool,
    interruption: Option<Interruption>,
    /// The last one outside the firmware.
    method: Option<Rc<Method>>,
    has_entered: bool,
    unloadings: u32,
    /// What is left of the present fused instruction.
    unfused: VecDeque<Unfused>,
}

/// One bytecode of a fused instruction.
struct Unfused {
    group: Retirement,
    /// The pointer of the frame that it would have.
    frame: u32,
    is_first: bool,
}

impl<'a> Tracker<'a> {
    pub fn new(machine: &'a Machine, shadow: Shadow<'a>) -> Result<Self> {
        let routines = (0..ROUTINES.len()).map(|number| routine_on(number, machine.config.fpu));
        Ok(Tracker {
            watches: Watches::new(&machine.symbols, shadow.chip())?,
            shadow,
            objects: Objects::default(),
            interlude: Interlude::default(),
            methods: Methods::new(machine, None),
            collections: Collections::default(),
            executions: Executions::new(machine.config.memory_bytes()),
            retries: Retries::default(),
            may_fail: routines.map(|routine| routine.calls() || routine.has(Control::Assist)).collect(),
            has_fpu: machine.config.fpu,
            interruption: None,
            method: None,
            has_entered: false,
            unloadings: 0,
            unfused: VecDeque::new(),
        })
    }

    /// The innermost bytecode that the reference VM runs too: above it, only the firmware and what that called.
    fn locate_failure(&mut self, what: Exhaustion) -> Option<Failure> {
        let (chip, mut site) = (self.shadow.chip(), None);
        for (_, in_call) in chip.frames().skip(1) {
            let method = self.methods.at(chip, in_call);
            let origin = method.origin;
            if origin == Origin::Firmware {
                site = None;
                continue;
            }
            let (method, in_call) = site.get_or_insert((method, in_call)).clone();
            if origin == Origin::Application {
                let (pc, executions) = self.executions.fallible_before(in_call + 1)?;
                return Some(Failure { what, offset: method.offset_of(pc), method, executions });
            }
        }
        None
    }

    /// Takes note of the firmware's method that has just been entered, if it is watched.
    fn enter_firmware(&mut self) -> Option<Stop> {
        self.follow_unloading();
        let chip = self.shadow.chip();
        let exhaustion = match self.watches.at(chip.state.pc)? {
            Watch::StackExhaustion => Exhaustion::Stack,
            Watch::MemoryExhaustion => {
                let message = self.objects.characters(chip, chip.argument()).unwrap_or_default();
                Exhaustion::Memory(String::from_utf16_lossy(&message))
            }
            Watch::Switch => {
                let thread = chip.argument() as usize;
                self.retries.switch_to(thread);
                self.executions.forget();
                return Some(Stop::Switch(thread, self.interruption.take()));
            }
            watch @ (Watch::Reading(_) | Watch::Destination) => {
                self.watches.await_result(chip, watch);
                return None;
            }
        };
        let failure = self.locate_failure(exhaustion);
        self.interlude.failures.extend(failure);
        None
    }

    fn note_result(&mut self, Returned { watch, argument, result }: Returned) {
        let (word, is_program) = (result[0].value, self.shadow.is_in(Phase::Program));
        let Watch::Reading(reading) = watch else {
            return self.interlude.moves.last_mut().into_iter().for_each(|moves| moves.add(argument, word));
        };
        let value = match reading {
            Reading::ClearedReference if !is_program => return,
            Reading::QueuedReference if !is_program && word == 0 => return,
            Reading::ClearedReference => self.collections.number_of(if word == 0 { argument } else { 0 }),
            Reading::QueuedReference => self.collections.number_of(word),
            _ => Slot::join(result) as i64,
        };
        self.interlude.readings.push_back((reading, value));
    }

    fn method_of(&mut self, group: &Retirement) -> Result<Rc<Method>> {
        if !self.method.as_ref().is_some_and(|method| method.code.contains(&group.pc)) {
            let chip = self.shadow.chip();
            self.method = Some(self.methods.at(chip, group.pc)).filter(|method| method.fits_frame(chip));
        }
        let lost = || {
            format!("in cycle {}, the chip runs at {:#x}, which is in no method of its frame", group.cycle, group.pc)
        };
        self.method.clone().with_context(lost)
    }

    /// In fused code, the thread stops before the first bytecode that the reference VM has too.
    fn note_interruption(&mut self, group: &Retirement) -> Result<()> {
        let (method, frame, pc) = if has_notes(group.pc) {
            let chip = self.shadow.chip();
            let (record, base) = (Record::at(chip, group.pc), first_argument(group.frame));
            let path = record.path().into_iter().map(|step| (base + step.frame, step.bytecode.pc));
            let mut places = path.chain(record.frames(base).map(|(frame, pc)| (frame_pointer(frame), pc)));
            let (frame, pc) = places.find(|place| (place.1 & FIRMWARE_BIT) == 0).context("firmware was interrupted")?;
            (self.methods.at(chip, pc), frame, pc)
        } else {
            (self.method_of(group)?, frame_pointer(group.frame), group.pc)
        };
        let is_linked = self.retries.is_pending(Attempt::new(self.shadow.chip(), frame, pc));
        let (offset, executions) = (method.offset_of(pc), *self.executions.starts_at(pc));
        self.interruption = Some(Interruption { method, offset, executions, is_linked });
        Ok(())
    }

    /// Notes that some bytecodes start together, and returns their checkpoint if they are the application's.
    fn start(&mut self, method: Rc<Method>, frame: u32, group: &Retirement, has_state: bool) -> Option<Checkpoint> {
        let chip = self.shadow.chip();
        self.interruption = None;
        if !self.retries.start(Attempt::new(chip, frame, group.pc), group.bytecodes.may_retry(group.fault)) {
            return None;
        }
        let is_application = method.origin == Origin::Application;
        if is_application {
            self.executions.forget();
        }
        // In other phases the library works for the firmware, which the reference VM need not match.
        if self.shadow.is_in(Phase::Program) {
            if group.pc == method.code.start && constructs_reference(&method.signature) {
                let number = self.collections.add_reference(chip.argument());
                self.interlude.readings.push_back((Reading::NewReference, number));
            }
            group.started().for_each(|bytecode| *self.executions.starts_at(bytecode.pc) += 1);
        }
        if let Some(last) = group.listed().last()
            && (self.may_fail[routine_of(group)] || group.fault != Fault::None)
        {
            self.executions.count_fallible(last);
        }
        is_application.then(|| Checkpoint {
            offset: method.offset_of(group.pc),
            rest: group.started().skip(1).map(|bytecode| method.offset_of(bytecode.pc)).collect(),
            method,
            state: has_state.then(|| chip.frame_state()).flatten(),
            cycle: group.cycle,
        })
    }

    fn follow(&mut self, group: &Retirement) -> Result<Option<Checkpoint>> {
        let method = self.method_of(group)?;
        Ok(self.start(method, self.shadow.chip().frame_pointer(), group, true))
    }

    /// Has each bytecode of a fused instruction come as a group of its own. One that faults stands for none.
    fn unfuse(&mut self, group: &Retirement) {
        let chip = self.shadow.chip();
        let path = if group.fault == Fault::None { Record::at(chip, group.pc).path() } else { Vec::new() };
        let steps = path.into_iter().enumerate().filter(|(_, step)| (step.bytecode.pc & FIRMWARE_BIT) == 0);
        self.unfused.extend(steps.map(|(index, Step { bytecode, frame })| Unfused {
            group: Retirement { pc: bytecode.pc, bytecodes: Bytecodes::NONE.and(bytecode.code), form: None, ..*group },
            frame: first_argument(chip.state.frame) + frame,
            is_first: index == 0,
        }));
    }

    /// Only the first bytecode has the state before it. The others see what the instruction has stored.
    fn follow_unfused(&mut self) -> Option<Checkpoint> {
        while let Some(Unfused { group, frame, is_first }) = self.unfused.pop_front() {
            if !is_first {
                self.shadow.finish_group();
            }
            let known = self.method.clone().filter(|method| method.code.contains(&group.pc));
            let method = known.unwrap_or_else(|| self.methods.at(self.shadow.chip(), group.pc));
            self.method = Some(method.clone());
            if let Some(checkpoint) = self.start(method, frame, &group, is_first) {
                return Some(checkpoint);
            }
        }
        None
    }

    fn follow_unloading(&mut self) {
        if std::mem::replace(&mut self.unloadings, self.shadow.chip().unloadings()) != self.unloadings {
            self.methods.forget_unloadable();
            (self.objects, self.method) = Default::default();
        }
    }

    /// Runs the chip to the next stop, if there is one.
    pub fn next(&mut self, coverage: &mut Coverage) -> Result<Option<Stop>> {
        // The library may have queued references while it worked for the firmware, and the reference VM must too.
        self.interlude.readings.retain(|&(reading, value)| reading == Reading::QueuedReference && value != 0);
        self.interlude.failures.clear();
        if let Some(checkpoint) = self.follow_unfused() {
            return Ok(Some(Stop::Checkpoint(checkpoint)));
        }
        while let Some(group) = self.shadow.next()? {
            coverage.record(&group, self.has_fpu);
            if let Some(returned) = self.watches.take_returned(self.shadow.chip()) {
                self.note_result(returned);
            }
            if group.bytecodes.last() == Some(&op::SWITCH_STACK) && group.fault == Fault::None {
                self.watches.follow_stack(self.shadow.chip());
            }
            self.collections.follow(&self.shadow, &mut self.interlude.moves);
            if group.fault == Fault::Timer {
                self.note_interruption(&group)?;
            }
            let changes_frame = group.frame != self.shadow.chip().state.frame;
            // A group that doesn't start, and the routine that recovers, leave a method's entry still to come.
            if group.fault.postpones() || group.recovery != Fault::None {
                self.has_entered |= changes_frame;
                continue;
            }
            let has_entered = std::mem::replace(&mut self.has_entered, changes_frame);
            let stop = match group.pc & FIRMWARE_BIT {
                0 if has_notes(group.pc) => {
                    self.unfuse(&group);
                    self.follow_unfused().map(Stop::Checkpoint)
                }
                0 => self.follow(&group)?.map(Stop::Checkpoint),
                _ if has_entered => self.enter_firmware(),
                _ => None,
            };
            if stop.is_some() {
                return Ok(stop);
            }
        }
        Ok(None)
    }
}
