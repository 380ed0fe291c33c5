//! A case on its way through the bench.

use std::fmt::Display;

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
