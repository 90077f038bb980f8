//! Which parts of the machine a set of runs has reached.

use crate::engine::Stats;
use cezve_cpu::isa::config::Config;
use cezve_cpu::isa::faults::Activity;
use cezve_cpu::isa::frames::frame_pointer;
use cezve_cpu::isa::fused::FORMS;
use cezve_cpu::isa::layout::FIRMWARE_BIT;
use cezve_cpu::isa::opcodes::{FIRST_FIRMWARE_ONLY, OPCODES};
use cezve_cpu::isa::retirement::Retirement;
use cezve_cpu::isa::traps::Trap;
use cezve_cpu::microcode::folding::folds;
use cezve_cpu::microcode::{routine_name, routine_of, routine_on};
use cezve_cpu::snake_case;
use std::collections::BTreeSet;

/// Opcodes and pairs count outside the firmware only.
#[derive(Clone)]
pub struct Coverage {
    opcodes: [bool; OPCODES.len()],
    /// By the two opcodes that were neighbours in a group.
    pairs: Vec<[bool; OPCODES.len()]>,
    forms: [bool; FORMS.len()],
    traps: [bool; Trap::ALL.len()],
    stalls: BTreeSet<String>,
}

/// One kind of thing to reach.
pub struct Reach {
    pub kind: &'static str,
    pub reached: usize,
    pub missed: Vec<String>,
}

impl Default for Coverage {
    fn default() -> Self {
        Coverage {
            opcodes: [false; _],
            pairs: vec![[false; _]; OPCODES.len()],
            forms: [false; _],
            traps: [false; _],
            stalls: BTreeSet::new(),
        }
    }
}

fn reach(kind: &'static str, all: impl Iterator<Item = (String, bool)>) -> Reach {
    let (reached, missed): (Vec<_>, Vec<_>) = all.partition(|item| item.1);
    Reach { kind, reached: reached.len(), missed: missed.into_iter().map(|item| item.0).collect() }
}

impl Coverage {
    pub(crate) fn record(&mut self, group: &Retirement, has_fpu: bool) {
        if group.fault.postpones() {
            return;
        }
        if let Some(trap) = routine_on(routine_of(group), has_fpu).trap
            && frame_pointer(group.frame) >= group.stack_pointer
        {
            self.traps[trap as usize] = true;
        }
        group.form.into_iter().for_each(|form| self.forms[usize::from(form)] = true);
        if (group.pc & FIRMWARE_BIT) == 0 {
            group.bytecodes.iter().for_each(|&code| self.opcodes[usize::from(code)] = true);
            for pair in group.bytecodes.windows(2) {
                self.pairs[usize::from(pair[0])][usize::from(pair[1])] = true;
            }
        }
    }

    pub(crate) fn record_stalls(&mut self, stats: &Stats) {
        let stack_cache = [("spill", stats.stack_cache.spills), ("fill", stats.stack_cache.fills)];
        let all = stats.stall_cycles.iter().map(|(cause, cycles)| (cause.as_str(), *cycles)).chain(stack_cache);
        self.stalls.extend(all.filter(|stall| stall.1 > 0).map(|stall| stall.0.into()));
    }

    pub fn merge(&mut self, other: &Coverage) {
        let own = self.pairs.as_flattened_mut().iter_mut().chain(&mut self.opcodes).chain(&mut self.traps);
        let others = other.pairs.as_flattened().iter().chain(&other.opcodes).chain(&other.traps);
        own.chain(&mut self.forms).zip(others.chain(&other.forms)).for_each(|(own, other)| *own |= other);
        self.stalls.extend(other.stalls.iter().cloned());
    }

    pub fn summary(&self) -> [Reach; 5] {
        let opcodes = 0..usize::from(FIRST_FIRMWARE_ONLY);
        let pairs = opcodes.clone().flat_map(|first| opcodes.clone().map(move |second| (first, second)));
        let config = Config::default();
        let pairs = pairs.filter(|&(first, second)| folds(first, second, &config));
        let name_pair =
            |(first, second)| (format!("{}+{}", routine_name(first), routine_name(second)), self.pairs[first][second]);
        // A generated program has one thread, its classes verify, and it finds the machine started.
        let is_reachable = |trap: &&Trap| !matches!(trap, Trap::Reset | Trap::Start | Trap::IllegalOpcode);
        let traps = Trap::ALL.iter().filter(is_reachable);
        let forms =
            FORMS.iter().zip(self.forms).filter_map(|(form, ran)| Some((form.as_ref()?.name.to_lowercase(), ran)));
        let stalls = Activity::ALL.iter().filter(|activity| **activity != Activity::Execute).map(snake_case);
        let stalls = stalls.chain(["spill", "fill"].map(String::from));
        [
            reach("opcodes", opcodes.clone().map(|opcode| (routine_name(opcode), self.opcodes[opcode]))),
            reach("folded pairs", pairs.map(name_pair)),
            reach("fused forms", forms),
            reach("traps", traps.map(|trap| (snake_case(trap), self.traps[*trap as usize]))),
            reach("stalls", stalls.map(|cause| (cause.clone(), self.stalls.contains(&cause)))),
        ]
    }
}
