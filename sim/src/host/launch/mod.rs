//! Reads the command line that `java` would be given.

mod modules;
mod words;

use crate::host::{Optimisation, Program, UsageError, source};
use anyhow::{Result, bail};
use cezve_classfile::jar::Jar;
use cezve_classfile::jdk::{Jdk, OPTION_VARIABLES};
use std::collections::VecDeque;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const MIN_HEAP_BYTES: u64 = 1 << 20;
const MIN_NURSERY_BYTES: u64 = 4 << 10;
const MIN_STACK_BYTES: u64 = 4 << 10;
const VERSION_PROGRAM: &str = "cezve/library/launch/Version";

/// The options that only tune HotSpot: whole, and by their starts.
const TUNINGS: [&str; 7] = ["-server", "-client", "-Xcomp", "-Xbatch", "-Xrs", "-Xnoclassgc", "-noverify"];
const TUNING_STARTS: [&str; 5] = ["-XX:", "-Xshare", "-Xverify", "-Xcheck:", "-Xlog"];
/// These take a value, which changes nothing here: every module is there, and none has native code.
const NEEDLESS: [&str; 4] =
    ["--add-modules", "--add-reads", "--enable-native-access", "--sun-misc-unsafe-memory-access"];

/// All of a program is on the class path, so it doesn't matter to whom a package is opened.
fn opened_package(value: &str) -> Result<String> {
    match value.split_once('=') {
        Some((package, to)) if package.split('/').filter(|part| !part.is_empty()).count() == 2 && !to.is_empty() => {
            Ok(package.into())
        }
        _ => bail!(UsageError(format!("--add-opens {value} is not of the form java.base/java.util=ALL-UNNAMED"))),
    }
}

/// The size in an option such as `-Xmx16m`. No machine has more than an int holds, so that is the most.
fn size(option: &str, least: u64) -> Result<u32, UsageError> {
    let (flag, text) = option.split_at(4);
    let unit = ["k", "m", "g", "t"].iter().position(|unit| text.to_ascii_lowercase().ends_with(unit));
    let (digits, shift) = unit.map_or((text, 0), |unit| (&text[..text.len() - 1], 10 * (unit + 1)));
    match digits.parse::<u64>().map(|number| number.saturating_mul(1 << shift)) {
        Err(_) => Err(UsageError(format!("{option} is not a size. Write it as in {flag}{}k", least >> 6))),
        Ok(bytes) if bytes < least => {
            Err(UsageError(format!("{option} is too small. Give at least {flag}{}k", least >> 10)))
        }
        Ok(bytes) => Ok(bytes.min(i32::MAX as u64) as u32),
    }
}

/// The options in the variables that `java` reads, with a note for each variable that has some.
pub fn options_from_environment(notes: &mut Vec<String>) -> Result<Vec<String>> {
    let mut options = Vec::new();
    for name in OPTION_VARIABLES {
        if let Some(text) = env::var(name).ok().filter(|text| !text.trim().is_empty()) {
            options.extend(words::of_variable(name, &text)?);
            notes.push(format!("picked up {name}: {text}"));
        }
    }
    Ok(options)
}

enum Target {
    /// A class, or a source file.
    Named(String),
    Module(String),
    Version {
        to_errors: bool,
    },
}

#[derive(Default)]
struct CommandLine {
    /// What has yet to be read, and how many of its first words came from an `@file`.
    words: VecDeque<String>,
    from_file: usize,
    program: Program,
    class_path: Option<OsString>,
    module_path: Vec<PathBuf>,
    is_jar: bool,
    /// What `--source` says. With it, any file is a source.
    source_version: Option<String>,
    tunings: Vec<String>,
}

impl CommandLine {
    /// It puts the words of an `@file` in its place. Those don't name further files.
    fn next_word(&mut self) -> Result<Option<String>> {
        let Some(word) = self.words.pop_front() else { return Ok(None) };
        let is_literal = self.from_file > 0;
        self.from_file = self.from_file.saturating_sub(1);
        match word.strip_prefix('@').filter(|rest| !is_literal && !rest.is_empty()) {
            None => Ok(Some(word)),
            Some(escaped) if escaped.starts_with('@') => Ok(Some(escaped.into())),
            Some(path) => {
                let contents = words::of_file(path)?;
                self.from_file = contents.len();
                self.words = contents.into_iter().chain(self.words.drain(..)).collect();
                self.next_word()
            }
        }
    }

    /// An option's value, which follows an equals sign or is the next word.
    fn value_of(&mut self, option: &str, attached: Option<&str>, what: &str) -> Result<String> {
        let value = attached.map_or_else(|| self.next_word(), |value| Ok(Some(value.into())))?;
        Ok(value.ok_or_else(|| UsageError(format!("{option} needs {what} after it")))?)
    }

    /// It returns whether the word was one of the options about assertions.
    fn take_assertions(&mut self, word: &str) -> bool {
        let (flag, subject) = word.split_once(':').map_or((word, None), |(flag, subject)| (flag, Some(subject)));
        let is_enabled = flag.starts_with("-e");
        match (flag, subject.filter(|subject| !subject.is_empty())) {
            ("-ea" | "-enableassertions" | "-da" | "-disableassertions", None) => self.program.assertions = is_enabled,
            ("-ea" | "-enableassertions" | "-da" | "-disableassertions", Some(subject)) => {
                self.program.assertion_rules.push((subject.into(), is_enabled));
            }
            ("-esa" | "-enablesystemassertions" | "-dsa" | "-disablesystemassertions", None) => {
                self.program.assertion_rules.push((String::new(), is_enabled));
            }
            _ => return false,
        }
        true
    }

    /// It returns what is to be run, if the word says that.
    fn take(&mut self, word: &str) -> Result<Option<Target>> {
        let (option, attached) = match word.split_once('=') {
            Some((option, value)) if word.starts_with("--") => (option, Some(value)),
            _ => (word, None),
        };
        let is_log_of = |tag: &str| word.strip_prefix("-Xlog:").is_some_and(|tags| tags.starts_with(tag));
        match option {
            "-cp" | "-classpath" | "--class-path" => {
                self.class_path = Some(self.value_of(option, attached, "a class path")?.into());
            }
            "-p" | "--module-path" => {
                let path = self.value_of(option, attached, "a module path")?;
                self.module_path = modules::expand(&env::split_paths(&path).collect::<Vec<_>>());
            }
            "-m" | "--module" => return Ok(Some(Target::Module(self.value_of(option, attached, "a module")?))),
            "-version" | "--version" => return Ok(Some(Target::Version { to_errors: option == "-version" })),
            "--source" => self.source_version = Some(self.value_of(option, attached, "a version")?),
            "--enable-preview" => self.program.has_preview = true,
            "-jar" => self.is_jar = true,
            "-verbose" | "-verbose:class" => self.program.verbose_classes = true,
            "-verbose:gc" => self.program.verbose_gc = true,
            "-verbose:optimiser" => self.program.verbose_optimiser = true,
            "-Xint" => self.program.optimisation = Optimisation::None,
            "-Xmixed" => self.program.optimisation = Optimisation::HotCode,
            "--add-opens" => {
                let value = self.value_of(option, attached, "a package")?;
                self.program.opened_packages.push(opened_package(&value)?);
            }
            "--add-exports" => {
                bail!(UsageError(format!("Cezve does not support {option}: the JDK's internals can reach any memory")))
            }
            _ if is_log_of("class+load") => self.program.verbose_classes = true,
            _ if is_log_of("gc") => self.program.verbose_gc = true,
            _ if NEEDLESS.contains(&option) => drop(self.value_of(option, attached, "a value")?),
            _ if TUNINGS.contains(&word) || TUNING_STARTS.iter().any(|start| word.starts_with(start)) => {
                self.tunings.push(word.into());
            }
            _ if self.take_assertions(word) => {}
            _ if word.starts_with("-Xmx") => self.program.heap_bytes = Some(size(word, MIN_HEAP_BYTES)?),
            _ if word.starts_with("-Xmn") => self.program.nursery_bytes = Some(size(word, MIN_NURSERY_BYTES)?),
            _ if word.starts_with("-Xss") => self.program.stack_bytes = Some(size(word, MIN_STACK_BYTES)?),
            // The heap has no initial size.
            _ if word.starts_with("-Xms") => drop(size(word, 0)?),
            _ if let Some(property) =
                word.strip_prefix("-D").filter(|rest| !rest.is_empty() && !rest.starts_with('=')) =>
            {
                let (key, value) = property.split_once('=').unwrap_or((property, ""));
                self.program.properties.push((key.into(), value.into()));
            }
            _ if word.starts_with('-') => bail!(UsageError(format!(
                "unrecognized option {word}. Cezve's own options come first (see --help), then \
                 those of java, such as -cp, -jar, -Xmx, -Xmn, -Xss, -D, -ea, -verbose:class and -verbose:gc"
            ))),
            _ => return Ok(Some(Target::Named(word.into()))),
        }
        Ok(None)
    }

    fn take_options(&mut self) -> Result<Target> {
        while let Some(word) = self.next_word()? {
            if let Some(target) = self.take(&word)? {
                return Ok(target);
            }
        }
        let what = if self.is_jar { "the jar" } else { "the program" };
        bail!(UsageError(format!("{what} is missing. Give Main, Main.java or -jar app.jar")))
    }
}

/// Reads `[OPTIONS] (Main | Main.java | -jar app.jar | -m MODULE) [ARGS…]`, and compiles a source file.
pub fn read(arguments: Vec<String>, jdk: &Jdk, firmware: Option<&Path>) -> Result<Program> {
    let mut line = CommandLine { words: arguments.into(), ..CommandLine::default() };
    let target = line.take_options()?;
    let CommandLine { words, mut program, class_path, module_path, is_jar, source_version, tunings, .. } = line;
    if !tunings.is_empty() {
        program.notes.push(format!("ignoring what only tunes HotSpot: {}", tunings.join(" ")));
    }
    let is_modular = matches!(target, Target::Module(_));
    let class_path = class_path.or_else(|| env::var_os("CLASSPATH")).or((!is_modular).then(|| ".".into()));
    program.class_path = class_path.iter().flat_map(env::split_paths).collect();
    if let (Target::Named(jar), true) = (&target, is_jar) {
        program.class_path = vec![jar.into()];
    }
    program.class_path.splice(0..0, module_path.iter().cloned());
    (program.arguments, program.has_module_path) = (words.into(), !module_path.is_empty());
    match target {
        Target::Version { to_errors } => {
            (program.main_class, program.arguments) = (VERSION_PROGRAM.into(), vec![to_errors.to_string()]);
        }
        Target::Module(name) => program.main_class = modules::main_class(&name, &module_path)?,
        Target::Named(jar) if is_jar => {
            let jar = Jar::open(Path::new(&jar))?;
            program.main_class = jar.main_class()?.replace('.', "/");
            program.opened_packages.extend(jar.opened_packages());
        }
        Target::Named(file) if file.ends_with(".java") || source_version.is_some() => {
            source::compile(Path::new(&file), source_version.as_deref(), &mut program, jdk, firmware)?;
        }
        Target::Named(class) => program.main_class = class.replace('.', "/"),
    }
    Ok(program)
}
