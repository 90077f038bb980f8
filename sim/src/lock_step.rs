//! Runs a program on two engines, and compares every retirement and bus transfer.

use crate::{Ending, Run};
use anyhow::Result;
use cezve_cpu::control::Fault;
use cezve_cpu::engine::Event;
use cezve_cpu::layout::{ADDRESS_MASK, FIRMWARE_BIT};
use cezve_cpu::microcode::routine_name;
use cezve_cpu::snake_case;
use std::fmt::{self, Display, Formatter};

/// Each engine runs this long before the two are compared.
const SLICE_CYCLES: u64 = 20_000;
const EVENTS_OF_CONTEXT: usize = 12;

#[derive(Debug, Default)]
pub struct Agreement {
    pub retirements: u64,
    pub transfers: u64,
}

#[derive(Debug)]
pub struct Divergence {
    /// The last events on which the engines agreed.
    pub before: Vec<Event>,
    /// What each did next; nothing if its run had ended.
    pub next: [Option<Event>; 2],
}

#[derive(Debug)]
pub enum Verdict {
    Agreed(Agreement, Ending),
    Diverged(Box<Divergence>),
}

pub fn compare(runs: &mut [Run; 2], max_cycles: Option<u64>) -> Result<Verdict> {
    let limit = max_cycles.unwrap_or(u64::MAX);
    let (mut agreement, mut before) = (Agreement::default(), Vec::new());
    let mut events = [Vec::new(), Vec::new()];
    let mut until = 0;
    loop {
        until = limit.min(until + SLICE_CYCLES);
        let statuses = [runs[0].advance(until, Some(&mut events[0]))?, runs[1].advance(until, Some(&mut events[1]))?];
        let equal = events[0].iter().zip(&events[1]).take_while(|(first, second)| first == second).count();
        let transfers = events[0][..equal].iter().filter(|event| matches!(event, Event::Transfer(_))).count();
        agreement.transfers += transfers as u64;
        agreement.retirements += (equal - transfers) as u64;
        before.extend(&events[0][equal.saturating_sub(EVENTS_OF_CONTEXT)..equal]);
        before.drain(..before.len().saturating_sub(EVENTS_OF_CONTEXT));
        events.iter_mut().for_each(|pending| drop(pending.drain(..equal)));
        let next = [events[0].first().copied(), events[1].first().copied()];
        // A slice may leave one engine a retirement ahead, but not once the other has ended.
        let is_stranded =
            |engine: usize| next[engine].is_some() && (statuses[1 - engine].is_some() || next[1 - engine].is_some());
        match statuses {
            _ if is_stranded(0) || is_stranded(1) => {
                return Ok(Verdict::Diverged(Box::new(Divergence { before, next })));
            }
            [Some(status), Some(_)] => return Ok(Verdict::Agreed(agreement, Ending::Exit(status))),
            _ if until == limit => return Ok(Verdict::Agreed(agreement, Ending::OutOfCycles)),
            _ => {}
        }
    }
}

/// An event on one line.
pub struct Described(pub Option<Event>);

impl Display for Described {
    fn fmt(&self, line: &mut Formatter) -> fmt::Result {
        match self.0 {
            None => write!(line, "the run has ended"),
            Some(Event::Transfer(transfer)) => {
                let verb = if transfer.is_write { "writes" } else { "reads" };
                write!(line, "cycle {}: bus {verb} {:#010x} at {:#x}", transfer.cycle, transfer.value, transfer.address)
            }
            Some(Event::Retirement(group)) => {
                let place = if group.pc & FIRMWARE_BIT == 0 { "" } else { "firmware " };
                let (name, fold) = (routine_name(group.routine.into()), if group.folded { " (folded)" } else { "" });
                write!(
                    line,
                    "cycle {}: {name}{fold} at {place}{:#x}, sp {}",
                    group.cycle,
                    group.pc & ADDRESS_MASK,
                    group.stack_pointer
                )?;
                if let Some(slot) = group.written {
                    let kind = if slot.is_reference { "reference " } else { "" };
                    write!(line, ", slot {} = {kind}{:#x}", slot.index, slot.value)?;
                }
                if let Some(store) = group.stored {
                    write!(line, ", stores {:#x} at {:#x}", store.value, store.address)?;
                }
                if group.fault != Fault::None {
                    write!(line, ", fault {}", snake_case(group.fault))?;
                }
                Ok(())
            }
        }
    }
}
