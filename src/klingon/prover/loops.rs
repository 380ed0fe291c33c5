//! The loops that a formula must forbid. Without them, a short walk beside a loop is a model.

use std::collections::HashSet;

use cadical::{Callbacks, Solver};

use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::certificate::{Formula, ProofFlaw, end, step, used};
use crate::klingon::walk::check_walk;

/// Loops of up to this many cells are forbidden at the outset. On the stored cities, 4 is nearly
/// twice as slow, and 10 or 12 is no quicker.
const SHORT_LOOP: usize = 8;
/// A larger city can have more short loops than all its other clauses together.
const MOST_CELLS: usize = 2_500;

/// The short loops that repeat no value, each once, where they are worth listing.
pub(super) fn short(case: &Case, length: usize) -> Vec<Vec<Cell>> {
    let mut loops = Vec::new();
    if case.distinct_values() >= length && case.cells().count() <= MOST_CELLS {
        case.cells().for_each(|first| close(case, &mut vec![first], &mut loops));
    }
    loops
}

/// Adds the short loops that begin with `path`, and whose first cell is their lowest.
fn close(case: &Case, path: &mut Vec<Cell>, loops: &mut Vec<Vec<Cell>>) {
    let (first, last) = (path[0], path[path.len() - 1]);
    for next in case.neighbours(last) {
        let way_back = first.row.abs_diff(next.row) + first.col.abs_diff(next.col);
        let is_new = path.iter().all(|&cell| case.value(cell) != case.value(next));
        if next == first && path[1] < last {
            loops.push(path.clone());
        } else if next > first && is_new && path.len() + way_back <= SHORT_LOOP {
            path.push(next);
            close(case, path, loops);
            path.pop();
        }
    }
}

struct Stop<'a>(&'a dyn Fn() -> bool);

impl Callbacks for Stop<'_> {
    fn terminate(&mut self) -> bool {
        self.0()
    }
}

/// Forbids the loops in one model after another, and adds them to `loops`, until there is no model.
/// A model with a walk of `length` cells or more is an error.
pub(super) fn forbid_the_rest(
    case: &Case,
    length: usize,
    formula: &mut Formula<'_>,
    loops: &mut Vec<Vec<Cell>>,
    stop: &dyn Fn() -> bool,
) -> Result<(), ProofFlaw> {
    let (mut solver, mut given) = (Solver::new(), 0);
    solver.set_callbacks(Some(Stop(stop)));
    loop {
        formula.clauses[given..]
            .iter()
            .for_each(|clause| solver.add_clause(clause.iter().copied()));
        given = formula.clauses.len();
        // A run of easy models might never ask.
        match if stop() { None } else { solver.solve() } {
            None => return Err(ProofFlaw::Stopped),
            Some(false) => return Ok(()),
            Some(true) => {}
        }
        let (walk, beside) = read_model(case, |literal| solver.value(literal) == Some(true));
        if walk.len() >= length {
            check_walk(case, &walk).expect("a model's walk is legal");
            return Err(ProofFlaw::Longer(walk));
        }
        assert!(!beside.is_empty(), "a model with too short a walk has a loop");
        beside.iter().try_for_each(|cells| formula.forbid_loop(cells))?;
        loops.extend(beside);
    }
}

/// The walk in a model, which may be empty, and the loops beside it.
fn read_model(case: &Case, is_true: impl Fn(i32) -> bool) -> (Vec<Cell>, Vec<Vec<Cell>>) {
    let mut seen = HashSet::new();
    let mut follow = |mut next: Option<Cell>| {
        let mut cells = Vec::new();
        while let Some(cell) = next.filter(|&cell| is_true(used(case, cell)) && seen.insert(cell)) {
            cells.push(cell);
            let is_ahead = |&to: &Cell| !seen.contains(&to) && is_true(step(case, cell, to));
            next = case.neighbours(cell).find(is_ahead);
        }
        cells
    };
    let walk = follow(case.start().or_else(|| case.cells().find(|&cell| is_true(end(case, cell)))));
    (walk, case.cells().map(|cell| follow(Some(cell))).filter(|cells| !cells.is_empty()).collect())
}
