//! The real GTKWave and Chromium, without a screen.

use crate::support::{Folder, Outcome};
use std::collections::BTreeMap;
use std::path::Path;

const LIST_SIGNALS: &str = r#"
fconfigure stdout -encoding utf-8
foreach name [gtkwave::getDisplayedSignals] {
    if {[string match cezve.* $name]} {
        puts "shown [regsub {\[.*} $name {}] [gtkwave::getTraceValueAtMarkerFromName $name]"
    }
}
gtkwave::/File/Quit
"#;

/// Opens a waveform with its save file, which must give no warning. Returns each row's value at the marker.
pub fn open_in_gtkwave(folder: &Folder, waves: &str) -> BTreeMap<String, String> {
    folder.write("list.tcl", LIST_SIGNALS);
    let mut command = folder.command("timeout");
    command.args(["120", "xvfb-run", "--auto-servernum", "gtkwave", "--script", "list.tcl", waves]);
    // Without this, GTK warns on a machine that has no accessibility bus.
    let outcome = Outcome::of(command.arg(Path::new(waves).with_extension("gtkw")).env("NO_AT_BRIDGE", "1"));
    let said = outcome.out + &outcome.err;
    let expected = [
        "shown ",
        "GTKWave Analyzer",
        "[",
        "GTKWAVE | Executing",
        "Exiting.",
        "FSTLOAD | Processing",
        "FSTLOAD | Buil",
        "FSTLOAD | Sorting",
    ];
    let is_expected = |line: &str| line.is_empty() || expected.iter().any(|start| line.starts_with(start));
    assert!(outcome.status == 0 && said.lines().all(is_expected), "{said}");
    let rows = said.lines().filter_map(|line| line.strip_prefix("shown ")?.split_once(' '));
    rows.map(|(name, value)| (name.into(), value.into())).collect()
}

/// Loads a page, which must log nothing, and returns what a function's body returns once it is laid out.
pub fn ask_chromium(folder: &Folder, page: &str, function: &str) -> serde_json::Value {
    let answer = format!("new TextEncoder().encode(JSON.stringify((() => {{ {function} }})())).join()");
    let script =
        format!("addEventListener('load', () => setTimeout(() => document.body.dataset.answer = {answer}, 50))");
    folder.write("asked.html", format!("{}<script id=\"asking\">{script}</script>", super::read(folder, page)));
    let mut command = folder.command("timeout");
    command.args([
        "120",
        "chromium",
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    command.args(["--disable-component-update", "--disable-sync", "--disable-quic", "--user-data-dir=browser"]);
    // SAFETY: it takes nothing and can't fail.
    command.args((unsafe { libc::geteuid() } == 0).then_some("--no-sandbox"));
    command.args(["--window-size=1280,900", "--enable-logging=stderr", "--virtual-time-budget=2000", "--dump-dom"]);
    let outcome = Outcome::of(command.arg(folder.path("asked.html")));
    assert!(outcome.status == 0 && !outcome.err.contains(":CONSOLE"), "{}", outcome.err);
    let encoded = outcome.out.split_once("data-answer=\"").unwrap().1.split('"').next().unwrap();
    serde_json::from_slice(&encoded.split(',').map(|byte| byte.parse().unwrap()).collect::<Vec<u8>>()).unwrap()
}
