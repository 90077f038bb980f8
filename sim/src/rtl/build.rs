//! Compiles the emitted Verilog into a shared library, once.

use crate::UsageError;
use crate::cache::Entry;
use anyhow::{Context, Result, ensure};
use cezve_cpu::config::Config;
use cezve_cpu::layout::FIRMWARE_BIT;
use cezve_cpu::mailbox::ALARM_BITS;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

const HARNESS: &str = include_str!("harness.cpp");
const OPTIONS: &[&str] = &[
    "--cc",
    "--exe",
    "--build",
    "-j",
    "0",
    "--top-module",
    "board",
    "-o",
    "engine.so",
    "-O3",
    "--x-assign",
    "fast",
    "--x-initial",
    "fast",
    "--noassert",
    "-CFLAGS",
    "-fPIC -fno-semantic-interposition -ftls-model=local-dynamic",
    "-LDFLAGS",
    "-shared -Wl,-Bsymbolic",
    "-MAKEFLAGS",
    "OPT_FAST=-O3 OPT_GLOBAL=-O2",
];

/// The modules that put the chip on a board with its SDRAM.
pub fn board_verilog(config: &Config) -> String {
    let board = include_str!("board.v")
        .replace("`COLUMN_BITS", &cezve_hdl::sdram::column_bits(config).to_string())
        .replace("`MEGABYTES", &config.memory.megabytes.to_string());
    format!("{board}\n{}", include_str!("sdram_chip.v"))
}

fn missing_verilator(found: &str) -> UsageError {
    UsageError(format!(
        "the rtl engine needs Verilator 5, and {found}. Install it, as with `apt install verilator g++ make`"
    ))
}

fn compile(files: &[(&str, String)]) -> Result<Vec<u8>> {
    let version =
        Command::new("verilator").arg("--version").output().map_err(|_| missing_verilator("none is on the PATH"))?;
    let version = String::from_utf8_lossy(&version.stdout).trim().to_string();
    let major = version.split([' ', '.']).nth(1).and_then(|major| major.parse::<u32>().ok());
    ensure!(major.is_some_and(|major| major >= 5), missing_verilator(&format!("this is `{version}`")));
    // Not in the cache, since make can't work in a folder with a space in its name.
    let folder = tempfile::tempdir()?;
    files.iter().try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
    let output = Command::new("verilator")
        .current_dir(folder.path())
        .args(OPTIONS)
        .args(files.iter().map(|file| file.0))
        .output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    let failure =
        format!("Verilator can't build the rtl engine. It needs g++ and make, and says:\n{}", errors.trim_end());
    ensure!(output.status.success(), UsageError(failure));
    fs::read(folder.path().join("obj_dir/engine.so")).context("Verilator left no library")
}

/// The library's path. The checksum at the end of the cache's entry doesn't disturb the loader.
pub fn library(config: &Config) -> Result<PathBuf> {
    let harness = format!("#define FIRMWARE_BIT {FIRMWARE_BIT}\n#define ALARM_BITS {ALARM_BITS}\n{HARNESS}");
    let files =
        [("cezve.v", cezve_hdl::machine_verilog(config)), ("board.v", board_verilog(config)), ("harness.cpp", harness)];
    let key = files.iter().map(|file| file.1.as_str()).chain(OPTIONS.iter().copied()).chain([std::env::consts::ARCH]);
    let entry = Entry::new("rtl", key.map(str::as_bytes))?;
    entry.get_or_make(Some("compiling the Verilog with Verilator, once for this configuration"), || compile(&files))?;
    Ok(entry.path)
}
