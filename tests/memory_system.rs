//! What the caches' choices buy, and what the statistics count.

use crate::support::*;
use cezve::{Config, Ending, EngineKind, Machine, Program, Stats};
use std::sync::LazyLock;

/// Each round reads so many ints, so far apart. None is in the set of the array's length.
static STRIDES: LazyLock<Program> = LazyLock::new(|| {
    compile(
        "public class Strides { public static void main(String[] a) {
            int count = Integer.parseInt(a[0]), stride = Integer.parseInt(a[1]) / 4, sum = 0;
            int[] all = new int[64 + count * stride];
            for (int round = Integer.parseInt(a[2]); round > 0; round--) {
                for (int at = 64; at < all.length; at += stride) sum += all[at];
            }
            System.exit(sum);
        } }",
    )
});

/// What a hundred more rounds add to some counts, for each int that their bytecode reads.
fn gain<const N: usize>(config: Config, [count, stride]: [u64; 2], counts: fn(&Stats) -> [u64; N]) -> [f64; N] {
    let machine = Machine::new(config, None).unwrap();
    let [fewer, more] = [200, 300].map(|rounds| {
        let arguments = [count, stride, rounds].map(|number| number.to_string()).into();
        let program = Program { arguments, optimisation: cezve::Optimisation::None, ..STRIDES.clone() };
        let mut run = cezve::Run::new(&machine, EngineKind::Model, &program, cezve::Console::silent()).unwrap();
        assert_eq!(run.finish(None).unwrap(), Ending::Exit(0));
        counts(&run.stats())
    });
    std::array::from_fn(|index| (more[index] as f64 - fewer[index] as f64) / (100 * count) as f64)
}

fn assert_near<const N: usize>(found: [f64; N], wanted: [f64; N]) {
    assert!(found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 0.1), "{found:?}, not {wanted:?}");
}

#[test]
fn two_ways_keep_two_lines_of_one_set_but_not_three() {
    let misses = |data_cache_ways, count| {
        gain(Config { data_cache_ways, ..Config::default() }, [count, 16 << 10], |stats| [stats.cache_misses.data])
    };
    assert_near(misses(1, 2), [1.0]);
    assert_near(misses(2, 2), [0.0]);
    assert_near(misses(2, 3), [1.0]);
}

#[test]
fn the_second_level_serves_what_fits_it() {
    let counts = |second_level_bytes| {
        gain(Config { second_level_bytes, ..Config::default() }, [2048, 32], |stats| {
            [stats.cache_misses.data, stats.cache_accesses.second_level, stats.cache_misses.second_level]
        })
    };
    assert_near(counts(128 << 10), [1.0, 1.0, 0.0]);
    assert_near(counts(32 << 10), [1.0, 1.0, 1.0]);
    assert_near(counts(0), [1.0, 0.0, 0.0]);
}

#[test]
fn a_miss_waits_only_for_its_own_word() {
    // The timing page has 5 cycles for it, and the next access, of the array's length, is to another line.
    let stalls = gain(Config::default(), [2048, 32], |stats| [stats.stall_cycles["data_cache"]]);
    assert_near(stalls, [5.0]);
}

#[test]
fn accesses_and_branches_are_counted() {
    let counts = gain(Config { folding: false, ..Config::default() }, [1000, 4], |stats| {
        let Stats { cache_accesses, branches, .. } = stats;
        [
            cache_accesses.instruction,
            stats.bytecodes,
            cache_accesses.data,
            branches.executed,
            1000 * branches.mispredicted,
        ]
    });
    // The inner loop has 15 bytecodes. It loads the length, checks the bounds and loads an element. Its end surprises.
    assert_near(counts, [15.0, 15.0, 3.0, 2.0, 1.0]);
}

#[test]
fn a_configuration_of_the_first_release_still_loads() {
    let text = "clock_mhz = 60\ninstruction_cache_bytes = 128\ndata_cache_bytes = 128\nstack_cache_slots = 512
        folding = true\nfpu = true\n[memory]\nmegabytes = 32\ndata_bits = 16\ncas_latency = 2
        t_rcd_ns = 20\nt_rp_ns = 20\nt_wr_ns = 20\nt_rfc_ns = 70\n";
    let folder = Folder::new();
    folder.write_classes(&HELLO_PROGRAM).write("old.toml", text);
    folder.cezve("run --config old.toml --stats stats.json Hello").prints(GREETING);
    assert_eq!(folder.json("stats.json")["config"]["instruction_cache_bytes"], 128);
}
