//! A user's generator. One in Python runs under `recorder.py`, which gives its choices and replays them.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use crate::bench::runner::Cancelled;
use crate::judge::stress::build::Language;
use crate::judge::stress::helper::Helper;
use crate::judge::stress::process::words;
use crate::puzzle::choices::Choice;

/// A replay that takes three times as long as the first run, and this much more, is stuck.
const REPLAY_MARGIN: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub(crate) struct Generator {
    helper: Helper,
    is_recorded: bool,
}

/// What a program reads.
#[derive(Clone, Default)]
pub(super) struct Input {
    pub(super) bytes: Vec<u8>,
    /// `None` if it is from a file.
    pub(super) seed: Option<u64>,
    /// What the recorder wrote, and how long the generator took.
    pub(super) record: String,
    pub(super) time: Duration,
}

impl Input {
    pub(super) fn choices(&self) -> Option<Vec<Choice>> {
        let choice = |line: &str| {
            let mut numbers = line.split(' ').map(|number| number.parse::<i128>().ok());
            let mut next = || numbers.next().flatten();
            Some(Choice {
                site: next()? as u64,
                offset: next()?,
                lowest: next()?,
                highest: next()?,
                ..Choice::default()
            })
        };
        self.record.lines().map(choice).collect()
    }
}

impl Generator {
    pub fn new(mut helper: Helper) -> Result<Self> {
        let is_recorded = Language::of(&helper.source).is_ok_and(|it| it == Language::Python);
        if is_recorded {
            let recorder = helper.folder.join("gridproof_recorder.py");
            fs::write(&recorder, include_str!("recorder.py"))
                .context("cannot write a temporary file")?;
            let command = &mut helper.program.command;
            command.insert(command.len() - 1, recorder.into());
        }
        Ok(Self { helper, is_recorded })
    }

    /// The input for a seed. `None` if it was cancelled.
    pub(super) fn draw(&self, seed: u64, is_cancelled: Cancelled<'_>) -> Result<Option<Input>> {
        self.run(seed, None, is_cancelled)
            .map_err(|error| anyhow!("{error:#}\nIts seed was {seed}."))
    }

    /// The input from an edit of the choices that gave `first`, unless the generator fails on them.
    pub(super) fn replay(
        &self,
        first: &Input,
        edited: &[Choice],
        is_cancelled: Cancelled<'_>,
    ) -> Option<Input> {
        let mut hurried = self.clone();
        hurried.helper.limits.time = 3 * first.time + REPLAY_MARGIN;
        hurried.run(first.seed?, Some(edited), is_cancelled).ok()?
    }

    fn run(
        &self,
        seed: u64,
        edited: Option<&[Choice]>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Input>> {
        let mut arguments = words![seed.to_string()];
        let line = |choice: &Choice| format!("{} {}\n", choice.site, choice.offset);
        let given = edited.map_or("fresh".to_owned(), |edited| edited.iter().map(line).collect());
        let file = self.is_recorded.then(|| self.helper.file(given.as_bytes())).transpose()?;
        arguments.extend(file.as_ref().map(|file| file.path().into()));
        let Some(run) = self.helper.run(&arguments, b"", is_cancelled)? else { return Ok(None) };
        ensure!(!run.stdout.is_empty(), "{} failed: it printed nothing", self.helper);
        let record = file.map(fs::read_to_string).transpose()?.unwrap_or_default();
        Ok(Some(Input { bytes: run.stdout, seed: Some(seed), record, time: run.cpu }))
    }
}
