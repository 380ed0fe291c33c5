//! The rules, transcribed: depth-first search from every cell, with no pruning.

use super::case::Case;
use crate::grid::Cell;

/// The most walks that [`solve`] tries.
pub const WALK_BUDGET: u64 = 200_000_000;

/// The result of trying every walk of a city: a longest walk, and how many walks there are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// A longest walk: the first that the search found.
    pub longest: Vec<Cell>,
    /// The count of directed walks, single cells included.
    pub walks: u64,
}

/// Tries every walk. `None` means that there are more than [`WALK_BUDGET`].
pub fn solve(case: &Case) -> Option<Census> {
    solve_within(case, WALK_BUDGET)
}

#[doc(hidden)]
pub fn solve_within(case: &Case, budget: u64) -> Option<Census> {
    let mut census = Census { longest: Vec::new(), walks: 0 };
    let (mut walk, mut seen) = (Vec::new(), vec![false; case.distinct_values()]);
    // Steps still to try, each with the length of the walk that it extends.
    let starts = case.cells().filter(|&cell| case.start().is_none_or(|start| start == cell));
    let mut pending: Vec<(usize, Cell)> = starts.map(|cell| (0, cell)).collect();
    while let Some((length, cell)) = pending.pop() {
        walk.drain(length..).for_each(|left| seen[case.value(left)] = false);
        walk.push(cell);
        seen[case.value(cell)] = true;
        census.walks += 1;
        if census.walks > budget {
            return None;
        }
        if walk.len() > census.longest.len() {
            census.longest.clone_from(&walk);
        }
        let steps = case.neighbours(cell).filter(|&next| !seen[case.value(next)]);
        pending.extend(steps.map(|next| (walk.len(), next)));
    }
    Some(census)
}
