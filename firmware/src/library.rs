//! The support library: ordinary Java that completes `java.base`. The linker leaves it alone, and a VM loads it
//! as it does the JDK's classes.

use crate::classes::{Class, in_library};
use crate::replacements;
use anyhow::{Result, ensure};
use cezve_classfile::ClassFile;
use cezve_classfile::jdk::Jdk;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Library {
    /// Class files by name.
    pub classes: BTreeMap<String, Vec<u8>>,
    /// A JDK method's class, name and descriptor, and the same for the static method that stands in for it.
    pub substitutes: Vec<([String; 3], [String; 3])>,
}

/// The compiler has taken the shadows' word for what the JDK has, and a VM would look only when a site runs.
fn check_references(class: &Class, jdk: &Jdk, parsed: &mut BTreeMap<String, Option<ClassFile>>) -> Result<()> {
    let indices = 0..class.file.constants.len() as u16;
    for member in indices.filter_map(|index| class.file.member_reference(index).ok()) {
        let is_firmware = member.class.starts_with("cezve/") && !in_library(&member.class);
        ensure!(!is_firmware, "{} is in the library, so it can't use {}", class.name, member.class);
        if !class.shadowed.iter().any(|name| *name == member.class) {
            continue;
        }
        if !parsed.contains_key(&*member.class) {
            let file = jdk.find_class(&member.class)?.map(|found| ClassFile::parse(&found.bytes)).transpose()?;
            parsed.insert(member.class.to_string(), file);
        }
        let is_declared = parsed[&*member.class].as_ref().is_some_and(|file| {
            let says = |index, text| file.text(index).is_ok_and(|own| own == text);
            let mut members = file.fields.iter().chain(&file.methods);
            members.any(|own| says(own.name, &*member.name) && says(own.descriptor, &*member.descriptor))
        });
        let (user, build) = (&class.name, &jdk.build);
        ensure!(
            is_declared,
            "{user} uses {}.{} {}, which {build} doesn't have",
            member.class,
            member.name,
            member.descriptor
        );
    }
    Ok(())
}

impl Library {
    /// Picks the library out of all that was compiled.
    pub fn from_class_files(class_files: &[Vec<u8>], jdk: &Jdk) -> Result<Library> {
        let mut classes = Vec::new();
        for bytes in class_files {
            classes.extend(Class::read(bytes)?.filter(|class| in_library(&class.name)));
        }
        let mut library = Library::default();
        for (owner, replacements) in replacements::collect(jdk, &BTreeMap::new(), classes.iter())? {
            library.substitutes.extend(replacements.into_iter().map(|found| {
                let substitute = [&found.class.name, &found.method.name, &found.method.descriptor];
                ([owner.clone(), found.name, found.descriptor], substitute.map(String::clone))
            }));
        }
        let mut parsed = BTreeMap::new();
        classes.iter().try_for_each(|class| check_references(class, jdk, &mut parsed))?;
        library.classes = classes.into_iter().map(|class| (class.name, class.file.to_bytes())).collect();
        Ok(library)
    }
}
