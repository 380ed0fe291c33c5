//! Proofs of either answer, and their checker: a third reader of the rules, with its own walls.
//!
//! A route proves Possible. A table proves Impossible by induction: the walker starts with at most
//! its cell's entry, and the table's rule keeps that true after every jump, so it never stands on
//! a cell without one.

use super::case::{Answer, Case};
use crate::grid::Cell;

/// Evidence for an answer, which can be checked in time linear in the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Certificate {
    /// The cells stood on, from start to target.
    Route(Vec<Cell>),
    /// Row by row, the most energy with which each cell may be stood on, or 0 for none.
    ///
    /// The start has at least `E` and the target has none. Whenever a cell's energy covers the
    /// distance `d` to a free cell in its row or column, that cell has at least `d`.
    Table(Vec<u16>),
}

/// Why a certificate proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The route has the wrong first or last cell.
    #[error("the route does not run from the start to the target")]
    Ends,
    /// The route stands on a wall or leaves the board.
    #[error("the route stands on {0}, which is not a free cell")]
    NotFree(Cell),
    /// Two cells of the route are not one jump apart with the energy that is left.
    #[error("no jump leads from {0} to {1} with the energy that is left")]
    Jump(Cell, Cell),
    /// The table is not the size of the board.
    #[error("the table is not the size of the board")]
    Size,
    /// The table gives the start less than `E`.
    #[error("the table gives the start less than E")]
    Start,
    /// The table gives the target an energy.
    #[error("the table gives the target an energy")]
    Target,
    /// The table leaves out a jump.
    #[error("the table leaves out the jump from {0} to {1}")]
    Missed(Cell, Cell),
}

impl Certificate {
    /// The answer that this certificate proves for the case.
    pub fn check(&self, case: &Case) -> Result<Answer, Flaw> {
        let free = free_cells(case);
        match self {
            Self::Route(route) => check_route(case, &free, route).map(|()| Answer::Possible),
            Self::Table(table) => check_table(case, &free, table).map(|()| Answer::Impossible),
        }
    }
}

fn free_cells(case: &Case) -> Vec<bool> {
    let (start, target, cols) = (case.start(), case.target(), case.cols());
    let numbers = [case.rows(), cols, start.row, start.col, target.row, target.col];
    let mut x: u32 = numbers.iter().zip(1..).map(|(&number, weight)| number as u32 * weight).sum();
    let mut free = vec![true; case.rows() * cols];
    for patch in case.patches() {
        for row in free.chunks_mut(cols).take(patch.bottom + 1).skip(patch.top) {
            for cell in &mut row[patch.left..=patch.right] {
                x = x.wrapping_mul(1_103_515_245).wrapping_add(12_345);
                *cell = x & 0x7FFF_FFFF >= patch.threshold;
            }
        }
    }
    for end in [start, target] {
        free[end.row * cols + end.col] = true;
    }
    free
}

fn check_route(case: &Case, free: &[bool], route: &[Cell]) -> Result<(), Flaw> {
    if route.first() != Some(&case.start()) || route.last() != Some(&case.target()) {
        return Err(Flaw::Ends);
    }
    let mut energy = case.energy();
    for (&from, &to) in route.iter().zip(&route[1..]) {
        if to.row >= case.rows() || to.col >= case.cols() || !free[to.row * case.cols() + to.col] {
            return Err(Flaw::NotFree(to));
        }
        let jump = from.line_distance(to).filter(|length| (1..=energy).contains(length));
        energy = jump.ok_or(Flaw::Jump(from, to))?;
    }
    Ok(())
}

fn check_table(case: &Case, free: &[bool], table: &[u16]) -> Result<(), Flaw> {
    let (rows, cols) = (case.rows(), case.cols());
    if table.len() != free.len() {
        return Err(Flaw::Size);
    }
    let energy = |cell: Cell| usize::from(table[cell.row * cols + cell.col]);
    let is_free = |cell: Cell| free[cell.row * cols + cell.col];
    if energy(case.start()) < case.energy() {
        return Err(Flaw::Start);
    }
    if energy(case.target()) > 0 {
        return Err(Flaw::Target);
    }
    for row in 0..rows {
        check_line(cols, |step| Cell::new(row, step), energy, is_free)?;
        check_line(cols, |step| Cell::new(row, cols - 1 - step), energy, is_free)?;
    }
    for col in 0..cols {
        check_line(rows, |step| Cell::new(step, col), energy, is_free)?;
        check_line(rows, |step| Cell::new(rows - 1 - step, col), energy, is_free)?;
    }
    Ok(())
}

/// Checks the jumps along one line in one direction. Only the longest jump onto each cell matters,
/// and a cell that falls short of one cell falls short of all later ones.
fn check_line(
    length: usize,
    cell: impl Fn(usize) -> Cell,
    energy: impl Fn(Cell) -> usize,
    is_free: impl Fn(Cell) -> bool,
) -> Result<(), Flaw> {
    let mut from = 0;
    for to in 0..length {
        while from + energy(cell(from)) < to {
            from += 1;
        }
        if is_free(cell(to)) && energy(cell(to)) < to - from {
            return Err(Flaw::Missed(cell(from), cell(to)));
        }
    }
    Ok(())
}
