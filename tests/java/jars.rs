//! Debian's builds of libraries that never heard of Cezve. `./dev test` installs them.

use crate::support::{Folder, MACHINE, project_path};
use cezve::Program;

/// Runs `tests/jars/NAME.java` with some jars, once with each argument, and returns what it printed.
fn check(name: &str, jars: &[&str], arguments: &[&str]) -> String {
    let class_path = jars.iter().fold(".".to_string(), |path, jar| format!("{path}:/usr/share/java/{jar}.jar"));
    let (source, folder) = (project_path(&format!("tests/jars/{name}.java")), Folder::new());
    folder.write_classes(
        &Program::from_arguments(&["-cp", &class_path, source.to_str().unwrap()], &MACHINE.jdk).unwrap(),
    );
    arguments.iter().map(|argument| folder.runs_like_java("", &format!("-cp {class_path} {name} {argument}"))).collect()
}

#[test]
fn commons_codec() {
    assert!(check("Codecs", &["commons-codec"], &[""]).contains("T522 XMT"));
}

#[test]
fn jzlib() {
    assert!(check("Compression", &["jzlib"], &[""]).ends_with("true\n"));
}

#[test]
fn gson() {
    assert!(check("Json", &["gson"], &[""]).contains("Price[amount=2.50, currency=€]"));
}

#[test]
fn junit() {
    assert!(check("UnitTests", &["junit4", "hamcrest"], &[""]).contains("timed out after 500"));
}

#[test]
fn rhino_interpreted_and_compiled() {
    let output = check("Scripts", &["rhino"], &["-1", "9"]);
    assert!(output.contains("InterpretedFunction") && output.contains(".gen.script_js"), "{output}");
}
