//! Waveforms, traces, profiles and their windows.

mod bad_input;
mod fused;
mod names;
mod profile;
mod threads;
mod trace;
mod viewers;
mod waveform;
mod waves;
mod windows;

use crate::support::{Folder, Outcome, compile};
use cezve::Program;
use serde_json::Value;
use std::sync::LazyLock;

pub use viewers::open_in_gtkwave;
pub use waveform::Waveform;

static WORKOUT: LazyLock<Program> = LazyLock::new(|| compile(include_str!("Workout.java")));

/// A folder with the classes of `Workout.java`.
fn workout() -> Folder {
    let folder = Folder::new();
    folder.write_classes(&WORKOUT);
    folder
}

/// Runs `cezve run` with a line's words, which must succeed.
#[track_caller]
fn run(folder: &Folder, line: &str) -> Outcome {
    let outcome = folder.cezve(&format!("run {line}"));
    assert_eq!(outcome.status, 0, "{line}: {}", outcome.err);
    outcome
}

fn read(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path(name)).unwrap()
}

/// The sum of one key over a list's rows.
fn sum(rows: &Value, key: &str) -> u64 {
    rows.as_array().unwrap().iter().map(|row| row[key].as_u64().unwrap()).sum()
}
