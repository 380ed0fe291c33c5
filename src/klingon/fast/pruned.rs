//! Branch and bound on bit sets, for cities of up to about 400 cells.
//!
//! The search asks for a walk of one length at a time, from the upper bound down. Such a walk leaves out exactly
//! `slack` values, where `slack` is the count of values less the length.
//!
//! **Why it is right.** Of any `slack + 1` values the walk holds at least one, so it is grown both ways from the cells
//! of those values alone, which are the *anchors*. A partial walk is dropped only when too few values are left to it. A
//! value is gone if none of its cells can be reached in the steps that remain. And a cell with one open neighbour can
//! only be an end, so values that have only such cells are gone too, apart from one for each end that still grows. Once
//! only one end grows, the chessboard colour of its last cell is known.
//!
//! **Why it is quick.** The values with the fewest walks give the anchors, the slack is tight from the first node, and
//! values are counted a SIMD vector at a time. One anchor may be most of the work, so its walks are dealt out to
//! several shares by their first few cells. In a long race the search forecasts the size of its tree, and once it can
//! expect to finish, it reports progress so that the scheduler gives it the threads.

use std::collections::VecDeque;
use std::sync::Arc;

use fastrand::Rng;
use fearless_simd::{Simd, dispatch};

use super::bits::{Bits, Family};
use super::grid::NOWHERE;
use super::race::{Effort, Race, Racer, Slice};
use super::shares::{Share, Shares};
use super::walks;

/// The effort (roughly nanoseconds) of one node of the search, for each 64-bit word of its bit sets.
const WORD_EFFORT: Effort = 40;
/// How many nodes the forecast of the search tree's size samples at each depth. With 100 a forecast takes about 2 ms,
/// and is seldom out by threefold.
const FORECAST_NODES: usize = 100;
/// The factor by which the race's total effort must grow before the forecast is made again. It is made again because
/// the walk to beat may have changed.
const FORECAST_GROWTH: Effort = 4;
/// Pruned search counts as making progress while its forecast effort is at most this many times the race's effort so
/// far. With 100 it takes the threads from SAT provers that would have won.
const HORIZON: f64 = 30.0;

/// Returns an endless supply of pruned searches that divide the work among themselves. They use the narrowest bit sets
/// (2, 3, 4 or 8 words) that hold the city. The supply is empty if the city is too large for all of those.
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

/// Precomputed facts about one cell. In this file a cell is named by the index of its bit in a `Bits`.
#[derive(Clone, Copy)]
struct CellInfo<const WORDS: usize> {
    place: usize,
    colour: usize,
    /// The set of just this cell.
    alone: Bits<WORDS>,
    /// The neighbours that a walk can step to from this cell.
    steps: Bits<WORDS>,
    /// The cells with the same value, this one included.
    twins: Bits<WORDS>,
}

/// A node of the search tree: a partial walk, which may still grow at one end or at both.
#[derive(Clone, Copy)]
struct SearchNode<const WORDS: usize> {
    /// The cell that was added last.
    head: usize,
    /// The end of the walk that `head` was added to. At the root it is `head` itself.
    behind: usize,
    /// The cell at the walk's other end, or `None` if that end has stopped growing.
    tail: Option<usize>,
    length: usize,
    /// The cells that the walk may still use.
    open: Bits<WORDS>,
}

/// A cell that walks are grown from.
#[derive(Clone, Copy)]
struct Anchor<const WORDS: usize> {
    cell: usize,
    /// The position of the anchor's value in the order in which values are tried, from 0.
    rank: usize,
    /// The cells that walks from this anchor may use. Its own value is left out, and so are the values of lower rank,
    /// since all walks through those are tried from their own anchors.
    open: Bits<WORDS>,
}

/// The pruned search engine: branch and bound on sets of cells that each take `WORDS` 64-bit words.
struct Pruned<'a, const WORDS: usize> {
    race: &'a Race<'a>,
    infos: Vec<CellInfo<WORDS>>,
    /// The cells of each chessboard colour.
    colours: [Bits<WORDS>; 2],
    /// For each value, the set of its cells.
    values: Family<WORDS>,
    /// The anchors, sorted by rank. Empty until the first slice.
    anchors: Vec<Anchor<WORDS>>,
    shares: Arc<Shares>,
    share: Option<Share>,
    /// The length of walk, in cells, that the current share asks for.
    target: usize,
    /// How many more partial walks of `pruned_dealt_length` cells belong to other shares, before the next that belongs
    /// to the current share.
    skips: usize,
    /// The DFS stack of nodes that are yet to be tried.
    pending: Vec<SearchNode<WORDS>>,
    /// The `head` and `behind` of the current node and of its ancestors, indexed by their length less one.
    trail: Vec<(usize, usize)>,
    /// The estimated effort of refuting a walk one cell longer than the best. Infinite until it is first estimated.
    forecast: f64,
    /// The race's total effort at which `forecast` is next estimated.
    next_forecast: Effort,
}

impl<'a, const WORDS: usize> Pruned<'a, WORDS> {
    fn new(race: &'a Race<'a>, shares: Arc<Shares>) -> Self {
        let (grid, empty) = (&race.grid, Bits::EMPTY);
        let blank = |_: usize| CellInfo {
            place: NOWHERE,
            colour: 0,
            alone: empty,
            steps: empty,
            twins: empty,
        };
        let bit = |place: usize| Bits::<WORDS>::bit(grid, place);
        let mut infos: Vec<_> = (0..64 * WORDS).map(blank).collect();
        for places in &grid.holders {
            let twins = Bits::of(places.iter().copied().map(bit));
            for &place in places {
                let steps = Bits::of(grid.steps(place).map(bit));
                let cell = bit(place);
                infos[cell] = CellInfo {
                    place,
                    colour: grid.colour(place),
                    alone: Bits::of([cell]),
                    steps,
                    twins,
                };
            }
        }
        let (anchors, pending, trail) = (Vec::new(), Vec::new(), vec![(0, 0); grid.values()]);
        let cells = |places: &Vec<usize>| infos[bit(places[0])].twins;
        let values = Family::of(&grid.holders[1..].iter().map(cells).collect::<Vec<_>>());
        let of_colour = |colour: usize| grid.places().filter(move |&at| grid.colour(at) == colour);
        let colours = [0, 1].map(|colour| Bits::of(of_colour(colour).map(bit)));
        Self {
            race,
            colours,
            values,
            infos,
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
            open = open - self.infos[bit(places[0])].twins;
            let anchor = |place: &usize| Anchor { cell: bit(*place), rank, open };
            places.iter().for_each(|place| self.anchors.push(anchor(place)));
        }
    }

    /// The anchors that must be searched for a walk of `length` cells: every such walk passes through one of them.
    fn anchors_for(&self, length: usize) -> &[Anchor<WORDS>] {
        let slack = self.race.grid.values() - length;
        &self.anchors[..self.anchors.partition_point(|anchor| anchor.rank <= slack)]
    }

    /// The root of an anchor's search tree: the walk of that one cell.
    fn root(&self, Anchor { cell: head, open, .. }: Anchor<WORDS>) -> SearchNode<WORDS> {
        let tail = self.race.grid.start.is_none().then_some(head);
        SearchNode { head, behind: head, tail, length: 1, open }
    }

    /// Claims the next share of work, and resets the search to the root of that share's anchor. Returns `None` if no
    /// undecided length has a share left.
    fn take_share(&mut self) -> Option<Share> {
        let hands = self.race.tuning.pruned_hands;
        let share = self.shares.take(self.race, |length| hands * self.anchors_for(length).len())?;
        self.pending.clear();
        self.pending.push(self.root(self.anchors[share.index / hands]));
        (self.target, self.skips) = (share.length, share.index % hands);
        Some(share)
    }

    /// Estimates the effort of proving that no walk has `length` cells. It searches breadth first, and keeps a random
    /// sample of the nodes at each depth, which then stand for those that it dropped (Rubinstein's stochastic
    /// enumeration). It counts a walk and its reverse separately, so the estimate is up to twice too high.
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

    /// The pruning step. Returns `node` with cells that it cannot use removed from `open`, or `None` if too few values
    /// are left for it to grow to `target` cells.
    #[inline(always)]
    fn narrow(&self, simd: impl Simd, node: SearchNode<WORDS>) -> Option<SearchNode<WORDS>> {
        let stride = self.race.grid.stride;
        let (head, tail) = (&self.infos[node.head], &self.infos[node.tail.unwrap_or(node.head)]);
        let needed = self.target - node.length;
        // Most of what a flood fill would remove, the next node's would too. So it runs only at every other depth.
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
        has_hope.then_some(SearchNode { open, ..node })
    }

    /// Pushes the children of `node`: one for each step from the end that has fewer choices. If both ends can grow, it
    /// also pushes the children in which that end stops for good and the other end takes a step.
    #[inline(always)]
    fn branch(&mut self, mut node: SearchNode<WORDS>) {
        if let Some(mut tail) = node.tail.filter(|_| node.length > 1) {
            let choices = |end: usize| (self.infos[end].steps & node.open).len();
            if choices(tail) <= choices(node.head) {
                (node.head, tail) = (tail, node.head);
            }
            node.tail = Some(tail);
            self.grow(SearchNode { head: tail, tail: None, ..node });
        }
        self.grow(node);
    }

    /// Pushes a child of `node` for each open cell that its `head` can step to.
    #[inline(always)]
    fn grow(&mut self, node: SearchNode<WORDS>) {
        // Of a walk and its reverse, only the one whose first step from the anchor is to the lower cell is tried.
        let is_second_side = node.length > 1 && node.head == self.trail[0].0;
        let lowest = if is_second_side { self.trail[1].0 } else { 0 };
        let mut choices = self.infos[node.head].steps & node.open;
        while let Some(head) = choices.first() {
            choices = choices - self.infos[head].alone;
            if head >= lowest {
                let (open, length) = (node.open - self.infos[head].twins, node.length + 1);
                self.pending.push(SearchNode { head, behind: node.head, length, open, ..node });
            }
        }
    }

    /// Runs the DFS until it has tried `most` nodes, found a walk of `target` cells or emptied its stack. Returns how
    /// many nodes it tried.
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

    /// Whether the partial walk that has just reached `pruned_dealt_length` cells belongs to the current share. The
    /// shares of an anchor all meet those walks in the same order, and take them in rotation.
    #[cold]
    fn is_dealt_here(&mut self) -> bool {
        let is_own = self.skips == 0;
        self.skips = if is_own { self.race.tuning.pruned_hands } else { self.skips } - 1;
        is_own
    }

    /// The places of the walk that has just reached `target` cells, from end to end, rebuilt from `trail`.
    fn walk(&self) -> impl Iterator<Item = usize> {
        let mut walk = VecDeque::new();
        for &(head, behind) in &self.trail[..self.target] {
            if walk.back() == Some(&behind) { walk.push_back(head) } else { walk.push_front(head) }
        }
        walk.into_iter().map(|cell| self.infos[cell].place)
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
            // With no share to take, this search is finished: other searches hold all the shares that are left.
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
