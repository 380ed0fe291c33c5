//! A user's problem as a test, and one input as its case.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Error, Result, anyhow};

use super::generator::Input;
use super::problem::Problem;
use super::saved::Marks;
use super::size;
use crate::dice::Choice;
use crate::engine::store::fingerprint;
use crate::engine::{
    self, Agreement, Attempt, Cancelled, Draws, Failure, Fault, Pass, Purpose, Record, Test,
};
use crate::judge::checker::Submission;
use crate::judge::solver::Judged;
use crate::judge::verdict::{Verdict, first_difference};
use crate::lock::lock;
use crate::shape::Shape;

/// A longer input is shrunk by its text alone. A single replay of its choices would take most of a second.
const MOST_RECORDED_WORDS: usize = 20_000;

pub(super) struct Case {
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
    /// Its text was edited. With it are the input that the edits began from, the shape that they kept to,
    /// and the place of the last among all edits.
    Edited { original: Arc<Input>, shape: Arc<Shape>, place: usize },
}

/// Why a failing input can be trusted to be valid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Validity {
    Generator,
    Validator,
    Inference,
}

impl Case {
    pub fn new(input: Input) -> Self {
        Self { input, history: History::Untouched, answer: OnceLock::new() }
    }

    pub fn with(self, history: History) -> Self {
        Self { history, ..self }
    }

    /// The generator's own input, if this is an edit of one.
    pub fn unedited(&self) -> Option<&[u8]> {
        match &self.history {
            History::Edited { original, .. } if original.index.is_some() => Some(&original.bytes),
            _ => None,
        }
    }
}

impl Problem {
    /// `None` for a file's input, with no validator.
    pub fn validity(&self, Case { input, history, .. }: &Case) -> Option<Validity> {
        match history {
            _ if input.index.is_some() => Some(Validity::Generator),
            _ if self.validator.is_some() => Some(Validity::Validator),
            History::Edited { .. } => Some(Validity::Inference),
            History::Untouched | History::Redrawn => None,
        }
    }

    /// How the solver does on a case. `None` if it was cancelled.
    pub fn judge(
        &self,
        Case { input, answer, .. }: &Case,
        attempt: Attempt<'_>,
    ) -> Result<Option<Judged>> {
        if answer.get().is_none() && self.naive.is_some() {
            let Some(given) = self.answer(input, attempt.is_cancelled)? else { return Ok(None) };
            _ = answer.set(given);
        }
        self.solver.test(&input.bytes, answer.get().map(Vec::as_slice), attempt)
    }

    /// The same for an input that the generator or a file gave, which must be valid.
    fn judge_new(&self, case: &Case, attempt: Attempt<'_>) -> Result<Option<Judged>> {
        self.ensure_valid(&case.input, attempt.is_cancelled)?;
        let judged = self.judge(case, attempt)?;
        if judged.is_some() && case.input.index.is_some() {
            lock(&self.variety).count(&case.input, case.answer.get().map(Vec::as_slice));
        }
        Ok(judged)
    }

    /// The same for a shrink's candidate, which may have been tried already, or be invalid.
    fn judge_candidate(&self, case: &Case, attempt: Attempt<'_>) -> Result<Option<Judged>> {
        let print = fingerprint(&case.input.bytes);
        if lock(&self.fruitless).contains(&print) {
            return Ok(None);
        }
        let is_valid = self.is_valid(&case.input.bytes, attempt.is_cancelled).unwrap_or(false);
        let judged = if is_valid { self.judge(case, attempt)? } else { None };
        let has_failed = judged.as_ref().is_some_and(|judged| judged.verdict != Verdict::Accepted);
        if !has_failed && !(attempt.is_cancelled)() {
            lock(&self.fruitless).insert(print);
        }
        Ok(judged)
    }

    /// The checker must accept the naive program's answer. With no checker, that must repeat.
    fn ensure_right(&self, input: &Input, answer: &[u8]) -> Result<()> {
        let Some(naive) = &self.naive else { return Ok(()) };
        let doubt = match &self.solver.checker {
            Some(checker) => {
                let own = Submission { input: &input.bytes, output: answer, answer: Some(answer) };
                let failed = format!(
                    "{checker} rejects the answer of {naive} too, so one of them has failed"
                );
                checker.objection(own, &|| false)?.map(|objection| anyhow!("{failed}\n{objection}"))
            }
            None => self
                .answer(input, &|| false)?
                .and_then(|again| first_difference(answer, &again, self.solver.tolerance))
                .map(|_| anyhow!("{naive} failed: it gives another answer when it is rerun")),
        };
        doubt.map_or(Ok(()), |doubt| Err(self.on(input, &doubt)))
    }
}

impl Test for Problem {
    type Case = Case;
    type Evidence = Arc<Judged>;
    type Error = Error;

    fn name(&self) -> &'static str {
        Marks::PREFIX
    }

    fn run(&self, case: &Case, attempt: Attempt<'_>) -> Result<engine::Verdict<Arc<Judged>>> {
        let judged = match attempt.purpose {
            Purpose::Hunt | Purpose::Replay => self.judge_new(case, attempt)?,
            Purpose::Rerun(_) => self.judge(case, attempt)?,
            Purpose::Shrink(_) => self.judge_candidate(case, attempt)?,
        };
        let shape = if case.input.index.is_some() { "generated" } else { "saved" };
        Ok(match judged {
            Some(judged) => judged.into_verdict(Pass::Agreed(Agreement::on(shape))),
            None => engine::Verdict::Passed(Pass::Skipped),
        })
    }

    /// The file is the input and no more, so that any program can be fed it.
    fn record(&self, Case { input, .. }: &Case, _: &Fault) -> Record {
        Record::new(&self.marks.prefix(), input.bytes.clone(), size(&input.bytes).0)
    }

    fn confirm(&self, failure: &Failure<Self>) -> Result<()> {
        match &*failure.evidence {
            Judged { verdict: Verdict::WrongAnswer, expected: Some(answer), .. } => {
                self.ensure_right(&failure.case.input, answer)
            }
            _ => Ok(()),
        }
    }

    fn has_rerun(&self, failure: &Failure<Self>) -> bool {
        failure.evidence.is_settled()
    }

    fn candidates(self: &Arc<Self>, failure: &Failure<Self>) -> Option<Draws<Self>> {
        Some(self.smaller(Arc::clone(&failure.case)))
    }

    /// None, unless they decide the generator's output.
    fn choices(&self, Case { input, .. }: &Case) -> Vec<Choice> {
        let deciding = || {
            let generator =
                self.generator.as_ref().filter(|_| size(&input.bytes).0 <= MOST_RECORDED_WORDS)?;
            let (_, choices) = generator.replay(input, None, &|| false)?;
            let (again, _) = generator.replay(input, Some(&choices), &|| false)?;
            (again.bytes == input.bytes).then_some(choices)
        };
        deciding().unwrap_or_default()
    }

    fn redraw(
        &self,
        first: &Case,
        edited: &[Choice],
        is_cancelled: Cancelled<'_>,
    ) -> Option<(Case, Vec<Choice>)> {
        let (input, made) =
            self.generator.as_ref()?.replay(&first.input, Some(edited), is_cancelled)?;
        Some((Case::new(input).with(History::Redrawn), made))
    }

    /// A generator with fixed sizes leaves most of the work to the text.
    fn time_for_choices(&self, _: &Case, whole: Duration) -> Duration {
        whole / 2
    }
}
