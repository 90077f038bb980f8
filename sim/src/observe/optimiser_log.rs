//! `-verbose:optimiser` and `--print-fused`: what the optimiser has decided, and the code that it has made.

use super::trace::bytecode_columns;
use super::trigger::names;
use crate::inspect::disassemble::fused_text;
use crate::inspect::{Chip, Methods, Record, Unit, UnitState};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

/// The width of the column of fused code.
const CODE_WIDTH: usize = 44;

#[derive(Default)]
pub struct OptimiserLog {
    is_verbose: bool,
    /// The method whose code is to be printed, with that of the methods that inline it.
    listed: Option<String>,
    /// The titles of the units that still ran when it last looked, by their serial numbers.
    running: BTreeMap<u32, String>,
    newest: u32,
}

fn inlined(chip: Chip, methods: &mut Methods, unit: &Unit) -> BTreeSet<String> {
    let steps = unit.instructions().flat_map(|pc| Record::at(chip, pc).path());
    let own = unit.method.code(chip);
    let others = steps.filter(|step| !own.contains(&step.bytecode.pc));
    others.map(|step| methods.at(chip, step.bytecode.pc).title.clone()).collect()
}

fn describe(chip: Chip, methods: &mut Methods, unit: &Unit) -> String {
    let start = unit.method.code(chip).start;
    let entries = match (unit.is_entered, unit.first_loop) {
        (true, None) => String::new(),
        (true, Some(pc)) => format!(", and its loop at {}", pc - start),
        (false, pc) => format!(", only from its loop at {}", pc.unwrap_or(start) - start),
    };
    let (size, count) = (unit.size, unit.instructions().count());
    let inlined = Vec::from_iter(inlined(chip, methods, unit)).join(", ");
    let inlined = if inlined.is_empty() { inlined } else { format!("; inlined {inlined}") };
    format!("{entries}, at level {}: {size} bytecodes in {count} instructions{inlined}", unit.level)
}

/// Each instruction, with the bytecodes that it stands for beside it.
fn listing(chip: Chip, methods: &mut Methods, unit: &Unit) -> Result<String, std::fmt::Error> {
    let mut text = String::new();
    for pc in unit.instructions() {
        let mut code = format!("{:>6}  {}", pc - unit.code.start, fused_text(chip, pc, Some(unit.code.start)));
        let path = Record::at(chip, pc).path();
        if path.is_empty() {
            writeln!(text, "{code}")?;
        }
        for step in path {
            let bytecode = bytecode_columns(chip, methods, step.bytecode);
            writeln!(text, "{:<CODE_WIDTH$} | {}", std::mem::take(&mut code), bytecode.trim_end())?;
        }
    }
    Ok(text)
}

impl OptimiserLog {
    /// There is none if nothing is asked for.
    pub fn new(is_verbose: bool, listed: Option<String>) -> Option<OptimiserLog> {
        (is_verbose || listed.is_some()).then(|| OptimiserLog { is_verbose, listed, ..OptimiserLog::default() })
    }

    /// The lines for what the optimiser has just done.
    pub fn follow(&mut self, chip: Chip, methods: &mut Methods) -> Result<String, std::fmt::Error> {
        let (units, mut text) = (BTreeMap::from_iter(chip.units().map(|unit| (unit.serial, unit))), String::new());
        let prefix = format!("[optimiser] cycle {}:", chip.state.cycle);
        let state = |serial: &u32| units.get(serial).map_or(UnitState::Freed, |unit| unit.state);
        for (serial, title) in self.running.extract_if(.., |serial, _| state(serial) != UnitState::Running) {
            let reason = match state(&serial) {
                UnitState::LeftTooOften => "it has gone back to bytecode too often",
                UnitState::AssumptionFailed => "it relied on what a class has now changed",
                UnitState::Replaced => "better code takes its place",
                _ => "its memory is needed",
            };
            if self.is_verbose {
                writeln!(text, "{prefix} discarded {title}, because {reason}")?;
            }
        }
        for (&serial, unit) in units.range(self.newest + 1..) {
            let title = unit.method.title(chip);
            let is_listed = self.listed.as_ref().is_some_and(|listed| {
                names(listed, &title)
                    || (unit.state != UnitState::TooLarge
                        && inlined(chip, methods, unit).iter().any(|callee| names(listed, callee)))
            });
            self.newest = serial;
            if unit.state == UnitState::TooLarge {
                if self.is_verbose || is_listed {
                    writeln!(text, "{prefix} left {title} as bytecode, because there is no room for its fused code")?;
                }
                continue;
            }
            if self.is_verbose || is_listed {
                writeln!(text, "{prefix} fused {title}{}", describe(chip, methods, unit))?;
            }
            if is_listed {
                text += &listing(chip, methods, unit)?;
            }
            self.running.insert(serial, title);
        }
        Ok(text)
    }
}
