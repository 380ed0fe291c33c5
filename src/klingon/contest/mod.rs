//! Klingon Paths and Letters as contest problems, for `stress` and `export`: the input format, the constraints, edge
//! cases and independently confirmed answers.
//!
//! This is the only Rust file. `statement.tex`, `validator.cpp` and `accepted.cpp` are the statement, input validator
//! and model solution of the exported Letters package.

use anyhow::Result;

use super::case::Case;
use super::fast::{self, BenchSetup, Options};
use super::letters::Letters;
use super::naive;
use super::prover::certify_within;
use super::trials::Klingon;
use super::trials::draft::CityDraft;
use super::trials::letters::BOUNDS;
use crate::grid::Cell;
use crate::puzzle::contest::{Contest, Package};
use crate::puzzle::{Dice, Puzzle, Sample};

/// The most walks that the naive solver tries when `witness` confirms an answer. This and the next two budgets
/// together take a few seconds at most, well within the time after which the runner takes a call to have hung.
const WITNESS_WALKS: u64 = 3_000_000;
/// The fast solver's budget in `witness`, if the naive solver gives up. It is in units of effort, which are roughly
/// nanoseconds.
const WITNESS_EFFORT: u64 = 1_000_000_000;
/// The prover's budget in `witness`, as the number of times that it may poll its `stop` callback.
const WITNESS_POLLS: u64 = 1_000;

impl Contest for Klingon {
    fn stdin(case: &Case) -> String {
        let lines = case.lines(" ", |cell| case.label(cell).to_owned());
        format!("{} {}\n{}\n", case.rows(), case.cols(), lines.join("\n"))
    }

    /// Whether the contest's input format can express `case`: it must have no fixed start, and only integer values.
    fn admits(case: &Case) -> bool {
        case.start().is_none() && case.cells().all(|cell| case.label(cell).parse::<i64>().is_ok())
    }

    /// Whether the naive solver finishes `case` within its budget. No solver copes with every city, so plain DFS is
    /// the measure of what a contestant's solution can be asked to do.
    fn is_fair(case: &Case) -> bool {
        Self::naive(case).is_some()
    }

    fn witness(case: &Case) -> Result<String> {
        if let Some(census) = naive::solve_within(case, WITNESS_WALKS) {
            return Ok(census.longest.len().to_string());
        }
        let walk = fast::search(case, Options::default(), BenchSetup::within(WITNESS_EFFORT)).walk;
        certify_within(case, &walk, WITNESS_POLLS)?;
        Ok(walk.len().to_string())
    }

    fn edge_cases() -> Vec<Sample<Case>> {
        let cities = [
            ("one-cell", CityDraft::new(1, 1, |_| 0)),
            ("one-value", CityDraft::new(200, 200, |_| 0)),
            ("all-distinct", CityDraft::new(1, 200, |cell| cell.col)),
            ("all-distinct", CityDraft::new(200, 1, |cell| cell.row)),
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
        // Each anti-diagonal has its own letter, up to the 25th, which gives some forty million walks. The 26th
        // letter is in the far corner, where no walk reaches it, so a search cannot stop early on having used every
        // letter.
        let diagonals =
            |Cell { row, col }: Cell| if row + col == 38 { 25 } else { (row + col).min(24) };
        let cities = [
            ("one-cell", CityDraft::new(1, 1, |_| 25)),
            ("one-value", CityDraft::new(side, side, |_| 0)),
            ("all-distinct", CityDraft::new(1, side, |cell| cell.col)),
            ("all-distinct", CityDraft::new(side, 1, |cell| 25 - cell.row)),
            ("whole-alphabet", CityDraft::new(3, side, snake)),
            ("diagonals", CityDraft::new(side, side, diagonals)),
        ];
        cities.map(|(label, draft)| Sample::new(label, Self::spell(&draft))).into()
    }

    fn mutate(case: &Self, dice: &mut Dice<'_>) -> Self {
        Self::spell(&changed(case.as_ref(), dice, BOUNDS.values))
    }
}

/// A copy of `case` in which up to three random cells, and one time in three a whole anti-diagonal, get random values
/// from `0..values`.
fn changed(case: &Case, dice: &mut Dice<'_>, values: usize) -> CityDraft {
    let (rows, cols) = (case.rows(), case.cols());
    let (diagonal, value) =
        (dice.one_in(3).then(|| dice.roll(0..=rows + cols - 2)), dice.roll(0..=values - 1));
    let mut draft = CityDraft::new(rows, cols, |cell| {
        if Some(cell.row + cell.col) == diagonal { value } else { case.value(cell) }
    });
    for _ in 0..dice.roll(usize::from(diagonal.is_none())..=3) {
        draft.values[dice.roll(0..=rows * cols - 1)] = dice.roll(0..=values - 1);
    }
    draft
}
