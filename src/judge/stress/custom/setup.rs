//! Checks the user's helper programs before a run, for faults that would make its verdict meaningless, such as a
//! checker that accepts everything.

use std::fs;
use std::iter::once;

use anyhow::{Context, Result, bail, ensure};

use super::case::Case;
use super::input::Input;
use super::problem::Problem;
use crate::engine::Cancelled;
use crate::judge::checker::{Checker, Submission};
use crate::judge::helper::{Helper, start_of};
use crate::judge::interactor::Interactor;
use crate::judge::samples::SampleTest;
use crate::judge::solver::Objection;

/// How many generated inputs a helper is tried on. It is blamed only if it shows its fault on all of them, since a
/// few inputs may be special, as with the answer `NO`.
const TRIAL_INPUTS: u64 = 12;
/// What replaces each number of an answer, and each other word, to make an answer that is plainly wrong but that a
/// checker can still parse.
const WRONG_NUMBER: &str = "-987654321987";
const WRONG_WORD: &str = "wrong";
/// Two texts that are nonsense as inputs. A validator that accepts both is taken to check nothing.
const NO_INPUTS: [&str; 2] = ["", "this is no input\n\n?\n"];
/// Strings whose presence in a program's source or binary suggests that it opens a file.
const FILE_WORDS: [&str; 6] = ["open", "fstream", "File", ".txt", ".in", ".out"];

/// The cases on which a helper program is tried before a run. An item is an error if the generator failed.
type TrialCases<'a> = Box<dyn Iterator<Item = Result<Case>> + 'a>;

impl Problem {
    /// Returns an error if a helper is plainly faulty, or if the naive program fails one of `samples`. The helpers
    /// are tried on `case` if there is one, or else on generated inputs, or else on the samples. Each trial stops at
    /// the first input on which the helper behaves well.
    pub fn look_at_helpers(
        &self,
        case: Option<&[u8]>,
        samples: &[SampleTest],
        is_cancelled: Cancelled<'_>,
    ) -> Result<()> {
        let cases = || -> TrialCases<'_> {
            let draw = |index: u64| self.draw(index, is_cancelled).transpose();
            match (case, &self.generator) {
                (Some(bytes), _) => Box::new(once(Ok(Case::new(Input::from_file(bytes.into()))))),
                (None, Some(_)) => {
                    Box::new((0..TRIAL_INPUTS).map_while(draw).map(|it| it.map(Case::new)))
                }
                (None, None) => Box::new(samples.iter().map(Case::of_sample).map(Ok)),
            }
        };
        if let Some(validator) = &self.validator {
            cases().take(1).try_for_each(|case| self.ensure_valid(&case?.input, is_cancelled))?;
            let accepts =
                |text: &&str| self.is_valid(text.as_bytes(), is_cancelled).unwrap_or(false);
            ensure!(
                !NO_INPUTS.iter().all(accepts) || is_cancelled(),
                "{validator} accepts nonsense, so it checks nothing. It must reject by its exit status"
            );
        }
        if let Some(interactor) = &self.solver.interactor {
            self.try_interactor(interactor, cases(), is_cancelled)?;
        } else if let Some(naive) = self.naive.as_ref().filter(|naive| may_open_wrong_files(naive))
        {
            ensure_uses_streams(naive, cases(), is_cancelled)?;
        }
        if let Some(checker) = &self.solver.checker {
            self.try_checker(checker, cases(), is_cancelled)?;
        }
        samples.iter().try_for_each(|sample| self.hold_naive_to(sample, is_cancelled))
    }

    fn hold_naive_to(&self, sample: &SampleTest, is_cancelled: Cancelled<'_>) -> Result<()> {
        let (Case { input, .. }, name) = (Case::of_sample(sample), sample.path.display());
        ensure!(
            sample.answer.is_some() || self.solver.interactor.is_some(),
            "the sample {name} has no answer beside it, in a .out or .ans file of the same name"
        );
        let (Some(naive), Some(answer)) = (&self.naive, sample.answer.as_deref()) else {
            return Ok(());
        };
        let output = self
            .answer(&input, Some(answer), is_cancelled)
            .with_context(|| format!("on the sample {name}"))?;
        let Some(output) = output else { return Ok(()) };
        let submission = Submission { input: &input.bytes, output: &output, answer: Some(answer) };
        let advice = match self.solver.objection(submission, is_cancelled)? {
            None => return Ok(()),
            Some(Objection::Checker(words)) => words,
            Some(_) if self.solver.leniency.differ_only_in_case(answer, &output) => {
                "Only the case of letters differs, which --ignore-case allows.".to_owned()
            }
            Some(_) => "If both are right, give --tolerance or --checker.".to_owned(),
        };
        let [answer, output] = [answer, &output].map(|text| start_of(text.trim_ascii()));
        bail!("{naive} fails the sample {name}\nExpected:\n{answer}\nActual:\n{output}\n{advice}")
    }

    /// Learns the interactor's convention, and returns an error unless it rejects a nonsense reply on one of `cases`.
    fn try_interactor(
        &self,
        interactor: &Interactor,
        cases: TrialCases<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<()> {
        for (index, case) in cases.enumerate() {
            let case = case?;
            let (input, answer) = (&case.input.bytes, case.known_answer());
            if index == 0 {
                let solution = self.solver.call(self.solver.limits);
                interactor.learn_convention(solution, input, answer, is_cancelled)?;
            }
            if !interactor.accepts_nonsense(input, answer, is_cancelled)? {
                return Ok(());
            }
        }
        ensure!(
            is_cancelled(),
            "{interactor} accepts nonsense, so it checks nothing. It must reject by its exit status"
        );
        Ok(())
    }

    /// Learns the checker's convention, and returns an error unless it rejects a plainly wrong answer on one of
    /// `cases`. A crash on the wrong answer counts as a rejection.
    fn try_checker(
        &self,
        checker: &Checker,
        cases: TrialCases<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<()> {
        for (index, case) in cases.enumerate() {
            let case = case?;
            let answer = self.expected(&case, is_cancelled)?;
            let wrong = spoiled(answer.unwrap_or_default());
            let wrong = Submission { input: &case.input.bytes, output: wrong.as_bytes(), answer };
            if index == 0 {
                let output = wrong.answer.unwrap_or(wrong.output);
                checker.learn_convention(Submission { output, ..wrong }, is_cancelled)?;
            }
            if !matches!(checker.objection(wrong, is_cancelled), Ok(None)) {
                return Ok(());
            }
        }
        let why = match self.naive {
            Some(_) => "It must reject by its exit status, whatever it prints",
            None => {
                "With no --naive it must judge by the input alone, and reject by its exit status"
            }
        };
        ensure!(
            is_cancelled(),
            "{checker} accepts an answer that is plainly wrong, such as {WRONG_NUMBER}. {why}"
        );
        Ok(())
    }
}

/// Returns `answer` with each number replaced by `WRONG_NUMBER`, and each other word by `WRONG_WORD`. Lines are kept.
fn spoiled(answer: &[u8]) -> String {
    let answer =
        String::from_utf8_lossy(if answer.trim_ascii().is_empty() { b"0" } else { answer });
    let wrong = |word: &str| if word.parse::<f64>().is_ok() { WRONG_NUMBER } else { WRONG_WORD };
    answer
        .lines()
        .map(|line| line.split_whitespace().map(wrong).collect::<Vec<_>>().join(" ") + "\n")
        .collect()
}

/// Whether `helper` should use stdin and stdout, but has text in its source that suggests it opens files. Only such a
/// program is suspected if it ignores stdin: another may be right to, as one that always prints `YES` is.
fn may_open_wrong_files(helper: &Helper) -> bool {
    let source = fs::read(&helper.source).unwrap_or_default();
    let source = String::from_utf8_lossy(&source);
    helper.streams.files().is_none() && FILE_WORDS.iter().any(|word| source.contains(word))
}

fn ensure_uses_streams(
    naive: &Helper,
    cases: TrialCases<'_>,
    is_cancelled: Cancelled<'_>,
) -> Result<()> {
    let (mut has_read, mut has_printed) = (false, false);
    for case in cases {
        let input = case?.input;
        let Some(run) = naive.start(&[], &input.bytes, is_cancelled)? else { return Ok(()) };
        has_read |= run.has_read_input || input.bytes.is_empty();
        has_printed |= !run.stdout.is_empty();
        if has_read && (has_printed || !run.status().success()) {
            return Ok(());
        }
    }
    let advice = "Look for a `freopen`, or give --files if the statement names files";
    ensure!(has_read || is_cancelled(), "{naive} failed: it does not read stdin. {advice}");
    let source = fs::read_to_string(&naive.source).unwrap_or_default();
    let writes =
        ["\"w\"", "'w'", "ofstream", "FileWriter"].iter().any(|word| source.contains(word));
    ensure!(!writes || is_cancelled(), "{naive} failed: it prints nothing to stdout. {advice}");
    Ok(())
}
