//! The order of the firmware's packages, and the hooks that are the only way to call against it.

use crate::classes::{Class, Method};
use anyhow::{Context, Result, ensure};
use cezve_classfile::Constant;
use std::collections::BTreeMap;

/// The packages in `cezve`, lowest first. Each may use only itself and those before it.
const LAYERS: [&str; 15] = [
    "machine",
    "math",
    "board",
    "metadata",
    "memory",
    "threads",
    "format",
    "loading",
    "verifier",
    "linking",
    "dynamic",
    "optimiser",
    "runtime",
    "natives",
    "boot",
];

/// The position in [`LAYERS`] of a class's package. A package of the user's own lies on top of them all.
fn layer_of(class: &str) -> usize {
    let package = class.strip_prefix("cezve/").and_then(|rest| rest.split('/').next());
    LAYERS.iter().position(|&layer| Some(layer) == package).unwrap_or(LAYERS.len())
}

/// Every class that a class names, in its code or in a descriptor. javac lists those whose constants it has copied too.
fn named_by(class: &Class) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for constant in &class.file.constants {
        match constant {
            Constant::Class(name) => names.push(class.file.text(*name)?.into_owned()),
            Constant::Utf8(text) => {
                let text = String::from_utf8_lossy(text);
                let types = text.split(';').filter_map(|part| part.find("Lcezve/").map(|at| &part[at + 1..]));
                names.extend(types.map(String::from));
            }
            _ => {}
        }
    }
    Ok(names)
}

/// Refuses a class that uses one of a higher layer.
pub fn check_order(classes: &BTreeMap<String, Class>) -> Result<()> {
    for (user, class) in classes {
        for used in named_by(class)?.iter().filter(|name| classes.contains_key(*name)) {
            ensure!(
                layer_of(used) <= layer_of(user),
                "the firmware's {user} uses {used}, which is in a higher layer. Move the code, or declare a @Hook.\n\
                 The layers are, from the lowest: {}",
                LAYERS.join(", ")
            );
        }
    }
    Ok(())
}

fn methods(classes: &BTreeMap<String, Class>) -> impl Iterator<Item = (&Class, &Method)> {
    classes.values().flat_map(|class| class.methods.iter().map(move |method| (class, method)))
}

/// The one method that supplies a hook.
fn implementation<'a>(classes: &'a BTreeMap<String, Class>, owner: &Class, hook: &Method) -> Result<&'a Method> {
    let name = format!("{}.{}", owner.simple_name(), hook.name);
    let found: Vec<_> =
        methods(classes).filter(|(_, method)| method.marks.texts("Implements").any(|own| own == name)).collect();
    ensure!(found.len() == 1, "{} methods have @Implements(\"{name}\"), but exactly one must", found.len());
    let (class, method) = found[0];
    let supplier = format!("{}.{}", class.name, method.name);
    ensure!(layer_of(&class.name) > layer_of(&owner.name), "{supplier} is in no higher layer, so call it directly");
    ensure!(method.descriptor == hook.descriptor, "{supplier} has other parameters or another result");
    ensure!(method.signature == hook.signature && method.code.is_some(), "{supplier} must be static and have code");
    ensure!(hook.may_allocate || !method.may_allocate, "{supplier} must be marked @NoAllocation, as the hook is");
    Ok(method)
}

/// Gives each hook the pool index of its implementation, which must have been placed.
pub fn bind_hooks(classes: &mut BTreeMap<String, Class>) -> Result<()> {
    let mut pool_indices = Vec::new();
    for (class, hook) in methods(classes).filter(|(_, method)| method.marks.has("Hook")) {
        let context = || format!("the firmware's hook {}.{}", class.name, hook.name);
        pool_indices.push(implementation(classes, class, hook).with_context(context)?.pool_index);
    }
    let implementations = methods(classes).filter(|(_, method)| method.marks.has("Implements")).count();
    ensure!(implementations == pool_indices.len(), "an @Implements of the firmware names no @Hook");
    let hooks = classes.values_mut().flat_map(|class| &mut class.methods).filter(|method| method.marks.has("Hook"));
    hooks.zip(pool_indices).for_each(|(hook, pool_index)| hook.pool_index = pool_index);
    Ok(())
}
