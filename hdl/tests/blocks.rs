//! Blocks do the same in rust-hdl's simulator and, as printed, in Icarus.

use cezve_hdl::leaves::BlockRam;
use cezve_hdl::pipeline::{divider::Divider, multiplier::Multiplier};
use cezve_hdl::verilog::emit;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rust_hdl::prelude::*;
use std::process::Command;

/// One cycle's inputs by name, and the output that must follow its clock edge, if that is defined.
struct Vector {
    inputs: Vec<(&'static str, u64)>,
    output: Option<u64>,
}

fn random_words() -> impl FnMut() -> u32 {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    move || match random.next_u32() % 4 {
        0 => [0, 1, u32::MAX, 1 << 31, (1 << 31) - 1, 0xffff][random.next_u32() as usize % 6],
        1 => random.next_u32() >> (random.next_u32() % 32),
        _ => random.next_u32(),
    }
}

fn check_in_icarus(block: &dyn Block, output: &str, vectors: &[Vector]) {
    let names: Vec<_> = vectors[0].inputs.iter().map(|input| input.0).collect();
    let connections: String = names.iter().map(|name| format!(", .{name}({name})")).collect();
    let mut bench = format!(
        "module bench;\nreg clock = 0;\nreg [63:0] {};\nblock block(.clock(clock){connections});\ninitial begin\n",
        names.join(", ")
    );
    for vector in vectors {
        bench.extend(vector.inputs.iter().map(|(name, value)| format!("{name} = 64'd{value}; ")));
        bench += "#1 clock = 1; #1 clock = 0;\n";
        bench.extend(vector.output.map(|_| format!("$display(\"%0d\", block.{output});\n")));
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("all.v"), emit("block", block) + &bench + "end\nendmodule\n").unwrap();
    let simulated =
        Command::new("sh").current_dir(&folder).args(["-c", "iverilog all.v && vvp a.out"]).output().unwrap();
    let printed: Vec<u64> =
        String::from_utf8(simulated.stdout).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(printed, vectors.iter().filter_map(|vector| vector.output).collect::<Vec<_>>());
}

/// Checks the vectors in both simulators.
macro_rules! check {
    ($block:expr, [$($input:ident),*], $output:ident, $vectors:expr) => {
        let mut block = $block;
        for vector in &$vectors {
            let mut values = vector.inputs.iter().map(|input| input.1);
            $(block.$input.next = Drive::from(values.next().unwrap());)*
            for level in [false, true] {
                block.clock.next = level.into();
                assert!(simulate(&mut block, 20));
            }
            assert!(vector.output.is_none_or(|output| block.$output.val() == output), "{:?}", vector.inputs);
        }
        check_in_icarus(&$block, stringify!($output), &$vectors);
    };
}

trait Drive {
    fn from(value: u64) -> Self;
}

impl Drive for bool {
    fn from(value: u64) -> bool {
        value != 0
    }
}

impl<const N: usize> Drive for Bits<N> {
    fn from(value: u64) -> Self {
        value.into()
    }
}

#[test]
fn rams_keep_their_words() {
    for forwards in [false, true] {
        let (mut random, mut words, mut output) = (random_words(), [0; 4], None);
        let vectors: Vec<_> = (0..400)
            .map(|_| {
                let [read, write, from, to, data] = [2, 2, 8, 8, 1 << 32].map(|range| u64::from(random()) % range);
                if write == 1 {
                    words[to as usize % 4] = data;
                }
                if read == 1 {
                    output = (forwards || write == 0 || from % 4 != to % 4).then_some(words[from as usize % 4]);
                }
                let inputs = vec![
                    ("read", read),
                    ("write", write),
                    ("read_index", from),
                    ("write_index", to),
                    ("write_data", data),
                ];
                Vector { inputs, output }
            })
            .collect();
        let ram = || if forwards { BlockRam::<Bits<32>>::forwarding(4) } else { BlockRam::new(4) };
        check!(ram(), [read, write, read_index, write_index, write_data], read_data, vectors);
    }
}

#[test]
fn the_multiplier_multiplies_and_holds() {
    let (mut random, mut product) = (random_words(), 0);
    let vectors: Vec<_> = (0..400)
        .map(|cycle| {
            let (a, b, frozen) = (u64::from(random()), u64::from(random()), cycle % 5 == 4);
            product = if frozen { product } else { a * b };
            Vector { inputs: vec![("a", a), ("b", b), ("frozen", frozen.into())], output: Some(product) }
        })
        .collect();
    check!(Multiplier::default(), [a, b, frozen], product, vectors);
}

#[test]
fn the_divider_divides_as_java_does() {
    let (mut random, mut vectors) = (random_words(), Vec::new());
    for case in 0..200 {
        let (dividend, divisor, wants_remainder) = (random(), random().max(1), case % 2);
        let result = [i32::wrapping_div, i32::wrapping_rem][wants_remainder](dividend as i32, divisor as i32) as u32;
        vectors.extend((0..=32).map(|cycle| Vector {
            inputs: vec![
                ("loads", (cycle == 0).into()),
                ("steps", (cycle > 0).into()),
                ("dividend", dividend.into()),
                ("divisor", divisor.into()),
                ("wants_remainder", wants_remainder as u64),
            ],
            output: (cycle == 32).then_some(result.into()),
        }));
    }
    check!(Divider::default(), [loads, steps, dividend, divisor, wants_remainder], result, vectors);
}
