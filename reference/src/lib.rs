//! A plain software JVM that reads like the specification. It judges the chip, so it shares nothing with it but
//! the class-file parser: it has its own loader, heap, collector, threads and natives, and the host's arithmetic.
//! It runs the same library: `java.base`, and the classes in `cezve.library` that complete that.
//!
//! Section numbers are those of the Java Virtual Machine Specification.

mod access;
mod boot;
mod class;
mod collector;
mod dynamic;
mod environment;
mod exceptions;
pub mod format;
mod frame;
mod heap;
mod initialisation;
mod interpreter;
mod launcher;
mod loading;
mod natives;
mod preparation;
mod resolution;
mod strings;
mod threads;
mod unloading;
mod user_classes;
mod value;
mod verifier;
mod weak;

pub use class::{Class, ClassId, Classes, Field, Method};
pub use environment::{Environment, Exhaustion, Halt, Intervention, Options, Place, Reading, Totals, View};
pub use frame::Frame;
pub use heap::{Heap, Object, Reference};
pub use launcher::run;
pub use value::{Value, size_of_type};

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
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

/// For what verification should have refused.
fn malformed(what: impl ToString) -> Abrupt {
    Abrupt::Halt(Halt::Malformed(what.to_string()))
}

type Result<T = ()> = std::result::Result<T, Abrupt>;

struct Vm<'a> {
    environment: &'a RefCell<dyn Environment + 'a>,
    options: &'a Options,
    classes: Classes,
    heap: Heap,
    weak: weak::WeakReferences,
    threads: threads::Threads<'a>,
    /// The running thread's.
    context: threads::Context,
    interned: HashMap<Vec<u16>, Reference>,
    /// Those of them that are roots.
    lasting_strings: HashSet<Reference>,
    /// What each dynamic or polymorphic call was linked to.
    call_sites: HashMap<dynamic::Site, Rc<Method>>,
    /// The `Link` of each that the JDK has linked. The caller's class keeps it alive.
    links: HashMap<dynamic::Site, Reference>,
    /// Nanoseconds during which all threads slept.
    slept: i64,
    /// Limits are lifted while the error that reports one is constructed.
    is_exhausted: bool,
    /// The environment sees only what happens after booting.
    is_booted: bool,
    takes_preview: bool,
    totals: Totals,
}

impl<'a> Vm<'a> {
    fn new(options: &'a Options, environment: &'a RefCell<dyn Environment + 'a>) -> Vm<'a> {
        let (classes, heap, threads, context, interned, call_sites, slept, is_exhausted, is_booted, totals) =
            Default::default();
        Vm {
            environment,
            options,
            classes,
            heap,
            weak: Default::default(),
            threads,
            context,
            interned,
            call_sites,
            slept,
            is_exhausted,
            is_booted,
            lasting_strings: HashSet::new(),
            takes_preview: false,
            links: HashMap::new(),
            totals,
        }
    }
}
