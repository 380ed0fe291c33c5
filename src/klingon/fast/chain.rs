//! A walk that may repeat values, as a linked list that can change anywhere at constant cost.

use super::grid::{FRAME, Grid, NOWHERE};

/// Directions along the chain, which also name the ends that they lead to.
pub(super) const BACK: usize = 0;
pub(super) const ON: usize = 1;

/// Slots of places that are not on the chain.
const FREE: u16 = u16::MAX;
const BLOCKED: u16 = u16::MAX - 1;

pub(super) struct Chain<'a> {
    grid: &'a Grid,
    /// For each place, its neighbours on the chain. Past an end is `NOWHERE`.
    links: Vec<[u16; 2]>,
    /// The chain's places in no order, to draw from.
    members: Vec<u16>,
    /// Each place's index in `members`.
    slots: Vec<u16>,
    /// How often the chain holds each value.
    pub counts: Vec<u16>,
    /// The chain's length, less its count of distinct values. At 0 it is a legal walk.
    pub repeats: usize,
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

    /// The place that 32 random bits choose.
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

    /// The places from this one to an end.
    pub fn from(&self, place: usize, direction: usize) -> impl Iterator<Item = usize> {
        let next = move |&at: &usize| Some(self.next(at, direction)).filter(|&at| at != NOWHERE);
        std::iter::successors(Some(place), next)
    }

    /// Makes these places follow one another. The caller keeps the whole a single chain.
    #[inline(always)]
    pub fn join<const N: usize>(&mut self, places: [usize; N], direction: usize) {
        for pair in places.windows(2) {
            self.links[pair[0]][direction] = pair[1] as u16;
            self.links[pair[1]][direction ^ 1] = pair[0] as u16;
        }
    }

    /// Counts a place as part of the chain, before it is joined.
    #[inline(always)]
    pub fn admit(&mut self, place: usize) {
        let count = &mut self.counts[self.grid.value(place)];
        self.repeats += usize::from(*count > 0);
        *count += 1;
        self.slots[place] = self.len() as u16;
        self.members.push(place as u16);
    }

    /// Frees a place that the chain is about to bypass.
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

    /// Takes a cell off an end of a chain of two or more.
    pub fn retract(&mut self, end: usize) {
        self.release(self.ends[end]);
        self.end_at(end, self.next(self.ends[end], end ^ 1));
    }

    /// Joins an end to `pivot`, a cell next to it, and reverses what lay between them.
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
