//! `cezve api`.

use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The folder to write
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

impl Options {
    pub fn execute(self) -> Result<u8> {
        cezve::export::write_api(&self.output, &cezve::find_jdk()?)?;
        eprintln!("cezve: wrote the package cezve.io in {}. Put that on javac's class path", self.output.display());
        Ok(0)
    }
}
