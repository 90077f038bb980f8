//! The groups that the firmware is preparing for another try, which the reference VM runs only once.

use crate::inspect::Chip;
use std::collections::HashMap;

/// A group in a frame. A stack may move, but a frame's depth in it stays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Attempt {
    depth: u32,
    pc: u32,
}

impl Attempt {
    pub fn new(chip: Chip, frame_pointer: u32, pc: u32) -> Attempt {
        Attempt { depth: frame_pointer.wrapping_sub(chip.stack_bottom()), pc }
    }
}

#[derive(Default)]
pub struct Retries {
    thread: usize,
    /// The running thread's, innermost last.
    pending: Vec<Attempt>,
    /// The pending attempts of each thread that is not running.
    suspended: HashMap<usize, Vec<Attempt>>,
}

impl Retries {
    pub fn switch_to(&mut self, thread: usize) {
        self.suspended.insert(std::mem::replace(&mut self.thread, thread), std::mem::take(&mut self.pending));
        self.pending = self.suspended.remove(&thread).unwrap_or_default();
    }

    /// Whether a group has been sent back for another try.
    pub fn is_pending(&self, attempt: Attempt) -> bool {
        self.pending.contains(&attempt)
    }

    /// Notes that a group starts, and returns whether that is its first try.
    pub fn start(&mut self, here: Attempt, may_retry: bool) -> bool {
        if self.pending.is_empty() && !may_retry {
            return true;
        }
        let mut is_first = true;
        while let Some(attempt) = self.pending.pop_if(|attempt| attempt.depth >= here.depth) {
            is_first &= attempt != here;
        }
        if may_retry {
            self.pending.push(here);
        }
        is_first
    }
}
