//! `--profile`: every cycle of the window is charged to an address and to a path of calls. Nothing is sampled.

mod calls;
mod charts;
mod data;
mod flame;
mod fused;
mod page;
mod sites;
mod timeline;

use super::output::{self, unwritable};
use super::{ObservedRun, look};
use crate::inspect::{Chip, Fields, Methods, has_notes};
use anyhow::{Context, Result};
use calls::CallTree;
use cezve_cpu::isa::faults::Fault;
use cezve_cpu::microcode::form_in;
use cezve_cpu::microcode::probe::{FrameChange, Tick};
use data::Data;
use fused::FusedSites;
use sites::Sites;
use std::path::{Path, PathBuf};
use timeline::Timeline;

/// The log is read this often, so that it stays in the host's cache.
const SLICE_CYCLES: u64 = 4096;

fn files_in(folder: &Path) -> [PathBuf; 2] {
    ["index.html", "profile.json"].map(|name| folder.join(name))
}

/// Makes the folder, and returns the files that will be in it.
pub fn prepare_folder(folder: &Path) -> Result<[PathBuf; 2]> {
    std::fs::create_dir_all(folder).with_context(|| unwritable(folder))?;
    Ok(files_in(folder))
}

pub struct Profile {
    sites: Sites,
    fused: FusedSites,
    calls: CallTree,
    timeline: Timeline,
    /// The low bits of the cycle up to which all is charged.
    charged: u32,
}

impl Profile {
    /// `is_at_call` says that the window has opened with a call, which then counts.
    pub fn start(run: &mut ObservedRun, fields: &Fields, methods: &mut Methods, is_at_call: bool) -> Profile {
        let probe = run.engine.probe();
        (probe.ticks, probe.stops_at_switches) = (Some(Vec::new()), true);
        let (chip, mut calls) = (look(run, fields), CallTree::default());
        calls.adopt_stack(chip, methods);
        if is_at_call {
            calls.count_call();
        }
        Profile {
            sites: Sites::default(),
            fused: FusedSites::default(),
            calls,
            timeline: Timeline::start(run, chip),
            charged: chip.state.cycle as u32,
        }
    }

    pub fn next_stop(&self, now: u64) -> u64 {
        self.timeline.next_sample().min(now + SLICE_CYCLES)
    }

    /// Follows a fused instruction through the frames that its bytecodes would have.
    fn charge_fused(&mut self, chip: Chip, tick: &Tick, cycles: u32) {
        let site = self.fused.at(chip, tick.pc);
        let completes = tick.fault == Fault::None && form_in(tick.routine.into()).is_some();
        site.tally.count += u64::from(completes);
        site.tally.cycles += u64::from(cycles);
        let (before, after) =
            if completes { site.frames.split_at(site.frames_before) } else { (&site.frames[..1], &[][..]) };
        before.iter().for_each(|&(distance, pc)| self.calls.go_to(tick.frame_pointer + distance, pc));
        self.calls.charge(cycles);
        after.iter().for_each(|&(distance, pc)| self.calls.go_to(tick.frame_pointer + distance, pc));
    }

    /// Charges what has run since the last stop.
    pub fn follow(&mut self, run: &mut ObservedRun, fields: &Fields, methods: &mut Methods, stop: Option<FrameChange>) {
        let mut ticks = run.engine.probe().ticks.take();
        let chip = look(run, fields);
        let (mut charged, mut frame) = (self.charged, self.calls.frame_pointer());
        let mut frame_since = charged;
        for tick in ticks.iter().flatten() {
            let cycles = tick.end.wrapping_sub(charged);
            if has_notes(tick.pc) {
                self.calls.charge(charged.wrapping_sub(frame_since));
                self.charge_fused(chip, tick, cycles);
                (frame, frame_since) = (self.calls.frame_pointer(), tick.end);
            } else {
                if tick.frame_pointer != frame {
                    self.calls.charge(charged.wrapping_sub(frame_since));
                    self.calls.go_to(tick.frame_pointer, tick.pc);
                    (frame, frame_since) = (tick.frame_pointer, charged);
                }
                self.sites.charge(tick, cycles);
            }
            charged = tick.end;
        }
        self.calls.charge(charged.wrapping_sub(frame_since));
        self.charged = charged;
        self.fused.end_slice(chip);
        if stop == Some(FrameChange::Switch) {
            self.calls.adopt_stack(chip, methods);
        }
        self.timeline.follow(run, chip);
        ticks.iter_mut().for_each(Vec::clear);
        run.engine.probe().ticks = ticks;
    }

    /// Keeps the figures of the classes that are being unloaded apart from those of the next code at their addresses.
    pub fn retire_dead_code(&mut self, chip: Chip, methods: &mut Methods) {
        let mut retire = |pc: &mut u32| methods.retire(chip, pc);
        self.sites.readdress(&mut retire);
        self.calls.readdress(&mut retire);
        for site in &mut self.fused.all {
            retire(&mut site.principal);
            site.path.iter_mut().for_each(|step| retire(&mut step.bytecode.pc));
        }
    }

    /// Writes the page and its data, and returns the page's path.
    pub fn finish(
        mut self,
        run: &mut ObservedRun,
        fields: &Fields,
        methods: &mut Methods,
        program: String,
        folder: &Path,
    ) -> Result<PathBuf> {
        self.follow(run, fields, methods, None);
        run.engine.probe().ticks = None;
        let (chip, stats) = (look(run, fields), run.stats());
        self.timeline.finish(run, chip);
        let data = Data::new(program, stats, self, chip, methods);
        let [page, json] = files_in(folder);
        output::write(&json, &(serde_json::to_string(&data)? + "\n"))?;
        output::write(&page, &page::html(&data)?)?;
        Ok(page)
    }
}
