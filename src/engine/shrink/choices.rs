//! Shrinks a case by shrinking the choices that its generator made.
//!
//! The generator is run again on edited choices, so every case that is tried is one that it could have given. An
//! edit is kept if the case still fails, and the choices that the generator then made are *simpler*: there are
//! fewer of them, or there are as many and the first that differs has an offset nearer to 0. Choices cannot get
//! simpler for ever, so the search ends.
//!
//! A *pass* is a function that offers edits to [`ChoiceSearch::keeps`]. An edit that is kept replaces
//! [`ChoiceSearch::best`], so a pass that goes through the choices does so with [`ChoiceSearch::each`]. The header of
//! `mod.rs` follows one case through several passes.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::rc::Rc;

use super::loops::Loops;
use super::{spans, tiny, values};
use crate::dice::{Choice, mix};
use crate::engine::Cancelled;

/// A case with more choices than this is long. Editing its choices one by one would be too slow, since every try
/// runs the generator on all of them. So the `IN_BLOCKS` passes run first, after which few choices are left that
/// are worth a try.
const LONG: usize = 200;
/// The passes that a long case gets first. They delete large blocks of choices, or set them to their simplest.
const IN_BLOCKS: [fn(&mut ChoiceSearch<'_>); 2] =
    [spans::delete_large_blocks, values::clear_large_blocks];

/// The main passes, in groups from the cheapest to the costliest. A group is skipped if an earlier group has changed
/// the number of choices in this round. Merely lowering values does not hold a group back, since two values that must
/// stay close could be lowered alternately, a little at a time, almost for ever.
const PASSES: [&[fn(&mut ChoiceSearch<'_>)]; 3] = [
    &[values::lower_lone, spans::delete],
    &[values::clear_blocks, values::lower_equals, values::lower_each, spans::reorder],
    &[values::lower_pairs, values::redistribute, values::borrow],
];

/// Passes that run only if no earlier pass of the round, in `PASSES` or in this list, has had an edit kept.
const LAST_RESORTS: [fn(&mut ChoiceSearch<'_>); 3] =
    [spans::hoist, spans::delete_any, tiny::at_last];

/// A callback that tests edited choices, its first argument. It runs the generator on them, and returns the choices
/// that the generator really made, provided that the second argument accepts those and their case fails.
pub(super) type Fails<'a> =
    &'a dyn Fn(&[Choice], &dyn Fn(&[Choice]) -> bool) -> Option<Vec<Choice>>;

/// A search for the simplest choices whose case still fails.
pub(super) struct ChoiceSearch<'a> {
    /// The simplest failing choices so far.
    pub best: Vec<Choice>,
    /// The loops of `best`, once a pass has asked for them.
    loops: OnceCell<Rc<Loops>>,
    fails: Fails<'a>,
    /// How many edits have been kept.
    gains: usize,
    is_over: Cancelled<'a>,
    /// The hashes of the edits that have been tried, so that no edit is tried twice.
    tried: HashSet<u64>,
}

/// The sort key of a choice, simplest first. It puts offsets in the order 0, 1, −1, 2, −2 and so on.
pub(super) fn rank(choice: &Choice) -> (u128, bool) {
    (choice.offset.unsigned_abs(), choice.offset < 0)
}

/// Whether `one` comes before `than` in shortlex order: by length, and then choice by choice by `rank`.
pub(super) fn is_simpler(one: &[Choice], than: &[Choice]) -> bool {
    let by_value = || one.iter().map(rank).cmp(than.iter().map(rank));
    one.len().cmp(&than.len()).then_with(by_value).is_lt()
}

/// Hashes the sites and offsets of `choices`. The standard hasher would take most of a shrink's time in a build
/// that is not optimised.
fn hash(choices: &[Choice]) -> u64 {
    choices.iter().fold(0, |hash, &Choice { site, offset, .. }| {
        mix(mix(hash ^ site, offset as u64), (offset >> 64) as u64)
    })
}

impl<'a> ChoiceSearch<'a> {
    pub fn new(first: Vec<Choice>, fails: Fails<'a>, is_over: Cancelled<'a>) -> Self {
        Self {
            best: first,
            loops: OnceCell::new(),
            fails,
            gains: 0,
            is_over,
            tried: HashSet::new(),
        }
    }

    /// Runs rounds of passes until a round keeps no edit or the time is up. Returns the simplest failing choices
    /// found.
    pub fn run(mut self) -> Vec<Choice> {
        tiny::at_first(&mut self);
        if self.best.len() > LONG {
            IN_BLOCKS.iter().for_each(|pass| pass(&mut self));
        }
        while !(self.is_over)() {
            let (gains, length) = (self.gains, self.best.len());
            for group in PASSES {
                if self.best.len() == length {
                    group.iter().for_each(|pass| pass(&mut self));
                }
            }
            for pass in LAST_RESORTS {
                if self.gains == gains {
                    pass(&mut self);
                }
            }
            if self.gains == gains {
                break;
            }
        }
        self.best
    }

    pub fn loops(&self) -> Rc<Loops> {
        Rc::clone(self.loops.get_or_init(|| Rc::new(Loops::of(&self.best))))
    }

    /// Tries the `edited` choices, and returns whether they were kept. They are if their case fails and the choices
    /// that the generator really made are simpler than `best`, which those then replace.
    pub fn keeps(&mut self, edited: &[Choice]) -> bool {
        let is_new = edited != self.best && self.tried.insert(hash(edited));
        if (self.is_over)() || !is_new {
            return false;
        }
        let is_wanted = |made: &[Choice]| is_simpler(made, &self.best);
        let Some(made) = (self.fails)(edited, &is_wanted) else { return false };
        (self.best, self.loops, self.gains) = (made, OnceCell::new(), self.gains + 1);
        true
    }

    /// Like `keeps`, for a copy of `base` with each `(place, offset)` of `offsets` put in. Returns false without
    /// trying it if an offset is outside its choice's range.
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

    /// Calls `visit` with the indices 0, 1, 2 and so on, until it returns `None` or the time is up. A kept edit
    /// changes `best`, so `visit` must look up afresh what each index stands for.
    pub fn each(&mut self, mut visit: impl FnMut(&mut Self, usize) -> Option<()>) {
        let mut index = 0;
        while !(self.is_over)() && visit(self, index).is_some() {
            index += 1;
        }
    }
}

/// For unit tests: makes a case by running `generate` on `values`, runs `pass` once on its choices, and returns the
/// shrunk case. `is_failing` says which cases fail.
#[cfg(test)]
pub(super) fn after_pass<Case>(
    pass: fn(&mut ChoiceSearch<'_>),
    generate: fn(&mut crate::dice::Dice<'_>) -> Case,
    values: &[i128],
    is_failing: fn(&Case) -> bool,
) -> Case {
    use crate::dice::{Dice, Origin};
    let redraw = |edited: &[Choice]| Dice::recorded(&Origin::Edited(edited.into()), generate);
    let fails = |edited: &[Choice], is_wanted: &dyn Fn(&[Choice]) -> bool| {
        let (case, made) = redraw(edited);
        (is_wanted(&made) && is_failing(&case)).then_some(made)
    };
    let (case, first) = Dice::recorded(&Origin::Values(values.into()), generate);
    assert!(is_failing(&case));
    let mut search = ChoiceSearch::new(first, &fails, &|| false);
    pass(&mut search);
    redraw(&search.best).0
}
