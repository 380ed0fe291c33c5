//! Files that the release saves, opened by the working tree.

use std::fs;
use std::path::Path;

use fastrand::Rng;

use crate::common::cases;
use crate::programs::{Programs, exact_difference, folder, run, status_difference};
use crate::row::Row;

const PUZZLES: [&str; 3] = ["energy", "klingon", "letters"];
/// How many findings of each kind the release saves for each puzzle.
const FINDINGS: usize = 4;

pub fn compare(programs: &Programs, rng: &mut Rng) -> Row {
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
    let shown = exact_difference(&programs.both(&format!("show {puzzle} FILE"), path));
    let replayed = status_difference(&programs.both(&format!("replay {puzzle} FILE"), path));
    let text = fs::read_to_string(path).unwrap_or_default();
    let difference = shown
        .map(|why| format!("in `show`, {why}"))
        .or(replayed.map(|why| format!("in `replay`, {why}")));
    row.record(puzzle, difference.map(|why| format!("{why}, on\n{}", text.trim_end())));
}
