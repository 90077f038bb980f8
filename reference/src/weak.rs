//! Weak, soft and phantom references. Nothing is finalized, so a phantom one is cleared as early as a weak one.

use crate::value::NULL;
use crate::{Class, Reading, Reference, Result, Value, Vm};
use std::collections::HashMap;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Strength {
    #[default]
    Strong,
    Soft,
    Weak,
}

impl Strength {
    pub fn of(class: &Class, inherited: Strength) -> Strength {
        match &*class.name {
            "java/lang/ref/Reference" => Strength::Weak,
            "java/lang/ref/SoftReference" => Strength::Soft,
            _ => inherited,
        }
    }
}

#[derive(Default)]
pub struct WeakReferences {
    /// Those with a queue that the collector has cleared, until the support library takes them.
    pub cleared: Vec<Reference>,
    /// By the numbers that the environment gave them, if it decides which are cleared.
    pub numbered: HashMap<i64, Reference>,
}

impl Vm<'_> {
    /// How often linking looks at references is up to a VM, so that is never replayed.
    fn replayed(&mut self, reading: Reading) -> i64 {
        if self.context.is_linking { 0 } else { self.reading(reading, 0) }
    }

    /// A constructor has given a reference its referent.
    pub(crate) fn number_reference(&mut self, reference: Reference) {
        if let number @ 1.. = self.replayed(Reading::NewReference) {
            self.weak.numbered.insert(number, reference);
        }
    }

    /// For the collector, which has found the referent dead.
    pub(crate) fn clear_reference(&mut self, reference: Reference) -> Result {
        self.set_field_named(reference, "referent", NULL)?;
        let queue: Option<Reference> = self.field_named(reference, "queue")?.to()?;
        if queue.is_some_and(|queue| self.classes[self.heap[queue].class].name != "java/lang/ref/ReferenceQueue$Null") {
            self.weak.cleared.push(reference);
            self.threads.alive.values_mut().filter(|thread| thread.reads_queue()).for_each(|thread| thread.wake());
        }
        Ok(())
    }

    pub(crate) fn referent(&mut self, reference: Reference) -> Result<Value> {
        let cleared = self.replayed(Reading::ClearedReference);
        if self.weak.numbered.get(&cleared) == Some(&reference) {
            self.set_field_named(reference, "referent", NULL)?;
        }
        self.field_named(reference, "referent")
    }

    pub(crate) fn take_cleared(&mut self) -> Result<Option<Reference>> {
        loop {
            let number = self.replayed(Reading::QueuedReference);
            if number == 0 {
                return Ok(self.weak.cleared.pop());
            }
            if let Some(reference) = self.weak.numbered.remove(&number) {
                return self.set_field_named(reference, "referent", NULL).and(Ok(Some(reference)));
            }
        }
    }

    pub(crate) fn await_cleared(&mut self, lock: Reference, nanoseconds: i64) -> Result {
        if self.reading(Reading::HasCleared, (!self.weak.cleared.is_empty()).into()) as i32 == 0 {
            self.thread().awaits_cleared = true;
            self.wait(lock, nanoseconds)?;
            self.thread().awaits_cleared = false;
        }
        Ok(())
    }
}
