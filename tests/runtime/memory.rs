//! Memory comes back, and running out of it is no crash.

use super::*;
use crate::support::{Case, Folder, compile};
use rayon::prelude::*;

#[test]
fn a_call_that_becomes_hot_needs_no_room_in_the_pool() {
    assert!(on_model(&program("FullPool")).starts_with("none\n3\n1500000\nMetaspace: the static fields"));
}

#[test]
fn the_heap_gets_back_what_stacks_and_direct_buffers_took() {
    assert_eq!(on_model(&program("GivenBack")), "dead threads 20\ngrown stacks 20\ndirect buffers 20\n42\n");
}

#[test]
fn interned_strings_are_freed_but_those_that_are_held() {
    let source = r#"void main() {
        var held = new ArrayList<String>();
        for (int number = 0; number < 40_000; number++) {
            String text = ("request " + number + " ".repeat(100)).intern();
            if (number % 1000 == 0) held.add(text);
        }
        IO.println(held.stream().allMatch(text -> new String(text).intern() == text) + " " + (("a" + held.size()).intern() == "a40"));
    }"#;
    let folder = Folder::new();
    folder.write_classes(&compile(source));
    for command in ["run", "run --engine reference", "diff"] {
        folder.cezve(&format!("{command} -Xmx2m Main")).prints("true true\n");
    }
}

#[test]
fn direct_buffers_may_take_as_much_as_the_heap() {
    let source = "void main() {
        var kept = java.nio.ByteBuffer.allocateDirect(4 << 20);
        IO.println(new byte[3 << 20].length + kept.capacity() >> 20);
        try { java.nio.ByteBuffer.allocateDirect(1); } catch (OutOfMemoryError error) { IO.println(error.getMessage()); }
        IO.println(kept.get(0));
    }";
    let program = Program { heap_bytes: Some(4 << 20), ..compile(source) };
    let refusal = "Cannot reserve 1 bytes of direct buffer memory (allocated: 4194304, limit: 4194304)";
    assert_eq!(crate::reference::agree(EngineKind::Model, &program, b"").1, format!("7\n{refusal}\n0\n"));
}

/// Under stress every major collection moves all stacks, the running one too.
#[test]
fn moving_stacks_and_buffers_is_followed_by_diff() {
    let case = Case::named("own/MovingMemory");
    let program = Program { gc_stress: Some(150), ..case.program };
    assert_eq!(crate::reference::agree(EngineKind::Model, &program, b"").1, case.output);
}

#[test]
fn a_short_lived_array_costs_the_same_for_each_byte_at_any_size() {
    let output = on_model(&program("LargeArrays"));
    let [_, small, ref large @ ..] = figures(&output)[..] else { panic!("{output}") };
    assert!(large.len() == 3 && large.iter().all(|&cost| 4 * cost < 5 * small), "{output}");
}

#[test]
fn a_program_ends_in_the_ordinary_way_whatever_is_full() {
    let (folder, endings) = (Folder::new(), program("Endings"));
    folder.write_classes(&endings).write("small.toml", "memory.megabytes = 8");
    let kinds = [
        ("-Xmx2m", "heap", "Java heap space"),
        ("", "pool", "Metaspace: the static"),
        ("--config small.toml", "heap", "Java heap space"),
        ("--config small.toml", "metaspace", ""),
    ];
    let ways = [("return", 0, None), ("throw", 1, Some("main")), ("thread", 0, Some("worker")), ("exit", 3, None)];
    let cases = Vec::from_iter(kinds.iter().flat_map(|kind| ways.iter().map(move |way| (kind, way))));
    cases.par_iter().for_each(|((options, what, message), (how, status, thread))| {
        let outcome = folder.cezve(&format!("run {options} Endings {what} {how}"));
        let errors = Vec::from_iter(outcome.err.lines().filter(|line| !line.starts_with("cezve: building")));
        assert_eq!((outcome.status, &*outcome.out), (*status, "the hook ran 2\n"), "{what} {how}: {errors:?}");
        let first = thread.map(|name| format!("Exception in thread \"{name}\" java.lang.OutOfMemoryError: {message}"));
        let is_trace = |first: String| errors[0].starts_with(&first) && outcome.err.contains("\tat Endings.fillAndEnd");
        assert!(first.map_or(errors.is_empty(), is_trace), "{what} {how}: {errors:?}");
    });
}
