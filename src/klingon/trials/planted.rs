//! Deliberately wrong solvers for cities, which the bench must catch. All are one small depth-first search, with a
//! switch for each mistake.
//!
//! Those whose names begin with `sat-` run no SAT solver. They imitate the answer that a formula with that mistake
//! would give.

use std::collections::HashSet;

use super::EngineOutput;
use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::puzzle::{Engine, Puzzle};

/// The most walks that the search tries before it gives up on a city.
const WALKS: usize = 100_000;
/// The search gives up on a city with more different values than this, which bounds the depth of its recursion.
const VALUES: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mistake {
    Nothing,
    OneCellIsZero,
    WrongValueReleased,
    CellClosedForGood,
    NeverUp,
    CountsReachable,
    StartNotMarked,
    AlphabetOf25,
    LineOf19,
    MemoryWithoutSet,
    MemoryWithoutCell,
    SetOfBits(usize),
    BorderStarts,
    RarestAnchorOnly,
    StopsOneShort,
    RowsWrap,
    LoopsAllowed,
    StartMayBeInside,
    EndsDifferInColour,
}

use Mistake::*;

pub(super) const CONTROL: &[(&str, Mistake)] = &[("control", Nothing)];

pub(super) const KLINGON: &[(&str, Mistake)] = &[
    ("set-in-64-bits", SetOfBits(64)),
    ("set-in-128-bits", SetOfBits(128)),
    ("frame-missing-between-rows", RowsWrap),
    ("starts-on-border-only", BorderStarts),
    ("anchored-on-rarest-only", RarestAnchorOnly),
    ("bound-one-too-low", StopsOneShort),
    ("memory-ignores-cell", MemoryWithoutCell),
    ("sat-allows-loops", LoopsAllowed),
    ("sat-start-is-not-an-end", StartMayBeInside),
    ("sat-ends-differ-in-colour", EndsDifferInColour),
];

pub(super) const LETTERS: &[(&str, Mistake)] = &[
    ("one-cell-gives-zero", OneCellIsZero),
    ("wrong-letter-released", WrongValueReleased),
    ("cell-visited-for-good", CellClosedForGood),
    ("three-directions", NeverUp),
    ("counts-reachable-letters", CountsReachable),
    ("first-letter-not-marked", StartNotMarked),
    ("alphabet-one-short", AlphabetOf25),
    ("line-buffer-one-short", LineOf19),
    ("memory-ignores-letters", MemoryWithoutSet),
];

pub(super) fn engines<P: Puzzle<Case: AsRef<Case>, Answer = EngineOutput>>(
    mistakes: &[(&'static str, Mistake)],
) -> Vec<Engine<P>> {
    let mistaken = |&(name, mistake): &(&'static str, Mistake)| {
        Engine::new(name, move |case: &P::Case| {
            Some(EngineOutput::of(longest(case.as_ref(), mistake)?))
        })
    };
    mistakes.iter().map(mistaken).collect()
}

/// A depth-first search for the length of a longest walk, which makes the given `mistake`.
struct Walker<'a> {
    case: &'a Case,
    mistake: Mistake,
    /// If this is not empty, a walk counts only if it passes through one of these cells.
    anchors: Vec<Cell>,
    walk: Vec<Cell>,
    seen: Vec<bool>,
    /// The states that a search with a faulty memo has visited, and never explores again. A key is a cell, the set of
    /// used values and a length, with the parts that the mistake ignores left blank.
    memory: HashSet<(Option<Cell>, Vec<bool>, usize)>,
    stood_on: HashSet<usize>,
    walks: usize,
    best: usize,
}

fn longest(case: &Case, mistake: Mistake) -> Option<usize> {
    let values = Some(case.distinct_values()).filter(|&values| values <= VALUES)?;
    let holders = |value: usize| case.cells().filter(|&cell| case.value(cell) == value).collect();
    let anchors = match (mistake, case.start()) {
        (StartMayBeInside, Some(start)) => vec![start],
        (RarestAnchorOnly, None) => (0..values).map(holders).min_by_key(Vec::len)?,
        _ => Vec::new(),
    };
    let (memory, stood_on, seen) = (HashSet::new(), HashSet::new(), vec![false; values]);
    let mut walker = Walker {
        case,
        mistake,
        anchors,
        walk: Vec::new(),
        seen,
        memory,
        stood_on,
        walks: 0,
        best: 0,
    };
    for cell in case.cells() {
        let is_start = match (mistake, case.start()) {
            (BorderStarts, None) => case.neighbours(cell).count() < 4,
            (StartMayBeInside, _) | (_, None) => true,
            (_, Some(start)) => cell == start,
        };
        if is_start {
            walker.step(cell)?;
        }
    }
    Some(match mistake {
        OneCellIsZero if case.rows() * case.cols() == 1 => 0,
        CountsReachable => walker.stood_on.len(),
        _ => walker.best,
    })
}

impl Walker<'_> {
    fn mark(&self, cell: Cell) -> usize {
        match self.mistake {
            SetOfBits(bits) => self.case.value(cell) % bits,
            _ => self.case.value(cell),
        }
    }

    /// Extends the current walk by `cell`, and tries every walk that goes on from there. Returns `None` once more than
    /// `WALKS` walks have been tried.
    fn step(&mut self, cell: Cell) -> Option<()> {
        self.walks = Some(self.walks + 1).filter(|&walks| walks <= WALKS)?;
        let (mark, before) = (self.mark(cell), self.walk.last().copied());
        self.seen[mark] = self.mistake != StartNotMarked || before.is_some();
        self.walk.push(cell);
        self.stood_on.insert(mark);
        self.best = self.best.max(self.score());
        let is_new = match self.mistake {
            MemoryWithoutSet => self.memory.insert((Some(cell), Vec::new(), self.walk.len())),
            MemoryWithoutCell => self.memory.insert((None, self.seen.clone(), 0)),
            _ => true,
        };
        for next in if is_new { self.steps(cell) } else { Vec::new() } {
            let is_done = self.mistake == StopsOneShort && self.best + 1 >= self.seen.len().max(5);
            let is_open = !is_done && !self.seen[self.mark(next)];
            if is_open
                && (self.mistake != CellClosedForGood
                    || self.memory.insert((Some(next), Vec::new(), 0)))
            {
                self.step(next)?;
            }
        }
        self.walk.pop();
        let released = before.filter(|_| self.mistake == WrongValueReleased).unwrap_or(cell);
        let released = self.mark(released);
        self.seen[released] = false;
        Some(())
    }

    fn steps(&self, cell: Cell) -> Vec<Cell> {
        let (case, last) = (self.case, self.case.cols() - 1);
        let wrapped = [
            (cell.col == last).then(|| Cell::new(cell.row + 1, 0)),
            (cell.col == 0).then(|| Cell::new(cell.row.wrapping_sub(1), last)),
        ];
        let wrapped = wrapped.into_iter().flatten().filter(|_| self.mistake == RowsWrap);
        let is_tried = |next: &Cell| match self.mistake {
            NeverUp => next.row >= cell.row,
            AlphabetOf25 => case.label(*next) != "Z",
            LineOf19 => next.col < 19,
            _ => case.contains(*next),
        };
        case.neighbours(cell).chain(wrapped).filter(is_tried).collect()
    }

    /// The length that the search records for the current walk. That is its true length, unless the mistake changes it
    /// or discounts the walk as 0.
    fn score(&self) -> usize {
        let length = self.walk.len();
        let is_loop = |Cell { row, col }: Cell| {
            let square =
                [0, 1, 2, 3].map(|corner| self.mark(Cell::new(row + corner / 2, col + corner % 2)));
            (0..4).all(|corner| {
                !self.seen[square[corner]] && !square[..corner].contains(&square[corner])
            })
        };
        let squares = Cell::all(self.case.rows() - 1, self.case.cols() - 1);
        match self.mistake {
            LoopsAllowed if length > 1 && squares.take(400).any(is_loop) => length + 4,
            EndsDifferInColour if length > 1 => length - length % 2,
            _ if self.anchors.is_empty()
                || self.anchors.iter().any(|cell| self.walk.contains(cell)) =>
            {
                length
            }
            _ => 0,
        }
    }
}
