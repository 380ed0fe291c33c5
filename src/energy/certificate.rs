//! Proofs of either answer, and their checker. The checker is a third implementation of the rules, independent of the
//! naive solver and the fast one. It even generates the walls itself.
//!
//! A route proves Possible. A table of energies proves Impossible by induction: the walker starts with no more energy
//! than its cell's entry, and the rule that a table must obey keeps that true after every jump. So the walker never
//! lands on a cell whose entry is 0, and the target is such a cell.

use std::iter::successors;

use super::case::{Answer, Case};
use crate::grid::Cell;

/// Evidence for an answer, which can be checked in time linear in the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Certificate {
    /// Proves Possible: the cells that the walker stands on, in order from start to target.
    Route(Vec<Cell>),
    /// Proves Impossible: for each cell, row by row, the most energy with which the walker may stand on it, or 0 if the
    /// walker never gets there.
    ///
    /// The start's entry must be at least `E`, and the target's must be 0. If free cells `a` and `b` are `d` apart in a
    /// row or a column, and the entry of `a` is at least `d`, then the entry of `b` must be at least `d` too.
    Table(Vec<u16>),
    /// A [`Table`](Self::Table) that has entries only for the free cells, for a board that is larger than the
    /// contest's. An entry may be higher than the energy with which the walker can really reach the cell.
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
    /// Two consecutive cells of the route are not one legal jump apart: they are the same cell, share no row or column,
    /// or are further apart than the energy that is left.
    #[error("no jump leads from {0} to {1} with the energy that is left")]
    Jump(Cell, Cell),
    /// The table has the wrong number of entries. A `Table` needs one for each cell, and a `FreeTable` one for each
    /// free cell.
    #[error("the table is not the size of the board")]
    Size,
    /// The table gives the start less than `E`.
    #[error("the table gives the start less than E")]
    Start,
    /// The table's entry for the target is not 0, so it does not rule out reaching the target.
    #[error("the table gives the target an energy")]
    Target,
    /// The table gives the first cell enough energy to jump to the second, but gives the second less than the length of
    /// that jump.
    #[error("the table leaves out the jump from {0} to {1}")]
    Missed(Cell, Cell),
}

impl Certificate {
    /// Checks this certificate against `case`. Returns the answer that it proves, or the first flaw found.
    pub fn check(&self, case: &Case) -> Result<Answer, Flaw> {
        let free = FreeBits::of(case);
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

    /// A phrase for the user that says why the answer holds, once this certificate has passed `check`.
    pub(crate) fn reason(&self) -> &'static str {
        match self {
            Self::Route(_) => "a checked route reaches the target",
            Self::Table(_) | Self::FreeTable(_) => {
                "a checked table of energies leaves the target out"
            }
        }
    }
}

/// The checker's own bitset of free cells. Cell `(row, col)` is free if bit `col % 64` of `self.0[row][col / 64]` is
/// set.
struct FreeBits(Vec<Vec<u64>>);

impl FreeBits {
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

    /// Whether `cell` is free. A cell off the board is not.
    fn contains(&self, cell: Cell) -> bool {
        let word = self.0.get(cell.row).and_then(|row| row.get(cell.col / 64));
        word.is_some_and(|word| word >> (cell.col % 64) & 1 == 1)
    }

    /// All the free cells, row by row.
    fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.0.len()).flat_map(|row| self.in_row(row))
    }

    fn in_row(&self, row: usize) -> impl Iterator<Item = Cell> {
        (0..self.0[row].len()).flat_map(move |index| self.in_word(row, index))
    }

    /// The free cells among the 64 columns of `row` that begin at column `64 * index`, from left to right.
    fn in_word(&self, row: usize, index: usize) -> impl Iterator<Item = Cell> {
        let words = successors(Some(self.0[row][index]), |word| Some(word & word.wrapping_sub(1)));
        let lowest = move |word: u64| Cell::new(row, 64 * index + word.trailing_zeros() as usize);
        words.take_while(|&word| word != 0).map(lowest)
    }
}

fn check_route(case: &Case, free: &FreeBits, route: &[Cell]) -> Result<(), Flaw> {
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

/// Checks that `table` proves `case` Impossible. `table` has one energy for each free cell, row by row, and none for
/// the walls.
fn check_table(case: &Case, free: &FreeBits, table: &[u16]) -> Result<(), Flaw> {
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
    // The columns are gathered 64 at a time, in one pass down the rows. A separate pass for each column would miss the
    // cache at every cell.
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

/// A free cell of one row or column, as (its position along that line, its energy in the table).
type Stop = (usize, usize);

/// Checks that the table allows for every jump between the `stops` of one row or column, forwards and then backwards.
/// On success it empties `stops` for reuse. `cell` converts a position on the line to a cell, for the error.
///
/// Each direction takes one pass with two pointers. Only the longest jump onto each stop matters, and a stop whose
/// energy does not reach one stop does not reach any later stop either.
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
