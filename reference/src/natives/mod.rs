//! The native methods that `java.base` needs, and the few others that the VM replaces.

mod arrays;
mod backtraces;
mod classes;
mod console;
mod devices;
mod intrinsics;
mod objects;
mod positions;
mod support;
mod system;
mod threads;
mod r#unsafe;

use crate::{Method, Result, Value, Vm};

/// What a native returns. The outer option is nothing if there is no such native.
type Outcome = Result<Option<Option<Value>>>;

fn give(value: impl Into<Value>) -> Outcome {
    Ok(Some(Some(value.into())))
}

const DONE: Outcome = Ok(Some(None));
const UNKNOWN: Outcome = Ok(None);

/// Whether a method is native here although it has code, because that would start reflection or must be replayed.
/// Switches of threads are replayed by counting bytecodes, so the methods that the firmware replaces are here too.
pub fn is_replaced(class: &str, name: &str, descriptor: &str) -> bool {
    match (class, name) {
        ("java/lang/Class", "getInterfaces") => descriptor.starts_with("(Z"),
        ("java/lang/Class", "getEnumConstantsShared") | ("java/lang/ref/Reference", "get") => true,
        ("java/lang/Math" | "java/lang/StrictMath", "sqrt")
        | ("java/lang/StringLatin1", "equals")
        | ("java/lang/StringCoding", "countPositives")
        | ("jdk/internal/util/ArraysSupport", "vectorizedMismatch") => true,
        _ => false,
    }
}

impl Vm<'_> {
    /// The arguments are pinned, and the receiver comes first.
    pub(crate) fn call_native(&mut self, method: &Method, arguments: &[Value]) -> Result<Option<Value>> {
        let (class, name) = (self.classes[method.class].clone(), method.name.as_str());
        let outcome = match class.name.rsplit('/').next().unwrap_or_default() {
            _ if class.module.is_none() => None,
            _ if matches!(name, "registerNatives" | "initIDs") => Some(None),
            "Class" => self.class_native(name, arguments)?,
            "Unsafe" if name != "unpark" => self.unsafe_native(name, arguments)?,
            "Array" => self.array_native(name, arguments)?,
            "Math" | "StrictMath" | "StringLatin1" | "StringCoding" | "ArraysSupport" => {
                self.intrinsic(name, arguments)?
            }
            "System" if name == "arraycopy" => self.array_native(name, arguments)?,
            "Object" if name.starts_with("notify") => self.thread_native(name, arguments)?,
            "Thread" | "Unsafe" => self.thread_native(name, arguments)?,
            "Vm" if name.ends_with("Device") || name == "awaitEdges" => self.device_native(name, arguments)?,
            "Vm" if matches!(name, "read" | "available" | "write") || name.contains("Signal") => {
                self.console_native(name, arguments)?
            }
            "Vm" if name.starts_with("frame") || name == "describeFrame" => self.backtrace_native(name, arguments)?,
            "Vm" => match self.support_native(name, arguments)? {
                None => self.thread_native(name, arguments)?,
                known => known,
            },
            owner => match self.object_native(owner, name, arguments)? {
                None => self.system_native(owner, name, arguments)?,
                known => known,
            },
        };
        outcome.ok_or_else(|| {
            let suffix = if class.module.is_some() { " is not supported on Cezve" } else { "" };
            self.throw("java/lang/UnsatisfiedLinkError", self.describe_method(method) + suffix)
        })
    }
}
