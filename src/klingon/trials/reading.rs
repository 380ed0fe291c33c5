//! What an engine claims about a city, and the audit of that.

use std::fmt;
use std::ops::RangeInclusive;

use crate::klingon::case::Case;
use crate::klingon::fast::Solution;
use crate::klingon::walk::check_walk;

/// A length, and the walk and the bound behind it if the engine gives them.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) length: usize,
    pub(super) solution: Option<Solution>,
}

impl From<Solution> for Reading {
    fn from(solution: Solution) -> Self {
        Self { length: solution.walk.len(), solution: Some(solution) }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.length.fmt(f)
    }
}

pub(super) fn audit(case: &Case, reading: &Reading) -> Result<(), String> {
    let Some(Solution { walk, upper_bound }) = &reading.solution else { return Ok(()) };
    check_walk(case, walk).map_err(|flaw| flaw.to_string())?;
    match walk.len() {
        length if length > *upper_bound => {
            Err(format!("gives {upper_bound} as a bound, but its walk has {length} cells"))
        }
        _ => Ok(()),
    }
}

pub(super) fn bounds(Reading { length, solution }: &Reading) -> RangeInclusive<i64> {
    let most = solution.as_ref().map_or(*length, |solution| solution.upper_bound);
    *length as i64..=most as i64
}
