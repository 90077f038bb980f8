//! Values (2.2).

use crate::{Reference, Result, malformed};

/// What a local variable, an operand stack entry or a field holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Reference(Option<Reference>),
    ReturnAddress(usize),
    /// The second slot of a long or double, or a local that has no value yet.
    Unusable,
}

pub const NULL: Value = Value::Reference(None);

impl Value {
    /// The default value of the type whose descriptor starts with a letter.
    pub fn zero(letter: u8) -> Value {
        match letter {
            b'J' => Value::Long(0),
            b'F' => Value::Float(0.0),
            b'D' => Value::Double(0.0),
            b'L' | b'[' => NULL,
            _ => Value::Int(0),
        }
    }

    pub fn takes_two_slots(self) -> bool {
        matches!(self, Value::Long(_) | Value::Double(_))
    }

    /// As stored in, or returned as, the type whose descriptor starts with a letter.
    pub fn narrowed(self, letter: u8) -> Value {
        match (self, letter) {
            (Value::Int(value), b'Z') => Value::Int(value & 1),
            (Value::Int(value), b'B') => Value::Int((value as i8).into()),
            (Value::Int(value), b'C') => Value::Int((value as u16).into()),
            (Value::Int(value), b'S') => Value::Int((value as i16).into()),
            _ => self,
        }
    }

    /// A number's bits; nothing for the other values.
    pub fn bits(self) -> Option<u64> {
        match self {
            Value::Int(value) => Some((value as u32).into()),
            Value::Long(value) => Some(value as u64),
            Value::Float(value) => Some(value.to_bits().into()),
            Value::Double(value) => Some(value.to_bits()),
            _ => None,
        }
    }

    pub fn from_bits(bits: u64, letter: u8) -> Value {
        match letter {
            b'J' => Value::Long(bits as i64),
            b'F' => Value::Float(f32::from_bits(bits as u32)),
            b'D' => Value::Double(f64::from_bits(bits)),
            b'Z' => Value::Int((bits as u8).into()),
            _ => Value::Int(bits as i32).narrowed(letter),
        }
    }

    pub(crate) fn to<T: TryFrom<Value>>(self) -> Result<T> {
        T::try_from(self).map_err(|_| malformed(format!("{self:?} where {} belongs", std::any::type_name::<T>())))
    }
}

macro_rules! conversions {
    ($($variant:ident($type:ty)),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Value {
                Value::$variant(value)
            }
        }

        impl TryFrom<Value> for $type {
            type Error = ();

            fn try_from(value: Value) -> std::result::Result<$type, ()> {
                if let Value::$variant(inner) = value { Ok(inner) } else { Err(()) }
            }
        }
    )*};
}
conversions!(Int(i32), Long(i64), Float(f32), Double(f64), Reference(Option<Reference>));

impl From<Reference> for Value {
    fn from(object: Reference) -> Value {
        Value::Reference(Some(object))
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Value {
        Value::Int(value.into())
    }
}

/// The bytes that a variable of a type counts for.
pub fn size_of_type(letter: u8) -> usize {
    match letter {
        b'Z' | b'B' => 1,
        b'C' | b'S' => 2,
        b'J' | b'D' => 8,
        _ => 4,
    }
}
