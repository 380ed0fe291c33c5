//! Files that the release saves, opened by the working tree.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use fastrand::Rng;
use gridproof::bench::Conclusion;

use crate::choices;
use crate::common::cases;
use crate::programs::{Programs, exact_difference, folder, run, status_difference};
use crate::row::Row;

const PUZZLES: [&str; 3] = ["energy", "klingon", "letters"];
/// How many findings of each kind the release saves for each puzzle.
const FINDINGS: usize = 4;

pub fn compare(programs: &Programs, rng: &mut Rng) -> Vec<Row> {
    let mut rows = vec![cases_as_text(programs, rng)];
    // The first release saved nothing else.
    let saver = programs.old.with_file_name("save_choices");
    if saver.exists() {
        rows.extend([cases_as_choices(&saver, rng), custom_inputs(programs, rng)]);
    }
    rows
}

/// The library in the working tree makes the same case from the same choices, or else calls it stale.
fn cases_as_choices(saver: &Path, rng: &mut Rng) -> Row {
    let mut row = Row::new("saved choices");
    for _ in 0..10 * FINDINGS {
        let (work, seed) = (folder(), rng.u64(..));
        run(saver, work.path(), &format!(". {seed}"), Path::new(""));
        for report in choices::run(work.path(), None) {
            let is_replayed = report.outcome() == Conclusion::Passed;
            row.record(&format!("seed {seed}"), (!is_replayed).then(|| report.to_string()));
        }
    }
    row
}

/// A finding of `stress custom` is tried first, when the generator no longer gives any that fails.
fn custom_inputs(programs: &Programs, rng: &mut Rng) -> Row {
    let mut row = Row::new("saved custom inputs");
    for _ in 0..FINDINGS {
        let work = folder();
        let odd_bytes = format!(r"printf '{}\n\377 \r\n\nlast'", rng.u64(..));
        for (name, body) in [("naive", "tail -1"), ("long", &odd_bytes), ("short", "echo 1")] {
            let script = cases::write_in(work.path(), name, &format!("#!/bin/sh\n{body}\n"));
            fs::set_permissions(script, fs::Permissions::from_mode(0o755)).expect("it is ours");
        }
        let input = |program: &Path, generator: &str| {
            let command =
                format!("stress custom --naive naive --gen {generator} --json -- head -1");
            let report = run(program, work.path(), &command, Path::new("")).out;
            serde_json::from_str::<serde_json::Value>(&report).unwrap_or_default()["input"].take()
        };
        let (old, new) = (input(&programs.old, "long"), input(&programs.new, "short"));
        let is_same = old.is_string() && old == new;
        row.record("custom", (!is_same).then(|| format!("it fails on {new}, not {old}")));
    }
    row
}

fn cases_as_text(programs: &Programs, rng: &mut Rng) -> Row {
    let (mut row, work) = (Row::new("saved files"), folder());
    let (right, wrong) = (work.path().join("right"), work.path().join("wrong"));
    for puzzle in PUZZLES {
        for index in 0..FINDINGS {
            // Cities of one or two columns are saved in a form of their own.
            let (seed, cols) = (rng.u64(..), [1, 2, 5, 9][index % 4]);
            let old =
                |command: &str, file: &Path| run(&programs.old, work.path(), command, file).out;
            let case =
                old(&format!("generate {puzzle} --seed {seed} --rows 3 --cols {cols}"), &right);
            // A wrong known answer makes the release save the case with both of its notes.
            let file = cases::write("expecting", &format!("# expected: 999\n{case}"));
            old(&format!("replay {puzzle} FILE --findings wrong"), &file);
            if puzzle == "klingon" {
                old("replay game FILE --findings wrong", &file);
            }
            old(
                &format!("stress {puzzle} --seed {seed} --findings right -- echo {}", index + 1),
                &right,
            );
        }
    }
    for path in cases::files_in(&programs.old_source.join("tests/regressions")) {
        fs::copy(&path, right.join(path.file_name().unwrap_or_default())).expect("it is copied");
    }

    for puzzle in PUZZLES {
        let is_its = |path: &Path| cases::name(path).starts_with(&format!("{puzzle}-"));
        for folder in [&right, &wrong] {
            let files: Vec<_> =
                cases::files_in(folder).into_iter().filter(|path| is_its(path)).collect();
            if files.is_empty() {
                row.differs(puzzle, "the release saved no file to open");
            }
            files.iter().for_each(|path| open(programs, puzzle, path, &mut row));
        }
    }
    for (kind, folder) in [("game", &right), ("game", &wrong), ("parser", &right)] {
        let is_its = |path: &Path| cases::name(path).starts_with(&format!("{kind}-"));
        let files: Vec<_> =
            cases::files_in(folder).into_iter().filter(|path| is_its(path)).collect();
        if files.is_empty() && programs.old.with_file_name("save_choices").exists() {
            row.differs(kind, "the release saved no file to open");
        }
        files.iter().for_each(|path| open(programs, kind, path, &mut row));
    }
    for folder in [&right, &wrong] {
        let both = programs.both("check --seconds 0.01 --findings FILE", folder);
        row.record(
            &format!("check on the {} cases", cases::name(folder)),
            status_difference(&both),
        );
    }
    row
}

/// The same picture shows that it is the same case, and the same status that its notes were read.
fn open(programs: &Programs, puzzle: &str, path: &Path, row: &mut Row) {
    let look = match puzzle {
        "game" => "show klingon FILE",
        "parser" => "replay parser FILE",
        _ => &format!("show {puzzle} FILE"),
    };
    let shown = exact_difference(&programs.both(look, path));
    let replayed = status_difference(&programs.both(&format!("replay {puzzle} FILE"), path));
    let text = fs::read_to_string(path).unwrap_or_default();
    let difference = shown
        .map(|why| format!("in `show`, {why}"))
        .or(replayed.map(|why| format!("in `replay`, {why}")));
    row.record(puzzle, difference.map(|why| format!("{why}, on\n{}", text.trim_end())));
}
