//! The choices that change speed and never the result.

use fearless_simd::Level;

use crate::tuning::{Pick, usual};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub level: Level,
    /// How many reached cells a side lists before it turns to its summary. Past the contest's size it
    /// lists as many again for each million cells, since the summary leads to ever more visits in vain.
    pub list_limit: usize,
    /// What a visit costs, in units of trying one listed cell or one summary word.
    pub visit_cost: usize,
    /// A round of linking lines reads the board twice. Boards that need more rounds are sparse, and
    /// cheap to sweep.
    pub line_rounds: usize,
    /// The work after which a side first looks for a gap round itself, in sixteenths of the board's words.
    pub first_look: usize,
    /// Finding the draw that gives one value takes about as long as drawing this many cells.
    pub cells_per_value: usize,
    /// A piece of a patch that is no wider is drawn in one vector, which has 16 lanes.
    pub narrow_piece: usize,
    /// How many shortcuts are tried from a cell in each direction. To try all would take time in the
    /// square of the route, and they only make it read better.
    pub shortcuts: usize,
    /// Unless it is 0, a table is made by a search that has first probed so many eighths of the energy and
    /// been restarted. Whatever a restart leaves behind then shows in any cell, and not only on a route.
    pub false_start: usize,
    /// A board with no more cells gets the table that is easiest to read, with the exact energy of every cell.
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
