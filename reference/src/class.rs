//! Run-time classes, and the relations between them.

use crate::resolution::Resolved;
use crate::{Reference, Value};
use cezve_classfile::attributes::Code;
use cezve_classfile::{ClassFile, access};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::Index;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassId(pub(crate) usize);

/// 5.5.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum State {
    #[default]
    Linked,
    /// By the thread with this number.
    BeingInitialised(usize),
    Initialised,
    Erroneous,
}

pub struct Field {
    pub class: ClassId,
    pub name: String,
    pub descriptor: String,
    pub(crate) access: u16,
    /// Its place among an instance's fields, or its class's statics.
    pub(crate) slot: usize,
    /// The index of its `ConstantValue`.
    pub(crate) constant: Option<u16>,
}

impl Field {
    /// The descriptor's first letter.
    pub fn letter(&self) -> u8 {
        self.descriptor.bytes().next().unwrap_or(b'I')
    }

    pub(crate) fn is_static(&self) -> bool {
        (self.access & access::STATIC) != 0
    }
}

pub struct Method {
    pub class: ClassId,
    pub name: String,
    pub descriptor: String,
    pub(crate) access: u16,
    /// Empty if it is abstract or native.
    pub code: Code,
    pub(crate) argument_slots: usize,
    /// The first letter of its result's descriptor.
    pub(crate) result: u8,
    /// Whether the VM supplies it.
    pub(crate) is_native: bool,
    /// Which of the options' substitutes stands in for it, and that once it is loaded.
    pub(crate) substitute: Option<(usize, OnceCell<Rc<Method>>)>,
    /// What a call of it selects, by the receiver's class.
    pub(crate) selected: RefCell<HashMap<ClassId, std::rc::Weak<Method>>>,
}

impl Method {
    pub(crate) fn is(&self, any_of_flags: u16) -> bool {
        (self.access & any_of_flags) != 0
    }
}

/// A class, an interface, an array class or a primitive type.
#[derive(Default)]
pub struct Class {
    /// In its internal form; a primitive type has its keyword.
    pub name: String,
    /// Nothing outside the JDK.
    pub module: Option<String>,
    pub file: Option<ClassFile>,
    /// Its loader, if that is one of the program's own.
    pub(crate) loader: Option<Reference>,
    /// If the program made it and `by_name` doesn't list it, its place in the order of those, from 1.
    pub serial: u32,
    /// If it can be unloaded, the class that it goes with: itself, its elements' or its call site's.
    pub(crate) lives_with: Cell<Option<ClassId>>,
    /// Nothing else is left of it.
    pub(crate) is_unloaded: bool,
    /// No name finds it.
    pub(crate) is_hidden: bool,
    /// It was made for a call site, and stack traces leave it out.
    pub is_generated: bool,
    /// The JDK's, or generated and verified: nothing that it does is checked.
    pub(crate) is_trusted: Cell<bool>,
    pub(crate) needs_verifying: Cell<bool>,
    pub(crate) nest_host: Cell<Option<ClassId>>,
    /// The length of its longest chain of supertypes.
    pub(crate) depth: u32,
    pub(crate) access: u16,
    pub(crate) superclass: Option<ClassId>,
    pub(crate) interfaces: Vec<ClassId>,
    /// Direct or not, each once.
    pub(crate) superinterfaces: Vec<ClassId>,
    pub(crate) fields: Vec<Rc<Field>>,
    pub(crate) methods: Vec<Rc<Method>>,
    /// With those of its superclasses, by slot.
    pub(crate) instance_fields: Vec<Rc<Field>>,
    /// How an instance holds on to its referent.
    pub(crate) strength: crate::weak::Strength,
    pub(crate) component: Option<ClassId>,
    pub(crate) array: Cell<Option<ClassId>>,
    /// A primitive type's descriptor.
    pub(crate) primitive: Option<u8>,
    pub(crate) statics: RefCell<Vec<Value>>,
    pub(crate) state: Cell<State>,
    pub(crate) resolved: RefCell<Vec<Option<Resolved>>>,
    /// Those of its resolved constants that nothing else keeps alive.
    pub(crate) constants: RefCell<Vec<Value>>,
    pub(crate) mirror: Cell<Option<Reference>>,
}

impl Class {
    /// Whether it has the code of method handles, which the JDK has written now or when it was built.
    pub(crate) fn has_forms(&self) -> bool {
        self.name.starts_with("java/lang/invoke/") && (self.is_hidden || self.name.ends_with("$Holder"))
    }

    pub(crate) fn is_interface(&self) -> bool {
        (self.access & access::INTERFACE) != 0
    }

    pub fn java_name(&self) -> String {
        self.name.replace('/', ".")
    }

    pub(crate) fn package(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |split| split.0)
    }

    pub(crate) fn method(&self, name: &str, descriptor: &str) -> Option<&Rc<Method>> {
        self.methods.iter().find(|method| method.name == name && method.descriptor == descriptor)
    }

    pub fn static_value(&self, field: &Field) -> Value {
        self.statics.borrow()[field.slot]
    }

    /// The source line of an offset in one of its methods.
    pub fn line_at(&self, method: &Method, offset: usize) -> Option<u16> {
        let lines =
            self.file.as_ref()?.lines(&method.code).into_iter().filter(|[start, _]| usize::from(*start) <= offset);
        lines.rev().max_by_key(|[start, _]| *start).map(|[_, line]| line)
    }
}

#[derive(Default)]
pub struct Classes {
    pub(crate) all: Vec<Rc<Class>>,
    /// Those of the JDK and the class path, and the names that a loader constraint keeps them from having.
    pub(crate) by_name: HashMap<String, ClassId>,
    pub(crate) forbidden: Vec<String>,
    pub(crate) app_loader: Option<Reference>,
    /// The last `serial`.
    pub(crate) defined: u32,
    /// How many classes with a file have been unloaded.
    pub(crate) unloaded: usize,
    /// The classes whose supertypes are being loaded.
    pub(crate) loading: Vec<String>,
}

impl Index<ClassId> for Classes {
    type Output = Rc<Class>;

    fn index(&self, id: ClassId) -> &Rc<Class> {
        &self.all[id.0]
    }
}

impl Classes {
    pub(crate) fn add(&mut self, class: Class) -> ClassId {
        self.all.push(Rc::new(class));
        ClassId(self.all.len() - 1)
    }

    /// As `Class.getClassLoader` gives it.
    pub(crate) fn loader_of(&self, class: ClassId) -> Option<Reference> {
        self[class].loader.or(self.app_loader.filter(|_| self[class].module.is_none()))
    }

    /// A class, then its superclass, and so on.
    pub(crate) fn ancestry(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&class| self[class].superclass)
    }

    /// The rules of `checkcast`.
    pub(crate) fn is_assignable(&self, from: ClassId, to: ClassId) -> bool {
        match (self[from].component, self[to].component) {
            (Some(from), Some(to)) => self.is_assignable(from, to),
            _ if self[to].is_interface() => from == to || self[from].superinterfaces.contains(&to),
            _ => self.ancestry(from).any(|ancestor| ancestor == to),
        }
    }

    /// The first letter of the descriptor of an array class's elements.
    pub fn element_letter(&self, array: ClassId) -> Option<u8> {
        self[array].component.map(|component| self[component].primitive.unwrap_or(b'L'))
    }

    /// The slot of an instance field, by name alone.
    pub(crate) fn slot_of(&self, class: ClassId, name: &str) -> Option<usize> {
        self[class].instance_fields.iter().position(|field| field.name == name)
    }
}
