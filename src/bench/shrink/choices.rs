//! Shrinks a case by shrinking the choices that its generator made.
//!
//! The generator is run again on edited choices, so every case that is tried is one that it could have
//! given. An edit is kept if the case still fails, and the choices that were then made are *simpler*:
//! fewer, or as many and the first that differs is nearer to its simplest. That cannot go on for ever.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::{Progress, spans, values};
use crate::bench::fault::{GENERATOR, watched};
use crate::bench::runner::Cancelled;
use crate::lock::lock;
use crate::puzzle::choices::Choice;

/// Each group of passes costs more than the one before, and waits while that still deletes choices. It
/// does not wait for lower values: two that must stay close can be lowered in turn for ever.
const PASSES: [&[fn(&mut Shrinker<'_>)]; 3] = [
    &[values::lower_lone, spans::delete],
    &[values::clear_blocks, values::lower_equals, values::lower_each, spans::reorder],
    &[values::lower_pairs, values::redistribute],
];

pub(super) struct Shrinker<'a> {
    /// The simplest failing choices so far.
    pub best: Vec<Choice>,
    /// How many edits have been kept.
    gains: usize,
    progress: &'a Progress,
    is_over: Cancelled<'a>,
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

impl<'a> Shrinker<'a> {
    pub fn new(best: Vec<Choice>, progress: &'a Progress, is_over: Cancelled<'a>) -> Self {
        let (tried, hasher) = Default::default();
        Self { best, gains: 0, progress, is_over, tried, hasher }
    }

    pub fn run(&mut self) {
        values::try_tiny_cases(self);
        while !(self.is_over)() {
            let (gains, length) = (self.gains, self.best.len());
            for group in PASSES {
                if self.best.len() == length {
                    group.iter().for_each(|pass| pass(self));
                }
            }
            if self.gains == gains {
                spans::delete_any(self);
            }
            if self.gains == gains {
                return;
            }
        }
    }

    /// Tries an edit, and gives whether it was kept.
    pub fn keeps(&mut self, edited: &[Choice]) -> bool {
        let is_new = edited != self.best && self.tried.insert(self.hasher.hash_one(edited));
        if (self.is_over)() || !is_new {
            return false;
        }
        let redraw = || self.progress.first.case.as_ref()?.redraw(edited, self.is_over);
        // A generator may fail on choices that no seed would give it.
        let Ok(Some((case, made))) = watched(GENERATOR, redraw) else { return false };
        if !is_simpler(&made, &self.best) {
            return false;
        }
        let Some(failure) = self.progress.retest(case, self.is_over) else { return false };
        *lock(&self.progress.smallest) = Some(failure);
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
        while !(self.is_over)() && visit(self, index).is_some() {
            index += 1;
        }
    }
}
