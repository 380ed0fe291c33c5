//! What the sources say of one case's answer. Each new claim must fit all the earlier ones.

use std::fmt;
use std::ops::RangeInclusive;

use super::fault::Fault;

pub(super) enum Claim {
    Answer(String),
    /// From a search that did not finish, or need not.
    Bounds(RangeInclusive<i64>),
}

impl Claim {
    fn fits(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Answer(one), Self::Answer(other)) => one == other,
            (Self::Bounds(one), Self::Bounds(other)) => {
                one.start() <= other.end() && other.start() <= one.end()
            }
            (Self::Answer(answer), Self::Bounds(bounds))
            | (Self::Bounds(bounds), Self::Answer(answer)) => {
                answer.parse().is_ok_and(|answer| bounds.contains(&answer))
            }
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer(answer) => f.write_str(answer),
            Self::Bounds(bounds) => write!(f, "from {} to {}", bounds.start(), bounds.end()),
        }
    }
}

/// Claims that all fit each other, most trusted first, each with its source.
#[derive(Default)]
pub(super) struct Claims(Vec<(&'static str, Claim)>);

impl Claims {
    pub fn add(&mut self, source: &'static str, claim: Claim) -> Result<(), Fault> {
        if let Some((other, earlier)) = self.0.iter().find(|(_, earlier)| !claim.fits(earlier)) {
            return Err(Fault::wrong(
                source,
                format!("answers {claim}, but {other} gives {earlier}"),
            ));
        }
        self.0.push((source, claim));
        Ok(())
    }

    /// How many sources gave the answer in full.
    pub fn answers(&self) -> usize {
        self.0.iter().filter(|(_, claim)| matches!(claim, Claim::Answer(_))).count()
    }
}
