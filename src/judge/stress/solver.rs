//! An outside solver, and its verdict on one case.

use std::sync::{Arc, RwLock};

use anyhow::Result;

use super::build::Program;
use super::helper::{Helper, on_input};
use super::limits::Limits;
use super::process::{self, Run};
use super::verdict::{Verdict, words};
use crate::bench::runner::Cancelled;

/// A smaller case is too slow only if it takes this many times the limit. One that only just does
/// would pass on another day.
const CLEARLY_SLOW: u32 = 2;

#[derive(Clone)]
pub(crate) struct Solver {
    pub program: Program,
    pub limits: Limits,
    /// Whether output after the first line is ignored.
    pub first_line_only: bool,
    /// Judges outputs in place of a comparison of their words.
    pub checker: Option<Helper>,
    /// Shared by ordinary runs. A run whose time must be trusted takes it alone.
    machine: Arc<RwLock<()>>,
}

/// A case as a solver meets it.
#[derive(Clone)]
pub(crate) struct Test<C> {
    pub case: C,
    /// The heading that it is counted under.
    pub shape: &'static str,
    pub input: Vec<u8>,
    /// `None` if no solver of ours could give it, and so any output passes.
    pub expected: Option<Vec<u8>>,
}

/// A case, and how the solver did on it.
pub(crate) struct Judged<C> {
    pub test: Test<C>,
    pub verdict: Verdict,
    pub run: Run,
    /// What the checker said against it.
    pub objection: Option<String>,
    /// Whether an earlier run got TLE, which this one did not bear out.
    pub was_slow_once: bool,
}

impl Solver {
    pub fn new(program: Program, limits: Limits) -> Self {
        Self { program, limits, first_line_only: false, checker: None, machine: Arc::default() }
    }

    /// `None` if the run was cancelled.
    pub(super) fn judge<C>(
        &self,
        test: Test<C>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Judged<C>>> {
        let shared = self.machine.read();
        let judged = self.judge_once(test, is_cancelled)?;
        drop(shared);
        match judged {
            // Runs slow each other down through the caches, in processor time too.
            Some(Judged { verdict: Verdict::TimeLimit, test, .. }) => {
                let _alone = self.machine.write();
                let again = self.judge_once(test, is_cancelled)?;
                Ok(again.map(|again| Judged {
                    was_slow_once: again.verdict != Verdict::TimeLimit,
                    ..again
                }))
            }
            judged => Ok(judged),
        }
    }

    /// The result on a smaller case, if it clearly has the verdict that is being followed.
    pub(super) fn reproduce<C>(
        &self,
        verdict: Verdict,
        test: Test<C>,
        is_cancelled: Cancelled<'_>,
    ) -> Option<Judged<C>> {
        let mut solver = self.clone();
        if verdict == Verdict::TimeLimit {
            solver.limits.time *= CLEARLY_SLOW;
        }
        solver.judge_once(test, is_cancelled).ok()?.filter(|judged| judged.verdict == verdict)
    }

    pub(super) fn judge_once<C>(
        &self,
        test: Test<C>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Judged<C>>> {
        let run = process::run(&self.program.command, &test.input, self.limits, None, is_cancelled);
        let Some(mut run) = run? else { return Ok(None) };
        let against = Verdict::against(&run, self.limits);
        self.program.trim(&mut run);
        if self.first_line_only {
            let end = run.stdout.iter().position(|&byte| byte == b'\n');
            run.stdout.truncate(end.unwrap_or(usize::MAX));
        }
        let (is_wrong, objection) = match (&test.expected, &self.checker) {
            (Some(answer), Some(checker)) if against.is_none() => {
                let objection = checker.objection([&test.input, &run.stdout, answer], is_cancelled);
                let objection = objection.map_err(|error| on_input(&error, &test.input))?;
                (objection.is_some(), objection)
            }
            (Some(answer), _) => (words(answer).ne(words(&run.stdout)), None),
            (None, _) => (false, None),
        };
        let verdict =
            against.unwrap_or(if is_wrong { Verdict::WrongAnswer } else { Verdict::Accepted });
        // A checker that was cancelled has accepted nothing.
        let is_settled = verdict != Verdict::Accepted || !is_cancelled();
        Ok(is_settled.then_some(Judged { test, verdict, run, objection, was_slow_once: false }))
    }
}
