//! What the tracker tells the checker of the chip.

use super::moves::Moves;
use crate::inspect::{FrameState, Method};
use cezve_reference::{Exhaustion, Reading};
use std::collections::VecDeque;
use std::rc::Rc;

/// A group of the application's that is about to run, for the first time since it was reached. Each bytecode of a fused
/// instruction is one.
pub struct Checkpoint {
    pub method: Rc<Method>,
    pub offset: usize,
    /// The offsets of the group's other bytecodes.
    pub rest: VecDeque<usize>,
    /// Fused code has none before the second bytecode of an instruction.
    pub state: Option<FrameState>,
    pub cycle: u64,
}

/// Where the alarm stopped a thread: at a bytecode that had been started so many times since the last stop.
pub struct Interruption {
    pub method: Rc<Method>,
    pub offset: usize,
    pub executions: u32,
    /// At its last execution it had been linked, and was about to be tried again.
    pub is_linked: bool,
}

pub enum Stop {
    Checkpoint(Checkpoint),
    /// To the thread with a number. Without an interruption, the last one blocked, yielded or ended.
    Switch(usize, Option<Interruption>),
}

/// Where the stack or heap ran out: at the last of some executions of a bytecode since the last stop.
pub struct Failure {
    pub what: Exhaustion,
    pub method: Rc<Method>,
    pub offset: usize,
    pub executions: u64,
}

/// What happened on the way to a stop.
#[derive(Default)]
pub struct Interlude {
    pub readings: VecDeque<(Reading, i64)>,
    pub failures: Vec<Failure>,
    pub moves: Vec<Moves>,
}
