//! `cezve bench --sweep`.

use crate::support::*;
use cezve_classfile::access::{PUBLIC, STATIC};
use cezve_classfile::assembler::Assembler;
use std::collections::HashMap;
use std::fs::{self, File};
use std::sync::LazyLock;

/// The base, six more sizes of each cache, and folding and the FPU turned round.
const MACHINES: usize = 15;

static PROGRAM: LazyLock<cezve::Program> = LazyLock::new(|| {
    compile(
        r#"public class Main {
            public static void main(String[] args) throws Exception {
                if (args[0].equals("clock")) System.out.println("time\n" + System.nanoTime());
                if (args[0].equals("throw")) throw new IllegalStateException("as asked");
                if (args[0].equals("read")) System.out.println("its own output " + System.in.read());
                int[] table = new int[4096];
                for (int index = 0; index < 40_000; index++) table[index * 8 & 4095] += index;
            }
        }"#,
    )
});

fn rows(folder: &Folder, name: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(folder.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_program_gets_the_figures_of_a_plain_run_on_each_machine() {
    let folder = Folder::new();
    folder.write_classes(&PROGRAM).write("input", "x\n").write("base.toml", "instruction_cache_bytes = 4096");
    folder.write("small.toml", "instruction_cache_bytes = 4096\ndata_cache_bytes = 1024");
    let with_input = |line| Outcome::of(folder.cezve_command(line).stdin(File::open(folder.path("input")).unwrap()));
    let outcome = with_input("bench --sweep --config base.toml -Xint Main read");
    assert!(outcome.status == 0 && outcome.out.contains("Start-up"), "{outcome:?}");
    assert!(!format!("{outcome:?}").contains("its own output"));

    let rows = rows(&folder, "cezve-sweep.csv");
    assert_eq!(rows.len(), MACHINES);
    let figure = |machine: &str, column: &str| {
        rows.iter().find(|row| row["machine"] == machine).unwrap()[column].parse::<u64>().unwrap()
    };
    with_input("run --config small.toml --stats stats.json -Xint Main read").prints("its own output 120\n");
    let stats = folder.json("stats.json");
    assert_eq!(figure("Data cache 1 KB", "cycles"), stats["cycles"]);
    assert_eq!(figure("Data cache 1 KB", "bytecodes"), stats["bytecodes"]);
    assert_eq!(figure("Data cache 1 KB", "data_cache_misses"), stats["cache_misses"]["data"]);
    assert_eq!(figure("Data cache 1 KB", "data_cache_stall_cycles"), stats["stall_cycles"]["data_cache"]);
    assert!(figure("Data cache 64 KB", "cycles") < figure("Base", "cycles"));
    assert!(figure("Folding off", "cycles") > figure("Base", "cycles"));
    assert!((1..figure("Base", "cycles")).contains(&figure("Base", "start_up_cycles")));
    let plot = fs::read_to_string(folder.path("cezve-sweep.svg")).unwrap();
    assert!(["Main", "Instruction cache", "Data cache", "Folding", "FPU"].iter().all(|text| plot.contains(text)));
}

#[test]
fn a_class_name_stays_text() {
    const NAME: &str = "=1+1,\"<b>&";
    let mut class = Assembler::new(NAME, "java/lang/Object");
    class.method(PUBLIC | STATIC, "main", "([Ljava/lang/String;)V", [0, 1], "return").unwrap();
    let folder = Folder::new();
    folder.write_classes(&program_of(&[class.class]));
    assert_eq!(folder.cezve(&format!("bench --sweep --csv data --plot picture {NAME}")).status, 0);
    assert_eq!(rows(&folder, "data")[0]["program"], format!("'{NAME}"));
    assert!(fs::read_to_string(folder.path("picture")).unwrap().contains("=1+1,&quot;&lt;b&gt;&amp;"));
}

#[test]
fn a_sweep_that_fails_says_why_and_keeps_the_old_files() {
    let folder = Folder::new();
    folder.write_classes(&PROGRAM).write("cezve-sweep.csv", "old");
    folder.cezve("bench --sweep Main throw").fails(1, &["Main on the machine \"Base\"", "status 1", "as asked"]);
    folder.cezve("bench --sweep Main clock").fails(1, &["output differs", "line 2"]);
    folder.cezve("bench --sweep --max-cycles 20000 Main plain").fails(124, &["Main", "--max-cycles 20000"]);
    folder.cezve("bench --sweep Absent").fails(1, &["Could not find or load main class Absent"]);
    folder.cezve("bench --sweep --plot no/folder.svg").fails(2, &["can't write no/folder.svg"]);
    folder.cezve("bench --sweep --plot cezve-sweep.csv").fails(2, &["two outputs"]);
    folder.cezve("bench --sweep --dir .").fails(2, &["--dir", "a program"]);
    folder.cezve("bench Main").fails(2, &["Main", "needs --sweep"]);
    folder.cezve("bench --plot no/folder.svg").fails(2, &["can't write no/folder.svg"]);
    assert_eq!(fs::read_to_string(folder.path("cezve-sweep.csv")).unwrap(), "old");
    assert!(!folder.path("cezve-sweep.svg").exists());
}
