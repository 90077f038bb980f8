//! The options of `cezve run` that look inside the machine.

use super::options::named_output;
use anyhow::{Context, Result, ensure};
use cezve::UsageError;
use cezve::observe::{Observers, TRACE_CYCLES, Trigger, WAVE_CYCLES, WaveFile, WaveFormat};
use clap::ArgGroup;
use std::path::{PathBuf, absolute};
use std::process::{Command, Stdio};

#[derive(clap::Args)]
#[group(id = "observers")]
#[command(next_help_heading = "Observers")]
#[command(group = ArgGroup::new("waves").args(["vcd", "fst"]))]
pub struct ObserverOptions {
    /// Write a waveform, and a save file for GTKWave beside it
    #[arg(long, value_name = "FILE", value_parser = named_output)]
    vcd: Option<PathBuf>,
    /// Write a compressed waveform, for long ones, and a save file beside it
    #[arg(long, value_name = "FILE", value_parser = named_output)]
    fst: Option<PathBuf>,
    /// Start GTKWave on the waveform
    #[arg(long, requires = "waves")]
    open: bool,
    /// Write a line for each bytecode; - is standard output
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Trace the firmware's bytecodes too, instead of a line for each trap
    #[arg(long, requires = "trace")]
    trace_firmware: bool,
    /// Write a profile: DIR/index.html, and its data as DIR/profile.json
    #[arg(long, value_name = "DIR", value_parser = named_output)]
    profile: Option<PathBuf>,
    /// Print the fused code that the optimiser makes of Class.method, beside its bytecode, on standard error
    #[arg(long, value_name = "METHOD")]
    print_fused: Option<String>,
    /// Limit all of these, and --stats, to a window. It opens at a cycle, at Class.method, at Class.method#N for
    /// the Nth call, or at gc or gc#N, and closes when that call or collection ends
    #[arg(long, value_name = "AT")]
    from: Option<Trigger>,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help = format!(
        "Close the window after N cycles instead. Without --from it opens at main. By default a waveform has at \
         most {WAVE_CYCLES} cycles, and a trace {TRACE_CYCLES}"
    ))]
    cycles: Option<u64>,
}

impl ObserverOptions {
    fn waves(&self) -> Option<WaveFile> {
        let files = [(&self.vcd, WaveFormat::Vcd), (&self.fst, WaveFormat::Fst)];
        files.into_iter().find_map(|(path, format)| Some(WaveFile { path: path.clone()?, format }))
    }

    pub fn has_window(&self) -> bool {
        self.from.is_some() || self.cycles.is_some()
    }

    pub fn has_files(&self) -> bool {
        self.waves().is_some() || self.trace.is_some() || self.profile.is_some()
    }

    pub fn prints_code(&self) -> bool {
        self.print_fused.is_some()
    }

    pub fn observers(&self) -> Observers {
        Observers {
            from: self.from.clone(),
            cycles: self.cycles,
            waves: self.waves(),
            trace: self.trace.clone(),
            traces_firmware: self.trace_firmware,
            profile: self.profile.clone(),
            fused_method: self.print_fused.clone(),
            ..Observers::default()
        }
    }

    /// Starts GTKWave if that was asked for, and leaves it running.
    pub fn open(&self) -> Result<()> {
        let Some(waves) = self.waves().filter(|_| self.open) else { return Ok(()) };
        let missing = || UsageError("--open needs GTKWave. Install it, as with `apt install gtkwave`".into());
        // Even this needs a display, so it shows whether a window can open.
        let trial = Command::new("gtkwave").arg("--version").output().with_context(missing)?;
        let said = String::from_utf8_lossy(&[trial.stdout, trial.stderr].concat()).into_owned();
        let complaint = said.lines().find(|line| line.contains("Could not initialize"));
        ensure!(complaint.is_none(), UsageError(format!("GTKWave can't start: {}", complaint.unwrap_or_default())));
        let mut command = Command::new("gtkwave");
        command.args([absolute(&waves.path)?, absolute(waves.save_file())?]);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().with_context(missing)?;
        Ok(())
    }
}
