//! Divides the proof that no walk has a given length among several engines of one kind.
//!
//! **Why it is right.** The engine divides the walks of a length into parts, or *shares*, that between them hold every
//! such walk. A part is *refuted* when it is shown to be empty, and a length is ruled out once all its parts are.

use std::collections::HashMap;
use std::sync::Mutex;

use super::race::Race;
use crate::lock::lock;

/// A unit of work: part number `index` of the search for a walk of `length` cells.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub length: usize,
    pub index: usize,
}

/// For each length of walk, which parts of its search have been handed out and which refuted.
#[derive(Default)]
pub(super) struct Shares(Mutex<HashMap<usize, Tally>>);

/// How far the refutation of one length has come.
struct Tally {
    /// How many parts the search of this length has.
    parts: usize,
    /// How many parts have been handed out. They go in order, so this is also the next part's index.
    taken: usize,
    /// The indices of the parts that have been handed out and not yet refuted.
    in_hand: Vec<usize>,
}

impl Shares {
    /// Hands out the next part of the greatest undecided length that has a part left, or returns `None` if no length
    /// has. `parts(length)` says how many parts a length has.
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

    /// Returns a part that another engine is still working on, if there is one, so that the caller can help. It looks
    /// only at the least undecided length, since ruling that out rules out all greater lengths too.
    pub fn join(&self, race: &Race<'_>) -> Option<Share> {
        let length = race.length() + 1;
        let index = *lock(&self.0).get(&length)?.in_hand.first()?;
        Some(Share { length, index })
    }

    /// Whether a share that was handed out still needs work: its length is undecided, and no engine has refuted it.
    pub fn is_open(&self, race: &Race<'_>, Share { length, index }: Share) -> bool {
        race.is_open(length) && lock(&self.0)[&length].in_hand.contains(&index)
    }

    /// Records that a share holds no walk. If it was the last of its length, rules that length out and returns true.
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
