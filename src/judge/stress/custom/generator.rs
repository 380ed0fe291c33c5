//! A user's generator: its inputs, and the choices that they came from.
//!
//! The choices are those of the ranges in `--gen-args`, and then those that a [`recorder`] has seen.

use std::ffi::OsString;
use std::fs;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use super::arguments::Arguments;
use super::input::{Input, Origin, Recipe};
use crate::dice::Choice;
use crate::engine::{Cancelled, case_seed};
use crate::judge::build::recorder;
use crate::judge::helper::Helper;

/// Recording makes a draw several times slower. A replay that takes longer than this allows is stuck.
const REPLAY_FACTOR: u32 = 6;
const REPLAY_MARGIN: Duration = Duration::from_millis(500);
/// Most generators read their seed into an `int`.
const SEED_LIMIT: u64 = 1 << 31;

pub(super) struct Generator {
    pub helper: Helper,
    arguments: Arguments,
    /// The seed of the run, and of its first case.
    first_seed: u64,
}

impl Generator {
    pub fn new(mut helper: Helper, arguments: Arguments, first_seed: u64) -> Self {
        // The order of a Python set of strings would otherwise change from run to run.
        helper.variables.push(("PYTHONHASHSEED".into(), "0".into()));
        Self { helper, arguments, first_seed }
    }

    /// The recipe for the case at an index of the run.
    pub fn recipe(&self, index: u64) -> Recipe {
        let seed = match index {
            0 => self.first_seed,
            _ => case_seed(self.first_seed, index) % SEED_LIMIT,
        };
        self.arguments.recipe(seed, index)
    }

    /// The recipe for the try with this number, among tries to beat `best`. It has a seed of its own, and no
    /// argument is larger.
    pub fn recipe_below(&self, best: &Recipe, number: u64) -> Recipe {
        let mut recipe = self.arguments.recipe(case_seed(best.seed, number) % SEED_LIMIT, number);
        for (offset, most) in recipe.offsets.iter_mut().zip(&best.offsets) {
            *offset %= most.saturating_add(1);
        }
        recipe
    }

    /// Words that say how to run it for a recipe.
    pub fn describe(&self, recipe: &Recipe) -> String {
        match &self.arguments.words(recipe)[..] {
            [only] if *only == recipe.seed.to_string() => format!("the seed {only}"),
            words => format!("the arguments `{}`", words.join(" ")),
        }
    }

    /// `None` if it was cancelled.
    pub fn draw(&self, recipe: Recipe, is_cancelled: Cancelled<'_>) -> Result<Option<Input>> {
        self.run(self.helper.clone(), recipe.clone(), is_cancelled)
            .map_err(|error| anyhow!("{error:#}\nIt was given {}.", self.describe(&recipe)))
    }

    /// The choices behind an input. `None` unless they alone decide it.
    pub fn choices(&self, input: &Input) -> Option<Vec<Choice>> {
        let (_, choices) =
            self.record(input, input.recipe()?.clone(), recorder::FRESH, &|| false)?;
        let has_own_choices = choices.len() > input.recipe()?.offsets.len();
        (has_own_choices && self.redraw(input, &choices, &|| false)?.0.bytes == input.bytes)
            .then_some(choices)
    }

    /// The input from an edit of the choices that gave `first`, and the choices that were then made. `None` if
    /// the generator fails on them.
    pub fn redraw(
        &self,
        first: &Input,
        edited: &[Choice],
        is_cancelled: Cancelled<'_>,
    ) -> Option<(Input, Vec<Choice>)> {
        let mut recipe = first.recipe()?.clone();
        for (site, offset) in (0..).zip(&mut recipe.offsets) {
            let choice = edited.iter().find(|choice| choice.site == site);
            *offset = choice.map_or(0, |choice| choice.offset.clamp(0, u64::MAX.into()) as u64);
        }
        let line = |choice: &Choice| format!("{} {}\n", choice.site, choice.offset);
        self.record(first, recipe, &edited.iter().map(line).collect::<String>(), is_cancelled)
    }

    /// Runs it with `given` in the recorder's file. A range's site is its index, which no hash of a place in the
    /// code will equal.
    fn record(
        &self,
        first: &Input,
        recipe: Recipe,
        given: &str,
        is_cancelled: Cancelled<'_>,
    ) -> Option<(Input, Vec<Choice>)> {
        let Origin::Generated(_, time) = first.origin else { return None };
        let (mut helper, file) = (self.helper.clone(), self.helper.file(given.as_bytes()).ok()?);
        helper.limits.time = REPLAY_FACTOR * time + REPLAY_MARGIN;
        helper.variables.push((recorder::FILE_VARIABLE.into(), file.path().into()));
        let of_ranges = (0..).zip(self.arguments.drawn(&recipe)).map(|(site, drawn)| {
            let (offset, highest) = (drawn.offset().into(), drawn.widest_offset().into());
            Some(Choice { site, offset, highest, ..Choice::default() })
        });
        let Input { bytes, .. } = self.run(helper, recipe, is_cancelled).ok()??;
        let recorded = fs::read_to_string(file).ok()?;
        let choices = of_ranges.chain(recorded.lines().map(read_choice)).collect::<Option<_>>()?;
        Some((Input { bytes, origin: Origin::Redrawn }, choices))
    }

    fn run(
        &self,
        mut helper: Helper,
        recipe: Recipe,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Input>> {
        helper.variables.push((recorder::SEED_VARIABLE.into(), recipe.seed.to_string().into()));
        let arguments: Vec<OsString> =
            self.arguments.words(&recipe).into_iter().map(Into::into).collect();
        let Some(run) = helper.run(&arguments, b"", is_cancelled)? else { return Ok(None) };
        ensure!(!run.stdout.is_empty(), "{helper} failed: it printed nothing");
        Ok(Some(Input { bytes: run.stdout, origin: Origin::Generated(recipe, run.cpu) }))
    }
}

/// A line of the recorder's.
fn read_choice(line: &str) -> Option<Choice> {
    let numbers: Vec<i128> =
        line.split(' ').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [site, offset, lowest, highest] = numbers.try_into().ok()?;
    Some(Choice { site: site as u64, offset, lowest, highest, ..Choice::default() })
}
