//! Method descriptors, reduced to what a stack machine needs of them.

use crate::{FormatError, Result};

/// How a value sits on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Void,
    /// An int, a float, or something narrower.
    Word,
    /// A long or double.
    Pair,
    Reference,
}

impl Kind {
    /// The kind of the type that a descriptor starts with.
    pub fn of(descriptor: &str) -> Result<Kind> {
        match descriptor.chars().next() {
            Some('V') => Ok(Kind::Void),
            Some('Z' | 'B' | 'C' | 'S' | 'I' | 'F') => Ok(Kind::Word),
            Some('J' | 'D') => Ok(Kind::Pair),
            Some('L' | '[') => Ok(Kind::Reference),
            _ => Err(FormatError::Descriptor(descriptor.into())),
        }
    }

    pub fn slots(self) -> u16 {
        match self {
            Kind::Void => 0,
            Kind::Word | Kind::Reference => 1,
            Kind::Pair => 2,
        }
    }
}

/// The descriptors of a method's parameters, and of its result.
pub fn split(descriptor: &str) -> Result<(Vec<&str>, &str)> {
    let malformed = || FormatError::Descriptor(descriptor.into());
    let (mut parameters, mut rest) = (Vec::new(), descriptor.strip_prefix('(').ok_or_else(malformed)?);
    while !rest.starts_with(')') {
        let element = rest.trim_start_matches('[');
        let after =
            if element.starts_with('L') { element.split_once(';').map(|split| split.1) } else { element.get(1..) };
        let after = after.ok_or_else(malformed)?;
        parameters.push(&rest[..rest.len() - after.len()]);
        rest = after;
    }
    Ok((parameters, &rest[1..]))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The receiver, if there is one, comes first.
    pub arguments: Vec<Kind>,
    pub result: Kind,
}

impl Signature {
    pub fn parse(descriptor: &str, is_static: bool) -> Result<Signature> {
        let (parameters, result) = split(descriptor)?;
        let receiver = (!is_static).then_some(Ok(Kind::Reference));
        let arguments = receiver.into_iter().chain(parameters.into_iter().map(Kind::of)).collect::<Result<_>>()?;
        Ok(Signature { arguments, result: Kind::of(result)? })
    }

    pub fn argument_slots(&self) -> u32 {
        self.arguments.iter().map(|kind| u32::from(kind.slots())).sum()
    }
}
