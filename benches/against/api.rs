//! The library's public API, through cargo-semver-checks.

use std::path::Path;
use std::process::Command;

use crate::row::Row;

pub fn compare(old_source: &Path) -> Row {
    let mut row = Row::new("public API");
    let mut command = Command::new("cargo");
    // As a minor release, since no release may break a program, whatever its number.
    command.args(["semver-checks", "--release-type", "minor", "--color", "never"]);
    // The command line adds nothing public, and the SAT solver is built only to be thrown away.
    command.arg("--only-explicit-features").env("CXXFLAGS", "-O0");
    command.arg("--baseline-root").arg(old_source).current_dir(env!("CARGO_MANIFEST_DIR"));
    let output = command.output().expect("cargo starts");
    let [report, log] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));

    let words: Vec<&str> = log.split_whitespace().collect();
    let count = words.windows(2).find(|pair| pair[1] == "checks:").map(|pair| pair[0].parse());
    row.compared = count.and_then(Result::ok).unwrap_or(0);
    let failures = failures(&report);
    if !output.status.success() && failures.is_empty() {
        row.differs("cargo semver-checks", &format!("it failed\n{log}"));
    }
    failures.iter().for_each(|(lint, item)| row.differs(lint, item));
    row
}

/// Each lint that failed, with each item that it failed in.
fn failures(report: &str) -> Vec<(&str, &str)> {
    let sections = report.split("--- failure ").skip(1);
    let parts = sections
        .filter_map(|text| Some((text.split_once(':')?.0, text.split_once("Failed in:\n")?.1)));
    let items = parts.flat_map(|(lint, items)| {
        items.lines().take_while(|line| !line.is_empty()).map(move |item| (lint, item.trim()))
    });
    items.collect()
}
