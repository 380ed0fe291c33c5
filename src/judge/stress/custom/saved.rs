//! Decides which saved findings belong to the problem under test.
//!
//! One folder may serve several problems, and another problem's input would blame a right solution. But the programs
//! of one problem are edited and renamed. So a finding's file name has a mark, a short hash, of each program:
//!
//! ```text
//!   custom-NAIVE-GENERATOR-SOLUTION-PLACE-INPUT.txt
//! ```
//!
//! The finding belongs to this problem if any one of the three programs is unchanged, whitespace aside. If all have
//! changed, and only the mark of the solution's path, `PLACE`, is the same, its owner is unknown: the programs may
//! have been edited, or replaced by another problem's.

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
use crate::judge::stress::UserSolution;
use crate::judge::verdict::Verdict;
use crate::text::words;

/// How many hexadecimal digits a mark (a program's short hash) has. Two different programs then share a mark once in 16
/// million times.
const MARK_DIGITS: usize = 6;
/// The mark of a program that was not given.
const ABSENT: &str = "0";

/// The marks (short hashes) that tell one problem's programs from another's. They go in the file names of findings.
pub(super) struct ProgramHashes {
    /// The marks of the naive program, the generator and the solution, in that order.
    programs: [String; 3],
    /// The mark of the solution's path, or of its command if it has no source file.
    place: String,
    /// The only mark in the file names of the older formats 2 and 3: the fingerprint of the naive program's exact
    /// bytes, or of the generator's if there is no naive program.
    exact: Option<String>,
}

/// Which problem a saved input belongs to, judging by its file name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    ThisProblem,
    Unknown,
    AnotherProblem,
}

impl ProgramHashes {
    /// What the names of all problems' findings begin with.
    pub const PREFIX: &str = "custom";

    pub fn of(
        solution: &UserSolution<'_>,
        &Setup { naive, generator, generator_arguments, .. }: &Setup<'_>,
    ) -> Self {
        let read = |path: &Path| fs::read(path).ok();
        // One generator may serve several problems by different arguments, so those are part of its mark.
        let with_arguments =
            |source: Vec<u8>| [&source, generator_arguments.unwrap_or("").as_bytes()].concat();
        // Only relative paths in the solution's command count. An absolute one is as likely an interpreter's, which
        // all problems share.
        let named = solution
            .command
            .iter()
            .map(Path::new)
            .filter(|word| word.is_relative() && word.is_file());
        // Each such file's path is hashed with its content, since each problem may have a copy of one launching
        // script.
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
            // Any other name counts as this problem's, which includes a file that the user has named by hand.
            _ => Owner::ThisProblem,
        }
    }
}

fn mark(text: Option<Vec<u8>>) -> String {
    let Some(text) = text else { return ABSENT.to_owned() };
    let unspaced: Vec<u8> = words(&text).flatten().copied().collect();
    fingerprint(&unspaced)[..MARK_DIGITS].to_owned()
}

/// The saved findings, sorted into groups by whether they belong to this problem and are valid.
#[derive(Default)]
pub(crate) struct SavedInputs {
    /// This problem's saved inputs, which are tried before any generated one.
    pub own: Vec<Vec<u8>>,
    /// Saved inputs that may be another problem's. A failure on one is no verdict, but makes the run inconclusive.
    doubtful: Vec<SavedFile>,
    pub invalid: Vec<PathBuf>,
    pub of_other_problems: usize,
}

impl SavedInputs {
    /// Sorts the saved `files` into their groups. If there is a validator, it settles the doubt about a file of
    /// unknown owner, which becomes this problem's if it is valid. It is an error if the validator crashes.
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
            match problem.hashes.owner_of(&file.path) {
                Owner::AnotherProblem => sorted.of_other_problems += 1,
                Owner::Unknown if problem.validator.is_none() => sorted.doubtful.push(file),
                _ if !is_valid()? => sorted.invalid.push(file.path),
                _ if sorted.own.contains(&file.bytes) => {}
                _ => sorted.own.push(file.bytes),
            }
        }
        Ok(sorted)
    }

    /// Returns the path of the first `doubtful` input that the solution fails on. An input on which a helper, such as
    /// the naive program, fails is skipped.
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

/// Returns the input that `bytes`, the content of the file at `path`, stands for. A byte-order mark shows that a
/// Windows program has saved the file, so it is then converted to UTF-8 with `\n` line ends. A finding whose name
/// still ends in the fingerprint of its bytes has not been edited, and is returned unchanged.
pub(crate) fn clean_input(path: &Path, bytes: Vec<u8>) -> Vec<u8> {
    let is_as_saved = || path.to_string_lossy().ends_with(&format!("-{}.txt", fingerprint(&bytes)));
    match Encoding::for_bom(&bytes) {
        Some((encoding, _)) if !is_as_saved() => {
            encoding.decode(&bytes).0.replace("\r\n", "\n").into()
        }
        _ => bytes,
    }
}
