//! What a script can see: commands and flags, answers, exit statuses, JSON keys and generated cases.

use std::collections::BTreeSet;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use serde_json::Value;

use crate::common::cases;
use crate::programs::{Programs, Ran, exact_difference, status_difference};
use crate::row::Row;

/// The keys that hold an answer. Any other may change its value, as a route or a time may.
const ANSWERS: [&str; 10] = [
    "answer",
    "min_energy",
    "certified",
    "length",
    "upper_bound",
    "optimal",
    "walks",
    "passed",
    "outcome",
    "verdict",
];
/// How many fresh small cases each puzzle gets.
const FRESH: usize = 40;

pub fn compare(programs: &Programs, rng: &mut Rng) -> [Row; 4] {
    let (generated, fresh) = generate(programs, rng);
    [flags(programs), generated, answers(programs, fresh, rng), endings(programs)]
}

/// Every command of the release is still there, with all its flags.
fn flags(programs: &Programs) -> Row {
    let (mut row, mut commands) = (Row::new("commands and flags"), vec![String::new()]);
    while let Some(command) = commands.pop() {
        let help = format!("{command}--help");
        let both = programs.both(&help, Path::new(""));
        let [old, new] = [0, 1].map(|side| listed_flags(&both[side].out));
        let lost = old.difference(&new).map(|flag| format!("{flag} is gone"));
        row.record(&help, status_difference(&both).into_iter().chain(lost));
        let is_heading = |line: &str| ["Commands:", "Puzzles:"].contains(&line);
        let listed = both[0].out.lines().skip_while(|line| !is_heading(line)).skip(1);
        let names = listed.map_while(|line| line.strip_prefix("  ")?.split(' ').next());
        let names = names.filter(|name| !["", "help"].contains(name));
        commands.extend(names.map(|name| format!("{command}{name} ")));
    }
    row
}

/// The flags that begin a line of a help page, which leaves out those that its text only mentions.
fn listed_flags(help: &str) -> BTreeSet<&str> {
    // A lone dash is the bullet of a list.
    let is_flag = |word: &&str| word.starts_with('-') && word.len() > 1;
    let words = help.lines().flat_map(|line| line.split_whitespace().take_while(is_flag));
    words.map(|word| word.trim_end_matches(',')).collect()
}

/// A seed gives the same case. Those cases, each with its puzzle, are solved later.
fn generate(programs: &Programs, rng: &mut Rng) -> (Row, Vec<(&'static str, PathBuf)>) {
    let (mut row, mut cases) = (Row::new("generate --seed"), Vec::new());
    for (puzzle, rows, cols) in [("energy", 90, 300), ("klingon", 6, 7), ("letters", 6, 20)] {
        for index in 0..FRESH {
            let (seed, rows, cols) = (rng.u64(..), rng.usize(1..=rows), rng.usize(1..=cols));
            let command = format!("generate {puzzle} --seed {seed} --rows {rows} --cols {cols}");
            let both = programs.both(&command, Path::new(""));
            row.record(&command, exact_difference(&both));
            cases.push((puzzle, cases::write(&format!("fresh-{puzzle}-{index}"), &both[0].out)));
        }
    }
    (row, cases)
}

fn answers(programs: &Programs, mut files: Vec<(&'static str, PathBuf)>, rng: &mut Rng) -> Row {
    let mut row = Row::new("answers");
    for (puzzle, folder) in
        [("energy", "energy"), ("klingon", "klingon/small"), ("letters", "letters")]
    {
        files.extend(cases::stored(folder).into_iter().map(|path| (puzzle, path)));
    }
    files.extend(
        cases::fresh("energy", rng, cases::contest_board).into_iter().map(|path| ("energy", path)),
    );
    for puzzle in ["energy", "klingon"] {
        // Files as people write them, the refused ones too.
        let typed = cases::files_in(&programs.old_source.join("tests/inputs").join(puzzle));
        files.extend(typed.into_iter().map(|path| (puzzle, path)));
    }
    for (puzzle, path) in files {
        let flags = if puzzle == "energy" { "--json --min-energy --route" } else { "--json" };
        let subject = format!("{puzzle} {}", cases::name(&path));
        row.record(
            &subject,
            json_differences(&programs.both(&format!("solve {puzzle} FILE {flags}"), &path)),
        );
        let both = programs.both(&format!("solve {puzzle} FILE"), &path);
        let [old, new] = [0, 1].map(|side| both[side].out.lines().next().unwrap_or_default());
        let first_line = (old != new).then(|| format!("its first line is `{new}`, not `{old}`"));
        row.record(&subject, status_difference(&both).or(first_line));
    }
    row
}

/// One command for each exit status and each shape of JSON.
fn endings(programs: &Programs) -> Row {
    let mut row = Row::new("statuses and JSON keys");
    let wrong = cases::write("wrong", "# expected: 9\n1 2\nAB\n");
    let hopeless = cases::write("hopeless", &cases::city("30x30-300", &mut Rng::with_seed(1)));
    let findings = wrong.with_file_name("wrong-findings");
    cases::write_in(&findings, "letters-wrong.txt", "# expected: 9\n1 2\nAB\n");
    let broken = cases::write_in(&findings, "broken.cpp", "oops");
    let right = cases::write("right", "1 2\nAB\n");
    for (command, file) in [
        ("solve energy --example 16 --json --certify --min-energy --route", &right),
        ("solve energy --example 0 --json --certify --route --solver naive", &right),
        ("solve energy --example 4 --json --solver naive", &right),
        ("solve klingon --example gap --json --solver naive --start 0,0", &right),
        ("solve letters FILE --json", &wrong),
        ("solve energy FILE --json", &wrong),
        ("solve energy absent --json", &right),
        ("check --seconds 0.05 --json", &right),
        ("check --seconds 0.05 --json --findings FILE", &findings),
        ("stress letters --json --case FILE -- echo 2", &right),
        ("stress letters --json --case FILE -- echo 3", &right),
        ("stress letters --json --case FILE -- ls absent", &right),
        ("stress letters --json --case FILE --time-limit 0.05 -- sleep 60", &right),
        ("stress letters --json FILE", &broken),
    ] {
        row.record(command, json_differences(&programs.both(command, file)));
    }
    for (command, file) in [
        ("solve klingon FILE --time-limit 0.01", &hopeless),
        ("replay letters FILE", &right),
        ("replay letters FILE", &wrong),
        ("replay letters FILE --fuzz-bytes", &right),
        ("show letters FILE --solution --output a.svg", &right),
        ("export klingon set", &right),
        ("completions bash", &right),
    ] {
        let subject = format!("{command} on {}", cases::name(file));
        row.record(&subject, status_difference(&programs.both(command, file)));
    }
    row
}

fn json_differences(both: &[Ran; 2]) -> Vec<String> {
    let parse = |line: &str| serde_json::from_str(line).unwrap_or(Value::Null);
    let [old, new] = [0, 1].map(|side| both[side].out.lines().map(parse).collect::<Vec<Value>>());
    let mut differences = Vec::from_iter(status_difference(both));
    if old.len() != new.len() {
        differences.push(format!("it prints {} objects, not {}", new.len(), old.len()));
    }
    old.iter()
        .zip(&new)
        .for_each(|(old, new)| compare_values("the object", old, new, &mut differences));
    differences
}

/// Every key of the old value is in the new, with the same type, and with the same value if it holds
/// an answer. A list's first item stands for all.
fn compare_values(key: &str, old: &Value, new: &Value, differences: &mut Vec<String>) {
    match (old, new) {
        _ if discriminant(old) != discriminant(new) || ANSWERS.contains(&key) && old != new => {
            differences.push(format!("`{key}` is {new}, not {old}"));
        }
        // Its keys are the names of the generator's shapes, which may change.
        _ if key == "shapes" => {}
        (Value::Object(old), Value::Object(new)) => {
            for (key, old) in old {
                match new.get(key) {
                    Some(new) => compare_values(key, old, new, differences),
                    None => differences.push(format!("the key `{key}` is gone")),
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if !old.is_empty() => {
            compare_values(
                &format!("{key}[0]"),
                &old[0],
                new.first().unwrap_or(&Value::Null),
                differences,
            );
        }
        _ => {}
    }
}
