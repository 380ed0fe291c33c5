//! A solver under test.

use std::fmt::{self, Debug};
use std::sync::Arc;

use super::{Puzzle, Sample, Settings};
use crate::engine::Part;

type Run<Case, Answer> = dyn Fn(&Case, Brief<'_>) -> Result<Option<Answer>, String> + Send + Sync;
type Filter<Case> = fn(&Sample<Case>) -> bool;

/// What an engine may use besides the case.
#[derive(Clone, Copy)]
pub(crate) struct Brief<'a> {
    pub settings: &'a Settings,
    /// What the answer cannot exceed, by the most trusted source that has spoken.
    pub at_most: Option<i64>,
}

/// A named solver under test.
pub struct Engine<P: Puzzle> {
    name: &'static str,
    pub(crate) role: Role,
    /// Whether it can be run on a case at all.
    pub(crate) takes: Filter<P::Case>,
    /// Whether it has time for a generated case. With `None`, it is for documented and saved cases alone.
    pub(crate) has_time_for: Option<Filter<P::Case>>,
    /// Gives its answer, if it has one. The error is what a check has found.
    pub(crate) run: Arc<Run<P::Case, P::Answer>>,
}

/// What the bench expects of an engine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Exact,
    Heuristic,
    /// It gives no answer, and only says what it finds wrong.
    Check,
}

impl<P: Puzzle> Engine<P> {
    /// A solver that must give the right answer, or `None` when its budget runs out.
    pub fn new(
        name: &'static str,
        solve: impl Fn(&P::Case) -> Option<P::Answer> + Send + Sync + 'static,
    ) -> Self {
        Self::briefed(name, move |case, _| solve(case))
    }

    pub(crate) fn briefed(
        name: &'static str,
        solve: impl Fn(&P::Case, Brief<'_>) -> Option<P::Answer> + Send + Sync + 'static,
    ) -> Self {
        let run = Arc::new(move |case: &P::Case, brief: Brief<'_>| Ok(solve(case, brief)));
        Self { name, role: Role::Exact, takes: |_| true, has_time_for: Some(|_| true), run }
    }

    /// A test that is run on cases as a solver is, and says what it finds wrong.
    pub(crate) fn check(
        name: &'static str,
        check: impl Fn(&P::Case, Brief<'_>) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        let run = move |case: &P::Case, brief: Brief<'_>| check(case, brief).map(|()| None);
        Self {
            name,
            role: Role::Check,
            takes: |_| true,
            has_time_for: Some(|_| true),
            run: Arc::new(run),
        }
    }

    /// Marks a solver whose answer need not be the best: it is audited, but not compared.
    #[must_use]
    pub fn heuristic(self) -> Self {
        Self { role: Role::Heuristic, ..self }
    }

    pub(crate) fn only_if(self, takes: Filter<P::Case>) -> Self {
        Self { takes, ..self }
    }

    pub(crate) fn slow(self) -> Self {
        Self { has_time_for: None, ..self }
    }

    pub(crate) fn slow_unless(self, has_time_for: Filter<P::Case>) -> Self {
        Self { has_time_for: Some(has_time_for), ..self }
    }

    pub(crate) fn part(&self) -> Part {
        Part::Solver(self.name)
    }

    /// The engine's name in reports.
    pub fn name(&self) -> &'static str {
        self.name
    }
}

impl<P: Puzzle> Clone for Engine<P> {
    fn clone(&self) -> Self {
        Self { run: Arc::clone(&self.run), ..*self }
    }
}

impl<P: Puzzle> Debug for Engine<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
