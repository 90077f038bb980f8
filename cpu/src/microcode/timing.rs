//! The pipeline's penalties, and the timing page that follows from them and the microcode.

use crate::isa::config::Config;
use crate::isa::faults::Fault;
use crate::isa::fused::{FORMS, form};
use crate::isa::layout::{LINE_WORDS, SPILL_SLOTS};
use crate::isa::opcodes::{FIRST_FIRMWARE_ONLY, FIRST_QUICK, OPCODES, op};
use crate::isa::traps::Trap;
use crate::microcode::control::{Access, Alu, Control};
use crate::microcode::folding::Role;
use crate::microcode::fpu::usual_cycles;
use crate::microcode::fused::form_routine;
use crate::microcode::sdram::SdramTiming;
use crate::microcode::{FIRST_FAULT_ROUTINE, ROUTINES, Routine, routine_name, routine_on};
use crate::snake_case;
use std::fmt::Write;

/// Bubbles after a wrong prediction, or a bytecode that ends early.
pub const BRANCH_PENALTY: u64 = 4;
/// Bubbles after a taken branch inside a routine.
pub const STEP_PENALTY: u64 = 3;
/// From a fault until the first step of its routine commits.
pub const FLUSH_PENALTY: u64 = 5;
/// Without an FPU: loading, one cycle for each bit, and the sign.
pub const DIVIDE_PENALTY: u64 = 34;
/// From the cycle in which a stall gets the bus until its request is there.
pub const REQUEST_DELAY: u64 = 1;
/// From the acknowledgement that a stall waits for until the pipeline moves.
pub const RESUME_DELAY: u64 = 2;
/// A stall that writes a line back or clears it passes over its words, one in each cycle, and then ends.
pub const SWEEP_CYCLES: u64 = LINE_WORDS as u64 + 1;
/// From the start of such a pass until the first word is in the write buffer.
pub const CAPTURE_DELAY: u64 = 2;
/// The second level has a register after its memories, which may be spread over the whole FPGA.
pub const SECOND_LEVEL_CAPTURE_DELAY: u64 = CAPTURE_DELAY + 1;
/// From a request until the second level acknowledges the first word of a hit.
pub const SECOND_LEVEL_DELAY: u64 = 2;
/// After a burst, until the second level has written the last word.
pub const SECOND_LEVEL_REST: u64 = 1;
/// From a request to a device until its acknowledgement.
pub const DEVICE_DELAY: u64 = 1;

/// The least and the most cycles of a routine that hits the caches and takes no branch.
fn cycles(routine: &Routine, has_fpu: bool) -> [u64; 2] {
    let stall = routine.steps().iter().find_map(|step| match step.alu {
        _ if step.access == Access::ClearLine => Some(SWEEP_CYCLES..=SWEEP_CYCLES),
        Alu::Div | Alu::Rem if !has_fpu => Some(DIVIDE_PENALTY..=DIVIDE_PENALTY),
        Alu::Div | Alu::Rem | Alu::Fpu => Some(usual_cycles(step.operation)),
        _ => None,
    });
    <[u64; 2]>::from(stall.unwrap_or(0..=0).into_inner()).map(|stall| routine.length as u64 + stall)
}

pub fn tier(routine: &Routine) -> &'static str {
    match routine.trap {
        Some(Trap::Resolve) => "quickened",
        Some(_) if routine.has(Control::Last) => "microcode",
        Some(_) => "trap",
        None if routine.length > 4 || routine.jumps() => "microcode",
        None => "hardware",
    }
}

/// The cycles of a routine in words, with what may change them.
pub fn describe_cycles(routine: &Routine, has_fpu: bool) -> String {
    let [plain, most] = cycles(routine, has_fpu);
    let steps = routine.steps();
    let loops =
        steps.iter().enumerate().any(|(at, step)| step.control == Control::Step && usize::from(step.target) < at);
    match routine.trap {
        Some(_) if routine.has(Control::Last) => {
            let quick = 1 + steps.iter().take_while(|step| step.control != Control::Last).count();
            format!("{quick}, or {} + handler", longest(routine, 0))
        }
        Some(_) => format!("{plain} + handler"),
        None if routine.has(Control::Branch) => format!("{plain}, or {} if mispredicted", plain + BRANCH_PENALTY),
        None if loops => format!("about {plain}, and more for each halving"),
        None if routine.has(Control::Step) || routine.has(Control::Finish) => {
            format!("at most {}", longest(routine, 0))
        }
        None if most > plain => format!("{plain} to {most}, +1 if used at once"),
        None if routine.ends_late() => format!("{plain}, or {} if used at once", plain + 1),
        None => plain.to_string(),
    }
}

/// The longest way from a step to the end of a routine without loops.
fn longest(routine: &Routine, from: usize) -> u64 {
    let Some(step) = routine.steps().get(from) else { return 0 };
    let taken = match step.control {
        Control::Step => STEP_PENALTY + longest(routine, step.target.into()),
        Control::Last => return 1,
        Control::Finish => BRANCH_PENALTY,
        _ => 0,
    };
    1 + taken.max(longest(routine, from + 1))
}

fn table(page: &mut String, numbers: impl Iterator<Item = usize>, has_fpu: bool) -> std::fmt::Result {
    let mut rows: Vec<(Vec<String>, String)> = Vec::new();
    for number in numbers.filter(|&number| OPCODES[number].is_used() && number != op::EXTENDED.into()) {
        let (role, routine) = (Role::of(number, has_fpu), routine_on(number, has_fpu));
        let part = if role.is_producer() { "producer" } else { "consumer" };
        let folds = match role {
            Role::Plain => String::new(),
            _ if role.is_pair() => format!("pair {part}"),
            _ => part.into(),
        };
        let facts = format!("{} | {} | {folds}", tier(routine), describe_cycles(routine, has_fpu));
        let name = format!("`{}`", routine_name(number));
        match rows.iter_mut().find(|row| row.1 == facts) {
            Some(row) => row.0.push(name),
            None => rows.push((vec![name], facts)),
        }
    }
    writeln!(page, "| Opcodes | Tier | Cycles | Folds as |\n|---|---|---|---|")?;
    rows.iter().try_for_each(|(names, facts)| writeln!(page, "| {} | {facts} |", names.join(" ")))
}

fn forms(page: &mut String) -> std::fmt::Result {
    let mut rows: Vec<(Vec<String>, String)> = Vec::new();
    for (number, form) in (0..).zip(FORMS).filter_map(|(number, form)| Some((number, (*form)?))) {
        let routine = form_routine(number);
        let facts = match number {
            _ if routine.steps().iter().any(|step| step.alu == Alu::Fpu) => "as its bytecode".into(),
            form::EXIT => "1 + handler".into(),
            _ => describe_cycles(&routine, true),
        };
        let name = format!("`{}`", form.name.to_lowercase());
        match rows.iter_mut().find(|row| row.1 == facts) {
            Some(row) => row.0.push(name),
            None => rows.push((vec![name], facts)),
        }
    }
    writeln!(page, "| Forms | Cycles |\n|---|---|")?;
    rows.iter().try_for_each(|(names, facts)| writeln!(page, "| {} | {facts} |", names.join(" ")))
}

fn stalls(page: &mut String) -> std::fmt::Result {
    let sdram = SdramTiming::of(&Config::default());
    let (beats, words) = (u64::from(sdram.beats_per_word), u64::from(LINE_WORDS));
    let hit = REQUEST_DELAY + SECOND_LEVEL_DELAY + RESUME_DELAY;
    let miss = hit + REQUEST_DELAY + u64::from(sdram.activate + sdram.read_delay) + beats - 1;
    let recovery = |fault: Fault| FLUSH_PENALTY + ROUTINES[FIRST_FAULT_ROUTINE + fault as usize].length as u64;
    writeln!(page, "| Event | Added cycles |\n|---|---|")?;
    writeln!(page, "| Data cache miss, from the second level | {hit} |")?;
    writeln!(page, "| The same, if it replaces a line that was stored to | {} |", hit.max(SWEEP_CYCLES))?;
    writeln!(page, "| Data cache miss, from the SDRAM | {miss} |")?;
    let fetch = |first: u64, step: u64| first + (words - 1) * step + recovery(Fault::Fetch);
    writeln!(page, "| Instruction cache miss, from the second level | {} |", fetch(hit, 1))?;
    writeln!(page, "| Instruction cache miss, from the SDRAM | {} |", fetch(miss, beats))?;
    writeln!(
        page,
        "| A miss that meets a refresh, due every {} cycles | up to {} |",
        sdram.refresh_interval, sdram.refresh
    )?;
    // The steps before the one that misses are lost too.
    let before = ROUTINES[usize::from(op::INVOKEVIRTUAL_CACHED)].steps().iter();
    let lost = before.take_while(|step| step.control != Control::CallByHub).count() as u64;
    writeln!(page, "| Call cache miss of a static or direct call | {} |", recovery(Fault::Callee))?;
    writeln!(page, "| Call cache miss of a cached call | {} |", lost + recovery(Fault::Receiver))?;
    writeln!(page, "| Device register | {} |", REQUEST_DELAY + DEVICE_DELAY + RESUME_DELAY)?;
    for fault in [Fault::Spill, Fault::Fill] {
        writeln!(page, "| Stack cache {} of {SPILL_SLOTS} slots | {} |", snake_case(fault), recovery(fault))?;
    }
    writeln!(page, "| Storing a young object in an old one or a static field | {} |", recovery(Fault::Remember))?;
    writeln!(page, "| Exception, assist or timer interrupt, until its handler starts | {} |", recovery(Fault::Assist))
}

fn write_page(page: &mut String) -> std::fmt::Result {
    let (quick, firmware) = (usize::from(FIRST_QUICK), usize::from(FIRST_FIRMWARE_ONLY));
    page.push_str(include_str!("timing_introduction.md"));
    writeln!(page, "\n## JVM opcodes\n")?;
    table(page, 0..quick, true)?;
    writeln!(page, "\n## Quick forms\n\nA `word` is an int or float, and a `pair` a long or double.\n")?;
    table(page, quick..firmware, true)?;
    writeln!(page, "\n## The firmware's opcodes\n")?;
    table(page, firmware..OPCODES.len(), true)?;
    writeln!(page, "\n## Fused code\n\nThese are the instructions of [the optimiser](../internals/optimiser.md).\n")?;
    forms(page)?;
    writeln!(page, "\n## Without an FPU\n")?;
    let differs = |&number: &usize| ROUTINES[number].steps().iter().any(|step| step.alu == Alu::Fpu || step.divides());
    table(page, (0..OPCODES.len()).filter(differs), false)?;
    writeln!(page, "\n## Stalls on the default machine\n")?;
    stalls(page)
}

/// The text of `docs/manual/timing.md`.
pub fn page() -> String {
    let mut page = String::new();
    write_page(&mut page).expect("a string takes any text");
    page
}
