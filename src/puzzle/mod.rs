//! The trait that a problem implements to get the whole bench, and the types that it speaks in.

mod cell;
#[cfg(feature = "cli")]
pub(crate) mod contest;
mod dice;
mod engine;
mod panics;
pub(crate) mod text;

use std::fmt::{Debug, Display};

pub use cell::Cell;
pub(crate) use cell::cuts;
pub use dice::Dice;
pub use engine::Engine;
pub(crate) use panics::guard;
pub use text::ParseError;

/// A problem with a naive solver, some optimised ones, and a way to draw and shrink cases.
///
/// The items without a default are enough for [`crate::bench`] to compare, shrink, save and
/// replay. Each of the others adds a stage.
pub trait Puzzle: Sized + 'static {
    /// A short lower-case word. Saved cases are named after it.
    const NAME: &'static str;
    /// The scales that [`generate`](Self::generate) tells apart.
    const SCALES: &'static [Scale] = &[Scale::Small];

    /// A valid input. `Display` gives text that [`parse`](Self::parse) reads back unchanged.
    type Case: Clone + Debug + Display + PartialEq + Send + Sync;
    /// What a solver says. Two answers agree when `Display` gives the same text; anything else
    /// that they carry, such as a route, is for [`audit`](Self::audit).
    type Answer: Display;

    /// Draws a case. Every sequence of rolls must give a valid one.
    fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<Self::Case>;

    /// The rules, transcribed. `None` means that the case is past this solver's budget.
    fn naive(case: &Self::Case) -> Option<Self::Answer>;

    /// The solvers under test. The first is the one that users get.
    fn engines() -> Vec<Engine<Self>>;

    /// Strictly simpler cases, boldest first. They need not keep the answer.
    fn shrink(case: &Self::Case) -> Vec<Self::Case>;

    /// How large a case is, such as its count of cells.
    fn size(case: &Self::Case) -> usize;

    /// Reads every case in a text.
    fn parse(text: &str) -> Result<Vec<Sample<Self::Case>>, ParseError>;

    /// Checks the evidence that an answer carries, and says what is wrong with it.
    fn audit(
        _case: &Self::Case,
        _answer: &Self::Answer,
        _naive: Option<&Self::Answer>,
    ) -> Result<(), String> {
        Ok(())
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

    /// Deliberately wrong solvers, which measure what the generator would catch.
    fn planted() -> Vec<Engine<Self>> {
        Vec::new()
    }

    /// Draws a case with no aim at all, as the yardstick for [`generate`](Self::generate).
    fn uniform(_dice: &mut Dice<'_>, _scale: Scale) -> Option<Self::Case> {
        None
    }
}

/// How large a generated case is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// The naive solver answers at once.
    Small,
    /// Past word and vector boundaries, yet within the naive solver's reach.
    Medium,
    /// Up to full size, where only certificates, constructions and other engines can judge.
    Large,
}

impl Scale {
    /// The scale's name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Medium => "medium",
            Self::Large => "large",
        }
    }
}

/// How far an exhaustive stage goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// A fraction of a second.
    Quick,
    /// Minutes.
    Full,
}

/// A case, with where it came from and its answer if that is known.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample<C> {
    /// The generator's shape, or the example's name.
    pub label: &'static str,
    /// The case itself.
    pub case: C,
    /// The right answer as text, from a document or a construction and never from an engine.
    pub expected: Option<String>,
}

impl<C> Sample<C> {
    /// A case whose answer is not known.
    pub fn new(label: &'static str, case: C) -> Self {
        Self { label, case, expected: None }
    }

    /// The same case with its known answer.
    #[must_use]
    pub fn expecting(self, answer: impl Display) -> Self {
        Self { expected: Some(answer.to_string()), ..self }
    }

    /// The same sample with its case in another form, which has the same answer.
    pub(crate) fn map<D>(self, change: impl FnOnce(C) -> D) -> Sample<D> {
        Sample { label: self.label, case: change(self.case), expected: self.expected }
    }
}
