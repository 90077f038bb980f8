//! Counts and cycles for each fused instruction, with what its notes said when it first ran.

use super::sites::Tally;
use crate::inspect::{Chip, Record, Step};
use cezve_cpu::isa::frames::frame_pointer;
use cezve_cpu::isa::layout::ADDRESS_MASK;

pub struct FusedSite {
    pub path: Vec<Step>,
    /// The bytecode that its cycles belong to.
    pub principal: u32,
    /// The frames that its path goes through: each one's distance from the fused frame, and its first bytecode there.
    pub frames: Vec<(u32, u32)>,
    /// How many of those frames it has come to at its principal bytecode.
    pub frames_before: usize,
    /// It counts the times that it has completed, and the cycles of its faults too.
    pub tally: Tally,
}

impl FusedSite {
    fn read(chip: Chip, pc: u32) -> FusedSite {
        let record = Record::at(chip, pc);
        let (path, own) = (record.path(), record.frames(0).last().map_or(0, |frame| frame_pointer(frame.0)));
        let before = record.principal(pc, &path).map_or(0, |index| index + 1);
        let steps = Vec::from_iter([record.start()].into_iter().chain(path.iter().copied()));
        let frames = |steps: &[Step]| {
            let runs = steps.chunk_by(|first, second| first.frame == second.frame);
            Vec::from_iter(runs.map(|run| (run[0].frame - own, run[0].bytecode.pc)))
        };
        let (principal, frames_before) = (steps[before].bytecode.pc, frames(&steps[..=before]).len());
        FusedSite { path, principal, frames: frames(&steps), frames_before, tally: Tally::default() }
    }
}

pub struct FusedSites {
    pub all: Vec<FusedSite>,
    /// For each word of memory, 1 more than the index of the instruction that starts in it, or 0.
    indices: Vec<u32>,
    code_reuses: u32,
}

impl Default for FusedSites {
    fn default() -> FusedSites {
        FusedSites { all: Vec::new(), indices: vec![0; ADDRESS_MASK as usize / 4 + 1], code_reuses: 0 }
    }
}

impl FusedSites {
    /// The optimiser takes longer to write new code over old than a slice of the profile lasts.
    pub fn end_slice(&mut self, chip: Chip) {
        if std::mem::replace(&mut self.code_reuses, chip.code_reuses()) != self.code_reuses {
            self.indices = FusedSites::default().indices;
        }
    }

    #[inline]
    pub fn at(&mut self, chip: Chip, pc: u32) -> &mut FusedSite {
        let index = &mut self.indices[(pc & ADDRESS_MASK) as usize / 4];
        if *index == 0 {
            self.all.push(FusedSite::read(chip, pc));
            *index = self.all.len() as u32;
        }
        &mut self.all[*index as usize - 1]
    }
}
