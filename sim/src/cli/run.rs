//! `cezve run`.

use super::observe::ObserverOptions;
use super::options::{Engine, InputOptions, MachineOptions, RunOptions};
use super::status_of;
use anyhow::{Result, bail, ensure};
use cezve::observe::{Observers, Report, check_writable, write};
use cezve::{Console, EngineKind, Machine, Program, Run, UsageError, find_jdk, reference, signals};
use cezve_classfile::jdk::Jdk;
use serde::Serialize;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// What runs the program
    #[arg(long, value_enum, default_value = "model")]
    engine: Engine,
    /// Write the run's cycles and other figures as JSON
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
    #[command(flatten)]
    machine: MachineOptions,
    #[command(flatten)]
    inputs: InputOptions,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    observers: ObserverOptions,
}

impl Options {
    fn program(&self, jdk: &Jdk) -> Result<Program> {
        Ok(Program {
            inputs: self.inputs.changes(),
            shows_outputs: true,
            ..self.run.program_for(jdk, self.machine.firmware.as_deref())?
        })
    }

    fn write_stats(&self, stats: impl Serialize) -> Result<()> {
        let text = serde_json::to_string_pretty(&stats)? + "\n";
        self.stats.iter().try_for_each(|path| write(path, &text))
    }

    fn observed(&self, machine: &Machine, engine: EngineKind, program: &Program) -> Result<u8> {
        let max_cycles = self.run.max_cycles;
        let observers = Observers { max_cycles, ..self.observers.observers() };
        check_writable(observers.prepare_files()?.iter().chain(&self.stats))?;
        let observation = observers.start(machine, engine, program, Console::standard())?;
        signals::catch();
        let Report { ending, stats, miss, notes } = observation.finish(&signals::INTERRUPTED)?;
        notes.iter().for_each(|note| eprintln!("cezve: {note}"));
        let status = ending.map(|ending| status_of(ending, max_cycles)).unwrap_or_else(|| {
            eprintln!("cezve: interrupted, before the program's end");
            signals::status() as u8
        });
        stats.iter().try_for_each(|stats| self.write_stats(stats))?;
        match miss {
            None => self.observers.open()?,
            Some(miss) if status == 0 => bail!(UsageError(miss)),
            // The status says why the run ended early.
            Some(miss) => eprintln!("cezve: {miss}"),
        }
        Ok(status)
    }

    fn on_chip(&self, engine: EngineKind) -> Result<u8> {
        let machine = self.machine.machine()?;
        let program = self.program(&machine.jdk)?;
        let watches_optimiser = program.verbose_optimiser || self.observers.prints_code();
        if self.stats.is_some() || self.observers.has_files() || watches_optimiser {
            return self.observed(&machine, engine, &program);
        }
        let mut run = Run::new(&machine, engine, &program, Console::standard())?;
        signals::catch();
        let ending = run.finish(self.run.max_cycles)?;
        Ok(status_of(ending, self.run.max_cycles))
    }

    fn on_reference(&self) -> Result<u8> {
        let no_cycles = "the reference VM has no cycles to observe. Use --engine model or --engine rtl";
        let is_observed = self.observers.has_files() || self.observers.has_window() || self.observers.prints_code();
        ensure!(!is_observed, UsageError(no_cycles.into()));
        // It has no use for a configuration, but a bad one is an error with every engine.
        self.machine.config()?;
        let jdk = find_jdk()?;
        let program = self.program(&jdk)?;
        check_writable(&self.stats)?;
        signals::catch();
        let (ending, totals) = reference::run(&jdk, &program, Console::standard(), self.run.max_cycles)?;
        let gc = json!({ "minor": 0, "major": totals.collections });
        let (bytecodes, classes) = (totals.bytecodes, totals.classes_loaded);
        self.write_stats(json!({ "bytecodes": bytecodes, "classes_loaded": classes, "gc": gc, "jdk": jdk.build }))?;
        Ok(status_of(ending, self.run.max_cycles))
    }

    pub fn execute(self) -> Result<u8> {
        let unused = "--from and --cycles need something to limit: --vcd, --fst, --trace, --profile or --stats";
        let has_output = self.stats.is_some() || self.observers.has_files();
        ensure!(has_output || !self.observers.has_window(), UsageError(unused.into()));
        self.engine.chip().map_or_else(|| self.on_reference(), |engine| self.on_chip(engine))
    }
}
