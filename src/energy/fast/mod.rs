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

mod board;
mod lines;
mod route;
mod search;
mod shadow;
mod sweep;
mod tiles;
mod walls;

use fearless_simd::{Level, dispatch};

use self::board::Board;
use self::search::{Meeting, Search};
use self::sweep::Field;
use super::case::{Answer, Case};
use super::certificate::Certificate;
use crate::gather::gather;
use crate::grid::Cell;

/// Whether the target can be reached.
pub fn solve(case: &Case) -> Answer {
    let layout = layout(case);
    let possible = case.start == case.target
        || !is_hopeless(&layout, case) && search(layout, case).meet(case.energy).is_some();
    possible.into()
}

/// The least energy that reaches the target, or `None` if none does. The case's own is ignored.
pub fn least_energy(case: &Case) -> Option<usize> {
    if case.start == case.target {
        return Some(1);
    }
    let layout = layout(case);
    if is_hopeless(&layout, case) { None } else { search(layout, case).least_energy() }
}

/// The cells stood on from start to target, or `None` if the case is Impossible.
pub fn route(case: &Case) -> Option<Vec<Cell>> {
    route_on(case, layout(case))
}

/// A route or a table that proves the answer to [`Certificate::check`].
pub fn certificate(case: &Case) -> Certificate {
    let layout = layout(case);
    match route_on(case, layout.clone()) {
        Some(route) => Certificate::Route(route),
        None => Certificate::Table(search(layout, case).table(case.energy)),
    }
}

/// The generated board.
pub fn layout(case: &Case) -> Layout {
    Tuning::best().layout(case)
}

/// Which cells of a case are walls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout(Board);

impl Layout {
    /// True for a wall, and for a cell off the board.
    pub fn is_wall(&self, cell: Cell) -> bool {
        cell.row >= self.0.shape.rows || cell.col >= self.0.shape.cols || !self.0.contains(cell)
    }
}

/// The choices that change speed and never the result. The bench tries each of them alone.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    level: Level,
    list_limit: usize,
}

impl Tuning {
    fn best() -> Self {
        Self { level: Level::new(), list_limit: 256 }
    }

    /// One tuning for each vector level that this processor has. They list no cells, so that even
    /// the smallest case goes through the summaries.
    pub fn each_level() -> Vec<(&'static str, Self)> {
        let mut levels = vec![("portable", Some(Level::fallback()))];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend([
            ("sse2", Level::new().as_sse2().map(Level::Sse2)),
            ("sse4.2", Level::new().as_sse4_2().map(Level::Sse4_2)),
            ("avx2", Level::new().as_avx2().map(Level::Avx2)),
            ("avx512", Level::new().as_avx512().map(Level::Avx512)),
        ]);
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        levels.push(("native", Some(Level::new())));
        let tuning = |level: Level| Self { level, list_limit: 0 };
        gather(levels.into_iter().filter_map(|(name, level)| Some((name, tuning(level?)))))
    }

    pub fn layout(self, case: &Case) -> Layout {
        Layout(walls::free_cells(self.level, case))
    }

    /// The route on the case's own layout.
    pub fn route(self, case: &Case, layout: Layout) -> Option<Vec<Cell>> {
        if case.start == case.target {
            return Some(vec![case.start]);
        }
        let mut search = Search::new(self.field(layout).recording(), case);
        let Meeting { cell, side, length } = search.meet(case.energy)?;
        let Search { field: Field { lengths: mut table, .. }, sweeps, .. } = search;
        let mut lengths = [table[cell.row * case.cols + cell.col]; 2];
        lengths[side] = length as u16;
        let [mut route, rest] =
            [0, 1].map(|side| route::trace(&sweeps[side], &mut table, cell, lengths[side]));
        route.reverse();
        route.extend(&rest[1..]);
        Some(route::shorten(&route, case.energy))
    }

    fn field(self, Layout(free): Layout) -> Field {
        let Self { level, list_limit } = self;
        Field { level, free, list_limit, lengths: Vec::new() }
    }
}

fn search(layout: Layout, case: &Case) -> Search {
    Search::new(Tuning::best().field(layout), case)
}

fn route_on(case: &Case, layout: Layout) -> Option<Vec<Cell>> {
    if is_hopeless(&layout, case) { None } else { Tuning::best().route(case, layout) }
}

fn is_hopeless(Layout(free): &Layout, case: &Case) -> bool {
    dispatch!(Tuning::best().level, _ => lines::are_unlinked(free, case.start, case.target))
}
