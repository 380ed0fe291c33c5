//! The naive SAT solver, which tries every row of the truth table.

use super::calls::Question;
use crate::klingon::sat::Literal;

/// The most variables for which the truth table is tried. Its 4,096 rows then take about as long as the checks of the
/// real solver do.
pub(super) const MOST_VARIABLES: usize = 12;

/// Whether `clauses` have a model in which every literal of `assumed` is true. `None` if they have more than
/// `MOST_VARIABLES` variables.
pub(super) fn has_model(Question { clauses, assumed }: &Question<'_>) -> Option<bool> {
    let mut variables: Vec<Literal> =
        clauses.concat().iter().map(|literal| literal.abs()).collect();
    variables.sort_unstable();
    variables.dedup();
    // Each literal as its column of the table, and the value that makes it true.
    let in_table =
        |literal: &Literal| (variables.partition_point(|&it| it < literal.abs()), *literal > 0);
    let all = clauses.iter().copied().chain(assumed.chunks(1));
    let all: Vec<Vec<(usize, bool)>> =
        all.map(|clause| clause.iter().map(in_table).collect()).collect();
    let is_model = |row: u32| {
        all.iter()
            .all(|clause| clause.iter().any(|&(column, value)| (row >> column & 1 == 1) == value))
    };
    (variables.len() <= MOST_VARIABLES).then(|| (0..1 << variables.len()).any(is_model))
}
