//! `jdk.internal.misc.Unsafe`. A field's offset is its slot times `STRIDE`, and an array's elements start at 0.

use super::{DONE, Outcome, UNKNOWN, give};
use crate::Value::{self, Int, Long, Reference as Object};
use crate::class::State;
use crate::heap::Contents;
use crate::value::size_of_type;
use crate::{Abrupt, Reference, Vm};
use cezve_classfile::access::{ABSTRACT, INTERFACE};

/// Wide enough that no two fields share a word, since the library swaps narrow ones a word at a time.
const STRIDE: usize = 8;

/// An accessor's verb and the descriptor of its type: `getIntVolatile` is `get` and `I`.
fn parse_accessor(name: &str) -> Option<(&str, u8)> {
    const TYPES: [&str; 9] = ["Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double", "Reference"];
    TYPES
        .iter()
        .zip(b"ZBCSIJFDL")
        .find_map(|(kind, &letter)| Some((name.trim_end_matches("Volatile").strip_suffix(kind)?, letter)))
}

/// The same bits as another type.
fn reinterpret(value: Value, letter: u8) -> Value {
    value.bits().map_or(value, |bits| Value::from_bits(bits, letter))
}

impl Vm<'_> {
    fn unsafe_get(&self, base: Option<Reference>, offset: usize, letter: u8) -> Value {
        let Some(object) = base.map(|base| &self.heap[base]) else { return self.next_thread_id.into() };
        match object.contents {
            Contents::Fields(_) => reinterpret(object.get(offset / STRIDE), letter),
            Contents::References(_) => object.get(offset / size_of_type(b'L')),
            Contents::Primitives(..) => object.read_bytes(offset, letter),
        }
    }

    fn unsafe_put(&mut self, base: Option<Reference>, offset: usize, letter: u8, value: Value) {
        let Some(object) = base.map(|base| &mut self.heap[base]) else {
            self.next_thread_id = value.bits().unwrap_or(0) as i64;
            return;
        };
        match object.contents {
            Contents::Fields(_) => {
                let own_letter = self.classes[object.class].instance_fields[offset / STRIDE].letter();
                object.set(offset / STRIDE, reinterpret(value, own_letter));
            }
            Contents::References(_) => object.set(offset / size_of_type(b'L'), value),
            Contents::Primitives(..) => object.write_bytes(offset, letter, value),
        }
    }

    fn access(&mut self, (verb, letter): (&str, u8), arguments: &[Value]) -> Outcome {
        let &[_, Object(base), Long(offset), ref values @ ..] = arguments else { return UNKNOWN };
        let found = self.unsafe_get(base, offset as usize, letter);
        match (verb, values) {
            ("get", []) => give(found),
            ("put", &[value]) => {
                self.unsafe_put(base, offset as usize, letter, value);
                DONE
            }
            (_, &[expected, value]) => {
                self.unsafe_put(base, offset as usize, letter, if found == expected { value } else { found });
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
            ("arrayBaseOffset0", _) => give(0),
            ("arrayIndexScale0", &[mirror]) => {
                let class = self.mirrored(mirror)?;
                give(self.classes.element_letter(class).map_or(0, size_of_type) as i32)
            }
            ("objectFieldOffset1" | "knownObjectFieldOffset0", &[mirror, Object(Some(name))]) => {
                let (class, name) = (self.mirrored(mirror)?, self.text(name)?);
                match self.classes[class].fields.iter().find(|field| field.name == name && !field.is_static()) {
                    Some(field) => give((field.slot * STRIDE) as i64),
                    None => Err(self.throw("java/lang/InternalError", name)),
                }
            }
            ("copyMemory0", &[Object(Some(from)), Long(start), Object(Some(to)), Long(offset), Long(length)]) => {
                let bytes = self.heap[from].bytes()[start as usize..][..length as usize].to_vec();
                self.heap[to].bytes_mut()[offset as usize..][..bytes.len()].copy_from_slice(&bytes);
                DONE
            }
            ("setMemory0", &[Object(Some(array)), Long(offset), Long(length), Int(byte)]) => {
                self.heap[array].bytes_mut()[offset as usize..][..length as usize].fill(byte as u8);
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
                if self.classes[class].access & (ABSTRACT | INTERFACE) != 0 {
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
