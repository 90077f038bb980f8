//! The report of a divergence from the reference VM.

use super::state::operand_depth;
use super::{Checker, is_same_method};
use crate::check::diff::pairing::Pairs;
use crate::check::diff::stops::Checkpoint;
use cezve_classfile::Opcode;
use cezve_reference::{Halt, Method, Value, View};

/// A bytecode, with its place in the source.
fn locate(view: &View, method: &Method, offset: usize) -> String {
    let class = &view.classes[method.class];
    let file = class.file.as_ref().and_then(|file| file.source_file()).zip(class.line_at(method, offset));
    let source = file.map_or(String::new(), |(file, line)| format!(" ({file}:{line})"));
    let opcode = method.code.bytes.get(offset).and_then(|&byte| Opcode::from_byte(byte)).map_or("?", Opcode::mnemonic);
    format!("{}.{}{source} at {offset}: {opcode}", class.java_name(), method.name)
}

/// Slots by index, without the unusable ones.
fn list(slots: impl Iterator<Item = String>) -> String {
    let shown: Vec<_> =
        slots.enumerate().filter(|slot| slot.1 != "-").map(|(index, text)| format!("{index}={text}")).collect();
    format!("[{}]", shown.join(", "))
}

impl Checker<'_, '_> {
    fn chip_state(&mut self, view: &View, checkpoint: &Checkpoint) -> String {
        let is_same_place = is_same_method(view, &checkpoint.method) && checkpoint.offset == view.frame.pc;
        let Some(state) = &checkpoint.state else {
            return format!("{} at {}, inside a fused instruction", checkpoint.method.title, checkpoint.offset);
        };
        let depth = (operand_depth(&checkpoint.method, state) as i32).clamp(0, u16::MAX.into()) as usize;
        let [stack, locals] = [(false, &view.frame.stack, depth), (true, &view.frame.locals, view.frame.locals.len())]
            .map(|(is_local, own, count)| {
                list((0..count).map(|index| {
                    let like = own.get(index).copied().filter(|_| is_same_place).unwrap_or(Value::Int(0));
                    let slots = self.slots(&checkpoint.method, state, is_local, index);
                    self.pairs.describe_slots(view, &mut self.tracker, like, slots)
                }))
            });
        let locals =
            if is_same_method(view, &checkpoint.method) { format!("\n    locals: {locals}") } else { String::new() };
        format!("{} at {}\n    stack:  {stack}{locals}", checkpoint.method.title, checkpoint.offset)
    }

    /// Notes the report, and gives the reason for the reference VM to stop.
    pub(super) fn stop(&mut self, view: &View, checkpoint: Option<&Checkpoint>, difference: &str) -> Halt {
        let chip =
            checkpoint.map_or("at no bytecode of this thread".into(), |checkpoint| self.chip_state(view, checkpoint));
        let cycle = checkpoint.map_or_else(|| self.tracker.shadow.run.stats().cycles, |checkpoint| checkpoint.cycle);
        let before: String =
            self.history.iter().map(|(method, offset)| format!("\n    {}", locate(view, method, *offset))).collect();
        let [stack, locals] = [&view.frame.stack, &view.frame.locals]
            .map(|values| list(values.iter().map(|value| Pairs::describe_value(view, *value))));
        self.report = Some(Ok(format!(
            "reference and {name} diverge in cycle {cycle}, after {} bytecodes: {difference}\n  The bytecodes before:{before}\n  \
             reference: {}\n    stack:  {stack}\n    locals: {locals}\n  {name}: {chip}",
            self.compared,
            locate(view, &view.frame.method, view.frame.pc),
            name = self.name,
        )));
        Halt::Stopped
    }
}
