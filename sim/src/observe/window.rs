//! Finds where a window opens and closes, while the engine runs at full speed between a few stops.

use super::trigger::{Trigger, known_methods, names, near_matches};
use super::{ObservedRun, look};
use crate::engine::Machine;
use crate::host::Program;
use crate::inspect::{Chip, Fields, MethodRecord, Origin, Record, UnitState, has_notes};
use anyhow::Result;
use cezve_cpu::isa::frames::first_argument;
use cezve_cpu::isa::layout::FUSED_BIT;
use cezve_cpu::microcode::probe::FrameChange;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

/// The call that a window covers. A stack may move, so its frame counts from the bottom.
struct Call {
    thread: u32,
    height: u32,
}

pub struct Window {
    trigger: Trigger,
    /// As the user gave it.
    length: Option<u64>,
    start: Option<u64>,
    /// When the call or collection ended, if no length was given.
    end: Option<u64>,
    /// The calls or collections so far.
    count: u64,
    call: Option<Call>,
    /// The entries of the wanted method's overloads.
    entries: Vec<u32>,
    /// By the address of a fused instruction, the frames in which it enters inlined copies of that method.
    inlined_calls: HashMap<u32, Vec<u32>>,
    /// The newest unit of fused code that has been searched for those.
    searched: u32,
    /// The bytecodes that had run at the last stop before such an instruction, which may have several tries.
    counted_at: Option<u64>,
    /// The names that the user may have meant.
    methods: BTreeSet<String>,
    was_collecting: bool,
}

impl Window {
    pub fn new(trigger: Trigger, length: Option<u64>, machine: &Machine, program: &Program) -> Result<Window> {
        let (start, methods) = match &trigger {
            Trigger::Cycle(cycle) => (Some(*cycle), BTreeSet::new()),
            Trigger::Call { method, .. } => (None, known_methods("--from", method, machine, program)?),
            Trigger::Main | Trigger::Collection { .. } => (None, BTreeSet::new()),
        };
        let (end, count, call, entries, was_collecting) = Default::default();
        let (inlined_calls, searched, counted_at) = Default::default();
        Ok(Window {
            trigger,
            length,
            start,
            end,
            count,
            call,
            entries,
            inlined_calls,
            searched,
            counted_at,
            methods,
            was_collecting,
        })
    }

    pub fn opens_at_call(&self) -> bool {
        matches!(self.trigger, Trigger::Main | Trigger::Call { .. })
    }

    /// Its cycles, as far as they are known. Unless the user gave their number, there are at most `most`.
    pub fn cycles(&self, most: u64) -> Option<Range<u64>> {
        let start = self.start?;
        Some(start..start.saturating_add(self.length.unwrap_or(most)).min(self.end.unwrap_or(u64::MAX)))
    }

    /// If it was to open within these cycles, which a sleep has ended, it opens after them.
    pub fn postpone(&mut self, passed: Range<u64>) {
        if self.start.is_some_and(|start| passed.start < start && start < passed.end) {
            self.start = Some(passed.end);
        }
    }

    /// Has the calls of every address looked at again.
    pub fn forget_code(&mut self, run: &mut ObservedRun) {
        self.entries.clear();
        if self.start.is_none() {
            run.engine.probe().stop_at_calls(self.opens_at_call());
        }
    }

    /// Whether the method with an entry is wanted.
    fn wants(&mut self, chip: Chip, entry: u32) -> bool {
        if self.entries.contains(&entry) {
            return true;
        }
        // A synchronized method is entered twice: first its wrapper, which has no index.
        let Some(record) = MethodRecord::entered_at(chip, entry).filter(|record| record.index(chip).is_some()) else {
            return false;
        };
        let name = record.title(chip);
        let is_wanted = match &self.trigger {
            Trigger::Call { method, .. } => names(method, &name),
            _ => name.ends_with(".main") && record.origin(chip) == Origin::Application,
        };
        self.entries.extend(is_wanted.then_some(entry));
        self.methods.insert(name);
        is_wanted
    }

    /// Counts the call that has just been made. If its method is not wanted, its calls stop the run no more.
    fn follow_call(&mut self, run: &mut ObservedRun, fields: &Fields) {
        let chip = look(run, fields);
        let (target, frame) = (chip.state.pc, chip.frame_pointer());
        let entry = match target {
            _ if has_notes(target) => Record::at(chip, target).start().bytecode.pc,
            _ if (target & FUSED_BIT) != 0 => chip.entry_of_fused_firmware(target).unwrap_or(target),
            _ => target,
        };
        if self.wants(chip, entry) {
            self.count_call(run, fields, frame);
        } else {
            run.engine.probe().ignore_calls_to(target);
        }
    }

    /// Has the run stop wherever the optimiser's new code enters the wanted method without a call.
    pub fn watch_inlined_calls(&mut self, run: &mut ObservedRun, fields: &Fields) {
        if self.start.is_some() || !matches!(self.trigger, Trigger::Call { .. }) {
            return;
        }
        let (chip, searched) = (look(run, fields), self.searched);
        let units = Vec::from_iter(chip.units().filter(|unit| unit.state == UnitState::Running));
        self.inlined_calls.retain(|pc, _| units.iter().any(|unit| unit.serial <= searched && unit.code.contains(pc)));
        for unit in units.iter().filter(|unit| unit.serial > searched) {
            self.searched = self.searched.max(unit.serial);
            let own = unit.method.code(chip).start;
            for pc in unit.instructions() {
                let steps = Record::at(chip, pc).path().into_iter();
                let entries = steps.filter(|step| step.bytecode.pc != own && self.wants(chip, step.bytecode.pc));
                let frames = Vec::from_iter(entries.map(|step| step.frame));
                self.inlined_calls.extend((!frames.is_empty()).then_some((pc, frames)));
            }
        }
        let probe = run.engine.probe();
        probe.watched = self.inlined_calls.keys().copied().collect();
        // New code may lie where some that was ignored has been.
        probe.stop_at_calls(true);
    }

    /// Counts the calls that the next instruction stands for.
    fn follow_inlined_calls(&mut self, run: &mut ObservedRun, fields: &Fields) {
        let state = run.engine.inside();
        let (pc, base) = (state.pc, first_argument(state.frame));
        let Some(frames) = self.inlined_calls.get(&pc).cloned() else { return };
        let bytecodes = run.engine.counters().bytecodes;
        if self.counted_at.replace(bytecodes) != Some(bytecodes) {
            frames.into_iter().for_each(|frame| self.count_call(run, fields, base + frame));
        }
    }

    fn count_call(&mut self, run: &mut ObservedRun, fields: &Fields, frame: u32) {
        self.count += 1;
        if self.start.is_some() || matches!(self.trigger, Trigger::Call { number, .. } if self.count < number) {
            return;
        }
        let chip = look(run, fields);
        self.start = Some(chip.state.cycle);
        self.inlined_calls.clear();
        let mut watched = Default::default();
        if self.length.is_none() && self.trigger != Trigger::Main {
            self.call = Some(Call { thread: chip.thread(), height: frame - chip.stack_bottom() });
            // An inlined call may end at any instruction of its unit.
            let unit = chip.units().find(|unit| frame > chip.frame_pointer() && unit.code.contains(&chip.state.pc));
            watched = unit.iter().flat_map(|unit| unit.instructions()).collect();
            run.engine.probe().stops_at_switches = true;
        }
        run.engine.probe().watched = watched;
        run.engine.probe().stop_at_calls(false);
    }

    /// Whether the call that it covers has returned or thrown.
    fn has_call_ended(&self, chip: Chip) -> bool {
        let call =
            self.call.as_ref().filter(|call| call.thread == chip.thread() && self.start < Some(chip.state.cycle));
        call.is_some_and(|call| chip.frames().next().is_some_and(|newest| newest.0 < chip.stack_bottom() + call.height))
    }

    /// Takes note of why the run has stopped.
    pub fn follow(&mut self, run: &mut ObservedRun, fields: &Fields, stop: Option<FrameChange>) {
        let now = run.engine.inside().cycle;
        let was_collecting = std::mem::replace(&mut self.was_collecting, run.is_collecting());
        if let Trigger::Collection { number } = self.trigger
            && was_collecting != run.is_collecting()
        {
            self.count += u64::from(!was_collecting);
            if self.count == number && !was_collecting {
                self.start = Some(now);
            } else if self.count == number && self.length.is_none() {
                self.end = Some(now);
            }
        }
        if stop == Some(FrameChange::Call) {
            self.follow_call(run, fields);
        }
        self.follow_inlined_calls(run, fields);
        let pc = run.engine.inside().pc;
        let is_watched = run.engine.probe().stops_before(pc);
        if stop.is_none() && !is_watched {
            return;
        }
        if (stop == Some(FrameChange::Return) || is_watched) && self.has_call_ended(look(run, fields)) {
            (self.end, self.call) = (Some(now), None);
            run.engine.probe().watched.clear();
        }
        let chip = look(run, fields);
        let running = self.call.as_ref().filter(|call| call.thread == chip.thread());
        run.engine.probe().floor = running.map_or(0, |call| chip.stack_bottom() + call.height);
    }

    /// Why it has not opened in a run of so many cycles.
    pub fn explain_miss(&self, cycles: u64) -> String {
        let times = match self.count {
            0 => "never".into(),
            1 => "only once".into(),
            count => format!("only {count} times"),
        };
        let cause = match &self.trigger {
            Trigger::Cycle(cycle) => format!("cycle {cycle} was not reached"),
            Trigger::Main => "main was never called".into(),
            Trigger::Collection { .. } if self.count == 0 => {
                "nothing was collected. A smaller -Xmx collects sooner".into()
            }
            Trigger::Collection { .. } => format!("the collector ran {times}"),
            Trigger::Call { method, .. } if self.count > 0 => format!("{method} was called {times}"),
            Trigger::Call { method, .. } if self.methods.iter().any(|known| names(method, known)) => {
                format!("{method} was never called")
            }
            Trigger::Call { method, .. } => {
                format!("no method {method} was called. {}", near_matches(method, &self.methods))
            }
        };
        format!("the window never opened: in {cycles} cycles, {cause}")
    }
}
