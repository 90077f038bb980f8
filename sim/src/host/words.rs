//! Texts and replies as the words that the mailbox carries.

use super::{Optimisation, Program};
use cezve_classfile::{Constant, StoredClass};
use cezve_cpu::isa::mailbox::{
    FROM_CLASS_PATH, FROM_JDK, FROM_NOWHERE, OPTIMISE_HOT_CODE, OPTIMISE_NOTHING, OPTIMISE_UNDER_STRESS,
};

/// Bytes as the protocol sends them.
pub fn text(bytes: &[u8]) -> Vec<u32> {
    let words = bytes.chunks(4).map(|chunk| chunk.iter().rev().fold(0, |word, &byte| (word << 8) | u32::from(byte)));
    [bytes.len() as u32].into_iter().chain(words).collect()
}

/// The bytes of a text, once all its words are there.
pub fn complete_text(words: &[u32]) -> Option<Vec<u8>> {
    let (&length, words) = words.split_first()?;
    let bytes = words.iter().flat_map(|word| word.to_le_bytes()).take(length as usize);
    (words.len() == length.div_ceil(4) as usize).then(|| bytes.collect())
}

/// The words that answer `LAUNCH`.
pub fn launch_reply(program: &Program) -> Vec<u32> {
    let Constant::Utf8(main_class) = Constant::text(&program.main_class) else { unreachable!() };
    let settings = [
        program.stack_bytes.unwrap_or(0),
        program.heap_bytes.unwrap_or(0),
        program.nursery_bytes.unwrap_or(0),
        program.assertions.into(),
        program.gc_stress.unwrap_or(0),
        match program.optimisation {
            Optimisation::None => OPTIMISE_NOTHING,
            Optimisation::HotCode => OPTIMISE_HOT_CODE,
            Optimisation::Stress => OPTIMISE_UNDER_STRESS,
        },
    ];
    let mut reply = [&settings[..], &text(&main_class)].concat();
    let settings = program.properties_and_settings();
    let properties = settings.iter().flat_map(|(key, value)| [key, value]).collect();
    for texts in [program.arguments.iter().collect::<Vec<_>>(), properties] {
        reply.push(texts.len() as u32);
        reply.extend(texts.iter().flat_map(|string| text(string.as_bytes())));
    }
    reply
}

/// The words that answer `FIND_CLASS`.
pub fn class_reply(class: Option<&StoredClass>) -> Vec<u32> {
    let Some(StoredClass { module, bytes }) = class else { return vec![FROM_NOWHERE] };
    let origin = if module.is_some() { FROM_JDK } else { FROM_CLASS_PATH };
    [vec![origin], text(module.as_deref().unwrap_or_default().as_bytes()), text(bytes)].concat()
}
