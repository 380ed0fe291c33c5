//! Simulated annealing: finds long walks in any city, and proves nothing.
//!
//! **Why it is right.** The state is a *chain* of cells, which may repeat values. Every move keeps the chain a path on
//! the grid, and the chain is offered as a walk only while it repeats no value.
//!
//! **Why it is quick.** A legal walk that uses most values can hardly move. So the chain may repeat a few values for a
//! price, which climbs while a repeat lasts. Each *cooling*, or run from hot to cold, ends with no repeat allowed. That
//! lets small moves do the work, at a few nanoseconds each:
//!
//! ```text
//!   bump    a─b  ⇄  a b      corner   a─b  ⇄  · b      an end grows, shrinks or rotates
//!           · ·     c─d               c ·     c─d      a loop is hung on another stretch
//! ```

use std::array::from_fn;

use fastrand::Rng;

use super::chain::{BACK, Chain, ON};
use super::grid::{Grid, NOWHERE};
use super::race::{Effort, Race, Racer, Slice};
use super::tuning::LOOP_ROOM;

/// The parameters of one cooling, or run from hot to cold. In the units of its temperatures, adding a new value to the
/// chain gains 1, and repeating a value costs 1 at first.
struct CoolingSchedule {
    /// The temperature at the start of the cooling and at its end. It falls linearly.
    heat: [f32; 2],
    /// How many repeated values the chain may have at the start of the cooling.
    repeats: f32,
    /// How strongly rare values are favoured. At the start of the cooling, a value with `n` cells is worth
    /// `(mean cells per value / n) ^ rarity`. By the end every value is worth 1.
    rarity: f32,
}

/// A cool schedule that favours the rare values, which suits a walk that fills much of its city.
const SETTLE: CoolingSchedule = CoolingSchedule { heat: [0.55, 0.35], repeats: 20.0, rarity: 0.8 };
/// A schedule hot enough for the chain to travel, which suits a city with many cells for each value.
const ROAM: CoolingSchedule = CoolingSchedule { heat: [0.7, 0.25], repeats: 20.0, rarity: 0.0 };
/// A schedule that allows no repeats, for cities with very many values. On a very long chain some repeat always sticks,
/// and cutting it out costs too much.
const STRICT: CoolingSchedule = CoolingSchedule { heat: [1.1, 0.4], repeats: 0.0, rarity: 0.0 };

/// The mean count of cells for each value above which a city is *roomy*: a walk has room to travel in it.
const ROOMY: f32 = 3.5;

/// The fraction of a cooling by which the allowance of repeats has fallen to 0.
const LAST_REPEAT: f32 = 0.8;
/// The effort (roughly nanoseconds) that is charged for each move that is tried.
const MOVE_EFFORT: Effort = 30;

pub(super) struct Annealer<'a> {
    race: &'a Race<'a>,
    grid: &'a Grid,
    chain: Chain<'a>,
    rng: Rng,
    /// How many coolings, or runs from hot to cold, have been completed.
    coolings: usize,
    /// How many rounds of the current cooling have begun. A round is one slice, at one temperature.
    round: usize,
    /// How many rounds the current cooling has in all.
    rounds: usize,
    /// For each value: the cost of its first cell on the chain, which is negative, and the cost of each further cell.
    prices: Vec<[f32; 2]>,
    /// For each value, what its rarity adds to its worth at the start of this cooling.
    bonuses: Vec<f32>,
    allowed_repeats: usize,
    /// The city's mean count of cells for each value.
    usual: f32,
    /// 256 quantiles of the exponential distribution. A move is accepted if its cost is below a random one of them
    /// times the temperature, which is the Metropolis rule without a call of `exp`.
    tolerances: [f32; 256],
}

impl<'a> Annealer<'a> {
    pub fn new(race: &'a Race<'a>, seed: u64) -> Self {
        let (grid, mut rng) = (&race.grid, Rng::with_seed(seed));
        let holders = &grid.holders[rng.usize(1..=grid.values())];
        let first = grid.start.unwrap_or(holders[rng.usize(..holders.len())]);
        Self {
            race,
            grid,
            chain: Chain::new(grid, first),
            rng,
            coolings: 0,
            round: 0,
            rounds: race.tuning.anneal_first_rounds,
            prices: vec![[-1.0, 1.0]; grid.values() + 1],
            bonuses: Vec::new(),
            allowed_repeats: 0,
            usual: grid.cells() as f32 / grid.values() as f32,
            tolerances: from_fn(|index| -((index as f32 + 0.5) / 256.0).ln()),
        }
    }

    /// Begins the next round, and a new cooling if the last is over. Sets the round's prices and allowance of repeats,
    /// cuts off repeats late in a cooling, and returns the temperature.
    fn cool(&mut self) -> f32 {
        if self.round == self.rounds {
            (self.coolings, self.round) = (self.coolings + 1, 0);
            self.rounds += self.rounds / 3;
        }
        let (usual, tuning) = (self.usual, &self.race.tuning);
        let cooling = match self.grid.values() {
            values if values >= tuning.anneal_strict_values => &STRICT,
            _ if usual <= ROOMY => &SETTLE,
            values if values >= tuning.anneal_roam_values => &ROAM,
            _ => [&SETTLE, &ROAM][self.coolings % 2],
        };
        if self.round == 0 {
            let bonus = |count: usize| (usual / count.max(1) as f32).powf(cooling.rarity) - 1.0;
            self.bonuses = self.grid.holders.iter().map(|places| bonus(places.len())).collect();
        }
        let done = self.round as f32 / self.rounds as f32;
        self.round += 1;
        self.allowed_repeats = (cooling.repeats * (1.0 - done / LAST_REPEAT)).ceil() as usize;
        if done >= tuning.anneal_cut {
            self.cut_repeats();
        }
        for (value, [first, further]) in self.prices.iter_mut().enumerate() {
            *first = -1.0 - self.bonuses[value] * (1.0 - done);
            *further += if self.chain.counts[value] > 1 { 0.05 } else { 0.003 * (1.0 - *further) };
        }
        cooling.heat[0] + (cooling.heat[1] - cooling.heat[0]) * done
    }

    /// Shortens the chain from whichever end is nearer to a repeat, until it has none.
    fn cut_repeats(&mut self) {
        while self.chain.repeats > 0 {
            let chain = &self.chain;
            let is_single = |&place: &usize| chain.counts[self.grid.value(place)] == 1;
            let [back, on] = [BACK, ON]
                .map(|end| chain.from(chain.ends[end], end ^ 1).take_while(is_single).count());
            let is_back = back < on && self.grid.start.is_none();
            let (end, singles) = if is_back { (BACK, back) } else { (ON, on) };
            (0..=singles).for_each(|_| self.chain.retract(end));
        }
    }

    /// The cost of having a cell with `value` on the chain, when `others` other cells of the chain have that value. A
    /// repeat costs a prohibitive 30 more once the allowance of repeats is used up.
    #[inline(always)]
    fn price(&self, value: usize, others: u16) -> f32 {
        let ban = if self.chain.repeats >= self.allowed_repeats { [0.0, 30.0] } else { [0.0; 2] };
        let kind = usize::from(others > 0);
        self.prices[value][kind] + ban[kind]
    }

    #[inline(always)]
    fn to_add(&self, place: usize) -> f32 {
        let value = self.grid.value(place);
        self.price(value, self.chain.counts[value])
    }

    #[inline(always)]
    fn to_drop(&self, place: usize) -> f32 {
        let value = self.grid.value(place);
        -self.price(value, self.chain.counts[value] - 1)
    }

    /// Tries to grow, shrink or rotate an end of the chain. The random `bits` pick the end and a neighbour of it. The
    /// chain grows or shrinks only if that costs less than `tolerance`.
    #[inline(always)]
    fn move_an_end(&mut self, bits: u32, tolerance: f32) {
        let end = if self.grid.start.is_some() { ON } else { bits as usize % 2 };
        let last = self.chain.ends[end];
        let place = self.grid.around(last)[bits as usize / 2 % 4];
        if self.chain.is_free(place) {
            if self.to_add(place) < tolerance {
                self.chain.extend(end, place);
            }
        } else if !self.chain.holds(place) {
            // The neighbour is in the frame, so there is no move to make.
        } else if place == self.chain.next(last, end ^ 1) {
            if self.to_drop(last) < tolerance {
                self.chain.retract(end);
            }
        } else if (bits as usize / 8) % self.chain.len() < self.race.tuning.anneal_rotation_length {
            self.chain.rotate(end, place);
        }
    }

    /// Tries a move inside the chain. The random `bits` pick a step from `a` to `b`, and the cells `c` and `d` on one
    /// side that make a square with it. The move adds or removes a bump, flips a corner or moves a loop, as in the
    /// module's picture. `tolerance` is the limit on its cost.
    #[inline(always)]
    fn move_a_step(&mut self, bits: u32, tolerance: f32) {
        let (grid, a) = (self.grid, self.chain.member(bits));
        let b = self.chain.next(a, ON);
        if b == NOWHERE {
            return;
        }
        let [c, d] = beside(grid, a, b)[bits as usize % 2];
        let turns_at_a = self.chain.holds(c) && c == self.chain.next(a, BACK);
        if self.chain.is_free(d) && self.chain.is_free(c) {
            if self.to_add(c) + self.to_add(d) < tolerance && grid.value(c) != grid.value(d) {
                self.chain.admit(c);
                self.chain.admit(d);
                self.chain.join([a, c, d, b], ON);
            }
        } else if self.chain.is_free(d) && turns_at_a {
            if self.to_add(d) + self.to_drop(a) < tolerance || grid.value(a) == grid.value(d) {
                self.chain.release(a);
                self.chain.admit(d);
                self.chain.join([c, d, b], ON);
            }
        } else if self.chain.holds(d) && turns_at_a {
            if d == self.chain.next(b, ON) && self.to_drop(a) + self.to_drop(b) < tolerance {
                self.chain.release(a);
                self.chain.release(b);
                self.chain.join([c, d], ON);
            }
        } else if self.chain.holds(c) && self.chain.holds(d) && self.chain.next(d, ON) == c {
            self.move_a_loop([a, b, d, c]);
        }
    }

    /// Given that the chain runs `a b … d c` and the four form a square, links `a` to `c`, closes `b … d` into a loop,
    /// and splices the loop into another step of the chain that runs beside it. Does nothing if the loop is too long,
    /// or there is no such step.
    fn move_a_loop(&mut self, [a, b, d, c]: [usize; 4]) {
        let (chain, mut ring) = (&mut self.chain, [NOWHERE; LOOP_ROOM]);
        let slots = &mut ring[..self.race.tuning.anneal_loop];
        let Some(last) = chain.from(b, ON).zip(slots).position(|(place, slot)| {
            *slot = place;
            place == d
        }) else {
            return;
        };
        let (ring, first) = (&ring[..=last], self.rng.usize(..last));
        for index in (first..last).chain(0..first) {
            let (from, to) = (ring[index], ring[index + 1]);
            for [exit, entry] in beside(self.grid, from, to) {
                let is_step =
                    chain.holds(exit) && chain.holds(entry) && chain.next(entry, ON) == exit;
                if is_step && !ring.contains(&entry) && !ring.contains(&exit) {
                    for pair in [[a, c], [d, b], [entry, to], [from, exit]] {
                        chain.join(pair, ON);
                    }
                    return;
                }
            }
        }
    }

    /// Offers the chain to the race if it repeats no value and has more than `length` cells. Returns whether it did.
    fn offer_if_over(&self, length: usize) -> bool {
        let is_better = self.chain.repeats == 0 && self.chain.len() > length;
        if is_better {
            self.race.offer(self.chain.from(self.chain.ends[BACK], ON));
        }
        is_better
    }
}

/// For each side of the step from `a` to `b`, the place beside `a` and the place beside `b`.
#[inline(always)]
fn beside(grid: &Grid, a: usize, b: usize) -> [[usize; 2]; 2] {
    let side = if a.abs_diff(b) == 1 { grid.stride } else { 1 };
    [[a + side, b + side], [a - side, b - side]]
}

impl Racer for Annealer<'_> {
    fn step(&mut self) -> Slice {
        let (heat, moves) = (self.cool(), 10 * self.grid.values() + 100);
        let cells_per_gain = self.race.tuning.anneal_cells_per_gain;
        let worth_a_copy = |best: usize| best + best / cells_per_gain;
        let (mut record, mut is_progress) = (worth_a_copy(self.race.length()), false);
        let end_moves = (80_000 / self.chain.len()).clamp(8, 80) as u8;
        for _ in 0..moves {
            let random = self.rng.u64(..);
            let tolerance = heat * self.tolerances[usize::from(random as u8)];
            if ((random >> 8) as u8) < end_moves {
                self.move_an_end((random >> 32) as u32, tolerance);
            } else {
                self.move_a_step((random >> 32) as u32, tolerance);
            }
            if self.offer_if_over(record) {
                (record, is_progress) = (worth_a_copy(self.chain.len()), true);
            }
        }
        is_progress |= self.offer_if_over(self.race.length());
        Slice { is_progress, ..Slice::of(moves as Effort * MOVE_EFFORT) }
    }
}
