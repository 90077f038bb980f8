//! Verification (4.10).

mod checking;
mod effects;
mod inference;
mod instruction;
mod members;
mod stack_map;
mod types;

use crate::{Abrupt, Class, ClassId, Method, Result, Vm};
use cezve_classfile::ClassFile;
use cezve_classfile::access::STATIC;
use cezve_classfile::descriptor::split;
use instruction::Instruction;
use std::collections::{BTreeMap, BTreeSet};
use types::Type;

/// The first version with stack maps, which may do without them.
const STACK_MAPS: u16 = 50;

#[derive(Clone, Default, PartialEq)]
struct Frame {
    /// Those that are absent are `Top`.
    locals: BTreeMap<usize, Type>,
    stack: Vec<Type>,
    /// A constructor has yet to call another.
    is_unfinished: bool,
    /// By the start of each subroutine that every path to here is inside: the locals written since then.
    subroutines: BTreeMap<usize, BTreeSet<usize>>,
}

/// The verification of one method.
struct Verifier<'a, 'b> {
    vm: &'a mut Vm<'b>,
    class: &'a Class,
    file: &'a ClassFile,
    /// Whose rights its code has: for a class that was generated for a call site, that site's.
    caller: ClassId,
    method: &'a Method,
    /// By offset.
    code: BTreeMap<usize, Instruction>,
    offset: usize,
    frame: Frame,
    /// By offset: the stack maps, or what has been inferred so far.
    frames: BTreeMap<usize, Frame>,
    /// Nothing for type checking.
    inference: Option<inference::Progress>,
}

impl Vm<'_> {
    /// 5.4.1. After a failure it is tried again, with the same result.
    pub(crate) fn link(&mut self, id: ClassId) -> Result {
        let class = self.classes[id].clone();
        if class.needs_verifying.get() {
            class.superclass.iter().chain(&class.interfaces).try_for_each(|&parent| self.link(parent))?;
            self.verify(id, id)?;
            self.constrain_overriding(id)?;
            class.needs_verifying.set(false);
        }
        Ok(())
    }

    pub(crate) fn verify(&mut self, id: ClassId, caller: ClassId) -> Result {
        let (class, version) = (self.classes[id].clone(), self.file_of(id)?.major_version);
        match self.verify_methods(&class, caller, version < STACK_MAPS || class.is_generated) {
            Err(Abrupt::Throw(error))
                if version == STACK_MAPS
                    && (self.is_instance_of(error, "java/lang/VerifyError")?
                        || self.is_instance_of(error, "java/lang/ClassFormatError")?) =>
            {
                self.verify_methods(&class, caller, true)
            }
            other => other,
        }
    }

    fn verify_methods(&mut self, class: &Class, caller: ClassId, infers: bool) -> Result {
        let Some(file) = &class.file else { return Ok(()) };
        for method in class.methods.iter().filter(|method| !method.code.bytes.is_empty()) {
            let (code, offset, frame, frames) = Default::default();
            let inference = infers.then(Default::default);
            let mut verifier =
                Verifier { vm: self, class, file, caller, method, code, offset, frame, frames, inference };
            verifier.prepare()?;
            if infers { verifier.infer() } else { verifier.check() }?;
        }
        Ok(())
    }
}

impl Verifier<'_, '_> {
    fn refuse(&mut self, error: &str, reason: &str) -> Abrupt {
        let Method { name, descriptor, .. } = self.method;
        let place = format!("{}.{name}{descriptor} at offset {}", self.class.java_name(), self.offset);
        self.vm.throw(error, format!("{reason}, in {place}"))
    }

    fn error(&mut self, reason: impl AsRef<str>) -> Abrupt {
        self.refuse("java/lang/VerifyError", reason.as_ref())
    }

    fn format_error(&mut self, reason: &str) -> Abrupt {
        self.refuse("java/lang/ClassFormatError", reason)
    }

    fn require(&mut self, holds: bool, reason: &str) -> Result {
        if holds { Ok(()) } else { Err(self.error(reason)) }
    }

    fn is_range(&self, start: usize, end: usize) -> bool {
        self.code.contains_key(&start) && (end == self.method.code.bytes.len() || self.code.contains_key(&end))
    }

    fn caught(&self, class: u16) -> Type {
        self.class_constant(class).unwrap_or(Type::class("java/lang/Throwable"))
    }

    /// Finds the instructions, checks the handlers, and makes the first frame (4.10.1.6).
    fn prepare(&mut self) -> Result {
        let method = self.method;
        self.decode()?;
        self.offset = 0;
        for handler in &method.code.handlers {
            if !self.is_range(handler.start.into(), handler.end.into())
                || !self.code.contains_key(&handler.target.into())
            {
                return Err(self.format_error("Illegal exception table entry"));
            }
            self.assign(&self.caught(handler.class), &self.caught(0))?;
        }
        self.frame.is_unfinished = method.name == "<init>";
        let this = if self.frame.is_unfinished { Type::UninitialisedThis } else { self.own() };
        let parameters = split(&method.descriptor)?.0.into_iter().flat_map(|kind| Type::of(kind).slots());
        self.frame.locals = (!method.is(STATIC)).then_some(this).into_iter().chain(parameters).enumerate().collect();
        Ok(())
    }

    /// The frame may go on at an offset.
    fn flow_to(&mut self, target: usize) -> Result {
        if self.inference.is_some() { self.merge_into(target) } else { self.match_frame(target) }
    }

    fn flow_to_handlers(&mut self) -> Result {
        let (method, offset) = (self.method, self.offset as u16);
        for handler in method.code.handlers.iter().filter(|handler| (handler.start..handler.end).contains(&offset)) {
            let operands = std::mem::take(&mut self.frame.stack);
            self.push(self.caught(handler.class))?;
            self.flow_to(handler.target.into())?;
            self.frame.stack = operands;
        }
        Ok(())
    }
}
