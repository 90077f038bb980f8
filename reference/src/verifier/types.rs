//! The verifier's types, and their subtyping (4.10.1.2).

use super::Verifier;
use crate::resolution::type_name;
use crate::{ClassId, Result};
use cezve_classfile::Constant;

pub const OBJECT: &str = "java/lang/Object";
/// Stands for a hidden class, whose own name means another in descriptors.
const HIDDEN: &str = ".";

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Top,
    Int,
    Float,
    Long,
    Double,
    /// The second slot of a long or double.
    Half,
    Null,
    UninitialisedThis,
    /// By the offset of its `new`.
    Uninitialised(usize),
    /// By the start of its subroutine.
    ReturnAddress(usize),
    /// A class or array type by name. Several stand for their common superclass, which then needs no loading.
    Reference(Vec<String>),
}

/// Of an array of references, by name.
fn component(array: &str) -> Option<&str> {
    let descriptor = array.strip_prefix('[')?;
    if descriptor.starts_with('[') { Some(descriptor) } else { descriptor.strip_prefix('L')?.strip_suffix(';') }
}

impl Type {
    pub fn class(name: &str) -> Type {
        Type::Reference(vec![name.into()])
    }

    /// `Top` for void.
    pub fn of(descriptor: &str) -> Type {
        match descriptor {
            "V" => Type::Top,
            "J" => Type::Long,
            "F" => Type::Float,
            "D" => Type::Double,
            _ if descriptor.starts_with('L') => Type::class(&descriptor[1..descriptor.len() - 1]),
            _ if descriptor.starts_with('[') => Type::class(descriptor),
            _ => Type::Int,
        }
    }

    /// Of a value. Void has none.
    pub fn slots(self) -> Vec<Type> {
        match self {
            Type::Top => vec![],
            Type::Long | Type::Double => vec![self, Type::Half],
            _ => vec![self],
        }
    }

    /// Empty unless it is a reference.
    pub fn name(&self) -> &str {
        if let Type::Reference(names) = self { &names[0] } else { "" }
    }

    pub fn dimensions(&self) -> usize {
        self.name().bytes().take_while(|&byte| byte == b'[').count()
    }

    pub fn array(&self) -> Type {
        Type::class(&if self.dimensions() > 0 { format!("[{}", self.name()) } else { format!("[L{};", self.name()) })
    }

    /// Nothing unless it is null or an array of references.
    pub fn component(&self) -> Option<Type> {
        match self {
            Type::Null => Some(Type::Null),
            Type::Reference(names) => {
                names.iter().try_fold(Type::Null, |all, name| Some(all.merge(&Type::class(component(name)?))))
            }
            _ => None,
        }
    }

    pub fn is_uninitialised(&self) -> bool {
        matches!(self, Type::UninitialisedThis | Type::Uninitialised(_))
    }

    /// 4.10.2.2.
    pub fn merge(&self, other: &Type) -> Type {
        match (self, other) {
            _ if self == other => self.clone(),
            (Type::Null, Type::Reference(_)) => other.clone(),
            (Type::Reference(_), Type::Null) => self.clone(),
            (Type::Reference(_), Type::Reference(_)) if [self.name(), other.name()].contains(&OBJECT) => {
                Type::class(OBJECT)
            }
            (Type::Reference(own), Type::Reference(others)) => {
                Type::Reference(others.iter().rev().filter(|name| !own.contains(name)).chain(own).cloned().collect())
            }
            _ => Type::Top,
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Type::Top | Type::Half => "an unusable value".into(),
            Type::UninitialisedThis | Type::Uninitialised(_) => "an uninitialized object".into(),
            Type::ReturnAddress(_) => "a return address".into(),
            Type::Reference(_) if self.dimensions() > 0 => type_name(self.name()),
            Type::Reference(_) => self.name().replace('/', "."),
            other => format!("{other:?}").to_lowercase(),
        }
    }
}

impl Verifier<'_, '_> {
    pub(super) fn own(&self) -> Type {
        Type::class(if self.class.is_hidden { HIDDEN } else { &self.class.name })
    }

    pub(super) fn class_constant(&self, index: u16) -> Option<Type> {
        let constant @ Constant::Class(name) = self.file.constant(index) else { return None };
        let is_own = constant == self.file.constant(self.file.this_class);
        Some(if is_own { self.own() } else { Type::class(&self.file.text(*name).ok()?) })
    }

    fn load(&mut self, name: &str) -> Result<ClassId> {
        if name == self.own().name() { Ok(self.method.class) } else { self.vm.load_with(self.class.loader, name) }
    }

    /// Any class is assignable to an interface: that is checked when it is used.
    fn is_subtype(&mut self, from: &str, to: &str) -> Result<bool> {
        if from == to || to == OBJECT {
            return Ok(true);
        }
        if to.starts_with('[') {
            return component(from).zip(component(to)).map_or(Ok(false), |(from, to)| self.is_subtype(from, to));
        }
        let wanted = self.load(to)?;
        let (found, shown) = match from.starts_with('[') {
            true => (self.vm.load("[I")?, "an array".into()),
            false if self.vm.classes[wanted].is_interface() => return Ok(true),
            false => self.load(from).map(|found| (found, self.vm.classes[found].java_name()))?,
        };
        let reason = format!("{shown} is not assignable to {}", self.vm.classes[wanted].java_name());
        self.require(self.vm.classes.is_assignable(found, wanted), &reason).and(Ok(true))
    }

    /// It is an error already if the answer is no only for what other classes are.
    pub(super) fn is_assignable(&mut self, from: &Type, to: &Type) -> Result<bool> {
        match (from, to) {
            (Type::Reference(names), Type::Reference(_)) => {
                names.iter().try_fold(true, |all, name| Ok(all && self.is_subtype(name, to.name())?))
            }
            _ => Ok(from == to || matches!((from, to), (_, Type::Top) | (Type::Null, Type::Reference(_)))),
        }
    }

    pub(super) fn assign(&mut self, from: &Type, to: &Type) -> Result {
        if self.is_assignable(from, to)? { Ok(()) } else { Err(self.mismatch(from, to)) }
    }

    pub(super) fn mismatch(&mut self, from: &Type, to: &Type) -> crate::Abrupt {
        self.error(format!("{} is not assignable to {}", from.describe(), to.describe()))
    }
}
