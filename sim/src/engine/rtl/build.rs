//! Compiles the emitted Verilog into a shared library, once.

use super::{TIME_PER_CYCLE, interface};
use crate::host::UsageError;
use crate::host::cache::Entry;
use anyhow::{Context, Result, ensure};
use cezve_cpu::isa::config::Config;
use cezve_cpu::isa::faults::Activity;
use cezve_cpu::isa::fused::{NOTE_DISTANCE, WEIGHT_SHIFT};
use cezve_cpu::isa::layout::{ADDRESS_MASK, FIRMWARE_BIT, FUSED_BIT, IO_BASE, LINE_BYTES, LINKED_CODE_END};
use cezve_cpu::isa::mailbox::ALARM_BITS;
use cezve_cpu::microcode::FIRST_FUSED_ROUTINE;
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

/// For a library that can dump every signal. Memories would be compared whole in every cycle, so they are left out.
const DUMP_OPTIONS: &[&str] = &["--trace", "--trace-underscore", "--no-trace-params"];

/// The modules that put the chip on a board with its SDRAM.
pub fn board_verilog(config: &Config) -> String {
    let board = include_str!("board.v")
        .replace("`COLUMN_BITS", &cezve_hdl::memory::sdram::column_bits(config).to_string())
        .replace("`DATA_BITS", &config.memory.data_bits.to_string())
        .replace("`MEGABYTES", &config.memory.megabytes.to_string())
        .replace("`PAD_CYCLES", &config.memory.pad_cycles.to_string());
    format!("{board}\n{}", include_str!("sdram_chip.v"))
}

fn missing_verilator(found: &str) -> UsageError {
    UsageError(format!(
        "the rtl engine needs Verilator 5, and {found}. Install it, as with `apt install verilator g++ make`"
    ))
}

fn compile(files: &[(&str, String)], options: &[&str]) -> Result<Vec<u8>> {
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
        .args(options)
        .args(files.iter().map(|file| file.0))
        .output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    let failure =
        format!("Verilator can't build the rtl engine. It needs g++ and make, and says:\n{}", errors.trim_end());
    ensure!(output.status.success(), UsageError(failure));
    fs::read(folder.path().join("obj_dir/engine.so")).context("Verilator left no library")
}

/// A library's path. The checksum at the end of the cache's entry doesn't disturb the loader.
pub fn verilated(files: &[(&str, String)], options: &[&str], progress: &'static str) -> Result<PathBuf> {
    let options = [OPTIONS, options].concat();
    let key = files.iter().map(|file| file.1.as_str()).chain(options.iter().copied()).chain([std::env::consts::ARCH]);
    let entry = Entry::new("rtl", key.map(str::as_bytes))?;
    entry.get_or_make_bytes(Some(progress), || compile(files, &options))?;
    Ok(entry.path)
}

/// The path of the `rtl` engine's library.
pub fn library(config: &Config, dumps: bool) -> Result<PathBuf> {
    let constants = [
        ("FIRMWARE_BIT", FIRMWARE_BIT),
        ("FUSED_BIT", FUSED_BIT),
        ("GENERATED_START", FIRMWARE_BIT + LINKED_CODE_END),
        ("ADDRESS_MASK", ADDRESS_MASK),
        ("NOTE_DISTANCE", NOTE_DISTANCE),
        ("WEIGHT_SHIFT", WEIGHT_SHIFT),
        ("FIRST_FUSED_ROUTINE", FIRST_FUSED_ROUTINE as u32),
        ("IO_BASE", IO_BASE),
        ("ALARM_BITS", ALARM_BITS),
        ("LINE_BYTES", LINE_BYTES),
        ("WHOLE_LINE", cezve_hdl::WHOLE_LINE as u32),
        ("BRANCH", Activity::Branch as u32),
        ("TIME_PER_CYCLE", TIME_PER_CYCLE as u32),
    ];
    let harness = constants.map(|(name, value)| format!("#define {name} {value}\n")).concat()
        + &interface::declarations()
        + HARNESS;
    let options = [&["--top-module", "board"][..], if dumps { DUMP_OPTIONS } else { &[] }].concat();
    let files =
        [("cezve.v", cezve_hdl::machine_verilog(config)), ("board.v", board_verilog(config)), ("harness.cpp", harness)];
    let progress = match dumps {
        true => "compiling the Verilog with Verilator for waveforms, once for this configuration",
        false => "compiling the Verilog with Verilator, once for this configuration",
    };
    verilated(&files, &options, progress)
}
