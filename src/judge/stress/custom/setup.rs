//! A look at the user's programs, for the faults that would let a verdict show nothing.

use std::collections::HashSet;
use std::fs;
use std::iter::once;

use anyhow::{Result, bail, ensure};

use super::generator::{Generator, Input};
use super::problem::Problem;
use crate::engine::Cancelled;
use crate::engine::store::fingerprint;
use crate::judge::checker::{Checker, Submission};
use crate::judge::helper::Helper;
use crate::lock::lock;
use crate::text::words;

/// A program is blamed only if it has its fault on this many inputs. A few may be special, as with the answer `NO`.
const TRIAL_INPUTS: u64 = 12;
/// What is put in place of each number of an answer, and of each other word. A checker can then still read it.
const WRONG_NUMBER: &str = "-987654321987";
const WRONG_WORD: &str = "wrong";
/// No validator should accept both of these.
const NO_INPUTS: [&str; 2] = ["", "this is no input\n\n?\n"];
/// What the source or the binary of a program has if it opens a file.
const FILE_WORDS: [&str; 6] = ["open", "fstream", "File", ".txt", ".in", ".out"];
/// Fewer different inputs than this are next to none, once each has come this often.
const FEWEST_INPUTS: usize = 10;
const TELLING_COPIES: usize = 3;
/// A pass gets a warning if it ran each input this many times, on average.
const TOO_MANY_COPIES: usize = 10;

/// What shows whether a pass was earned.
#[derive(Default)]
pub(super) struct Variety {
    generated: usize,
    /// How many of those had an answer with a word in it.
    answered: usize,
    /// The fingerprints of the generated inputs, of their answers, and of the first input.
    inputs: HashSet<String>,
    answers: HashSet<String>,
    first: Option<String>,
}

impl Variety {
    pub fn count(&mut self, input: &Input, answer: Option<&[u8]>) {
        let print = fingerprint(&input.bytes);
        if input.index == Some(0) {
            self.first = Some(print.clone());
        }
        self.generated += 1;
        self.inputs.insert(print);
        self.answered += usize::from(answer.is_some_and(|answer| words(answer).next().is_some()));
        self.answers.extend(answer.map(fingerprint));
    }
}

/// What a run with no failure is worth.
#[derive(Default)]
pub(crate) struct Doubts {
    /// Why it is inconclusive.
    pub gap: Option<String>,
    pub warning: Option<String>,
}

type Inputs<'a> = Box<dyn Iterator<Item = Result<Input>> + 'a>;

impl Problem {
    /// Tries the helpers on the given case, or else on as many of the generator's as it takes to clear them.
    pub fn look_at_helpers(&self, case: Option<&[u8]>, is_cancelled: Cancelled<'_>) -> Result<()> {
        let inputs = || -> Inputs<'_> {
            match case {
                Some(bytes) => Box::new(once(Ok(Input::of(bytes.into())))),
                None => Box::new(
                    (0..TRIAL_INPUTS).map_while(|index| self.draw(index, is_cancelled).transpose()),
                ),
            }
        };
        if let Some(validator) = &self.validator {
            inputs().take(1).try_for_each(|input| self.ensure_valid(&input?, is_cancelled))?;
            let accepts =
                |text: &&str| self.is_valid(text.as_bytes(), is_cancelled).unwrap_or(false);
            ensure!(
                !NO_INPUTS.iter().all(accepts) || is_cancelled(),
                "{validator} accepts nonsense, so it checks nothing. It must reject by its exit status"
            );
        }
        if let Some(naive) = self.naive.as_ref().filter(|naive| mentions_files(naive)) {
            ensure_uses_streams(naive, inputs(), is_cancelled)?;
        }
        if let Some(checker) = &self.solver.checker {
            self.try_checker(checker, inputs(), is_cancelled)?;
        }
        Ok(())
    }

    /// It must reject some answer that is plainly wrong. To crash on one will do.
    fn try_checker(
        &self,
        checker: &Checker,
        inputs: Inputs<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<()> {
        for (index, input) in inputs.enumerate() {
            let input = input?;
            let answer = self.answer(&input, is_cancelled)?;
            let wrong = spoiled(answer.as_deref().unwrap_or_default());
            let wrong = Submission {
                input: &input.bytes,
                output: wrong.as_bytes(),
                answer: answer.as_deref(),
            };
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

    /// How many different inputs the generator gave.
    pub fn distinct_inputs(&self) -> usize {
        lock(&self.variety).inputs.len()
    }

    /// It is an error if nothing was compared.
    pub fn doubts(&self, is_cancelled: Cancelled<'_>) -> Result<Doubts> {
        if let Some(checker) = self.solver.checker.as_ref().filter(|it| it.has_given_only_zeros()) {
            bail!(
                "{checker} gave every output 0 points, the naive program's too, so nothing was compared"
            );
        }
        let Variety { generated, answered, inputs, answers, first } = &*lock(&self.variety);
        let Some(Generator { helper: generator, .. }) =
            self.generator.as_ref().filter(|_| *generated > 0)
        else {
            return Ok(Doubts::default());
        };
        // A checker may need no answer.
        if let (Some(naive), 0, None) = (&self.naive, answered, &self.solver.checker) {
            bail!("{naive} failed: it printed nothing for any input, so nothing was compared");
        }
        let again = self.draw(0, is_cancelled)?.map(|input| fingerprint(&input.bytes));
        let ignores_seed = first.is_some() && again.is_some() && again != *first;
        let (distinct, copies) = (inputs.len(), generated / inputs.len());
        let few = format!("only {distinct} of the {generated} inputs differ");
        let mut doubts = Doubts::default();
        if copies >= TELLING_COPIES && (ignores_seed || distinct < FEWEST_INPUTS) {
            let cause = if ignores_seed || distinct == 1 {
                "ignores its seed"
            } else {
                "ignores its seed, or has few inputs"
            };
            doubts.gap = Some(format!("{few}: {generator} {cause}. Seed it from its argument"));
        } else if ignores_seed {
            doubts.warning =
                Some(format!("{generator} ignores its seed, so --seed will not repeat this run"));
        } else if copies > TOO_MANY_COPIES {
            doubts.warning = Some(few);
        } else if *generated > TOO_MANY_COPIES && answers.len() == 1 {
            doubts.warning =
                Some(format!("the naive program gave the same answer to all {generated} inputs"));
        }
        Ok(doubts)
    }
}

/// An answer of the same shape, with every word wrong.
fn spoiled(answer: &[u8]) -> String {
    let answer =
        String::from_utf8_lossy(if answer.trim_ascii().is_empty() { b"0" } else { answer });
    let wrong = |word: &str| if word.parse::<f64>().is_ok() { WRONG_NUMBER } else { WRONG_WORD };
    answer
        .lines()
        .map(|line| line.split_whitespace().map(wrong).collect::<Vec<_>>().join(" ") + "\n")
        .collect()
}

/// A program that mentions none may be right to ignore its input, as one that always prints `YES` is.
fn mentions_files(helper: &Helper) -> bool {
    let source = fs::read(&helper.source).unwrap_or_default();
    let source = String::from_utf8_lossy(&source);
    FILE_WORDS.iter().any(|word| source.contains(word))
}

fn ensure_uses_streams(
    naive: &Helper,
    inputs: Inputs<'_>,
    is_cancelled: Cancelled<'_>,
) -> Result<()> {
    let (mut has_read, mut has_printed) = (false, false);
    for input in inputs {
        let input = input?;
        let Some(run) = naive.start(&[], &input.bytes, is_cancelled)? else { return Ok(()) };
        has_read |= run.has_read_input || input.bytes.is_empty();
        has_printed |= !run.stdout.is_empty();
        if has_read && (has_printed || !run.status().success()) {
            return Ok(());
        }
    }
    let advice = "Look for a `freopen`, or another file that it opens in its place";
    ensure!(has_read || is_cancelled(), "{naive} failed: it does not read stdin. {advice}");
    let source = fs::read_to_string(&naive.source).unwrap_or_default();
    let writes =
        ["\"w\"", "'w'", "ofstream", "FileWriter"].iter().any(|word| source.contains(word));
    ensure!(!writes || is_cancelled(), "{naive} failed: it prints nothing to stdout. {advice}");
    Ok(())
}
