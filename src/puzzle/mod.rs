//! The `Puzzle` trait, which a problem implements to get the whole bench, and the code that runs a puzzle as a
//! test.
//!
//! Read the files in this order:
//!
//! 1. This file has the trait. `sample.rs`, `engine.rs` and `overrides.rs` have a case with its known answer, a
//!    solver under test, and the tuning that solvers run with.
//! 2. `examination.rs` judges one case.
//! 3. `oracle.rs` makes that a test for the runner. It uses `samples.rs` to draw and shrink cases, and `saved.rs`
//!    to write and read them.
//! 4. `campaign.rs`, `strength.rs` and `fuzz.rs` supply the cases: for a check, for a hunt of planted bugs, and
//!    from a fuzzer's bytes.
//! 5. `forgery.rs` has helpers for forging proofs, and `contest.rs` has what is needed to judge outside programs.

pub(crate) mod campaign;
#[cfg(feature = "cli")]
pub(crate) mod contest;
mod engine;
pub(crate) mod examination;
pub(crate) mod forgery;
pub(crate) mod fuzz;
pub(crate) mod oracle;
mod overrides;
mod sample;
pub(crate) mod samples;
pub(crate) mod saved;
pub(crate) mod strength;

use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;

pub use self::engine::Engine;
pub(crate) use self::engine::{EngineContext, EngineKind};
pub(crate) use self::overrides::TuningOverrides;
pub use self::sample::{Sample, Scale};
pub(crate) use self::samples::consult;
pub use crate::dice::{Dice, Drawable, Number};
pub use crate::grid::Cell;
pub use crate::text::ParseError;
use crate::text::Remarked;

/// A problem with a naive solver, some optimised ones, and a way to draw and shrink cases.
///
/// The items without a default are enough for [`crate::bench`] to compare, shrink, save and replay. Each of the others
/// adds a stage or a check, or improves how cases are shrunk, saved or reported.
pub trait Puzzle: Sized + 'static {
    /// A short lower-case word. Saved cases are named after it.
    const NAME: &'static str;
    /// The scales for which [`generate`](Self::generate) makes different cases. Each gets a stage of its own.
    const SCALES: &'static [Scale] = &[Scale::Small];

    /// A valid input. `Display` gives text that [`parse`](Self::parse) reads back unchanged.
    type Case: Clone + Debug + Display + PartialEq + Send + Sync;
    /// What a solver says. Two answers agree when `Display` gives the same text; anything else
    /// that they carry, such as a route, is for [`audit`](Self::audit).
    type Answer: Display;

    /// Draws a case. Every sequence of rolls must give a valid one.
    fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<Self::Case>;

    /// The reference solver, which follows the puzzle's rules as literally as it can. It returns `None` if the case
    /// would take more than its budget of work.
    fn naive(case: &Self::Case) -> Option<Self::Answer>;

    /// The solvers under test. The first is the one that users get.
    fn engines() -> Vec<Engine<Self>>;

    /// Returns cases that are strictly simpler than this one, the biggest simplification first. They need not have
    /// the same answer.
    ///
    /// The generator's choices are shrunk first, which is enough unless a small change of them
    /// changes the whole case.
    fn shrink(_case: &Self::Case) -> Vec<Self::Case> {
        Vec::new()
    }

    /// How large a case is, such as its count of cells. By default, the length of its text.
    fn size(case: &Self::Case) -> usize {
        case.to_string().len()
    }

    /// Reads every case in a text. Without it, a finding is saved as its generator's choices, and
    /// goes stale when the generator changes.
    fn parse(text: &str) -> Result<Vec<Sample<Self::Case>>, ParseError> {
        let why = "this puzzle has no `parse`, so it opens only the findings that it saved";
        Err(ParseError::at(text, 0, why))
    }

    /// Like `parse`, but also returns remarks on the text for the command line to show.
    #[doc(hidden)]
    fn parse_remarked(text: &str) -> Result<Remarked<Vec<Sample<Self::Case>>>, ParseError> {
        Self::parse(text).map(Remarked::plain)
    }

    /// Normalises an expected answer that someone typed in a file to the text that `Display` gives for that answer.
    fn spell_answer(typed: &str) -> String {
        typed.to_owned()
    }

    /// Checks the evidence that an answer carries, such as a route. The error says what is wrong with it. The last
    /// argument is the naive solver's answer, if it gave one.
    fn audit(
        _case: &Self::Case,
        _answer: &Self::Answer,
        _naive: Option<&Self::Answer>,
    ) -> Result<(), String> {
        Ok(())
    }

    /// For a puzzle whose answer is a number that a search closes in on, returns the lower and the upper bound that
    /// this answer has established. `None` means that it has no bounds.
    ///
    /// An engine whose bounds have not met counts as unfinished. Its bounds must still be consistent with the known
    /// answer, and with what every other solver says.
    fn bounds(_answer: &Self::Answer) -> Option<RangeInclusive<i64>> {
        None
    }

    /// Tries to prove an engine's answer, on a case that has no known answer and none from the naive solver.
    /// Returns `Ok(true)` if it is proved, `Ok(false)` if it was not proved within the budget, and else why the
    /// answer is wrong.
    fn certify(_case: &Self::Case, _answer: &Self::Answer) -> Result<bool, String> {
        Ok(false)
    }

    /// The heading that reports count this answer under.
    fn class(_case: &Self::Case, _answer: &Self::Answer) -> &'static str {
        "any"
    }

    /// Documented cases with their answers.
    fn examples() -> Vec<Sample<Self::Case>> {
        Vec::new()
    }

    /// Every case up to a size that the puzzle picks for each depth.
    fn exhaustive(_depth: Depth) -> impl Iterator<Item = Self::Case> + Send {
        std::iter::empty()
    }

    /// Solvers with deliberate bugs. How soon generated cases catch each of them measures the generator's strength.
    fn planted() -> Vec<Engine<Self>> {
        Vec::new()
    }

    /// The solvers of [`planted`](Self::planted) with no bug switched on. They must pass, or else a failure of a
    /// planted solver might be due to some bug other than the planted one.
    fn controls() -> Vec<Engine<Self>> {
        Vec::new()
    }

    /// Draws a plain random case that is aimed at no kind of bug, as the baseline against which
    /// [`generate`](Self::generate) is measured. `None` means that the puzzle has no such generator.
    fn uniform(_dice: &mut Dice<'_>, _scale: Scale) -> Option<Self::Case> {
        None
    }
}

/// Whether an answer is from a search whose bounds have not met.
pub(crate) fn is_unfinished<P: Puzzle>(answer: &P::Answer) -> bool {
    P::bounds(answer).is_some_and(|bounds| bounds.start() < bounds.end())
}

/// How far an exhaustive stage goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// As far as the stage can go in a fraction of a second.
    Quick,
    /// As far as the stage can go in some minutes.
    Full,
}
