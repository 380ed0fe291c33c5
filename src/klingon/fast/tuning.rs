//! The fast solver's limits and thresholds. They change its speed, and never its answer.

use fearless_simd::Level;

use super::race::Effort;
use crate::klingon::sat;
use crate::tuning::{Pick, usual};
use crate::vectors;

/// The most cells in a loop that annealing can move elsewhere in its walk. It is the size of the buffer for the loop.
pub(super) const LOOP_ROOM: usize = 24;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The effort (roughly nanoseconds) that the calling thread spends alone before more threads are started. Most
    /// cities are settled within it, which is sooner than a thread could start.
    pub solo_effort: Effort,
    /// The least number of instances of each engine that can have several: pruned search, the SAT prover, maze search
    /// and annealing. With more threads than this, the count of threads is used.
    pub runners: usize,
    /// 0 for the usual schedule. Any other number seeds a random order of the engines' slices, which replaces the
    /// schedule with all its credits, waits and paces. One thread then interleaves the engines as several might have,
    /// and several threads take turns.
    pub order: u64,

    /// How many steps of a walk plain search tries in one slice.
    pub plain_slice_steps: u64,
    /// The most levels of recursion in plain search. Deeper steps are put off to an explicit stack. In an unoptimised
    /// build each level takes a kilobyte of the call stack.
    pub plain_levels: usize,
    /// The width in bits of plain search's sets of values, a power of two. A city with more values than this is
    /// searched without the cache of visited states.
    pub plain_set_bits: usize,
    /// The entries in plain search's cache of visited states, for each place of the grid, up to a fixed limit.
    pub plain_slots_per_place: usize,

    /// The SIMD instruction set that pruned search uses.
    pub pruned_level: Level,
    /// How many nodes pruned search tries in one slice. They take a few tenths of a millisecond, so that a quicker
    /// engine soon gets the thread.
    pub pruned_slice_nodes: u64,
    /// Into how many shares of work pruned search divides the walks through one anchor, a cell that it grows walks
    /// from.
    pub pruned_hands: usize,
    /// The length, in cells, at which partial walks are dealt out in rotation to those shares. Every share repeats the
    /// search of the shorter partial walks, of which there are a few dozen.
    pub pruned_dealt_length: usize,
    /// The fewest 64-bit words in pruned search's bit sets of cells, however small the city is.
    pub pruned_least_words: usize,
    /// The total effort of all engines after which pruned search first estimates the size of its search tree. Making
    /// the estimate costs a hundredth of this effort.
    pub pruned_first_forecast: Effort,

    /// The largest grid, in places (cells and frame), on which SAT is tried. A larger grid's formula takes long to
    /// write, and far too long to refute.
    pub sat_most_places: usize,
    /// How many conflicts the SAT solver may meet in one slice.
    pub sat_slice_conflicts: usize,
    /// The count of conflicts after which the SAT solver first deletes learnt clauses.
    pub sat_first_thinning: usize,
    /// A cardinality constraint counts up to this many literals with a clause for each subset of them. It splits a
    /// longer list in halves.
    pub sat_most_listed: usize,
    /// The length, in cells, of the longest cycle of steps that the formula forbids from the outset. Longer cycles are
    /// forbidden when they turn up in a model.
    pub sat_short_loop: usize,
    /// "At most one of these literals" is encoded with a clause for each pair if there are up to this many literals,
    /// and with a counter if there are more.
    pub sat_most_paired: usize,
    /// A SAT prover passes a learnt clause to the other provers if its LBD (glue) is at most this. Limits from 4 to 7
    /// are equally quick.
    pub sat_shared_glue: u32,
    /// The fewest cells in a zone, when a city is cut into zones to divide the SAT provers' work. Smaller zones would
    /// cost more to begin than to refute.
    pub zone_cells: usize,
    /// The most zones that a city is cut into. Five make 15 pairs of zones, which is plenty of work for two threads. On
    /// one thread, eight zones are no quicker than four.
    pub most_zones: usize,

    /// The fewest cells that a value needs for maze search to treat it as a wall, which means to merge its cells into
    /// one vertex. A value with fewer cells costs less unmerged.
    pub maze_wall_cells: usize,
    /// The most vertices that a subgraph in maze search's dynamic program may share with the rest of the graph. This
    /// limits the treewidth of the cities that the search accepts.
    pub maze_slots: usize,
    /// Maze search caches the tables that are out of use, in case they come up again. The cache is emptied once they
    /// have more than this many rows, of 8 bytes each.
    pub maze_spare_rows: usize,
    /// The effort (roughly nanoseconds) after which maze search pauses the making of tables and ends its slice.
    pub maze_slice_effort: Effort,

    /// The budget (roughly nanoseconds) for the first search of each region that `divide` cuts out. It is enough to
    /// settle a room of thirty values.
    pub region_first_effort: Effort,
    /// The size, in sixths of the city's cells, from which a region is not searched by itself. Searching so large a
    /// region would only repeat the other engines' work.
    pub region_sixths: usize,
    /// The most cells that all the windows of `windows.rs` may have together, as a multiple of the city's cells. Beyond
    /// that, the windows are no quicker to search than the whole city.
    pub window_coverings: usize,

    /// The count of distinct values from which a roomy city (one with many cells for each value) is annealed with the
    /// `ROAM` schedule alone, and not with `SETTLE` and `ROAM` alternately.
    pub anneal_roam_values: usize,
    /// The count of distinct values from which annealing uses the `STRICT` schedule, which allows no repeated value.
    pub anneal_strict_values: usize,
    /// The rounds (temperature steps) in annealing's first run from hot to cold. Each later run has a third more.
    pub anneal_first_rounds: usize,
    /// The fraction of a run from hot to cold after which annealing shortens its path until no value repeats.
    pub anneal_cut: f32,
    /// The most cells in a loop that annealing moves elsewhere in its path. At most `LOOP_ROOM`.
    pub anneal_loop: usize,
    /// The length of path, in cells, up to which annealing makes every rotation that it draws. A rotation takes time
    /// proportional to the length, so a longer path makes one with a chance of about `this / length`.
    pub anneal_rotation_length: usize,
    /// Within a slice, annealing reports a walk only if it is longer than `best + best / this`. Copying out a very long
    /// walk after every gain would take more time than finding it.
    pub anneal_cells_per_gain: usize,
}

impl Tuning {
    pub fn usual() -> Self {
        Self::new(&mut usual)
    }

    /// Asks `pick` for each limit, giving the limit's name, its usual value and the range in which the bench varies it.
    pub fn new(pick: Pick<'_>) -> Self {
        let levels = vectors::levels();
        let level = (levels.len() - 1).saturating_sub(pick("pruned-levels-down", 0, 1..=4));
        Self {
            solo_effort: pick("solo-effort", 100_000, 0..=100_000) as Effort,
            runners: pick("runners", 1, 2..=4),
            order: pick("order", 0, 1..=1_000_000) as u64,
            plain_slice_steps: pick("plain-slice-steps", 2_000, 1..=10_000) as u64,
            plain_levels: pick("plain-levels", 100, 1..=200),
            plain_set_bits: 1 << pick("plain-set-bits-log", 6, 1..=5),
            plain_slots_per_place: pick("plain-slots-per-place", 8, 0..=32),
            pruned_level: levels[level].1,
            pruned_slice_nodes: pick("pruned-slice-nodes", 1_000, 1..=10_000) as u64,
            pruned_hands: pick("pruned-hands", 8, 1..=8),
            pruned_dealt_length: pick("pruned-dealt-length", 6, 1..=8),
            pruned_least_words: pick("pruned-least-words", 2, 3..=8),
            pruned_first_forecast: pick("pruned-first-forecast", 200_000_000, 10_000..=10_000_000)
                as Effort,
            sat_most_places: pick("sat-most-places", 2_700, 500..=5_000),
            sat_slice_conflicts: pick("sat-slice-conflicts", sat::RESTART, 1..=200),
            sat_first_thinning: pick("sat-first-thinning", sat::FIRST_THINNING, 1..=300),
            sat_most_listed: pick("sat-most-listed", 5, 0..=6),
            sat_short_loop: pick("sat-short-loop", 8, 0..=10),
            sat_most_paired: pick("sat-most-paired", 16, 0..=32),
            sat_shared_glue: pick("sat-shared-glue", 6, 0..=30) as u32,
            zone_cells: pick("zone-cells", 24, 1..=48),
            most_zones: pick("most-zones", 5, 1..=8),
            maze_wall_cells: pick("maze-wall-cells", 8, 1..=16),
            maze_slots: pick("maze-slots", 8, 3..=8),
            maze_spare_rows: pick("maze-spare-rows", 8 << 20, 0..=100_000),
            maze_slice_effort: pick("maze-slice-effort", 500_000, 1..=500_000) as Effort,
            region_first_effort: pick("region-first-effort", 500_000, 1..=500_000) as Effort,
            region_sixths: pick("region-sixths", 4, 0..=6),
            window_coverings: pick("window-coverings", 4, 0..=64),
            anneal_roam_values: pick("anneal-roam-values", 140, 0..=1_000),
            anneal_strict_values: pick("anneal-strict-values", 500, 0..=1_000),
            anneal_first_rounds: pick("anneal-first-rounds", 100, 1..=100),
            anneal_cut: pick("anneal-cut-percent", 90, 0..=90) as f32 / 100.0,
            anneal_loop: pick("anneal-loop", LOOP_ROOM, 0..=LOOP_ROOM),
            anneal_rotation_length: pick("anneal-rotation-length", 250, 0..=1_000),
            anneal_cells_per_gain: pick("anneal-cells-per-gain", 256, 1..=1_000),
        }
    }
}
