//! The engine that cuts a city into regions, and searches each region separately, as a city of its own.
//!
//! **Why it is right.** Every walk lies in one of the regions, as `rooms` and `windows` each show for their way of
//! cutting. So no walk is longer than the highest of the regions' upper bounds.
//!
//! **Why it is quick.** A region has few of the city's values, so its bound is tight, and it may fit engines that the
//! city does not. A region whose bound is no more than the longest walk so far is never searched.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::grid::Grid;
use super::race::{Effort, Race, Racer, Slice};
use super::tuning::Tuning;

/// The effort (roughly nanoseconds), for each place, of cutting a city into regions or of building a region's grid.
pub(super) const PLACE_EFFORT: Effort = 100;
/// The factor by which a region's budget grows from one search to the next. Each search starts afresh, with about three
/// times the effort of all the earlier ones together.
const BUDGET_GROWTH: Effort = 4;

/// A subset of a city's cells that can be searched as a city of its own.
pub(super) struct Region {
    /// An upper bound, in cells, on the walks that this region was cut out to cover.
    pub bound: usize,
    /// The region's places, as lists that other regions may share. A place may be in more than one of the lists.
    pub parts: Vec<Arc<[usize]>>,
}

impl Region {
    pub fn places(&self) -> impl Iterator<Item = usize> + Clone {
        self.parts.iter().flat_map(|part| part.iter().copied())
    }

    /// The count of the region's places. It may be a little high, since a place counts once for each list that has it.
    pub fn size(&self) -> usize {
        self.parts.iter().map(|part| part.len()).sum()
    }
}

/// A way to cut a city into regions.
pub(super) type Cut = fn(&Grid, &Tuning) -> Vec<Region>;
/// A function that runs the race of one region within a budget of effort, and returns the effort that it spent.
pub(super) type SearchRegion = fn(&Race<'_>, Effort) -> Effort;

/// The engine that searches a city region by region. Its first slice cuts the city, and each later slice searches the
/// region with the highest bound.
pub(super) struct Divider<'a> {
    race: &'a Race<'a>,
    /// The function that cuts the city into regions. `None` once it has been called.
    cut: Option<Cut>,
    search: SearchRegion,
    /// The count of places from which a region is not worth a search of its own. The engine stops when such a region is
    /// first in the queue.
    too_large: usize,
    regions: Vec<Region>,
    /// For each region: its upper bound, the budget for its next search, and its index in `regions`. The highest bound
    /// comes first, and then the smallest budget.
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

    /// Searches the region that is first in the queue, and queues it again with its new bound and a larger budget.
    fn search_first(&mut self) -> Slice {
        let (bound, Reverse(budget), Reverse(index)) = self.queue.pop().expect("a bound is open");
        let mut slice = Slice::of(self.regions[index].size() as Effort * PLACE_EFFORT);
        slice.is_progress = true;
        // If the city has a fixed start, a region without that cell has no walk, and is dropped.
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
