//! Shrinks a case by shrinking the choices that its generator made.
//!
//! The generator is run again on edited choices, so every case that is tried is one that it could have
//! given. An edit is kept if the case still fails, and the choices that were then made are *simpler*:
//! fewer, or as many and the first that differs is nearer to its simplest. That cannot go on for ever.

use std::collections::HashSet;

use super::{Progress, spans, tiny, values};
use crate::bench::fault::{GENERATOR, watched};
use crate::bench::runner::{AnyCase, Cancelled};
use crate::lock::lock;
use crate::puzzle::choices::Choice;
use crate::puzzle::mix;

/// Each group of passes costs more than the one before, and waits while that still deletes choices. It
/// does not wait for lower values: two that must stay close can be lowered in turn for ever.
const PASSES: [&[fn(&mut Shrinker<'_>)]; 3] = [
    &[values::lower_lone, spans::delete],
    &[values::clear_blocks, values::lower_equals, values::lower_each, spans::reorder],
    &[values::lower_pairs, values::redistribute, values::borrow],
];

/// Each of these runs only when nothing before it has gained.
const LAST_RESORTS: [fn(&mut Shrinker<'_>); 3] = [spans::hoist, spans::delete_any, tiny::at_last];

/// Gives the case for an edit of the choices, and the choices that were then made.
pub(super) type Redraw<'a> = &'a dyn Fn(&[Choice]) -> Option<(AnyCase, Vec<Choice>)>;

pub(super) struct Shrinker<'a> {
    /// The simplest failing choices so far.
    pub best: Vec<Choice>,
    pub redraw: Redraw<'a>,
    /// How many edits have been kept.
    gains: usize,
    progress: &'a Progress,
    is_over: Cancelled<'a>,
    /// The hashes of the edits that have been tried.
    tried: HashSet<u64>,
}

/// Puts offsets in the order 0, 1, −1, 2, −2.
pub(super) fn rank(choice: &Choice) -> (u128, bool) {
    (choice.offset.unsigned_abs(), choice.offset < 0)
}

pub(super) fn is_simpler(one: &[Choice], than: &[Choice]) -> bool {
    let by_value = || one.iter().map(rank).cmp(than.iter().map(rank));
    one.len().cmp(&than.len()).then_with(by_value).is_lt()
}

/// The standard hasher would take most of a shrink's time in a build that is not optimised.
fn hash(choices: &[Choice]) -> u64 {
    choices.iter().fold(0, |hash, &Choice { site, offset, .. }| {
        mix(mix(hash ^ site, offset as u64), (offset >> 64) as u64)
    })
}

impl<'a> Shrinker<'a> {
    pub fn new(
        best: Vec<Choice>,
        redraw: Redraw<'a>,
        progress: &'a Progress,
        is_over: Cancelled<'a>,
    ) -> Self {
        Self { best, redraw, gains: 0, progress, is_over, tried: HashSet::new() }
    }

    /// One that goes on with the same shrink, by other choices that give the same case.
    pub fn of_other_choices(&self, best: Vec<Choice>, redraw: Redraw<'a>) -> Self {
        Self::new(best, redraw, self.progress, self.is_over)
    }

    /// The text of the case that an edit gives, unless the time is up.
    pub fn text_of(&self, edited: &[Choice]) -> Option<String> {
        if (self.is_over)() {
            return None;
        }
        let (case, _) = (self.redraw)(edited)?;
        watched(GENERATOR, || case.to_string()).ok()
    }

    pub fn run(&mut self) {
        tiny::at_first(self);
        while !(self.is_over)() {
            let (gains, length) = (self.gains, self.best.len());
            for group in PASSES {
                if self.best.len() == length {
                    group.iter().for_each(|pass| pass(self));
                }
            }
            for pass in LAST_RESORTS {
                if self.gains == gains {
                    pass(self);
                }
            }
            if self.gains == gains {
                return;
            }
        }
    }

    /// Tries an edit, and gives whether it was kept.
    pub fn keeps(&mut self, edited: &[Choice]) -> bool {
        let is_new = edited != self.best && self.tried.insert(hash(edited));
        if (self.is_over)() || !is_new {
            return false;
        }
        let Some((case, made)) = (self.redraw)(edited) else { return false };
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
