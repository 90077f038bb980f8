//! The chip, the reference VM and HotSpot accept and refuse the same changed class files, and what is accepted does
//! no harm.

use super::mutants::{Dice, mutate, originals, with_subroutines};
use super::*;
use cezve::{Captured, Console, Run};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::ops::Range;

/// Classes are never unloaded, so this many share a run.
const BATCH: usize = 1000;
const ACCEPTED: &str = "accepted";

/// Where HotSpot's verdict may differ: what its line has, what ours has, and why ours stands.
const DIFFERENCES: &[(&str, &str, &str)] = &[
    (
        "accepted",
        "an uninitialized object is not assignable",
        "refused for storing an uninitialised object, which JVMS 4.10.2.4 forbids",
    ),
    ("Object cannot implement an interface", "ClassCircularityError", TWO_FAULTS),
    ("ClassCircularityError", "Prohibited package name", TWO_FAULTS),
    ("because it is not an interface", "ClassFormatError", TWO_FAULTS),
    ("cannot inherit from final class", "cannot access class", TWO_FAULTS),
    ("Illegal exception table", "Bad instruction", TWO_FAULTS),
    ("Illegal local variable table", "Bad instruction", TWO_FAULTS),
    ("VerifyError (class:", "NoClassDefFoundError", TWO_FAULTS),
];
const TWO_FAULTS: &str = "refused for another of two faults, whose order the specification leaves open";

fn programs() -> Vec<Program> {
    let names = ["language/RecordsAndSealed", "language/NestedClasses", "modern/PatternSwitch", "core/Dispatch"];
    names.par_iter().map(|name| Case::named(name).program).collect()
}

/// Returns how often each verdict was given, and each difference met.
fn compare(seeds: Range<u64>) -> BTreeMap<String, usize> {
    let (programs, mut judge_program) = (programs(), compile(include_str!("Judge.java")));
    judge_program.classes.extend(programs.iter().flat_map(|program| program.classes.clone()));
    // Many need the loader of their neighbours.
    let originals = originals(&programs);
    let unchanged = judge(&judge_program, &originals, &[on_hotspot]).remove(0);
    let originals: Vec<_> =
        originals.iter().zip(unchanged).filter(|pair| pair.1 == ACCEPTED).map(|pair| pair.0).collect();
    assert!(originals.len() > 500);

    let mutant = |&seed: &u64| {
        let mut dice = Dice(seed);
        mutate(originals[dice.below(originals.len())], &mut dice)
    };
    let seeds: Vec<_> = seeds.collect();
    let batches = seeds.par_chunks(BATCH).map(|seeds| {
        judge(&judge_program, &seeds.iter().map(mutant).collect::<Vec<_>>(), &[on_model, on_reference, on_hotspot])
    });
    let batches: Vec<_> = batches.collect();
    let verdicts = batches.iter().flat_map(|lines| (0..lines[0].len()).map(|row| [0, 1, 2].map(|by| &lines[by][row])));
    let (mut counts, mut failures) = (BTreeMap::new(), String::new());
    for (seed, [chip, reference, hotspot]) in seeds.iter().zip(verdicts) {
        let known = DIFFERENCES.iter().find(|known| hotspot.contains(known.0) && chip.contains(known.1));
        let outcome = if kind(chip) == kind(hotspot) { Some(kind(chip)) } else { known.map(|known| known.2) };
        match outcome.filter(|_| kind(chip) == kind(reference)) {
            Some(outcome) => *counts.entry(outcome.into()).or_default() += 1,
            None => {
                let file = format!("{}/mutant-{seed}.class", env!("CARGO_TARGET_TMPDIR"));
                std::fs::write(&file, mutant(seed)).unwrap();
                failures += &format!("{file}\n  chip: {chip}\n  reference: {reference}\n  HotSpot: {hotspot:.300}\n");
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
    counts
}

/// Runs programs of which one class is changed, with a heap check at every collection. Returns how many got as far
/// as `main`.
fn run_mutants(seeds: Range<u64>) -> usize {
    const CYCLES: u64 = 12_000_000;
    let programs = [programs(), vec![with_subroutines()]].concat();
    let has_run = |seed: &u64| {
        let mut dice = Dice(*seed);
        let mut program = Program { gc_stress: Some(150), ..programs[dice.below(programs.len())].clone() };
        let which = dice.below(program.classes.len());
        let class = program.classes.values_mut().nth(which).unwrap();
        *class = mutate(class, &mut dice);
        let errors = Captured::default();
        let console = Console { errors: Box::new(errors.clone()), ..Console::silent() };
        let mut run = Run::new(&MACHINE, EngineKind::Model, &program, console).unwrap();
        // A changed loop may rightly never end.
        let ending = run.finish(Some(CYCLES)).unwrap_or_else(|error| panic!("{seed}: {error}"));
        let errors = errors.text();
        assert!(!errors.contains("The firmware failed") && !errors.contains("The heap check"), "{seed}: {errors}");
        assert!(matches!(ending, Ending::Exit(0 | 1) | Ending::OutOfCycles), "{seed}: {ending:?}");
        !errors.starts_with("Error:")
    };
    seeds.into_par_iter().filter(has_run).count()
}

#[test]
fn some_mutants_get_hotspots_verdict() {
    let counts = compare(0..600);
    for verdict in [ACCEPTED, "java.lang.VerifyError", "java.lang.ClassFormatError"] {
        assert!(counts[verdict] > 50, "{counts:?}");
    }
}

#[test]
fn some_mutants_run_without_harm() {
    assert!(run_mutants(0..60) > 30);
}

#[test]
#[ignore = "takes several minutes: ./dev mutate"]
fn many_mutants() {
    let first = std::env::var("CEZVE_SEED").map_or(0, |seed| seed.parse().unwrap());
    compare(first..first + 20_000).iter().for_each(|(verdict, count)| println!("{count:>6} {verdict}"));
    println!("{} of 2000 more were accepted as far as main, and ran without harm", run_mutants(first..first + 2000));
}
