//! A solver under test.

use std::fmt::{self, Debug};
use std::sync::Arc;

use super::{Puzzle, Sample, TuningOverrides};
use crate::engine::BlamedPart;

/// The function that runs an engine on a case. `Engine::run` says what its results mean.
type RunEngine<Case, Answer> =
    dyn Fn(&Case, EngineContext<'_>) -> Result<Option<Answer>, String> + Send + Sync;
/// A function that says whether an engine is to be run on a sample.
type Filter<Case> = fn(&Sample<Case>) -> bool;

/// The inputs that an engine gets besides the case: its tuning, and an upper bound on the answer.
#[derive(Clone, Copy)]
pub(crate) struct EngineContext<'a> {
    pub overrides: &'a TuningOverrides,
    /// An upper bound on the answer, if there is one. It comes from the most trusted source that has answered so
    /// far: the known answer, or else the naive solver, or else an earlier engine.
    pub at_most: Option<i64>,
}

/// A named solver under test.
pub struct Engine<P: Puzzle> {
    name: &'static str,
    pub(crate) role: EngineKind,
    /// Says whether the engine can be run on a sample at all.
    pub(crate) takes: Filter<P::Case>,
    /// Says whether the engine is quick enough for a generated sample. With `None`, the engine is too slow for any,
    /// and is run only on documented and saved cases.
    pub(crate) has_time_for: Option<Filter<P::Case>>,
    /// Runs the engine. `Ok(None)` means that it has no answer: it ran out of budget, or it is a check that found
    /// nothing. The error is a check's message about what it found wrong.
    pub(crate) run: Arc<RunEngine<P::Case, P::Answer>>,
}

/// What the bench expects of an engine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EngineKind {
    Exact,
    Heuristic,
    /// The engine gives no answer. It runs a check of its own on the case, and reports what it finds wrong.
    Check,
}

impl<P: Puzzle> Engine<P> {
    /// A solver that must give the right answer, or `None` when its budget runs out.
    pub fn new(
        name: &'static str,
        solve: impl Fn(&P::Case) -> Option<P::Answer> + Send + Sync + 'static,
    ) -> Self {
        Self::with_context(name, move |case, _| solve(case))
    }

    /// Like `new`, for a solver that also takes an `EngineContext`: the case's tuning and an upper bound on the answer.
    pub(crate) fn with_context(
        name: &'static str,
        solve: impl Fn(&P::Case, EngineContext<'_>) -> Option<P::Answer> + Send + Sync + 'static,
    ) -> Self {
        let run =
            Arc::new(move |case: &P::Case, context: EngineContext<'_>| Ok(solve(case, context)));
        Self { name, role: EngineKind::Exact, takes: |_| true, has_time_for: Some(|_| true), run }
    }

    /// An engine that gives no answer, but runs `check` on each case. An error from `check` is reported as a fault.
    pub(crate) fn check(
        name: &'static str,
        check: impl Fn(&P::Case, EngineContext<'_>) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        let run =
            move |case: &P::Case, context: EngineContext<'_>| check(case, context).map(|()| None);
        Self {
            name,
            role: EngineKind::Check,
            takes: |_| true,
            has_time_for: Some(|_| true),
            run: Arc::new(run),
        }
    }

    /// Marks a solver whose answer need not be the best. The answer is audited, and only its `Puzzle::bounds` are
    /// compared with what other solvers say.
    #[must_use]
    pub fn heuristic(self) -> Self {
        Self { role: EngineKind::Heuristic, ..self }
    }

    pub(crate) fn only_if(self, takes: Filter<P::Case>) -> Self {
        Self { takes, ..self }
    }

    /// Marks an engine as too slow for generated cases, so that it is run only on documented and saved ones.
    pub(crate) fn slow(self) -> Self {
        Self { has_time_for: None, ..self }
    }

    /// Marks an engine as too slow for any generated case that `has_time_for` rejects.
    pub(crate) fn slow_unless(self, has_time_for: Filter<P::Case>) -> Self {
        Self { has_time_for: Some(has_time_for), ..self }
    }

    pub(crate) fn part(&self) -> BlamedPart {
        BlamedPart::Solver(self.name)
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
