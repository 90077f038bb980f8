//! `cezve run`.

use super::{MachineOptions, ProgramWords, status_of};
use anyhow::{Context, Result};
use cezve::{Console, EngineKind, Run, UsageError};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// What simulates the machine
    #[arg(long, value_enum, default_value = "model")]
    engine: EngineKind,
    /// Write the run's cycles and other figures as JSON
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
    /// Stop after this many cycles, with status 124
    #[arg(long, value_name = "N")]
    max_cycles: Option<u64>,
    #[command(flatten)]
    machine: MachineOptions,
    #[command(flatten)]
    program: ProgramWords,
}

fn unwritable(path: &Path) -> UsageError {
    UsageError(format!("can't write {}", path.display()))
}

impl Options {
    pub fn execute(self) -> Result<u8> {
        let machine = self.machine.machine()?;
        let program = self.program.program(&machine)?;
        let mut run = Run::new(&machine, self.engine, &program, Console::standard())?;
        if let Some(path) = &self.stats {
            // Found out before a long run, and without harming the last run's file.
            fs::File::options().create(true).append(true).open(path).with_context(|| unwritable(path))?;
        }
        let ending = run.finish(self.max_cycles)?;
        if let Some(path) = &self.stats {
            fs::write(path, serde_json::to_string_pretty(&run.stats())? + "\n").with_context(|| unwritable(path))?;
        }
        Ok(status_of(ending, self.max_cycles))
    }
}
