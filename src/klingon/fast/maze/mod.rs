//! Branch and bound for cities with walls, such as mazes.
//!
//! A *wall* is a value that stands on many cells, and so is used once at most. Merge all the cells of each wall
//! into one vertex, which is next to every cell that any of them is next to:
//!
//! ```text
//!   a b c d        a───b───c───d
//!   # # # e         ╲  │  ╱    │
//!   i h g f            # ───── e       # is next to f, g, h and i too
//! ```
//!
//! **Why it is right.** Every walk is a path of that graph, so the longest path gives an upper bound. That path may be
//! no walk: it can enter a wall at one cell and leave by another (a *jump*), or repeat some other value. The search
//! then *splits* the cells of that value in two halves. A walk stands on one of those cells at most, so it survives in
//! the city that keeps only the first half, or in the city that keeps only the second. Once the value has one cell
//! left, no path can jump through it or repeat it.
//!
//! **Why it is quick.** Without its walls a maze is nearly a tree, so dynamic programming finds the longest path in
//! time near to the city's size. A few splits bring both ends of each jump through a wall close together, and the
//! bound is then nearly exact. After a split, only the tables near the cells that have gone are made again.
//!
//! Read `plan.rs` for the order in which the city is put together, `patterns.rs` and `tables.rs` for the dynamic
//! program, `graph.rs` for the bound, and `search.rs` for the splits. This file enters the search in a race.

mod graph;
mod patterns;
mod plan;
mod search;
mod tables;

use std::sync::{Arc, Mutex};

use self::search::Branch;
pub(in crate::klingon) use self::search::{Event, MazeSearch, Split};
use super::grid::Grid;
use super::race::{Effort, Race, Racer, Slice};
use super::tuning::Tuning;
use crate::lock::lock;

/// The effort (roughly nanoseconds), for each place of the grid, of making the `DecompositionPlan` for the dynamic
/// program.
pub(super) const PLACE_EFFORT: Effort = 200;
/// The most maze searchers in one race. Each makes its own tables, so more would mostly repeat each other's work, and
/// take memory.
const MOST_SEARCHERS: usize = 4;
/// The effort that a searcher is charged when it finds no branch to take, so that the scheduler gives the thread to
/// other engines meanwhile.
const IDLE_EFFORT: Effort = 20_000;
/// A city counts as a maze only if at least `1 / CELLS_PER_WALL_CELL` of its cells are wall cells.
const CELLS_PER_WALL_CELL: usize = 4;
/// A city counts as a maze only if, without its walls, it has at least this many cells for each loop, and as many for
/// each repeat of a value. A city of open rooms has more loops than that.
const CELLS_PER_LOOP: usize = 16;

/// Whether the city looks like a maze, so that this engine is worth running: it has many wall cells, and without them
/// it is nearly a forest in which few values repeat.
pub(super) fn suits(grid: &Grid, tuning: &Tuning) -> bool {
    let walls = plan::walls(grid, tuning);
    let is_inner = |&place: &usize| !walls.contains(&grid.value(place));
    let inner = || grid.places().filter(is_inner);
    let steps =
        inner().flat_map(|place| grid.steps(place).filter(move |&to| to > place)).filter(is_inner);
    let cells = inner().count();
    let (loops, repeats) =
        (steps.count().saturating_sub(cells), cells + walls.len() - grid.values());
    CELLS_PER_WALL_CELL * (grid.cells() - cells) >= grid.cells()
        && CELLS_PER_LOOP * loops.max(repeats) <= cells
}

/// Whether the dynamic program can handle the city at all: it has few enough loops for a `DecompositionPlan` to be
/// found.
pub(super) fn fits(grid: &Grid, tuning: &Tuning) -> bool {
    plan::DecompositionPlan::new(grid, tuning).is_some()
}

/// Returns `MOST_SEARCHERS` maze searchers, which divide the branches of one search among themselves.
pub(super) fn racers<'a>(race: &'a Race<'a>) -> impl Iterator<Item = Box<dyn Racer + 'a>> {
    let pass = Arc::new(Mutex::new(SearchPass::new(race.bound())));
    std::iter::repeat_n(pass, MOST_SEARCHERS)
        .map(move |pass| Box::new(MazeSearcher { race, pass, search: None, is_busy: false }) as _)
}

/// One search of the whole city, which all the searchers share. A race has two passes. The first asks for a walk as
/// long as the race's upper bound, and mostly just brings that bound down. The second asks for any walk that beats the
/// longest so far. More passes between those two gain nothing.
struct SearchPass {
    /// The least length of walk, in cells, that the pass looks for. It is 0 in the second pass, where only the best
    /// walk so far sets the target.
    target: usize,
    /// The highest upper bound among the branches that the pass has closed for being below the target.
    highest_closed: usize,
    /// A branch that waits for the next searcher to be free.
    spare: Option<Branch>,
    /// How many searchers are at work on a branch.
    busy: usize,
}

impl SearchPass {
    fn new(target: usize) -> Self {
        Self { target, highest_closed: 0, spare: Some(Branch::default()), busy: 0 }
    }
}

/// One maze searcher, as an engine in the race.
struct MazeSearcher<'a> {
    race: &'a Race<'a>,
    pass: Arc<Mutex<SearchPass>>,
    /// This searcher's own search and tables. They are made in its first slice, since most cities are settled before
    /// that.
    search: Option<MazeSearch>,
    is_busy: bool,
}

impl Racer for MazeSearcher<'_> {
    fn step(&mut self) -> Slice {
        let race = self.race;
        let Some(search) = &mut self.search else {
            self.search = MazeSearch::in_grid(race.grid.clone(), &race.tuning);
            let slice = Slice::of(race.grid.size() as Effort * PLACE_EFFORT);
            return Slice { is_last: self.search.is_none(), ..slice };
        };
        let mut pass = lock(&self.pass);
        if !self.is_busy {
            let Some(branch) = pass.spare.take() else { return Slice::of(IDLE_EFFORT) };
            search.begin(branch);
            (self.is_busy, pass.busy) = (true, pass.busy + 1);
        }
        let (target, before) = (pass.target.max(race.length() + 1), search.effort());
        drop(pass);

        let event = search.advance(target);
        let mut pass = lock(&self.pass);
        match event {
            Event::Working => {}
            Event::Split(_) => _ = pass.spare.get_or_insert_with(|| search.give_away()),
            Event::Closed(bound) => pass.highest_closed = pass.highest_closed.max(bound),
            Event::Walk(walk) => race.keep(walk),
            Event::Finished => (self.is_busy, pass.busy) = (false, pass.busy - 1),
        }
        if pass.busy == 0 && pass.spare.is_none() {
            race.rule_out(pass.highest_closed.max(race.length()) + 1);
            *pass = SearchPass::new(0);
        }
        // Every slice counts as progress, since in a maze no other engine is likely to finish first.
        Slice { is_progress: true, ..Slice::of(search.effort() - before) }
    }
}
