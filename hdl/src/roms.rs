//! The contents of the decode and microcode ROMs, from the tables in `cezve_cpu`.

use crate::prelude::*;
use cezve_cpu::isa::faults::Fault;
use cezve_cpu::isa::fused::FORMS;
use cezve_cpu::isa::opcodes::{self, FIRST_EXTENDED, Kind, OPCODES, op};
use cezve_cpu::microcode::control as machine;
use cezve_cpu::microcode::folding::Role;
use cezve_cpu::microcode::uop::Operand;
use cezve_cpu::microcode::{FIRST_FAULT_ROUTINE, ROUTINES, Routine, form_in, routine_name, routine_on};

/// Two's complement, which must hold the value.
fn signed<const N: usize>(value: i16) -> Bits<N> {
    assert!((-1 << (N - 1)..1 << (N - 1)).contains(&i32::from(value)), "{value} needs more than {N} bits");
    (value as u64 & ((1 << N) - 1)).into()
}

pub fn traits(config: &Config) -> Lookup<Traits> {
    let contents = OPCODES[..FIRST_EXTENDED].iter().enumerate().map(|(code, opcode)| {
        let role = Role::of(code, config.fpu);
        let operand = (opcode.names_local() || opcode.is_plain_push()).then_some(opcode.operand);
        let traits = Traits {
            length: opcode.length.to_bits(),
            is_producer: config.folding && role.is_producer(),
            is_consumer: role.is_consumer(),
            is_pair: role.is_pair(),
            pushes_local: role.is_producer() && opcode.kind == Kind::LoadLocal,
            has_byte: operand == Some(opcodes::Operand::Byte),
            has_short: operand == Some(opcodes::Operand::Short),
            implied: signed(opcode.operand_in([0, 0]) as i16),
        };
        (traits, opcode.name.to_lowercase())
    });
    Lookup::new(contents.collect())
}

pub type MicroWord = (Sequencing, MicroOp);

fn encode(routine: &Routine, index: usize, next: usize, target: usize) -> MicroWord {
    let step = &routine.steps[index];
    let last = index + 1 == routine.length || step.control == machine::Control::Last;
    let is_immediate = |operand: &Operand| operand.place == machine::Place::Immediate;
    let offset = |operand: Operand| signed(if is_immediate(&operand) { 0 } else { operand.offset });
    let immediate = [step.a, step.b].into_iter().find(is_immediate);
    let literal = signed(immediate.map_or(0, |operand| operand.offset));
    let sharers = [
        literal.any().then_some(literal),
        (step.control == machine::Control::Step).then(|| target.to_bits()),
        step.operates().then(|| (step.operation as u8).to_bits()),
    ];
    let mut sharers = sharers.into_iter().flatten();
    let literal = sharers.next().unwrap_or_default();
    assert!(sharers.next().is_none(), "a literal, a step's target and an operation share one field");
    let sequencing = Sequencing {
        a: step.a.place.into(),
        b: step.b.place.into(),
        destination: step.destination.place.into(),
        a_offset: offset(step.a),
        b_offset: offset(step.b),
        destination_offset: offset(step.destination),
        next: next.to_bits(),
        waits: index == 0 && step.reads_newest_slot(false),
        waits_folded: index == 0 && step.reads_newest_slot(true),
    };
    let ends_group = last || matches!(step.control, machine::Control::Branch | machine::Control::Finish);
    let uop = MicroOp {
        immediate: immediate.map_or(Immediate::Literal, |operand| operand.immediate.into()),
        literal,
        displacement: step.displacement.into(),
        offset: signed(step.offset),
        scale: step.scale.into(),
        alu: step.alu.into(),
        tag: step.tag.into(),
        access: step.access.into(),
        control: step.control.into(),
        condition: step.condition.into(),
        pushes: signed(if ends_group { routine.pushes.into() } else { 0 }),
        checks_null: step.checks_null,
        loads: step.access.loads(),
        stores: step.access.stores(),
        last,
        ends_late: last && step.is_late(),
        uses_frame: index == 0 && routine.uses_frame(),
    };
    (sequencing, uop)
}

/// The ROM while it is filled.
struct Layout {
    words: Contents<MicroWord>,
    /// The addresses that no routine's number names, the lowest last.
    free: Vec<usize>,
    /// Those of them that hold steps of routines without a branch.
    shareable: Vec<usize>,
}

impl Layout {
    fn take(&mut self) -> usize {
        self.free.pop().expect("the microcode needs another bit of address")
    }

    /// Places a routine's steps from `first` on.
    fn place(&mut self, number: usize, routine: &Routine, first: usize) {
        let label = |index: usize| format!("{} {index}", routine_name(number));
        let mut next = 0;
        if routine.has(machine::Control::Step) {
            let addresses = (0..routine.length).map(|index| if index <= first { number } else { self.take() });
            let addresses = Vec::from_iter(addresses.chain([0]));
            for (index, step) in routine.steps().iter().enumerate().skip(first + 1) {
                let word = encode(routine, index, addresses[index + 1], addresses[usize::from(step.target)]);
                self.words[addresses[index]] = (word, label(index));
            }
            next = addresses[first + 1];
        } else {
            for index in (first + 1..routine.length).rev() {
                let word = encode(routine, index, next, 0);
                let shared = self.shareable.iter().copied().find(|&known| self.words[known].0 == word);
                next = shared.unwrap_or_else(|| self.take());
                if shared.is_none() {
                    self.shareable.push(next);
                    self.words[next] = (word, label(index));
                }
            }
        }
        assert!(routine.steps[first].control != machine::Control::Step, "a routine can't start with a branch in it");
        self.words[number] = (encode(routine, first, next, 0), label(first));
    }
}

/// A routine's first word is at its number. Its other words lie elsewhere, and routines that end alike share them.
///
/// All extended opcodes have their first step at `EXTENDED`, so each has its second step at its own number. A stacked
/// form of fused code starts with a copy of its opcode's word.
fn lay_out(config: &Config) -> Layout {
    let is_named = |number: usize| match form_in(number) {
        Some(_) => config.optimiser && number < ROUTINES.len(),
        None => number < FIRST_FAULT_ROUTINE + Fault::ALL.len(),
    };
    let addresses = 0..1 << MICRO_ADDRESS_BITS;
    let mut layout = Layout {
        words: vec![(Default::default(), "unused".into()); addresses.len()],
        free: addresses.clone().rev().filter(|&address| !is_named(address)).collect(),
        shareable: Vec::new(),
    };
    for number in addresses.filter(|&number| is_named(number)) {
        match form_in(number).and_then(|form| FORMS[usize::from(form)]?.runs) {
            Some(code) => layout.words[number] = (layout.words[usize::from(code)].0, routine_name(number) + " 0"),
            None => {
                let first = usize::from((FIRST_EXTENDED..OPCODES.len()).contains(&number));
                layout.place(number, routine_on(number, config.fpu), first);
            }
        }
    }
    let common = encode(routine_on(FIRST_EXTENDED, config.fpu), 0, 0, 0);
    layout.words[usize::from(op::EXTENDED)] = (common, "extended 0".into());
    layout
}

pub fn words_taken(config: &Config) -> usize {
    let layout = lay_out(config);
    layout.words.len() - layout.free.len()
}

pub fn microcode(config: &Config) -> (BlockRom<Sequencing>, BlockRom<MicroOp>) {
    let halves =
        lay_out(config).words.into_iter().map(|((sequencing, uop), label)| ((sequencing, label.clone()), (uop, label)));
    let (sequencing, uops) = halves.unzip();
    (BlockRom::new(sequencing), BlockRom::new(uops))
}
