//! A case on its way through the bench.

use std::fmt::Display;

use super::choices::Origin;
use super::settings::Settings;
use crate::text::Remark;

/// A case, with where it came from and its answer if that is known.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sample<C> {
    /// The generator's shape, or the example's name.
    pub label: &'static str,
    /// The case itself.
    pub case: C,
    /// The right answer as text, from a document or a construction and never from an engine.
    pub expected: Option<String>,
    /// The tuning that the engines run with.
    pub(crate) settings: Settings,
    /// What makes the puzzle's generator give it again, if that is known.
    pub(crate) origin: Option<(Origin, Scale)>,
    /// Its file, or what stands for one, and its place there from 1 if the file has several.
    pub(crate) file: String,
    pub(crate) number: Option<usize>,
    /// Whether it is from saved choices that once gave another case.
    pub(crate) is_stale: bool,
    /// What the reader of its file has to say. The first case of a file has it all.
    pub(crate) remarks: Box<[Remark]>,
}

impl<C: PartialEq> PartialEq for Sample<C> {
    fn eq(&self, other: &Self) -> bool {
        (self.label, &self.case, &self.expected) == (other.label, &other.case, &other.expected)
    }
}

impl<C> Sample<C> {
    /// A case whose answer is not known.
    pub fn new(label: &'static str, case: C) -> Self {
        let (expected, settings, origin, file, number, is_stale, remarks) = Default::default();
        Self { label, case, expected, settings, origin, file, number, is_stale, remarks }
    }

    /// The same case with its known answer.
    #[must_use]
    pub fn expecting(self, answer: impl Display) -> Self {
        Self { expected: Some(answer.to_string()), ..self }
    }

    /// The same sample with its case in another form, which has the same answer.
    pub(crate) fn map<D>(self, change: impl FnOnce(C) -> D) -> Sample<D> {
        let Self { label, case, expected, settings, file, number, remarks, .. } = self;
        Sample { expected, settings, file, number, remarks, ..Sample::new(label, change(case)) }
    }

    /// The samples, as all that a file holds.
    pub(crate) fn in_file(file: &str, mut samples: Vec<Self>) -> Vec<Self> {
        let has_several = samples.len() > 1;
        for (sample, number) in samples.iter_mut().zip(1..) {
            (sample.file, sample.number) = (file.to_owned(), has_several.then_some(number));
        }
        samples
    }

    /// The words that tell a user which case it is.
    pub(crate) fn name(&self) -> String {
        match self.number {
            Some(number) => format!("{}, case {number}", self.file),
            None => self.file.clone(),
        }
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
