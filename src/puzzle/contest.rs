//! What judging other people's programs needs from a puzzle, beyond what the bench does.

use std::time::Duration;

use super::{Dice, Puzzle, Sample};

/// A puzzle as a problem of a programming contest, with its limits, its input format and its constraints.
pub(crate) trait Contest: Puzzle {
    const TIME_LIMIT: Duration = Duration::from_secs(2);
    const MEMORY_MB: u64 = 256;
    /// The class that a solution may define in place of a whole program, as on TopCoder. `None` if there is none.
    const CLASS: Option<&'static Class> = None;
    /// The statement and other files that an exported problem package holds besides its tests, if the puzzle has
    /// them.
    const PACKAGE: Option<Package> = None;

    /// Returns the case as the text that a solution reads on stdin.
    fn stdin(case: &Self::Case) -> String;

    /// Whether the contest's constraints allow the case.
    fn admits(case: &Self::Case) -> bool;

    /// Whether an ordinary correct solution could solve this generated case within the time limit.
    fn is_fair(_case: &Self::Case) -> bool {
        true
    }

    /// Returns the case's answer from a source that does not rely on trusting the fast solver, such as a checked
    /// certificate. It may take seconds.
    fn witness(case: &Self::Case) -> anyhow::Result<String>;

    /// The smallest, the largest and the costliest cases, which chance would seldom give.
    fn edge_cases() -> Vec<Sample<Self::Case>>;

    /// Returns a random small variation of `case`, which is valid if `case` is.
    fn mutate(case: &Self::Case, dice: &mut Dice<'_>) -> Self::Case;
}

/// The class that a solution may define, and for each language a *driver*: source code that reads a case and calls
/// the class. A driver prints a line `The class returned:`, then the answer.
pub(crate) struct Class {
    pub name: &'static str,
    /// The source of the C++ driver. It defines `gridproof_drive`, a template on the solution's class.
    pub cpp: &'static str,
    /// The source of the Java driver. Its class is `GridproofDriver`, and its one argument names the solution's
    /// class.
    pub java: &'static str,
    /// The source of the Python driver. Its one argument is the path of the solution.
    pub python: &'static str,
    /// Two easy `(input, answer)` pairs. A solution's own `main` is run on them, to tell whether it solves its
    /// input or is only a self-test. The inputs begin alike, so that a self-test that reads a test's number from
    /// stdin reads the same number from both.
    pub trials: [(&'static str, &'static str); 2],
}

/// What an exported problem package holds besides its tests.
pub(crate) struct Package {
    pub title: &'static str,
    /// The credit for the problem, such as the contest that it is taken from.
    pub source: &'static str,
    /// The problem's statement, in LaTeX.
    pub statement: &'static str,
    /// A C++ function, `validate`, written on the helpers in `judge/validator.cpp`.
    pub validator: &'static str,
    /// The C++ source of a correct solution.
    pub accepted: &'static str,
}
