//! Depth-first search that first folds away dead ends, for mazes.
//!
//! **Why it is right.** It takes the cells one by one as *anchors*, tries every walk through each, and
//! then removes it. The commonest value, the *wall*, goes first: a walk through one of its cells stands on
//! no other. A cell with one way out can only be at an end of a walk, or followed by cells like it. If no
//! other cell has its value, it rules out no other cell either. So it is *folded* into its neighbour, which
//! keeps only its longest *tail* of such cells. A walk is two arms from the anchor, each with its tail.
//! The first arm need not end before a corridor's cell with a value of its own: the second could only end
//! on that cell, so the first may as well take it.
//!
//! **Why it is quick.** With one cell of its wall left, a maze folds up to a loop or two.

use super::grid::{FRAME, Grid, NOWHERE};
use super::race::{Effort, Race, Racer, Slice};

/// The effort of folding a city, for each place, and of one step.
pub(super) const PLACE_EFFORT: Effort = 10;
const STEP_EFFORT: Effort = 15;
/// Each loop that is left about doubles the search.
const MOST_LOOPS: usize = 12;
/// A maze has at least one cell in so many in its wall.
const WALL: usize = 4;

/// Whether a city without its wall is nearly a forest. One with a fixed start keeps all its wall.
pub(super) fn suits(grid: &Grid) -> bool {
    let wall = grid.commonest();
    let inner = || grid.places().filter(|&place| grid.value(place) != wall);
    let steps =
        |place: usize| grid.steps(place).filter(move |&to| to > place && grid.value(to) != wall);
    grid.start.is_none()
        && WALL * grid.holders[wall].len() >= grid.cells()
        && inner().flat_map(steps).count() < inner().count() + MOST_LOOPS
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

#[derive(Clone, Copy, Default)]
struct Spot {
    /// Whether it is neither removed nor folded, and how many cells like that it can step to.
    is_open: bool,
    ways: u8,
    /// The length of its tail, and the place where that begins.
    tail: u16,
    next: u16,
}

pub(super) struct Maze<'a> {
    race: &'a Race<'a>,
    grid: &'a Grid,
    /// The anchors that are left, the next one last, and how many of them are no wall.
    anchors: Vec<usize>,
    inner: usize,
    /// The city without its wall and its earlier anchors, and that city folded round the present one.
    unfolded: Vec<Spot>,
    spots: Vec<Spot>,
    pending: Vec<Step>,
    /// The anchor, the first arm, then the second, and for each value whether it is among those.
    walk: Vec<usize>,
    used: Vec<bool>,
}

impl<'a> Maze<'a> {
    /// A fixed start is the only anchor, and its value stands in for the wall.
    pub fn new(race: &'a Race<'a>) -> Self {
        let grid = &race.grid;
        let wall = grid.start.map_or(grid.commonest(), |start| grid.value(start));
        let mut anchors: Vec<_> =
            grid.places().filter(|&place| grid.value(place) != wall).collect();
        let (inner, mut unfolded) = (anchors.len(), vec![Spot::default(); grid.size()]);
        anchors.iter().for_each(|&place| set_open(grid, &mut unfolded, place, true));
        anchors.extend(if grid.start.is_some() {
            grid.start.as_slice()
        } else {
            &grid.holders[wall]
        });
        let (spots, pending, walk) = (Vec::new(), Vec::new(), Vec::new());
        let used = vec![false; grid.values() + 1];
        Self { race, grid, anchors, inner, unfolded, spots, pending, walk, used }
    }

    fn begin_at(&mut self, anchor: usize) {
        let grid = self.grid;
        self.inner = self.inner.min(self.anchors.len());
        if self.unfolded[anchor].is_open {
            set_open(grid, &mut self.unfolded, anchor, false);
        }
        self.spots.clone_from(&self.unfolded);
        set_open(grid, &mut self.spots, anchor, true);
        // Both arms may end in dead ends beside the anchor, and one cell has only one tail.
        let is_folded = |spots: &[Spot], place: usize| {
            let Spot { is_open, ways, .. } = spots[place];
            is_open && ways == 1 && grid.is_unique(place) && grid.distance(place, anchor) > 1
        };
        for mut place in self.anchors[..self.inner].iter().copied() {
            while is_folded(&self.spots, place) {
                let way_out = grid.around(place).into_iter().find(|&next| self.spots[next].is_open);
                let (way_out, tail) = (way_out.expect("it has one"), self.spots[place].tail + 1);
                self.spots[place].is_open = false;
                let spot = &mut self.spots[way_out];
                spot.ways -= 1;
                if tail > spot.tail {
                    (spot.tail, spot.next) = (tail, place as u16);
                }
                place = way_out;
            }
        }
        self.pending.push(Step { place: anchor, length: 0, turn: 0 });
    }

    fn take(&mut self, Step { place, length, turn }: Step) {
        let grid = self.grid;
        self.walk.drain(length..).for_each(|left| self.used[grid.value(left)] = false);
        self.walk.push(place);
        self.used[grid.value(place)] = true;
        let (length, tail) = (length + 1, |place: usize| usize::from(self.spots[place].tail));
        let first_tail = if turn > 0 { tail(self.walk[turn - 1]) } else { 0 };
        if first_tail + length + tail(place) > self.race.length() {
            let (first_arm, second_arm) = self.walk.split_at(turn);
            let mut first_half = self.with_tail(first_arm);
            first_half.reverse();
            self.race.offer(first_half.into_iter().chain(self.with_tail(second_arm)));
        }

        let is_free = |&next: &usize| self.spots[next].is_open && !self.used[grid.value(next)];
        let ahead = || grid.around(place).into_iter().filter(is_free);
        let is_corridor = |next: usize| self.spots[next].ways <= 2 && grid.is_unique(next);
        let may_end = || tail(place) > 0 || !ahead().any(is_corridor);
        ahead().for_each(|next| self.pending.push(Step { place: next, length, turn }));
        if turn == 0 && length > 1 && grid.start.is_none() && may_end() {
            // The second arm leaves the anchor by a later side, so that no walk is tried both ways.
            let sides = grid.around(self.walk[0]).into_iter().filter(|&next| next > self.walk[1]);
            for next in sides.filter(is_free) {
                self.pending.push(Step { place: next, length, turn: length });
            }
        }
    }

    fn with_tail(&self, arm: &[usize]) -> Vec<usize> {
        let mut places = arm.to_vec();
        while let Some(next) = places.last().map(|&last| usize::from(self.spots[last].next))
            && next != NOWHERE
        {
            places.push(next);
        }
        places
    }
}

/// Opens a cell or closes it, and counts the ways to it and from it again.
fn set_open(grid: &Grid, spots: &mut [Spot], place: usize, is_open: bool) {
    spots[place].is_open = is_open;
    for place in grid.around(place).into_iter().chain([place]) {
        if grid.value(place) != FRAME {
            spots[place].ways = grid.steps(place).filter(|&next| spots[next].is_open).count() as u8;
        }
    }
}

impl Racer for Maze<'_> {
    fn step(&mut self) -> Slice {
        let mut slice = Slice::of(0);
        if self.pending.is_empty() {
            // A walk that is yet to be tried has only anchors that are left, and one wall at most.
            let untried = match self.grid.start {
                Some(start) if self.anchors.last() != Some(&start) => 0,
                _ => self.anchors.len().min(self.inner + 1),
            };
            self.race.rule_out(untried.max(self.race.length()) + 1);
            if untried <= self.race.length() {
                return slice.last();
            }
            let anchor = self.anchors.pop().expect("some are untried");
            self.begin_at(anchor);
            slice.effort = self.grid.size() as Effort * PLACE_EFFORT;
        }
        for _ in 0..self.race.tuning.plain_slice_steps {
            let Some(step) = self.pending.pop() else { break };
            self.take(step);
            slice.effort += STEP_EFFORT;
        }
        Slice { is_progress: self.pending.is_empty(), ..slice }
    }
}
