//! The simplest failing choices so far, and the trial of an edit.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use crate::puzzle::choices::Choice;

/// Says whether a case with these choices is worth testing.
pub(crate) type IsSimpler<'a> = &'a dyn Fn(&[Choice]) -> bool;
type Attempt<'a> = &'a dyn Fn(&[Choice], IsSimpler<'_>) -> Option<Vec<Choice>>;

pub(super) struct Search<'a> {
    pub best: Vec<Choice>,
    /// How many edits have been kept.
    pub gains: usize,
    attempt: Attempt<'a>,
    is_over: &'a dyn Fn() -> bool,
    /// The hashes of the edits that have been tried.
    tried: HashSet<u64>,
    hasher: RandomState,
}

/// Puts offsets in the order 0, 1, −1, 2, −2.
pub(super) fn rank(choice: &Choice) -> (u128, bool) {
    (choice.offset.unsigned_abs(), choice.offset < 0)
}

pub(super) fn is_simpler(one: &[Choice], than: &[Choice]) -> bool {
    let by_value = || one.iter().map(rank).cmp(than.iter().map(rank));
    one.len().cmp(&than.len()).then_with(by_value).is_lt()
}

impl<'a> Search<'a> {
    pub fn new(best: Vec<Choice>, attempt: Attempt<'a>, is_over: &'a dyn Fn() -> bool) -> Self {
        Self { best, gains: 0, attempt, is_over, tried: HashSet::new(), hasher: RandomState::new() }
    }

    pub fn is_over(&self) -> bool {
        (self.is_over)()
    }

    /// Tries an edit, and gives whether it was kept.
    pub fn keeps(&mut self, edited: &[Choice]) -> bool {
        if self.is_over() || edited == self.best || !self.tried.insert(self.hasher.hash_one(edited))
        {
            return false;
        }
        let Some(made) = (self.attempt)(edited, &|made| is_simpler(made, &self.best)) else {
            return false;
        };
        (self.best, self.gains) = (made, self.gains + 1);
        true
    }

    /// Tries `base` with other offsets at some places, unless one is out of its range.
    pub fn keeps_with(
        &mut self,
        base: &[Choice],
        offsets: impl IntoIterator<Item = (usize, i128)>,
    ) -> bool {
        let mut edited = base.to_vec();
        offsets.into_iter().all(|(place, offset)| {
            edited[place].offset = offset;
            (base[place].lowest..=base[place].highest).contains(&offset)
        }) && self.keeps(&edited)
    }

    /// Calls `visit` with 0, 1, 2 and so on, until it gives `None` or the time is up. The choices may
    /// change under it, so it looks up what the number stands for each time.
    pub fn each(&mut self, mut visit: impl FnMut(&mut Self, usize) -> Option<()>) {
        let mut index = 0;
        while !self.is_over() && visit(self, index).is_some() {
            index += 1;
        }
    }
}
