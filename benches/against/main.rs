//! Compares the working tree with a release: its API, its behaviour, its files and its speed.
//!
//! `.ci/against` builds the release and runs this. `docs/release.md` says what fails it.

mod accepted;
mod api;
mod behaviour;
#[path = "../../tests/common/choices.rs"]
mod choices;
#[path = "../common/mod.rs"]
mod common;
mod files;
mod programs;
mod row;
mod speed;

use std::path::PathBuf;
use std::process::ExitCode;

use fastrand::Rng;

use crate::accepted::Accepted;
use crate::programs::Programs;
use crate::row::Row;

fn main() -> ExitCode {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [old_source, old_program, seed] = &arguments[..] else {
        eprintln!("usage: .ci/against [COMMIT]");
        return ExitCode::from(2);
    };
    let programs = Programs::new(PathBuf::from(old_source), PathBuf::from(old_program));
    let rng = &mut Rng::with_seed(seed.parse().expect("the seed is a number"));
    let mut accepted = Accepted::read();

    let mut rows = vec![api::compare(&programs.old_source)];
    rows.extend(behaviour::compare(&programs, rng));
    rows.extend(files::compare(&programs, rng));
    rows.extend(speed::compare(&programs, rng));

    println!("\n{:24} {:>8}  {:9} note", "against the release", "compared", "result");
    let mut regressions = Vec::new();
    for row in &rows {
        let (known, new): (Vec<String>, Vec<String>) =
            row.differences().partition(|difference| accepted.covers(difference));
        let result = match (new.len(), known.len()) {
            (0, 0) => "same",
            (0, _) => "accepted",
            _ => "FAILED",
        };
        let Row { name, compared, note, .. } = row;
        println!("{}", format!("{name:24} {compared:8}  {result:9} {note}").trim_end());
        regressions.extend(new);
    }
    println!();
    accepted.unused().for_each(|line| println!("Accepted, but not seen: {line}"));
    regressions.iter().for_each(|regression| println!("{regression}"));
    if regressions.is_empty() {
        println!("No regression; seed {seed}.");
        return ExitCode::SUCCESS;
    }
    println!("\nSeed {seed}. If a change is meant, add it to {} with its reason.", accepted::FILE);
    ExitCode::FAILURE
}
