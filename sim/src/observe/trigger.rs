//! What opens a window, as the user writes it.

use crate::engine::Machine;
use crate::host::store::ClassStore;
use crate::host::{Program, UsageError};
use anyhow::{Result, bail};
use cezve_classfile::{ClassFile, access};
use std::collections::BTreeSet;
use std::str::FromStr;

const MOST_NEAR_MATCHES: usize = 6;

/// Calls and collections count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trigger {
    Cycle(u64),
    /// The program's `main`.
    Main,
    /// The class may lack its package, and all overloads count together.
    Call {
        method: String,
        number: u64,
    },
    Collection {
        number: u64,
    },
}

impl FromStr for Trigger {
    type Err = String;

    fn from_str(text: &str) -> Result<Trigger, String> {
        let (what, number) = match text.rsplit_once('#').map(|(what, number)| (what, number.parse())) {
            None => (text, 1),
            Some((what, Ok(number @ 1..))) => (what, number),
            Some(_) => return Err("what follows # must be a number from 1 up".into()),
        };
        match text.parse() {
            Ok(cycle) => Ok(Trigger::Cycle(cycle)),
            _ if text == "main" => Ok(Trigger::Main),
            _ if what == "gc" => Ok(Trigger::Collection { number }),
            _ if what.starts_with(char::is_alphabetic) || what.contains('.') => {
                Ok(Trigger::Call { method: what.into(), number })
            }
            _ => Err("give a cycle, Class.method, Class.method#N or gc".into()),
        }
    }
}

/// A nested class may be written with a dot, as in Java.
fn dotted(name: &str) -> String {
    name.replace(['/', '$'], ".")
}

/// Whether what the user wrote names a method, which is given in full.
pub fn names(wanted: &str, method: &str) -> bool {
    let Some((class, name)) = wanted.rsplit_once('.') else { return false };
    let own_class = method.strip_suffix(name).and_then(|rest| rest.strip_suffix('.'));
    own_class.is_some_and(|own| format!(".{}", dotted(own)).ends_with(&format!(".{}", dotted(class))))
}

/// A sentence with the methods whose names are most like the one that is wanted.
pub fn near_matches(wanted: &str, methods: &BTreeSet<String>) -> String {
    let wanted = dotted(wanted).to_lowercase();
    let distance = |method: &String| {
        let method = dotted(method).to_lowercase();
        let tails = method.match_indices('.').map(|(dot, _)| &method[dot + 1..]).chain([&*method]);
        tails.map(|tail| strsim::osa_distance(&wanted, tail)).min().unwrap_or_default()
    };
    let mut nearest: Vec<_> = methods.iter().map(|method| (distance(method), &**method)).collect();
    nearest.sort();
    let farthest = nearest.first().map_or(0, |best| best.0 + 1);
    let near = nearest.iter().take_while(|method| method.0 <= farthest).take(MOST_NEAR_MATCHES);
    format!("Near matches: {}", near.map(|method| method.1).collect::<Vec<_>>().join(", "))
}

/// The methods that have code, in the program's own classes as far as they are known before it runs. It is an
/// error if the wanted method's class is known and lacks it, so that a slip shows before a long run.
pub fn known_methods(option: &str, wanted: &str, machine: &Machine, program: &Program) -> Result<BTreeSet<String>> {
    let mut store = ClassStore::open(&machine.jdk, &machine.library, program)?;
    let class = wanted.rsplit_once('.').map(|(class, _)| class.replace('.', "/"));
    let (mut methods, mut is_known, mut is_native) = (BTreeSet::new(), class.is_none(), false);
    for name in program.classes.keys().chain([&program.main_class]).chain(&class) {
        let Some(Ok(file)) = store.find(name)?.map(|found| ClassFile::parse(&found.bytes)) else { continue };
        is_known |= class.as_ref() == Some(name);
        for method in &file.methods {
            let Ok(own) = file.text(method.name) else { continue };
            let full = format!("{}.{own}", name.replace('/', "."));
            if (method.access & (access::NATIVE | access::ABSTRACT)) == 0 {
                methods.insert(full);
            } else {
                is_native |= names(wanted, &full);
            }
        }
    }
    if is_known && !methods.iter().any(|method| names(wanted, method)) {
        let fault = if is_native { "is abstract or native, so it has no bytecodes" } else { "is no known method" };
        bail!(UsageError(format!("{option}: {wanted} {fault}. {}", near_matches(wanted, &methods))));
    }
    Ok(methods)
}
