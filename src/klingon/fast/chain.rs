//! The annealer's state: a path on the grid that may repeat values. It is a doubly linked list, so that a local change
//! anywhere takes constant time.

use super::grid::{FRAME, Grid, NOWHERE};

/// The two directions along the chain: `BACK` towards its first cell, and `ON` towards its last. Each is also the index
/// in `Chain::ends` of the end that it leads to.
pub(super) const BACK: usize = 0;
pub(super) const ON: usize = 1;

/// Markers in `Chain::slots` for places that are not on the chain: `FREE` for a cell that may be added, and `BLOCKED`
/// for the frame.
const FREE: u16 = u16::MAX;
const BLOCKED: u16 = u16::MAX - 1;

/// A path on the grid that may repeat values, stored as a doubly linked list of places.
pub(super) struct Chain<'a> {
    grid: &'a Grid,
    /// For each place on the chain, the previous and the next place, indexed by `BACK` and `ON`. Past an end is
    /// `NOWHERE`.
    links: Vec<[u16; 2]>,
    /// The chain's places in no order, so that one can be drawn at random in constant time.
    members: Vec<u16>,
    /// For each place, its index in `members`, or else `FREE` or `BLOCKED`.
    slots: Vec<u16>,
    /// For each value, how many of the chain's cells have it.
    pub counts: Vec<u16>,
    /// The chain's length, less its count of distinct values. At 0 the chain is a legal walk.
    pub repeats: usize,
    /// The chain's first and last places, indexed by `BACK` and `ON`.
    pub ends: [usize; 2],
}

impl<'a> Chain<'a> {
    pub fn new(grid: &'a Grid, first: usize) -> Self {
        let slot = |place: usize| if grid.value(place) == FRAME { BLOCKED } else { FREE };
        let mut chain = Self {
            grid,
            links: vec![[NOWHERE as u16; 2]; grid.size()],
            members: Vec::new(),
            slots: (0..grid.size()).map(slot).collect(),
            counts: vec![0; grid.values() + 1],
            repeats: 0,
            ends: [first; 2],
        };
        chain.admit(first);
        chain
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// Returns a random place of the chain, chosen by scaling the 32 random `bits` to the chain's length.
    #[inline(always)]
    pub fn member(&self, bits: u32) -> usize {
        self.members[((u64::from(bits) * self.len() as u64) >> 32) as usize].into()
    }

    #[inline(always)]
    pub fn is_free(&self, place: usize) -> bool {
        self.slots[place] == FREE
    }

    #[inline(always)]
    pub fn holds(&self, place: usize) -> bool {
        self.slots[place] < BLOCKED
    }

    #[inline(always)]
    pub fn next(&self, place: usize, direction: usize) -> usize {
        self.links[place][direction].into()
    }

    /// The chain's places from `place`, inclusive, to the end that lies in `direction`.
    pub fn from(&self, place: usize, direction: usize) -> impl Iterator<Item = usize> {
        let next = move |&at: &usize| Some(self.next(at, direction)).filter(|&at| at != NOWHERE);
        std::iter::successors(Some(place), next)
    }

    /// Links `places` so that each follows the one before it in `direction`. The caller must keep the whole a single
    /// chain.
    #[inline(always)]
    pub fn join<const N: usize>(&mut self, places: [usize; N], direction: usize) {
        for pair in places.windows(2) {
            self.links[pair[0]][direction] = pair[1] as u16;
            self.links[pair[1]][direction ^ 1] = pair[0] as u16;
        }
    }

    /// Adds `place` to the chain's members and counts of values. The caller then links it in with `join`.
    #[inline(always)]
    pub fn admit(&mut self, place: usize) {
        let count = &mut self.counts[self.grid.value(place)];
        self.repeats += usize::from(*count > 0);
        *count += 1;
        self.slots[place] = self.len() as u16;
        self.members.push(place as u16);
    }

    /// Removes `place` from the chain's members and counts of values. The caller then links the chain past it.
    #[inline(always)]
    pub fn release(&mut self, place: usize) {
        let count = &mut self.counts[self.grid.value(place)];
        *count -= 1;
        self.repeats -= usize::from(*count > 0);
        let (slot, last) = (self.slots[place], self.members[self.len() - 1]);
        self.slots[usize::from(last)] = slot;
        self.members.swap_remove(slot.into());
        self.slots[place] = FREE;
    }

    pub fn extend(&mut self, end: usize, place: usize) {
        self.admit(place);
        self.join([self.ends[end], place], end);
        self.end_at(end, place);
    }

    /// Removes the cell at `end`, which is `BACK` or `ON`. The chain must have at least two cells.
    pub fn retract(&mut self, end: usize) {
        self.release(self.ends[end]);
        self.end_at(end, self.next(self.ends[end], end ^ 1));
    }

    /// Makes a Pósa rotation: links the cell at `end` to `pivot`, a cell of the chain that is next to it on the grid,
    /// and reverses the stretch after `pivot`. With `b` as the pivot, `a b c d e` becomes `a b e d c`.
    pub fn rotate(&mut self, end: usize, pivot: usize) {
        let new_end = self.next(pivot, end);
        let mut place = new_end;
        while place != NOWHERE {
            self.links[place].swap(BACK, ON);
            place = self.next(place, end ^ 1);
        }
        self.join([pivot, self.ends[end]], end);
        self.end_at(end, new_end);
    }

    fn end_at(&mut self, end: usize, place: usize) {
        self.links[place][end] = NOWHERE as u16;
        self.ends[end] = place;
    }
}
