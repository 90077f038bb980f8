//! Compiles a source file with the JDK's javac, and finds its main class as `java Main.java` does.

use crate::Program;
use crate::export::write_api;
use anyhow::{Context, Result};
use cezve_classfile::ClassFile;
use cezve_classfile::class_path::expand_wildcards;
use cezve_classfile::jdk::{CompileError, Jdk};
use std::path::{Path, PathBuf};

/// The folder that holds the file's package, where the program's other sources are looked for.
fn source_root(file: &Path, text: &str) -> PathBuf {
    let package = text.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
    let folders: PathBuf = package.unwrap_or_default().split('.').map(str::trim).collect();
    let folder = file.parent().unwrap_or(file);
    let depth = if folder.ends_with(&folders) { folders.components().count() } else { 0 };
    folder.ancestors().nth(depth).unwrap_or(folder).into()
}

/// The first source line with code, by which classes are put in their order of declaration.
fn first_line(class: &ClassFile) -> Option<u16> {
    let codes = class.methods.iter().filter_map(|method| class.code(method).ok()?);
    codes.flat_map(|code| class.lines(&code)).map(|[_, line]| line).min()
}

/// The file's first class if that declares `main`, or else the one named after the file.
fn main_class(file: &Path, classes: &[ClassFile]) -> Result<String> {
    let is_from_file = |class: &&ClassFile| {
        class.attribute(&class.attributes, "NestHost").is_none()
            && class.source_file().is_some_and(|name| file.ends_with(&*name))
    };
    let mut declared: Vec<_> = classes.iter().filter(is_from_file).collect();
    declared.sort_by_key(|class| first_line(class).unwrap_or(u16::MAX));
    let first = declared.first().with_context(|| format!("{} declares no class", file.display()))?;
    let has_main = first.methods.iter().any(|method| first.text(method.name).is_ok_and(|name| name == "main"));
    let namesake =
        declared.iter().find(|class| class.name().is_ok_and(|name| Path::new(&*name).file_name() == file.file_stem()));
    Ok(namesake.filter(|_| !has_main).unwrap_or(first).name()?.into())
}

/// The file name that javac demands for a public class. `java` makes no such demand.
fn required_name<T>(compiled: &Result<T, CompileError>) -> Option<String> {
    let Err(CompileError::Rejected(lines)) = compiled else { return None };
    Some(lines.split_once("should be declared in a file named ")?.1.lines().next()?.into())
}

/// Compiles against a program's class path, and gives it its classes and its main class.
pub fn compile(file: &Path, program: &mut Program, jdk: &Jdk) -> Result<()> {
    let text = std::fs::read(file).with_context(|| format!("can't read {}", file.display()))?;
    let root = source_root(&std::path::absolute(file)?, &String::from_utf8_lossy(&text));
    let api = tempfile::tempdir()?;
    write_api(api.path(), jdk)?;
    let entries = expand_wildcards(&program.class_path).into_iter().map(|path| Path::new(".").join(path));
    let class_path = std::env::join_paths([api.path().into()].into_iter().chain(entries))?;
    let javac = |file: &Path| {
        // A name that starts with @ would be taken for a file of options.
        let argument = if file.to_string_lossy().starts_with('@') { Path::new(".").join(file) } else { file.into() };
        jdk.compile(|javac| {
            javac.args(["-nowarn", "-Xlint:none", "-Xprefer:source", "-sourcepath"]).arg(&root);
            javac.arg("-cp").arg(&class_path).arg(argument);
        })
    };
    let mut compiled = javac(file);
    let scratch = tempfile::tempdir()?;
    let renamed = required_name(&compiled).map(|name| scratch.path().join(name));
    if let Some(copy) = &renamed {
        std::fs::write(copy, &text)?;
        compiled = javac(copy).map_err(|error| match error {
            CompileError::Rejected(lines) => {
                CompileError::Rejected(lines.replace(&*copy.to_string_lossy(), &file.to_string_lossy()))
            }
            other => other,
        });
    }
    let classes = compiled.with_context(|| format!("can't compile {}", file.display()))?;
    let parsed = classes.iter().map(|bytes| ClassFile::parse(bytes)).collect::<Result<Vec<_>, _>>()?;
    let names = parsed.iter().map(|class| class.name().map(String::from)).collect::<Result<Vec<_>, _>>()?;
    program.main_class = main_class(renamed.as_deref().unwrap_or(file), &parsed)?;
    (program.classes, program.source_root) = (names.into_iter().zip(classes).collect(), Some(root));
    Ok(())
}
