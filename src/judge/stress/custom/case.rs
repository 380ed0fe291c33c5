//! One input of a user's problem, as the runner's case.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::form::Form;
use super::generator::Input;
use super::{Problem, size};
use crate::bench::Fault;
use crate::bench::runner::{
    Agreement, AnyCase, Attempt, Cancelled, Draws, Failure, Pass, Purpose, Record, TestCase,
};
use crate::bench::store::fingerprint;
use crate::judge::as_fault;
use crate::judge::stress::checker::Submission;
use crate::judge::stress::solver::Judged;
use crate::judge::stress::verdict::{Verdict, first_difference};
use crate::lock::lock;
use crate::puzzle::choices::Choice;

/// A longer input is shrunk by its text alone. A single replay of its choices would take most of a second.
const MOST_RECORDED_WORDS: usize = 20_000;

pub(super) struct Case {
    pub problem: Arc<Problem>,
    pub input: Input,
    pub history: History,
    /// The naive program's, so that a rerun is of the solver alone.
    answer: OnceLock<Vec<u8>>,
}

#[derive(Clone)]
pub(super) enum History {
    /// It is as the generator printed it, or as its file has it.
    Untouched,
    /// The generator printed it for edited choices.
    Redrawn,
    /// Its text was edited. With it are the input that the edits began from, the form that they kept to,
    /// and the place of the last among all edits.
    Edited { original: Arc<Input>, form: Arc<Form>, place: usize },
}

/// Why a failing input can be trusted to be valid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Validity {
    Generator,
    Validator,
    Inference,
}

pub(crate) struct Provenance {
    /// `None` for a file's input, with no validator.
    pub valid_by: Option<Validity>,
    /// The generator's own failing input, if only inference speaks for the smaller one.
    pub original: Option<Vec<u8>>,
}

impl Provenance {
    pub fn of(failure: &Failure) -> Option<Self> {
        let case: &dyn Any = failure.case.as_deref()?;
        let Case { problem, input, history, .. } = case.downcast_ref()?;
        let (valid_by, original) = match history {
            _ if input.index.is_some() => (Some(Validity::Generator), None),
            _ if problem.validator.is_some() => (Some(Validity::Validator), None),
            History::Edited { original, .. } => {
                (Some(Validity::Inference), original.index.map(|_| original.bytes.clone()))
            }
            History::Untouched | History::Redrawn => (None, None),
        };
        Some(Self { valid_by, original })
    }
}

impl Case {
    pub fn new(problem: &Arc<Problem>, input: Input) -> Self {
        Self {
            problem: Arc::clone(problem),
            input,
            history: History::Untouched,
            answer: OnceLock::new(),
        }
    }

    pub fn with(self, history: History) -> Self {
        Self { history, ..self }
    }

    pub fn erased(self) -> AnyCase {
        Arc::new(self)
    }

    /// The run, if it is accepted. `None` if it was cancelled.
    pub fn judge(&self, attempt: Attempt<'_>) -> Result<Option<Judged>, Failure> {
        let Self { problem, input, .. } = self;
        if self.answer.get().is_none() && problem.naive.is_some() {
            let Some(answer) = problem.answer(input, attempt.is_cancelled).map_err(as_fault)?
            else {
                return Ok(None);
            };
            _ = self.answer.set(answer);
        }
        problem.solver.test(&input.bytes, self.answer.get().map(Vec::as_slice), attempt)
    }

    /// A candidate's input may have been tried already, or be invalid.
    fn retest(&self, attempt: Attempt<'_>) -> Result<Pass, Failure> {
        let (Self { problem, input, .. }, print) = (self, fingerprint(&self.input.bytes));
        if lock(&problem.fruitless).contains(&print) {
            return Ok(Pass::Skipped);
        }
        if problem.is_valid(&input.bytes, attempt.is_cancelled).unwrap_or(false) {
            self.judge(attempt)?;
        }
        if !(attempt.is_cancelled)() {
            lock(&problem.fruitless).insert(print);
        }
        Ok(Pass::Skipped)
    }

    /// The checker must accept the naive program's answer. With no checker, that must repeat.
    fn ensure_right(&self, answer: &[u8]) -> Result<()> {
        let (Self { problem, input, .. }, solver) = (self, &self.problem.solver);
        let Some(naive) = &problem.naive else { return Ok(()) };
        let doubt = match &solver.checker {
            Some(checker) => {
                let own = Submission { input: &input.bytes, output: answer, answer: Some(answer) };
                let failed = format!(
                    "{checker} rejects the answer of {naive} too, so one of them has failed"
                );
                checker.objection(own, &|| false)?.map(|objection| anyhow!("{failed}\n{objection}"))
            }
            None => problem
                .answer(input, &|| false)?
                .and_then(|again| first_difference(answer, &again, solver.tolerance))
                .map(|_| anyhow!("{naive} failed: it gives another answer when it is rerun")),
        };
        doubt.map_or(Ok(()), |doubt| Err(problem.on(input, &doubt)))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        String::from_utf8_lossy(&self.input.bytes).fmt(f)
    }
}

impl TestCase for Case {
    fn test(&self, attempt: Attempt<'_>) -> Result<Pass, Failure> {
        if matches!(attempt.purpose, Purpose::Shrink(_)) {
            return self.retest(attempt);
        }
        if matches!(attempt.purpose, Purpose::Hunt) {
            self.problem.ensure_valid(&self.input, attempt.is_cancelled).map_err(as_fault)?;
        }
        let (judged, is_generated) = (self.judge(attempt), self.input.index.is_some());
        if is_generated && matches!(attempt.purpose, Purpose::Hunt) && !matches!(judged, Ok(None)) {
            lock(&self.problem.variety).count(&self.input, self.answer.get().map(Vec::as_slice));
        }
        let shape = if is_generated { "generated" } else { "saved" };
        Ok(judged?.map_or(Pass::Skipped, |_| Pass::Agreed(Agreement::on(shape))))
    }

    fn confirm(&self, failure: &Failure) -> Result<(), Fault> {
        match Judged::of(failure) {
            Some(Judged { verdict: Verdict::WrongAnswer, expected: Some(answer), .. }) => {
                self.ensure_right(answer).map_err(as_fault)
            }
            Some(_) => Ok(()),
            None => Err(failure.fault.clone()),
        }
    }

    /// The file is the input and no more, so that any program can be fed it.
    fn record(&self, _: &Fault) -> Record {
        Record {
            bytes: self.input.bytes.clone(),
            size: size(&self.input.bytes).0,
            unsaveable: None,
        }
    }

    /// None, unless they decide the generator's output.
    fn choices(&self) -> Vec<Choice> {
        let deciding = || {
            let generator = self
                .problem
                .generator
                .as_ref()
                .filter(|_| size(&self.input.bytes).0 <= MOST_RECORDED_WORDS)?;
            let (_, choices) = generator.replay(&self.input, None, &|| false)?;
            let (again, _) = generator.replay(&self.input, Some(&choices), &|| false)?;
            (again.bytes == self.input.bytes).then_some(choices)
        };
        deciding().unwrap_or_default()
    }

    /// A generator with fixed sizes leaves most of the work to the text.
    fn time_for_choices(&self, whole: Duration) -> Duration {
        whole / 2
    }

    fn redraw(
        &self,
        edited: &[Choice],
        is_cancelled: Cancelled<'_>,
    ) -> Option<(AnyCase, Vec<Choice>)> {
        let (input, made) =
            self.problem.generator.as_ref()?.replay(&self.input, Some(edited), is_cancelled)?;
        Some((Self::new(&self.problem, input).with(History::Redrawn).erased(), made))
    }

    fn candidates(&self, _: &Failure) -> Option<Draws> {
        Some(self.smaller())
    }
}
