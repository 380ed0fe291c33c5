//! Shares the refutation of each length among provers, as *cubes*: parts that can be refuted apart.
//!
//! **Why it is right.** The city is cut into zones. A walk's two ends lie in two of them or in one, and
//! there is a cube for each such pair. A length is ruled out once all its cubes are refuted.
//!
//! **Why it is quick.** One prover is no slower with these cubes than without, as it is with cubes of
//! the cells that a value stands on. So what a second prover does is all gain.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};

use super::race::Race;
use super::zones::Zones;
use crate::lock::lock;

/// The walks of one length whose ends are in two zones, which may be the same.
#[derive(Clone, Copy)]
pub(super) struct Cube {
    pub length: usize,
    pub zones: [usize; 2],
}

#[derive(Default)]
pub(super) struct Cubes {
    /// Cut when the first formula is written, since most cities are settled before that.
    zones: OnceLock<Zones>,
    by_length: Mutex<HashMap<usize, Tally>>,
}

/// How many cubes of a length have been taken, and how many of those are refuted.
#[derive(Default)]
struct Tally {
    taken: usize,
    refuted: usize,
}

impl Cubes {
    pub fn zones(&self, race: &Race<'_>) -> &Zones {
        self.zones.get_or_init(|| Zones::new(&race.grid))
    }

    /// The zones of the cubes of any one length.
    fn pairs(&self, race: &Race<'_>) -> impl Iterator<Item = [usize; 2]> {
        let zones = self.zones(race).count;
        (0..zones).rev().flat_map(move |apart| (apart..zones).map(move |last| [last - apart, last]))
    }

    /// The next cube of the greatest open length that has one left.
    pub fn take(&self, race: &Race<'_>) -> Option<Cube> {
        let mut by_length = lock(&self.by_length);
        (race.length() + 1..=race.bound()).rev().find_map(|length| {
            let tally = by_length.entry(length).or_default();
            let zones = self.pairs(race).nth(tally.taken)?;
            tally.taken += 1;
            Some(Cube { length, zones })
        })
    }

    /// Records that a cube has no walk.
    pub fn refute(&self, race: &Race<'_>, Cube { length, .. }: Cube) {
        let mut by_length = lock(&self.by_length);
        let tally = by_length.entry(length).or_default();
        tally.refuted += 1;
        if tally.refuted == self.pairs(race).count() {
            race.rule_out(length);
        }
    }
}
