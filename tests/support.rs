//! What the tests share.

use cezve::{Captured, Config, Console, Ending, EngineKind, Machine, Program, Run, Stats};
use cezve_classfile::ClassFile;
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use tempfile::TempDir;

pub static MACHINE: LazyLock<Machine> = LazyLock::new(|| Machine::new(Config::default(), None).unwrap());

pub const HELLO: &str = include_str!("../examples/Hello.java");
pub const GREETING: &str = "Hello from a Java processor!\n";

pub fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A program with HotSpot's answers beside it.
pub struct Case {
    pub program: Program,
    pub input: Vec<u8>,
    pub output: String,
    pub status: i32,
}

impl Case {
    pub fn read(source: &Path) -> Case {
        let beside = |extension| fs::read_to_string(source.with_extension(extension));
        Case {
            program: Program::from_arguments(&["-Xmx16m", source.to_str().unwrap()], &MACHINE.jdk).unwrap(),
            input: beside("in").unwrap_or_default().into(),
            output: beside("out").unwrap(),
            status: beside("exit").map_or(0, |status| status.trim().parse().unwrap()),
        }
    }

    /// `name` is as in `core/Dispatch`.
    pub fn named(name: &str) -> Case {
        Case::read(&project_path(&format!("tests/programs/{name}.java")))
    }
}

/// The sources of every test program and benchmark.
pub fn all_sources() -> Vec<PathBuf> {
    let list = |folder: PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let folders = list(project_path("tests/programs")).chain([project_path("sim/benchmarks")]);
    folders.flat_map(list).filter(|file| file.extension().unwrap() == "java").collect()
}

/// A console with some input, and what is printed on its standard output.
pub fn console(input: &[u8]) -> (Console, Captured) {
    let output = Captured::default();
    (
        Console { input: Box::new(Cursor::new(input.to_vec())), output: Box::new(output.clone()), ..Console::silent() },
        output,
    )
}

pub fn run(engine: EngineKind, program: &Program, input: &[u8]) -> (String, Ending, Stats) {
    let (console, output) = console(input);
    let mut run = Run::new(&MACHINE, engine, program, console).unwrap();
    let ending = run.finish(Some(20_000_000_000)).unwrap();
    (output.text(), ending, run.stats())
}

/// A program of assembled classes, the first of which has `main`.
pub fn program_of(classes: &[ClassFile]) -> Program {
    let named = classes.iter().map(|class| (class.name().unwrap().into_owned(), class.to_bytes()));
    Program { main_class: classes[0].name().unwrap().into(), classes: named.collect(), ..Program::default() }
}

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Outcome {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code().unwrap(), out, err }
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Outcome {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn prints(&self, out: &str) {
        assert_eq!((self.status, self.out.as_str()), (0, out), "{}", self.err);
    }

    /// It fails with a short message that has all the words, and prints nothing else.
    #[track_caller]
    pub fn fails(&self, status: i32, words: &[&str]) {
        assert!(self.status == status && self.out.is_empty(), "{self:?}");
        assert!(words.iter().all(|word| self.err.contains(word)), "{words:?} in {}", self.err);
        assert!(self.err.lines().count() < 10 && !self.err.contains("panicked"), "{}", self.err);
    }
}

/// A user's folder, with a space and an accent in its name.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::with_prefix("my café ").unwrap())
    }

    /// For make, which takes no spaces.
    pub fn plain() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Folder {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn write_classes(&self, program: &Program) -> &Folder {
        program.classes.iter().fold(self, |folder, (name, bytes)| folder.write(&format!("{name}.class"), bytes))
    }

    /// Copies the firmware to `mine`, with one change.
    pub fn write_firmware(&self, file: &str, from: &str, to: &str) {
        for (path, text) in cezve_firmware::Sources::embedded().files {
            let mut text = String::from_utf8(text).unwrap();
            if path.ends_with(file) {
                assert!(text.contains(from));
                text = text.replacen(from, to, 1);
            }
            self.write(&format!("mine/{}", path.display()), text);
        }
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("CLASSPATH").env("LC_ALL", "C.UTF-8").stdin(Stdio::null());
        command
    }

    /// `cezve` with the words of a line.
    pub fn cezve_command(&self, line: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_cezve"));
        command.args(line.split_whitespace());
        command
    }

    pub fn cezve(&self, line: &str) -> Outcome {
        Outcome::of(&mut self.cezve_command(line))
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }
}

pub fn compile(source: &str) -> Program {
    let folder = Folder::new();
    folder.write("Main.java", source);
    Program::from_arguments(&[folder.path("Main.java").to_str().unwrap()], &MACHINE.jdk).unwrap()
}

pub static HELLO_PROGRAM: LazyLock<Program> = LazyLock::new(|| compile(HELLO));

pub fn jar(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut writer, bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
