//! Shrinks a case by shrinking the choices that its generator made.
//!
//! The generator is run again on edited choices, so every case that is tried is one that it could have
//! given. An edit is kept if the case still fails, and the choices that were then made are *simpler*:
//! fewer, or as many and the first that differs is nearer to its simplest. That cannot go on for ever.
//!
//! A *pass* is a function that offers edits to [`Search::keeps`]. An edit that is kept replaces
//! [`Search::best`], so a pass that goes through the choices does so with [`Search::each`]. Say that lists
//! fail if they hold a number over 41, and the choices are a length and the items:
//!
//! ```text
//!   3 7 90 5      as it was found
//!   1 90          `spans::delete` has dropped two items, and lowered their count
//!   1 42          `values::lower_each` has searched for the least that fails
//! ```

use std::cell::OnceCell;
use std::collections::HashSet;
use std::rc::Rc;

use super::loops::Loops;
use super::{spans, tiny, values};
use crate::dice::{Choice, mix};
use crate::engine::Cancelled;

/// A case of more choices than this cannot have them tried one by one, since each try takes as long as all of
/// them do. It is first cut and cleared in blocks, after which few choices are left that are worth a try.
const LONG: usize = 200;
const IN_BLOCKS: [fn(&mut Search<'_>); 2] =
    [spans::delete_large_blocks, values::clear_large_blocks];

/// Each group of passes costs more than the one before, and waits while that still deletes choices. It
/// does not wait for lower values: two that must stay close can be lowered in turn for ever.
const PASSES: [&[fn(&mut Search<'_>)]; 3] = [
    &[values::lower_lone, spans::delete],
    &[values::clear_blocks, values::lower_equals, values::lower_each, spans::reorder],
    &[values::lower_pairs, values::redistribute, values::borrow],
];

/// Each of these runs only when nothing before it has gained.
const LAST_RESORTS: [fn(&mut Search<'_>); 3] = [spans::hoist, spans::delete_any, tiny::at_last];

/// Runs the generator on an edit. If the choices that it then made are wanted, and their case fails, it gives
/// those choices.
pub(super) type Fails<'a> =
    &'a dyn Fn(&[Choice], &dyn Fn(&[Choice]) -> bool) -> Option<Vec<Choice>>;

pub(super) struct Search<'a> {
    /// The simplest failing choices so far.
    pub best: Vec<Choice>,
    /// The loops of `best`, once a pass has asked for them.
    loops: OnceCell<Rc<Loops>>,
    fails: Fails<'a>,
    /// How many edits have been kept.
    gains: usize,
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

impl<'a> Search<'a> {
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

    /// The simplest failing choices that it finds in its time.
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

    /// Tries an edit, and gives whether it was kept.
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

/// What one pass makes of the case that some values give, where `is_failing` says which cases fail.
#[cfg(test)]
pub(super) fn after_pass<Case>(
    pass: fn(&mut Search<'_>),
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
    let mut search = Search::new(first, &fails, &|| false);
    pass(&mut search);
    redraw(&search.best).0
}
