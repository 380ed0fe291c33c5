//! What judging other people's programs needs from a puzzle, beyond what the bench does.

use std::time::Duration;

use super::{Dice, Puzzle, Sample};

/// A puzzle as a contest sets it.
pub(crate) trait Contest: Puzzle {
    const TIME_LIMIT: Duration = Duration::from_secs(2);
    const MEMORY_MB: u64 = 256;
    /// The class that a solution may be, in place of a whole program.
    const CLASS: Option<&'static Class> = None;
    /// What a problem package holds besides tests.
    const PACKAGE: Option<Package> = None;

    /// What a program reads.
    fn stdin(case: &Self::Case) -> String;

    /// Whether the contest's constraints allow the case.
    fn admits(case: &Self::Case) -> bool;

    /// Whether an ordinary right solution has time for this generated case.
    fn is_fair(_case: &Self::Case) -> bool {
        true
    }

    /// The answer from a source that does not rest on the fast solver's word, such as a checked
    /// certificate. It may take seconds.
    fn witness(case: &Self::Case) -> anyhow::Result<String>;

    /// The smallest, the largest and the costliest cases, which chance would seldom give.
    fn edge_cases() -> Vec<Sample<Self::Case>>;

    /// A case much like this one, and as valid.
    fn mutate(case: &Self::Case, dice: &mut Dice<'_>) -> Self::Case;
}

/// A class's name, and for each language a driver: the source that reads a case and calls it. A
/// driver prints a line `The class returned:`, then the answer.
pub(crate) struct Class {
    pub name: &'static str,
    /// It defines `gridproof_drive`, a template on the class.
    pub cpp: &'static str,
    /// Its own class is `GridproofDriver`, and its one argument is the solution's class.
    pub java: &'static str,
    /// Its one argument is the solution's path.
    pub python: &'static str,
    /// Easy inputs, each with its answer. They begin alike, for a self-test that reads a test's number.
    pub trials: [(&'static str, &'static str); 2],
}

pub(crate) struct Package {
    pub title: &'static str,
    pub source: &'static str,
    /// LaTeX.
    pub statement: &'static str,
    /// A C++ function, `validate`, written on the helpers in `judge/validator.cpp`.
    pub validator: &'static str,
    /// C++.
    pub accepted: &'static str,
}
