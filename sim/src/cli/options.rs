//! The options that several subcommands have.

use anyhow::Result;
use cezve::fpga::{Board, Target, find_board};
use cezve::{
    Config, EngineKind, Entropy, InputChange, Machine, Optimisation, Program, options_from_environment, read_config,
};
use cezve_classfile::jdk::Jdk;
use clap::{Args, ValueEnum};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, ValueEnum)]
pub enum Engine {
    /// The cycle-accurate model
    Model,
    /// The emitted Verilog, compiled by Verilator
    Rtl,
    /// A plain software JVM, which has no cycles
    Reference,
}

impl Engine {
    pub fn chip(self) -> Option<EngineKind> {
        match self {
            Engine::Model => Some(EngineKind::Model),
            Engine::Rtl => Some(EngineKind::Rtl),
            Engine::Reference => None,
        }
    }
}

#[derive(Args)]
pub struct MachineOptions {
    /// The machine of this board: ulx3s, ulx3s-45f, colorlight-i5 or tangnano20k
    #[arg(long, value_name = "NAME", value_parser = find_board)]
    pub board: Option<&'static Board>,
    /// The machine's caches, folding, clock and memory, in TOML
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Build the firmware from your own copy of its Java sources
    #[arg(long, value_name = "DIR")]
    pub firmware: Option<PathBuf>,
}

impl MachineOptions {
    pub fn config(&self) -> Result<Config> {
        let defaults = self.board.map(Board::config).unwrap_or_default();
        let config = self.config.as_deref().map(|path| read_config(path, &defaults)).transpose()?.unwrap_or(defaults);
        self.board.map_or(Ok(config.clone()), |board| Ok(Target::new(board, config)?.config))
    }

    pub fn target(&self) -> Result<Option<Target>> {
        self.board.map(|board| Ok(Target { board, config: self.config()? })).transpose()
    }

    pub fn machine(&self) -> Result<Machine> {
        Machine::new(self.config()?, self.firmware.as_deref())
    }
}

#[derive(Args)]
pub struct RunOptions {
    /// Stop after this many cycles; on the reference VM, bytecodes
    #[arg(long, value_name = "N")]
    pub max_cycles: Option<u64>,
    /// Collect at every Nth allocation, and poison what is freed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub gc_stress: Option<u32>,
    /// Optimise all code as soon as it has run, and leave the fused code at random points
    #[arg(long)]
    pub optimiser_stress: bool,
    #[command(flatten)]
    pub host: HostOptions,
    #[command(flatten)]
    pub program: ProgramOptions,
}

impl RunOptions {
    pub fn program_for(&self, jdk: &Jdk, firmware: Option<&Path>) -> Result<Program> {
        let program = self.host.give_to(self.program.program_for(jdk, firmware)?);
        let optimisation = if self.optimiser_stress { Optimisation::Stress } else { program.optimisation };
        Ok(Program { gc_stress: self.gc_stress, optimisation, ..program })
    }
}

/// What a program gets of its host.
#[derive(Args, Default, PartialEq)]
pub struct HostOptions {
    /// Let the program read and write files in this folder and below; may be repeated
    #[arg(long = "dir", value_name = "PATH")]
    pub granted: Vec<PathBuf>,
    /// Give SecureRandom the same bytes in every run, instead of the host's entropy. They are no secret
    #[arg(long, value_name = "N")]
    pub entropy_seed: Option<u64>,
    /// Give the program an environment variable, with this value or else your own; may be repeated
    #[arg(long = "env", value_name = "NAME[=VALUE]", value_parser = variable)]
    pub environment: Vec<(String, Option<String>)>,
}

/// A variable that has no value, and that the user doesn't have either, stays unset.
fn variable(text: &str) -> Result<(String, Option<String>), &'static str> {
    match text.split_once('=') {
        _ if text.is_empty() || text.starts_with('=') => Err("give a name"),
        Some((name, value)) => Ok((name.into(), Some(value.into()))),
        None => Ok((text.into(), std::env::var(text).ok())),
    }
}

impl HostOptions {
    pub fn give_to(&self, program: Program) -> Program {
        let entropy = self.entropy_seed.map_or(Entropy::Host, Entropy::from_seed);
        let environment = self.environment.iter().filter_map(|(name, value)| Some((name.clone(), value.clone()?)));
        Program {
            granted: self.granted.clone(),
            environment: environment.collect(),
            entropy,
            uses_terminal: true,
            ..program
        }
    }
}

#[derive(Args)]
pub struct ProgramOptions {
    /// As for java: [-cp PATH] [-Xmx16m] [-Xmn1m] [-Xss64k] [-Dk=v] [-ea] [-Xint] [-verbose:class|gc|optimiser] [@FILE] (Main | Main.java | -jar app.jar | -m MODULE) [ARGS...]
    #[arg(value_name = "PROGRAM", trailing_var_arg = true, allow_hyphen_values = true)]
    pub words: Vec<String>,
}

impl ProgramOptions {
    pub fn program_for(&self, jdk: &Jdk, firmware: Option<&Path>) -> Result<Program> {
        let mut notes = Vec::new();
        let words = [options_from_environment(&mut notes)?, self.words.clone()].concat();
        let program = Program::for_firmware(&words, jdk, firmware);
        let own_notes = program.iter().flat_map(|program| &program.notes);
        notes.iter().chain(own_notes).for_each(|note| eprintln!("cezve: {note}"));
        program
    }
}

#[derive(Args)]
pub struct InputOptions {
    /// Press a button at a simulated time, for 100 ms or as in 0@1.5s+20ms; may be repeated
    #[arg(long, value_name = "BUTTON@TIME", value_parser = InputChange::press)]
    pub press: Vec<[InputChange; 2]>,
    /// Drive a pin to 0 or 1 from a simulated time on, as in 3=0@20ms; may be repeated
    #[arg(long, value_name = "PIN=LEVEL@TIME", value_parser = InputChange::pin)]
    pub pin: Vec<InputChange>,
}

impl InputOptions {
    pub fn changes(&self) -> Vec<InputChange> {
        [self.press.as_flattened(), &self.pin].concat()
    }
}

/// Reads the name of an output that can't be standard output, so that `-` makes no file of that name.
pub fn named_output(text: &str) -> Result<PathBuf, &'static str> {
    match text {
        "" => Err("give a name"),
        "-" => Err("this can't go to standard output. Give a name"),
        _ => Ok(text.into()),
    }
}
