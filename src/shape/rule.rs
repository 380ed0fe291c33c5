//! What may hold of every input of a problem.

use super::grammar::{Grammar, Id};
use super::graph::{Property, Table};
use super::parsed::Parsed;

/// `within` is the loop in each of whose runs a rule holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    Range {
        column: Id,
        low: i64,
        high: i64,
    },
    /// Each word of `low` is at least `gap` below the word of `high` that goes with it.
    Ordered {
        low: Id,
        high: Id,
        gap: i64,
    },
    /// Of a square matrix, whose rows are the turns.
    Square {
        column: Id,
        within: Id,
        kind: Square,
    },
    /// From each word to the next, the value moves at least `gap` in the direction of `sign`.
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
    /// The values are all those from `base` up to some number, as a permutation's are.
    Gapless {
        column: Id,
        within: Id,
        base: i64,
    },
    /// Of a string of brackets.
    Balanced {
        column: Id,
        within: Id,
    },
    /// A loop that nothing counts has at least so many turns.
    Turns {
        id: Id,
        least: usize,
    },
    Graph(Table, Property),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Square {
    Symmetric,
    Diagonal(i64),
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

/// The values of two columns that go together.
fn pairs(grammar: &Grammar, parsed: &Parsed, one: Id, other: Id) -> Vec<(i64, i64)> {
    if grammar.are_in_step(one, other) {
        return parsed.values(one).zip(parsed.values(other)).collect();
    }
    let under =
        |&place: &usize| Some((parsed.value(place), parsed.value(parsed.latest(other, place)?)));
    parsed.places[one].iter().filter_map(under).collect()
}

/// How near a column comes to a size, from 0 to 1: the highest `(value + plus) / size` in any sample. `None` if it
/// is ever above the size.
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
            Self::Turns { id, least } => parsed.runs[id].iter().all(|run| run.turns() >= least),
            Self::Graph(table, property) => table.has(property, parsed),
        }
    }
}
