//! What the pipeline demands of every routine. The model doesn't notice a broken rule, but the RTL would.

use super::uop::{Operand, Uop};
use super::{FIRST_FUSED_ROUTINE, ROUTINES, Routine, routine_name, routine_on};
use crate::isa::layout::{LINK_RETURN, STACK_MARGIN};
use crate::isa::opcodes::Kind;
use crate::isa::opcodes::{FIRST_EXTENDED, OPCODES, op};
use crate::isa::traps::Trap;
use crate::microcode::control::{Access, Alu, Control, Immediate, Place};
use crate::microcode::folding::Role;

fn for_each_step(rule: impl Fn(&Routine, usize, &Uop) -> bool) {
    for (number, has_fpu) in (0..ROUTINES.len()).flat_map(|number| [(number, true), (number, false)]) {
        let routine = routine_on(number, has_fpu);
        for (index, step) in routine.steps().iter().enumerate() {
            assert!(rule(routine, index, step), "step {index} of {}", routine_name(number));
        }
    }
}

fn reads(step: &Uop, written: Operand) -> bool {
    let is_alias = |read: Operand| {
        matches!(read.place, Place::Top | Place::Under)
            && written.place == Place::Stack
            && written.offset == read.offset
    };
    [step.a, step.b].iter().any(|&read| read == written || is_alias(read))
}

#[test]
fn a_late_result_is_not_used_at_once() {
    for_each_step(|routine, index, step| match routine.steps().get(index + 1) {
        _ if !step.is_late() => true,
        Some(next) => !reads(next, step.destination),
        // Between groups, only a fused instruction's result and the new top of the stack have an interlock.
        None if step.destination.place == Place::Main => true,
        None => step.destination.place == Place::Stack && step.destination.offset == i16::from(routine.pushes) - 1,
    });
}

#[test]
fn redirections_are_followed_by_their_delay_steps() {
    for_each_step(|routine, index, step| {
        let following = routine.length - 1 - index;
        match step.control {
            Control::Branch => routine.length == 1,
            Control::Jump => following == 3,
            Control::Enter | Control::Restore => following == 2,
            control if control.jumps_early() => following == 2,
            Control::Barrier => following == 0,
            Control::Step => {
                let ends_soon = routine.steps[index + 1..][..2].iter().any(|next| next.control == Control::Last);
                following >= 3 && !ends_soon && usize::from(step.target) < routine.length
            }
            Control::Last => !step.is_late() && !routine.ends_late(),
            _ => true,
        }
    });
}

/// The optimiser is told of late results only in the main slot.
#[test]
fn fused_code_gives_only_its_result_late() {
    for (number, routine) in ROUTINES.iter().enumerate().skip(FIRST_FUSED_ROUTINE) {
        let last = routine.steps[routine.length - 1];
        assert!(!last.is_late() || last.destination.place == Place::Main, "{}", routine_name(number));
    }
}

#[test]
fn registers_are_read_when_they_are_stable() {
    for_each_step(|routine, index, step| {
        let rest = &routine.steps()[index + 1..];
        let reads_immediate = |step: &Uop, kind| [step.a, step.b].iter().any(|operand| operand.immediate == kind);
        let uses_index = |step: &Uop| [step.a, step.b, step.destination].iter().any(|at| at.place == Place::Indexed);
        match step.control {
            control if control.opens_frame() => {
                !rest.iter().skip(1).any(|later| reads_immediate(later, Immediate::Frame))
            }
            Control::SetLow => !rest.iter().any(|later| reads_immediate(later, Immediate::Low)),
            Control::SetIndex => !rest.iter().take(2).any(uses_index),
            _ if step.access == Access::Publish => rest.iter().take(2).all(|next| next.control == Control::Next),
            _ => true,
        }
    });
}

/// A return reads its address a stage early, and the callee's first bytecode may be one.
#[test]
fn a_call_saves_its_return_address_in_time() {
    for_each_step(|routine, index, step| {
        let saves = |earlier: &Uop| earlier.destination == super::uop::stack(step.offset + LINK_RETURN as i16);
        !step.control.opens_frame() || routine.steps()[..=index].iter().any(saves)
    });
}

#[test]
fn steps_that_work_together_are_in_their_places() {
    for_each_step(|routine, index, step| match step.alu {
        Alu::AddCarry => routine.steps[index - 1].alu == Alu::Add,
        Alu::SubBorrow | Alu::CompareLong => routine.steps[index - 1].alu == Alu::Sub,
        Alu::FpuLow => routine.steps[index + 1].alu == Alu::Fpu,
        Alu::FpuHigh => routine.steps[index - 1].alu == Alu::Fpu,
        _ if step.control == Control::CallByHub => routine.steps[index - 3].destination == step.a,
        _ if step.access == Access::Bounds => index + 1 < routine.length,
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
fn the_link_is_only_read_and_the_arguments_are_only_written() {
    for_each_step(|_, _, step| {
        step.destination.place != Place::Link && step.a.place != Place::Arguments && step.b.place != Place::Arguments
    });
}

#[test]
fn a_folding_consumer_never_needs_the_real_top_slot() {
    for code in (0..OPCODES.len()).filter(|&code| Role::of(code, true).is_consumer()) {
        let (routine, steps) = (&ROUTINES[code], ROUTINES[code].steps());
        let top = super::uop::TOP;
        let written = steps.iter().position(|step| step.destination == top);
        let reread = written.is_some_and(|at| steps[at + 1..].iter().any(|step| reads(step, top)));
        let returns = routine.has(Control::Return);
        let leaves_it = written.is_none() && routine.pushes >= 0 && !returns;
        let calls_firmware = routine.has(Control::Assist) || routine.calls();
        assert!(!reread && !leaves_it && !calls_firmware, "{}", routine_name(code));
    }
}

#[test]
fn the_table_keeps_what_the_architecture_promises() {
    for (code, opcode) in OPCODES.iter().enumerate() {
        let (routine, role, name) = (&ROUTINES[code], Role::of(code, true), opcode.name);
        let needs_row = opcode.is_used() && code != op::EXTENDED.into();
        assert_eq!(routine.trap != Some(Trap::IllegalOpcode), needs_row, "{name} and its row");
        assert_eq!(routine.trap == Some(Trap::Resolve), opcode.kind == Kind::Unresolved, "{name}");
        assert!(!needs_row || opcode.effect.is_some() || routine.changes_frames(), "{name} needs a stack effect");
        let pushes = 1 + i8::from(role.is_pair());
        assert!(!role.is_producer() || (opcode.is_plain_push() && routine.pushes == pushes), "{name} can't fold");
    }
}

/// Fetch and the first step see only `EXTENDED`, and those decide on folding and on a far frame.
#[test]
fn an_extended_opcode_neither_folds_nor_uses_its_frame() {
    for (code, routine) in ROUTINES[..OPCODES.len()].iter().enumerate().skip(FIRST_EXTENDED) {
        assert!(Role::of(code, true) == Role::Plain && !routine.uses_frame(), "{}", routine_name(code));
    }
}
