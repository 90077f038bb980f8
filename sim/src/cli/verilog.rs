//! `cezve verilog`.

use super::{MachineOptions, ProgramWords};
use anyhow::{Result, bail};
use cezve::export::{write_design, write_testbench};
use cezve::{Captured, Console, Ending};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The folder to write
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// End the trial run, which finds the program's classes, after this many cycles
    #[arg(long, value_name = "N", default_value_t = 5_000_000_000)]
    max_cycles: u64,
    #[command(flatten)]
    machine: MachineOptions,
    #[command(flatten)]
    program: ProgramWords,
}

impl Options {
    pub fn execute(self) -> Result<u8> {
        let folder = self.output.display();
        if self.program.words.is_empty() {
            write_design(&self.output, &self.machine.config()?)?;
            eprintln!("cezve: wrote cezve.v in {folder}");
            return Ok(0);
        }
        let machine = self.machine.machine()?;
        let program = self.program.program(&machine)?;
        let errors = Captured::default();
        let console =
            Console { input: Console::standard().input, errors: Box::new(errors.clone()), ..Console::silent() };
        let trial = write_testbench(&self.output, &machine, &program, console, self.max_cycles);
        let Some(trial) = trial? else { bail!("the program doesn't start:\n{}", errors.text().trim_end()) };
        write_design(&self.output, &machine.config)?;
        let outcome = match trial.ending {
            Ending::Exit(status) => format!("ends with status {status}"),
            Ending::OutOfCycles => "is still running".into(),
        };
        eprintln!("cezve: on the model, the program {outcome} after {} cycles", trial.cycles);
        eprintln!("cezve: wrote cezve.v, testbench.v, memory.hex and store.hex in {folder}. There, run");
        eprintln!("  verilator --binary --top-module testbench testbench.v cezve.v && obj_dir/Vtestbench");
        Ok(0)
    }
}
