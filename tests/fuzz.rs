//! Short seeded fuzz runs, and what happens when one fails.

use crate::support::*;

#[test]
fn the_engines_agree_on_generated_programs() {
    for (engines, cases) in [("reference,model", 2000), ("reference,hotspot", 200), ("model,rtl", 20)] {
        let outcome = Folder::new().cezve(&format!("fuzz --engines {engines} --seed 20 --cases {cases}"));
        assert!(outcome.status == 0 && outcome.out.contains(&format!("{cases} cases passed, 0 failed")), "{outcome:?}");
        if engines == "reference,model" {
            assert!(
                ["opcodes: 244 of 244", "traps: 41 of 41"].iter().all(|all| outcome.out.contains(all)),
                "{}",
                outcome.out
            );
        }
    }
}

#[test]
fn a_failure_is_shrunk_and_saved_and_its_commands_repeat_it() {
    let folder = Folder::new();
    folder.write("c.toml", "fpu = false");
    folder.write_firmware("Conversions.java", "return longToFloat(value);", "return longToFloat(value) + 1;");
    let run = |line: &str| Outcome::of(folder.cezve_command(line).env("CEZVE_CACHE", "cache"));
    let outcome = run("fuzz --config c.toml --firmware mine --seed 40 --cases 40");
    assert!(outcome.status == 1 && outcome.out.contains("1 failed") && outcome.err.contains(": i2f"), "{outcome:?}");
    let saved = folder.path("cezve-fuzz").read_dir().unwrap().next().unwrap().unwrap().path();
    let listing = std::fs::read_to_string(saved.join("code.txt")).unwrap();
    assert_eq!(listing.matches("try").count(), 2, "one statement is left:\n{listing}");
    let commands: Vec<_> = outcome.err.lines().filter_map(|line| line.strip_prefix("  cezve ")).collect();
    assert_eq!(commands.len(), 2);
    for command in commands {
        let again = run(command);
        assert!(again.status == 1 && again.err.contains(": i2f"), "{again:?}");
    }
}

#[test]
fn a_hang_is_that_cases_failure() {
    let folder = Folder::new();
    folder.write("c.toml", "fpu = false");
    folder.write_firmware("Conversions.java", "return doubleToLong(floatToDouble(bits));", "while (true) {}");
    let line = "fuzz --config c.toml --firmware mine --cases 400 --max-cycles 30000000 --shrink-seconds 0";
    let outcome = Outcome::of(folder.cezve_command(line).env("CEZVE_CACHE", "cache"));
    assert!(
        outcome.status == 1 && outcome.err.contains("with seed") && outcome.err.contains("has not ended"),
        "{outcome:?}"
    );
}

#[test]
fn a_run_that_never_folds_fails() {
    let outcome = Folder::new().write("c.toml", "folding = false").cezve("fuzz --config c.toml --cases 5");
    assert!(
        outcome.status == 1 && outcome.out.contains("0 failed") && outcome.out.contains("folded pairs: 0 of"),
        "{outcome:?}"
    );
}

#[test]
fn a_reader_that_has_left_changes_no_verdict() {
    // This run fills the cache, so that the next has no progress to report.
    assert_eq!(Folder::new().cezve("fuzz --cases 5").status, 0);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let outcome = Outcome::of(Folder::new().cezve_command("fuzz --cases 5").stdout(writer));
    assert_eq!((outcome.status, &*outcome.err), (0, ""));
}

/// `./dev plant-faults` takes half an hour, and stops at a text that a change has made stale.
#[test]
fn every_fault_to_plant_still_has_its_place() {
    let list = std::fs::read_to_string(project_path("scripts/faults.txt")).unwrap();
    let lines = Vec::from_iter(list.lines().filter(|line| !line.starts_with('#') && !line.is_empty()));
    let (faults, []) = lines.as_chunks() else { panic!("each fault has four lines") };
    for [description, place, right, _] in faults {
        let file = project_path(place.split_once(' ').unwrap().1);
        assert!(std::fs::read_to_string(file).unwrap().contains(right), "{description}");
    }
}
