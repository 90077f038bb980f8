//! `cezve run`.

use super::{Engine, MachineOptions, RunOptions, status_of};
use anyhow::{Context, Result};
use cezve::{Console, Ending, EngineKind, Run, UsageError, find_jdk, reference};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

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
    run: RunOptions,
}

fn unwritable(path: &Path) -> UsageError {
    UsageError(format!("can't write {}", path.display()))
}

impl Options {
    /// Finds out before a long run, and without harming the last run's file.
    fn check_stats_file(&self) -> Result<()> {
        let Some(path) = &self.stats else { return Ok(()) };
        fs::File::options().create(true).append(true).open(path).map(drop).with_context(|| unwritable(path))
    }

    fn on_chip(&self, engine: EngineKind) -> Result<(Ending, Value)> {
        let machine = self.machine.machine()?;
        let program = self.run.program(&machine.jdk)?;
        let mut run = Run::new(&machine, engine, &program, Console::standard())?;
        self.check_stats_file()?;
        Ok((run.finish(self.run.max_cycles)?, serde_json::to_value(run.stats())?))
    }

    fn on_reference(&self) -> Result<(Ending, Value)> {
        // It has no use for a configuration, but a bad one is an error with every engine.
        self.machine.config()?;
        let jdk = find_jdk()?;
        let program = self.run.program(&jdk)?;
        self.check_stats_file()?;
        let (ending, totals) = reference::run(&jdk, &program, Console::standard(), self.run.max_cycles)?;
        let gc = json!({ "minor": 0, "major": totals.collections });
        Ok((
            ending,
            json!({ "bytecodes": totals.bytecodes, "classes_loaded": totals.classes_loaded, "gc": gc, "jdk": jdk.build }),
        ))
    }

    pub fn execute(self) -> Result<u8> {
        let (ending, stats) = self.engine.chip().map_or_else(|| self.on_reference(), |engine| self.on_chip(engine))?;
        if let Some(path) = &self.stats {
            fs::write(path, format!("{stats:#}\n")).with_context(|| unwritable(path))?;
        }
        Ok(status_of(ending, self.run.max_cycles))
    }
}
