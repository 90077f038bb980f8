//! Natives of the runtime, the clocks and the one thread.

use super::{DONE, Outcome, UNKNOWN, give};
use crate::Value::{self, Int, Long, Reference as Object};
use crate::{Halt, Reading, Result, Vm};

/// A run starts at the first instant of 2026, UTC.
const EPOCH_SECONDS: i64 = 1_767_225_600;
/// It fixes the order of `Set.of` and `Map.of`.
const SALT_SEED: i64 = 0x5eed_c0ff_ee00_0001;

impl Vm<'_> {
    /// The environment's value, if it has one, or else the VM's own.
    pub(super) fn reading(&mut self, reading: Reading, own: i64) -> Result<i64> {
        Ok(if self.is_booted { self.environment.replay(reading)?.unwrap_or(own) } else { own })
    }

    pub(super) fn sleep(&mut self, nanoseconds: i64) -> Result {
        if self.call_named("java/lang/Thread", "interrupted", "()Z", &[])? != Int(0) {
            return Err(self.throw("java/lang/InterruptedException", "sleep interrupted"));
        }
        self.slept = self.slept.saturating_add(nanoseconds);
        Ok(())
    }

    pub(super) fn thread_native(&mut self, name: &str, arguments: &[Value]) -> Outcome {
        match (name, arguments) {
            ("currentThread" | "currentCarrierThread", _) => give(self.thread),
            // With no object, Unsafe reaches only the counter of thread identifiers.
            ("getNextThreadIdOffset", _) => give(0_i64),
            ("holdsLock", &[Object(object)]) => {
                self.non_null(object).and_then(|object| give(self.heap[object].entries > 0))
            }
            ("sleepNanos0", &[Long(nanoseconds)]) => self.sleep(nanoseconds).and(DONE),
            ("yield0" | "clearInterruptEvent" | "interrupt0" | "setPriority0" | "setNativeName", _) => DONE,
            ("ensureMaterializedForStackWalk", _) => DONE,
            _ => UNKNOWN,
        }
    }

    pub(super) fn system_native(&mut self, owner: &str, name: &str, arguments: &[Value]) -> Outcome {
        let now = self.slept.saturating_add(self.totals.bytecodes as i64);
        let capacity = self.options.heap_bytes.unwrap_or(i32::MAX as usize) as i64;
        match (owner, name, arguments) {
            ("System", "nanoTime", _) => give(self.reading(Reading::NanoTime, now)?),
            ("System", "currentTimeMillis", _) => {
                give(self.reading(Reading::CurrentTimeMillis, EPOCH_SECONDS * 1000 + now / 1_000_000)?)
            }
            ("VM", "getNanoTimeAdjustment", &[Long(seconds)]) => match EPOCH_SECONDS.wrapping_sub(seconds) {
                apart if apart.unsigned_abs() >> 32 != 0 => give(-1_i64),
                apart => give(apart * 1_000_000_000 + self.reading(Reading::NanoTime, now)?),
            },
            ("System", "setIn0" | "setOut0" | "setErr0", &[stream]) => self
                .exchange_static("java/lang/System", &name[3..name.len() - 1].to_lowercase(), Some(stream))
                .and(DONE),
            ("Runtime", "availableProcessors", _) => give(1),
            ("Runtime", "totalMemory" | "maxMemory", _) => give(self.reading(Reading::TotalMemory, capacity)?),
            ("Runtime", "freeMemory", _) => {
                give(self.reading(Reading::FreeMemory, (capacity - self.heap.used as i64).max(0))?)
            }
            ("Runtime", "gc", _) => {
                self.collect();
                DONE
            }
            ("Shutdown", "halt0", &[Int(status)]) => Err(Halt::Exit(status).into()),
            ("Shutdown", "beforeHalt" | "logRuntimeExit", _)
            | ("VM", "initialize", _)
            | ("CDS", "initializeFromArchive", _) => DONE,
            ("CDS", "getCDSConfigStatus", _) | ("ContinuationSupport", "isSupported0", _) => give(0),
            ("Finalizer", "isFinalizationEnabled", _) => give(false),
            ("CDS", "getRandomSeedForDumping", _) => give(SALT_SEED),
            ("Reflection", "getCallerClass", _) => {
                let caller = self.visible_frames().nth(1).map(|frame| frame.method.class);
                give(caller.map(|class| self.mirror(class)).transpose()?)
            }
            _ => UNKNOWN,
        }
    }
}
