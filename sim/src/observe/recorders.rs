//! The observers that see every group: the waveform and the trace. Their files are made when the window opens.

use super::output::is_standard_output;
use super::recorded_group::RecordedGroup;
use super::trace::{Trace, operands};
use super::waves::{View, Waves};
use super::window::Window;
use super::{LONGEST_GROUP, ObservedRun, Observers, Trigger, look};
use crate::engine::rtl::DesignDump;
use crate::inspect::disassemble::fused_text;
use crate::inspect::{Chip, Fields, Methods, Record, has_notes};
use anyhow::Result;
use cezve_cpu::isa::engine::Event;
use cezve_cpu::isa::retirement::Retirement;
use cezve_cpu::microcode::routine_name;
use std::ops::Range;
use std::path::Path;

/// Unless it is told otherwise, a waveform has at most so many cycles.
pub const WAVE_CYCLES: u64 = 100_000;
/// Unless it is told otherwise, a trace has at most so many cycles.
pub const TRACE_CYCLES: u64 = 1_000_000;

/// A fused instruction as a waveform names it: what it does, and then the bytecodes that it stands for.
fn fused_name(chip: Chip, group: &Retirement) -> Option<String> {
    let text = group.form.map(|_| fused_text(chip, group.pc, None))?;
    let path = if has_notes(group.pc) { Record::at(chip, group.pc).path() } else { Vec::new() };
    let names = Vec::from_iter(path.iter().map(|step| routine_name(step.bytecode.code.into()))).join("+");
    Some(if names.is_empty() { text } else { format!("{text} ({names})") })
}

pub struct Recorders<'a> {
    observers: &'a Observers,
    design: Option<DesignDump>,
    waves: Option<Waves>,
    trace: Option<Trace>,
    /// The cycles that each is to cover, as far as they are known.
    wave_cycles: Range<u64>,
    trace_cycles: Range<u64>,
    /// What the trace has covered: whole groups.
    traced: Option<Range<u64>>,
    events: Vec<Event>,
}

impl<'a> Recorders<'a> {
    pub fn new(observers: &'a Observers, design: Option<DesignDump>) -> Self {
        let (waves, trace, wave_cycles, trace_cycles, traced, events) = Default::default();
        Recorders { observers, design, waves, trace, wave_cycles, trace_cycles, traced, events }
    }

    fn update(&mut self, window: &Window) {
        let cycles = |is_wanted: bool, most| window.cycles(most).filter(|_| is_wanted).unwrap_or_default();
        self.wave_cycles = cycles(self.observers.waves.is_some(), WAVE_CYCLES);
        self.trace_cycles = cycles(self.observers.trace.is_some(), TRACE_CYCLES);
        if let Some(waves) = &mut self.waves {
            waves.end_at(self.wave_cycles.end);
        }
    }

    /// The cycle from which they need every group, if that is known and they need any more.
    pub fn next_needed(&mut self, window: &Window, now: u64) -> Option<u64> {
        self.update(window);
        let start = window.cycles(1)?.start;
        if self.observers.waves.is_some() && self.waves.as_ref().is_none_or(|waves| !waves.is_complete()) {
            // It may start within a group.
            return Some(start.saturating_sub(LONGEST_GROUP));
        }
        (self.observers.trace.is_some() && (self.trace.is_none() || now < self.trace_cycles.end)).then_some(start)
    }

    /// Runs one group, and records it.
    pub fn step(&mut self, run: &mut ObservedRun, fields: &Fields, methods: &mut Methods) -> Result<()> {
        let now = run.engine.inside().cycle;
        if let (Some(file), None) = (&self.observers.waves, &self.waves) {
            let view =
                if let Some(Trigger::Cycle(_)) = self.observers.from { View::at_start() } else { View::at_work() };
            self.waves = Some(Waves::new(file, self.wave_cycles.clone(), view, self.design.clone(), run.config().fpu));
        }
        let is_traced = match (&self.observers.trace, &self.trace) {
            (Some(path), None) if now >= self.trace_cycles.start => {
                self.trace = Some(Trace::create(path, self.observers.traces_firmware, now)?);
                true
            }
            _ => self.trace_cycles.contains(&now),
        };
        let stack = if is_traced { operands(look(run, fields), methods) } else { None };
        let (recorded, outcome) = RecordedGroup::take(run, fields, &mut self.events)?;
        let chip = look(run, fields);
        if let Some(trace) = self.trace.as_mut().filter(|_| is_traced) {
            self.traced.get_or_insert(now..now).end = recorded.cycles.end;
            trace.record(chip, methods, &recorded, stack.as_deref())?;
        }
        if let Some(waves) = self.waves.as_mut().filter(|waves| !waves.is_complete()) {
            waves.record(
                methods.place(chip, recorded.retirement.pc),
                fused_name(chip, &recorded.retirement),
                recorded,
            )?;
        }
        outcome
    }

    pub fn forget_code(&mut self) {
        self.trace.iter_mut().for_each(Trace::forget_code);
    }

    fn note(&self, path: &Path, cycles: &Range<u64>, most: u64, now: u64) -> String {
        let start = if self.observers.from.is_none() { ", from the start of main" } else { "" };
        let (count, last) = (cycles.end - cycles.start, cycles.end - 1);
        let name = if is_standard_output(path) { "the trace".into() } else { path.to_string_lossy() };
        let wrote = format!("wrote {name}: {count} cycles, {} to {last}{start}", cycles.start);
        if self.observers.cycles.is_none() && count >= most && cycles.end < now {
            return format!("{wrote}. The run went on, but {most} is the default; --cycles N records more");
        }
        wrote
    }

    /// Completes the files, and says what they cover.
    pub fn finish(&mut self, window: &Window, now: u64) -> Result<Vec<String>> {
        self.update(window);
        let waved = self.waves.take().map(Waves::finish).transpose();
        self.trace.iter_mut().try_for_each(Trace::finish)?;
        let waves = self.observers.waves.as_ref().zip(waved?.flatten());
        let waves = waves.map(|(file, cycles)| self.note(&file.path, &cycles, WAVE_CYCLES, now));
        let trace = self.observers.trace.as_ref().zip(self.traced.as_ref());
        Ok(waves.into_iter().chain(trace.map(|(path, cycles)| self.note(path, cycles, TRACE_CYCLES, now))).collect())
    }
}
