//! Natives of the runtime and the clocks.

use super::{DONE, Outcome, UNKNOWN, give};
use crate::Value::{self, Int, Long};
use crate::{ClassId, Halt, Reading, Vm};

/// A run starts at the first instant of 2026, UTC.
const EPOCH_SECONDS: i64 = 1_767_225_600;
/// It fixes the order of `Set.of` and `Map.of`.
const SALT_SEED: i64 = 0x5eed_c0ff_ee00_0001;

const CLASSES: i32 = 0;
const MEMORY: i32 = 1;
const HEAP: i32 = 3;
const HEAP_AFTER_COLLECTION: i32 = 5;
const MAJOR_COLLECTIONS: i32 = 7;
const UNLOADED_CLASSES: i32 = 10;

impl Vm<'_> {
    /// The environment's value, if it has one, or else the VM's own.
    pub(crate) fn reading(&mut self, reading: Reading, own: i64) -> i64 {
        if self.is_booted { self.environment.borrow_mut().replay(reading).unwrap_or(own) } else { own }
    }

    pub(super) fn capacity(&self) -> i64 {
        self.options.heap_bytes.unwrap_or(i32::MAX as usize) as i64
    }

    /// One of the figures that `Vm` numbers. This VM has one kind of collection, which takes no time, and no metaspace.
    pub(super) fn figure(&mut self, which: i32) -> i64 {
        let own = match which {
            CLASSES => {
                (self.classes.all.iter().filter(|class| class.file.is_some()).count() + self.classes.unloaded) as i64
            }
            UNLOADED_CLASSES => self.classes.unloaded as i64,
            MEMORY => self.capacity(),
            HEAP..=HEAP_AFTER_COLLECTION => self.heap.used as i64,
            MAJOR_COLLECTIONS => self.totals.collections as i64,
            _ => 0,
        };
        self.reading(Reading::Figure, own)
    }

    /// Of the method that asks, past the frames of reflection and method handles.
    fn caller(&self) -> Option<ClassId> {
        let methods = self.context.frames.iter().rev().map(|frame| &frame.method);
        let methods = methods.filter(|method| !self.classes[method.class].is_generated).skip(1);
        let mut callers = methods.filter(|method| match &*self.classes[method.class].name {
            "java/lang/reflect/Method" => method.name != "invoke",
            class => class != "cezve/library/reflection/Invoker" && !self.classes[method.class].has_forms(),
        });
        callers.next().map(|method| method.class)
    }

    pub(super) fn system_native(&mut self, owner: &str, name: &str, arguments: &[Value]) -> Outcome {
        let now = self.now();
        let capacity = self.capacity();
        match (owner, name, arguments) {
            ("System", "nanoTime", _) => give(self.reading(Reading::NanoTime, now)),
            ("System", "currentTimeMillis", _) => {
                give(self.reading(Reading::CurrentTimeMillis, EPOCH_SECONDS * 1000 + now / 1_000_000))
            }
            ("VM", "getNanoTimeAdjustment", &[Long(seconds)]) => match EPOCH_SECONDS.wrapping_sub(seconds) {
                apart if (apart.unsigned_abs() >> 32) != 0 => give(-1_i64),
                apart => give(apart * 1_000_000_000 + self.reading(Reading::NanoTime, now)),
            },
            ("System", "setIn0" | "setOut0" | "setErr0", &[stream]) => {
                self.set_static("java/lang/System", &name[3..name.len() - 1].to_lowercase(), stream).and(DONE)
            }
            ("Runtime", "availableProcessors", _) => give(1),
            ("Runtime", "totalMemory" | "maxMemory", _) => give(self.reading(Reading::TotalMemory, capacity)),
            ("Runtime", "freeMemory", _) => {
                give(self.reading(Reading::FreeMemory, (capacity - self.heap.used as i64).max(0)))
            }
            ("Runtime", "gc", _) => self.collect(false).and(DONE),
            ("Shutdown", "halt0", &[Int(status)]) => Err(Halt::Exit(status).into()),
            ("Shutdown", "beforeHalt", _) => {
                self.threads.is_shutting_down = true;
                DONE
            }
            ("VM", "initialize", _) | ("CDS", "initializeFromArchive", _) => DONE,
            ("CDS", "getCDSConfigStatus", _) | ("ContinuationSupport", "isSupported0", _) => give(0),
            ("Finalizer", "isFinalizationEnabled", _) => give(false),
            ("CDS", "getRandomSeedForDumping", _) => give(SALT_SEED),
            ("Reflection", "getCallerClass", _) => give(self.caller().map(|class| self.mirror(class)).transpose()?),
            _ => UNKNOWN,
        }
    }
}
