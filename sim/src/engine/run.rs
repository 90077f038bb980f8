//! One program on one engine.

use crate::engine::{EngineKind, Machine, Stats};
use crate::host::{Console, Mailbox, Program, Stop, UsageError, signals};
use anyhow::{Result, bail, ensure};
use cezve_cpu::isa::config::Config;
use cezve_cpu::isa::engine::{Counters, Engine, Event, Host, Moment};
use cezve_cpu::isa::mailbox::Phase;
use std::ops::ControlFlow;

/// An interruption is noticed after at most so many cycles.
pub const SLICE_CYCLES: u64 = 500_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The program ended, with this status.
    Exit(i32),
    OutOfCycles,
}

/// A mailbox that also stops the chip when a collection starts or ends, and when the optimiser has done something.
struct PhaseStops<'a, 'b>(&'a mut Mailbox<'b>);

impl Host for PhaseStops<'_, '_> {
    fn read(&mut self, register: u32, at: Moment) -> u32 {
        self.0.read(register, at)
    }

    fn write(&mut self, register: u32, value: u32, at: Moment) -> ControlFlow<()> {
        let before = self.0.phases.current();
        self.0.write(register, value, at)?;
        let after = self.0.phases.current();
        let is_watched = [before, after].iter().any(|phase| matches!(phase, Phase::Gc | Phase::Optimise));
        if before != after && is_watched { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn wake_cycle(&self) -> u64 {
        self.0.wake_cycle()
    }
}

pub fn check_stack(machine: &Machine, program: &Program) -> Result<()> {
    let most = machine.config.memory_bytes() / 2;
    let too_large = format!("-Xss is more than half of the machine's memory. Give at most -Xss{}m", most >> 20);
    ensure!(program.stack_bytes.is_none_or(|bytes| bytes <= most), UsageError(too_large));
    Ok(())
}

pub struct Run<'a, E: Engine + ?Sized = dyn Engine> {
    machine: &'a Machine,
    pub(crate) engine: Box<E>,
    pub(crate) mailbox: Mailbox<'a>,
    pub(crate) status: Option<i32>,
    pub(crate) stops_at_phases: bool,
    /// Where the statistics start, and how many classes had been loaded by then.
    baseline: (Counters, u64),
}

impl<'a> Run<'a> {
    pub fn new(machine: &'a Machine, engine: EngineKind, program: &'a Program, console: Console) -> Result<Self> {
        Run::on(machine, machine.engine(engine)?, program, console)
    }

    /// Runs on an engine that is at reset with this machine's zygote.
    pub fn on(machine: &'a Machine, engine: Box<dyn Engine>, program: &'a Program, console: Console) -> Result<Self> {
        Run::with(machine, engine, program, console)
    }
}

impl<'a, E: Engine + ?Sized> Run<'a, E> {
    /// Runs on an engine of any type, which is at reset with this machine's zygote.
    pub(crate) fn with(machine: &'a Machine, engine: Box<E>, program: &'a Program, console: Console) -> Result<Self> {
        check_stack(machine, program)?;
        let mailbox = machine.mailbox(program, console)?;
        Ok(Run { machine, engine, mailbox, status: None, stops_at_phases: false, baseline: Default::default() })
    }

    /// Runs up to about a cycle, and returns the program's status if it has ended.
    pub fn advance(&mut self, until: u64, events: Option<&mut Vec<Event>>) -> Result<Option<i32>> {
        match self.status {
            Some(_) => {}
            None if self.stops_at_phases => self.engine.run(&mut PhaseStops(&mut self.mailbox), until, events),
            None => self.engine.run(&mut self.mailbox, until, events),
        }
        match self.mailbox.stop.take() {
            None => {}
            Some(Stop::Exit(status)) => self.status = Some(status),
            Some(Stop::Failure(error)) => return Err(error),
            Some(Stop::Snapshot(_)) => bail!("the firmware booted again"),
        }
        Ok(self.status)
    }

    /// Runs to the program's end. A signal that `signals::catch` has caught ends a program without shutdown hooks.
    pub fn finish(&mut self, max_cycles: Option<u64>) -> Result<Ending> {
        let limit = max_cycles.unwrap_or(u64::MAX);
        loop {
            let until = limit.min(self.engine.counters().now.cycle + SLICE_CYCLES);
            match self.advance(until, None)?.or_else(signals::interruption) {
                Some(status) => return Ok(Ending::Exit(status)),
                None if until == limit => return Ok(Ending::OutOfCycles),
                None => {}
            }
        }
    }

    pub(crate) fn is_collecting(&self) -> bool {
        self.mailbox.phases.current() == Phase::Gc
    }

    /// Has the statistics count from now on.
    pub(crate) fn restart_stats(&mut self) {
        self.baseline = (self.engine.counters(), self.mailbox.classes_found);
        self.mailbox.phases.restart(self.baseline.0.now);
    }

    pub(crate) fn config(&self) -> &Config {
        &self.machine.config
    }

    pub fn stats(&self) -> Stats {
        let Machine { config, jdk, .. } = self.machine;
        let classes_loaded = self.mailbox.classes_found - self.baseline.1;
        Stats::new(
            [&self.baseline.0, &self.engine.counters()],
            &self.mailbox.phases,
            classes_loaded,
            config,
            &jdk.build,
        )
    }
}
