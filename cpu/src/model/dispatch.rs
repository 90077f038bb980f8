//! The inner loop: one handler for each opcode, fold and fused form, compiled from its routine.

use super::handlers::*;
use super::instruction_cache::position_of;
use super::step::{Flow, Running, UopAt};
use super::{Registers, Slot, State, tally};
use crate::isa::engine::{Event, Host};
use crate::isa::faults::{Activity, Fault};
use crate::isa::fused::{FIRST_STACKED, INSTRUCTION_BYTES};
use crate::isa::layout::{FIRMWARE_BIT, FUSED_BIT, serves_program};
use crate::isa::opcodes::{OPCODES, op};
use crate::isa::retirement::Retirement;
use crate::microcode::control::Control;
use crate::microcode::folding::Role;
use crate::microcode::probe::{FrameChange, Tick};
use crate::microcode::timing::{BRANCH_PENALTY, STEP_PENALTY};
use crate::microcode::{MAX_STEPS, bytecodes_in, form_in, is_fetched, recovery_in, routine_on};
use seq_macro::seq;

/// Whether a routine is that of a stacked form of fused code.
pub const fn is_stacked(routine: usize) -> bool {
    matches!(form_in(routine), Some(form) if form as u32 >= FIRST_STACKED)
}

impl State {
    /// Runs routine `R` to its end or to a fault.
    #[inline(always)]
    fn run_steps<const R: usize, const FPU: bool>(&mut self, host: &mut dyn Host, group: &mut Running) -> Flow {
        const { assert!(MAX_STEPS == 24) };
        let mut first = 0;
        loop {
            let flow = 'steps: {
                seq!(I in 0..24 {
                    if const { I < routine_on(R, FPU).length } && (first..).contains(&I) {
                        match self.step::<UopAt<R, FPU, I>>(host, group) {
                            Flow::Next => {}
                            other => break 'steps other,
                        }
                    }
                });
                Flow::Next
            };
            match flow {
                Flow::Step(target) if const { routine_on(R, FPU).has(Control::Step) } => first = usize::from(target),
                _ => return flow,
            }
            self.stall(group.is_observed, &mut group.cycle, Activity::Branch, STEP_PENALTY);
        }
    }

    /// Runs routine `R` and retires it, unless it faults.
    #[inline(always)]
    pub(super) fn run_routine<const R: usize, const FPU: bool, const OBSERVED: bool>(
        &mut self,
        host: &mut dyn Host,
        registers: &mut Registers,
        mut group: Running,
    ) -> Fault {
        group.is_observed = OBSERVED && self.observed;
        let flow = self.run_steps::<R, FPU>(host, &mut group);
        registers.cycle = group.cycle;
        let fault = if let Flow::Fault(fault) = flow { fault } else { Fault::None };
        if group.is_observed {
            let cycle = group.cycle - u64::from(matches!(fault, Fault::None));
            self.log(
                cycle,
                Event::Retirement(Retirement {
                    cycle,
                    pc: registers.pc,
                    bytecodes: bytecodes_in(R, group.producer),
                    form: const { form_in(R) },
                    recovery: const { recovery_in(R) },
                    fault,
                    stack_pointer: registers.sp,
                    frame: group
                        .new_frame
                        .filter(|_| matches!(fault, Fault::None))
                        .map_or(self.frame, |change| change.0)
                        .word(),
                    low: self.low,
                }),
            );
        }
        if !matches!(fault, Fault::None) {
            registers.tally += group.tally;
            return fault;
        }
        let completed = match group.produced {
            _ if const { form_in(R).is_some() } => group.weight,
            // Which producer it is doesn't change the count.
            Some(_) => const { bytecodes_in(R, Some(op::ILOAD)).completed(Fault::None) as u64 },
            None => const { bytecodes_in(R, None).completed(Fault::None) as u64 },
        };
        let fetch = if const { is_fetched(R) } { tally::FETCH } else { 0 };
        registers.tally += group.tally + fetch + completed * tally::BYTECODE;
        let next_pc = group.target.unwrap_or(group.next_pc);
        if const { routine_on(R, FPU).jumps() } && ((next_pc | registers.pc) & FIRMWARE_BIT) != 0 {
            if serves_program(next_pc) != serves_program(registers.pc) {
                self.change_account(registers.pc, group.cycle);
            }
            if ((next_pc ^ registers.pc) & FIRMWARE_BIT) != 0 {
                self.change_mode(registers.pc, group.cycle, std::mem::take(&mut registers.tally));
            }
        }
        registers.pc = next_pc;
        registers.sp = group.sp.wrapping_add(const { routine_on(R, FPU).pushes as u32 });
        registers.late = const { routine_on(R, FPU).ends_late() as u64 };
        if let Some((frame, sp)) = group.new_frame {
            (self.frame, registers.sp) = (frame, sp);
            self.watch_stack();
            if let Some(change) = const { FrameChange::of(R, FPU) }
                && self.probe.stops_after(change, next_pc, frame.pointer)
            {
                (self.until, self.calm_until) = (0, 0);
            }
        }
        if const { routine_on(R, FPU).jumps() || is_stacked(R) } && (next_pc & FUSED_BIT) != 0 {
            registers.sp = self.fused_stack_pointer(None);
        }
        if matches!(flow, Flow::Redirect) {
            self.stall(group.is_observed, &mut registers.cycle, Activity::Branch, BRANCH_PENALTY);
            registers.late = 0;
        }
        Fault::None
    }

    /// For a profile. The group started at `pc` in a frame, and has ended.
    #[inline(always)]
    pub(super) fn log_tick(
        &mut self,
        pc: u32,
        frame_pointer: u32,
        (routine, producer): (u16, Option<u8>),
        fault: Fault,
        end: u64,
    ) {
        if let Some(ticks) = &mut self.probe.ticks {
            ticks.push(Tick { pc, routine, producer: producer.unwrap_or(0), fault, frame_pointer, end: end as u32 });
        }
    }

    #[inline(always)]
    fn change_account(&mut self, left: u32, cycle: u64) {
        if serves_program(left) {
            self.counters.now.program_cycles += cycle - self.account_since;
        }
        self.account_since = cycle;
    }

    fn change_mode(&mut self, left: u32, cycle: u64, mut tally: u64) {
        tally::empty(&mut tally, (left & FIRMWARE_BIT) != 0, &mut self.counters);
        self.watch_clock(left ^ FIRMWARE_BIT, cycle);
    }

    /// The alarm stops a group that reaches the last stage after it starts to ring, and one may wait a cycle more.
    /// The tally must be empty.
    #[inline(always)]
    pub(super) fn watch_clock(&mut self, pc: u32, cycle: u64) {
        let until = self.until.min(cycle + tally::MOST_CYCLES);
        self.calm_until = if (pc & FIRMWARE_BIT) == 0 { until.min(self.alarm) } else { until };
    }

    #[inline(always)]
    fn run_fused<const R: usize, const OBSERVED: bool>(
        &mut self,
        host: &mut dyn Host,
        registers: &mut Registers,
        position: usize,
    ) -> Fault {
        let group = *self.instruction_cache.group_at(position);
        let wait = registers.late & group.waits();
        self.stall(OBSERVED && self.observed, &mut registers.cycle, Activity::LoadUse, wait);
        if const { is_stacked(R) } {
            registers.sp = self.fused_stack_pointer(Some(group.operand));
        }
        let Registers { cycle, pc, sp, .. } = *registers;
        let (next_pc, operand, weight) = (pc + INSTRUCTION_BYTES, group.operand, group.weight());
        let running = Running { cycle, start: pc, pc, next_pc, operand, sp, weight, ..Running::default() };
        self.run_routine::<R, true, OBSERVED>(host, registers, running)
    }

    #[inline(always)]
    fn run_group<const OPCODE: usize, const MODE: Mode, const OBSERVED: bool>(
        &mut self,
        host: &mut dyn Host,
        registers: &mut Registers,
        position: usize,
    ) -> Fault {
        if const { MODE == SPARE } {
            return Fault::None;
        }
        if const { form_in(OPCODE).is_some() } {
            return self.run_fused::<OPCODE, OBSERVED>(host, registers, position);
        }
        let group = *self.instruction_cache.group_at(position);
        let is_folded = const { MODE == WITH_LOCAL || MODE == WITH_CONSTANT };
        let is_pair = const { OPCODE < OPCODES.len() && Role::of(OPCODE, true).is_pair() };
        if const { routine_on(OPCODE, MODE != WITHOUT_FPU).steps[0] }.reads_newest_slot(is_folded) {
            self.stall(OBSERVED && self.observed, &mut registers.cycle, Activity::LoadUse, registers.late);
        }
        let pc = registers.pc + if is_folded { u32::from(group.producer_length) } else { 0 };
        let produced = group.produced;
        let running = Running {
            cycle: registers.cycle,
            start: registers.pc,
            pc,
            next_pc: pc + const { OPCODES[OPCODE % OPCODES.len()].length as u32 },
            operand: group.operand,
            local: group.local,
            sp: registers.sp + if is_folded { 1 + u32::from(is_pair) } else { 0 },
            produced: match (MODE, is_pair) {
                (WITH_LOCAL, false) => Some([self.read_local(produced, 0), 0]),
                (WITH_LOCAL, true) => Some([self.read_local(produced, 1), self.read_local(produced, 0)]),
                (WITH_CONSTANT, false) => Some([Slot::from(produced as u32), 0]),
                (WITH_CONSTANT, true) => Some([0, Slot::from(produced as u32)]),
                _ => None,
            },
            producer: if OBSERVED && is_folded { self.opcodes(&group).1 } else { None },
            ..Running::default()
        };
        if const { MODE == WITHOUT_FPU } {
            self.run_routine::<OPCODE, false, OBSERVED>(host, registers, running)
        } else {
            self.run_routine::<OPCODE, true, OBSERVED>(host, registers, running)
        }
    }

    #[inline(never)]
    fn run_group_apart<const OPCODE: usize, const MODE: Mode, const OBSERVED: bool>(
        &mut self,
        host: &mut dyn Host,
        registers: &mut Registers,
        position: usize,
    ) -> Fault {
        self.run_group::<OPCODE, MODE, OBSERVED>(host, registers, position)
    }

    /// Only the plain loop has its handlers inlined. Those that log are three times as large, and one function
    /// with them all takes minutes to compile. A profile wants no events, so it calls those that don't log.
    #[inline(always)]
    fn run_handler<const OPCODE: usize, const MODE: Mode, const OBSERVED: bool>(
        &mut self,
        host: &mut dyn Host,
        registers: &mut Registers,
        position: usize,
    ) -> Fault {
        if const { !OBSERVED } {
            self.run_group::<OPCODE, MODE, false>(host, registers, position)
        } else if self.observed {
            self.run_group_apart::<OPCODE, MODE, true>(host, registers, position)
        } else {
            self.run_group_apart::<OPCODE, MODE, false>(host, registers, position)
        }
    }

    /// Runs groups until one faults or needs a closer look. The first has had that look.
    #[inline(never)]
    pub(super) fn run_calm_groups<const OBSERVED: bool>(
        &mut self,
        host: &mut dyn Host,
        saved: &mut Registers,
    ) -> Fault {
        let mut registers = *saved;
        let mut position = position_of(registers.pc);
        let fault = loop {
            let (frame_pointer, group) = (self.frame.pointer, *self.instruction_cache.group_at(position));
            const { assert!(HANDLER_COUNT == 1024) };
            let fault = seq!(N in 0..1024 {
                match usize::from(group.handler) % HANDLER_COUNT {
                    #(N => self.run_handler::<{ HANDLERS[N].routine }, { HANDLERS[N].mode }, OBSERVED>(
                        host, &mut registers, position,
                    ),)*
                    _ => unreachable!("every number has its arm"),
                }
            });
            if !matches!(fault, Fault::None) {
                break fault;
            }
            if OBSERVED {
                self.log_tick(group.pc, frame_pointer, self.opcodes(&group), Fault::None, registers.cycle);
                if self.probe.stops_before(registers.pc) {
                    (self.until, self.calm_until) = (0, 0);
                }
            }
            position = position_of(registers.pc);
            if self.instruction_cache.group_at(position).pc != registers.pc
                || registers.sp >= self.calm_below
                || registers.cycle >= self.calm_until
            {
                break Fault::None;
            }
        };
        *saved = registers;
        fault
    }
}
