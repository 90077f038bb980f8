//! `cezve diff`.

use super::{MachineOptions, ProgramWords, status_of};
use anyhow::{Result, bail};
use cezve::lock_step::{Described, Verdict, compare};
use cezve::{Console, Ending, EngineKind, Run, UsageError};
use cezve_cpu::snake_case;

const DIVERGED: u8 = 1;

#[derive(clap::Args)]
pub struct Options {
    /// The two engines
    #[arg(long, value_enum, value_name = "A,B", value_delimiter = ',', default_value = "model,rtl")]
    engines: Vec<EngineKind>,
    /// Stop after this many cycles, with status 124
    #[arg(long, value_name = "N")]
    max_cycles: Option<u64>,
    #[command(flatten)]
    machine: MachineOptions,
    #[command(flatten)]
    program: ProgramWords,
}

impl Options {
    pub fn execute(self) -> Result<u8> {
        let [first, second] = self.engines[..] else {
            bail!(UsageError("--engines takes two, as in model,rtl".into()))
        };
        let machine = self.machine.machine()?;
        let program = self.program.program(&machine)?;
        let [leader, follower] = Console::standard().with_follower();
        let mut runs = [Run::new(&machine, first, &program, leader)?, Run::new(&machine, second, &program, follower)?];
        let names = [first, second].map(snake_case);
        match compare(&mut runs, self.max_cycles)? {
            Verdict::Agreed(agreement, ending) => {
                eprintln!(
                    "cezve: {} and {} agree on {} retirements and {} bus transfers, over {} cycles",
                    names[0],
                    names[1],
                    agreement.retirements,
                    agreement.transfers,
                    runs[0].stats().cycles
                );
                Ok(if ending == Ending::OutOfCycles { status_of(ending, self.max_cycles) } else { 0 })
            }
            Verdict::Diverged(divergence) => {
                eprintln!("cezve: {} and {} diverge. They last agreed on", names[0], names[1]);
                divergence.before.iter().for_each(|event| eprintln!("         {}", Described(Some(*event))));
                eprintln!("and then");
                names
                    .iter()
                    .zip(divergence.next)
                    .for_each(|(name, event)| eprintln!("  {name:<6} {}", Described(event)));
                Ok(DIVERGED)
            }
        }
    }
}
