//! Checks that a walk is legal. It compares the cells' values as text, and shares no code with a solver.

use std::collections::HashSet;

use super::case::Case;
use crate::grid::Cell;

/// Why some cells are not a walk.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// There are no cells.
    #[error("the walk has no cells")]
    Empty,
    /// The walk does not begin on the city's fixed start. Holds that start.
    #[error("the walk must start on {0}")]
    Start(Cell),
    /// A cell is not in the city.
    #[error("{0} is outside the city")]
    Outside(Cell),
    /// Two consecutive cells of the walk are not neighbours.
    #[error("{1} is not one step from {0}")]
    Step(Cell, Cell),
    /// The walk reaches a value for the second time. Holds the cell where it does, and the value.
    #[error("{0} would repeat {1}")]
    Repeat(Cell, String),
}

/// Checks that these cells, in this order, are a legal walk.
pub fn check_walk(case: &Case, walk: &[Cell]) -> Result<(), Flaw> {
    let first = *walk.first().ok_or(Flaw::Empty)?;
    if let Some(start) = case.start().filter(|&start| start != first) {
        return Err(Flaw::Start(start));
    }
    let (mut seen, mut last) = (HashSet::new(), None);
    for &cell in walk {
        if cell.row >= case.rows() || cell.col >= case.cols() {
            return Err(Flaw::Outside(cell));
        }
        if let Some(last) = last.replace(cell).filter(|last| last.line_distance(cell) != Some(1)) {
            return Err(Flaw::Step(last, cell));
        }
        if !seen.insert(case.label(cell)) {
            return Err(Flaw::Repeat(cell, case.label(cell).to_owned()));
        }
    }
    Ok(())
}
