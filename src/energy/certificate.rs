//! Proofs of either answer, and their checker: a third reader of the rules, with its own walls.
//!
//! A route proves Possible. A table proves Impossible by induction: the walker starts with at most
//! its cell's entry, and the table's rule keeps that true after every jump, so it never stands on
//! a cell without one.

use std::iter::successors;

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
    /// The start has at least `E` and the target has none. Whenever a free cell's energy covers
    /// the distance `d` to another in its row or column, that one has at least `d`.
    Table(Vec<u16>),
    /// A [`Table`](Self::Table) with the walls left out, for a board that is larger than the contest's. It may
    /// give a cell more than it can be stood on with.
    FreeTable(Vec<u16>),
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
        let free = Free::of(case);
        match self {
            Self::Route(route) => check_route(case, &free, route).map(|()| Answer::Possible),
            Self::Table(table) if table.len() != case.rows() * case.cols() => Err(Flaw::Size),
            Self::Table(table) => {
                let energies = free.cells().map(|cell| table[cell.row * case.cols() + cell.col]);
                check_table(case, &free, &energies.collect::<Vec<u16>>())
                    .map(|()| Answer::Impossible)
            }
            Self::FreeTable(table) => check_table(case, &free, table).map(|()| Answer::Impossible),
        }
    }

    /// What it shows once it is checked, in words.
    pub(crate) fn reason(&self) -> &'static str {
        match self {
            Self::Route(_) => "a checked route reaches the target",
            Self::Table(_) | Self::FreeTable(_) => {
                "a checked table of energies leaves the target out"
            }
        }
    }
}

/// Row by row, a bit for each cell that is free, in words of 64 columns.
struct Free(Vec<Vec<u64>>);

impl Free {
    fn of(case: &Case) -> Self {
        let (start, target, cols) = (case.start(), case.target(), case.cols());
        let numbers = [case.rows(), cols, start.row, start.col, target.row, target.col];
        let mut x: u32 =
            numbers.iter().zip(1..).map(|(&number, weight)| number as u32 * weight).sum();
        let open_word = |left: usize| u64::MAX >> (left + 64).saturating_sub(cols);
        let mut free = Self(vec![(0..cols).step_by(64).map(open_word).collect(); case.rows()]);
        for patch in case.patches() {
            for row in &mut free.0[patch.top..=patch.bottom] {
                let words = row.iter_mut().zip((0..=patch.right).step_by(64));
                for (word, left) in words.skip(patch.left / 64) {
                    for col in patch.left.max(left)..(patch.right + 1).min(left + 64) {
                        x = x.wrapping_mul(1_103_515_245).wrapping_add(12_345);
                        let is_free = x & 0x7FFF_FFFF >= patch.threshold;
                        *word = *word & !(1 << (col % 64)) | u64::from(is_free) << (col % 64);
                    }
                }
            }
        }
        for end in [start, target] {
            free.0[end.row][end.col / 64] |= 1 << (end.col % 64);
        }
        free
    }

    /// False for a cell off the board.
    fn contains(&self, cell: Cell) -> bool {
        let word = self.0.get(cell.row).and_then(|row| row.get(cell.col / 64));
        word.is_some_and(|word| word >> (cell.col % 64) & 1 == 1)
    }

    /// Row by row.
    fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.0.len()).flat_map(|row| self.in_row(row))
    }

    fn in_row(&self, row: usize) -> impl Iterator<Item = Cell> {
        (0..self.0[row].len()).flat_map(move |index| self.in_word(row, index))
    }

    /// The free cells in one word of a row, from left to right.
    fn in_word(&self, row: usize, index: usize) -> impl Iterator<Item = Cell> {
        let words = successors(Some(self.0[row][index]), |word| Some(word & word.wrapping_sub(1)));
        let lowest = move |word: u64| Cell::new(row, 64 * index + word.trailing_zeros() as usize);
        words.take_while(|&word| word != 0).map(lowest)
    }
}

fn check_route(case: &Case, free: &Free, route: &[Cell]) -> Result<(), Flaw> {
    if route.first() != Some(&case.start()) || route.last() != Some(&case.target()) {
        return Err(Flaw::Ends);
    }
    let mut energy = case.energy();
    for (&from, &to) in route.iter().zip(&route[1..]) {
        if !free.contains(to) {
            return Err(Flaw::NotFree(to));
        }
        let jump = from.line_distance(to).filter(|length| (1..=energy).contains(length));
        energy = jump.ok_or(Flaw::Jump(from, to))?;
    }
    Ok(())
}

/// The table has an energy for each free cell, row by row.
fn check_table(case: &Case, free: &Free, table: &[u16]) -> Result<(), Flaw> {
    let (mut rest, mut rows) = (table, Vec::new());
    for words in &free.0 {
        let count = words.iter().map(|word| word.count_ones() as usize).sum();
        rows.push(rest.split_off(..count).ok_or(Flaw::Size)?);
    }
    if !rest.is_empty() {
        return Err(Flaw::Size);
    }
    let stops = |row: usize| {
        free.in_row(row).zip(rows[row]).map(|(cell, &energy)| (cell.col, usize::from(energy)))
    };
    let energy = |cell: Cell| {
        stops(cell.row).find(|&(col, _)| col == cell.col).map_or(0, |(_, energy)| energy)
    };
    if energy(case.start()) < case.energy() {
        return Err(Flaw::Start);
    }
    if energy(case.target()) > 0 {
        return Err(Flaw::Target);
    }
    let mut lines = vec![Vec::new(); 64];
    for row in 0..case.rows() {
        lines[0].extend(stops(row));
        check_line(&mut lines[0], |col| Cell::new(row, col))?;
    }
    // One pass down the rows gathers 64 columns. A pass for each would miss the cache at every cell.
    for index in 0..case.cols().div_ceil(64) {
        for (row, energies) in rows.iter_mut().enumerate() {
            for cell in free.in_word(row, index) {
                let &energy =
                    energies.split_off_first().expect("the row has one for each free cell");
                lines[cell.col % 64].push((row, energy.into()));
            }
        }
        for (line, col) in lines.iter_mut().zip(64 * index..) {
            check_line(line, |row| Cell::new(row, col))?;
        }
    }
    Ok(())
}

/// A free cell of a line: its place along the line, and its energy.
type Stop = (usize, usize);

/// Checks the jumps along one line, one way and then the other, and empties it. Only the longest
/// jump onto each cell matters, and a cell that falls short of one cell falls short of all later ones.
fn check_line(stops: &mut Vec<Stop>, cell: impl Fn(usize) -> Cell) -> Result<(), Flaw> {
    for _way in 0..2 {
        let mut first = 0;
        for &(to, energy) in stops.iter() {
            while stops[first].0.abs_diff(to) > stops[first].1 {
                first += 1;
            }
            let from = stops[first].0;
            if energy < from.abs_diff(to) {
                return Err(Flaw::Missed(cell(from), cell(to)));
            }
        }
        stops.reverse();
    }
    stops.clear();
    Ok(())
}
