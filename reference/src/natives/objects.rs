//! Natives of objects, strings, numbers, references and throwables.

use super::{DONE, Outcome, UNKNOWN, give};
use crate::Value::{self, Double, Float, Int, Long, Reference as Object};
use crate::heap::Hidden;
use crate::value::NULL;
use crate::{ClassId, Frame, Reading, Reference, Result, Vm};

const MAX_TRACE_DEPTH: usize = 1024;
const HASH_MASK: u32 = (1 << 30) - 1;

impl Vm<'_> {
    /// It has the chip's generator, so that the objects hashed during booting, which is not replayed, agree.
    fn identity_hash(&mut self, object: Reference) -> i32 {
        let hashes = self.heap.hashes.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let fresh = self.reading(Reading::IdentityHash, ((hashes ^ hashes >> 15) & HASH_MASK).into()) as i32;
        if self.heap[object].hash.is_none() {
            self.heap.hashes = hashes;
        }
        *self.heap[object].hash.get_or_insert(fresh)
    }

    /// A thread's, the newest first.
    pub(super) fn visible_frames(&self, thread: Option<usize>) -> impl Iterator<Item = &Frame> {
        let saved = thread.and_then(|number| self.threads.alive.get(&number)).map(|thread| &thread.saved);
        let context = if thread == Some(self.threads.running) { Some(&self.context) } else { saved };
        let frames = context.into_iter().flat_map(|context| context.frames.iter().rev());
        frames.filter(|frame| !self.classes[frame.method.class].is_generated)
    }

    /// The constructors of the Throwable are left out, if its class is given, and so is the support library.
    pub(super) fn record_frames(
        &mut self,
        throwable: Reference,
        thread: Option<usize>,
        class: Option<ClassId>,
    ) -> Result {
        let is_constructing = |frame: &&Frame| {
            matches!(&*frame.method.name, "<init>" | "fillInStackTrace")
                && class.is_some_and(|class| self.classes.is_assignable(class, frame.method.class))
        };
        let is_shown = |frame: &&Frame| !self.classes[frame.method.class].name.starts_with("cezve/library/");
        let frames = self.visible_frames(thread).filter(is_shown).skip_while(is_constructing).take(MAX_TRACE_DEPTH);
        let trace: Vec<_> = frames.map(|frame| (frame.method.clone(), frame.pc)).collect();
        self.set_field_named(throwable, "depth", trace.len() as i32)?;
        self.heap[throwable].hidden = Hidden::Backtrace(trace);
        self.set_field_named(throwable, "backtrace", throwable)
    }

    fn describe_frames(&mut self, elements: Reference, throwable: Reference) -> Result {
        let Hidden::Backtrace(trace) = self.heap[throwable].hidden.clone() else { return Ok(()) };
        for (index, (method, offset)) in trace.iter().enumerate().take(self.length_of(elements)?) {
            let element = self.heap[elements].get(index).to().and_then(|element| self.non_null(element))?;
            let class = self.classes[method.class].clone();
            let texts = [
                ("moduleName", class.module.clone()),
                ("declaringClass", Some(class.java_name())),
                ("methodName", Some(method.name.clone())),
                ("fileName", self.file_of(method.class)?.source_file().map(String::from)),
            ];
            for (field, text) in texts {
                let string = text.map(|text| self.interned_string(&text)).transpose()?;
                self.set_field_named(element, field, string)?;
            }
            self.mirror(method.class)
                .and_then(|mirror| self.set_field_named(element, "declaringClassObject", mirror))?;
            self.set_field_named(element, "lineNumber", class.line_at(method, *offset).map_or(-1, i32::from))?;
        }
        Ok(())
    }

    fn copy_object(&mut self, original: Reference) -> Result<Reference> {
        let class = self.heap[original].class;
        if !self.is_instance_of(original, "java/lang/Cloneable")? {
            return Err(self.throw("java/lang/CloneNotSupportedException", self.classes[class].java_name()));
        }
        self.make_room(self.heap[original].size())?;
        Ok(self.heap.add(class, self.heap[original].contents.clone()))
    }

    pub(super) fn object_native(&mut self, owner: &str, name: &str, arguments: &[Value]) -> Outcome {
        match (owner, name, arguments) {
            ("Float", "floatToRawIntBits", &[Float(value)]) => give(value.to_bits() as i32),
            ("Float", "intBitsToFloat", &[Int(bits)]) => give(f32::from_bits(bits as u32)),
            ("Double", "doubleToRawLongBits", &[Double(value)]) => give(value.to_bits() as i64),
            ("Double", "longBitsToDouble", &[Long(bits)]) => give(f64::from_bits(bits as u64)),
            ("Object", "getClass", &[Object(Some(this))]) => give(self.mirror(self.heap[this].class)?),
            ("Object" | "System", "hashCode" | "identityHashCode", &[Object(Some(this))]) => {
                give(self.identity_hash(this))
            }
            ("System", "identityHashCode", _) => give(self.reading(Reading::IdentityHash, 0) as i32),
            ("Object", "clone", &[Object(Some(this))]) => give(self.copy_object(this)?),
            ("String", "intern", &[Object(Some(this))]) => give(self.intern(this)?),
            ("Reference", "get", &[Object(Some(this))]) => give(self.referent(this)?),
            (_, "refersTo0", &[Object(Some(this)), other]) => give(self.referent(this)? == other),
            (_, "clear0", &[Object(Some(this))]) => self.set_field_named(this, "referent", NULL).and(DONE),
            ("Throwable", "fillInStackTrace", &[Object(Some(this)), _]) => {
                self.record_frames(this, Some(self.threads.running), Some(self.heap[this].class)).and(give(this))
            }
            (_, "initStackTraceElements", &[Object(Some(elements)), Object(Some(trace)), _]) => {
                self.describe_frames(elements, trace).and(DONE)
            }
            ("StackTraceElement", "computeFormat", _) => DONE,
            ("NullPointerException", "getExtendedNPEMessage", _) => give(NULL),
            _ => UNKNOWN,
        }
    }
}
