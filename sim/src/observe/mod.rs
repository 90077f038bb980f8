//! Runs a program under observers: a waveform, a trace, a profile and statistics, each over a window of the run.
//!
//! The engine runs at full speed up to the window. For a waveform or a trace it then goes group by group, and the
//! observers read the chip in between. A profile is kept from a log, so it needs no such stops.

mod observation;
mod optimiser_log;
mod output;
mod profile;
mod recorded_group;
mod recorders;
mod trace;
mod trigger;
mod waves;
mod window;

pub use observation::Observation;
pub use output::{StandardOutput, check_writable, write};
pub use recorders::{TRACE_CYCLES, WAVE_CYCLES};
pub use trigger::Trigger;
pub use waves::{WaveFile, WaveFormat};

use crate::engine::{Ending, Run, Stats};
use crate::inspect::{Chip, Fields};
use anyhow::Result;
use cezve_cpu::microcode::probe::Observable;
use std::path::PathBuf;

/// Only a group that sleeps has more cycles.
const LONGEST_GROUP: u64 = 4096;

type ObservedRun<'a> = Run<'a, dyn Observable>;

fn look<'a>(run: &'a ObservedRun, fields: &'a Fields) -> Chip<'a> {
    Chip { state: run.engine.inside(), fields }
}

/// What to observe. `docs/manual/observing.md` describes the windows and the files.
#[derive(Clone, Default)]
pub struct Observers {
    pub from: Option<Trigger>,
    pub cycles: Option<u64>,
    pub waves: Option<WaveFile>,
    pub trace: Option<PathBuf>,
    pub traces_firmware: bool,
    /// A folder.
    pub profile: Option<PathBuf>,
    /// The method whose fused code is to be printed on standard error.
    pub fused_method: Option<String>,
    pub max_cycles: Option<u64>,
}

pub struct Report {
    /// Nothing, if the run was interrupted.
    pub ending: Option<Ending>,
    /// The window's if one was given, or else the whole run's.
    pub stats: Option<Stats>,
    /// Why the window never opened.
    pub miss: Option<String>,
    /// What was written, in sentences for the user.
    pub notes: Vec<String>,
}

impl Observers {
    /// The files that will be written. A profile's folder is made for them.
    pub fn prepare_files(&self) -> Result<Vec<PathBuf>> {
        let waves = self.waves.iter().flat_map(|waves| [waves.path.clone(), waves.save_file()]);
        let profile = self.profile.as_deref().map(profile::prepare_folder).transpose()?;
        Ok(waves.chain(self.trace.clone()).chain(profile.into_iter().flatten()).collect())
    }

    fn has_window(&self) -> bool {
        self.from.is_some() || self.cycles.is_some()
    }
}
