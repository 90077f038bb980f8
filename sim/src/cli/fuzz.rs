//! `cezve fuzz`.

use super::diff::{DIVERGED, pair_of};
use super::options::{Engine, MachineOptions};
use anyhow::{Result, bail};
use cezve::fuzz::{Campaign, Failure, Judges, configurations};
use cezve::observe::StandardOutput;
use cezve::{Coverage, Machine, Optimisation, UsageError};
use clap::ValueEnum;
use indicatif::ProgressBar;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

const HOTSPOT: &str = "hotspot";
/// More would only repeat themselves, and each takes a while to shrink.
const MOST_FAILURES: usize = 3;
const MOST_NAMES: usize = 12;

#[derive(clap::Args)]
pub struct Options {
    /// Two of reference, model and rtl; or reference,hotspot, to compare with the JDK's java
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "reference,model")]
    #[arg(value_parser = ["reference", "model", "rtl", HOTSPOT])]
    engines: Vec<String>,
    /// The first case's seed; the next cases count up from it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many programs to generate
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    /// A case that takes longer has failed
    #[arg(long, value_name = "N", default_value_t = 200_000_000)]
    max_cycles: u64,
    /// Collect at every Nth allocation [default: varies]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    gc_stress: Option<u32>,
    /// How long to spend making a failing case smaller
    #[arg(long, value_name = "N", default_value_t = 15)]
    shrink_seconds: u64,
    /// The folder in which failing cases are saved
    #[arg(short, long, value_name = "DIR", default_value = "cezve-fuzz")]
    output: PathBuf,
    #[command(flatten)]
    machine: MachineOptions,
}

/// A word as a shell reads it back.
fn quote(word: impl AsRef<std::ffi::OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    let is_plain = word.chars().all(|letter| letter.is_ascii_alphanumeric() || "/._-".contains(letter));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// Prints what was reached, and returns whether something of every kind was.
fn report_coverage(coverage: &Coverage) -> Result<bool> {
    let summary = coverage.summary();
    for reach in &summary {
        let names = reach.missed.iter().take(MOST_NAMES).cloned().collect::<Vec<_>>().join(" ");
        let more = if reach.missed.len() > MOST_NAMES { " ..." } else { "" };
        let missed = if names.is_empty() { String::new() } else { format!("; not {names}{more}") };
        writeln!(
            StandardOutput,
            "{}: {} of {} reached{missed}",
            reach.kind,
            reach.reached,
            reach.reached + reach.missed.len()
        )?;
    }
    Ok(summary.iter().all(|reach| reach.reached > 0))
}

impl Options {
    fn judges(&self) -> Result<Judges> {
        let known: Vec<_> = self.engines.iter().filter_map(|name| Engine::from_str(name, false).ok()).collect();
        match (self.engines.len() - known.len(), &known[..]) {
            (0, _) => pair_of(&known).map(Judges::Pair),
            (1, [other]) => Ok(Judges::HotSpot(other.chip())),
            _ => bail!(UsageError("--engines takes two, as in reference,hotspot".into())),
        }
    }

    fn report_failure(&self, campaign: &Campaign, failure: &Failure) -> Result<()> {
        let folder = self.output.join(format!("seed-{}", failure.seeds.start));
        failure.save(&folder)?;
        let (engines, Failure { seeds, program, .. }) = (self.engines.join(","), failure);
        let flag =
            |name, value: Option<String>| value.map_or(String::new(), |value| format!(" {name} {}", quote(value)));
        let path_flag = |name, path: Option<&PathBuf>| flag(name, path.map(|path| path.display().to_string()));
        let firmware = path_flag("--firmware", self.machine.firmware.as_ref());
        eprintln!("cezve: the case with seed {} fails: {}", seeds.start, failure.report);
        eprintln!("It is saved, shrunk, in {}. To repeat it:", folder.display());
        let words = format!(
            "{}-Xmx{}{} -Xss{} -cp {} {}",
            if program.optimisation == Optimisation::None { "-Xint " } else { "" },
            program.heap_bytes.unwrap_or(0),
            program.nursery_bytes.map_or(String::new(), |bytes| format!(" -Xmn{bytes}")),
            program.stack_bytes.unwrap_or(0),
            quote(&folder),
            program.main_class
        );
        let stress = flag("--gc-stress", program.gc_stress.map(|every| every.to_string()))
            + if program.optimisation == Optimisation::Stress { " --optimiser-stress" } else { "" };
        let machine = format!(
            "--config {}{firmware}{stress} --max-cycles {}",
            quote(folder.join("config.toml")),
            self.max_cycles
        );
        match campaign.judges {
            Judges::Pair(_) => eprintln!("  cezve diff --engines {engines} {machine} {words}"),
            Judges::HotSpot(_) => {
                let other = self.engines.iter().find(|name| *name != HOTSPOT).map_or("", String::as_str);
                eprintln!(
                    "  cezve run --engine {other} {machine} {words}\n  java -cp {} {}",
                    quote(&folder),
                    program.main_class
                );
            }
        }
        let given = path_flag("--config", self.machine.config.as_ref())
            + &firmware
            + &flag("--gc-stress", self.gc_stress.map(|every| every.to_string()));
        eprintln!(
            "To generate it again:\n  cezve fuzz --engines {engines}{given} --seed {} --cases {}",
            seeds.start,
            seeds.end - seeds.start
        );
        Ok(())
    }

    pub fn execute(self) -> Result<u8> {
        let judges = self.judges()?;
        let Some(end) = self.seed.checked_add(self.cases) else {
            bail!(UsageError("--seed is too large for --cases".into()))
        };
        let configs = match judges {
            _ if self.machine.config.is_some() => vec![self.machine.config()?],
            Judges::HotSpot(None) => vec![Default::default()],
            _ => configurations(),
        };
        let machines = configs
            .into_iter()
            .map(|config| Machine::new(config, self.machine.firmware.as_deref()))
            .collect::<Result<_>>()?;
        let campaign = Campaign {
            judges,
            machines,
            max_cycles: self.max_cycles,
            gc_stress: self.gc_stress,
            shrinking_time: Duration::from_secs(self.shrink_seconds),
        };
        let progress = ProgressBar::new(self.cases);
        let findings = campaign.run(self.seed..end, MOST_FAILURES, &|cases| progress.inc(cases))?;
        progress.finish_and_clear();
        findings.failures.iter().try_for_each(|failure| self.report_failure(&campaign, failure))?;
        writeln!(
            StandardOutput,
            "{}: {} cases passed, {} failed",
            self.engines.join(","),
            findings.passed,
            findings.failures.len()
        )?;
        // Only a comparison with the chip watches it.
        let is_covered = matches!(judges, Judges::HotSpot(_)) || report_coverage(&findings.coverage)?;
        if !is_covered && findings.failures.is_empty() {
            eprintln!(
                "cezve: one kind was never reached, so the run proves too little. Run more cases, with folding and the optimiser on"
            );
        }
        Ok(if findings.failures.is_empty() && is_covered { 0 } else { DIVERGED })
    }
}
