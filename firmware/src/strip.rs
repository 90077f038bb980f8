//! Takes out of a firmware class's file what only the linker reads.

use anyhow::Result;
use cezve_classfile::attributes::shorts;
use cezve_classfile::{Attribute, ClassFile, Constant};
use std::collections::BTreeSet;

/// The texts that a constant refers to.
fn texts_of(constant: &Constant) -> Vec<u16> {
    match *constant {
        Constant::Class(text) | Constant::String(text) | Constant::MethodType(text) => vec![text],
        Constant::NameAndType(name, descriptor) => vec![name, descriptor],
        _ => Vec::new(),
    }
}

/// Keeps the methods with their code and lines, for unwinding and for observers. The linker has placed the fields.
/// Constants keep their indices, so a text that nothing needs any more becomes empty.
pub fn strip(file: &ClassFile) -> Result<ClassFile> {
    let only = |attributes: &[Attribute], name: &str| -> Vec<_> {
        attributes.iter().filter(|own| file.text(own.name).is_ok_and(|text| text == name)).cloned().collect()
    };
    let mut stripped =
        ClassFile { fields: Vec::new(), attributes: only(&file.attributes, "SourceFile"), ..file.clone() };
    let mut needed: BTreeSet<_> = file.constants.iter().flat_map(texts_of).collect();
    needed.extend(stripped.attributes.iter().flat_map(|source| [source.name, shorts(&source.bytes)[0]]));
    for method in &mut stripped.methods {
        needed.extend([method.name, method.descriptor]);
        method.attributes = only(&method.attributes, "Code");
        if let Some(mut code) = file.code(method)? {
            code.attributes = only(&code.attributes, "LineNumberTable");
            needed.extend(code.attributes.iter().chain(&method.attributes).map(|attribute| attribute.name));
            method.attributes[0].bytes = code.to_bytes();
        }
    }
    for (index, constant) in (0..).zip(&mut stripped.constants) {
        if let Constant::Utf8(text) = constant
            && !needed.contains(&index)
        {
            text.clear();
        }
    }
    let is_empty = |constant: &mut Constant| *constant == Constant::text("");
    while !needed.contains(&(stripped.constants.len() as u16 - 1)) && stripped.constants.pop_if(is_empty).is_some() {}
    Ok(stripped)
}

/// How many words its resolved constants take. A text needs none, unless it names a class.
pub fn cells_needed(file: &ClassFile) -> usize {
    let cells = file.constants.iter().enumerate().map(|(index, constant)| match *constant {
        Constant::Utf8(_) => 0,
        Constant::Class(name) => index.max(name.into()),
        _ => index,
    });
    1 + cells.max().unwrap_or(0)
}
