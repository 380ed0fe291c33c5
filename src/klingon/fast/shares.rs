//! Shares the refutation of each length among engines of one kind.
//!
//! **Why it is right.** The engine cuts the walks of a length into parts that between them hold every
//! one. A length is ruled out once all its parts are refuted.

use std::collections::HashMap;
use std::sync::Mutex;

use super::race::Race;
use crate::lock::lock;

/// One part of the walks of a length. It cannot be copied, so it is refuted at most once.
pub(super) struct Share {
    pub length: usize,
    pub index: usize,
    /// How many parts that length has.
    count: usize,
}

#[derive(Default)]
pub(super) struct Shares(Mutex<HashMap<usize, Tally>>);

/// How many parts of a length have been taken, and how many of those are refuted.
#[derive(Default)]
struct Tally {
    taken: usize,
    refuted: usize,
}

impl Shares {
    /// The next part of the greatest open length that has one left. `parts` counts a length's.
    pub fn take(&self, race: &Race<'_>, parts: impl Fn(usize) -> usize) -> Option<Share> {
        let mut by_length = lock(&self.0);
        (race.length() + 1..=race.bound()).rev().find_map(|length| {
            let tally = by_length.entry(length).or_default();
            let share = Share { length, index: tally.taken, count: parts(length) };
            (share.index < share.count).then(|| tally.taken += 1).map(|()| share)
        })
    }

    /// Records that a part has no walk, and gives whether that has ruled out its length.
    pub fn refute(&self, race: &Race<'_>, Share { length, count, .. }: Share) -> bool {
        let mut by_length = lock(&self.0);
        let tally = by_length.entry(length).or_default();
        tally.refuted += 1;
        if tally.refuted == count {
            race.rule_out(length);
        }
        tally.refuted == count
    }
}
