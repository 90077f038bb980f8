//! `cezve bench`.

use super::MachineOptions;
use anyhow::{Context, Result};
use cezve::EngineKind;
use cezve::bench::{
    TIMED_CYCLES, measure_collector, measure_linking, measure_observers, measure_recording_memory, measure_speed,
    measure_start_up, measure_verifier, measure_work, plot,
};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// Where to write the plot, as SVG
    #[arg(long, value_name = "FILE", default_value = "cezve-bench.svg")]
    plot: PathBuf,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Options {
    pub fn execute(self) -> Result<u8> {
        let machine = self.machine.machine()?;
        // A missing Verilator shows before the long part.
        machine.engine(EngineKind::Rtl)?;
        eprintln!("cezve: running the benchmarks, which takes a minute or two");
        let all = measure_work(&machine)?;
        println!(
            "{:<16} {:>13} {:>11} {:>7} {:>11} {:>9} {:>6}",
            "Benchmark", "Cycles", "Bytecodes", "CPI", "Model M/s", "RTL M/s", "Ratio"
        );
        let mut ratios = Vec::new();
        for work in &all {
            let model = measure_speed(&machine, work, EngineKind::Model)? / 1e6;
            let rtl = measure_speed(&machine, work, EngineKind::Rtl)? / 1e6;
            let (name, bytecodes, cpi, ratio) =
                (work.benchmark.name, work.benchmark.bytecodes, work.cycles_per_bytecode(), model / rtl);
            println!("{name:<16} {:>13} {bytecodes:>11} {cpi:>7.2} {model:>11.1} {rtl:>9.2} {ratio:>6.1}", work.cycles);
            ratios.push(ratio);
        }
        println!("\nCycles and bytecodes: argument 11 less argument 1, with -Xmx4m.");
        println!("Speeds: millions of simulated cycles a second, over the first {TIMED_CYCLES} cycles.");
        println!("\n{}", measure_linking(&machine)?);
        println!("{}\n\n{}\n", measure_verifier(&machine, &all)?, measure_collector(&machine)?);

        let cezve = std::env::current_exe()?;
        let mut command = vec![&*cezve, Path::new("run")];
        for (flag, value) in [("--config", &self.machine.config), ("--firmware", &self.machine.firmware)] {
            command.extend(value.iter().flat_map(|value| [Path::new(flag), value]));
        }
        command.extend(self.machine.board.iter().flat_map(|board| ["--board", board.name].map(Path::new)));
        let [ours, java] = measure_start_up(&machine, &command)?.map(|time| time.as_secs_f64() * 1e3);
        println!(
            "Hello from a class file: {ours:.1} ms, against {java:.1} ms for java: {:.2} times as long.",
            ours / java
        );

        println!("\n{}", measure_observers(&machine, &all)?);
        for (engine, cycles) in [("model", 200_000), ("rtl", 10_000)] {
            let command = [&command[..], &["--engine", engine].map(Path::new)].concat();
            let [short, long] = measure_recording_memory(&machine, &command, cycles)?.map(|bytes| bytes as f64 / 1e6);
            println!(
                "Peak memory on {engine}: {short:.1} MB to record {cycles} cycles, {long:.1} MB for ten times as many."
            );
        }

        let names: Vec<_> = all.iter().map(|work| work.benchmark.name).collect();
        let cpis = all.iter().map(|work| work.cycles_per_bytecode()).collect();
        let svg = plot(
            &names,
            &[("Cycles per bytecode", cpis), ("The model's speed, as a multiple of Verilator's", ratios)],
        )?;
        std::fs::write(&self.plot, svg).with_context(|| format!("can't write {}", self.plot.display()))?;
        eprintln!("cezve: wrote {}", self.plot.display());
        Ok(0)
    }
}
