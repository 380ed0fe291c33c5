//! Depth-first search with a memory, for cities of any size.
//!
//! **Why it is right.** It takes the values one by one, tries every walk through each cell of a
//! value, and then removes the value. So a walk that is yet to be tried is no longer than the count
//! of values that are left. A walk is grown from its *anchor* along one arm and then along another,
//! which leaves the anchor by a later side than the first did, so that no walk is tried both ways.
//!
//! What can follow a walk depends only on its set of values, which also gives its length, and on
//! where it may still grow. A second walk with all that the same is skipped. The memory holds whole
//! states, so it can forget but never confuse.
//!
//! **Why it is quick.** With a free start it tries half as many walks as the naive solver at most.
//! The rarest values come first, and are often all that it needs. In regular cities, such as those
//! with a value for each diagonal, millions of walks share a few states. It recurses, which a
//! processor predicts far better than one loop over a stack, and keeps a stack only for the steps that
//! it had to put off.

use super::grid::{FRAME, Grid, NOWHERE};
use super::race::{Effort, Race, Racer, Slice};
use super::tuning::Tuning;

/// About the nanoseconds that one step takes. A step of the naive solver counts as the same. It takes nearly twice as
/// long, but so does one of these while a second thread shares the core.
pub(super) const STEP_EFFORT: Effort = 12;
/// The states that the memory can hold, in 128 kB. One that outgrew the cache made each step four times as slow.
const MOST_SLOTS: usize = 8_192;

/// The most effort that it takes for each walk that the naive solver tries.
pub(super) fn effort_per_walk(grid: &Grid) -> Effort {
    STEP_EFFORT / if grid.start.is_some() { 1 } else { 2 }
}

/// A way in which a walk may go on.
#[derive(Clone, Copy)]
struct Step {
    place: usize,
    /// The length of the walk before it.
    length: usize,
    /// The length of the first arm with its anchor, or 0 if that arm is still growing.
    turn: usize,
}

pub(super) struct Plain<'a> {
    race: &'a Race<'a>,
    grid: &'a Grid,
    /// The values that are left, rarest last, and the anchors that are left of the last of them.
    values: Vec<usize>,
    anchors: &'a [usize],
    /// Steps that were put off, the next one last. Each extends a beginning of `walk`.
    pending: Vec<Step>,
    /// The anchor, the first arm, then the second. When a slice ends, the first `length` are in use.
    walk: Vec<usize>,
    length: usize,
    /// For each value, whether it is in use or removed.
    used: Vec<bool>,
    /// Recent states by hash, as (growing ends, set). Empty if the values do not fit in a set.
    memory: Vec<(u64, u64)>,
    /// One less than the bits of a set.
    set_mask: usize,
    /// The steps that this slice may still take, and the longest walk that it knows of.
    fuel: Effort,
    record: usize,
    /// The length at which the recursion stops.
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

    /// The first step of the next anchor's walks, unless there is no need of another.
    fn next_anchor(&mut self) -> Option<Step> {
        self.back_to(0);
        if self.anchors.is_empty() {
            self.used[self.values.pop()?] = true;
            let untried = if self.grid.start.is_some() { 0 } else { self.values.len() };
            self.race.rule_out(untried.max(self.race.length()) + 1);
            self.anchors = &self.grid.holders[*self.values[..untried].last()?];
        }
        Some(Step { place: *self.anchors.split_off_first()?, length: 0, turn: 0 })
    }

    fn back_to(&mut self, length: usize) {
        self.walk[length..self.length]
            .iter()
            .for_each(|&left| self.used[self.grid.value(left)] = false);
        self.length = length;
    }

    /// Tries the walks that begin with a step, or as many as there is fuel for.
    fn resume(&mut self, step: Step) {
        self.back_to(step.length);
        let has_set = !self.memory.is_empty();
        let before = self.walk[..step.length].iter().take_while(|_| has_set);
        let set = before.fold(0, |set, &place| set | self.bit(self.grid.value(place)));
        let waiting = self.pending.len();
        self.deepest = step.length + self.race.tuning.plain_levels;
        match step.turn == 0 && self.grid.start.is_none() {
            true => self.take::<true>(step.place, step.length, step.turn, set),
            false => self.take::<false>(step.place, step.length, step.turn, set),
        };
        self.pending[waiting..].reverse();
    }

    /// Takes an open step and all that can follow it, and takes them back. If it must stop first it
    /// gives false, and leaves the walk as it stands, with the steps that are left in `pending`.
    fn take<const MAY_TURN: bool>(
        &mut self,
        place: usize,
        length: usize,
        turn: usize,
        set: u64,
    ) -> bool {
        if self.fuel == 0 || length == self.deepest {
            self.length = length;
            self.pending.push(Step { place, length, turn });
            return false;
        }
        self.fuel -= 1;
        let value = self.grid.value(place);
        self.walk[length] = place;
        let (length, set) = (length + 1, set | self.bit(value));
        let [anchor, side] =
            if MAY_TURN && length > 1 { [self.walk[0], self.walk[1]] } else { [NOWHERE; 2] };
        if self.is_known([anchor, side, place], set) {
            return true;
        }
        self.used[value] = true;
        // Both are listed now, since a step that is put off leaves its walk's values in use.
        let onwards = self.open_around(place, NOWHERE);
        let turns = (anchor != NOWHERE).then(|| self.open_around(anchor, side));
        let mut is_done = true;
        for next in onwards {
            is_done = self.try_step::<MAY_TURN>(is_done, Step { place: next, length, turn }, set);
        }
        if let Some(turns) = turns {
            for next in turns {
                let step = Step { place: next, length, turn: length };
                is_done = self.try_step::<false>(is_done, step, set);
            }
        }
        if length > self.record {
            self.offer(length, turn);
        }
        // A walk that is put off stays in use, for `resume` to take back.
        self.used[value] = !is_done;
        is_done
    }

    /// The places next to `place`, and after `lowest`, whose values are not in use. All four are tested before any
    /// is given, which leaves the processor one branch to guess in place of four.
    #[inline(always)]
    fn open_around(&self, place: usize, lowest: usize) -> impl Iterator<Item = usize> + use<> {
        let around = self.grid.around(place);
        let is_open = |next: usize| !self.used[self.grid.value(next)] & (next > lowest);
        let mut sides =
            (0..4).fold(0_u8, |sides, side| sides | u8::from(is_open(around[side])) << side);
        std::iter::from_fn(move || {
            let next = *around.get(sides.trailing_zeros() as usize)?;
            sides &= sides - 1;
            Some(next)
        })
    }

    #[inline(always)]
    fn try_step<const MAY_TURN: bool>(&mut self, may_go_on: bool, step: Step, set: u64) -> bool {
        if !may_go_on {
            self.put_off(step);
            return false;
        }
        self.take::<MAY_TURN>(step.place, step.length, step.turn, set)
    }

    #[cold]
    fn put_off(&mut self, step: Step) {
        self.pending.push(step);
    }

    /// Whether this state has been seen before. It is remembered from now on.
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
    fn offer(&mut self, length: usize, turn: usize) {
        let (first_arm, second_arm) = self.walk[..length].split_at(turn);
        self.race.offer(first_arm.iter().rev().chain(second_arm).copied());
        self.record = length;
    }

    /// A value's bit in a set. They are distinct as long as there are no more values than bits.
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
