//! Implements the engine's `Test` for a user's own problem. A case is one input, with its expected answer.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Error, Result, anyhow};

use super::input::{Input, InputOrigin};
use super::problem::Problem;
use super::saved::ProgramHashes;
use crate::dice::Choice;
use crate::engine::store::fingerprint;
use crate::engine::{
    self, Agreement, Attempt, Cancelled, CaseFile, Draws, Failure, Fault, PassKind, Purpose,
    Storage, Test,
};
use crate::judge::checker::Submission;
use crate::judge::samples::SampleTest;
use crate::judge::solver::{Judged, Objection};
use crate::judge::verdict::Verdict;
use crate::lock::lock;

/// An input of at most this many words and this many bytes counts as easily read. That is about the length of a
/// statement's samples, which people work through by hand.
const FEW_WORDS: usize = 20;
const FEW_BYTES: usize = 200;

/// One input of a user's own problem, with its expected answer once that is known.
pub(super) struct Case {
    pub input: Input,
    /// The expected answer: a sample's own, or else the naive program's, which is kept once it is known so that a
    /// rerun need only run the solver.
    answer: OnceLock<Vec<u8>>,
}

/// Why a failing input can be trusted to be valid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Validity {
    Generator,
    Validator,
}

impl Case {
    pub fn new(input: Input) -> Self {
        Self { input, answer: OnceLock::new() }
    }

    pub fn of_sample(SampleTest { path, input, answer }: &SampleTest) -> Self {
        let input = Input { bytes: input.clone(), origin: InputOrigin::Sample(path.clone()) };
        Self { input, answer: answer.clone().map_or_else(OnceLock::new, OnceLock::from) }
    }

    pub fn known_answer(&self) -> Option<&[u8]> {
        self.answer.get().map(Vec::as_slice)
    }
}

impl Problem {
    /// Returns what vouches that `input` is valid: the generator if that printed it, or else the validator. `None` if
    /// it did not come from the generator and there is no validator.
    pub fn validity(&self, input: &Input) -> Option<Validity> {
        match input.origin {
            InputOrigin::Generated(..) | InputOrigin::Redrawn => Some(Validity::Generator),
            _ => self.validator.as_ref().map(|_| Validity::Validator),
        }
    }

    /// Returns the case's expected answer, running the naive program for it if it is not yet known. `None` if the
    /// answer is unknown and there is no naive program, or that was cancelled.
    pub fn expected<'a>(
        &self,
        Case { input, answer }: &'a Case,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<&'a [u8]>> {
        if answer.get().is_none()
            && let Some(given) = self.answer(input, None, is_cancelled)?
        {
            _ = answer.set(given);
        }
        Ok(answer.get().map(Vec::as_slice))
    }

    /// Judges the solver on `case`, against its expected answer. `None` if a run was cancelled.
    pub fn judge(&self, case: &Case, attempt: Attempt<'_>) -> Result<Option<Judged>> {
        let expected = self.expected(case, attempt.is_cancelled)?;
        if expected.is_none() && self.naive.is_some() {
            return Ok(None);
        }
        self.solver.test(&case.input.bytes, expected, attempt)
    }

    /// Like `judge`, for an input that the generator or a file gave. It is an error if the validator rejects the
    /// input. A generated input is also counted in `variety`.
    fn judge_new(&self, case: &Case, attempt: Attempt<'_>) -> Result<Option<Judged>> {
        self.ensure_valid(&case.input, attempt.is_cancelled)?;
        let judged = self.judge(case, attempt)?;
        if judged.is_some() {
            lock(&self.variety).count(&case.input, case.known_answer());
        }
        Ok(judged)
    }

    /// Like `judge`, for a smaller input that the shrinker proposes. Also returns `None` if the input is invalid, or
    /// has been tried before without failing.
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

    /// Checks the naive program's `answer` before the solver is blamed for a wrong one. The checker must accept that
    /// answer. With no checker, the naive program must give the same answer when it is rerun.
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
                .answer(input, None, &|| false)?
                .and_then(|again| self.solver.leniency.first_difference(answer, &again))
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
        ProgramHashes::PREFIX
    }

    fn run(&self, case: &Case, attempt: Attempt<'_>) -> Result<engine::Verdict<Arc<Judged>>> {
        let judged = match attempt.purpose {
            Purpose::Hunt | Purpose::Replay => self.judge_new(case, attempt)?,
            Purpose::Rerun(_) => self.judge(case, attempt)?,
            Purpose::Shrink(_) => self.judge_candidate(case, attempt)?,
        };
        let shape = match case.input.origin {
            InputOrigin::Sample(_) => "sample",
            InputOrigin::File => "saved",
            _ => "generated",
        };
        Ok(match judged {
            Some(judged) => judged.into_verdict(PassKind::Agreed(Agreement::on(shape))),
            None => engine::Verdict::Passed(PassKind::Skipped),
        })
    }

    /// Returns the file to save for a failing case. It holds the input and no more, so that any program can be fed
    /// it. A sample has a file already, and is not saved again.
    fn record(&self, Case { input, .. }: &Case, _: &Fault) -> CaseFile {
        let record = CaseFile::new(&self.hashes.prefix(), input.bytes.clone(), input.words());
        match &input.origin {
            InputOrigin::Sample(path) => {
                CaseFile { storage: Storage::Done(path.clone()), ..record }
            }
            _ => record,
        }
    }

    fn confirm(&self, failure: &Failure<Self>) -> Result<()> {
        match &*failure.evidence {
            // A failure on a sample, or a rejection by the interactor, needs no confirming: any naive program has
            // already passed the samples, and been accepted by the interactor.
            _ if matches!(failure.case.input.origin, InputOrigin::Sample(_)) => Ok(()),
            Judged { objection: Some(Objection::Interactor(_)), .. } => Ok(()),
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

    fn choices(&self, Case { input, .. }: &Case) -> Vec<Choice> {
        self.choices_worth_shrinking(input).unwrap_or_default()
    }

    fn redraw(
        &self,
        first: &Case,
        edited: &[Choice],
        is_cancelled: Cancelled<'_>,
    ) -> Option<(Case, Vec<Choice>)> {
        let (input, made) = self.generator.as_ref()?.redraw(&first.input, edited, is_cancelled)?;
        Some((Case::new(input), made))
    }

    fn is_easily_read(&self, case: &Case) -> bool {
        case.input.words() <= FEW_WORDS && case.input.bytes.len() <= FEW_BYTES
    }

    /// Returns how much of the `whole` time for shrinking goes to the generator's choices. With a validator that is
    /// half, and edits of the text get the other half.
    fn time_for_choices(&self, _: &Case, whole: Duration) -> Duration {
        if self.validator.is_some() { whole / 2 } else { whole }
    }
}
