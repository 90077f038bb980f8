//! A configured machine with its zygote, from which engines start.

use crate::UsageError;
use crate::rtl::Rtl;
use crate::zygote::{Firmware, Zygote};
use anyhow::Result;
use cezve_classfile::jdk::Jdk;
use cezve_cpu::config::Config;
use cezve_cpu::engine::{Engine, Segment};
use cezve_cpu::model::Model;
use cezve_firmware::{Library, Sources, Symbols};
use std::path::Path;

/// What simulates the chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineKind {
    /// The cycle-accurate model
    Model,
    /// The emitted Verilog, compiled by Verilator
    Rtl,
}

pub struct Machine {
    pub config: Config,
    pub jdk: Jdk,
    /// Memory at reset.
    pub zygote: Vec<Segment>,
    pub(crate) symbols: Symbols,
    pub(crate) zygote_classes: Vec<String>,
    pub(crate) library: Library,
}

/// Reads and checks a configuration in TOML.
pub fn read_config(path: &Path) -> Result<Config, UsageError> {
    let refuse =
        |cause: &dyn std::fmt::Display| UsageError(format!("{}: {}", path.display(), cause.to_string().trim_end()));
    let text = std::fs::read_to_string(path).map_err(|cause| refuse(&cause))?;
    let config: Config = toml::from_str(&text).map_err(|cause| refuse(&cause))?;
    config.validate().map_err(|cause| refuse(&cause))?;
    Ok(config)
}

pub fn find_jdk() -> Result<Jdk, UsageError> {
    Jdk::find().map_err(|cause| UsageError(cause.to_string()))
}

impl Machine {
    /// Finds the JDK, and builds the zygote unless it is cached. `firmware` is a folder of the user's sources.
    pub fn new(config: Config, firmware: Option<&Path>) -> Result<Machine> {
        config.validate().map_err(|cause| UsageError(cause.to_string()))?;
        let jdk = find_jdk()?;
        let sources = firmware.map_or_else(|| Ok(Sources::embedded()), Sources::read);
        let sources = sources.map_err(|cause| UsageError(format!("--firmware: {cause}")))?;
        let firmware = Firmware::new(&sources, &jdk)?;
        let (Zygote { memory, symbols, classes }, library) = (firmware.zygote(&config)?, firmware.library()?);
        Ok(Machine { config, jdk, zygote: memory, symbols, zygote_classes: classes, library })
    }

    /// An engine at reset.
    pub fn engine(&self, kind: EngineKind) -> Result<Box<dyn Engine>> {
        Ok(match kind {
            EngineKind::Model => Box::new(Model::new(&self.config, &self.zygote)),
            EngineKind::Rtl => Box::new(Rtl::new(&self.config, &self.zygote)?),
        })
    }
}
