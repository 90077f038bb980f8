//! `cezve bench --sweep`.

use super::OUT_OF_CYCLES;
use super::options::{HostOptions, InputOptions, MachineOptions, RunOptions, named_output};
use anyhow::{Context, Result, bail, ensure};
use cezve::bench::OutOfCycles;
use cezve::bench::sweep::{Results, Sweep};
use cezve::observe::{StandardOutput, check_writable, write};
use cezve::{Program, UsageError};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Where to write the data [default: cezve-sweep.csv]
    #[arg(long, value_name = "FILE", value_parser = named_output)]
    csv: Option<PathBuf>,
    #[command(flatten)]
    inputs: InputOptions,
    #[command(flatten)]
    run: RunOptions,
}

impl Options {
    fn has_program(&self) -> bool {
        !self.run.program.words.is_empty()
    }

    fn check_program_options(&self) -> Result<()> {
        let has_none =
            self.run.gc_stress.is_none() && self.run.host == HostOptions::default() && self.inputs.changes().is_empty();
        let unused = "--dir, --entropy-seed, --gc-stress, --press and --pin need --sweep and a program";
        ensure!(has_none || self.has_program(), UsageError(unused.into()));
        Ok(())
    }

    pub fn refuse_without_sweep(&self) -> Result<()> {
        if let Some(word) = self.run.program.words.first() {
            bail!(UsageError(format!("unexpected {word}. A program needs --sweep (see --help)")));
        }
        let has_none = self.csv.is_none() && self.run.max_cycles.is_none();
        ensure!(has_none, UsageError("--csv and --max-cycles need --sweep".into()));
        self.check_program_options()
    }

    fn measure(&self, machine: &MachineOptions) -> Result<Results> {
        let sweep = Sweep::new(&machine.config()?, machine.firmware.as_deref(), self.run.max_cycles)?;
        if !self.has_program() {
            return sweep.run_benchmarks();
        }
        let program = Program {
            inputs: self.inputs.changes(),
            ..self.run.program_for(&sweep.base().jdk, machine.firmware.as_deref())?
        };
        sweep.run_program(&program, io::stdin())
    }

    pub fn execute(self, machine: &MachineOptions, plot: Option<PathBuf>) -> Result<u8> {
        self.check_program_options()?;
        let (csv, plot) =
            (self.csv.clone().unwrap_or("cezve-sweep.csv".into()), plot.unwrap_or("cezve-sweep.svg".into()));
        check_writable([&csv, &plot])?;
        let results = match self.measure(machine) {
            Err(error) if error.is::<OutOfCycles>() => {
                eprintln!("cezve: {error:#}");
                return Ok(OUT_OF_CYCLES);
            }
            results => results?,
        };
        // The results took long, so each output is tried whatever becomes of the others.
        let printed = writeln!(StandardOutput, "{results}").context("can't write the table");
        let written = [(csv, results.csv()), (plot, results.plot())]
            .map(|(path, text)| write(&path, &text?).inspect(|()| eprintln!("cezve: wrote {}", path.display())));
        written.into_iter().chain([printed]).collect::<Result<()>>()?;
        Ok(0)
    }
}
