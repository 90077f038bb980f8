//! A plain software JVM that reads like the specification. It judges the chip, so it shares nothing with it but
//! the class-file parser: it has its own loader, heap, collector and natives, and the host's arithmetic.
//!
//! Section numbers are those of the Java Virtual Machine Specification.

mod boot;
mod class;
mod collector;
mod dynamic;
mod environment;
mod exceptions;
mod frame;
mod heap;
mod initialisation;
mod interpreter;
mod launcher;
mod loading;
mod natives;
mod resolution;
mod strings;
mod value;

pub use class::{Class, ClassId, Classes, Field, Method};
pub use environment::{Environment, Exhaustion, Halt, Options, Place, Reading, Totals, View};
pub use frame::Frame;
pub use heap::{Heap, Object, Reference};
pub use launcher::run;
pub use value::{Value, size_of_type};

use std::collections::HashMap;
use std::rc::Rc;

/// How an instruction or a method completes abruptly.
#[derive(Debug)]
enum Abrupt {
    Throw(Reference),
    Halt(Halt),
}

impl From<Halt> for Abrupt {
    fn from(halt: Halt) -> Abrupt {
        Abrupt::Halt(halt)
    }
}

impl From<cezve_classfile::FormatError> for Abrupt {
    fn from(error: cezve_classfile::FormatError) -> Abrupt {
        malformed(error)
    }
}

/// For what verification would have refused.
fn malformed(what: impl ToString) -> Abrupt {
    Abrupt::Halt(Halt::Malformed(what.to_string()))
}

type Result<T = ()> = std::result::Result<T, Abrupt>;

struct Vm<'a> {
    environment: &'a mut dyn Environment,
    options: &'a Options,
    classes: Classes,
    heap: Heap,
    frames: Vec<Frame>,
    /// The slots of all frames together.
    stack_slots: usize,
    /// How many calls from Rust into Java are in progress.
    upcalls: usize,
    /// Objects that only Rust code holds while Java runs.
    pinned: Vec<Reference>,
    interned: HashMap<Vec<u16>, Reference>,
    /// By the address of its method and its offset, what each `invokedynamic` was linked to.
    call_sites: HashMap<(*const Method, usize), Rc<Method>>,
    thread: Option<Reference>,
    next_thread_id: i64,
    /// Nanoseconds spent asleep. The rest of the clock is a nanosecond for each bytecode.
    slept: i64,
    /// Limits are lifted while the error that reports one is constructed.
    is_exhausted: bool,
    /// The environment sees only what happens after booting.
    is_booted: bool,
    totals: Totals,
}
