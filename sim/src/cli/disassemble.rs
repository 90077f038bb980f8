//! `cezve disassemble`.

use anyhow::{Context, Result};
use cezve::disassemble::listing;
use cezve::observe::StandardOutput;
use cezve::{Program, UsageError, find_jdk};
use cezve_classfile::ClassFile;
use cezve_classfile::class_path::ClassPath;
use std::io::Write;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    machine: super::options::MachineOptions,
    /// Main.class, Main.java, or a class's name, such as java.lang.Math, after -cp PATH if need be
    #[arg(value_name = "FILE", required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<String>,
}

impl Options {
    fn class_files(&self) -> Result<Vec<Vec<u8>>> {
        if self.words.iter().all(|word| word.ends_with(".class")) {
            let read = |file| std::fs::read(file).with_context(|| format!("can't read {file}"));
            return self.words.iter().map(read).collect();
        }
        let jdk = find_jdk()?;
        let Program { main_class, classes, class_path, arguments, .. } =
            Program::for_firmware(&self.words, &jdk, self.machine.firmware.as_deref())?;
        anyhow::ensure!(arguments.is_empty(), UsageError("give one source file or class, or only class files".into()));
        if !classes.is_empty() {
            return Ok(classes.into_values().collect());
        }
        let found = match jdk.find_class(&main_class)? {
            Some(class) => Some(class.bytes),
            None => ClassPath::open(&class_path)?.find(&main_class)?.map(|found| found.0),
        };
        let name = main_class.replace('/', ".");
        Ok(vec![found.with_context(|| format!("neither the JDK nor the class path has a class {name}"))?])
    }

    pub fn execute(self) -> Result<u8> {
        let config = self.machine.config()?;
        for bytes in self.class_files()? {
            let listed = ClassFile::parse(&bytes).map_err(Into::into).and_then(|class| listing(&class, &config));
            let text = listed.with_context(|| format!("can't disassemble {}", self.words.join(" ")))?;
            StandardOutput.write_all(text.as_bytes()).context("can't write the listing")?;
        }
        Ok(0)
    }
}
