//! Runs a user's generator, and records and replays the random choices that its inputs come from.
//!
//! The choices are those of the ranges in `--gen-args`, and then those that a [`recorder`] has seen.

use std::ffi::OsString;
use std::fs;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use super::arguments::ArgumentTemplate;
use super::input::{GeneratorParams, Input, InputOrigin};
use crate::dice::Choice;
use crate::engine::{Cancelled, case_seed};
use crate::judge::build::recorder;
use crate::judge::helper::Helper;

/// A run under the recorder has the time limit `REPLAY_FACTOR * time + REPLAY_MARGIN`, where `time` is that of the
/// original run. Recording makes a generator several times slower, and a replay that takes longer still is stuck.
const REPLAY_FACTOR: u32 = 6;
const REPLAY_MARGIN: Duration = Duration::from_millis(500);
/// The seeds derived for the generator are below this, since most generators read their seed into an `int`.
const SEED_LIMIT: u64 = 1 << 31;

pub(super) struct Generator {
    pub helper: Helper,
    arguments: ArgumentTemplate,
    /// The seed of the run. The first case uses it as it is, and the other cases' seeds are derived from it.
    first_seed: u64,
}

impl Generator {
    pub fn new(mut helper: Helper, arguments: ArgumentTemplate, first_seed: u64) -> Self {
        // The order of a Python set of strings would otherwise change from run to run.
        helper.variables.push(("PYTHONHASHSEED".into(), "0".into()));
        Self { helper, arguments, first_seed }
    }

    /// Returns the generator's seed and argument values for case number `index` of the run.
    pub fn params(&self, index: u64) -> GeneratorParams {
        let seed = match index {
            0 => self.first_seed,
            _ => case_seed(self.first_seed, index) % SEED_LIMIT,
        };
        self.arguments.params(seed, index)
    }

    /// Returns the parameters for attempt `number` at finding a smaller input than that of `best`. Each attempt has a
    /// seed of its own, and none of its ranges' offsets is larger than in `best`.
    pub fn params_below(&self, best: &GeneratorParams, number: u64) -> GeneratorParams {
        let mut params = self.arguments.params(case_seed(best.seed, number) % SEED_LIMIT, number);
        for (offset, most) in params.offsets.iter_mut().zip(&best.offsets) {
            *offset %= most.saturating_add(1);
        }
        params
    }

    /// Describes what the generator is given for `params`, for a message: "the seed 7", or else its full arguments.
    pub fn describe(&self, params: &GeneratorParams) -> String {
        match &self.arguments.words(params)[..] {
            [only] if *only == params.seed.to_string() => format!("the seed {only}"),
            words => format!("the arguments `{}`", words.join(" ")),
        }
    }

    /// Runs the generator with `params`, and returns the input that it prints. `None` if it was cancelled.
    pub fn draw(
        &self,
        params: GeneratorParams,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Input>> {
        self.run(self.helper.clone(), params.clone(), is_cancelled)
            .map_err(|error| anyhow!("{error:#}\nIt was given {}.", self.describe(&params)))
    }

    /// Runs the generator again under the recorder, and returns the random choices behind `input`. `None` if the
    /// recorder saw no choices, or if replaying them does not give the same input.
    pub fn choices(&self, input: &Input) -> Option<Vec<Choice>> {
        let (_, choices) =
            self.record(input, input.params()?.clone(), recorder::FRESH, &|| false)?;
        let has_own_choices = choices.len() > input.params()?.offsets.len();
        (has_own_choices && self.redraw(input, &choices, &|| false)?.0.bytes == input.bytes)
            .then_some(choices)
    }

    /// Runs the generator on `edited`, a changed copy of the choices that gave `first`. Returns the new input, and
    /// the choices that the generator really made. `None` if the generator fails on them, or is cancelled.
    pub fn redraw(
        &self,
        first: &Input,
        edited: &[Choice],
        is_cancelled: Cancelled<'_>,
    ) -> Option<(Input, Vec<Choice>)> {
        let mut params = first.params()?.clone();
        for (site, offset) in (0..).zip(&mut params.offsets) {
            let choice = edited.iter().find(|choice| choice.site == site);
            *offset = choice.map_or(0, |choice| choice.offset.clamp(0, u64::MAX.into()) as u64);
        }
        let line = |choice: &Choice| format!("{} {}\n", choice.site, choice.offset);
        self.record(first, params, &edited.iter().map(line).collect::<String>(), is_cancelled)
    }

    /// Runs the generator with `params` and with `given` in the recorder's file, and returns the input and its
    /// choices. `first` is the original input, whose running time sets the time limit. The ranges of `--gen-args`
    /// come first among the choices. A range's `site` is its index, which no hash of a place in the generator's code
    /// will equal.
    fn record(
        &self,
        first: &Input,
        params: GeneratorParams,
        given: &str,
        is_cancelled: Cancelled<'_>,
    ) -> Option<(Input, Vec<Choice>)> {
        let InputOrigin::Generated(_, time) = first.origin else { return None };
        let (mut helper, file) = (self.helper.clone(), self.helper.file(given.as_bytes()).ok()?);
        helper.limits.time = REPLAY_FACTOR * time + REPLAY_MARGIN;
        helper.variables.push((recorder::FILE_VARIABLE.into(), file.path().into()));
        let of_ranges = (0..).zip(self.arguments.drawn(&params)).map(|(site, drawn)| {
            let (offset, highest) = (drawn.offset().into(), drawn.widest_offset().into());
            Some(Choice { site, offset, highest, ..Choice::default() })
        });
        let Input { bytes, .. } = self.run(helper, params, is_cancelled).ok()??;
        let recorded = fs::read_to_string(file).ok()?;
        let choices = of_ranges.chain(recorded.lines().map(read_choice)).collect::<Option<_>>()?;
        Some((Input { bytes, origin: InputOrigin::Redrawn }, choices))
    }

    fn run(
        &self,
        mut helper: Helper,
        params: GeneratorParams,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Input>> {
        helper.variables.push((recorder::SEED_VARIABLE.into(), params.seed.to_string().into()));
        let arguments: Vec<OsString> =
            self.arguments.words(&params).into_iter().map(Into::into).collect();
        let Some(run) = helper.run(&arguments, b"", is_cancelled)? else { return Ok(None) };
        ensure!(!run.stdout.is_empty(), "{helper} failed: it printed nothing");
        Ok(Some(Input { bytes: run.stdout, origin: InputOrigin::Generated(params, run.cpu) }))
    }
}

/// Parses a line `site offset lowest highest` of the file that the recorder has written.
fn read_choice(line: &str) -> Option<Choice> {
    let numbers: Vec<i128> =
        line.split(' ').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [site, offset, lowest, highest] = numbers.try_into().ok()?;
    Some(Choice { site: site as u64, offset, lowest, highest, ..Choice::default() })
}
