//! The `rtl` engine for observers. The harness keeps a mirror of the chip's state from its trace pins.

use super::callbacks::Listeners;
use super::interface::{Mirror, RetiredGroup};
use super::{DesignDump, Rtl, build};
use anyhow::Result;
use cezve_cpu::isa::config::Config;
use cezve_cpu::isa::engine::{Counters, Engine, Event, Host, Segment};
use cezve_cpu::isa::faults::{Activity, Fault};
use cezve_cpu::isa::frames::frame_pointer;
use cezve_cpu::isa::layout::FIRMWARE_BIT;
use cezve_cpu::microcode::ROUTINES;
use cezve_cpu::microcode::probe::{FrameChange, Inside, Observable, Probe, Span, Tick};

pub struct Observer {
    pub probe: Probe,
    pub design: Option<DesignDump>,
    /// By routine.
    frame_changes: Vec<Option<FrameChange>>,
}

impl Observer {
    pub fn log_cycle(&mut self, activity: Activity, address: u32) {
        let Some(spans) = &mut self.probe.spans else { return };
        match spans.last_mut() {
            Some(last) if last.activity == activity && activity != Activity::Execute => last.cycles += 1,
            _ => spans.push(Span { activity, cycles: 1, address }),
        }
    }

    /// Returns whether the run stops after the group.
    pub fn end_group(&mut self, group: &RetiredGroup, fault: Fault, after: &Mirror) -> bool {
        let &RetiredGroup { pc, routine, producer, frame, .. } = group;
        if let Some(ticks) = &mut self.probe.ticks {
            let (frame_pointer, end) = (frame_pointer(frame), after.cycle as u32);
            ticks.push(Tick { pc, routine, producer, fault, frame_pointer, end });
        }
        // A monitor's routine calls only if it can't do without the firmware.
        let has_happened = |&change: &_| fault == Fault::None && (change != FrameChange::Call || frame != after.frame);
        let change = self.frame_changes[usize::from(routine)].filter(has_happened);
        change.is_some_and(|change| self.probe.stops_after(change, after.pc, frame_pointer(after.frame)))
            || (fault == Fault::None && self.probe.stops_before(after.pc))
    }
}

pub struct ObservableRtl {
    rtl: Rtl,
    mirror: Box<Mirror>,
    stack_cache_slots: usize,
    observer: Observer,
}

impl ObservableRtl {
    /// With `design`, it dumps every signal there.
    pub fn new(config: &Config, image: &[Segment], design: Option<DesignDump>) -> Result<ObservableRtl> {
        let rtl = Rtl::load(build::library(config, design.is_some())?, config, image)?;
        // SAFETY: it has only numbers.
        let mut mirror = unsafe { Box::<Mirror>::new_zeroed().assume_init() };
        mirror.pc = FIRMWARE_BIT;
        image.iter().for_each(|segment| segment.copy_into(&mut mirror.memory));
        let frame_changes = (0..ROUTINES.len()).map(|number| FrameChange::of(number, config.fpu)).collect();
        let observer = Observer { probe: Probe::default(), design, frame_changes };
        Ok(ObservableRtl { rtl, mirror, stack_cache_slots: config.stack_cache_slots as usize, observer })
    }
}

impl Engine for ObservableRtl {
    fn run(&mut self, host: &mut dyn Host, until: u64, events: Option<&mut Vec<Event>>) {
        let listeners = &mut Listeners { host, events, observer: Some(&mut self.observer) };
        self.rtl.run_for(listeners, Some(&mut self.mirror), until);
        self.observer.design.iter().for_each(DesignDump::end_run);
    }

    fn counters(&self) -> Counters {
        self.rtl.counters()
    }
}

impl Observable for ObservableRtl {
    fn probe(&mut self) -> &mut Probe {
        &mut self.observer.probe
    }

    fn inside(&self) -> Inside<'_> {
        let &Mirror { cycle, pc, stack_pointer, frame, low, ref stack_cache, ref memory } = &*self.mirror;
        Inside { cycle, pc, stack_pointer, frame, low, memory, stack_cache: &stack_cache[..self.stack_cache_slots] }
    }
}
