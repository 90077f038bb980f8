//! Matches the firmware's natives and replacements with the JDK's methods.

use crate::classes::{Class, Method};
use anyhow::{Context, Result, bail, ensure};
use cezve_classfile::descriptor::Signature;
use cezve_classfile::jdk::Jdk;
use cezve_classfile::{ClassFile, access};
use std::collections::BTreeMap;

pub struct Replacement {
    pub name: String,
    pub descriptor: String,
    pub entry: u32,
}

/// The descriptor of the JDK's method that takes and returns the same kinds of value as `method`.
fn find_target(jdk: &Jdk, class: &str, name: &str, method: &Method) -> Result<Option<String>> {
    let Some(found) = jdk.find_class(class)? else { return Ok(None) };
    let file = ClassFile::parse(&found.bytes)?;
    let mut descriptors = Vec::new();
    for candidate in &file.methods {
        let descriptor = file.text(candidate.descriptor)?;
        let is_wanted = method.marks.has("Replace") || candidate.access & access::NATIVE != 0;
        let signature = Signature::parse(&descriptor, candidate.access & access::STATIC != 0)?;
        if is_wanted && file.text(candidate.name)? == name && signature == method.signature {
            descriptors.push(descriptor.into_owned());
        }
    }
    ensure!(descriptors.len() < 2, "{class}.{name} is ambiguous: {}", descriptors.join(" or "));
    Ok(descriptors.pop())
}

/// The replacements by the name of the class that they are for.
pub fn collect<'a>(jdk: &Jdk, classes: impl Iterator<Item = &'a Class>) -> Result<BTreeMap<String, Vec<Replacement>>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for class in classes {
        for method in class.methods.iter().filter(|method| method.marks.has("Native") || method.marks.has("Replace")) {
            let mut targets: Vec<_> = method.marks.texts("Native").chain(method.marks.texts("Replace")).collect();
            if targets.is_empty() {
                targets.push(method.name.clone());
            }
            for target in &targets {
                let (owner, name) = match target.split_once('.') {
                    Some((owner, name)) => (Some(owner.to_string()), name),
                    None => (class.marks.texts("Supplies").next(), target.as_str()),
                };
                let owner = owner.with_context(|| format!("{}.{} names no class", class.name, method.name))?;
                match find_target(jdk, &owner, name, method)? {
                    Some(descriptor) => all.entry(owner).or_default().push(Replacement {
                        name: name.into(),
                        descriptor,
                        entry: method.entry,
                    }),
                    None if method.marks.has("Replace") => {
                        bail!(
                            "{}.{} replaces {owner}.{name}, which {} doesn't have",
                            class.name,
                            method.name,
                            jdk.build
                        )
                    }
                    // Natives come and go between builds.
                    None => {}
                }
            }
        }
    }
    Ok(all)
}
