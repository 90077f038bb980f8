//! Allocation, and a mark-and-sweep collector.

use crate::heap::{Contents, HEADER_BYTES};
use crate::unloading::Unreached;
use crate::value::size_of_type;
use crate::weak::Strength;
use crate::{ClassId, Exhaustion, Reference, Result, Value, Vm, malformed};

/// Without a limit, a collection is due when the heap has doubled and grown by this much.
const GROWTH_BYTES: usize = 8 << 20;
/// What the heap grows by for a thread that ends, so that there is room to say how.
const RESERVE_BYTES: usize = 64 << 10;

pub fn reference_in(value: &Value) -> Option<Reference> {
    (*value).try_into().unwrap_or(None)
}

impl Vm<'_> {
    fn roots(&self) -> (Vec<Reference>, Unreached) {
        let (mut unreached, lasting) = self.sort_classes();
        let mut roots: Vec<_> = self.lasting_strings.iter().copied().chain(self.classes.app_loader).collect();
        roots.extend(self.weak.cleared.iter().chain(self.weak.numbered.values()));
        let threads = self.threads.alive.values();
        roots.extend(threads.clone().flat_map(|thread| [thread.object, thread.monitor]).flatten());
        for context in threads.map(|thread| &thread.saved).chain([&self.context]) {
            roots.extend(&context.pinned);
            for frame in &context.frames {
                roots.extend(frame.locals.iter().chain(&frame.stack).filter_map(reference_in).chain(frame.monitor));
                self.reach_class(frame.method.class, &mut unreached, &mut roots);
            }
        }
        lasting.into_iter().for_each(|class| self.add_roots_of(class, &mut roots));
        (roots, unreached)
    }

    /// Which objects are live, the references among them whose referents are not, and the dead classes.
    fn mark(&self, clears_soft: bool) -> (Vec<bool>, Vec<Reference>, Unreached) {
        let ((mut pending, mut unreached), mut weak) = (self.roots(), Vec::new());
        let mut is_live = vec![false; self.heap.objects.len()];
        while let Some(reference) = pending.pop() {
            if std::mem::replace(&mut is_live[reference.0 as usize], true) {
                continue;
            }
            self.reach_classes_of(reference, &mut unreached, &mut pending);
            let object = &self.heap[reference];
            let is_weak = match self.classes[object.class].strength {
                Strength::Strong => false,
                strength => self.options.clears_references && (strength == Strength::Weak || clears_soft),
            };
            let referent = is_weak.then(|| self.classes.slot_of(object.class, "referent")).flatten();
            match &object.contents {
                Contents::Fields(fields) => {
                    let strong = fields.iter().enumerate().filter(|(slot, _)| Some(*slot) != referent);
                    pending.extend(strong.filter_map(|(_, value)| reference_in(value)));
                    weak.extend(referent.and_then(|slot| reference_in(&fields[slot])).map(|held| (reference, held)));
                }
                Contents::References(elements) => pending.extend(elements.iter().flatten()),
                Contents::Primitives(..) => {}
            }
        }
        let orphans = weak.into_iter().filter(|(_, held)| !is_live[held.0 as usize]).map(|pair| pair.0).collect();
        (is_live, orphans, unreached)
    }

    pub(crate) fn collect(&mut self, clears_soft: bool) -> Result {
        let ((is_live, orphans, dead_classes), before) = (self.mark(clears_soft), self.heap.used);
        orphans.into_iter().try_for_each(|reference| self.clear_reference(reference))?;
        self.unload(dead_classes);
        self.interned.retain(|_, string| is_live[string.0 as usize]);
        let heap = &mut self.heap;
        for (index, entry) in heap.objects.iter_mut().enumerate() {
            if let Some(object) = entry.take_if(|_| !is_live[index]) {
                heap.used -= object.size();
                heap.free.push(Reference(index as u32));
            }
        }
        heap.survived = heap.used;
        self.totals.collections += 1;
        Ok(self.environment.borrow_mut().collected([before, self.heap.used])?)
    }

    /// Collects if it is time to, and throws if the bytes don't fit even then. Every reference must be a root.
    pub(crate) fn make_room(&mut self, bytes: usize) -> Result {
        self.heap.allocations += 1;
        let reserve = if self.threads.is_shutting_down || self.thread().is_ending { RESERVE_BYTES } else { 0 };
        let limit = self.options.heap_bytes.filter(|_| !self.is_exhausted).unwrap_or(i32::MAX as usize) + reserve;
        let is_stressed = self.is_booted
            && self.options.gc_stress.is_some_and(|every| self.heap.allocations.is_multiple_of(every.into()));
        if is_stressed || self.heap.used + bytes > limit.min(2 * self.heap.survived + GROWTH_BYTES) {
            self.collect(false)?;
        }
        if self.heap.used + bytes > limit {
            self.collect(true)?;
        }
        if self.heap.used + bytes > limit {
            return Err(self.exhausted(Exhaustion::Memory("Java heap space".into())));
        }
        Ok(())
    }

    /// An instance with default values, made without a collection.
    pub(crate) fn blank_instance(&mut self, class: ClassId) -> Reference {
        let fields = self.classes[class].instance_fields.iter().map(|field| Value::zero(field.letter()));
        self.heap.add(class, Contents::Fields(fields.collect()))
    }

    pub(crate) fn new_instance(&mut self, class: ClassId) -> Result<Reference> {
        self.make_room(HEADER_BYTES + 4 * self.classes[class].instance_fields.len())?;
        Ok(self.blank_instance(class))
    }

    /// An array of references, made without a collection.
    pub(crate) fn array_of(&mut self, component: &str, elements: Vec<Option<Reference>>) -> Result<Reference> {
        let class = self.load(&format!("[L{component};"))?;
        Ok(self.heap.add(class, Contents::References(elements)))
    }

    /// An array with a length for each of its first dimensions.
    pub(crate) fn new_array(&mut self, class: ClassId, lengths: &[i32]) -> Result<Reference> {
        if let Some(negative) = lengths.iter().find(|length| **length < 0) {
            return Err(self.throw("java/lang/NegativeArraySizeException", negative));
        }
        let (Some(component), Some(letter), Some((&length, inner))) =
            (self.classes[class].component, self.classes.element_letter(class), lengths.split_first())
        else {
            return Err(malformed("more dimensions than the array has"));
        };
        let length = length as usize;
        self.make_room(HEADER_BYTES + length * size_of_type(letter))?;
        let contents = match letter {
            b'L' => Contents::References(vec![None; length]),
            _ => Contents::Primitives(vec![0; length * size_of_type(letter)], letter),
        };
        let array = self.heap.add(class, contents);
        self.pinning(&[array.into()], |vm| {
            for index in (0..length).take_while(|_| !inner.is_empty()) {
                let element = vm.new_array(component, inner)?;
                vm.heap[array].set(index, element.into());
            }
            Ok(array)
        })
    }

    /// Keeps the objects among some values alive while `work` runs.
    pub(crate) fn pinning<T>(&mut self, values: &[Value], work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.context.pinned.len();
        self.context.pinned.extend(values.iter().filter_map(reference_in));
        let result = work(self);
        self.context.pinned.truncate(before);
        result
    }
}
