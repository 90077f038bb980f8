//! Cycle counts stay within the design's budgets.

use crate::support::*;
use cezve::bench::measure_work;
use cezve::{EngineKind, Optimisation, Program, Stats};
use cezve_classfile::access::{ABSTRACT, INTERFACE, PUBLIC, STATIC};
use cezve_classfile::assembler::Assembler;

const REPEATS: u64 = 10;

fn run_loop(body: &str, rounds: u64, optimisation: Optimisation) -> Stats {
    let mut shape = Assembler::new("Shape", "java/lang/Object");
    shape.class.access = PUBLIC | INTERFACE | ABSTRACT;
    shape.abstract_method(PUBLIC | ABSTRACT, "own", "()V");
    let mut class = Assembler::new("Test", "java/lang/Object");
    class.implement("Shape");
    class.field(0, "x", "I");
    class.field(0, "y", "I");
    class.field(STATIC, "shared", "I");
    class.method(0, "<init>", "()V", [1, 1], "aload_0 | invokespecial java/lang/Object <init> ()V | return").unwrap();
    class.method(PUBLIC, "own", "()V", [0, 1], "return").unwrap();
    class.method(STATIC, "common", "()V", [0, 0], "return").unwrap();
    let mut late = Assembler::new("Late", "Test");
    late.method(PUBLIC, "own", "()V", [0, 1], "return").unwrap();
    let repeated: String =
        (0..REPEATS).map(|copy| body.replace("NEXT", &format!("next{copy}")) + &format!("| next{copy}: |")).collect();
    let main = format!(
        "new Test | dup | invokespecial Test <init> ()V | astore_0 | iconst_4 | newarray 10 | astore_1 | iconst_1 | istore_2
         iconst_0 | istore_3 | again: | {repeated} iinc 3 1 | iload_3 | sipush {rounds} | if_icmplt again | return"
    );
    class.method(PUBLIC | STATIC, "main", "([Ljava/lang/String;)V", [4, 4], &main).unwrap();
    let program = Program { optimisation, ..program_of(&[class.class, shape.class, late.class]) };
    run(EngineKind::Model, &program, b"").2
}

/// The cycles of one more copy of `body`, on cache hits.
fn cost(body: &str) -> f64 {
    let on_hits = |stats: Stats| {
        stats.cycles
            - stats.stall_cycles["data_cache"]
            - stats.stall_cycles["instruction_cache"]
            - stats.stall_cycles["flush"]
    };
    let cycles = |body, rounds| on_hits(run_loop(body, rounds, Optimisation::None)) as f64;
    let steady = |body| cycles(body, 11_000) - cycles(body, 1_000);
    (steady(body) - steady("")) / (10_000 * REPEATS) as f64
}

#[test]
fn bytecodes_cost_no_more_than_their_budgets() {
    // A body, its cycles, and the budgets of its bytecodes added up.
    let cases = [
        ("iload_2 | iconst_1 | iadd | istore_2", 3.0, 4.0),
        ("iinc 2 0", 1.0, 1.0),
        ("iinc 2 1000", 1.0, 1.0),
        ("iload_2 | ifeq NEXT", 1.0, 2.0),
        ("iload_2 | ifne NEXT", 1.0, 2.0),
        ("goto NEXT", 1.0, 1.0),
        ("aload_0 | getfield Test x I | istore_2", 3.0, 4.0),
        ("getstatic Test shared I | istore_2", 3.0, 3.0),
        ("getstatic Test shared I | pop", 2.0, 2.0),
        ("aload_1 | iload_2 | iaload | ineg | pop", 6.0, 7.0),
        ("aload_1 | iload_2 | iload_2 | iastore", 4.0, 5.0),
        ("iload_2 | iload_2 | imul | istore_2", 4.0, 5.0),
        ("invokestatic Test common ()V", 6.0, 6.0),
        ("aload_0 | invokevirtual Test own ()V", 7.0, 9.0),
        ("aload_0 | invokeinterface Shape own ()V", 10.0, 11.0),
    ];
    for (body, cycles, budget) in cases {
        let measured = cost(body);
        // A pair that straddles two cache lines doesn't fold.
        assert!((cycles - 0.01..=cycles + 0.25).contains(&measured) && measured <= budget + 0.01, "{body}: {measured}");
    }
    // A class that overrides the method comes when the site has long been direct.
    let overriding = "iload_3 | sipush 900 | if_icmpne NEXT | iconst_0 | anewarray Late | pop";
    let overridden = cost(&format!("aload_0 | invokevirtual Test own ()V | {overriding}")) - cost(overriding);
    assert!((9.9..=10.3).contains(&overridden), "a cached virtual call: {overridden}");
    let allocation = cost("new Test | pop") - 1.0;
    // With its share of zeroing and of collections.
    assert!((8.0..=18.0).contains(&allocation), "new: {allocation}");
}

#[test]
fn benchmarks_meet_their_cycles_per_bytecode() {
    let budgets = [
        ("MotorController", 1.1),
        ("PacketParser", 0.85),
        ("SortSieveMatrix", 0.95),
        ("ShapeScene", 1.9),
        ("NumericKernel", 2.8),
        ("WordCounts", 1.95),
        ("OrderStreams", 2.7),
    ];
    let all = measure_work(&MACHINE).unwrap();
    for (name, budget) in budgets {
        let work = all.iter().find(|work| work.benchmark.name == name).unwrap();
        assert!(work.cycles_per_bytecode() <= budget, "{name}: {}", work.cycles_per_bytecode());
        // The chip's count has the library's bytecodes too, and only ShapeScene runs many: Object's constructor.
        let library = work.bytecodes as f64 / work.benchmark.bytecodes.unwrap_or(work.bytecodes) as f64 - 1.0;
        assert!((-0.0001..if name == "ShapeScene" { 0.04 } else { 0.0001 }).contains(&library), "{name}: {library}");
    }
}

#[test]
fn each_bytecode_is_counted_once() {
    let body = "iload_2 | iconst_1 | iadd | i2f | f2i | istore_2 | new Test | pop";
    for optimisation in [Optimisation::None, Optimisation::HotCode, Optimisation::Stress] {
        let [fewer, more] = [1000, 21_000].map(|rounds| run_loop(body, rounds, optimisation).bytecodes);
        assert_eq!(more - fewer, 20_000 * (8 * REPEATS + 4));
    }
}

#[test]
fn the_timing_page_is_current() {
    let page = crate::docs::page_text("docs/manual/timing.md");
    assert!(page == cezve_cpu::microcode::timing::page(), "run ./dev generate");
}
