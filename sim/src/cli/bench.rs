//! `cezve bench`.

use super::options::{MachineOptions, named_output};
use super::sweep;
use anyhow::Result;
use cezve::EngineKind;
use cezve::bench::{
    LONG_ARGUMENT, TIMED_CYCLES, measure_against_interpreter, measure_collector, measure_linking, measure_observers,
    measure_operations, measure_recording_memory, measure_speed, measure_start_up, measure_verifier, measure_work,
    measure_workloads, plot,
};
use cezve::observe::{StandardOutput, check_writable, write};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// Vary the cache sizes, folding and the FPU, for PROGRAM or else the benchmarks
    #[arg(long)]
    sweep: bool,
    /// Where to write the plot, as SVG [default: cezve-bench.svg, or cezve-sweep.svg]
    #[arg(long, value_name = "FILE", value_parser = named_output)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    machine: MachineOptions,
    #[command(flatten, next_help_heading = "With --sweep")]
    swept: sweep::Options,
}

impl Options {
    pub fn execute(self) -> Result<u8> {
        if self.sweep {
            return self.swept.execute(&self.machine, self.plot);
        }
        self.swept.refuse_without_sweep()?;
        let plot_path = self.plot.unwrap_or("cezve-bench.svg".into());
        check_writable([&plot_path])?;
        let machine = self.machine.machine()?;
        // A missing Verilator shows before the long part.
        machine.engine(EngineKind::Rtl)?;
        eprintln!("cezve: running the benchmarks, which takes several minutes");
        writeln!(StandardOutput, "{}", measure_workloads(&machine)?)?;
        writeln!(StandardOutput, "{}", measure_operations(&machine)?)?;
        let all = measure_work(&machine)?;
        writeln!(
            StandardOutput,
            "{:<16} {:>13} {:>11} {:>7} {:>11} {:>9} {:>6}",
            "Benchmark", "Cycles", "Bytecodes", "CPI", "Model M/s", "RTL M/s", "Ratio"
        )?;
        let mut ratios = Vec::new();
        for work in &all {
            let model = measure_speed(&machine, work, EngineKind::Model)? / 1e6;
            let rtl = measure_speed(&machine, work, EngineKind::Rtl)? / 1e6;
            let (name, bytecodes, cpi, ratio) =
                (work.benchmark.name, work.counted_bytecodes(), work.cycles_per_bytecode(), model / rtl);
            writeln!(
                StandardOutput,
                "{name:<16} {:>13} {bytecodes:>11} {cpi:>7.2} {model:>11.1} {rtl:>9.2} {ratio:>6.1}",
                work.cycles
            )?;
            ratios.push(ratio);
        }
        writeln!(StandardOutput, "\nCycles and bytecodes: argument 11 less argument 1, with -Xmx4m.")?;
        let uncounted = all.iter().filter(|work| work.benchmark.bytecodes.is_none());
        let uncounted: Vec<_> = uncounted.map(|work| work.benchmark.name).collect();
        writeln!(
            StandardOutput,
            "Bytecodes: the program's own, but for {} the library's too.",
            uncounted.join(" and ")
        )?;
        writeln!(
            StandardOutput,
            "Speeds: millions of simulated cycles a second, over the first {TIMED_CYCLES} cycles."
        )?;
        writeln!(StandardOutput, "\n{}", measure_linking(&machine)?)?;
        writeln!(StandardOutput, "{}\n\n{}\n", measure_verifier(&machine, &all)?, measure_collector(&machine)?)?;

        let cezve = std::env::current_exe()?;
        let mut command = vec![&*cezve, Path::new("run")];
        for (flag, value) in [("--config", &self.machine.config), ("--firmware", &self.machine.firmware)] {
            command.extend(value.iter().flat_map(|value| [Path::new(flag), value]));
        }
        command.extend(self.machine.board.iter().flat_map(|board| ["--board", board.name].map(Path::new)));
        writeln!(StandardOutput, "{}", measure_start_up(&machine, &command)?)?;
        writeln!(
            StandardOutput,
            "The zygote: {} bytes, with {} classes.",
            machine.zygote_bytes(),
            machine.zygote_classes().len()
        )?;

        writeln!(StandardOutput, "\n{:<16} {:>9} {:>14} {:>6}", "Benchmark", "Model, s", "java -Xint, s", "Ratio")?;
        let mut slowdowns = Vec::new();
        for work in &all {
            let [model, java] = measure_against_interpreter(&machine, &command, work)?.map(|time| time.as_secs_f64());
            writeln!(StandardOutput, "{:<16} {model:>9.2} {java:>14.2} {:>6.2}", work.benchmark.name, model / java)?;
            slowdowns.push(model / java);
        }
        writeln!(
            StandardOutput,
            "\nWall times of whole commands from class files, at argument {LONG_ARGUMENT} with -Xmx4m."
        )?;

        writeln!(StandardOutput, "\n{}", measure_observers(&machine, &all)?)?;
        for (engine, cycles) in [("model", 200_000), ("rtl", 10_000)] {
            let command = [&command[..], &["--engine", engine].map(Path::new)].concat();
            let [short, long] = measure_recording_memory(&machine, &command, cycles)?.map(|bytes| bytes as f64 / 1e6);
            writeln!(
                StandardOutput,
                "Peak memory on {engine}: {short:.1} MB to record {cycles} cycles, {long:.1} MB for ten times as many."
            )?;
        }

        let names: Vec<_> = all.iter().map(|work| work.benchmark.name).collect();
        let cpis = all.iter().map(|work| work.cycles_per_bytecode()).collect();
        let charts = [
            ("Cycles per bytecode", cpis),
            ("The model's speed, as a multiple of Verilator's", ratios),
            ("The model's wall time, as a multiple of that of java -Xint", slowdowns),
        ];
        write(&plot_path, &plot(&names, &charts)?)?;
        eprintln!("cezve: wrote {}", plot_path.display());
        Ok(0)
    }
}
