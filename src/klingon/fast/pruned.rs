//! Branch and bound on bit sets, for cities of up to about 500 cells.
//!
//! It asks for a walk of one length at a time, from the bound down. Such a walk may leave out only
//! `slack` values.
//!
//! **Why it is right.** Of any `slack + 1` values the walk holds at least one, so it is grown both
//! ways from the cells of those values alone. A partial walk is dropped only when more than `slack`
//! values are lost to it. A value is lost if none of its cells can be reached in the steps that
//! remain. And a cell with one open neighbour can only be an end, so values that have only such
//! cells are lost too, apart from one for each end that still grows.
//!
//! **Why it is quick.** The rarest values are the anchors, the slack is tight from the first node,
//! and a node looks only at the cells that it has just lost. Each anchor is a share of the work.

use std::collections::VecDeque;
use std::sync::Arc;

use super::bits::Bits;
use super::race::{Effort, Race, Racer, Slice};
use super::shares::{Share, Shares};
use crate::gather::{count, gather};

/// The effort of a node, for each word of its sets.
const WORD_EFFORT: Effort = 65;

/// Searches that share their work, in the narrowest sets that hold the city, or none if none does.
pub(super) fn racers<'a>(race: &'a Race<'a>) -> impl Iterator<Item = Box<dyn Racer + 'a>> {
    let words = (race.grid.size() - 2 * race.grid.stride).div_ceil(64);
    std::iter::repeat(Arc::default()).map_while(move |shares: Arc<Shares>| {
        Some(match words.max(race.tuning.pruned_least_words) {
            ..=2 => Box::new(Pruned::<2>::new(race, shares)) as Box<dyn Racer>,
            3 => Box::new(Pruned::<3>::new(race, shares)),
            4 => Box::new(Pruned::<4>::new(race, shares)),
            5..=8 => Box::new(Pruned::<8>::new(race, shares)),
            _ => return None,
        })
    })
}

/// What is known of a cell. Cells are numbered as places, less the frame's first row.
#[derive(Clone, Copy)]
struct Spot<const WORDS: usize> {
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
    /// How many of the values in `open` it may leave out.
    slack: usize,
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
    /// By rank. They are found at the first step.
    anchors: Vec<Anchor<WORDS>>,
    shares: Arc<Shares>,
    share: Option<Share>,
    /// The length of its share.
    target: usize,
    pending: Vec<Node<WORDS>>,
    /// The `head` and `behind` of the current node and its ancestors, by length.
    trail: Vec<(usize, usize)>,
}

impl<'a, const WORDS: usize> Pruned<'a, WORDS> {
    fn new(race: &'a Race<'a>, shares: Arc<Shares>) -> Self {
        let (grid, empty) = (&race.grid, Bits::EMPTY);
        let blank = |_: usize| Spot { alone: empty, steps: empty, twins: empty };
        let mut spots = gather((0..64 * WORDS).map(blank));
        for places in &grid.holders {
            let twins = Bits::of(places.iter().map(|place| place - grid.stride));
            for &place in places {
                let steps = Bits::of(grid.steps(place).map(|next| next - grid.stride));
                let cell = place - grid.stride;
                spots[cell] = Spot { alone: Bits::of([cell]), steps, twins };
            }
        }
        let (anchors, pending, trail) = (Vec::new(), Vec::new(), vec![(0, 0); grid.values()]);
        Self { race, spots, anchors, shares, share: None, target: 0, pending, trail }
    }

    fn find_anchors(&mut self) {
        let grid = &self.race.grid;
        let room = |place: usize| count(grid.steps(place).flat_map(|at| grid.steps(at)));
        let rooms = |places: &[usize]| places.iter().fold(0, |sum, &at| sum + room(at).pow(2));
        let mut values =
            gather(grid.holders[1..].iter().map(|places| (rooms(places), &places[..])));
        values.sort_by_key(|&(room, _)| room);
        if grid.start.is_some() {
            values = vec![(0, grid.start.as_slice())];
        }
        let mut open = Bits::of(grid.places().map(|place| place - grid.stride));
        for (rank, (_, places)) in values.into_iter().enumerate() {
            open = open - self.spots[places[0] - grid.stride].twins;
            let anchor = |place: &usize| Anchor { cell: place - grid.stride, rank, open };
            places.iter().for_each(|place| self.anchors.push(anchor(place)));
        }
    }

    /// Begins on the next anchor that a walk of an open length may need, if one is left.
    fn take_share(&mut self) -> Option<Share> {
        let grid = &self.race.grid;
        let slack = |length: usize| grid.values() - length;
        let needed = |length: usize| self.anchors.partition_point(|at| at.rank <= slack(length));
        let share = self.shares.take(self.race, needed)?;
        let Anchor { cell: head, rank, open } = self.anchors[share.index];
        let (tail, slack) = (grid.start.is_none().then_some(head), slack(share.length) - rank);
        self.pending.clear();
        self.pending.push(Node { head, behind: head, tail, length: 1, open, slack });
        self.target = share.length;
        Some(share)
    }

    /// How many values have a cell in `before` and none in `after`, or `None` if over `most`.
    #[inline(always)]
    fn lost(&self, before: Bits<WORDS>, after: Bits<WORDS>, most: usize) -> Option<usize> {
        let (mut gone, mut lost) = (before - after, 0);
        while let Some(cell) = gone.first() {
            let twins = self.spots[cell].twins;
            lost += usize::from((twins & after).is_empty());
            if lost > most {
                return None;
            }
            gone = gone - twins;
        }
        Some(lost)
    }

    /// The node with the cells that it cannot reach taken out, or `None` if it is hopeless.
    #[inline(always)]
    fn narrow(&self, node: Node<WORDS>) -> Option<Node<WORDS>> {
        let stride = self.race.grid.stride;
        let (head, tail) = (&self.spots[node.head], &self.spots[node.tail.unwrap_or(node.head)]);
        let mut open = (head.steps | tail.steps) & node.open;
        for _ in node.length + 1..self.target {
            let [a, b, c, d] = open.moved(stride);
            let wider = (open | a | b | c | d) & node.open;
            if wider == open {
                break;
            }
            open = wider;
        }
        let slack = node.slack - self.lost(node.open, open, node.slack)?;
        let [a, b, c, d] = (open | head.alone | tail.alone).moved(stride);
        let passable = open & (a & b | c & d | (a | b) & (c | d));
        self.lost(open, passable, slack + 1 + usize::from(node.tail.is_some()))?;
        Some(Node { open, slack, ..node })
    }

    /// Grows the end that has fewer choices in every way, one of which is to stop growing it.
    #[inline(always)]
    fn branch(&mut self, mut node: Node<WORDS>) {
        if let Some(mut tail) = node.tail.filter(|_| node.length > 1) {
            let choices = |end: usize| (self.spots[end].steps & node.open).len();
            if choices(tail) < choices(node.head) {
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
    fn search(&mut self, most: Effort) -> Effort {
        for nodes in 0..most {
            let Some(node) = self.pending.pop() else { return nodes };
            self.trail[node.length - 1] = (node.head, node.behind);
            if node.length == self.target {
                self.race.offer(self.walk());
                return nodes + 1;
            }
            if let Some(node) = self.narrow(node) {
                self.branch(node);
            }
        }
        most
    }

    /// The places of the walk that the trail has built.
    fn walk(&self) -> impl Iterator<Item = usize> {
        let mut walk = VecDeque::new();
        for &(head, behind) in &self.trail[..self.target] {
            if walk.back() == Some(&behind) { walk.push_back(head) } else { walk.push_front(head) }
        }
        walk.into_iter().map(|cell| cell + self.race.grid.stride)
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
            nodes += self.search(most - nodes);
            let is_refuted = self.pending.is_empty() && self.race.is_open(self.target);
            if let Some(share) = self.share.take_if(|_| is_refuted) {
                slice.is_progress |= self.shares.refute(self.race, share);
            }
        }
        Slice { effort: nodes * WORDS as Effort * WORD_EFFORT, ..slice }
    }
}
