//! The outer loop: what keeps a group from starting, and the routines that follow a fault.

use super::decode::{DecodedGroup, NO_GROUP};
use super::dispatch::is_stacked;
use super::handlers::WITH_LOCAL;
use super::step::Running;
use super::{Model, Registers, State, tally};
use crate::isa::engine::{Event, Host};
use crate::isa::faults::{Activity, Fault};
use crate::isa::fused::Operands;
use crate::isa::layout::{FIRMWARE_BIT, FUSED_BIT};
use crate::isa::retirement::Retirement;
use crate::microcode::timing::{FLUSH_PENALTY, REQUEST_DELAY, RESUME_DELAY};
use crate::microcode::{FIRST_FAULT_ROUTINE, bytecodes_in, form_in, is_fetched, routine_on};
use seq_macro::seq;

/// A fault whose routine has yet to run.
#[derive(Clone, Copy)]
pub struct Pending {
    fault: Fault,
    /// The faulting group's.
    length: u32,
}

impl State {
    #[inline(never)]
    #[expect(clippy::identity_op, reason = "`seq!` counts from 0")]
    fn recover<const OBSERVED: bool>(
        &mut self,
        host: &mut dyn Host,
        registers: &mut Registers,
        pending: Pending,
    ) -> Fault {
        const { assert!(Fault::BITS == 5) };
        self.stall(self.observed, &mut registers.cycle, Activity::Flush, FLUSH_PENALTY - 1);
        let Registers { cycle, pc, sp, .. } = *registers;
        let running = Running { cycle, pc, next_pc: pc + pending.length, sp, ..Running::default() };
        seq!(N in 0..32 {
            match pending.fault as usize {
                #(N => self.run_routine::<{ FIRST_FAULT_ROUTINE + N }, true, OBSERVED>(host, registers, running),)*
                _ => unreachable!("every fault has a routine"),
            }
        })
    }

    /// Spends the cycle that takes a fault.
    fn take(&mut self, registers: &mut Registers, opcodes: (u16, Option<u8>), fault: Fault) {
        self.stall(self.observed, &mut registers.cycle, Activity::Flush, 1);
        self.log_tick(registers.pc, self.frame.pointer, opcodes, fault, registers.cycle);
        self.counters.faults[fault as usize] += 1;
        registers.tally += bytecodes_in(opcodes.0.into(), opcodes.1).completed(fault) as u64 * tally::BYTECODE;
        if is_fetched(opcodes.0.into()) && fault != Fault::Reset {
            registers.tally += tally::FETCH;
        }
    }

    /// Does what comes before a group's first micro-op, and returns the fault that stops it there, if any.
    fn prepare(&mut self, registers: &mut Registers) -> (DecodedGroup, Fault) {
        let Registers { cycle, pc, late, .. } = *registers;
        tally::empty(&mut registers.tally, (pc & FIRMWARE_BIT) != 0, &mut self.counters);
        if self.counters.faults[Fault::Reset as usize] == 0 {
            let clearing = u64::from(self.config.lines_to_clear()) - 1 + RESUME_DELAY;
            self.stall(self.observed, &mut registers.cycle, Activity::Reset, clearing);
            return (NO_GROUP, Fault::Reset);
        }
        if let Some(line) = self.instruction_cache.missing_line(pc) {
            let request = self.take_bus(cycle) + REQUEST_DELAY;
            let last = self.read_line(request, line, 0).last();
            self.stall(self.observed, &mut registers.cycle, Activity::InstructionCache, last + RESUME_DELAY - cycle);
            self.instruction_cache.refill(line);
            return (NO_GROUP, Fault::Fetch);
        }
        if self.instruction_cache.group(pc).pc != pc {
            self.decode(pc);
        }
        let group = *self.instruction_cache.group(pc);
        let routine = routine_on(group.handler().routine, self.config.fpu);
        if is_stacked(group.handler().routine) {
            registers.sp = self.fused_stack_pointer(Some(group.operand));
        }
        let depth = registers.sp.wrapping_sub(self.low);
        let (waits, polls) = match pc & FUSED_BIT {
            0 => (routine.steps[0].reads_newest_slot(group.is_folded()).into(), true),
            _ => (group.waits(), Operands(group.operand).polls()),
        };
        let wait = late & waits;
        self.watch_clock(pc, cycle);
        let fault = match self.first_argument() < self.low {
            _ if depth > self.config.spill_depth() => Fault::Spill,
            _ if self.has_crossed => {
                self.has_crossed = false;
                self.watch_stack();
                Fault::Remember
            }
            true if depth <= self.config.fill_depth() => Fault::Fill,
            _ if polls && (pc & FIRMWARE_BIT) == 0 && cycle + wait > self.alarm => Fault::Timer,
            true if routine.uses_frame() || group.handler().mode == WITH_LOCAL => Fault::FarSlot,
            _ => return (group, Fault::None),
        };
        self.stall(self.observed, &mut registers.cycle, Activity::LoadUse, wait);
        (group, fault)
    }
}

impl Model {
    pub(super) fn run_groups<const OBSERVED: bool>(&mut self, host: &mut dyn Host) {
        let (state, registers) = (&mut *self.state, &mut self.registers);
        while registers.cycle < state.until {
            if let Some(pending) = self.pending.take() {
                let (pc, frame_pointer) = (registers.pc, state.frame.pointer);
                let opcodes = ((FIRST_FAULT_ROUTINE + pending.fault as usize) as u16, None);
                match state.recover::<OBSERVED>(host, registers, pending) {
                    Fault::None => state.log_tick(pc, frame_pointer, opcodes, Fault::None, registers.cycle),
                    fault => {
                        state.take(registers, opcodes, fault);
                        self.pending = Some(Pending { fault, ..pending });
                    }
                }
                continue;
            }
            let (mut group, mut fault) = state.prepare(registers);
            if fault == Fault::None {
                fault = state.run_calm_groups::<OBSERVED>(host, registers);
                if fault == Fault::None {
                    continue;
                }
                group = *state.instruction_cache.group(registers.pc);
            } else if state.observed {
                let (routine, producer) = state.opcodes(&group);
                state.log(
                    registers.cycle,
                    Event::Retirement(Retirement {
                        cycle: registers.cycle,
                        pc: registers.pc,
                        bytecodes: bytecodes_in(routine.into(), producer),
                        form: form_in(routine.into()),
                        recovery: Fault::None,
                        fault,
                        stack_pointer: registers.sp,
                        frame: state.frame.word(),
                        low: state.low,
                    }),
                );
            }
            state.take(registers, state.opcodes(&group), fault);
            self.pending = Some(Pending { fault, length: group.length() });
        }
    }
}
