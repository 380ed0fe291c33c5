//! Branch and bound on bit sets, for cities of up to about 400 cells.
//!
//! It asks for a walk of one length at a time, from the bound down. Such a walk may leave out only
//! `slack` values.
//!
//! **Why it is right.** Of any `slack + 1` values the walk holds at least one, so it is grown both
//! ways from the cells of those values alone. A partial walk is dropped only when too few values are
//! left to it. A value is gone if none of its cells can be reached in the steps that remain. And a cell
//! with one open neighbour can only be an end, so values that have only such cells are gone too, apart
//! from one for each end that still grows. Once only one does, the colour of its last cell is known.
//!
//! **Why it is quick.** The values with the fewest walks are the anchors, the slack is tight from the first
//! node, and values are counted a vector at a time. One anchor may be most of the work, so its walks are
//! dealt out to several shares by their first few cells. In a long race it forecasts the size of its tree, and
//! claims the threads once that is within reach.

use std::collections::VecDeque;
use std::sync::Arc;

use fastrand::Rng;
use fearless_simd::{Simd, dispatch};

use super::bits::{Bits, Family};
use super::grid::NOWHERE;
use super::race::{Effort, Race, Racer, Slice};
use super::shares::{Share, Shares};
use super::walks;

/// The effort of a node, for each word of its sets.
const WORD_EFFORT: Effort = 40;
/// The nodes of each length that a forecast follows. With 100 it takes about 2 ms, and is seldom out by threefold.
const FORECAST_NODES: usize = 100;
/// A forecast is made again when the race has grown this many times as long, since the walk to beat may have changed.
const FORECAST_GROWTH: Effort = 4;
/// The search counts as making progress while its forecast is at most this many times the race's effort so far.
/// With 100 it takes the threads from provers that would have won.
const HORIZON: f64 = 30.0;

/// Searches that share their work, in the narrowest sets that hold the city, or none if none does.
pub(super) fn racers<'a>(race: &'a Race<'a>) -> impl Iterator<Item = Box<dyn Racer + 'a>> {
    std::iter::repeat(Arc::default()).map_while(move |shares: Arc<Shares>| {
        let narrow = || racer::<2>(race, &shares).or_else(|| racer::<3>(race, &shares));
        narrow().or_else(|| racer::<4>(race, &shares)).or_else(|| racer::<8>(race, &shares))
    })
}

fn racer<'a, const WORDS: usize>(
    race: &'a Race<'a>,
    shares: &Arc<Shares>,
) -> Option<Box<dyn Racer + 'a>> {
    let fits = WORDS >= race.tuning.pruned_least_words && Bits::<WORDS>::fits(&race.grid);
    fits.then(|| Box::new(Pruned::<WORDS>::new(race, Arc::clone(shares))) as _)
}

/// What is known of a cell. Cells are numbered by their bits.
#[derive(Clone, Copy)]
struct Spot<const WORDS: usize> {
    place: usize,
    colour: usize,
    alone: Bits<WORDS>,
    steps: Bits<WORDS>,
    /// The cells with the same value, this one included.
    twins: Bits<WORDS>,
}

/// A partial walk.
#[derive(Clone, Copy)]
struct Node<const WORDS: usize> {
    /// The cell that came last, and the end that it was added to.
    head: usize,
    behind: usize,
    /// The other end, unless that has stopped growing.
    tail: Option<usize>,
    length: usize,
    /// Cells that it may yet use.
    open: Bits<WORDS>,
}

/// A cell that walks are grown from.
#[derive(Clone, Copy)]
struct Anchor<const WORDS: usize> {
    cell: usize,
    /// How many values come before its own. Walks through those are all tried from their cells, so
    /// they are not in `open`.
    rank: usize,
    open: Bits<WORDS>,
}

struct Pruned<'a, const WORDS: usize> {
    race: &'a Race<'a>,
    spots: Vec<Spot<WORDS>>,
    /// The cells of each colour, and of each value.
    colours: [Bits<WORDS>; 2],
    values: Family<WORDS>,
    /// By rank. They are found at the first step.
    anchors: Vec<Anchor<WORDS>>,
    shares: Arc<Shares>,
    share: Option<Share>,
    /// The length of its share.
    target: usize,
    /// How many beginnings of walks are other shares' before the next that is its own.
    skips: usize,
    pending: Vec<Node<WORDS>>,
    /// The `head` and `behind` of the current node and its ancestors, by length.
    trail: Vec<(usize, usize)>,
    /// The effort that it would take to refute one length more than the best walk's, and the race's effort at which
    /// that is next estimated.
    forecast: f64,
    next_forecast: Effort,
}

impl<'a, const WORDS: usize> Pruned<'a, WORDS> {
    fn new(race: &'a Race<'a>, shares: Arc<Shares>) -> Self {
        let (grid, empty) = (&race.grid, Bits::EMPTY);
        let blank =
            |_: usize| Spot { place: NOWHERE, colour: 0, alone: empty, steps: empty, twins: empty };
        let bit = |place: usize| Bits::<WORDS>::bit(grid, place);
        let mut spots: Vec<_> = (0..64 * WORDS).map(blank).collect();
        for places in &grid.holders {
            let twins = Bits::of(places.iter().copied().map(bit));
            for &place in places {
                let steps = Bits::of(grid.steps(place).map(bit));
                let cell = bit(place);
                spots[cell] = Spot {
                    place,
                    colour: grid.colour(place),
                    alone: Bits::of([cell]),
                    steps,
                    twins,
                };
            }
        }
        let (anchors, pending, trail) = (Vec::new(), Vec::new(), vec![(0, 0); grid.values()]);
        let cells = |places: &Vec<usize>| spots[bit(places[0])].twins;
        let values = Family::of(&grid.holders[1..].iter().map(cells).collect::<Vec<_>>());
        let of_colour = |colour: usize| grid.places().filter(move |&at| grid.colour(at) == colour);
        let colours = [0, 1].map(|colour| Bits::of(of_colour(colour).map(bit)));
        Self {
            race,
            colours,
            values,
            spots,
            anchors,
            shares,
            share: None,
            target: 0,
            skips: 0,
            pending,
            trail,
            forecast: f64::INFINITY,
            next_forecast: race.tuning.pruned_first_forecast,
        }
    }

    fn find_anchors(&mut self) {
        let grid = &self.race.grid;
        let values = match &grid.start {
            Some(start) => vec![std::slice::from_ref(start)],
            None => walks::fewest_first(grid)
                .into_iter()
                .map(|value| &grid.holders[value][..])
                .collect(),
        };
        let bit = |place: usize| Bits::<WORDS>::bit(grid, place);
        let mut open = Bits::of(grid.places().map(bit));
        for (rank, places) in values.into_iter().enumerate() {
            open = open - self.spots[bit(places[0])].twins;
            let anchor = |place: &usize| Anchor { cell: bit(*place), rank, open };
            places.iter().for_each(|place| self.anchors.push(anchor(place)));
        }
    }

    /// The anchors that a walk of this length cannot all avoid.
    fn anchors_for(&self, length: usize) -> &[Anchor<WORDS>] {
        let slack = self.race.grid.values() - length;
        &self.anchors[..self.anchors.partition_point(|anchor| anchor.rank <= slack)]
    }

    /// The walk that is an anchor alone.
    fn root(&self, Anchor { cell: head, open, .. }: Anchor<WORDS>) -> Node<WORDS> {
        let tail = self.race.grid.start.is_none().then_some(head);
        Node { head, behind: head, tail, length: 1, open }
    }

    /// Begins on the next anchor that a walk of an open length may need, if one is left.
    fn take_share(&mut self) -> Option<Share> {
        let hands = self.race.tuning.pruned_hands;
        let share = self.shares.take(self.race, |length| hands * self.anchors_for(length).len())?;
        self.pending.clear();
        self.pending.push(self.root(self.anchors[share.index / hands]));
        (self.target, self.skips) = (share.length, share.index % hands);
        Some(share)
    }

    /// About the effort of refuting a length. It searches breadth first, and keeps a random few of the nodes of each
    /// length, which then stand for those that it dropped (Rubinstein's stochastic enumeration). It counts a walk
    /// and its reverse apart, so it is up to twice too high.
    #[inline(always)]
    fn estimate_effort(&self, simd: impl Simd, length: usize) -> f64 {
        let mut scout = Self { target: length, ..Self::new(self.race, Arc::default()) };
        scout.pending.extend(self.anchors_for(length).iter().map(|&anchor| self.root(anchor)));
        let (mut rng, mut nodes, mut weight) = (Rng::with_seed(0), 0.0, 1.0);
        for _ in 1..length {
            let mut level = std::mem::take(&mut scout.pending);
            nodes += weight * level.len() as f64;
            weight *= (level.len() as f64 / FORECAST_NODES as f64).max(1.0);
            rng.shuffle(&mut level);
            for node in level.into_iter().take(FORECAST_NODES) {
                if let Some(node) = scout.narrow(simd, node) {
                    scout.branch(node);
                }
            }
        }
        nodes * (WORDS as Effort * WORD_EFFORT) as f64
    }

    /// Whether the forecast says that this search can settle the city soon, compared with the effort spent so far.
    fn is_within_reach(&mut self) -> bool {
        let (race, spent) = (self.race, self.race.spent());
        if spent >= self.next_forecast {
            let length = race.grid.values().min(race.length() + 1);
            self.forecast =
                dispatch!(race.tuning.pruned_level, simd => self.estimate_effort(simd, length));
            self.next_forecast = FORECAST_GROWTH * spent;
        }
        self.forecast <= HORIZON * spent as f64
    }

    /// The node with the cells that it cannot reach taken out, or `None` if it is hopeless.
    #[inline(always)]
    fn narrow(&self, simd: impl Simd, node: Node<WORDS>) -> Option<Node<WORDS>> {
        let stride = self.race.grid.stride;
        let (head, tail) = (&self.spots[node.head], &self.spots[node.tail.unwrap_or(node.head)]);
        let needed = self.target - node.length;
        // Most of what a flood finds, the next node's would too. So every other node does without.
        let mut open = node.open;
        if needed.is_multiple_of(2) {
            open = (head.steps | tail.steps).flood(open, needed, stride);
        }
        let [a, b, c, d] = (open | head.alone | tail.alone).moved(stride);
        let passable = open & (a & b | c & d | (a | b) & (c | d));
        if node.tail.is_none() {
            open = passable | open & self.colours[(head.colour + needed) % 2];
        }
        let ends = 1 + usize::from(node.tail.is_some());
        let passed = self.values.count_meeting(simd, passable);
        // The second count is needed only if the ends must bring values of their own.
        let has_hope = passed >= needed
            || passed + ends >= needed && self.values.count_meeting(simd, open) >= needed;
        has_hope.then_some(Node { open, ..node })
    }

    /// Grows the end that has fewer choices in every way, one of which is to stop growing it.
    #[inline(always)]
    fn branch(&mut self, mut node: Node<WORDS>) {
        if let Some(mut tail) = node.tail.filter(|_| node.length > 1) {
            let choices = |end: usize| (self.spots[end].steps & node.open).len();
            if choices(tail) <= choices(node.head) {
                (node.head, tail) = (tail, node.head);
            }
            node.tail = Some(tail);
            self.grow(Node { head: tail, tail: None, ..node });
        }
        self.grow(node);
    }

    #[inline(always)]
    fn grow(&mut self, node: Node<WORDS>) {
        // Of a walk and its reverse, only the one that leaves the anchor by its lower side is tried.
        let is_second_side = node.length > 1 && node.head == self.trail[0].0;
        let lowest = if is_second_side { self.trail[1].0 } else { 0 };
        let mut choices = self.spots[node.head].steps & node.open;
        while let Some(head) = choices.first() {
            choices = choices - self.spots[head].alone;
            if head >= lowest {
                let (open, length) = (node.open - self.spots[head].twins, node.length + 1);
                self.pending.push(Node { head, behind: node.head, length, open, ..node });
            }
        }
    }

    /// Tries up to `most` nodes, or until a walk is found, and gives how many it tried.
    #[inline(always)]
    fn search(&mut self, simd: impl Simd, most: Effort) -> Effort {
        for nodes in 0..most {
            let Some(node) = self.pending.pop() else { return nodes };
            self.trail[node.length - 1] = (node.head, node.behind);
            if node.length == self.target {
                self.race.offer(self.walk());
                return nodes + 1;
            }
            if node.length == self.race.tuning.pruned_dealt_length && !self.is_dealt_here() {
                continue;
            }
            if let Some(node) = self.narrow(simd, node) {
                self.branch(node);
            }
        }
        most
    }

    /// Whether the next beginning of a walk is this share's. Every share meets them in the same order.
    #[cold]
    fn is_dealt_here(&mut self) -> bool {
        let is_own = self.skips == 0;
        self.skips = if is_own { self.race.tuning.pruned_hands } else { self.skips } - 1;
        is_own
    }

    /// The places of the walk that the trail has built.
    fn walk(&self) -> impl Iterator<Item = usize> {
        let mut walk = VecDeque::new();
        for &(head, behind) in &self.trail[..self.target] {
            if walk.back() == Some(&behind) { walk.push_back(head) } else { walk.push_front(head) }
        }
        walk.into_iter().map(|cell| self.spots[cell].place)
    }
}

impl<const WORDS: usize> Racer for Pruned<'_, WORDS> {
    fn step(&mut self) -> Slice {
        if self.anchors.is_empty() {
            self.find_anchors();
        }
        let (mut slice, mut nodes, most) = (Slice::of(0), 0, self.race.tuning.pruned_slice_nodes);
        while nodes < most {
            let share = self.share.take().filter(|share| self.race.is_open(share.length));
            self.share = share.or_else(|| self.take_share());
            // Other searches have all the shares that are left.
            slice.is_last = self.share.is_none();
            if slice.is_last {
                break;
            }
            nodes +=
                dispatch!(self.race.tuning.pruned_level, simd => self.search(simd, most - nodes));
            let is_refuted = self.pending.is_empty() && self.race.is_open(self.target);
            if let Some(share) = self.share.take_if(|_| is_refuted) {
                slice.is_progress |= self.shares.refute(self.race, share);
            }
        }
        slice.is_progress |= self.is_within_reach();
        Slice { effort: nodes * WORDS as Effort * WORD_EFFORT, ..slice }
    }
}
