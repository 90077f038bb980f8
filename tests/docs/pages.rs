//! Links, examples and tables, on every page.

use super::{assert_printed, blocks, page_text, quoted};
use crate::support::*;
use cezve::Config;
use std::path::Path;

fn pages() -> Vec<String> {
    let files = walkdir::WalkDir::new(project_path("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    let names = files.map(|path| path.strip_prefix(project_path("")).unwrap().to_str().unwrap().to_string());
    names.filter(|name| name.ends_with(".md")).chain(["README.md", "CHANGELOG.md"].map(String::from)).collect()
}

/// The targets of a page's links.
fn links(page: &str) -> Vec<String> {
    let text = page_text(page);
    let prose = text.split("```").step_by(2).flat_map(|prose| prose.split("](").skip(1));
    prose.map(|rest| rest.split(')').next().unwrap().to_string()).collect()
}

fn anchor(heading: &str) -> String {
    let kept = heading.trim_start_matches('#').trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    String::from_iter(kept).to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_leads_somewhere() {
    let mut count = 0;
    for (page, link) in pages().iter().flat_map(|page| links(page).into_iter().map(move |link| (page, link))) {
        let (file, section) = link.split_once('#').unwrap_or((&link, ""));
        let target = if file.is_empty() { page.into() } else { Path::new(page).with_file_name(file) };
        let target = target.to_str().unwrap();
        assert!(project_path(target).exists(), "{page} links to {link}");
        let has_section = || page_text(target).lines().any(|line| line.starts_with('#') && anchor(line) == section);
        assert!(section.is_empty() || has_section(), "{page} links to {link}");
        count += 1;
    }
    assert!(count > 100);
}

#[test]
fn each_index_lists_its_pages() {
    for page in pages().iter().filter(|page| page.starts_with("docs/") && !page.ends_with("README.md")) {
        let (folder, name) = page.rsplit_once('/').unwrap();
        assert!(links(&format!("{folder}/README.md")).iter().any(|link| link == name), "{page}");
    }
}

#[test]
fn each_console_block_shows_what_its_command_prints() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(project_path("examples"), folder.path("examples")).unwrap();
    let all = Vec::from_iter(pages().iter().flat_map(|page| blocks(page)).filter(|block| block.0 == "console"));
    assert!(all.len() >= 2);
    for (_, block) in all {
        let (command, output) = block.strip_prefix("$ cezve ").unwrap().split_once('\n').unwrap();
        let outcome = folder.cezve(command);
        assert_eq!(outcome.status, 0, "{outcome:?}");
        assert_printed(output, &(outcome.out + &outcome.err));
    }
}

#[test]
fn the_configuration_shown_is_the_whole_default() {
    let shown: toml::Table = quoted("docs/manual/configuration.md", "toml").parse().unwrap();
    assert_eq!(shown, toml::Table::try_from(Config::default()).unwrap());
}

#[test]
fn every_key_of_the_statistics_is_explained() {
    let folder = Folder::new();
    folder.write_classes(&HELLO_PROGRAM).cezve("run --stats stats.json Hello").prints(GREETING);
    let (stats, page) = (folder.json("stats.json"), page_text("docs/manual/statistics.md"));
    let stats = stats.as_object().unwrap();
    let parts = stats.iter().filter(|(key, _)| *key != "config").filter_map(|(_, value)| value.as_object());
    for key in stats.keys().chain(parts.flat_map(|part| part.keys())) {
        assert!(page.contains(&format!("`{key}`")), "{key}");
    }
}

#[test]
fn the_machine_has_the_room_that_is_shown() {
    let (page, spaces) = (page_text("docs/internals/architecture.md"), cezve_hdl::room::spaces());
    let rows = String::from_iter(spaces.iter().map(|row| format!("| {} | {} | {} |\n", row.name, row.taken, row.size)));
    assert!(page.contains(&rows), "the table should be\n{rows}");
}
