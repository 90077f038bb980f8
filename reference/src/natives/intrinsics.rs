//! Methods that have code in the JDK, but that the chip does in a quicker way.

use super::{Outcome, UNKNOWN, give};
use crate::Value::{self, Double, Int, Long, Reference as Object};
use crate::Vm;
use crate::interpreter::canonical;

impl Vm<'_> {
    pub(super) fn intrinsic(&mut self, name: &str, arguments: &[Value]) -> Outcome {
        match (name, arguments) {
            // The compiler would take one NaN for another, and drop the step that makes it canonical.
            ("sqrt", &[Double(value)]) => give(canonical(std::hint::black_box(value.sqrt()))),
            ("equals", &[Object(Some(first)), Object(Some(second))]) => {
                give(self.heap[first].bytes() == self.heap[second].bytes())
            }
            ("countPositives", &[Object(array), Int(start), Int(count)]) => {
                let array = self.non_null(array)?;
                match self.heap[array].bytes().get(start as usize..).and_then(|rest| rest.get(..count as usize)) {
                    Some(bytes) => give(bytes.iter().take_while(|byte| byte.is_ascii()).count() as i32),
                    None => Err(self.throw_plain("java/lang/ArrayIndexOutOfBoundsException")),
                }
            }
            ("vectorizedMismatch", &[Object(first), Long(from), Object(second), Long(to), Int(count), Int(shift)]) => {
                let first = self.raw(first, from)[..(count as usize) << shift].to_vec();
                let differing = first.iter().zip(self.raw(second, to).iter()).position(|(left, right)| left != right);
                give(differing.map_or(!0, |byte| (byte >> shift) as i32))
            }
            _ => UNKNOWN,
        }
    }
}
