//! The firmware's methods whose calls the reference VM must know of, and those calls while they last.

use crate::inspect::{Chip, Slot, observed_entry};
use anyhow::Result;
use cezve_cpu::isa::frames::{first_argument, frame_pointer};
use cezve_cpu::isa::layout::CODE_TARGET;
use cezve_firmware::Symbols;
use cezve_reference::Reading;

/// A firmware method whose calls matter.
#[derive(Clone, Copy)]
pub enum Watch {
    Reading(Reading),
    StackExhaustion,
    /// It takes the error's message.
    MemoryExhaustion,
    /// It takes an object's address during a collection, and returns the new one.
    Destination,
    /// It takes the number of the thread that runs next.
    Switch,
}

const WATCHES: [(&str, Watch); 18] = [
    ("@IdentityHash", Watch::Reading(Reading::IdentityHash)),
    ("@NanoTime", Watch::Reading(Reading::NanoTime)),
    ("@CurrentTimeMillis", Watch::Reading(Reading::CurrentTimeMillis)),
    ("@TotalMemory", Watch::Reading(Reading::TotalMemory)),
    ("@MostDirectBytes", Watch::Reading(Reading::TotalMemory)),
    ("@Allocated", Watch::Reading(Reading::Allocated)),
    ("@FreeMemory", Watch::Reading(Reading::FreeMemory)),
    ("@Figure", Watch::Reading(Reading::Figure)),
    ("@ThreadStarted", Watch::Reading(Reading::ThreadStarted)),
    ("@Referent", Watch::Reading(Reading::ClearedReference)),
    ("@TakeCleared", Watch::Reading(Reading::QueuedReference)),
    ("@HasCleared", Watch::Reading(Reading::HasCleared)),
    ("@Device", Watch::Reading(Reading::Device)),
    ("@Switch", Watch::Switch),
    ("@StackExhausted", Watch::StackExhaustion),
    ("@MemoryExhausted", Watch::MemoryExhaustion),
    ("@Destination", Watch::Destination),
    ("@Promotion", Watch::Destination),
];

struct Call {
    watch: Watch,
    frame: u32,
    /// Its stack may move while it allocates.
    stack_bottom: u32,
    argument: u32,
}

/// A watched call that has returned.
pub struct Returned {
    pub watch: Watch,
    pub argument: u32,
    /// The second slot counts only for a long.
    pub result: [Slot; 2],
}

pub struct Watches {
    entries: Vec<(u32, Watch)>,
    calls: Vec<Call>,
}

impl Watches {
    pub fn new(symbols: &Symbols, chip: Chip) -> Result<Watches> {
        let target = |entry: u32| chip.word(entry - CODE_TARGET);
        let entries = WATCHES.iter().map(|&(name, watch)| Ok((target(observed_entry(symbols, name)?), watch)));
        Ok(Watches { entries: entries.collect::<Result<_>>()?, calls: Vec::new() })
    }

    pub fn at(&self, entry: u32) -> Option<Watch> {
        self.entries.iter().find(|known| known.0 == entry).map(|known| known.1)
    }

    /// Waits for the result of the method that has just been entered.
    pub fn await_result(&mut self, chip: Chip, watch: Watch) {
        let (frame, stack_bottom, argument) = (chip.state.frame, chip.stack_bottom(), chip.argument());
        self.calls.push(Call { watch, frame, stack_bottom, argument });
    }

    /// No watched call blocks, so a switch of stacks within one is a move of its own.
    pub fn follow_stack(&mut self, chip: Chip) {
        let bottom = chip.stack_bottom();
        for call in &mut self.calls {
            let distance = bottom.wrapping_sub(std::mem::replace(&mut call.stack_bottom, bottom));
            call.frame = call.frame.wrapping_add(distance);
        }
    }

    /// The call that has just returned, if one has.
    pub fn take_returned(&mut self, chip: Chip) -> Option<Returned> {
        let Call { watch, frame, argument, .. } =
            self.calls.pop_if(|call| frame_pointer(call.frame) > chip.frame_pointer())?;
        Some(Returned { watch, argument, result: [0, 1].map(|word| chip.slot(first_argument(frame) + word)) })
    }
}
