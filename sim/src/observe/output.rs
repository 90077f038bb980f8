//! The files that observers write.

use crate::UsageError;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{BufWriter, ErrorKind};
use std::path::{Path, PathBuf};

pub const BUFFER_BYTES: usize = 1 << 16;

pub fn unwritable(path: &Path) -> UsageError {
    UsageError(format!("can't write {}", path.display()))
}

/// Finds out before a long run whether files can be written, and changes none of them.
pub fn check_writable<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let mut seen = Vec::new();
    for path in paths {
        let absolute = std::path::absolute(path).with_context(|| unwritable(path))?;
        ensure!(!seen.contains(&absolute), UsageError(format!("two outputs would go to {}", path.display())));
        seen.push(absolute);
        let checked = match File::create_new(path) {
            Ok(_) => fs::remove_file(path),
            Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
            // The reader of a pipe would take a trial for the whole.
            Err(_) if !path.is_file() && !path.is_dir() => Ok(()),
            Err(_) => File::options().append(true).open(path).map(drop),
        };
        checked.with_context(|| unwritable(path))?;
    }
    Ok(())
}

pub fn create(path: &Path) -> Result<BufWriter<File>> {
    Ok(BufWriter::with_capacity(BUFFER_BYTES, File::create(path).with_context(|| unwritable(path))?))
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).with_context(|| unwritable(path))
}
