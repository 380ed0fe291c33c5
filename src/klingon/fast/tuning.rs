//! The choices that change speed and never the result.

use fearless_simd::Level;

use super::race::Effort;
use crate::klingon::sat;
use crate::tuning::{Pick, usual};
use crate::vectors;

/// The longest loop that annealing has room to move.
pub(super) const LOOP_ROOM: usize = 24;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// Most cities are settled within this effort, which is before a thread could start.
    pub solo_effort: Effort,
    /// How many pruned searches, provers and annealers there are, if that is more than the threads.
    pub runners: usize,
    /// Unless it is 0, the seed of an order that takes the place of the schedule's, with all its
    /// credits, waits and paces. One thread then steps the engines as several might have, and several
    /// threads take turns.
    pub order: u64,

    pub plain_slice_steps: Effort,
    /// Deeper steps are put off. In an unoptimised build each level takes a kilobyte of stack.
    pub plain_levels: usize,
    /// The bits of a set of values, which is a power of two.
    pub plain_set_bits: usize,
    pub plain_slots_per_place: usize,

    pub pruned_level: Level,
    /// A few tenths of a millisecond, so that a quicker engine soon has its turn.
    pub pruned_slice_nodes: Effort,
    /// An anchor's walks are dealt out to so many shares, once they have this length. Each share tries
    /// the shorter ones again, which are a few dozen.
    pub pruned_hands: usize,
    pub pruned_dealt_length: usize,
    /// No set of cells has fewer words.
    pub pruned_least_words: usize,
    /// The race's effort after which pruned search first makes a forecast. A forecast costs a hundredth of that.
    pub pruned_first_forecast: Effort,

    /// Past this many places a formula takes long to write, and far too long to refute.
    pub sat_most_places: usize,
    pub sat_slice_conflicts: usize,
    pub sat_first_thinning: usize,
    /// Up to this many literals are counted by listing their subsets.
    pub sat_most_listed: usize,
    /// The longest loop that is forbidden at the outset.
    pub sat_short_loop: usize,
    /// Up to this many literals exclude each other in pairs, and more by a counter.
    pub sat_most_paired: usize,
    /// A prover passes a lemma to the others if its glue is no greater. From 4 to 7 are equally quick.
    pub sat_shared_glue: u32,
    /// Smaller zones would cost more to begin than to refute.
    pub zone_cells: usize,
    /// Five make 15 pairs, which is plenty for two threads. Eight were no quicker than four on one.
    pub most_zones: usize,

    /// A value with at least so many cells may be merged into one vertex. One with fewer costs less as it is.
    pub maze_wall_cells: usize,
    /// The most vertices that a part of a maze may share with the rest.
    pub maze_slots: usize,
    /// Tables that are out of use are kept in case they come up again, until they have so many rows, of 8 bytes.
    pub maze_spare_rows: usize,
    pub maze_slice_effort: Effort,

    /// A region's first search has this much effort, which settles a room of thirty values.
    pub region_first_effort: Effort,
    /// A region with this many sixths of its city would only repeat the other engines' work.
    pub region_sixths: usize,
    /// Windows that together cover the city more often than this are no quicker to search than it is.
    pub window_coverings: usize,

    /// The counts of values from which annealing only roams, and from which it allows no repeat.
    pub anneal_roam_values: usize,
    pub anneal_strict_values: usize,
    /// The rounds of the first cooling.
    pub anneal_first_rounds: usize,
    /// The part of a cooling after which the repeats that are left are cut off.
    pub anneal_cut: f32,
    /// The longest loop that is moved.
    pub anneal_loop: usize,
    /// A rotation takes time in step with the length, so a longer chain than this has fewer.
    pub anneal_rotation_length: usize,
    /// Copying out a very long walk after every gain would take more time than finding it. So within a
    /// slice, it must have gained a cell for each so many.
    pub anneal_cells_per_gain: usize,
}

impl Tuning {
    pub fn usual() -> Self {
        Self::new(&mut usual)
    }

    pub fn new(pick: Pick<'_>) -> Self {
        let levels = vectors::levels();
        let level = (levels.len() - 1).saturating_sub(pick("pruned-levels-down", 0, 1..=4));
        Self {
            solo_effort: pick("solo-effort", 100_000, 0..=100_000) as Effort,
            runners: pick("runners", 1, 2..=4),
            order: pick("order", 0, 1..=1_000_000) as u64,
            plain_slice_steps: pick("plain-slice-steps", 2_000, 1..=10_000) as Effort,
            plain_levels: pick("plain-levels", 100, 1..=200),
            plain_set_bits: 1 << pick("plain-set-bits-log", 6, 1..=5),
            plain_slots_per_place: pick("plain-slots-per-place", 8, 0..=32),
            pruned_level: levels[level].1,
            pruned_slice_nodes: pick("pruned-slice-nodes", 1_000, 1..=10_000) as Effort,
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
