//! `jdk.internal.misc.Unsafe`. A field's offset is its slot times `STRIDE`. Statics are in their class's mirror,
//! from `STATICS` on, and without an object an offset is an address in the memory outside the heap.

use super::{DONE, Outcome, UNKNOWN, give};
use crate::Value::{self, Int, Long, Reference as Object};
use crate::class::State;
use crate::heap::{Contents, HEADER_BYTES, Hidden};
use crate::value::size_of_type;
use crate::{Abrupt, Field, Reading, Reference, Vm};
use cezve_classfile::access::{ABSTRACT, INTERFACE};

/// Wide enough that no two fields share a word, since the library swaps narrow ones a word at a time.
const STRIDE: usize = 8;
const STATICS: usize = 1 << 20;
const MOST_NATIVE_BYTES: i64 = 1 << 30;

pub fn field_offset(field: &Field) -> i64 {
    (field.slot * STRIDE + if field.is_static() { STATICS } else { 0 }) as i64
}

/// An accessor's verb and the descriptor of its type: `getIntVolatile` is `get` and `I`.
fn parse_accessor(name: &str) -> Option<(&str, u8)> {
    const TYPES: [&str; 9] = ["Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double", "Reference"];
    TYPES
        .iter()
        .zip(b"ZBCSIJFDL")
        .find_map(|(kind, &letter)| Some((name.trim_end_matches("Volatile").strip_suffix(kind)?, letter)))
}

/// A value's bits, read as another type.
fn reinterpret(value: Value, letter: u8) -> Value {
    value.bits().map_or(value, |bits| Value::from_bits(bits, letter))
}

impl Vm<'_> {
    /// The bytes from an offset on, in an array of primitives or outside the heap.
    pub(super) fn raw(&mut self, base: Option<Reference>, offset: i64) -> &mut [u8] {
        match base {
            Some(array) => &mut self.heap[array].bytes_mut()[offset as usize - HEADER_BYTES..],
            None => &mut self.native_block(offset)[offset as u32 as usize..],
        }
    }

    fn native_block(&mut self, address: i64) -> &mut Vec<u8> {
        &mut self.heap.native[(address >> 32) as usize - 1]
    }

    /// The address of new memory outside the heap, or 0.
    pub(super) fn allocate_native(&mut self, bytes: i64) -> i64 {
        if self.reading(Reading::Allocated, (bytes <= MOST_NATIVE_BYTES).into()) == 0 {
            return 0;
        }
        self.heap.native.push(vec![0; bytes as usize]);
        (self.heap.native.len() as i64) << 32
    }

    /// Reads a variable, and replaces it by what `change` makes of that, if anything.
    fn update(
        &mut self,
        base: Option<Reference>,
        offset: i64,
        letter: u8,
        change: impl Fn(Value) -> Option<Value>,
    ) -> Value {
        let object = base.map(|base| &mut self.heap[base]);
        let Some(object) = object.filter(|object| !matches!(object.contents, Contents::Primitives(..))) else {
            let (size, rest) = (size_of_type(letter), self.raw(base, offset));
            // The library swaps a narrow element within its word, which may reach past an array's end.
            let (length, mut bits) = (size.min(rest.len()), [0; 8]);
            bits[..length].copy_from_slice(&rest[..length]);
            let found = Value::from_bits(u64::from_le_bytes(bits), letter);
            if let Some(bits) = change(found).and_then(Value::bits) {
                rest[..length].copy_from_slice(&bits.to_le_bytes()[..length]);
            }
            return found;
        };
        let offset = offset as usize;
        let mut statics;
        let (variable, own_letter) = match (&mut object.contents, &object.hidden) {
            (Contents::References(elements), _) => {
                let element = &mut elements[(offset - HEADER_BYTES) / size_of_type(b'L')];
                let found = Object(*element);
                *element = change(found).unwrap_or(found).try_into().unwrap_or(None);
                return found;
            }
            (_, &Hidden::Mirrors(class)) if offset >= STATICS => {
                let (class, slot) = (&self.classes[class], (offset - STATICS) / STRIDE);
                let field = class.fields.iter().find(|field| field.is_static() && field.slot == slot);
                statics = class.statics.borrow_mut();
                (&mut statics[slot], field.map_or(letter, |field| field.letter()))
            }
            (Contents::Fields(fields), _) => {
                (&mut fields[offset / STRIDE], self.classes[object.class].instance_fields[offset / STRIDE].letter())
            }
            (Contents::Primitives(..), _) => unreachable!("those are bytes"),
        };
        let found = reinterpret(*variable, letter);
        *variable = change(found).map_or(*variable, |value| reinterpret(value, own_letter));
        found
    }

    fn access(&mut self, (verb, letter): (&str, u8), arguments: &[Value]) -> Outcome {
        let &[_, Object(base), Long(offset), ref values @ ..] = arguments else { return UNKNOWN };
        match (verb, values) {
            ("get", []) => give(self.update(base, offset, letter, |_| None)),
            ("put", &[value]) => {
                self.update(base, offset, letter, |_| Some(value));
                DONE
            }
            (_, &[expected, value]) => {
                let found = self.update(base, offset, letter, |found| (found == expected).then_some(value));
                give(if verb == "compareAndSet" { (found == expected).into() } else { found })
            }
            _ => UNKNOWN,
        }
    }

    pub(super) fn unsafe_native(&mut self, name: &str, arguments: &[Value]) -> Outcome {
        if let Some(accessor) = parse_accessor(name) {
            return self.access(accessor, arguments);
        }
        match (name, &arguments[1..]) {
            ("fullFence", _) => DONE,
            ("freeMemory0", &[Long(address)]) => {
                *self.native_block(address) = Vec::new();
                DONE
            }
            ("arrayBaseOffset0", _) => give(HEADER_BYTES as i32),
            ("arrayIndexScale0", &[mirror]) => {
                let class = self.mirrored(mirror)?;
                give(self.classes.element_letter(class).map_or(0, size_of_type) as i32)
            }
            ("objectFieldOffset1" | "knownObjectFieldOffset0", &[mirror, Object(Some(name))]) => {
                let (class, name) = (self.mirrored(mirror)?, self.text(name)?);
                match self.classes[class].fields.iter().find(|field| field.name == name && !field.is_static()) {
                    Some(field) => give(field_offset(field)),
                    None => Err(self.throw("java/lang/InternalError", name)),
                }
            }
            ("copyMemory0", &[Object(from), Long(start), Object(to), Long(offset), Long(length)]) => {
                let bytes = self.raw(from, start)[..length as usize].to_vec();
                self.raw(to, offset)[..bytes.len()].copy_from_slice(&bytes);
                DONE
            }
            ("setMemory0", &[Object(base), Long(offset), Long(length), Int(byte)]) => {
                self.raw(base, offset)[..length as usize].fill(byte as u8);
                DONE
            }
            ("shouldBeInitialized0", &[mirror]) => {
                self.mirrored(mirror).and_then(|class| give(self.classes[class].state.get() != State::Initialised))
            }
            ("ensureClassInitialized0", &[mirror]) => {
                self.mirrored(mirror).and_then(|class| self.initialise(class)).and(DONE)
            }
            ("allocateInstance", &[mirror]) => {
                let class = self.mirrored(mirror)?;
                if (self.classes[class].access & (ABSTRACT | INTERFACE)) != 0 {
                    return Err(self.throw("java/lang/InstantiationException", self.classes[class].java_name()));
                }
                self.initialise(class)?;
                give(self.new_instance(class)?)
            }
            ("throwException", &[Object(exception)]) => Err(Abrupt::Throw(self.non_null(exception)?)),
            _ => UNKNOWN,
        }
    }
}
