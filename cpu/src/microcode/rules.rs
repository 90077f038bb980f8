//! What the pipeline demands of every routine. The model doesn't notice a broken rule, but the RTL would.

use super::uop::{Operand, Uop};
use super::{ROUTINES, Routine, routine_name};
use crate::control::{Access, Alu, Control, Immediate, Place};
use crate::layout::STACK_MARGIN;
use crate::opcodes::{OPCODES, Role};

fn for_each_step(rule: impl Fn(&Routine, usize, &Uop) -> bool) {
    for (number, routine) in ROUTINES.iter().enumerate() {
        for (index, step) in routine.steps().iter().enumerate() {
            assert!(rule(routine, index, step), "step {index} of {}", routine_name(number));
        }
    }
}

fn reads(step: &Uop, written: Operand) -> bool {
    let top = written.place == Place::Stack && written.offset == -1;
    [step.a, step.b].iter().any(|&read| read == written || top && read.place == Place::Top)
}

#[test]
fn a_late_result_is_not_used_at_once() {
    for_each_step(|routine, index, step| match routine.steps().get(index + 1) {
        _ if !step.is_late() => true,
        Some(next) => !reads(next, step.destination),
        // Between groups, only the new top of the stack has an interlock.
        None => step.destination.place == Place::Stack && step.destination.offset == i16::from(routine.pushes) - 1,
    });
}

#[test]
fn redirections_are_followed_by_their_delay_steps() {
    for_each_step(|routine, index, step| {
        let following = routine.length - 1 - index;
        match step.control {
            Control::Goto | Control::GotoWide => following == 1,
            Control::Jump => following == 3,
            Control::Enter | Control::Leave | Control::Restore => following == 2,
            Control::Barrier => following == 0,
            Control::Step => following >= 2 && usize::from(step.target) < routine.length,
            _ => true,
        }
    });
}

#[test]
fn registers_are_read_when_they_are_stable() {
    for_each_step(|routine, index, step| {
        let rest = &routine.steps()[index + 1..];
        let reads_immediate = |step: &Uop, kind| [step.a, step.b].iter().any(|operand| operand.immediate == kind);
        let uses_index = |step: &Uop| [step.a, step.b, step.destination].iter().any(|at| at.place == Place::Indexed);
        match step.control {
            Control::Enter => !rest.iter().any(|later| reads_immediate(later, Immediate::Frame)),
            Control::SetLow => !rest.iter().any(|later| reads_immediate(later, Immediate::Low)),
            Control::SetIndex => !rest.iter().take(2).any(uses_index),
            _ if step.access == Access::Publish => rest.iter().take(1).all(|next| next.control == Control::Next),
            _ => true,
        }
    });
}

#[test]
fn carries_come_from_the_step_before() {
    for_each_step(|routine, index, step| match step.alu {
        Alu::AddCarry => routine.steps[index - 1].alu == Alu::Add,
        Alu::SubBorrow | Alu::CompareLong => routine.steps[index - 1].alu == Alu::Sub,
        _ => true,
    });
}

#[test]
fn a_step_has_one_immediate_and_stays_in_the_margin() {
    for_each_step(|_, _, step| {
        let two_immediates = step.a.place == Place::Immediate && step.b.place == Place::Immediate;
        !two_immediates && i32::from(step.destination.offset) + 1 < STACK_MARGIN as i32
    });
}

#[test]
fn a_folding_consumer_never_needs_the_real_top_slot() {
    for opcode in OPCODES.iter().filter(|opcode| matches!(opcode.role, Role::Consumer)) {
        let steps = opcode.routine.steps();
        let top = super::uop::TOP;
        let written = steps.iter().position(|step| step.destination == top);
        let reread = written.is_some_and(|at| steps[at + 1..].iter().any(|step| reads(step, top)));
        let returns = opcode.routine.has(Control::Leave);
        let leaves_it = written.is_none() && opcode.routine.pushes >= 0 && !returns;
        let calls_firmware = opcode.routine.has(Control::Assist) || opcode.routine.has(Control::Enter);
        assert!(!reread && !leaves_it && !calls_firmware, "{}", opcode.name);
    }
}
