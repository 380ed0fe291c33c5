//! The loops that the SAT formula must forbid (subtour elimination). The formula constrains only each cell's degree and
//! the counts of ends and values, so a short walk plus a separate loop can satisfy it.

use std::collections::HashSet;

use super::tuning::Tuning;
use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::certificate::ProofFlaw;
use crate::klingon::certificate::formula::{Formula, end, step, used};
use crate::klingon::walk::check_walk;

/// The most cells of a city whose short loops are all forbidden at the outset. In a larger city, their clauses can
/// outnumber all the others.
const MOST_CELLS: usize = 2_500;

/// The formula for walks of one length, and the loops that it forbids so far.
pub(super) struct ForbiddenLoops<'a> {
    case: &'a Case,
    length: usize,
    pub formula: Formula<'a>,
    pub is_strip: bool,
    pub forbidden: Vec<Vec<Cell>>,
}

impl<'a> ForbiddenLoops<'a> {
    /// Builds the formula for walks of `length` cells, forbidding every loop of up to `tuning.short_loop` cells that
    /// repeats no value. No loop is listed if the city has over `MOST_CELLS` cells, or fewer than `length` values.
    pub fn short(case: &'a Case, length: usize, tuning: Tuning) -> Result<Self, ProofFlaw> {
        let mut forbidden = Vec::new();
        if case.distinct_values() >= length && case.rows() * case.cols() <= MOST_CELLS {
            case.cells()
                .for_each(|first| close(case, tuning.short_loop, &mut vec![first], &mut forbidden));
        }
        let is_strip =
            case.rows().max(case.cols()) >= tuning.strip_ratio * case.rows().min(case.cols());
        Ok(Self {
            case,
            length,
            formula: Formula::new(case, length, is_strip, &forbidden)?,
            is_strip,
            forbidden,
        })
    }

    /// Adds a clause against each loop in the SAT solver's model, whose variables `is_true` reads. If the model holds a
    /// walk of at least `length` cells, that length cannot be refuted, and the walk is returned in `ProofFlaw::Longer`.
    pub fn forbid_those_in(&mut self, is_true: impl Fn(i32) -> bool) -> Result<(), ProofFlaw> {
        let (walk, beside) = read_model(self.case, is_true);
        if walk.len() >= self.length {
            check_walk(self.case, &walk).expect("a model's walk is legal");
            return Err(ProofFlaw::Longer(walk));
        }
        assert!(!beside.is_empty(), "a model with too short a walk has a loop");
        beside.iter().try_for_each(|cells| self.formula.forbid_loop(cells))?;
        self.forbidden.extend(beside);
        Ok(())
    }
}

/// Extends `path` depth first, and adds to `loops` each loop of up to `longest` cells that begins with it and repeats
/// no value. Each loop is listed once: from its lowest cell, and in one direction.
fn close(case: &Case, longest: usize, path: &mut Vec<Cell>, loops: &mut Vec<Vec<Cell>>) {
    let (first, last) = (path[0], path[path.len() - 1]);
    for next in case.neighbours(last) {
        let way_back = first.row.abs_diff(next.row) + first.col.abs_diff(next.col);
        let is_new = path.iter().all(|&cell| case.value(cell) != case.value(next));
        if next == first && path[1] < last {
            loops.push(path.clone());
        } else if next > first && is_new && path.len() + way_back <= longest {
            path.push(next);
            close(case, longest, path, loops);
            path.pop();
        }
    }
}

/// Decodes the SAT model whose variables `is_true` reads. Returns its walk, which may be empty, and its separate loops,
/// each as its cells in order.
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
