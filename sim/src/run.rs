//! One program on one engine.

use crate::host::{Mailbox, Stop};
use crate::{Console, EngineKind, Machine, Program, Stats, UsageError};
use anyhow::{Result, bail, ensure};
use cezve_cpu::engine::{Engine, Event};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The program ended, with this status.
    Exit(i32),
    OutOfCycles,
}

pub struct Run<'a> {
    machine: &'a Machine,
    engine: Box<dyn Engine>,
    pub(crate) mailbox: Mailbox<'a>,
    status: Option<i32>,
}

impl<'a> Run<'a> {
    pub fn new(machine: &'a Machine, engine: EngineKind, program: &'a Program, console: Console) -> Result<Self> {
        Run::on(machine, machine.engine(engine)?, program, console)
    }

    /// Runs on an engine that is at reset with this machine's zygote.
    pub fn on(machine: &'a Machine, engine: Box<dyn Engine>, program: &'a Program, console: Console) -> Result<Self> {
        let most = machine.config.memory_bytes() / 2;
        let too_large = format!("-Xss is more than half of the machine's memory. Give at most -Xss{}m", most >> 20);
        ensure!(program.stack_bytes.is_none_or(|bytes| bytes <= most), UsageError(too_large));
        Ok(Run { machine, engine, mailbox: Mailbox::of(machine, program, console)?, status: None })
    }

    /// Runs up to about a cycle, and returns the program's status if it has ended.
    pub fn advance(&mut self, until: u64, events: Option<&mut Vec<Event>>) -> Result<Option<i32>> {
        if self.status.is_none() {
            self.engine.run(&mut self.mailbox, until, events);
        }
        match self.mailbox.stop.take() {
            None => {}
            Some(Stop::Exit(status)) => self.status = Some(status),
            Some(Stop::Failure(error)) => return Err(error),
            Some(Stop::Snapshot(_)) => bail!("the firmware booted again"),
        }
        Ok(self.status)
    }

    pub fn finish(&mut self, max_cycles: Option<u64>) -> Result<Ending> {
        Ok(self.advance(max_cycles.unwrap_or(u64::MAX), None)?.map_or(Ending::OutOfCycles, Ending::Exit))
    }

    pub fn stats(&self) -> Stats {
        let Machine { config, jdk, .. } = self.machine;
        Stats::new(&self.engine.counters(), &self.mailbox.phases, self.mailbox.classes_found, config, &jdk.build)
    }
}
