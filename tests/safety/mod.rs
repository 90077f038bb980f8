//! A class that lies never runs, and the collector loses nothing.

mod collector;
mod limits;
mod linking;
mod mutants;
mod mutation;
mod verification;

use crate::support::*;
use cezve::{Ending, EngineKind, Program, reference};

/// The libraries that `./dev test` installs.
const JARS: [&str; 6] = ["commons-codec", "jzlib", "gson", "junit4", "hamcrest", "rhino"];

fn jar_paths() -> Vec<std::path::PathBuf> {
    JARS.iter().map(|jar| format!("/usr/share/java/{jar}.jar").into()).collect()
}

fn on_model(program: &Program) -> String {
    let (output, ending, _) = run(EngineKind::Model, program, b"");
    assert_eq!(ending, Ending::Exit(0), "{output}");
    output
}

fn on_reference(program: &Program) -> String {
    let (console, output) = console(b"");
    assert_eq!(reference::run(&MACHINE.jdk, program, console, None).unwrap().0, Ending::Exit(0), "{}", output.text());
    output.text()
}

fn on_hotspot(program: &Program) -> String {
    let folder = Folder::new();
    let class_path = std::env::join_paths([".".into()].iter().chain(&program.class_path)).unwrap();
    let mut java = folder.write_classes(program).command(MACHINE.jdk.tool("java"));
    java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp"]).arg(class_path);
    let outcome = Outcome::of(java.arg(&program.main_class).args(&program.arguments));
    assert_eq!(outcome.status, 0, "{outcome:?}");
    outcome.out
}

/// The lines of `Judge` for some classes, from each engine.
fn judge(judge: &Program, classes: &[Vec<u8>], engines: &[fn(&Program) -> String]) -> Vec<Vec<String>> {
    let sized = classes.iter().flat_map(|class| [&(class.len() as u32).to_be_bytes(), &class[..]].concat());
    let folder = Folder::new();
    folder.write("classes", (classes.len() as u32).to_be_bytes().into_iter().chain(sized).collect::<Vec<_>>());
    let class_path = [jar_paths(), vec![folder.path("")]].concat();
    let program = Program { class_path, arguments: vec!["classes".into()], ..judge.clone() };
    let verdicts: Vec<Vec<_>> =
        engines.iter().map(|engine| engine(&program).lines().map(String::from).collect()).collect();
    assert!(verdicts.iter().all(|lines| lines.len() == classes.len()));
    verdicts
}

fn kind(verdict: &str) -> &str {
    verdict.split(' ').next().unwrap()
}
