//! `--profile`.

use super::viewers::ask_chromium;
use super::{read, run, sum, workout};
use crate::support::Folder;
use serde_json::Value;

/// Profiles a run, and checks every total against `--stats`.
pub fn profile(folder: &Folder, options: &str) -> Value {
    run(folder, &format!("--profile p --stats s.json {options}"));
    let (profile, stats) = (folder.json("p/profile.json"), folder.json("s.json"));
    assert_eq!(profile["stats"], stats);
    for table in ["methods", "lines", "calls", "timeline"] {
        assert_eq!(sum(&profile[table], "cycles"), stats["cycles"], "{table}");
    }
    for (table, key) in
        [("methods", "bytecodes"), ("lines", "bytecodes"), ("timeline", "bytecodes"), ("opcodes", "count")]
    {
        assert_eq!(sum(&profile[table], key), stats["bytecodes"], "{table}");
    }
    assert_eq!(sum(&profile["timeline"], "data_misses"), stats["cache_misses"]["data"]);
    assert_eq!(sum(&profile["timeline"], "instruction_misses"), stats["cache_misses"]["instruction"]);
    assert_eq!(sum(&profile["pauses"], "cycles"), stats["phases"]["gc"]);
    // The tree of calls is kept apart from the addresses, and must charge each method the same. That shows
    // in a window so short that no call is too small for the flame graph.
    let named = |table: &str, name: &Value| -> Value {
        profile[table].as_array().unwrap().iter().filter(|row| row["name"] == *name).cloned().collect()
    };
    for method in profile["methods"].as_array().unwrap() {
        let [by_address, by_call] = ["methods", "calls"].map(|table| sum(&named(table, &method["name"]), "cycles"));
        assert!(by_address == by_call || stats["cycles"].as_u64() >= Some(5000), "{method}");
        assert!(method["total_cycles"].as_u64() >= method["cycles"].as_u64(), "{method}");
    }
    profile
}

pub fn method<'a>(profile: &'a Value, name: &str) -> &'a Value {
    profile["methods"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn its_totals_are_the_statistics_on_both_engines() {
    let folder = workout();
    for options in [
        "Workout",
        "--from Workout.deep#290 --cycles 4000 Workout",
        "--from Exceptions.unwind#2 --cycles 4000 Workout",
        "--from Scheduler.switchTo --cycles 4000 Workout threads",
        "--from gc -Xmx1m Workout garbage",
    ] {
        let [model, rtl] = ["model", "rtl"]
            .map(|engine| (profile(&folder, &format!("--engine {engine} {options}")), read(&folder, "p/index.html")));
        assert!(model == rtl, "{options}");
    }
}

#[test]
fn it_counts_calls_and_charges_callers() {
    let folder = workout();
    let whole = profile(&folder, "Workout");
    for (name, calls) in [("Workout.mixed", 3), ("Workout.deep", 903), ("Workout.countDown", 3), ("Workout.main", 1)] {
        assert_eq!(method(&whole, name)["calls"], calls, "{name}");
    }
    for name in ["Workout.main", "Workout.fail"] {
        run(&folder, &format!("--stats own.json --from {name} Workout"));
        assert_eq!(method(&whole, name)["total_cycles"], folder.json("own.json")["cycles"], "{name}");
    }
    assert_eq!(method(&profile(&folder, "--from Workout.deep Workout"), "Workout.deep")["calls"], 301);
    assert_eq!(method(&whole, "Workout.deep")["bytecodes"], 3 * (300 * 9 + 5));
}

#[test]
fn chromium_shows_the_page() {
    let folder = workout();
    let profile = profile(&folder, "-Xmx1m Workout garbage");
    assert!(
        profile["pauses"].as_array().unwrap().iter().any(|pause| pause["heap_bytes_before"].as_u64() > Some(500_000))
    );
    let page = ask_chromium(
        &folder,
        "p/index.html",
        "const all = selector => [...document.querySelectorAll(selector)];
        const frame = all('#frames > g').find(frame => frame.textContent.includes('Collector.collect'));
        const widths = [frame.getBBox().width];
        frame.querySelector('rect').dispatchEvent(new MouseEvent('click', { bubbles: true }));
        return {
            cycles: all('dd')[0].textContent.replaceAll(',', ''),
            first: all('td.text')[0].textContent.trim(),
            charts: all('section svg').filter(chart => chart.getBBox().width > 300).length,
            zoom: frame.getBBox().width / widths[0],
            fetched: performance.getEntriesByType('resource').length + all('[src], [href]').length,
            overflows: document.documentElement.scrollWidth > innerWidth,
        };",
    );
    assert_eq!(page["cycles"], profile["stats"]["cycles"].to_string());
    assert!(page["first"].as_str().unwrap().starts_with(profile["methods"][0]["name"].as_str().unwrap()));
    assert!(page["charts"] == 6 && page["fetched"] == 0 && page["overflows"] == false, "{page}");
    assert!(page["zoom"].as_f64().unwrap() > 1.1, "{page}");
}
