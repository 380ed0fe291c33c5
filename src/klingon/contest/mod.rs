//! Cities as contests set them.

use anyhow::Result;

use super::case::Case;
use super::fast::{self, Options, Setup};
use super::letters::Letters;
use super::naive;
use super::prover::certify_within;
use super::trials::Klingon;
use super::trials::draft::Draft;
use super::trials::letters::BOUNDS;
use crate::grid::Cell;
use crate::puzzle::contest::{Contest, Package};
use crate::puzzle::{Dice, Puzzle, Sample};

/// The budgets of the naive solver, the fast one and the certificate, when an answer is confirmed.
/// Together they take a few seconds at most, which is well within the patience.
const WITNESS_WALKS: u64 = 3_000_000;
const WITNESS_EFFORT: u64 = 1_000_000_000;
const WITNESS_POLLS: u64 = 1_000;

impl Contest for Klingon {
    fn stdin(case: &Case) -> String {
        let lines = case.lines(" ", |cell| case.label(cell).to_owned());
        format!("{} {}\n{}\n", case.rows(), case.cols(), lines.join("\n"))
    }

    /// The input has no place for a start, and its values are integers.
    fn admits(case: &Case) -> bool {
        case.start().is_none() && case.cells().all(|cell| case.label(cell).parse::<i64>().is_ok())
    }

    /// No solver copes with every city, so the measure is plain search.
    fn is_fair(case: &Case) -> bool {
        Self::naive(case).is_some()
    }

    fn witness(case: &Case) -> Result<String> {
        if let Some(census) = naive::solve_within(case, WITNESS_WALKS) {
            return Ok(census.longest.len().to_string());
        }
        let walk = fast::search(case, Options::default(), Setup::within(WITNESS_EFFORT)).walk;
        certify_within(case, &walk, WITNESS_POLLS)?;
        Ok(walk.len().to_string())
    }

    fn edge_cases() -> Vec<Sample<Case>> {
        let cities = [
            ("one-cell", Draft::new(1, 1, |_| 0)),
            ("one-value", Draft::new(200, 200, |_| 0)),
            ("all-distinct", Draft::new(1, 200, |cell| cell.col)),
            ("all-distinct", Draft::new(200, 1, |cell| cell.row)),
        ];
        cities.map(|(label, draft)| Sample::new(label, draft.numbered(0))).into()
    }

    fn mutate(case: &Case, dice: &mut Dice<'_>) -> Case {
        changed(case, dice, case.distinct_values() + 1).numbered(1)
    }
}

impl Contest for Letters {
    const PACKAGE: Option<Package> = Some(Package {
        title: "Letters",
        source: "After Baekjoon 1987 and POJ 1154",
        statement: include_str!("statement.tex"),
        validator: include_str!("validator.cpp"),
        accepted: include_str!("accepted.cpp"),
    });

    fn stdin(case: &Self) -> String {
        format!("{case}\n")
    }

    fn admits(Self(city): &Self) -> bool {
        let is_capital = |cell: Cell| matches!(city.label(cell).as_bytes(), [b'A'..=b'Z']);
        city.rows().max(city.cols()) <= BOUNDS.side && city.cells().all(is_capital)
    }

    fn is_fair(case: &Self) -> bool {
        Klingon::is_fair(case.as_ref())
    }

    fn witness(case: &Self) -> Result<String> {
        Klingon::witness(case.as_ref())
    }

    fn edge_cases() -> Vec<Sample<Self>> {
        let side = BOUNDS.side;
        let snake = |Cell { row, col }: Cell| [col, 39 - col, 0][row].min(25);
        // Some forty million walks. The letter that none reaches keeps a search from stopping early.
        let diagonals =
            |Cell { row, col }: Cell| if row + col == 38 { 25 } else { (row + col).min(24) };
        let cities = [
            ("one-cell", Draft::new(1, 1, |_| 25)),
            ("one-value", Draft::new(side, side, |_| 0)),
            ("all-distinct", Draft::new(1, side, |cell| cell.col)),
            ("all-distinct", Draft::new(side, 1, |cell| 25 - cell.row)),
            ("whole-alphabet", Draft::new(3, side, snake)),
            ("diagonals", Draft::new(side, side, diagonals)),
        ];
        cities.map(|(label, draft)| Sample::new(label, Self::spell(&draft))).into()
    }

    fn mutate(case: &Self, dice: &mut Dice<'_>) -> Self {
        Self::spell(&changed(case.as_ref(), dice, BOUNDS.values))
    }
}

/// The city with a new value, one of `values`, in a few cells or along a diagonal.
fn changed(case: &Case, dice: &mut Dice<'_>, values: usize) -> Draft {
    let (rows, cols) = (case.rows(), case.cols());
    let (diagonal, value) =
        (dice.one_in(3).then(|| dice.roll(0..=rows + cols - 2)), dice.roll(0..=values - 1));
    let mut draft = Draft::new(rows, cols, |cell| {
        if Some(cell.row + cell.col) == diagonal { value } else { case.value(cell) }
    });
    for _ in 0..dice.roll(usize::from(diagonal.is_none())..=3) {
        draft.values[dice.roll(0..=rows * cols - 1)] = dice.roll(0..=values - 1);
    }
    draft
}
