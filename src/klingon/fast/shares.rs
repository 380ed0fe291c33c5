//! Shares the refutation of each length among engines of one kind.
//!
//! **Why it is right.** The engine cuts the walks of a length into parts that between them hold every
//! one. A length is ruled out once all its parts are refuted.

use std::collections::HashMap;
use std::sync::Mutex;

use super::race::Race;
use crate::lock::lock;

/// One part of the walks of a length.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub length: usize,
    pub index: usize,
}

#[derive(Default)]
pub(super) struct Shares(Mutex<HashMap<usize, Tally>>);

/// How far the refutation of one length has come.
struct Tally {
    /// How many parts the length has, and how many of them have been taken, in order.
    parts: usize,
    taken: usize,
    /// The parts that are taken and not yet refuted.
    in_hand: Vec<usize>,
}

impl Shares {
    /// The next part of the greatest open length that has one left. `parts` counts a length's.
    pub fn take(&self, race: &Race<'_>, parts: impl Fn(usize) -> usize) -> Option<Share> {
        let mut by_length = lock(&self.0);
        (race.length() + 1..=race.bound()).rev().find_map(|length| {
            let new = || Tally { parts: parts(length), taken: 0, in_hand: Vec::new() };
            let tally = by_length.entry(length).or_insert_with(new);
            let index = tally.taken;
            (index < tally.parts).then(|| {
                tally.taken += 1;
                tally.in_hand.push(index);
                Share { length, index }
            })
        })
    }

    /// A part that another engine is still working on, of the least open length, since that rules out the others too.
    pub fn join(&self, race: &Race<'_>) -> Option<Share> {
        let length = race.length() + 1;
        let index = *lock(&self.0).get(&length)?.in_hand.first()?;
        Some(Share { length, index })
    }

    /// Whether a share still has to be refuted.
    pub fn is_open(&self, race: &Race<'_>, Share { length, index }: Share) -> bool {
        race.is_open(length) && lock(&self.0)[&length].in_hand.contains(&index)
    }

    /// Records that a part has no walk, and gives whether its length is now ruled out.
    pub fn refute(&self, race: &Race<'_>, Share { length, index }: Share) -> bool {
        let mut by_length = lock(&self.0);
        let tally = by_length.get_mut(&length).expect("the share was taken");
        tally.in_hand.retain(|&other| other != index);
        let is_last = tally.taken == tally.parts && tally.in_hand.is_empty();
        if is_last {
            race.rule_out(length);
        }
        is_last
    }
}
