//! Which saved inputs are of the problem at hand.
//!
//! One folder may serve several problems, and another problem's input would blame a right solution. But the
//! programs of one problem are edited and renamed. So a finding's name has a mark of each program:
//!
//! ```text
//!   custom-NAIVE-GENERATOR-SOLUTION-PLACE-INPUT.txt
//! ```
//!
//! The finding is of this problem if any one of the three programs is as it was, spacing aside. If all have
//! changed, and only the solution's path, `PLACE`, is the same, they may have been edited or replaced.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs::Encoding;

use super::Setup;
use super::case::Case;
use super::input::Input;
use super::problem::Problem;
use crate::engine::store::{SavedFile, fingerprint};
use crate::engine::{Attempt, Cancelled, Purpose};
use crate::judge::stress::Solution;
use crate::judge::verdict::Verdict;
use crate::text::words;

/// The digits of a mark. Two different programs then share one once in 16 million times.
const MARK_DIGITS: usize = 6;
/// The mark of a program that was not given.
const ABSENT: &str = "0";

/// What tells the programs of one problem from those of another.
pub(super) struct Marks {
    /// Of the naive program, the generator and the solution.
    programs: [String; 3],
    place: String,
    /// The one mark of formats 2 and 3: of the naive program's exact bytes, or else the generator's.
    exact: Option<String>,
}

/// Whose a saved input is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    ThisProblem,
    Unknown,
    AnotherProblem,
}

impl Marks {
    /// What the names of all problems' findings begin with.
    pub const PREFIX: &str = "custom";

    pub fn of(
        solution: &Solution<'_>,
        &Setup { naive, generator, generator_arguments, .. }: &Setup<'_>,
    ) -> Self {
        let read = |path: &Path| fs::read(path).ok();
        // One generator may serve several problems, by its arguments.
        let with_arguments =
            |source: Vec<u8>| [&source, generator_arguments.unwrap_or("").as_bytes()].concat();
        // An absolute path in a command is as likely an interpreter's, which all problems share.
        let named = solution
            .command
            .iter()
            .map(Path::new)
            .filter(|word| word.is_relative() && word.is_file());
        // A command's file counts with its path, since each problem may have a copy of one launching script.
        let named = named
            .filter_map(|path| Some([path.as_os_str().as_encoded_bytes(), &read(path)?].concat()));
        let files = solution.source.and_then(read).into_iter().chain(named);
        let place =
            solution.source.map_or_else(|| solution.command.join(" ".as_ref()), |it| it.into());
        Self {
            programs: [
                mark(naive.and_then(read)),
                mark(generator.and_then(read).map(with_arguments)),
                mark(files.reduce(|one, other| [one, other].concat())),
            ],
            place: mark(Some(place.to_string_lossy().replace("./", "").into())),
            exact: naive.or(generator).and_then(read).map(|source| fingerprint(&source)),
        }
    }

    /// What the names of this run's findings begin with.
    pub fn prefix(&self) -> String {
        format!("{}-{}-{}", Self::PREFIX, self.programs.join("-"), self.place)
    }

    fn owner_of(&self, file: &Path) -> Owner {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let parts: Vec<&str> = name.split('-').skip(1).collect();
        let are_marks = parts.concat().bytes().all(|digit| digit.is_ascii_hexdigit());
        match parts[..] {
            [naive, generator, solution, place, _] if are_marks => {
                let mut pairs = self.programs.iter().zip([naive, generator, solution]);
                if pairs.any(|(now, then)| now == then && then != ABSENT) {
                    Owner::ThisProblem
                } else if place == self.place {
                    Owner::Unknown
                } else {
                    Owner::AnotherProblem
                }
            }
            [exact, _] if are_marks && self.exact.as_deref() != Some(exact) => Owner::Unknown,
            // That includes a file which the user has named.
            _ => Owner::ThisProblem,
        }
    }
}

fn mark(text: Option<Vec<u8>>) -> String {
    let Some(text) = text else { return ABSENT.to_owned() };
    let unspaced: Vec<u8> = words(&text).flatten().copied().collect();
    fingerprint(&unspaced)[..MARK_DIGITS].to_owned()
}

/// The files among the findings, by what is done with them.
#[derive(Default)]
pub(crate) struct SavedInputs {
    /// They are tried first.
    pub own: Vec<Vec<u8>>,
    /// They may be another problem's, so a failure on one is no verdict. But nor can there then be a pass.
    doubtful: Vec<SavedFile>,
    pub invalid: Vec<PathBuf>,
    pub of_other_problems: usize,
}

impl SavedInputs {
    /// A validator settles any doubt. It is an error if that crashes.
    pub(super) fn sort(
        files: Vec<SavedFile>,
        problem: &Problem,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Self> {
        let mut sorted = Self::default();
        for SavedFile { path, bytes } in files {
            let file = SavedFile { bytes: clean_input(&path, bytes), path };
            let is_valid = || {
                let saved = || format!("cannot try the earlier finding {}", file.path.display());
                problem.is_valid(&file.bytes, is_cancelled).with_context(saved)
            };
            match problem.marks.owner_of(&file.path) {
                Owner::AnotherProblem => sorted.of_other_problems += 1,
                Owner::Unknown if problem.validator.is_none() => sorted.doubtful.push(file),
                _ if !is_valid()? => sorted.invalid.push(file.path),
                _ if sorted.own.contains(&file.bytes) => {}
                _ => sorted.own.push(file.bytes),
            }
        }
        Ok(sorted)
    }

    /// A doubtful input that the naive program can answer, and that the solution fails on.
    pub(super) fn doubtful_failure(
        &self,
        problem: &Problem,
        is_cancelled: Cancelled<'_>,
    ) -> Option<&Path> {
        let fails = |file: &&SavedFile| {
            let case = Case::new(Input::from_file(file.bytes.clone()));
            let judged = problem.judge(&case, Attempt { purpose: Purpose::Replay, is_cancelled });
            judged.ok().flatten().is_some_and(|judged| judged.verdict != Verdict::Accepted)
        };
        self.doubtful.iter().find(fails).map(|file| &*file.path)
    }
}

/// The input in a file. A byte-order mark shows that a Windows program has saved it, so it is then given
/// as UTF-8 with plain line ends. A finding that is still as it was saved is given exactly.
pub(crate) fn clean_input(path: &Path, bytes: Vec<u8>) -> Vec<u8> {
    let is_as_saved = || path.to_string_lossy().ends_with(&format!("-{}.txt", fingerprint(&bytes)));
    match Encoding::for_bom(&bytes) {
        Some((encoding, _)) if !is_as_saved() => {
            encoding.decode(&bytes).0.replace("\r\n", "\n").into()
        }
        _ => bytes,
    }
}
