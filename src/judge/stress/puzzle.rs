//! The stress test of a user's solution to a built-in puzzle, on gridproof's own cases and answers.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use anyhow::{Error, Result, ensure};
use tempfile::TempDir;

use super::slowest::{self, Leaders};
use super::{RunLength, Session, UserSolution};
use crate::engine::store::fingerprint;
use crate::engine::{
    self, Agreement, Attempt, BlamedPart, Cancelled, CaseFile, CaseSource, Draws, Failure, Fault,
    PassKind, Pool, Quota, Runner, Test,
};
use crate::judge::build::BuildError;
use crate::judge::contest::{confirm, fixed_cases, generated, likely_answer};
use crate::judge::own_failure;
use crate::judge::process::{ResourceLimits, private_folder};
use crate::judge::solver::{Judged, Solver};
use crate::judge::verdict::Verdict;
use crate::lock::lock;
use crate::puzzle::contest::Contest;
use crate::puzzle::samples::{self, FreshCases, chosen};
use crate::puzzle::{Sample, Scale};

/// The limit on a solution's output, in bytes. It is ample, since an answer is one word.
const OUTPUT_BYTES: usize = 1 << 20;
/// An example or edge case of at least this many cells waits until after the small and medium generated cases, so
/// that a solver that is both wrong and slow is told that it is wrong.
const LARGE_SIZE: usize = 400;

/// What a stress test looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Failure,
    /// The case that takes the solver longest.
    Slowest,
}

/// A user's solution to the built-in puzzle `P`, as a `Test` for the engine to run.
pub(crate) struct PuzzleStress<P: Contest> {
    solver: Arc<Solver>,
    most_cells: usize,
    /// The slowest cases so far. `None` unless the goal is `Goal::Slowest`.
    pub(super) leaders: Option<Leaders<P::Case>>,
    /// The fingerprints (hashes) of the inputs that the solver has been judged on, to count the different ones.
    passed: Mutex<HashSet<String>>,
    /// The temporary folder with the solver's build. It is kept here because dropping it deletes the folder.
    _folder: TempDir,
}

/// Checks the `cases` that a user has given. Fails if one breaks the contest's constraints or, when the goal is to
/// find a failure, has no known answer.
pub(crate) fn check_given<P: Contest>(
    pool: &Pool,
    cases: &[Sample<P::Case>],
    goal: Goal,
) -> Result<()> {
    for sample in cases {
        let (name, sample) = (&sample.name, sample.clone());
        ensure!(P::admits(&sample.case), "{name} is not a case that a contest could set");
        // A case can be timed without its answer.
        if goal == Goal::Failure {
            let answer =
                pool.call(BlamedPart::Support("the answer"), move || likely_answer::<P>(&sample));
            let answer = answer.map_err(|fault| own_failure(&fault))??;
            ensure!(
                answer.is_some(),
                "{name} has no known answer; add a first line `# expected: ANSWER`"
            );
        }
    }
    Ok(())
}

impl<P: Contest> PuzzleStress<P> {
    /// Builds `solution`, and returns the test of it. The test skips any case of more than `most_cells` cells.
    pub fn build(
        solution: &UserSolution<'_>,
        goal: Goal,
        most_cells: usize,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Arc<Self>, BuildError> {
        let leaders = (goal == Goal::Slowest).then(Leaders::new);
        let folder = private_folder()?;
        let limits =
            ResourceLimits { time: P::TIME_LIMIT, megabytes: P::MEMORY_MB, output: OUTPUT_BYTES };
        let mut solver = solution.build(folder.path(), limits, P::CLASS, is_cancelled)?;
        solver.first_line_only = leaders.is_some();
        let (solver, passed) = (Arc::new(solver), Mutex::default());
        Ok(Arc::new(Self { solver, most_cells, leaders, passed, _folder: folder }))
    }

    /// Runs the stress test: the saved or user-supplied cases in `given`, and then others as `length` allows. Returns
    /// the session, and the failing or slowest case that the session shows, if any.
    pub fn stress(
        self: &Arc<Self>,
        runner: &Runner<'_>,
        given: Vec<Sample<P::Case>>,
        length: RunLength,
    ) -> Result<(Session, Option<P::Case>)> {
        let stages = match (length, &self.leaders) {
            (RunLength::GivenOnly, _) => vec![chosen("given", given)],
            (_, Some(_)) => slowest::stages(self, given, runner.seed, length.time()),
            (_, None) => self.stages(given, runner.seed, length),
        };
        let outcome = runner.run(self, stages)?;
        let mut session = Session::of(&self.solver, &outcome)?;
        let mut case = outcome.failure.map(|failure| failure.case.case.clone());
        match &self.leaders {
            None => session.doubts.extend(length.shortfall(lock(&self.passed).len())),
            Some(leaders) if case.is_none() => {
                (session.shown, case) = leaders.save_first::<P>(runner).unzip()
            }
            Some(_) => {}
        }
        Ok((session, case))
    }

    /// Returns the stages of a search for a failure: the `earlier` findings, then the examples, the edge cases and
    /// generated cases, from small to large.
    fn stages(
        self: &Arc<Self>,
        mut earlier: Vec<Sample<P::Case>>,
        seed: u64,
        length: RunLength,
    ) -> Vec<CaseSource<Self>> {
        let mut fixed = fixed_cases::<P>();
        fixed.sort_by_key(|sample| P::size(&sample.case));
        earlier.sort_by_key(|sample| P::size(&sample.case));
        let (small, large): (Vec<_>, _) =
            fixed.into_iter().partition(|sample| P::size(&sample.case) < LARGE_SIZE);
        let at = |scale: Scale| {
            move |index: u64, _: Cancelled<'_>| Ok(generated::<P>(seed, index, scale))
        };
        let stage = |scale: Scale, share: f64| {
            CaseSource::generated(
                scale.name(),
                Quota::new(length.time().mul_f64(share), 1),
                at(scale),
            )
        };
        let stress = Arc::clone(self);
        vec![
            chosen("regressions", earlier),
            chosen("examples", small),
            stage(Scale::Small, 0.45),
            stage(Scale::Medium, 0.25),
            chosen("examples", large),
            stage(Scale::Large, 0.3),
            length.extra_stage(move || lock(&stress.passed).len(), at(Scale::Small)),
        ]
    }

    /// Judges the solver on `sample`. `None` if the case breaks the contest's constraints or has more than
    /// `most_cells` cells, or if the run was cancelled.
    fn judge(&self, sample: &Sample<P::Case>, attempt: Attempt<'_>) -> Result<Option<Judged>> {
        if !P::admits(&sample.case) || P::size(&sample.case) > self.most_cells {
            return Ok(None);
        }
        let expected = likely_answer::<P>(sample)?;
        self.solver.test(
            P::stdin(&sample.case).as_bytes(),
            expected.as_deref().map(str::as_bytes),
            attempt,
        )
    }
}

impl<P: Contest> Test for PuzzleStress<P> {
    type Case = Sample<P::Case>;
    type Evidence = Arc<Judged>;
    type Error = Error;

    fn name(&self) -> &'static str {
        P::NAME
    }

    fn run(
        &self,
        sample: &Self::Case,
        attempt: Attempt<'_>,
    ) -> Result<engine::Verdict<Arc<Judged>>> {
        let judged = match &self.leaders {
            Some(leaders) => leaders.rank(sample, || self.judge(sample, attempt))?,
            None => self.judge(sample, attempt)?,
        };
        let Some(judged) = judged else { return Ok(engine::Verdict::Passed(PassKind::Skipped)) };
        lock(&self.passed).insert(fingerprint(&judged.input));
        // With no expected answer only the limits were checked, so the case counts as compared in part.
        let unfinished = usize::from(judged.expected.is_none());
        Ok(judged.into_verdict(PassKind::Agreed(Agreement {
            unfinished,
            ..Agreement::on(sample.label)
        })))
    }

    fn record(&self, sample: &Self::Case, fault: &Fault) -> CaseFile {
        samples::record::<P>(sample, fault)
    }

    fn confirm(&self, failure: &Failure<Self>) -> Result<()> {
        match &*failure.evidence {
            Judged { verdict: Verdict::WrongAnswer, expected: Some(answer), .. } => {
                confirm::<P>(&failure.case, &String::from_utf8_lossy(answer))
            }
            _ => Ok(()),
        }
    }

    fn has_rerun(&self, failure: &Failure<Self>) -> bool {
        failure.evidence.is_settled()
    }

    fn candidates(self: &Arc<Self>, failure: &Failure<Self>) -> Option<Draws<Self>> {
        let fresh = match failure.evidence.verdict {
            // Draw no fresh cases: a solver that exceeds the time or memory limit on a full-size case will not do so on
            // a small one.
            Verdict::TimeLimit | Verdict::MemoryLimit => FreshCases { small: 0, medium: 0 },
            // This many fresh cases take a C++ solution about half a second.
            _ => FreshCases { small: 200, medium: 20 },
        };
        samples::candidates::<P, Self>(&failure.case, fresh)
    }
}
