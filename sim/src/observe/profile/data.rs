//! A profile's figures, as `profile.json` has them and the page shows them. Each list starts with its largest.

use super::Profile;
use super::calls::CallTree;
use super::sites::Tally;
use super::timeline::{Pause, Sample};
use crate::engine::Stats;
use crate::inspect::disassemble::printable;
use crate::inspect::{Chip, Method, Methods, Origin, Place};
use cezve_cpu::isa::faults::Activity;
use cezve_cpu::isa::opcodes::Code;
use cezve_cpu::microcode::routine_name;
use cezve_cpu::snake_case;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A call with less than this part of all cycles would be too narrow to see.
const SMALLEST_PART: u64 = 5000;

#[derive(Serialize)]
pub struct MethodRow {
    pub name: String,
    pub descriptor: String,
    pub origin: Origin,
    pub calls: u64,
    /// As `Stats` counts them, so none of the firmware's.
    pub bytecodes: u64,
    pub cycles: u64,
    /// With all that it called.
    pub total_cycles: u64,
}

#[derive(Serialize)]
pub struct LineRow {
    pub method: String,
    pub origin: Origin,
    pub location: String,
    pub source: String,
    pub bytecodes: u64,
    pub cycles: u64,
}

/// A bytecode of the application and the library, in the form that ran.
#[derive(Default, Serialize)]
pub struct OpcodeRow {
    pub name: String,
    pub count: u64,
    /// How often it ran as half of a pair.
    pub folded: u64,
}

/// A node of the tree of calls. A root is a thread.
#[derive(Serialize)]
pub struct CallRow {
    /// An earlier row.
    pub parent: Option<usize>,
    pub name: String,
    pub origin: Option<Origin>,
    pub cycles: u64,
}

/// What happened up to a cycle, since the interval before.
#[derive(Serialize)]
pub struct Interval {
    pub end: u64,
    pub cycles: u64,
    pub bytecodes: u64,
    pub micro_ops: u64,
    pub stall_cycles: BTreeMap<String, u64>,
    pub instruction_misses: u64,
    pub data_misses: u64,
    pub heap_bytes: u32,
}

#[derive(Serialize)]
pub struct Data {
    pub program: String,
    pub first_cycle: u64,
    pub stats: Stats,
    pub methods: Vec<MethodRow>,
    pub lines: Vec<LineRow>,
    pub opcodes: Vec<OpcodeRow>,
    pub calls: Vec<CallRow>,
    pub timeline: Vec<Interval>,
    pub pauses: Vec<Pause>,
}

impl Interval {
    fn between([before, after]: &[Sample; 2]) -> Interval {
        let spent = after.counters.since(&before.counters);
        let stalls = Activity::ALL.iter().zip(spent.activities).filter(|stall| *stall.0 != Activity::Execute);
        Interval {
            end: after.counters.now.cycle,
            cycles: spent.now.cycle,
            bytecodes: spent.bytecodes,
            micro_ops: spent.activities[Activity::Execute as usize],
            stall_cycles: stalls.map(|(cause, cycles)| (snake_case(cause), cycles)).collect(),
            instruction_misses: after.instruction_misses() - before.instruction_misses(),
            data_misses: spent.data_cache_misses,
            heap_bytes: after.heap_bytes,
        }
    }
}

/// The rows in the making. Their keys order equal rows, so that a profile is the same every time.
#[derive(Default)]
struct Tables {
    methods: BTreeMap<(String, String), MethodRow>,
    lines: BTreeMap<(String, Option<u16>), LineRow>,
    opcodes: BTreeMap<usize, OpcodeRow>,
}

impl Tables {
    fn method(&mut self, method: &Method) -> &mut MethodRow {
        self.methods.entry((method.title.clone(), printable(&method.signature.descriptor))).or_insert_with_key(|key| {
            let ((name, descriptor), origin) = (key.clone(), method.origin);
            MethodRow { name, descriptor, origin, calls: 0, bytecodes: 0, cycles: 0, total_cycles: 0 }
        })
    }

    /// Charges cycles to a place, and the opcodes that have run there so many times.
    fn add(&mut self, place: &Place, opcodes: &[Code], tally: Tally) {
        let opcodes = if place.method.origin == Origin::Firmware { &[] } else { opcodes };
        let bytecodes = tally.count * opcodes.len() as u64;
        let method = self.method(&place.method);
        (method.cycles, method.bytecodes) = (method.cycles + tally.cycles, method.bytecodes + bytecodes);
        let line = self.lines.entry((place.method.title.clone(), place.line)).or_insert_with(|| LineRow {
            method: place.method.title.clone(),
            origin: place.method.origin,
            location: place.location.clone(),
            source: place.source.clone(),
            bytecodes: 0,
            cycles: 0,
        });
        (line.cycles, line.bytecodes) = (line.cycles + tally.cycles, line.bytecodes + bytecodes);
        for opcode in opcodes.iter().map(|&code| usize::from(code)) {
            let new = || OpcodeRow { name: routine_name(opcode), ..OpcodeRow::default() };
            let row = self.opcodes.entry(opcode).or_insert_with(new);
            row.count += tally.count;
            row.folded += if opcodes.len() > 1 { tally.count } else { 0 };
        }
    }

    fn add_calls(&mut self, tree: &CallTree, totals: &[u64], chip: Chip, methods: &mut Methods) {
        let mut by_entry = BTreeMap::<u32, [u64; 2]>::new();
        for (node, &total) in tree.nodes.iter().zip(totals).filter(|(node, total)| node.parent.is_some() && **total > 0)
        {
            let [calls, total_cycles] = by_entry.entry(node.entry).or_default();
            *calls += node.calls;
            // The outermost call of a recursive method has the cycles of the others.
            *total_cycles += if tree.is_recursive(node) { 0 } else { total };
        }
        for (entry, [calls, total_cycles]) in by_entry {
            let row = self.method(&methods.at(chip, entry));
            (row.calls, row.total_cycles) = (row.calls + calls, row.total_cycles + total_cycles);
        }
    }
}

/// The nodes with more than some cycles. The others count as their callers'.
fn call_rows(tree: &CallTree, totals: &[u64], least: u64, chip: Chip, methods: &mut Methods) -> Vec<CallRow> {
    let (mut rows, mut row_of) = (Vec::<CallRow>::new(), vec![None::<usize>; totals.len()]);
    for (index, (node, &cycles)) in tree.nodes.iter().zip(totals).enumerate() {
        let row = match node.parent.and_then(|parent| row_of[parent]) {
            None if node.parent.is_none() => {
                CallRow { parent: None, name: format!("thread {}", node.entry), origin: None, cycles }
            }
            Some(parent) if cycles > least => {
                let method = methods.at(chip, node.entry);
                rows[parent].cycles -= cycles;
                CallRow { parent: Some(parent), name: method.title.clone(), origin: Some(method.origin), cycles }
            }
            _ => continue,
        };
        row_of[index] = Some(rows.len());
        rows.push(row);
    }
    rows
}

fn largest_first<Key, Row>(rows: BTreeMap<Key, Row>, size: impl Fn(&Row) -> u64) -> Vec<Row> {
    let mut rows: Vec<_> = rows.into_values().collect();
    rows.sort_by_key(|row| Reverse(size(row)));
    rows
}

impl Data {
    pub fn new(program: String, stats: Stats, profile: Profile, chip: Chip, methods: &mut Methods) -> Data {
        let mut tables = Tables::default();
        for (site, tally) in profile.sites.into_tallies() {
            let bytecodes = site.bytecodes();
            tables.add(&methods.place(chip, site.pc()), &bytecodes[..bytecodes.completed(site.fault())], tally);
        }
        for site in &profile.fused.all {
            tables.add(&methods.place(chip, site.principal), &[], site.tally);
            for step in &site.path {
                tables.add(
                    &methods.place(chip, step.bytecode.pc),
                    &[step.bytecode.code],
                    Tally { cycles: 0, ..site.tally },
                );
            }
        }
        let totals = profile.calls.totals();
        tables.add_calls(&profile.calls, &totals, chip, methods);
        Data {
            program,
            first_cycle: chip.state.cycle - stats.cycles,
            calls: call_rows(&profile.calls, &totals, stats.cycles / SMALLEST_PART, chip, methods),
            stats,
            methods: largest_first(tables.methods, |row| row.cycles),
            lines: largest_first(tables.lines, |row| row.cycles),
            opcodes: largest_first(tables.opcodes, |row| row.count),
            timeline: profile.timeline.samples.array_windows().map(Interval::between).collect(),
            pauses: profile.timeline.pauses,
        }
    }
}
