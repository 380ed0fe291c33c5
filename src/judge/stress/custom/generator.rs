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
    pub(super) record: Vec<u8>,
    pub(super) time: Duration,
}

impl Input {
    pub(super) fn choices(&self) -> Option<Vec<Choice>> {
        let record: Vec<(u64, i128, i128, i128)> = serde_json::from_slice(&self.record).ok()?;
        let choice = |(site, offset, lowest, highest)| Choice { site, offset, lowest, highest };
        Some(record.into_iter().map(choice).collect())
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
        let pairs: Option<Vec<(u64, i128)>> =
            edited.map(|edited| edited.iter().map(|choice| (choice.site, choice.offset)).collect());
        let file =
            self.is_recorded.then(|| self.helper.file(&serde_json::to_vec(&pairs)?)).transpose()?;
        arguments.extend(file.as_ref().map(|file| file.path().into()));
        let Some(run) = self.helper.run(&arguments, b"", is_cancelled)? else { return Ok(None) };
        ensure!(!run.stdout.is_empty(), "{} failed: it printed nothing", self.helper);
        let record = file.map(fs::read).transpose()?.unwrap_or_default();
        Ok(Some(Input { bytes: run.stdout, seed: Some(seed), record, time: run.cpu }))
    }
}
