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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The receiver, if there is one, comes first.
    pub arguments: Vec<Kind>,
    pub result: Kind,
}

impl Signature {
    pub fn parse(descriptor: &str, is_static: bool) -> Result<Signature> {
        let malformed = || FormatError::Descriptor(descriptor.into());
        let mut rest = descriptor.strip_prefix('(').ok_or_else(malformed)?;
        let mut arguments = if is_static { vec![] } else { vec![Kind::Reference] };
        while !rest.starts_with(')') {
            arguments.push(Kind::of(rest).map_err(|_| malformed())?);
            let element = rest.trim_start_matches('[');
            let after =
                if element.starts_with('L') { element.split_once(';').map(|split| split.1) } else { element.get(1..) };
            rest = after.ok_or_else(malformed)?;
        }
        Ok(Signature { arguments, result: Kind::of(&rest[1..]).map_err(|_| malformed())? })
    }

    pub fn argument_slots(&self) -> u32 {
        self.arguments.iter().map(|kind| u32::from(kind.slots())).sum()
    }
}
