//! The optimised solver.
//!
//! **Why it is right.** Energy only falls, so a route is a run of jumps whose lengths never grow,
//! and jumps of one length can be undone. Cut the lengths `E…1` anywhere. The cells that the start
//! reaches with the long ones, taken in falling order, must then meet the cells that the target
//! reaches with the short ones, taken in rising order.
//!
//! ```text
//!   start ── E, E−1, …, k+1 ──▶ ● ◀── k, …, 2, 1 ── target
//! ```
//!
//! **Why it is quick.** The cut is not chosen in advance: the side that has worked less goes on,
//! even in the middle of a length, and on a hard board one side is nearly always small (`search`).
//! Walls are drawn 64 at a time (`walls`) and sides grow 512 cells at a time (`sweep`). The search is
//! skipped where no energy can work (`lines`), and ends where the rest is too little (`shadow`).
//! It skips lengths that fall short of a wide gap (`gaps`). For a route it keeps a few bits a cell (`record`),
//! and for a proof of Impossible an energy for each free cell (`table`).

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
use self::sweep::{Field, Notes};
pub(super) use self::tuning::Tuning;
use super::case::{Answer, Case, Limits};
use super::certificate::Certificate;
use crate::grid::Cell;

/// Whether the target can be reached.
pub fn solve(case: &Case) -> Answer {
    Tuning::usual().solve(case)
}

/// The least energy that reaches the target, or `None` if none does. The case's own is ignored.
pub fn least_energy(case: &Case) -> Option<usize> {
    Tuning::usual().least_energy(case)
}

/// The cells stood on from start to target, or `None` if the case is Impossible.
pub fn route(case: &Case) -> Option<Vec<Cell>> {
    Tuning::usual().route(case, layout(case))
}

/// A route or a table that proves the answer to [`Certificate::check`].
pub fn certificate(case: &Case) -> Certificate {
    Tuning::usual().certificate(case)
}

/// For an Impossible case, the most energy with which each cell can be stood on, row by row, or 0 for none.
pub(crate) fn energies(case: &Case) -> Vec<u16> {
    Tuning::usual().search(case, layout(case)).exact_table(case.energy)
}

/// The generated board.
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

/// The entry points above, for any tuning.
impl Tuning {
    pub(super) fn solve(self, case: &Case) -> Answer {
        let layout = self.layout(case);
        let meets = |layout: Layout| self.search(case, layout).meet(case.energy).is_ok();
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
        // To draw the walls again takes less than to keep a second copy through the search.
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

    /// The layout that the case would have if its draws began from another seed.
    pub(super) fn layout_from(self, case: &Case, seed: u32) -> Layout {
        Layout(walls::free_cells_from(self, case, seed))
    }

    /// The route on the case's own layout.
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
        Search::new(Field { tuning: Self { list_limit, ..self }, free, notes: Notes::None }, case)
    }

    fn is_hopeless(self, case: &Case, layout: &Layout) -> bool {
        self.rows_apart(case, layout).is_some()
    }

    fn rows_apart(self, case: &Case, Layout(free): &Layout) -> Option<Vec<u64>> {
        let rounds = self.line_rounds;
        dispatch!(self.level, _ => lines::rows_apart(free, case.start, case.target, rounds))
    }
}
