//! The benchmarks: cycles per bytecode, the model's speed against Verilator's, and start-up against `java`'s.

mod collector;
mod linking;
mod observers;
mod plot;
mod verifier;

pub use collector::{CollectorCosts, measure_collector};
pub use linking::{LinkingCosts, measure_linking};
pub use observers::{ObserverCosts, measure_observers, measure_recording_memory};
pub use plot::plot;
pub use verifier::{VerifierCosts, code_bytes, measure_verifier};

use crate::{Captured, Console, Ending, EngineKind, Machine, Program, Run};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub struct Benchmark {
    pub name: &'static str,
    source: &'static str,
    /// What it prints at argument 1.
    answer: &'static str,
    /// The program's own bytecodes at argument 11, less those at argument 1, as counted on HotSpot.
    pub bytecodes: u64,
}

macro_rules! benchmarks {
    ($($name:ident $bytecodes:literal,)*) => {
        &[$(Benchmark {
            name: stringify!($name),
            source: include_str!(concat!("../../benchmarks/", stringify!($name), ".java")),
            answer: include_str!(concat!("../../benchmarks/", stringify!($name), ".out")),
            bytecodes: $bytecodes,
        }),*]
    };
}

pub const BENCHMARKS: &[Benchmark] = benchmarks![
    MotorController 25_862_867,
    PacketParser 30_511_674,
    SortSieveMatrix 30_155_784,
    ShapeScene 29_478_475,
    NumericKernel 23_030_137,
];

/// Both engines are timed over this many cycles of each benchmark.
pub const TIMED_CYCLES: u64 = 30_000_000;
const HEAP_BYTES: u32 = 4 << 20;
const HELLO: &str = include_str!("../../../examples/Hello.java");
const START_UPS: usize = 11;

/// What ten more units of a benchmark's work cost.
pub struct Work {
    pub benchmark: &'static Benchmark,
    pub cycles: u64,
    /// As the chip counted them, with the library's.
    pub bytecodes: u64,
    program: Program,
}

impl Work {
    pub fn cycles_per_bytecode(&self) -> f64 {
        self.cycles as f64 / self.benchmark.bytecodes as f64
    }
}

fn compile(machine: &Machine, name: &str, source: &str) -> Result<Program> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join(format!("{name}.java"));
    std::fs::write(&file, source)?;
    Program::from_arguments(&[file.to_string_lossy()], &machine.jdk)
}

fn measure(machine: &Machine, benchmark: &'static Benchmark) -> Result<Work> {
    let compiled = compile(machine, benchmark.name, benchmark.source)?;
    let at =
        |argument: &str| Program { arguments: vec![argument.into()], heap_bytes: Some(HEAP_BYTES), ..compiled.clone() };
    let run = |program: &Program| {
        let output = Captured::default();
        let mut run = Run::new(
            machine,
            EngineKind::Model,
            program,
            Console { output: Box::new(output.clone()), ..Console::standard() },
        )?;
        ensure!(run.finish(None)? == Ending::Exit(0), "{} failed", benchmark.name);
        Ok((run.stats(), output.text()))
    };
    let program = at("11");
    let ((short, answer), (long, _)) = (run(&at("1"))?, run(&program)?);
    ensure!(answer == benchmark.answer, "{} gave the wrong answer: {answer}", benchmark.name);
    Ok(Work { benchmark, cycles: long.cycles - short.cycles, bytecodes: long.bytecodes - short.bytecodes, program })
}

/// Runs every benchmark on the model.
pub fn measure_work(machine: &Machine) -> Result<Vec<Work>> {
    BENCHMARKS.par_iter().map(|benchmark| measure(machine, benchmark)).collect()
}

/// Simulated cycles per second, from reset.
pub fn measure_speed(machine: &Machine, work: &Work, engine: EngineKind) -> Result<f64> {
    let mut run = Run::new(machine, engine, &work.program, Console::silent())?;
    let start = Instant::now();
    run.finish(Some(TIMED_CYCLES))?;
    let seconds = start.elapsed().as_secs_f64();
    Ok(run.stats().cycles as f64 / seconds)
}

/// The median wall times of hello from a class file: with `cezve`, a command that ends in `run` and its
/// options, and with `java`.
pub fn measure_start_up(machine: &Machine, cezve: &[&Path]) -> Result<[Duration; 2]> {
    let folder = tempfile::tempdir()?;
    let hello = compile(machine, "Hello", HELLO)?;
    std::fs::write(folder.path().join("Hello.class"), &hello.classes["Hello"])?;
    let java = machine.jdk.tool("java");
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..START_UPS {
        for (words, times) in [cezve, &[&java]].into_iter().zip(&mut times) {
            let start = Instant::now();
            let status = Command::new(words[0])
                .args(&words[1..])
                .arg("-cp")
                .arg(folder.path())
                .arg("Hello")
                .stdout(Stdio::null())
                .status()?;
            times.push(start.elapsed());
            ensure!(status.success(), "hello failed with {}", words[0].display());
        }
    }
    Ok(times.map(|mut times| *times.select_nth_unstable(START_UPS / 2).1))
}
