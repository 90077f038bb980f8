//! `--trace`: a line for each bytecode. Each line's cycle and cost add up to the next one's cycle, and the parts
//! that it shows add up to its cost.

use super::output::{create, unwritable};
use super::recorded_group::RecordedGroup;
use crate::inspect::disassemble::{Instruction, fused_text};
use crate::inspect::{Chip, Methods, Origin, Place, Record, Slot, Step, has_notes};
use anyhow::{Context, Result};
use cezve_cpu::isa::faults::{Activity, Fault};
use cezve_cpu::isa::frames::frame_pointer;
use cezve_cpu::isa::layout::FIRMWARE_BIT;
use cezve_cpu::isa::opcodes::{Code, Kind, OPCODES};
use cezve_cpu::isa::retirement::Bytecode;
use cezve_cpu::microcode::routine_name;
use cezve_cpu::snake_case;
use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

const SHOWN_SLOTS: u32 = 4;

/// What has run since the last line.
#[derive(Default)]
struct Unwritten {
    start: u64,
    /// By `Activity`.
    cycles: [u64; Activity::ALL.len()],
    thread: u32,
    /// Where the firmware began, if it has run.
    firmware: Option<Rc<Place>>,
    /// The last place of all.
    place: Option<Rc<Place>>,
}

pub struct Trace {
    path: PathBuf,
    file: BufWriter<Box<dyn Write>>,
    shows_firmware: bool,
    unwritten: Unwritten,
    /// The columns from the method to the operands, by address and the opcode that ran there.
    descriptions: HashMap<(u32, Code), Rc<str>>,
    activity_names: Vec<String>,
}

fn name_in_stats(activity: &Activity) -> String {
    if *activity == Activity::Execute { "micro_ops".into() } else { snake_case(activity) }
}

fn columns(method: &str, offset: &dyn std::fmt::Display, line: &str, bytecode: &str) -> String {
    format!("{method:<32} {offset:>6} {:<20} {bytecode:<32}", if line.is_empty() { "-" } else { line })
}

/// The top of the operand stack, which is last.
fn show_stack(line: &mut String, stack: Option<&[Slot]>) -> std::fmt::Result {
    let Some(stack) = stack else { return line.write_str("[?]") };
    let (hidden, top) = stack.split_at(stack.len().saturating_sub(SHOWN_SLOTS as usize));
    line.push_str(if hidden.is_empty() { "[" } else { "[.. " });
    for slot in top {
        if slot.is_reference { write!(line, "@{:x} ", slot.value)? } else { write!(line, "{} ", slot.value as i32)? }
    }
    line.truncate(line.trim_end().len());
    line.write_char(']')
}

/// What a plain push has handed to the rest of its group. It never reaches the stack.
fn pushed(chip: Chip, frame: u32, push: Bytecode) -> impl Iterator<Item = Slot> {
    let (opcode, bytes) = (&OPCODES[usize::from(push.code)], chip.bytes(push.pc));
    let operand = opcode.operand_in([bytes[1], bytes[2]]) as u32;
    (0..opcode.effect.map_or(0, |effect| effect.pushes.into())).map(move |word| match opcode.kind {
        Kind::LoadLocal => chip.local(frame, operand + word),
        _ => Slot { value: if word == 0 { operand } else { 0 }, is_reference: false },
    })
}

/// The operand stack of the method that runs next, unless that is in the middle of a bytecode or in fused firmware.
pub fn operands(chip: Chip, methods: &mut Methods) -> Option<Vec<Slot>> {
    let state = chip.frame_state()?;
    let (first, end) = (frame_pointer(state.frame) + methods.at(chip, state.pc).operands, state.stack_pointer);
    Some((first.max(end.saturating_sub(SHOWN_SLOTS + 1))..end).map(|slot| state.slot(chip, slot)).collect())
}

/// A bytecode's method, offset, line, mnemonic and operands.
pub fn bytecode_columns(chip: Chip, methods: &mut Methods, Bytecode { pc, code: opcode }: Bytecode) -> String {
    let Place { method, offset, location, .. } = &*methods.place(chip, pc);
    let original = method.original.as_ref();
    let decoded = original.and_then(|(class, code)| Instruction::decode(class, code, *offset as usize).ok());
    // The linker turns the firmware's calls of `Magic` into other bytecodes altogether.
    let mnemonic = decoded.as_ref().filter(|_| method.origin != Origin::Firmware).map(Instruction::mnemonic);
    let mnemonic = mnemonic.unwrap_or_else(|| routine_name(opcode.into()));
    let operands = decoded.map(|instruction| instruction.operands).unwrap_or_default();
    columns(&method.title, offset, location, &format!("{mnemonic} {operands}"))
}

impl Trace {
    pub fn create(path: &Path, shows_firmware: bool, start: u64) -> Result<Trace> {
        let mut file = create(path)?;
        let titles = columns("method", &"offset", "line", "bytecode");
        writeln!(file, "#    cycle  cost thread {titles} stack, parts of the cost")
            .with_context(|| unwritable(path))?;
        Ok(Trace {
            path: path.into(),
            file,
            shows_firmware,
            unwritten: Unwritten { start, ..Unwritten::default() },
            descriptions: HashMap::new(),
            activity_names: Activity::ALL.iter().map(name_in_stats).collect(),
        })
    }

    pub fn forget_code(&mut self) {
        self.descriptions.clear();
    }

    fn describe(&mut self, chip: Chip, methods: &mut Methods, bytecode: Bytecode) -> Rc<str> {
        let description = self.descriptions.entry((bytecode.pc, bytecode.code));
        description.or_insert_with(|| bytecode_columns(chip, methods, bytecode).into()).clone()
    }

    /// Writes a line that costs all that is unwritten.
    fn write(&mut self, description: &str, stack: Option<&[Slot]>, remark: &str) -> Result<()> {
        let Unwritten { start, cycles, thread, .. } = self.unwritten;
        let cost: u64 = cycles.iter().sum();
        let mut line = format!("{start:>10} {cost:>5} {thread:>6} {description} ");
        show_stack(&mut line, stack)?;
        for (name, cycles) in self.activity_names.iter().zip(cycles).filter(|part| part.1 > 0) {
            write!(line, " {name}={cycles}")?;
        }
        self.unwritten = Unwritten { start: start + cost, thread, ..Unwritten::default() };
        line.extend([remark, "\n"]);
        // In one piece, so that on standard output the program's text comes only between lines.
        self.file.write_all(line.as_bytes()).with_context(|| unwritable(&self.path))
    }

    /// Writes a line that costs nothing, for a bytecode that is part of a later one's group.
    fn write_free(&mut self, description: &str, stack: Option<&[Slot]>, remark: &str) -> Result<()> {
        let cycles = std::mem::take(&mut self.unwritten.cycles);
        self.write(description, stack, remark)?;
        self.unwritten.cycles = cycles;
        Ok(())
    }

    /// The last bytecode of a fused instruction has its cost. Only the stack after that one is known.
    fn record_fused(&mut self, chip: Chip, methods: &mut Methods, pc: u32) -> Result<()> {
        let text = fused_text(chip, pc, None);
        if !has_notes(pc) {
            return self.write(&columns(&methods.at(chip, pc).title, &"-", "", &text), None, " fused");
        }
        let path = Record::at(chip, pc).path();
        let shows_firmware = self.shows_firmware;
        let is_shown = |step: &&Step| shows_firmware || (step.bytecode.pc & FIRMWARE_BIT) == 0;
        let mut shown = path.iter().filter(is_shown).peekable();
        while let Some(step) = shown.next() {
            let description = self.describe(chip, methods, step.bytecode);
            if shown.peek().is_some() {
                self.write_free(&description, None, " fused")?;
            } else {
                let stack = operands(chip, methods).filter(|_| path.last().is_some_and(|last| is_shown(&last)));
                self.write(&description, stack.as_deref(), &format!(" fused: {text}"))?;
            }
        }
        Ok(())
    }

    /// `stack` is the operand stack before the group.
    pub fn record(
        &mut self,
        chip: Chip,
        methods: &mut Methods,
        recorded: &RecordedGroup,
        stack: Option<&[Slot]>,
    ) -> Result<()> {
        let group = &recorded.retirement;
        let place = methods.place(chip, group.pc);
        let is_hidden = (group.pc & FIRMWARE_BIT) != 0 && !self.shows_firmware;
        if let Some(entered) = self.unwritten.firmware.take_if(|_| !is_hidden) {
            self.write(&columns(&entered.method.title, &"-", "", "(firmware)"), stack, "")?;
        }
        recorded.spans.iter().for_each(|span| self.unwritten.cycles[span.activity as usize] += u64::from(span.cycles));
        if self.unwritten.firmware.is_none() {
            self.unwritten.thread = recorded.before.thread;
            self.unwritten.firmware = is_hidden.then(|| place.clone());
        }
        self.unwritten.place = Some(place);
        if group.form.is_some() && group.fault == Fault::None && !is_hidden {
            return self.record_fused(chip, methods, group.pc);
        }
        let Some(last) = group.completed().last().filter(|_| !is_hidden) else { return Ok(()) };
        let mut stack = Cow::from(stack.unwrap_or_default());
        for push in group.completed().take_while(|&bytecode| bytecode != last) {
            stack.to_mut().extend(pushed(chip, recorded.before.frame, push));
            let description = self.describe(chip, methods, push);
            self.write_free(&description, Some(&stack), " folded")?;
        }
        let description = self.describe(chip, methods, last);
        let remark = if group.fault == Fault::None { String::new() } else { format!(" {}", snake_case(group.fault)) };
        self.write(&description, operands(chip, methods).as_deref(), &remark)
    }

    pub fn finish(&mut self) -> Result<()> {
        let what = if self.unwritten.firmware.is_some() { "(firmware)" } else { "(unfinished)" };
        if let Some(place) = self.unwritten.firmware.take().or(self.unwritten.place.take()) {
            self.write(&columns(&place.method.title, &"-", "", what), Some(&[]), "")?;
        }
        self.file.flush().with_context(|| unwritable(&self.path))
    }
}
