//! The order in which the dynamic program puts a city together, from single cells up to the whole.
//!
//! Cells are *settled* one by one, those with the fewest unsettled neighbours first. To settle a cell, all the
//! *parts* that touch it are joined into one. That part then touches the cell's neighbours, which so become
//! neighbours of each other. In a tree no part touches more than two cells, and each loop adds at most one.
//!
//! Ties go to the cell with the fewest joins below it. A corridor is so halved again and again, and a change in one
//! cell reaches only a few dozen parts.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::patterns::{SLOTS, Slot};
use crate::klingon::fast::grid::Grid;
use crate::klingon::fast::tuning::Tuning;

/// With the ends and three cells of a tree, four walls fill the slots.
pub(super) const MOST_WALLS: usize = 4;

/// Some of the graph's edges. A part's index is above those of the parts that it is made of.
pub(super) struct Part {
    pub content: Content,
    /// The slot of the cell whose edges are all in this part, and in neither of its halves.
    pub settles: Option<Slot>,
    /// The part that it is a half of. The whole graph has none.
    pub parent: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Content {
    /// The edges among the walls, and from those to the ends.
    Walls,
    /// The edges from the cell at this place to the ends, the walls, and the cells that are settled after it.
    Cell(usize),
    Join([usize; 2]),
}

pub(super) struct Plan {
    /// The values that are merged. Each has the slot after its index.
    pub walls: Vec<usize>,
    /// The last is the whole graph.
    pub parts: Vec<Part>,
    /// For each place that is a vertex of its own: its part, whose index is also its turn to be settled.
    pub part_at: Vec<Option<usize>>,
    /// For each such place, a slot that no other vertex has in any part that touches both.
    pub slot_at: Vec<Slot>,
}

/// The index of the part that is [`Content::Walls`].
pub(super) const WALLS_PART: usize = 0;

/// The commonest values that have enough cells. A fixed start's is none, since its other cells are of no use.
pub(super) fn walls(grid: &Grid, tuning: &Tuning) -> Vec<usize> {
    let is_wall = |&value: &usize| {
        grid.holders[value].len() >= tuning.maze_wall_cells
            && grid.start.is_none_or(|start| grid.value(start) != value)
    };
    let mut walls: Vec<usize> = (1..=grid.values()).filter(is_wall).collect();
    walls.sort_by_key(|&value| Reverse(grid.holders[value].len()));
    walls.truncate(MOST_WALLS);
    walls
}

/// Whether a walk could stand on a place: it is the fixed start, or has another value.
pub(super) fn is_usable(grid: &Grid, place: usize) -> bool {
    grid.start.is_none_or(|start| start == place || grid.value(start) != grid.value(place))
}

/// What is known of a cell while the plan is made.
#[derive(Clone, Default)]
struct Vertex {
    /// The unsettled cells that share a part or a step with it.
    neighbours: Vec<usize>,
    /// The parts that touch it, some of which have since been joined into others.
    parts: Vec<usize>,
    /// The longest chain of settled cells that leads up to it.
    height: usize,
}

impl Vertex {
    /// A dead end is no better than a corridor, or a long one would be settled cell by cell from its tip.
    fn priority(&self) -> Reverse<[usize; 3]> {
        Reverse([self.neighbours.len().max(2), self.height, self.neighbours.len()])
    }
}

impl Plan {
    /// `None` if some part would touch more vertices than there are slots.
    pub fn new(grid: &Grid, tuning: &Tuning) -> Option<Self> {
        let walls = walls(grid, tuning);
        let is_vertex =
            |&place: &usize| !walls.contains(&grid.value(place)) && is_usable(grid, place);
        let places: Vec<usize> = grid.places().filter(is_vertex).collect();
        let mut vertices = vec![Vertex::default(); grid.size()];
        places.iter().for_each(|&place| {
            vertices[place].neighbours = grid.steps(place).filter(is_vertex).collect()
        });

        let free_slots = 1 + walls.len()..tuning.maze_slots.min(SLOTS);
        let (part_at, slot_at) = (vec![None; grid.size()], vec![0; grid.size()]);
        let mut plan = Self { walls, parts: Vec::new(), part_at, slot_at };
        plan.add(Content::Walls);
        let order = plan.settle_all(&places, &mut vertices, free_slots.len())?;
        for &(place, _) in order.iter().rev() {
            let is_free = |slot: &Slot| {
                vertices[place].neighbours.iter().all(|&it| plan.slot_at[it] != *slot)
            };
            plan.slot_at[place] =
                free_slots.clone().find(is_free).expect("it has fewer neighbours than slots");
        }
        order
            .into_iter()
            .for_each(|(place, part)| plan.parts[part].settles = Some(plan.slot_at[place]));
        plan.join_the_rest();
        Some(plan)
    }

    /// Gives the places in the order in which they are settled, each with the part that settles it.
    fn settle_all(
        &mut self,
        places: &[usize],
        vertices: &mut [Vertex],
        slots: usize,
    ) -> Option<Vec<(usize, usize)>> {
        let mut queue: BinaryHeap<_> =
            places.iter().map(|&place| (vertices[place].priority(), place)).collect();
        let mut order = Vec::new();
        while let Some((priority, place)) = queue.pop() {
            if self.part_at[place].is_some() || priority != vertices[place].priority() {
                continue;
            }
            let Vertex { neighbours, parts, height } = vertices[place].clone();
            if neighbours.len() >= slots {
                return None;
            }
            let whole = self.settle(place, parts);
            order.push((place, whole));
            for &next in &neighbours {
                let vertex = &mut vertices[next];
                vertex.neighbours.retain(|other| *other != place && !neighbours.contains(other));
                vertex.neighbours.extend(neighbours.iter().filter(|&&other| other != next));
                vertex.parts.push(whole);
                vertex.height = vertex.height.max(height + 1);
                queue.push((vertex.priority(), next));
            }
        }
        Some(order)
    }

    /// Joins a cell's own edges with the parts that touch it, the smallest first, and gives the whole.
    fn settle(&mut self, place: usize, mut parts: Vec<usize>) -> usize {
        parts.retain(|&part| self.parts[part].parent.is_none());
        let own = self.add(Content::Cell(place));
        self.part_at[place] = Some(own);
        parts.into_iter().fold(own, |whole, part| self.add(Content::Join([whole, part])))
    }

    /// Joins the pieces that the city falls into without its walls, two by two.
    fn join_the_rest(&mut self) {
        let mut pieces: VecDeque<usize> =
            (0..self.parts.len()).filter(|&it| self.parts[it].parent.is_none()).collect();
        while let (Some(one), Some(other)) = (pieces.pop_front(), pieces.pop_front()) {
            pieces.push_back(self.add(Content::Join([one, other])));
        }
    }

    fn add(&mut self, content: Content) -> usize {
        let index = self.parts.len();
        if let Content::Join(halves) = content {
            halves.into_iter().for_each(|half| self.parts[half].parent = Some(index));
        }
        self.parts.push(Part { content, settles: None, parent: None });
        index
    }
}
