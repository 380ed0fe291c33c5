//! The fast solver's adjustable limits. They change its speed and may change which route or table it gives, but never
//! the answer. The bench varies them, so that small cases reach every path of the code.

use fearless_simd::Level;

use crate::tuning::{Pick, usual};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub level: Level,
    /// The most reached cells that a side of the search keeps in a list and tries one by one. With more, it uses its
    /// summary of tiles to find where jumps may land. Past the contest's size the limit grows by this much for each
    /// further million cells, since the summary leads to ever more tiles being visited in vain.
    pub list_limit: usize,
    /// The work that is counted for visiting one tile. One unit is the work of trying one listed cell or one word of
    /// the summary of tiles.
    pub visit_cost: usize,
    /// The most rounds that `lines::rows_apart` spends on showing that no energy can work. A round reads the board
    /// twice. Boards that need more rounds are sparse, and so are cheap to search anyway.
    pub line_rounds: usize,
    /// How much work a side of the search does before it first scans the board for lengths to skip (see `gaps.rs`). The
    /// unit is a sixteenth of the board's count of words, so 16 means one unit of work per word.
    pub first_look: usize,
    /// Working out which cell draws a given random value takes about as long as generating this many cells. So a patch
    /// in which `n` values leave a cell free is built from those values if it has at least `n * cells_per_value` cells.
    pub cells_per_value: usize,
    /// If the part of a patch that lies in one strip is at most this many columns wide, its walls are generated with
    /// one vector of 16 lanes, not four.
    pub narrow_piece: usize,
    /// How many cells `route::shorten` tries as shortcuts from a cell, in each direction. Trying all would take time
    /// quadratic in the route's length, and shortcuts only make the route easier to read.
    pub shortcuts: usize,
    /// A test of `Sweep::restart`, which 0 turns off. Otherwise, before a table of energies is made, the search is run
    /// with `false_start / 8` of the energy and then restarted. Any state that the restart fails to clear then shows in
    /// any cell of the table, and not only on a route.
    pub false_start: usize,
    /// An Impossible board of at most this many cells gets a `Certificate::Table`, with the exact energy of every cell,
    /// which is the easiest to read. A larger board gets a `Certificate::FreeTable`.
    pub whole_table_cells: usize,
}

impl Tuning {
    pub fn usual() -> Self {
        Self::new(&mut usual)
    }

    pub fn new(pick: Pick<'_>) -> Self {
        Self {
            level: Level::new(),
            list_limit: pick("list-limit", 256, 0..=1_000),
            visit_cost: pick("visit-cost", 3, 0..=10_000),
            line_rounds: pick("line-rounds", 4, 0..=16),
            cells_per_value: pick("cells-per-value", 1_000, 32..=1_000_000),
            narrow_piece: pick("narrow-piece", 16, 0..=16),
            shortcuts: pick("shortcuts", 16, 0..=64),
            false_start: pick("false-start", 0, 1..=12),
            whole_table_cells: pick("whole-table-cells", 4_000_000, 0..=64),
            first_look: pick("first-look", 16, 0..=16),
        }
    }
}
