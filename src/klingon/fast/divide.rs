//! Searches the regions of a city apart, each as a city of its own.
//!
//! **Why it is right.** Every walk lies in one of the regions, as `rooms` and `windows` each show of
//! theirs. So no walk is longer than the highest of their bounds.
//!
//! **Why it is quick.** A region has few of the city's values, so its bound is tight, and it may fit
//! engines that the city does not. One whose bound is no more than the longest walk is never opened.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::grid::Grid;
use super::race::{Effort, Race, Racer, Slice};
use super::tuning::Tuning;

/// The effort of cutting a city up, or a region out, for each place.
pub(super) const PLACE_EFFORT: Effort = 100;
/// Each search of a region starts afresh with this many times the effort of the last, which is three
/// times all the earlier ones.
const BUDGET_GROWTH: Effort = 4;

/// Some cells of a city.
pub(super) struct Region {
    /// None of the walks that it was cut out for is longer.
    pub bound: usize,
    /// Its places. Regions share parts, and a place may be in more than one of them.
    pub parts: Vec<Arc<[usize]>>,
}

impl Region {
    pub fn places(&self) -> impl Iterator<Item = usize> + Clone {
        self.parts.iter().flat_map(|part| part.iter().copied())
    }

    /// About the count of its places.
    pub fn size(&self) -> usize {
        self.parts.iter().map(|part| part.len()).sum()
    }
}

/// A way to cut a city into regions.
pub(super) type Cut = fn(&Grid, &Tuning) -> Vec<Region>;
/// Searches a region's race for a budget, and gives the effort that it took.
pub(super) type SearchRegion = fn(&Race<'_>, Effort) -> Effort;

pub(super) struct Divider<'a> {
    race: &'a Race<'a>,
    /// `None` once it has been made.
    cut: Option<Cut>,
    search: SearchRegion,
    /// The size of a region that is not worth a search of its own.
    too_large: usize,
    regions: Vec<Region>,
    /// Each region's bound, its next budget and its index: the highest bound first, then the cheapest.
    queue: BinaryHeap<(usize, Reverse<Effort>, Reverse<usize>)>,
}

impl<'a> Divider<'a> {
    pub fn new(race: &'a Race<'a>, cut: Cut, search: SearchRegion, too_large: usize) -> Self {
        let (regions, queue) = (Vec::new(), BinaryHeap::new());
        Self { race, cut: Some(cut), search, too_large, regions, queue }
    }

    fn cut(&mut self, cut: Cut) -> Slice {
        self.regions = cut(&self.race.grid, &self.race.tuning);
        let budget = self.race.tuning.region_first_effort;
        let entry = |(index, region): (usize, &Region)| {
            (region.bound.min(self.race.bound()), Reverse(budget), Reverse(index))
        };
        self.queue = self.regions.iter().enumerate().map(entry).collect();
        Slice::of(self.race.grid.size() as Effort * PLACE_EFFORT)
    }

    fn search_first(&mut self) -> Slice {
        let (bound, Reverse(budget), Reverse(index)) = self.queue.pop().expect("a bound is open");
        let mut slice = Slice::of(self.regions[index].size() as Effort * PLACE_EFFORT);
        slice.is_progress = true;
        // A region that lacks a fixed start has no walk.
        if let Some(grid) = self.race.grid.part(self.regions[index].places()) {
            slice.effort += grid.size() as Effort * PLACE_EFFORT;
            let race = self.race.within(grid);
            race.rule_out(bound + 1);
            slice.effort += (self.search)(&race, budget);
            slice.is_progress = race.bound() < bound || race.is_over();
            self.queue.push((
                race.bound(),
                Reverse(budget.saturating_mul(BUDGET_GROWTH)),
                Reverse(index),
            ));
        }
        slice
    }
}

impl Racer for Divider<'_> {
    fn step(&mut self) -> Slice {
        let slice = match self.cut.take() {
            Some(cut) => self.cut(cut),
            None => self.search_first(),
        };
        let (length, first) = (self.race.length(), self.queue.peek());
        self.race.rule_out(first.map_or(0, |&(bound, ..)| bound).max(length) + 1);
        let is_worth_it = |&(bound, _, Reverse(index)): &(usize, _, Reverse<usize>)| {
            bound > length && self.regions[index].size() < self.too_large
        };
        if first.is_some_and(is_worth_it) { slice } else { slice.last() }
    }
}
