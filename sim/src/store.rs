//! The class store: raw class files by name, from the JDK and then from the program.

use crate::host::text;
use crate::program::Program;
use anyhow::Result;
use cezve_classfile::class_path::ClassPath;
use cezve_classfile::jdk::Jdk;
use cezve_classfile::{StoredClass, decode_name};
use cezve_cpu::mailbox::{FROM_CLASS_PATH, FROM_JDK, FROM_NOWHERE};

pub struct ClassStore<'a> {
    jdk: &'a Jdk,
    program: &'a Program,
    class_path: ClassPath,
}

impl<'a> ClassStore<'a> {
    pub fn open(jdk: &'a Jdk, program: &'a Program) -> Result<Self> {
        Ok(ClassStore { jdk, program, class_path: ClassPath::open(&program.class_path)? })
    }

    /// The name is in modified UTF-8, as the chip has it.
    pub fn find(&mut self, name: &[u8]) -> Result<Option<StoredClass>> {
        decode_name(name).map_or(Ok(None), |name| self.find_named(&name))
    }

    pub fn find_named(&mut self, name: &str) -> Result<Option<StoredClass>> {
        if let Some(class) = self.jdk.find_class(name)? {
            return Ok(Some(class));
        }
        // The JDK's packages are its own.
        if name.starts_with("java/") {
            return Ok(None);
        }
        let bytes = match self.program.classes.get(name) {
            Some(bytes) => Some(bytes.clone()),
            None => self.class_path.find(name)?,
        };
        Ok(bytes.map(|bytes| StoredClass { module: None, bytes }))
    }
}

/// The words that answer `FIND_CLASS`.
pub fn reply_with(class: Option<&StoredClass>) -> Vec<u32> {
    let Some(StoredClass { module, bytes }) = class else { return vec![FROM_NOWHERE] };
    let origin = if module.is_some() { FROM_JDK } else { FROM_CLASS_PATH };
    [vec![origin], text(module.as_deref().unwrap_or_default().as_bytes()), text(bytes)].concat()
}
