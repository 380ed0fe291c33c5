//! Depth-first search with a memory, for cities of any size.
//!
//! **Why it is right.** It tries every walk. What can follow a walk depends only on its last cell
//! and on its set of values, which also gives its length, so a second walk with both the same is
//! skipped. The memory holds whole states, so it can forget but never confuse.
//!
//! **Why it is quick.** It has nothing to set up, and in regular cities, such as those with a value
//! for each diagonal, millions of walks share a few states.

use super::grid::FRAME;
use super::race::{Effort, Race, Runner};

const STEP_EFFORT: Effort = 8;
const STEPS_PER_SLICE: Effort = 4_000;

pub(super) struct Plain<'a> {
    race: &'a Race<'a>,
    /// Steps still to try: the length of the walk before the step, and the place that it goes to.
    pending: Vec<(usize, usize)>,
    walk: Vec<usize>,
    used: Vec<bool>,
    /// `used` as bits, which are distinct as long as there are at most 64 values.
    set: u64,
    /// Recent states by hash, as (place, set). Empty if the values do not fit in a set.
    memory: Vec<(usize, u64)>,
}

impl<'a> Plain<'a> {
    pub fn new(race: &'a Race<'a>) -> Self {
        let grid = &race.grid;
        let starts = grid.places().filter(|&place| grid.start.is_none_or(|start| start == place));
        let mut used = vec![false; grid.values() + 1];
        used[FRAME] = true;
        let slots = if grid.values() <= 64 { (8 * grid.size()).next_power_of_two() } else { 0 };
        let (pending, memory) = (starts.map(|place| (0, place)).collect(), vec![(0, 0); slots]);
        Self { race, pending, walk: Vec::new(), used, set: 0, memory }
    }

    fn toggle(&mut self, place: usize) {
        let value = self.race.grid.value(place);
        self.used[value] ^= true;
        self.set ^= 1 << (value % 64);
    }

    /// Whether the walk's state has been seen before. It is remembered from now on.
    fn is_known(&mut self, place: usize) -> bool {
        let state = (place, self.set);
        let hash = (self.set.rotate_left(17) ^ place as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = ((u128::from(hash) * self.memory.len() as u128) >> 64) as usize;
        self.memory.get_mut(slot).is_some_and(|slot| std::mem::replace(slot, state) == state)
    }
}

impl Runner for Plain<'_> {
    fn step(&mut self) -> Effort {
        let (race, grid) = (self.race, &self.race.grid);
        for _ in 0..STEPS_PER_SLICE {
            let Some((length, place)) = self.pending.pop() else {
                race.rule_out(race.length() + 1);
                break;
            };
            while self.walk.len() > length
                && let Some(last) = self.walk.pop()
            {
                self.toggle(last);
            }
            self.walk.push(place);
            self.toggle(place);
            if self.is_known(place) {
                continue;
            }
            let before = self.pending.len();
            let open = grid.around(place).into_iter().filter(|&next| !self.used[grid.value(next)]);
            self.pending.extend(open.map(|next| (length + 1, next)));
            if self.pending.len() == before && self.walk.len() > race.length() {
                race.offer(self.walk.iter().copied());
                if race.is_over() {
                    break;
                }
            }
        }
        STEPS_PER_SLICE * STEP_EFFORT
    }
}
