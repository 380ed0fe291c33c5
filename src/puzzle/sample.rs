//! `Sample`, a case with all that the bench knows of it, and `Scale`, the size at which a case is generated.

use std::fmt::Display;

use super::overrides::TuningOverrides;
use crate::dice::Origin;

/// A case, with where it came from and its answer if that is known.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sample<C> {
    /// The family of generated cases (the shape) that the case belongs to, such as `moat`, or an example's name.
    pub label: &'static str,
    /// The case itself.
    pub case: C,
    /// The right answer as text, from a document or a construction and never from an engine.
    pub expected: Option<String>,
    /// The tuning that the engines run with.
    pub(crate) overrides: TuningOverrides,
    /// The seed, bytes or choices, and the scale, from which the puzzle's generator makes this case again, if
    /// known.
    pub(crate) origin: Option<(Origin, Scale)>,
    /// The words that tell a user which documented or saved case it is, such as `a.txt, case 2`.
    pub(crate) name: String,
}

impl<C: PartialEq> PartialEq for Sample<C> {
    fn eq(&self, other: &Self) -> bool {
        (self.label, &self.case, &self.expected) == (other.label, &other.case, &other.expected)
    }
}

impl<C> Sample<C> {
    /// A case whose answer is not known.
    pub fn new(label: &'static str, case: C) -> Self {
        let (expected, overrides, origin, name) = Default::default();
        Self { label, case, expected, overrides, origin, name }
    }

    /// The same case with its known answer.
    #[must_use]
    pub fn expecting(self, answer: impl Display) -> Self {
        Self { expected: Some(answer.to_string()), ..self }
    }

    /// Converts the case with `change`, which must not alter its answer. All else is kept except the origin.
    pub(crate) fn map<D>(self, change: impl FnOnce(C) -> D) -> Sample<D> {
        let Self { label, case, expected, overrides, name, .. } = self;
        Sample { expected, overrides, name, ..Sample::new(label, change(case)) }
    }

    /// Returns what `Puzzle::parse` gives for a file with just this `case`: one sample, labelled `file`.
    pub(crate) fn alone_in_file(case: C) -> Vec<Self> {
        vec![Self::new("file", case)]
    }

    /// Names `samples`, which are all the cases in `file`, after that file: `a.txt` if there is one sample, and
    /// `a.txt, case 2` and so on if there are several.
    pub(crate) fn in_file(file: &str, mut samples: Vec<Self>) -> Vec<Self> {
        let has_several = samples.len() > 1;
        for (sample, number) in samples.iter_mut().zip(1..) {
            sample.name =
                if has_several { format!("{file}, case {number}") } else { file.to_owned() };
        }
        samples
    }
}

/// How large a generated case is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// So small that the naive solver answers at once.
    Small,
    /// Large enough to cross the boundaries of machine words and SIMD vectors, yet within the naive solver's reach.
    Medium,
    /// Up to full size, where only certificates, constructions and other engines can judge.
    Large,
}

impl Scale {
    pub(crate) fn named(name: &str) -> Option<Self> {
        [Self::Small, Self::Medium, Self::Large].into_iter().find(|scale| scale.name() == name)
    }

    /// The scale's name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Medium => "medium",
            Self::Large => "large",
        }
    }
}
