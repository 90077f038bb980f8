//! A Java program, given as the `java` command takes it.

use crate::host::{Entropy, InputChange, launch};
use anyhow::Result;
use cezve_classfile::jdk::Jdk;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// What the firmware turns into fused code, on a machine that has the optimiser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Optimisation {
    /// The program and the library stay bytecode, as with `-Xint`.
    None,
    #[default]
    HotCode,
    /// All that runs is optimised at once, and leaves its fused code at random points.
    Stress,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    /// With slashes, as in `com/example/Main`.
    pub main_class: String,
    pub arguments: Vec<String>,
    pub class_path: Vec<PathBuf>,
    /// Class files by name, which come before the class path.
    pub classes: BTreeMap<String, Vec<u8>>,
    pub properties: Vec<(String, String)>,
    pub heap_bytes: Option<u32>,
    /// Without it, the nursery adapts to the program.
    pub nursery_bytes: Option<u32>,
    pub stack_bytes: Option<u32>,
    pub assertions: bool,
    /// The exceptions to that: a class, a package that ends in `...`, or nothing for the JDK's classes.
    pub assertion_rules: Vec<(String, bool)>,
    /// Its environment variables.
    pub environment: BTreeMap<String, String>,
    /// The JDK's packages that it may reflect on, each as in `java.base/java.util`.
    pub opened_packages: Vec<String>,
    /// It may use preview features.
    pub has_preview: bool,
    /// Its class path starts with modules, whose descriptors may provide services.
    pub has_module_path: bool,
    /// What its user should be told about its command line.
    pub notes: Vec<String>,
    /// Collect at every so many allocations.
    pub gc_stress: Option<u32>,
    pub optimisation: Optimisation,
    /// The folders whose files it may read and write.
    pub granted: Vec<PathBuf>,
    /// Where `SecureRandom` gets its bytes.
    pub entropy: Entropy,
    /// Its console has this process's own streams, so `System.console` may use their terminal.
    pub uses_terminal: bool,
    /// The file that a source program was given as, and where its resources are.
    pub source_file: Option<PathBuf>,
    pub source_root: Option<PathBuf>,
    /// Name each class that is loaded, on standard error.
    pub verbose_classes: bool,
    /// Report each collection there.
    pub verbose_gc: bool,
    /// Report each decision of the optimiser there. Only a run under `Observers` can.
    pub verbose_optimiser: bool,
    /// What happens to the buttons and pins.
    pub inputs: Vec<InputChange>,
    /// Show each change of the LEDs and pins, on standard error.
    pub shows_outputs: bool,
}

impl Program {
    /// Reads `[OPTIONS] (Main | Main.java | -jar app.jar) [ARGS…]`, and compiles a source file.
    pub fn from_arguments(arguments: &[impl AsRef<str>], jdk: &Jdk) -> Result<Program> {
        Program::for_firmware(arguments, jdk, None)
    }

    /// Like [`Program::from_arguments`], but compiles against `cezve.io` as a folder of the user's firmware has it.
    pub fn for_firmware(arguments: &[impl AsRef<str>], jdk: &Jdk, firmware: Option<&Path>) -> Result<Program> {
        launch::read(arguments.iter().map(|word| word.as_ref().into()).collect(), jdk, firmware)
    }

    /// Its properties, and then the settings that the support library takes in the same way.
    pub(crate) fn properties_and_settings(&self) -> Vec<(String, String)> {
        let rules = self
            .assertion_rules
            .iter()
            .map(|(subject, is_enabled)| (if *is_enabled { "=enable" } else { "=disable" }, subject.clone()));
        let variables = self.environment.iter().map(|(name, value)| ("=variable", format!("{name}={value}")));
        let switches = [("=preview", self.has_preview), ("=modules", self.has_module_path)];
        let switches = switches.into_iter().filter(|switch| switch.1).map(|(name, _)| (name, String::new()));
        let opened = self.opened_packages.iter().map(|package| ("=open", package.clone()));
        let settings = rules.chain(variables).chain(opened).chain(switches).map(|(name, value)| (name.into(), value));
        self.properties.iter().cloned().chain(settings).collect()
    }
}
