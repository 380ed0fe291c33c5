//! An engine's answer for a city, and the audit of the evidence that comes with it.

use std::fmt;
use std::ops::RangeInclusive;

use crate::klingon::case::Case;
use crate::klingon::fast::Solution;
use crate::klingon::walk::check_walk;

/// An engine's answer: the length of the longest walk that it found, with the walk and an upper bound if it gives them.
#[derive(Clone, Debug)]
pub struct EngineOutput {
    pub(super) length: usize,
    pub(super) solution: Option<Solution>,
    /// For each progress report of the search, the range from its best walk's length to its upper bound. Empty if the
    /// reports were not recorded.
    pub(super) progress: Vec<RangeInclusive<usize>>,
    /// Whether the search had far more budget than it needs, so that the audit fails unless its walk meets its upper
    /// bound.
    pub(super) must_finish: bool,
}

impl EngineOutput {
    /// An answer of `length` cells that comes with no walk, bound or progress reports.
    pub(super) fn of(length: usize) -> Self {
        Self { length, solution: None, progress: Vec::new(), must_finish: false }
    }

    pub(super) fn bounds(&self) -> RangeInclusive<i64> {
        let most = self.solution.as_ref().map_or(self.length, |solution| solution.upper_bound);
        self.length as i64..=most as i64
    }

    pub(super) fn audit(&self, case: &Case) -> Result<(), String> {
        let Some(solution @ Solution { walk, upper_bound }) = &self.solution else { return Ok(()) };
        check_walk(case, walk).map_err(|flaw| flaw.to_string())?;
        if walk.len() > *upper_bound {
            let length = walk.len();
            return Err(format!("gives {upper_bound} as a bound, but its walk has {length} cells"));
        }
        if self.must_finish && !solution.is_optimal() {
            return Err("does not finish, though the city is tiny".to_owned());
        }
        for (earlier, later) in self.progress.iter().zip(self.progress.iter().skip(1)) {
            if later.start() < earlier.start() || later.end() > earlier.end() || later == earlier {
                return Err(format!("reports {later:?} after {earlier:?}, which is no progress"));
            }
        }
        let result = open_lengths(solution);
        match self.progress.last() {
            Some(last) if *last != result => Err(format!("reports {last:?}, but gives {result:?}")),
            _ => Ok(()),
        }
    }
}

/// The range in which the optimum lies, according to `solution`: from the length of its walk to its upper bound.
pub(super) fn open_lengths(solution: &Solution) -> RangeInclusive<usize> {
    solution.walk.len()..=solution.upper_bound
}

impl From<Solution> for EngineOutput {
    fn from(solution: Solution) -> Self {
        let length = solution.walk.len();
        Self { solution: Some(solution), ..Self::of(length) }
    }
}

impl fmt::Display for EngineOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.length.fmt(f)
    }
}
