//! Checks a chip against the reference VM, before every bytecode of the application.
//!
//! The reference VM leads. The chip is kept one stop ahead of it, so that what may rightly differ is known by
//! the time that the reference VM needs it.

mod report;
mod state;
mod switches;

use super::pairing::Pairs;
use super::stops::Stop;
use super::tracker::Tracker;
use super::{Comparison, output_difference};
use crate::check::Coverage;
use crate::check::reference::{Follower, run_followed};
use crate::engine::{Ending, EngineKind, Machine, Run};
use crate::host::console::Both;
use crate::host::services::Services;
use crate::host::{Captured, Console, Program};
use crate::inspect::{Method as ChipMethod, Shadow};
use anyhow::Result;
use cezve_cpu::isa::fused::WEIGHT_SHIFT;
use cezve_cpu::snake_case;
use cezve_reference::{Halt, Intervention, Method, Reading, View};
use std::collections::VecDeque;
use std::rc::Rc;

const BYTECODES_OF_CONTEXT: usize = 8;

struct Checker<'a, 'b> {
    name: String,
    tracker: Tracker<'a>,
    coverage: &'b mut Coverage,
    pairs: Pairs,
    /// The chip's next, with its state before that. Nothing once its run has ended.
    next: Option<Stop>,
    /// How often the reference VM has come to the bytecode at which the next stop has its interruption.
    arrivals: u32,
    /// The offsets of the bytecodes left in the last checkpoint's group. They have no state of their own on the chip.
    rest_of_group: VecDeque<usize>,
    /// The last two methods that were found to be the same.
    matched: Option<(Rc<Method>, Rc<ChipMethod>)>,
    history: VecDeque<(Rc<Method>, usize)>,
    compared: u64,
    /// Why the reference VM was stopped, unless the chip ran out of cycles.
    report: Option<Result<String>>,
}

fn is_same_method(view: &View, chip: &ChipMethod) -> bool {
    let (own, chip) = (&view.frame.method, &chip.signature);
    own.name == chip.name && own.descriptor == chip.descriptor && view.classes[own.class].name == chip.class
}

impl Checker<'_, '_> {
    fn advance(&mut self) -> Result<()> {
        (self.next, self.arrivals) = (self.tracker.next(self.coverage)?, 0);
        self.tracker.interlude.moves.drain(..).for_each(|moves| self.pairs.relocate(&moves));
        Ok(())
    }

    fn advance_or_stop(&mut self) -> Result<(), Halt> {
        self.advance().map_err(|error| {
            self.report = Some(Err(error));
            Halt::Stopped
        })
    }

    fn check_application(&mut self, view: &View) -> Result<(), Halt> {
        if let Some(offset) = self.rest_of_group.pop_front() {
            if offset != view.frame.pc {
                return Err(self.stop(view, None, "the chip folded a bytecode that doesn't run"));
            }
        } else {
            let checkpoint = match self.next.take() {
                Some(Stop::Checkpoint(checkpoint)) => checkpoint,
                Some(Stop::Switch(..)) => return Err(self.stop(view, None, "only on the chip does the thread block")),
                None if self.tracker.shadow.status.is_none() => return Err(Halt::OutOfBytecodes),
                None => return Err(self.stop(view, None, "only the reference VM goes on")),
            };
            if let Some(difference) = self.check(view, &checkpoint) {
                return Err(self.stop(view, Some(&checkpoint), &difference));
            }
            self.rest_of_group = checkpoint.rest;
            self.advance_or_stop()?;
        }
        self.compared += 1;
        if self.history.len() == BYTECODES_OF_CONTEXT {
            self.history.pop_front();
        }
        self.history.push_back((view.frame.method.clone(), view.frame.pc));
        Ok(())
    }
}

impl Follower for Checker<'_, '_> {
    fn before_instruction(&mut self, view: &View) -> Result<Option<Intervention>, Halt> {
        let class = &view.classes[view.frame.method.class];
        let is_application = class.module.is_none() && !class.is_generated;
        if let Some(thread) = self.switch_before(view, is_application)? {
            return Ok(Some(Intervention::Switch(thread)));
        }
        if is_application {
            self.check_application(view)?;
        }
        self.count_arrival(view);
        let failures = self.tracker.interlude.failures.iter_mut();
        let mut due = None;
        for failure in
            failures.filter(|failure| failure.offset == view.frame.pc && is_same_method(view, &failure.method))
        {
            failure.executions = failure.executions.wrapping_sub(1);
            due = due.or((failure.executions == 0).then(|| failure.what.clone()));
        }
        Ok(due.map(Intervention::Exhaustion))
    }

    fn after_linking(&mut self, view: &View) -> Result<Option<usize>, Halt> {
        self.switch_after_linking(view)
    }

    fn next_thread(&mut self) -> Result<Option<usize>, Halt> {
        self.switch_on_blocking()
    }

    fn start(&mut self, services: &mut Services) -> Result<()> {
        self.tracker.shadow.run.mailbox.services.share_files_with(services);
        self.advance()
    }

    fn replay(&mut self, reading: Reading) -> Option<i64> {
        let readings = &mut self.tracker.interlude.readings;
        readings.remove(readings.iter().position(|known| known.0 == reading)?).map(|known| known.1)
    }
}

pub fn compare(
    machine: &Machine,
    engine: EngineKind,
    program: &Program,
    console: Console,
    max_cycles: Option<u64>,
    coverage: &mut Coverage,
) -> Result<Comparison> {
    let ([leader, follower], outputs) = (console.with_follower(), [Captured::default(), Captured::default()]);
    let run = Run::new(
        machine,
        engine,
        program,
        Console { output: Box::new(Both(leader.output, outputs[1].clone())), ..leader },
    )?;
    let tracker = Tracker::new(machine, Shadow::new(machine, run, max_cycles.unwrap_or(u64::MAX))?)?;
    let (pairs, next, arrivals, rest_of_group, matched, history, compared, report) = Default::default();
    let mut checker = Checker {
        name: snake_case(engine),
        tracker,
        coverage,
        pairs,
        next,
        arrivals,
        rest_of_group,
        matched,
        history,
        compared,
        report,
    };
    let console = Console { output: Box::new(outputs[0].clone()), ..follower };
    // No cycle stands for more bytecodes than a fused instruction can, but the reference VM has no zygote.
    let max_bytecodes =
        max_cycles.map(|cycles| cycles.saturating_mul(1 << (u32::BITS - WEIGHT_SHIFT)).saturating_add(10_000_000));
    let (halt, _) = run_followed(&machine.jdk, program, console, max_bytecodes, Some(&mut checker))?;

    let Checker { name, tracker, coverage, next, compared, report, .. } = checker;
    let (stats, status) = (tracker.shadow.run.stats(), tracker.shadow.status);
    coverage.record_stalls(&stats);
    let agreed = |ending| {
        Comparison::Agreed(
            format!("reference and {name} agree on {compared} bytecodes, over {} cycles", stats.cycles),
            ending,
        )
    };
    let difference = match (report.transpose()?, halt, next) {
        (Some(report), ..) => return Ok(Comparison::Diverged(report)),
        (_, Halt::Malformed(what), _) => anyhow::bail!("the reference VM met code that would not verify: {what}"),
        (_, Halt::Unrunnable(thread), _) => format!("{name} runs thread {thread}, which has not been woken"),
        (_, _, Some(Stop::Switch(thread, _))) => format!("only {name} goes on, with thread {thread}"),
        (_, Halt::Stopped, Some(Stop::Checkpoint(_))) => "only on the reference VM does the thread block".into(),
        (_, _, Some(Stop::Checkpoint(checkpoint))) => {
            format!("only {name} goes on, in {} at {}", checkpoint.method.title, checkpoint.offset)
        }
        (_, _, None) if status.is_none() => return Ok(agreed(Ending::OutOfCycles)),
        (_, Halt::Exit(own), None) if status == Some(own) => {
            match output_difference(outputs.map(|output| output.take())) {
                None => return Ok(agreed(Ending::Exit(own))),
                Some([own, chip]) => format!("their output differs\n  reference: {own:?}\n  {name}: {chip:?}"),
            }
        }
        (_, halt, None) => format!("reference ends with {halt:?}, and {name} with status {}", status.unwrap_or(0)),
    };
    Ok(Comparison::Diverged(format!(
        "reference and {name} diverge by cycle {}, after {compared} bytecodes: {difference}",
        stats.cycles
    )))
}
