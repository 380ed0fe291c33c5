//! Whether clauses have a model, by their truth table.

use super::calls::Question;
use crate::klingon::sat::Literal;

/// A table of 4,096 rows takes about as long as the solver's checks do.
pub(super) const MOST_VARIABLES: usize = 12;

/// `None` if there are too many variables.
pub(super) fn has_model(Question { clauses, assumed }: &Question<'_>) -> Option<bool> {
    let mut variables: Vec<Literal> =
        clauses.concat().iter().map(|literal| literal.abs()).collect();
    variables.sort_unstable();
    variables.dedup();
    let is_true = |literal: &Literal, row: u32| {
        let column = variables.partition_point(|&variable| variable < literal.abs());
        (row >> column & 1 == 1) == (*literal > 0)
    };
    let is_model = |row: u32| {
        assumed.iter().all(|literal| is_true(literal, row))
            && clauses.iter().all(|clause| clause.iter().any(|literal| is_true(literal, row)))
    };
    (variables.len() <= MOST_VARIABLES).then(|| (0..1 << variables.len()).any(is_model))
}
