//! The files that observers write. The name `-` is standard output.

use crate::host::UsageError;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

pub const BUFFER_BYTES: usize = 1 << 16;

/// Its reader may have seen enough, as `head` does, which is no reason to stop the program.
pub struct StandardOutput;

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error),
            _ => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn unwritable(path: &Path) -> UsageError {
    UsageError(format!("can't write {}", path.display()))
}

/// Finds out before a long run whether files can be written, and changes none of them.
pub fn check_writable<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let mut seen = Vec::new();
    for path in paths.into_iter().filter(|path| !is_standard_output(path)) {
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

pub fn create(path: &Path) -> Result<BufWriter<Box<dyn Write>>> {
    let sink: Box<dyn Write> = match is_standard_output(path) {
        true => Box::new(StandardOutput),
        false => Box::new(File::create(path).with_context(|| unwritable(path))?),
    };
    Ok(BufWriter::with_capacity(BUFFER_BYTES, sink))
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    let mut file = create(path)?;
    file.write_all(text.as_bytes()).and_then(|()| file.flush()).with_context(|| unwritable(path))
}
