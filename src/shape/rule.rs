//! The rules that a problem's inputs may obey, such as "this list is sorted", and the test of each on one input.

use super::grammar::{Grammar, Id};
use super::graph::{EdgeList, GraphProperty};
use super::parsed::Parsed;

/// A constraint that an input may satisfy. A rule with a field `within` is checked separately in each run of that
/// loop, such as each test's list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    /// Every value of `column` is in `low..=high`.
    Range {
        column: Id,
        low: i64,
        high: i64,
    },
    /// `a + gap <= b` for each value `a` of the column `low`, and the value `b` of the column `high` that `pairs`
    /// matches with it, such as the one on the same line.
    Ordered {
        low: Id,
        high: Id,
        gap: i64,
    },
    /// The values of `column` form a square matrix with the property `kind`. Each iteration of `within` is a row.
    Square {
        column: Id,
        within: Id,
        kind: Square,
    },
    /// The values of `column` ascend if `sign` is 1, and descend if it is -1. The order is strict if `gap` is 1, and
    /// allows ties if it is 0.
    Sorted {
        column: Id,
        within: Id,
        sign: i64,
        gap: i64,
    },
    Distinct {
        column: Id,
        within: Id,
    },
    /// The distinct values of `column` are `base`, `base + 1` and so on with none missing, as a permutation's are.
    Gapless {
        column: Id,
        within: Id,
        base: i64,
    },
    /// In each run of `within`, the brackets `()`, `[]` and `{}` among the letters of `column` are properly nested and
    /// closed. So no edit may unbalance them.
    Balanced {
        column: Id,
        within: Id,
    },
    /// Every run of the uncounted loop `id` has at least `least` iterations.
    Iterations {
        id: Id,
        least: usize,
    },
    Graph(EdgeList, GraphProperty),
}

/// A property of a square matrix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Square {
    Symmetric,
    /// Every cell on the main diagonal has this value.
    Diagonal(i64),
    /// No cell off the main diagonal has this value.
    NotOffDiagonal(i64),
}

impl Square {
    fn holds(self, cells: &[i64]) -> bool {
        let side = cells.len().isqrt();
        let holds = |place: usize| {
            let (row, col) = (place / side, place % side);
            match self {
                Self::Symmetric => cells[place] == cells[col * side + row],
                Self::Diagonal(value) => row != col || cells[place] == value,
                Self::NotOffDiagonal(value) => row == col || cells[place] != value,
            }
        };
        side * side == cells.len() && (0..cells.len()).all(holds)
    }
}

/// Pairs each value of the column `one` with a value of the column `other`: with the one at the same index if the
/// columns' words match one to one (`Grammar::are_in_step`), and otherwise with the last one before it in the input.
fn pairs(grammar: &Grammar, parsed: &Parsed, one: Id, other: Id) -> Vec<(i64, i64)> {
    if grammar.are_in_step(one, other) {
        return parsed.values(one).zip(parsed.values(other)).collect();
    }
    let under =
        |&place: &usize| Some((parsed.value(place), parsed.value(parsed.latest(other, place)?)));
    parsed.places[one].iter().filter_map(under).collect()
}

/// How near the values of `column` come to those of the column `size`: the highest `(value + plus) / size` in any
/// sample, clamped to 0..=1. Returns `None` if a value is ever above its size.
pub(super) fn nearness(
    grammar: &Grammar,
    samples: &[Parsed],
    [column, size]: [Id; 2],
    plus: f64,
) -> Option<f64> {
    let mut pairs = samples.iter().flat_map(|sample| pairs(grammar, sample, column, size));
    pairs.try_fold(0.0, |nearest: f64, (value, size)| {
        let share = (value as f64 + plus) / size.max(1) as f64;
        (value <= size).then(|| nearest.max(share.min(1.0)))
    })
}

pub(super) fn sorted_set(mut values: Vec<i64>) -> Vec<i64> {
    values.sort_unstable();
    values.dedup();
    values
}

fn is_balanced(letters: &[i64]) -> bool {
    let mut due = Vec::new();
    let is_in_place = |&letter: &i64| {
        let closing = b"([{".iter().position(|&it| i64::from(it) == letter).map(|it| b")]}"[it]);
        due.extend(closing);
        !b")]}".contains(&(letter as u8)) || due.pop() == Some(letter as u8)
    };
    letters.iter().all(is_in_place) && due.is_empty()
}

impl Rule {
    pub fn holds(self, grammar: &Grammar, parsed: &Parsed) -> bool {
        let in_each = |column: Id, within: Id, holds: &dyn Fn(Vec<i64>) -> bool| {
            parsed.runs[within].iter().all(|run| holds(parsed.values_in(column, run)))
        };
        let difference = |low: i64, high: i64| i128::from(high) - i128::from(low);
        match self {
            Self::Range { column, low, high } => {
                parsed.values(column).all(|it| (low..=high).contains(&it))
            }
            Self::Ordered { low, high, gap } => pairs(grammar, parsed, low, high)
                .into_iter()
                .all(|(low, high)| difference(low, high) >= gap.into()),
            Self::Square { column, within, kind } => {
                in_each(column, within, &|cells| kind.holds(&cells))
            }
            Self::Sorted { column, within, sign, gap } => in_each(column, within, &|values| {
                values.is_sorted_by(|&one, &next| {
                    i128::from(sign) * difference(one, next) >= gap.into()
                })
            }),
            Self::Distinct { column, within } => {
                in_each(column, within, &|values| values.len() == sorted_set(values).len())
            }
            Self::Gapless { column, within, base } => in_each(column, within, &|values| {
                sorted_set(values).into_iter().zip(base..).all(|(value, due)| value == due)
            }),
            Self::Balanced { column, within } => {
                in_each(column, within, &|letters| is_balanced(&letters))
            }
            Self::Iterations { id, least } => {
                parsed.runs[id].iter().all(|run| run.iterations() >= least)
            }
            Self::Graph(table, property) => table.has(property, parsed),
        }
    }
}
