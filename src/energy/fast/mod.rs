//! The optimised solver.
//!
//! **Why it is right.** Energy only falls, so a route is a sequence of jumps whose lengths never grow, and any jump can
//! be made in reverse. Split the lengths `E…1` at any `k`. A route exists exactly if some cell is reached both from the
//! start with the lengths above `k`, taken in falling order, and from the target with the other lengths, taken in
//! rising order.
//!
//! ```text
//!   start ── E, E−1, …, k+1 ──▶ ● ◀── k, …, 2, 1 ── target
//! ```
//!
//! **Why it is quick.** The search is bidirectional, and `k` is not chosen in advance. Of its two *sides* (the cells
//! reached from the start, and those reached from the target), the side that has done less work goes on, even in the
//! middle of a length. On a hard board one side is nearly always small. A side has *finished* a length
//! (`SweepOutcome::Closed` in the code) once no jump of that length leads from it to a new free cell.
//!
//! Read the files in this order:
//!
//! - `board.rs` and `tiles.rs`: a set of cells as a bitboard, and its *summary*, with one bit per tile of 512 cells.
//! - `walls.rs`: generates the walls, 64 cells at a time.
//! - `sweep.rs`: one side of the search, which grows 512 cells at a time.
//! - `search.rs`: the two sides together.
//! - `lines.rs`: skips the search where no energy can work.
//! - `shadow.rs`: ends the search where the energy that is left is too little.
//! - `gaps.rs`: skips the lengths that are too short to cross a wide gap.
//! - `record.rs` and `route.rs`: recover a route from a few bits per cell, and shorten it.
//! - `table.rs`: keeps an energy for each free cell, as a proof of Impossible.
//! - `tuning.rs`: the limits that the bench can vary.

mod board;
mod gaps;
mod lines;
mod record;
mod route;
mod search;
mod shadow;
mod sweep;
mod table;
mod tiles;
mod tuning;
pub(super) mod walls;

use fearless_simd::dispatch;

use self::board::Board;
use self::search::Search;
use self::sweep::{Recording, SearchContext};
pub(super) use self::tuning::Tuning;
use super::case::{Answer, Case, Limits};
use super::certificate::Certificate;
use crate::grid::Cell;

/// Whether the target can be reached.
pub fn solve(case: &Case) -> Answer {
    Tuning::usual().solve(case)
}

/// The least starting energy that reaches the target, or `None` if no energy does. The energy in `case` is ignored.
pub fn least_energy(case: &Case) -> Option<usize> {
    Tuning::usual().least_energy(case)
}

/// The cells that the walker stands on, in order from start to target, or `None` if the case is Impossible.
pub fn route(case: &Case) -> Option<Vec<Cell>> {
    Tuning::usual().route(case, layout(case))
}

/// A route or a table that proves the answer to [`Certificate::check`].
pub fn certificate(case: &Case) -> Certificate {
    Tuning::usual().certificate(case)
}

/// For each cell, row by row, the most energy with which the walker can stand on it, or 0 if the walker cannot reach
/// it. `case` must be Impossible.
pub(crate) fn energies(case: &Case) -> Vec<u16> {
    Tuning::usual().search(case, layout(case)).exact_table(case.energy)
}

/// Generates the walls of `case` from its patches.
#[doc(hidden)]
pub fn layout(case: &Case) -> Layout {
    Tuning::usual().layout(case)
}

/// Which cells of a case are walls.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Layout(Board);

impl Layout {
    /// True for a wall, and for a cell off the board.
    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        cell.row >= self.0.shape.rows || cell.col >= self.0.shape.cols || !self.0.contains(cell)
    }
}

/// The solver's entry points, run with this tuning. The public functions above call them with the usual tuning.
impl Tuning {
    pub(super) fn solve(self, case: &Case) -> Answer {
        let layout = self.layout(case);
        let meets = |layout: Layout| self.search(case, layout).meet(case.energy, 1).is_ok();
        (case.start == case.target || !self.is_hopeless(case, &layout) && meets(layout)).into()
    }

    pub(super) fn least_energy(self, case: &Case) -> Option<usize> {
        if case.start == case.target {
            return Some(1);
        }
        let layout = self.layout(case);
        if self.is_hopeless(case, &layout) {
            None
        } else {
            self.search(case, layout).least_energy()
        }
    }

    pub(super) fn certificate(self, case: &Case) -> Certificate {
        if let Some(route) = self.route(case, self.layout(case)) {
            return Certificate::Route(route);
        }
        // `route` consumed the first layout. Generating the walls again costs less than keeping a second copy during
        // the search.
        let layout = self.layout(case);
        if case.cells() <= self.whole_table_cells {
            return Certificate::Table(self.search(case, layout).exact_table(case.energy));
        }
        Certificate::FreeTable(match self.rows_apart(case, &layout) {
            Some(linked) => table::of_linked_rows(&layout.0, &linked, case.max_energy()),
            None => self.search(case, layout).free_table(case.energy),
        })
    }

    pub(super) fn layout(self, case: &Case) -> Layout {
        Layout(walls::free_cells(self, case))
    }

    /// The walls that `case` would have if the random number generator began at `seed`, in place of the value that the
    /// rules give.
    pub(super) fn layout_from(self, case: &Case, seed: u32) -> Layout {
        Layout(walls::free_cells_from(self, case, seed))
    }

    /// A shortened route from start to target, or `None` if the case is Impossible. `layout` must be the walls of
    /// `case`.
    pub(super) fn route(self, case: &Case, layout: Layout) -> Option<Vec<Cell>> {
        if case.start == case.target {
            return Some(vec![case.start]);
        }
        if self.is_hopeless(case, &layout) {
            return None;
        }
        let route = self.search(case, layout).route(case.energy)?;
        Some(route::shorten(&route, case.energy, self.shortcuts))
    }

    fn search(self, case: &Case, Layout(free): Layout) -> Search {
        let beyond = case.cells().saturating_sub(Limits::Contest.side().pow(2));
        let list_limit = self.list_limit * (1 + beyond / 1_000_000);
        Search::new(
            SearchContext { tuning: Self { list_limit, ..self }, free, recording: Recording::None },
            case,
        )
    }

    /// Whether the quick test in `lines.rs` shows that no energy at all reaches the target.
    fn is_hopeless(self, case: &Case, layout: &Layout) -> bool {
        self.rows_apart(case, layout).is_some()
    }

    fn rows_apart(self, case: &Case, Layout(free): &Layout) -> Option<Vec<u64>> {
        let rounds = self.line_rounds;
        dispatch!(self.level, _ => lines::rows_apart(free, case.start, case.target, rounds))
    }
}
