//! Unloading (JLS 12.7). A class of a program's own loader, or a hidden one, lives only while something uses it.

use crate::heap::Hidden;
use crate::{Class, ClassId, Reference, Vm};
use std::collections::HashMap;
use std::rc::Rc;

/// The classes that a collection has not reached yet, by the one whose life they share.
pub struct Unreached(HashMap<ClassId, Vec<ClassId>>);

impl Vm<'_> {
    /// Those that may be unloaded, and the others. One that has no mirror yet is still being defined.
    pub(crate) fn sort_classes(&self) -> (Unreached, Vec<ClassId>) {
        let (mut unreached, mut lasting) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for (id, class) in self.classes.all.iter().enumerate().filter(|(_, class)| !class.is_unloaded) {
            match class.lives_with.get().filter(|&defined| self.classes[defined].mirror.get().is_some()) {
                Some(defined) => unreached.entry(defined).or_default().push(ClassId(id)),
                None => lasting.push(ClassId(id)),
            }
        }
        (Unreached(unreached), lasting)
    }

    /// Adds the objects that a class refers to, unless it has been reached before.
    pub(crate) fn reach_class(&self, class: ClassId, unreached: &mut Unreached, pending: &mut Vec<Reference>) {
        let reached = self.classes[class].lives_with.get().and_then(|defined| unreached.0.remove(&defined));
        reached.into_iter().flatten().for_each(|class| self.add_roots_of(class, pending));
    }

    /// The same for the classes that an object stands for, or has in its stack trace.
    pub(crate) fn reach_classes_of(&self, object: Reference, unreached: &mut Unreached, pending: &mut Vec<Reference>) {
        self.reach_class(self.heap[object].class, unreached, pending);
        match &self.heap[object].hidden {
            Hidden::Nothing => {}
            Hidden::Mirrors(class) => self.reach_class(*class, unreached, pending),
            Hidden::Backtrace(trace) => {
                trace.iter().for_each(|(method, _)| self.reach_class(method.class, unreached, pending));
            }
        }
    }

    /// Its loader's namespace has the mirrors of the classes that it has resolved, but not of a hidden nest host.
    pub(crate) fn add_roots_of(&self, class: ClassId, roots: &mut Vec<Reference>) {
        let class = &self.classes[class];
        let (statics, constants) = (class.statics.borrow(), class.constants.borrow());
        roots.extend(statics.iter().chain(constants.iter()).filter_map(crate::collector::reference_in));
        let host = class.nest_host.get().and_then(|host| self.classes[host].mirror.get());
        roots.extend([class.mirror.get(), class.loader, host].into_iter().flatten());
    }

    /// Their numbers are never used again.
    pub(crate) fn unload(&mut self, Unreached(dead): Unreached) {
        if dead.is_empty() {
            return;
        }
        let tombstone = Rc::new(Class { is_unloaded: true, ..Class::default() });
        for class in dead.into_values().flatten() {
            let dead = std::mem::replace(&mut self.classes.all[class.0], tombstone.clone());
            self.classes.unloaded += usize::from(dead.file.is_some());
        }
        self.call_sites.retain(|site, _| !self.classes[site.class].is_unloaded);
        self.links.retain(|site, _| !self.classes[site.class].is_unloaded);
    }
}
