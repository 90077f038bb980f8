//! `--trace`.

use super::{read, run, workout};
use crate::support::{Folder, compile};

pub struct Line {
    pub cycle: u64,
    pub cost: u64,
    pub thread: u64,
    /// From the method on, with single spaces.
    pub rest: String,
}

impl Line {
    /// What follows the stack: cycles by cause.
    fn parts(&self) -> impl Iterator<Item = (&str, u64)> {
        let words = self.rest.split(" fused: ").next().unwrap().rsplit_once(']').unwrap().1.split(' ');
        words.filter_map(|word| word.split_once('=')).map(|(cause, cycles)| (cause, cycles.parse().unwrap()))
    }
}

/// Checks that each line starts where the last has ended, and that its cost is the sum of its parts.
pub fn read_trace(folder: &Folder, name: &str) -> Vec<Line> {
    let parse = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        let [cycle, cost, thread] = [0, 1, 2].map(|column| words[column].parse().unwrap());
        Line { cycle, cost, thread, rest: words[3..].join(" ") }
    };
    let lines: Vec<_> = read(folder, name).lines().skip(1).map(parse).collect();
    assert!(lines.array_windows().all(|[line, next]| line.cycle + line.cost == next.cycle));
    for line in &lines {
        assert_eq!(line.parts().map(|part| part.1).sum::<u64>(), line.cost, "{}", line.rest);
    }
    lines
}

#[test]
fn it_has_each_bytecode_once_and_every_cycle() {
    let folder = workout();
    for engine in ["model", "rtl"] {
        run(
            &folder,
            &format!("--engine {engine} --trace {engine}.txt --stats s.json --from 0 --cycles 9999999 Workout"),
        );
    }
    assert!(read(&folder, "model.txt") == read(&folder, "rtl.txt"));
    let (lines, stats) = (read_trace(&folder, "model.txt"), folder.json("s.json"));
    let is_firmware = |line: &Line| line.rest.contains(" (firmware) ");
    assert_eq!(lines.iter().map(|line| line.cost).sum::<u64>(), stats["cycles"]);
    assert_eq!(lines.iter().filter(|line| !is_firmware(line)).count(), stats["bytecodes"]);
    let total =
        |cause: &str| lines.iter().flat_map(Line::parts).filter(|part| part.0 == cause).map(|part| part.1).sum::<u64>();
    assert_eq!(total("micro_ops"), stats["micro_ops"]);
    for (cause, cycles) in stats["stall_cycles"].as_object().unwrap() {
        assert_eq!(total(cause), *cycles, "{cause}");
    }
    let remainder = lines.iter().position(|line| line.rest.contains("Workout.java:29 drem")).unwrap();
    assert!(is_firmware(&lines[remainder + 1]) && lines[remainder + 2].rest.contains("d2i"));
}

#[test]
fn a_line_says_what_ran_and_what_it_left() {
    let folder = workout();
    run(&folder, "--trace t.txt --from Workout$Square.area#3 Workout");
    let lines = read_trace(&folder, "t.txt");
    let expected = [
        "0 Workout.java:4 aload_0 [@",
        "1 Workout.java:4 getfield Workout$Square.side [3]",
        "4 Workout.java:4 aload_0 [3 @",
        "5 Workout.java:4 getfield Workout$Square.side [3 3]",
        "8 Workout.java:4 imul [9]",
        "9 Workout.java:4 ireturn [300 9]",
    ];
    assert_eq!(lines.len(), expected.len());
    for (line, expected) in lines.iter().zip(expected) {
        assert!(line.rest.starts_with(&format!("Workout$Square.area {expected}")), "{}", line.rest);
        assert_eq!(line.cost == 0, line.rest.ends_with(" folded"));
    }
}

#[test]
fn the_firmware_is_shown_on_request() {
    let folder = workout();
    let [folded, whole] = ["", "--trace-firmware"].map(|option| {
        run(&folder, &format!("--trace t.txt {option} --from Workout.mixed#3 Workout"));
        read_trace(&folder, "t.txt")
    });
    assert!(whole.iter().filter(|line| line.rest.starts_with("cezve.math.Doubles.")).count() > 50);
    assert!(!whole.iter().any(|line| line.rest.contains("(firmware)")));
    assert_eq!(folded.last().unwrap().cycle, whole.last().unwrap().cycle);
}

#[test]
fn a_class_of_the_zygote_keeps_its_lines_when_it_gets_its_whole_file() {
    let folder = Folder::new();
    let body = "java.util.Arrays.copyOf(new byte[1], 2); java.util.Arrays.fill(new short[1], (short) 1);";
    folder.write_classes(&compile(&format!("class Main {{ void main() {{ {body} }} }}")));
    run(&folder, "--trace t.txt --from Main.main Main");
    let lines = read_trace(&folder, "t.txt");
    let in_arrays: Vec<_> = lines.iter().filter(|line| line.rest.starts_with("java.util.Arrays.")).collect();
    assert!(in_arrays.iter().any(|line| line.rest.contains(".fill ") && line.rest.contains("sastore")));
    assert!(in_arrays.iter().all(|line| line.rest.contains(" Arrays.java:")));
}
