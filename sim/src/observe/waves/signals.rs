//! The signals that both engines have: their names, their values, and how GTKWave shows them.

use super::pipeline::Picture;
use crate::inspect::Slot;
use crate::observe::recorded_group::RecordedGroup;
use Colour::*;
use Kind::*;
use cezve_cpu::isa::faults::{Activity, Fault};
use cezve_cpu::isa::frames::frame_pointer;
use cezve_cpu::isa::layout::FUSED_BIT;
use cezve_cpu::isa::layout::{ADDRESS_BITS, ADDRESS_MASK, IO_BASE, SLOT_BITS};
use cezve_cpu::isa::mailbox::Phase;
use cezve_cpu::snake_case;
use std::sync::LazyLock;

/// Their scope in the file. The clock and each group's scope are in it.
pub const TOP: &str = "cezve";
pub const CLOCK: &str = "clock";

/// Numbers have a width.
#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    Bit,
    Decimal(u32),
    Signed(u32),
    Hexadecimal(u32),
}

/// By GTKWave's numbers.
#[derive(Clone, Copy)]
pub enum Colour {
    Red = 1,
    Orange,
    Yellow,
    Green,
    Violet = 7,
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Text(&'a str),
    /// Nothing is shown as high impedance.
    Number(Option<u64>),
}

pub struct Signal {
    pub name: &'static str,
    pub kind: Kind,
    pub colour: Colour,
    pub value: for<'a> fn(&Picture<'a>) -> Value<'a>,
}

const fn signal(
    name: &'static str,
    kind: Kind,
    colour: Colour,
    value: for<'a> fn(&Picture<'a>) -> Value<'a>,
) -> Signal {
    Signal { name, kind, colour, value }
}

fn number(value: impl Into<u64>) -> Value<'static> {
    Value::Number(Some(value.into()))
}

fn text(text: &str) -> Value<'_> {
    Value::Text(if text.is_empty() { "-" } else { text })
}

static ACTIVITIES: LazyLock<Vec<String>> = LazyLock::new(|| Activity::ALL.iter().map(snake_case).collect());
static FAULTS: LazyLock<Vec<String>> = LazyLock::new(|| Fault::ALL.iter().map(snake_case).collect());
static PHASES: LazyLock<Vec<String>> = LazyLock::new(|| Phase::ALL.iter().map(snake_case).collect());

impl<'a> Picture<'a> {
    fn recorded(&self) -> &'a RecordedGroup {
        &self.last.group.recorded
    }

    fn retires(&self) -> bool {
        self.cycle == self.recorded().retirement.cycle
    }

    fn stall(&self) -> &'static str {
        if self.activity == Activity::Execute { "" } else { &ACTIVITIES[self.activity as usize] }
    }

    fn fault(&self) -> &'static str {
        let fault = self.recorded().retirement.fault;
        if fault == Fault::None || !self.retires() { "" } else { &FAULTS[fault as usize] }
    }

    /// There is none while the operand stack is empty.
    fn top(&self) -> Option<Slot> {
        let RecordedGroup { before, retirement, .. } = self.recorded();
        let first = frame_pointer(before.frame) + self.last.group.place.method.operands;
        (retirement.stack_pointer > first && (retirement.pc & FUSED_BIT) == 0).then_some(before.top)
    }

    fn hits_data(&self) -> bool {
        self.last.access.is_some_and(|address| address < IO_BASE) && !self.last.has_stalled()
    }
}

/// By group. All but the first five stages describe what is in the last stage.
pub const SIGNALS: &[(&str, &[Signal])] = &[
    (
        "java",
        &[
            signal("cycle", Decimal(64), Green, |now| number(now.cycle)),
            signal("thread", Decimal(32), Yellow, |now| number(now.recorded().before.thread)),
            signal("phase", Text, Yellow, |now| text(&PHASES[now.recorded().before.phase as usize])),
            signal("method", Text, Yellow, |now| text(&now.last.group.place.method.title)),
            signal("line", Text, Yellow, |now| text(&now.last.group.place.location)),
            signal("source", Text, Yellow, |now| text(&now.last.group.place.source)),
            signal("offset", Decimal(16), Yellow, |now| number(now.last.group.place.offset)),
        ],
    ),
    (
        "pipeline",
        &[
            signal("fetch", Text, Green, |now| text(now.stages[0])),
            signal("decode", Text, Green, |now| text(now.stages[1])),
            signal("read", Text, Green, |now| text(now.stages[2])),
            signal("execute", Text, Green, |now| text(now.stages[3])),
            signal("memory", Text, Green, |now| text(now.stages[4])),
            signal("commit", Text, Green, |now| text(now.stages[5])),
            signal("retires", Bit, Green, |now| number(now.retires())),
            signal("folded", Bit, Green, |now| {
                number(now.recorded().retirement.form.is_none() && now.stages[5].contains('+'))
            }),
            signal("stall", Text, Red, |now| text(now.stall())),
            signal("fault", Text, Red, |now| text(now.fault())),
            signal("pc", Hexadecimal(ADDRESS_BITS), Green, |now| number(now.recorded().retirement.pc & ADDRESS_MASK)),
        ],
    ),
    (
        "stack",
        &[
            signal("top", Signed(32), Orange, |now| Value::Number(now.top().map(|slot| slot.value.into()))),
            signal("top_is_reference", Bit, Orange, |now| number(now.top().is_some_and(|slot| slot.is_reference))),
            signal("stack_pointer", Decimal(SLOT_BITS), Orange, |now| number(now.recorded().retirement.stack_pointer)),
            signal("frame_pointer", Decimal(SLOT_BITS), Orange, |now| {
                number(frame_pointer(now.recorded().before.frame))
            }),
        ],
    ),
    (
        "caches",
        &[
            signal("instruction_hit", Bit, Green, |now| number(now.starts_group)),
            signal("instruction_miss", Bit, Red, |now| number(now.activity == Activity::InstructionCache)),
            signal("data_hit", Bit, Green, |now| number(now.hits_data())),
            signal("data_miss", Bit, Red, |now| number(now.activity == Activity::DataCache)),
            signal("data_address", Hexadecimal(32), Green, |now| Value::Number(now.last.access.map(u64::from))),
        ],
    ),
    (
        "bus",
        &[
            signal("acknowledge", Bit, Violet, |now| number(now.transfer.is_some())),
            signal("write", Bit, Violet, |now| number(now.transfer.is_some_and(|word| word.is_write))),
            signal("address", Hexadecimal(32), Violet, |now| {
                Value::Number(now.transfer.map(|word| word.address.into()))
            }),
            signal("data", Hexadecimal(32), Violet, |now| Value::Number(now.transfer.map(|word| word.value.into()))),
        ],
    ),
];

impl Kind {
    pub fn width(self) -> u32 {
        match self {
            Text | Bit => 1,
            Decimal(width) | Signed(width) | Hexadecimal(width) => width,
        }
    }
}
