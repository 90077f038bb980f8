//! A sweep's results as CSV, and as a table to read.

use super::Results;
use anyhow::Result;
use std::fmt::{self, Display, Formatter};

const NAME_WIDTH: usize = 24;
const LEAST_COLUMN_WIDTH: usize = 8;

/// A spreadsheet would take some names for formulas.
fn as_text(name: &str) -> String {
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.into() }
}

impl Results {
    /// One row for each program and machine.
    pub fn csv(&self) -> Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let rows = self.programs.iter().flat_map(|(program, all)| {
            self.machine_names.iter().zip(all).map(move |(machine, figures)| (program, machine, figures))
        });
        for (number, (program, machine, figures)) in rows.enumerate() {
            let config = &figures.config;
            let cells = [
                ("program", as_text(program)),
                ("machine", machine.clone()),
                ("instruction_cache_bytes", config.instruction_cache_bytes.to_string()),
                ("data_cache_bytes", config.data_cache_bytes.to_string()),
                ("folding", config.folding.to_string()),
                ("fpu", config.fpu.to_string()),
                ("cycles", figures.cycles.to_string()),
                ("bytecodes", figures.bytecodes.to_string()),
                ("cpi", format!("{:.4}", figures.cycles_per_bytecode())),
                ("start_up_cycles", figures.start_up_cycles.to_string()),
            ];
            let costs = figures.costs.iter().map(|(name, count)| (name.as_str(), count.to_string()));
            let (names, values): (Vec<_>, Vec<_>) = cells.into_iter().chain(costs).unzip();
            if number == 0 {
                writer.write_record(names)?;
            }
            writer.write_record(values)?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    }

    /// How the figures were taken.
    pub(super) fn method(&self) -> &'static str {
        match self.has_start_up {
            true => "Cycles per bytecode, from reset to exit, with the library's bytecodes.",
            false => "Cycles per bytecode: argument 11 less argument 1, with -Xmx4m.",
        }
    }
}

impl Display for Results {
    fn fmt(&self, page: &mut Formatter) -> fmt::Result {
        let mut columns = Vec::<(&str, Vec<String>)>::new();
        for (program, all) in &self.programs {
            columns.push((program, all.iter().map(|one| format!("{:.2}", one.cycles_per_bytecode())).collect()));
            if self.has_start_up {
                let shares = all.iter().map(|one| format!("{:.1}%", 100.0 * one.start_up_share()));
                columns.push(("Start-up", shares.collect()));
            }
        }
        let headings = ["Machine"].into_iter().chain(self.machine_names.iter().map(String::as_str));
        for (row, heading) in headings.enumerate() {
            write!(page, "{heading:<NAME_WIDTH$}")?;
            for (title, cells) in &columns {
                let width = title.chars().count().max(LEAST_COLUMN_WIDTH);
                write!(page, "  {:>width$}", if row == 0 { *title } else { &cells[row - 1] })?;
            }
            writeln!(page)?;
        }
        write!(page, "\n{}", self.method())?;
        if self.has_start_up {
            write!(page, "\nStart-up: the share that an empty program takes too, or that loads and verifies classes.")?;
        }
        Ok(())
    }
}
