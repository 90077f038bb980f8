//! Takes a run from stop to stop, and has each observer start, look and finish when that is due.

use super::optimiser_log::OptimiserLog;
use super::profile::Profile;
use super::recorders::Recorders;
use super::trigger::known_methods;
use super::window::Window;
use super::{LONGEST_GROUP, ObservedRun, Observers, Report, Trigger, WaveFile, look};
use crate::engine::rtl::{DesignDump, ObservableRtl};
use crate::engine::{Ending, EngineKind, Machine, Run, SLICE_CYCLES, Stats};
use crate::host::{Console, Program};
use crate::inspect::{Fields, Methods};
use anyhow::{Result, ensure};
use cezve_cpu::isa::mailbox::Phase;
use cezve_cpu::microcode::probe::Observable;
use cezve_cpu::model::Model;
use std::sync::atomic::{AtomicBool, Ordering};

/// Statistics and a profile cover whole groups.
enum Measurement {
    Waiting,
    Running(Option<Box<Profile>>),
    Done(Box<Stats>),
}

/// A run under observers.
pub struct Observation<'a> {
    observers: &'a Observers,
    program: &'a Program,
    run: ObservedRun<'a>,
    fields: Fields,
    methods: Methods<'a>,
    window: Window,
    measurement: Measurement,
    recorders: Recorders<'a>,
    optimiser_log: Option<OptimiserLog>,
    was_optimising: bool,
    unloadings: u32,
    notes: Vec<String>,
}

impl Observers {
    /// Sets the run up at reset.
    pub fn start<'a>(
        &'a self,
        machine: &'a Machine,
        engine: EngineKind,
        program: &'a Program,
        console: Console,
    ) -> Result<Observation<'a>> {
        let has_recorders = self.waves.is_some() || self.trace.is_some();
        let default = if has_recorders || self.cycles.is_some() { Trigger::Main } else { Trigger::Cycle(0) };
        let window = Window::new(self.from.clone().unwrap_or(default), self.cycles, machine, program)?;
        if let Some(method) = &self.fused_method {
            known_methods("--print-fused", method, machine, program)?;
        }
        self.waves.iter().try_for_each(WaveFile::check_tools)?;
        let design = (engine == EngineKind::Rtl && self.waves.is_some()).then(DesignDump::default);
        let engine: Box<dyn Observable> = match engine {
            EngineKind::Model => Box::new(Model::new(&machine.config, &machine.zygote)),
            EngineKind::Rtl => Box::new(ObservableRtl::new(&machine.config, &machine.zygote, design.clone())?),
        };
        let mut run = Run::with(machine, engine, program, console)?;
        run.stops_at_phases = true;
        run.engine.probe().stop_at_calls(window.opens_at_call());
        Ok(Observation {
            observers: self,
            program,
            run,
            fields: Fields::of(&machine.symbols)?,
            methods: Methods::new(machine, program.source_root.clone()),
            window,
            measurement: Measurement::Waiting,
            recorders: Recorders::new(self, design),
            optimiser_log: OptimiserLog::new(program.verbose_optimiser, self.fused_method.clone()),
            was_optimising: false,
            unloadings: 0,
            notes: Vec::new(),
        })
    }
}

impl Observation<'_> {
    fn end_measurement(&mut self) -> Result<()> {
        let Measurement::Running(profile) = &mut self.measurement else { return Ok(()) };
        let profile = profile.take();
        self.measurement = Measurement::Done(Box::new(self.run.stats()));
        if let (Some(profile), Some(folder)) = (profile, &self.observers.profile) {
            let title = self.program.main_class.replace('/', ".");
            let page = profile.finish(&mut self.run, &self.fields, &mut self.methods, title, folder)?;
            self.notes.push(format!("wrote {}", page.display()));
        }
        Ok(())
    }

    /// Starts or ends it if that is due, and returns the cycle at which it next needs the run to stop.
    fn measure(&mut self, now: u64) -> Result<u64> {
        let cycles = if self.observers.has_window() { self.window.cycles(u64::MAX) } else { Some(0..u64::MAX) };
        let Some(cycles) = cycles else { return Ok(u64::MAX) };
        match &self.measurement {
            Measurement::Waiting if now < cycles.start => return Ok(cycles.start),
            Measurement::Waiting => {
                self.run.restart_stats();
                let is_at_call = self.observers.has_window() && self.window.opens_at_call();
                let start = || Box::new(Profile::start(&mut self.run, &self.fields, &mut self.methods, is_at_call));
                self.measurement = Measurement::Running(self.observers.profile.is_some().then(start));
            }
            _ if now >= cycles.end => self.end_measurement()?,
            _ => {}
        }
        Ok(match &self.measurement {
            Measurement::Running(Some(profile)) => profile.next_stop(now).min(cycles.end),
            Measurement::Running(None) => cycles.end,
            _ => u64::MAX,
        })
    }

    /// Runs at full speed.
    fn hurry(&mut self, now: u64, until: u64) -> Result<()> {
        self.run.advance(until, None)?;
        let reached = self.run.engine.inside().cycle;
        ensure!(reached > now, "the pipeline is stuck");
        if reached > until + LONGEST_GROUP {
            self.window.postpone(now..reached);
        }
        Ok(())
    }

    fn run_to_end(&mut self, interrupted: &AtomicBool) -> Result<Option<Ending>> {
        let max_cycles = self.observers.max_cycles.unwrap_or(u64::MAX);
        loop {
            let now = self.run.engine.inside().cycle;
            match self.run.status {
                Some(status) => return Ok(Some(Ending::Exit(status))),
                None if now >= max_cycles => return Ok(Some(Ending::OutOfCycles)),
                None if interrupted.load(Ordering::Relaxed) => return Ok(None),
                None => {}
            }
            // A window that ends within a group is over when that is.
            let until = self.measure(now)?.max(now + 1).min(now + SLICE_CYCLES).min(max_cycles);
            match self.recorders.next_needed(&self.window, now) {
                Some(needed) if needed <= now => self.recorders.step(&mut self.run, &self.fields, &mut self.methods)?,
                needed => self.hurry(now, until.min(needed.unwrap_or(u64::MAX)))?,
            }
            let stop = self.run.engine.probe().stop.take();
            if let Measurement::Running(Some(profile)) = &mut self.measurement {
                profile.follow(&mut self.run, &self.fields, &mut self.methods, stop);
            }
            self.follow_unloading();
            self.window.follow(&mut self.run, &self.fields, stop);
            self.follow_optimiser()?;
        }
    }

    /// Other code will soon lie where that of the unloaded classes did.
    fn follow_unloading(&mut self) {
        let chip = look(&self.run, &self.fields);
        if std::mem::replace(&mut self.unloadings, chip.unloadings()) == self.unloadings {
            return;
        }
        if let Measurement::Running(Some(profile)) = &mut self.measurement {
            profile.retire_dead_code(chip, &mut self.methods);
        }
        self.methods.forget_unloadable();
        self.recorders.forget_code();
        self.window.forget_code(&mut self.run);
    }

    fn follow_optimiser(&mut self) -> Result<()> {
        let is_optimising = self.run.mailbox.phases.current() == Phase::Optimise;
        if std::mem::replace(&mut self.was_optimising, is_optimising) && !is_optimising {
            self.window.watch_inlined_calls(&mut self.run, &self.fields);
            if let Some(log) = &mut self.optimiser_log {
                let lines = log.follow(look(&self.run, &self.fields), &mut self.methods)?;
                self.run.mailbox.services.console.errors.write_all(lines.as_bytes())?;
            }
        }
        Ok(())
    }

    /// Runs the program to its end, or until `interrupted` is set. However it ends, each file is completed.
    pub fn finish(mut self, interrupted: &AtomicBool) -> Result<Report> {
        let ending = self.run_to_end(interrupted);
        let now = self.run.engine.inside().cycle;
        let (recorded, measured) = (self.recorders.finish(&self.window, now), self.end_measurement());
        // A wait for input fails when it is interrupted.
        let ending = if interrupted.load(Ordering::Relaxed) { ending.unwrap_or(None) } else { ending? };
        measured?;
        let stats = if let Measurement::Done(stats) = self.measurement { Some(*stats) } else { None };
        let has_opened = stats.is_some() && self.window.cycles(1).is_some_and(|cycles| cycles.start < now);
        let miss = (!has_opened).then(|| self.window.explain_miss(now));
        Ok(Report { ending, stats, miss, notes: [recorded?, self.notes].concat() })
    }
}
