//! What each stage holds in each cycle, worked out from what the last stage does.
//!
//! The pipeline is rigid: whatever is N stages before the last arrives there after N cycles without a stall. Work
//! that a branch or a fault will discard arrives as a bubble, and is shown as one all along.

use crate::inspect::Place;
use crate::observe::recorded_group::RecordedGroup;
use cezve_cpu::isa::engine::Transfer;
use cezve_cpu::isa::faults::{Activity, Fault};
use cezve_cpu::isa::retirement::Bytecodes;
use cezve_cpu::microcode::control::Access;
use cezve_cpu::microcode::{group_name, routine_of, routine_on};
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

pub const STAGES: usize = 6;
const BUBBLE: &str = "-";

/// A group with the names under which the stages show it.
pub struct StagedGroup {
    pub recorded: RecordedGroup,
    pub place: Rc<Place>,
    mnemonic: Rc<str>,
    /// A fault's routine comes from the ROM alone.
    pub is_fetched: bool,
    /// The next group follows it in memory, so that fetch holds that while decode steps through this one.
    falls_through: bool,
}

/// A micro-op or a bubble on its way through the stages.
pub struct Passenger {
    pub group: Rc<StagedGroup>,
    /// The cycle in which it leaves the last stage, and what that does then.
    cycle: u64,
    activity: Activity,
    /// What holds it there before, and for how long.
    stall: Option<(Activity, u64)>,
    /// It commits, or it takes a fault.
    is_real: bool,
    /// Decode takes its group from fetch.
    is_first: bool,
    /// The address of its access to memory or a device.
    pub access: Option<u32>,
}

/// One cycle.
pub struct Picture<'a> {
    pub cycle: u64,
    /// From fetch to commit.
    pub stages: [&'a str; STAGES],
    pub activity: Activity,
    pub last: &'a Passenger,
    /// In the last stage, a group's first micro-op commits.
    pub starts_group: bool,
    pub transfer: Option<&'a Transfer>,
}

impl Passenger {
    fn mnemonic(&self) -> &str {
        if self.is_real { &self.group.mnemonic } else { BUBBLE }
    }

    pub fn has_stalled(&self) -> bool {
        self.stall.is_some()
    }
}

#[derive(Default)]
pub struct Pipeline {
    has_fpu: bool,
    /// From the last stage back.
    passengers: VecDeque<Passenger>,
    mnemonics: HashMap<(Bytecodes, Fault), Rc<str>>,
}

impl Pipeline {
    pub fn new(has_fpu: bool) -> Pipeline {
        Pipeline { has_fpu, ..Pipeline::default() }
    }

    fn group_of(&mut self, place: Rc<Place>, fused_name: Option<String>, recorded: RecordedGroup) -> StagedGroup {
        let retired = recorded.retirement;
        let mnemonic = match retired.fault {
            Fault::Fetch => "(miss)".into(),
            Fault::Reset => BUBBLE.into(),
            _ if let Some(name) = fused_name => name.into(),
            _ => {
                let mnemonic = self.mnemonics.entry((retired.bytecodes, retired.recovery));
                Rc::clone(mnemonic.or_insert_with(|| group_name(&retired, "+").into()))
            }
        };
        let redirects = routine_on(routine_of(&retired), self.has_fpu).jumps();
        let falls_through = retired.fault == Fault::None && !redirects && retired.cycle + 1 == recorded.cycles.end;
        StagedGroup { recorded, place, mnemonic, is_fetched: retired.recovery == Fault::None, falls_through }
    }

    pub fn push(&mut self, place: Rc<Place>, fused_name: Option<String>, recorded: RecordedGroup) {
        let group = Rc::new(self.group_of(place, fused_name, recorded));
        let (retired, mut cycle) = (&group.recorded.retirement, group.recorded.cycles.start);
        let steps = routine_on(routine_of(retired), self.has_fpu).steps();
        let (mut next_step, mut stall, mut is_first) = (0, None, group.is_fetched);
        let mut activities =
            group.recorded.spans.iter().flat_map(|span| std::iter::repeat_n(span, span.cycles as usize)).peekable();
        while let Some(&span) = activities.next() {
            let activity = span.activity;
            if matches!(activity, Activity::Execute | Activity::LoadUse | Activity::Branch | Activity::Flush) {
                let step = steps.get(next_step).filter(|_| activity == Activity::Execute);
                let access = step.filter(|step| step.access != Access::Nothing).map(|_| span.address);
                if let Some(step) = step {
                    let is_taken = activities.peek().is_some_and(|next| next.activity == Activity::Branch);
                    next_step = if is_taken { step.target.into() } else { next_step + 1 };
                }
                let (group, is_real) = (group.clone(), step.is_some() || cycle == retired.cycle);
                let (stall, is_first) = (stall.take(), std::mem::take(&mut is_first));
                self.passengers.push_back(Passenger { group, cycle, activity, stall, is_real, is_first, access });
            } else {
                stall.get_or_insert((activity, 0)).1 += 1;
            }
            cycle += 1;
        }
    }

    fn stages(&self) -> [&str; STAGES] {
        let at = |index: usize| self.passengers.get(index);
        let mut stages = std::array::from_fn(|stage| at(STAGES - 1 - stage).map_or(BUBBLE, Passenger::mnemonic));
        // A group waits for a late result in decode, and sends a bubble ahead.
        let decoded = at(STAGES - 2);
        if let Some(waiting) = decoded.filter(|decoded| decoded.activity == Activity::LoadUse) {
            stages[1] = &waiting.group.mnemonic;
        }
        let mut coming = self.passengers.iter().skip(STAGES - 1);
        let fetched = match decoded {
            Some(decoded) if decoded.group.falls_through => coming.find(|next| next.is_first),
            _ => coming.next().filter(|next| next.is_first),
        };
        stages[0] = fetched.map_or(BUBBLE, |fetched| &fetched.group.mnemonic);
        stages
    }

    /// Whether enough has arrived to tell what every stage holds until the oldest passenger leaves.
    pub fn is_known(&self) -> bool {
        let ends = self.passengers.get(STAGES - 2).zip(self.passengers.back());
        ends.is_some_and(|(decoded, newest)| !Rc::ptr_eq(&decoded.group, &newest.group))
    }

    /// The cycles until the oldest passenger has left, if there is one.
    pub fn pictures(&self) -> Option<impl Iterator<Item = Picture<'_>>> {
        let (last, stages) = (self.passengers.front()?, self.stages());
        let (stall, stalled) = last.stall.unwrap_or((last.activity, 0));
        let spans = &last.group.recorded.spans;
        let waits = spans.first().is_some_and(|span| span.activity == Activity::LoadUse);
        let is_first =
            last.cycle - stalled == last.group.recorded.cycles.start + u64::from(waits) && last.group.is_fetched;
        Some((last.cycle - stalled..=last.cycle).map(move |cycle| Picture {
            cycle,
            stages,
            activity: if cycle < last.cycle { stall } else { last.activity },
            last,
            starts_group: is_first && cycle == last.cycle && last.activity == Activity::Execute,
            transfer: last.group.recorded.transfers.iter().find(|transfer| transfer.cycle == cycle),
        }))
    }

    pub fn pop(&mut self) {
        self.passengers.pop_front();
    }
}
