//! Cezve, a Java processor: runs ordinary Java on a cycle-accurate model of it, or on its Verilog.
//!
//! ```no_run
//! use cezve::{Console, EngineKind, Machine, Program, Run};
//!
//! let machine = Machine::new(Default::default(), None)?;
//! let program = Program::from_arguments(&["Hello.java"], &machine.jdk)?;
//! let mut run = Run::new(&machine, EngineKind::Model, &program, Console::standard())?;
//! let ending = run.finish(None)?;
//! println!("{ending:?} after {} cycles", run.stats().cycles);
//! # anyhow::Ok(())
//! ```
//!
//! The default feature, `command`, builds the `cezve` command and all its tools. A program that only runs Java can
//! set `default-features = false`, and may then name the tools that it wants: `check`, `observe`, `fpga` or `bench`.

// The lower layers have parts that only some of the tools use.
#![cfg_attr(not(feature = "command"), allow(dead_code, unused_imports))]

#[cfg(feature = "bench")]
pub mod bench;
#[cfg(feature = "check")]
mod check;
mod engine;
#[cfg(feature = "fpga")]
pub mod fpga;
mod host;
mod inspect;
#[cfg(feature = "observe")]
pub mod observe;

pub use cezve_cpu::isa::config::Config;
#[cfg(feature = "check")]
pub use check::{Coverage, diff, fuzz, reference};
pub use engine::{CallError, Embedded, Ending, EngineKind, JavaException, Machine, Run, Stats, Value, read_config};
#[cfg(feature = "fpga")]
pub use fpga::export;
pub use host::{
    Captured, Console, Entropy, Input, InputChange, Optimisation, Program, StandardInput, UsageError, find_jdk,
    options_from_environment, signals,
};
pub use inspect::disassemble;
