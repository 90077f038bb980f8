//! Counts and cycles for each group at each address.

use cezve_cpu::isa::faults::Fault;
use cezve_cpu::isa::retirement::Bytecodes;
use cezve_cpu::microcode::bytecodes_in;
use cezve_cpu::microcode::probe::Tick;
use std::collections::HashMap;

/// Nearly all ticks find their site among so many recent ones, which is many times quicker than a map.
const RECENT: usize = 1 << 14;

/// A group's address and what it was, packed for one comparison.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Site(u64);

impl Site {
    #[inline]
    fn of(tick: &Tick) -> Site {
        let what = u64::from(tick.routine) | (u64::from(tick.producer) << 16) | ((tick.fault as u64) << 24);
        Site(u64::from(tick.pc) | (what << 32))
    }

    pub fn pc(self) -> u32 {
        self.0 as u32
    }

    pub fn bytecodes(self) -> Bytecodes {
        let (routine, producer) = ((self.0 >> 32) as u16, (self.0 >> 48) as u8);
        bytecodes_in(routine.into(), (producer != 0).then_some(producer))
    }

    pub fn fault(self) -> Fault {
        Fault::ALL[(self.0 >> 56) as usize]
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub count: u64,
    pub cycles: u64,
}

pub struct Sites {
    recent: Box<[(Site, Tally); RECENT]>,
    older: HashMap<Site, Tally>,
    set_aside: Vec<(Site, Tally)>,
}

impl Default for Sites {
    fn default() -> Sites {
        let Ok(recent) = vec![Default::default(); RECENT].try_into() else { unreachable!("the size is the type's") };
        Sites { recent, older: HashMap::new(), set_aside: Vec::new() }
    }
}

impl Sites {
    #[inline]
    pub fn charge(&mut self, tick: &Tick, cycles: u32) {
        let (site, index) = (Site::of(tick), tick.pc as usize % RECENT);
        if self.recent[index].0 != site {
            self.replace(index, site);
        }
        let tally = &mut self.recent[index].1;
        tally.count += 1;
        tally.cycles += u64::from(cycles);
    }

    #[cold]
    fn replace(&mut self, index: usize, new: Site) {
        let (site, Tally { count, cycles }) = std::mem::replace(&mut self.recent[index], (new, Tally::default()));
        if count > 0 {
            let tally = self.older.entry(site).or_default();
            *tally = Tally { count: tally.count + count, cycles: tally.cycles + cycles };
        }
    }

    fn flush(&mut self) {
        (0..RECENT).for_each(|index| self.replace(index, Site::default()));
    }

    /// Sets those aside whose addresses `change` replaces.
    pub fn readdress(&mut self, mut change: impl FnMut(&mut u32)) {
        self.flush();
        self.older.retain(|site, tally| {
            let mut pc = site.pc();
            change(&mut pc);
            let changed = Site(site.0 - u64::from(site.pc()) + u64::from(pc));
            self.set_aside.extend((changed != *site).then_some((changed, *tally)));
            changed == *site
        });
    }

    pub fn into_tallies(mut self) -> impl Iterator<Item = (Site, Tally)> {
        self.flush();
        self.older.into_iter().chain(self.set_aside)
    }
}
