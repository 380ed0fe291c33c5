//! A user's generator. One in Python runs under `recorder.py`, which can give its choices and replay them.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::arguments::Arguments;
use crate::dice::Choice;
use crate::engine::{Cancelled, case_seed};
use crate::judge::build::Language;
use crate::judge::helper::Helper;
use crate::judge::process::{Words, words};

/// Recording makes a draw several times slower. A replay that takes longer than this allows is stuck.
const REPLAY_FACTOR: u32 = 6;
const REPLAY_MARGIN: Duration = Duration::from_millis(500);
/// Most generators read their seed into an `int`.
const SEED_LIMIT: u64 = 1 << 31;
/// What `recorder.py` is told in place of a file, and in a file that has no choices to serve.
const UNRECORDED: &str = "-";
const FRESH: &str = "fresh";

#[derive(Clone)]
pub(crate) struct Generator {
    pub(super) helper: Helper,
    arguments: Arguments,
    /// The seed of the run, and of its first case.
    first_seed: u64,
    is_python: bool,
}

/// What a program reads.
#[derive(Clone, Default)]
pub(super) struct Input {
    pub(super) bytes: Vec<u8>,
    /// Of its case in the run. `None` if the generator did not print it.
    pub(super) index: Option<u64>,
    /// How long the generator took.
    time: Duration,
}

impl Input {
    pub(super) fn of(bytes: Vec<u8>) -> Self {
        Self { bytes, ..Self::default() }
    }
}

impl Generator {
    pub fn new(mut helper: Helper, arguments: Arguments, first_seed: u64) -> Result<Self> {
        let is_python = Language::of(&helper.source).is_ok_and(|it| it == Language::Python);
        if is_python {
            let recorder = helper.folder.join("gridproof_recorder.py");
            fs::write(&recorder, include_str!("recorder.py"))
                .with_context(|| format!("cannot write {}", recorder.display()))?;
            let command = &mut helper.program.command;
            command.insert(command.len() - 1, recorder.into());
        }
        // The order of a Python set of strings would otherwise change from run to run.
        helper.variables.push(("PYTHONHASHSEED".into(), "0".into()));
        Ok(Self { helper, arguments, first_seed, is_python })
    }

    fn seed(&self, index: u64) -> u64 {
        match index {
            0 => self.first_seed,
            _ => case_seed(self.first_seed, index) % SEED_LIMIT,
        }
    }

    /// Words that say how to run it for a case.
    pub(super) fn call(&self, index: u64) -> String {
        let seed = self.seed(index);
        match &self.arguments.words(seed, index)[..] {
            [only] if *only == seed.to_string() => format!("the seed {seed}"),
            words => format!("the arguments `{}`", words.join(" ")),
        }
    }

    /// The input of a case. `None` if it was cancelled.
    pub(super) fn draw(&self, index: u64, is_cancelled: Cancelled<'_>) -> Result<Option<Input>> {
        self.run(index, words![UNRECORDED], is_cancelled)
            .map_err(|error| anyhow!("{error:#}\nIt was given {}.", self.call(index)))
    }

    /// The input from an edit of the choices that gave `first`, or from the very same, and the choices
    /// that were made. `None` if the generator fails on them, or is not one that can be recorded.
    pub(super) fn replay(
        &self,
        first: &Input,
        edited: Option<&[Choice]>,
        is_cancelled: Cancelled<'_>,
    ) -> Option<(Input, Vec<Choice>)> {
        let index = first.index.filter(|_| self.is_python)?;
        let mut hurried = self.clone();
        hurried.helper.limits.time = REPLAY_FACTOR * first.time + REPLAY_MARGIN;
        let line = |choice: &Choice| format!("{} {}\n", choice.site, choice.offset);
        let given = edited.map_or(FRESH.to_owned(), |edited| edited.iter().map(line).collect());
        let file = self.helper.file(given.as_bytes()).ok()?;
        let input = hurried.run(index, words![file.path()], is_cancelled).ok()??;
        Some((input, fs::read_to_string(file).ok()?.lines().map(choice).collect::<Option<_>>()?))
    }

    fn run(&self, index: u64, record: Words, is_cancelled: Cancelled<'_>) -> Result<Option<Input>> {
        let seed = self.seed(index);
        let mut arguments =
            if self.is_python { [words![seed.to_string()], record].concat() } else { Vec::new() };
        arguments.extend(self.arguments.words(seed, index).into_iter().map(Into::into));
        let Some(run) = self.helper.run(&arguments, b"", is_cancelled)? else { return Ok(None) };
        ensure!(!run.stdout.is_empty(), "{} failed: it printed nothing", self.helper);
        Ok(Some(Input { bytes: run.stdout, index: Some(index), time: run.cpu }))
    }
}

/// A line of the recorder's.
fn choice(line: &str) -> Option<Choice> {
    let numbers: Vec<i128> =
        line.split(' ').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [site, offset, lowest, highest] = numbers.try_into().ok()?;
    Some(Choice { site: site as u64, offset, lowest, highest, ..Choice::default() })
}
