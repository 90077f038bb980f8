//! Finds and runs Yosys, nextpnr and the packers.

use crate::UsageError;
use crate::cache::show_progress;
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Of a tool's complaints, so many lines are shown.
const SHOWN_LINES: usize = 5;

pub struct Tool {
    /// It also names the log.
    pub job: &'static str,
    path: PathBuf,
}

impl Tool {
    /// The native program on the PATH, or else the one from a Python package: there, or where `./dev` puts it.
    pub fn find(job: &'static str, [native, packaged]: [&str; 2], package: &str) -> Result<Tool> {
        let path: Vec<_> = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
        let installed = dirs::data_dir().map(|data| data.join("cezve/python/bin"));
        let packaged_paths = path.iter().chain(&installed).map(|folder| folder.join(packaged));
        let found = path.iter().map(|folder| folder.join(native)).chain(packaged_paths).find(|file| file.is_file());
        let missing = format!(
            "{native} is not on the PATH. Install it, as with `pip install {package}`, or use `./dev synth`, which does"
        );
        Ok(Tool { job, path: std::path::absolute(found.ok_or(UsageError(missing))?)? })
    }

    pub fn log_name(&self) -> String {
        format!("{}.log", self.job)
    }

    /// Paths in the arguments must be below the folder, as the packaged tools see no others.
    pub fn run(&self, folder: &Path, arguments: &[&str], progress: String) -> Result<()> {
        let _spinner = show_progress(progress);
        let path = folder.join(self.log_name());
        let log = File::create(&path).with_context(|| format!("can't write {}", path.display()))?;
        let mut command = Command::new(&self.path);
        command.current_dir(folder).args(arguments).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        let status = command.status().with_context(|| UsageError(format!("can't run {}", self.path.display())))?;
        if !status.success() {
            let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
            let errors: Vec<_> = text.lines().filter(|line| line.contains("ERROR")).collect();
            let lines = if errors.is_empty() { text.lines().collect() } else { errors };
            let shown = lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n  ");
            bail!("{} fails ({status}):\n  {shown}", self.path.display());
        }
        Ok(())
    }
}
