//! Plain search: depth-first search with a cache of visited states, for cities of any size.
//!
//! **Why it is right.** The search takes the values one by one, tries every walk through each cell of a value, and then
//! removes the value. So a walk that is yet to be tried is no longer than the count of values that are left. The cell
//! that a walk must pass through is its *anchor*. The walk is grown from the anchor along one *arm*, and then from the
//! anchor again along a second. The second arm must begin on a higher place than the first did, so that no walk is
//! tried both forwards and backwards.
//!
//! What can follow a walk depends only on its set of values, which also gives its length, and on where it may still
//! grow. A second walk that agrees in both is skipped. The cache holds whole states and not just their hashes, so it
//! can forget a state but never mistake one for another.
//!
//! **Why it is quick.** With a free start it tries half as many walks as the naive solver at most.
//! The rarest values come first, and are often all that it needs. In regular cities, such as those
//! with a value for each diagonal, millions of walks share a few states. It recurses, which a
//! processor predicts far better than one loop over a stack, and keeps a stack only for the steps that
//! it had to put off.

use super::grid::{FRAME, Grid, NOWHERE};
use super::race::{Effort, Race, Racer, Slice};
use super::tuning::Tuning;
use crate::set_bits::ones;

/// About the nanoseconds that one step of plain search takes. A step of the naive solver counts as the same. The naive
/// step takes nearly twice as long, but so does a step of plain search while a second thread shares the core.
pub(super) const STEP_EFFORT: Effort = 12;
/// The most entries in the cache of visited states, which then takes 128 kB. A table that outgrows the processor's
/// cache makes each step four times as slow.
const MOST_SLOTS: usize = 8_192;

/// The most effort that plain search spends for each walk that the naive solver tries. With a free start that is half a
/// step, since plain search tries a walk in only one direction.
pub(super) fn effort_per_walk(grid: &Grid) -> Effort {
    STEP_EFFORT / if grid.start.is_some() { 1 } else { 2 }
}

/// A step that is yet to be tried: adding the cell at `place` to a partial walk.
#[derive(Clone, Copy)]
struct Step {
    place: usize,
    /// The count of cells on the walk before this step.
    length: usize,
    /// The index in `Plain::walk` at which the second arm begins, which is the length of the first arm with the anchor.
    /// It is 0 while the first arm is still growing.
    second_arm_at: usize,
}

/// The plain search engine: a depth-first search that can pause at the end of a slice, and resume in the next.
pub(super) struct Plain<'a> {
    race: &'a Race<'a>,
    grid: &'a Grid,
    /// The values that have not been removed, rarest last. Unless the start is fixed, the anchors are the last one's
    /// cells.
    values: Vec<usize>,
    /// The places that have yet to serve as anchors before the next value is removed.
    anchors: &'a [usize],
    /// A stack of the steps that were put off, with the next one last. Each extends a prefix of `walk`.
    pending: Vec<Step>,
    /// The current walk's places: the anchor, the first arm, then the second arm. When a slice ends, the first `length`
    /// of them are valid, and their values are marked in `used`.
    walk: Vec<usize>,
    length: usize,
    /// For each value, whether it is on the current walk or has been removed from the search.
    used: Vec<bool>,
    /// A direct-mapped cache of visited states, each as (the places where the walk can grow, its bit set of values).
    /// Empty if the city has more values than a set has bits.
    memory: Vec<(u64, u64)>,
    /// The width in bits of a set of values, less one. `value & set_mask` is the index of a value's bit.
    set_mask: usize,
    /// How many more steps this slice may take.
    fuel: u64,
    /// The length of the longest walk that this slice knows of.
    record: usize,
    /// The length of walk at which the recursion stops, and puts further steps off to `pending`.
    deepest: usize,
}

impl<'a> Plain<'a> {
    pub fn new(race: &'a Race<'a>) -> Self {
        let (grid, count) = (&race.grid, race.grid.values());
        let mut values = grid.rarest_first();
        values.reverse();
        let anchors = match &grid.start {
            Some(start) => std::slice::from_ref(start),
            None => &grid.holders[values[count - 1]],
        };
        let mut used = vec![false; count + 1];
        used[FRAME] = true;
        let Tuning { plain_set_bits: set_bits, plain_slots_per_place: per_place, .. } = race.tuning;
        let slots = if count <= set_bits { MOST_SLOTS.min(per_place * grid.size()) } else { 0 };
        let (pending, walk, memory) = (Vec::new(), vec![NOWHERE; count], vec![(0, 0); slots]);
        Self {
            race,
            grid,
            values,
            anchors,
            pending,
            walk,
            length: 0,
            used,
            memory,
            set_mask: set_bits - 1,
            fuel: 0,
            record: 0,
            deepest: 0,
        }
    }

    /// Returns the step that starts a walk on the next anchor, or `None` if the search is complete. When a value's
    /// anchors are used up, it first removes that value and lowers the race's bound.
    fn next_anchor(&mut self) -> Option<Step> {
        self.back_to(0);
        if self.anchors.is_empty() {
            self.used[self.values.pop()?] = true;
            let untried = if self.grid.start.is_some() { 0 } else { self.values.len() };
            self.race.rule_out(untried.max(self.race.length()) + 1);
            self.anchors = &self.grid.holders[*self.values[..untried].last()?];
        }
        Some(Step { place: *self.anchors.split_off_first()?, length: 0, second_arm_at: 0 })
    }

    /// Shortens the current walk to `length` cells, and frees the values of the cells that it drops.
    fn back_to(&mut self, length: usize) {
        self.walk[length..self.length]
            .iter()
            .for_each(|&left| self.used[self.grid.value(left)] = false);
        self.length = length;
    }

    /// Goes back to the prefix of the walk that `step` extends, and tries the walks that continue with `step`, or as
    /// many of them as `fuel` allows.
    fn resume(&mut self, step: Step) {
        self.back_to(step.length);
        let has_set = !self.memory.is_empty();
        let before = self.walk[..step.length].iter().take_while(|_| has_set);
        let set = before.fold(0, |set, &place| set | self.bit(self.grid.value(place)));
        let waiting = self.pending.len();
        self.deepest = step.length + self.race.tuning.plain_levels;
        match step.second_arm_at == 0 && self.grid.start.is_none() {
            true => self.take::<true>(step.place, step.length, step.second_arm_at, set),
            false => self.take::<false>(step.place, step.length, step.second_arm_at, set),
        };
        self.pending[waiting..].reverse();
    }

    /// The recursive search: adds `place` to the walk of `length` cells, tries every continuation, undoes the step and
    /// returns true. If it runs out of fuel or depth, it returns false, and leaves the walk as it stands, with the
    /// untried steps in `pending`.
    ///
    /// `set` is the bit set of the walk's values, and `second_arm_at` is as in `Step`. `MAY_START_ARM` says whether a
    /// second arm may still be started from the anchor.
    fn take<const MAY_START_ARM: bool>(
        &mut self,
        place: usize,
        length: usize,
        second_arm_at: usize,
        set: u64,
    ) -> bool {
        if self.fuel == 0 || length == self.deepest {
            self.length = length;
            self.pending.push(Step { place, length, second_arm_at });
            return false;
        }
        self.fuel -= 1;
        let value = self.grid.value(place);
        self.walk[length] = place;
        let (length, set) = (length + 1, set | self.bit(value));
        let [anchor, side] =
            if MAY_START_ARM && length > 1 { [self.walk[0], self.walk[1]] } else { [NOWHERE; 2] };
        if self.is_known([anchor, side, place], set) {
            return true;
        }
        self.used[value] = true;
        // List the steps of both arms before recursing, since a step that is put off leaves its walk's values in use.
        let onwards = self.open_around(place, NOWHERE);
        let second_arm_starts = (anchor != NOWHERE).then(|| self.open_around(anchor, side));
        let mut is_done = true;
        for next in onwards {
            is_done = self.try_step::<MAY_START_ARM>(
                is_done,
                Step { place: next, length, second_arm_at },
                set,
            );
        }
        if let Some(second_arm_starts) = second_arm_starts {
            for next in second_arm_starts {
                let step = Step { place: next, length, second_arm_at: length };
                is_done = self.try_step::<false>(is_done, step, set);
            }
        }
        if length > self.record {
            self.offer(length, second_arm_at);
        }
        // If any step was put off, the value stays marked as used, until `back_to` drops this cell from the walk.
        self.used[value] = !is_done;
        is_done
    }

    /// The places next to `place` whose index is above `lowest` and whose values are not in use. All four are tested
    /// before any is returned, which leaves the processor one branch to predict in place of four.
    #[inline(always)]
    fn open_around(&self, place: usize, lowest: usize) -> impl Iterator<Item = usize> + use<> {
        let around = self.grid.around(place);
        let is_open = |next: usize| !self.used[self.grid.value(next)] & (next > lowest);
        let sides = (0..4).fold(0, |sides, side| sides | u64::from(is_open(around[side])) << side);
        ones(sides).map(move |side| around[side])
    }

    /// Searches from `step` if `may_go_on`, and otherwise puts it off. Returns whether its search was completed.
    #[inline(always)]
    fn try_step<const MAY_START_ARM: bool>(
        &mut self,
        may_go_on: bool,
        step: Step,
        set: u64,
    ) -> bool {
        if !may_go_on {
            self.put_off(step);
            return false;
        }
        self.take::<MAY_START_ARM>(step.place, step.length, step.second_arm_at, set)
    }

    #[cold]
    fn put_off(&mut self, step: Step) {
        self.pending.push(step);
    }

    /// Whether the cache holds the state of a walk that can grow at `ends` and has the values in `set`. The state is
    /// stored in either case, over whatever was in its entry.
    #[inline(always)]
    fn is_known(&mut self, ends: [usize; 3], set: u64) -> bool {
        let ends = ends.into_iter().fold(0, |ends, place| ends << 16 | place as u64);
        let hash = (set.rotate_left(17) ^ ends).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = ((u128::from(hash) * self.memory.len() as u128) >> 64) as usize;
        self.memory
            .get_mut(slot)
            .is_some_and(|slot| std::mem::replace(slot, (ends, set)) == (ends, set))
    }

    #[cold]
    fn offer(&mut self, length: usize, second_arm_at: usize) {
        let (first_arm, second_arm) = self.walk[..length].split_at(second_arm_at);
        self.race.offer(first_arm.iter().rev().chain(second_arm).copied());
        self.record = length;
    }

    /// The mask of `value` in a bit set of values. The masks are distinct as long as there are no more values than
    /// bits.
    #[inline(always)]
    fn bit(&self, value: usize) -> u64 {
        1 << (value & self.set_mask)
    }
}

impl Racer for Plain<'_> {
    fn step(&mut self) -> Slice {
        (self.fuel, self.record) = (self.race.tuning.plain_slice_steps, self.race.length());
        let mut slice = Slice::of(self.fuel * STEP_EFFORT);
        while self.fuel > 0 && self.record < self.race.bound() {
            slice.is_progress |= self.pending.is_empty();
            match self.pending.pop().or_else(|| self.next_anchor()) {
                Some(step) => self.resume(step),
                None => return slice.last(),
            }
        }
        slice
    }
}
