//! Runs one group, and keeps all that a waveform or a trace shows of it.

use super::{ObservedRun, look};
use crate::inspect::{Fields, Slot};
use anyhow::{Context as _, Result};
use cezve_cpu::isa::engine::{Event, Transfer};
use cezve_cpu::isa::layout::serves_program;
use cezve_cpu::isa::mailbox::Phase;
use cezve_cpu::isa::retirement::Retirement;
use cezve_cpu::microcode::probe::Span;
use std::ops::Range;

/// The state in which a group starts.
#[derive(Clone, Copy)]
pub struct Context {
    pub thread: u32,
    pub phase: Phase,
    /// As a link holds one.
    pub frame: u32,
    pub top: Slot,
}

pub struct RecordedGroup {
    /// From the end of the group before, until its own bubbles have passed.
    pub cycles: Range<u64>,
    pub before: Context,
    pub retirement: Retirement,
    pub spans: Vec<Span>,
    pub transfers: Vec<Transfer>,
}

impl RecordedGroup {
    /// If the host has failed, the group has run all the same, and the failure comes with it.
    pub fn take(
        run: &mut ObservedRun,
        fields: &Fields,
        events: &mut Vec<Event>,
    ) -> Result<(RecordedGroup, Result<()>)> {
        let chip = look(run, fields);
        let phase = match run.mailbox.phases.current() {
            Phase::Program if !serves_program(chip.state.pc) => Phase::Trap,
            phase => phase,
        };
        let top = chip.slot(chip.state.stack_pointer.wrapping_sub(1));
        let before = Context { thread: chip.thread(), phase, frame: chip.state.frame, top };
        let start = chip.state.cycle;
        events.clear();
        run.engine.probe().spans = Some(Vec::new());
        let outcome = run.advance(start + 1, Some(events)).map(drop);
        let spans = run.engine.probe().spans.take().unwrap_or_default();
        let retirement_of =
            |event: &Event| if let Event::Retirement(retirement) = event { Some(*retirement) } else { None };
        let retirement = events.iter().rev().find_map(retirement_of).context("the pipeline is stuck")?;
        let transfer_of = |event: &Event| if let Event::Transfer(transfer) = event { Some(*transfer) } else { None };
        let transfers = events.iter().filter_map(transfer_of).collect();
        Ok((RecordedGroup { cycles: start..run.engine.inside().cycle, before, retirement, spans, transfers }, outcome))
    }
}
