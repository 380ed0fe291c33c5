//! Shares the refutation of each length among provers, as *cubes*: parts that can be refuted apart.
//!
//! **Why it is right.** The city is cut into zones. A walk's two ends lie in two of them or in one, and
//! there is a cube for each such pair. A length is ruled out once all its cubes are refuted.
//!
//! **Why it is quick.** One prover is no slower with these cubes than without, as it is with cubes of
//! the cells that a value stands on, so two take half the time.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::grid::Grid;
use super::race::Race;

/// Smaller zones would cost more to begin than to refute. More of them gain nothing on two threads.
const ZONE_CELLS: usize = 24;
const MOST_ZONES: usize = 5;

/// The walks of one length whose ends are in two zones, which may be the same.
#[derive(Clone, Copy)]
pub(super) struct Cube {
    pub length: usize,
    pub zones: [usize; 2],
}

pub(super) struct Cubes {
    pub zones: usize,
    /// The zones of the cubes of any one length.
    pairs: Vec<[usize; 2]>,
    by_length: Mutex<HashMap<usize, Tally>>,
}

/// How many cubes of a length have been taken, and how many of those are refuted.
#[derive(Default)]
struct Tally {
    taken: usize,
    refuted: usize,
}

impl Cubes {
    pub fn new(grid: &Grid) -> Self {
        let zones = (grid.cells() / ZONE_CELLS).clamp(1, MOST_ZONES);
        // Cubes with one zone are the quickest, and come last to even out the provers' work.
        let pairs =
            (0..zones).rev().flat_map(|apart| (apart..zones).map(move |last| [last - apart, last]));
        Self { zones, pairs: pairs.collect(), by_length: Mutex::default() }
    }

    /// The next cube of the greatest open length that has one left.
    pub fn take(&self, race: &Race<'_>) -> Option<Cube> {
        let mut by_length = self.by_length.lock().unwrap_or_else(PoisonError::into_inner);
        (race.length() + 1..=race.bound()).rev().find_map(|length| {
            let tally = by_length.entry(length).or_default();
            let zones = *self.pairs.get(tally.taken)?;
            tally.taken += 1;
            Some(Cube { length, zones })
        })
    }

    /// Records that a cube has no walk.
    pub fn refute(&self, race: &Race<'_>, Cube { length, .. }: Cube) {
        let mut by_length = self.by_length.lock().unwrap_or_else(PoisonError::into_inner);
        let tally = by_length.entry(length).or_default();
        tally.refuted += 1;
        if tally.refuted == self.pairs.len() {
            race.rule_out(length);
        }
    }
}
