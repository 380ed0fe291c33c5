//! The tuning that goes with a case: those limits of the solvers that differ from the usual, by name.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use fastrand::Rng;

use crate::tuning::Pick;

/// The values, by name, of the solvers' limits that a case changes from the usual. It displays as
/// `list-limit=0 visit-cost=40`. That text stays valid when the code changes: a limit that is not named has its
/// usual value, and a name that no solver asks for is ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TuningOverrides(BTreeMap<String, usize>);

impl TuningOverrides {
    /// Draws random values for some of the limits that `tuning` asks for. The chance that each limit is changed is
    /// itself drawn, from 0 to 1 in quarters, so some cases change no limit and some change all.
    pub fn draw<T>(rng: &mut Rng, tuning: fn(Pick<'_>) -> T) -> Self {
        let (mut overrides, changed_quarters) = (Self::default(), rng.u8(..=4));
        tuning(&mut |name, usual, others| {
            if rng.u8(..4) < changed_quarters {
                overrides.set(name, mostly_low(rng, others));
            }
            usual
        });
        overrides
    }

    /// Builds a solver's limits by calling `tuning`. Each limit that is set here gets that value, and the rest get
    /// their usual ones. A value other than the usual one is clamped to the limit's range.
    pub fn apply<T>(&self, tuning: fn(Pick<'_>) -> T) -> T {
        tuning(&mut |name, usual, others| match self.get(name) {
            Some(value) if value != usual => value.clamp(*others.start(), *others.end()),
            _ => usual,
        })
    }

    pub fn get(&self, name: &str) -> Option<usize> {
        self.0.get(name).copied()
    }

    pub fn set(&mut self, name: &str, value: usize) {
        self.0.insert(name.to_owned(), value);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the candidates for shrinking: for each setting, a copy of these overrides without it.
    pub fn simpler(&self) -> Vec<Self> {
        let without = |name: &String| {
            let mut others = self.clone();
            others.0.remove(name);
            others
        };
        self.0.keys().map(without).collect()
    }
}

/// Draws a number from `range`: its lowest a quarter of the time, and its highest an eighth of the time. Otherwise
/// the distance from the lowest is drawn up to a random power of two, so that every order of magnitude is as likely.
fn mostly_low(rng: &mut Rng, range: RangeInclusive<usize>) -> usize {
    let (lowest, highest) = range.into_inner();
    match rng.u8(..8) {
        0 | 1 => lowest,
        2 => highest,
        _ => {
            let reach = 2 << rng.u32(..=(highest - lowest).max(1).ilog2());
            rng.usize(lowest..=highest.min(lowest + reach))
        }
    }
}

impl fmt::Display for TuningOverrides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let overrides: Vec<String> =
            self.0.iter().map(|(name, value)| format!("{name}={value}")).collect();
        f.write_str(&overrides.join(" "))
    }
}

impl FromStr for TuningOverrides {
    /// The first word of the text that is not of the form `name=number`.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let setting = |word: &str| {
            let (name, value) = word.split_once('=')?;
            Some((name.to_owned(), value.parse().ok()?))
        };
        let overrides = text.split_whitespace().map(|word| setting(word).ok_or(word.to_owned()));
        overrides.collect::<Result<_, _>>().map(Self)
    }
}
