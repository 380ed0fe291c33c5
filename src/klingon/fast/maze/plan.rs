//! The order in which the dynamic program puts a city together, from single cells up to the whole.
//!
//! This is a tree decomposition, found by minimum-degree elimination. A *part* is a set of the graph's edges. Cells are
//! *settled* (eliminated) one by one, those with the fewest unsettled neighbours first. To settle a cell, all the parts
//! that touch it are joined into one. That part then touches the cell's neighbours, which so become neighbours of each
//! other. In a tree no part touches more than two cells, and each loop adds at most one.
//!
//! Ties go to the cell with the fewest joins below it. In this way a corridor is halved again and again, and a change
//! in one cell reaches only a few dozen parts.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::patterns::{SLOTS, Slot};
use crate::klingon::fast::grid::Grid;
use crate::klingon::fast::tuning::Tuning;

/// The most values that are merged as walls. Of a pattern's eight slots, `ENDS` takes one and the cells of a tree need
/// three, which leaves four.
pub(super) const MOST_WALLS: usize = 4;

/// A node of the decomposition tree, which stands for a set of the graph's edges. A part's index in
/// `DecompositionPlan::parts` is above those of the two halves that it joins.
pub(super) struct PlanPart {
    pub content: PartContent,
    /// The slot of the cell that this part settles (eliminates), if any: all that cell's edges are in this part, but
    /// neither half has them all.
    pub settles: Option<Slot>,
    /// The index of the join that has this part as a half. `None` for the root, which is the whole graph.
    pub parent: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum PartContent {
    /// The edges between one wall and another, and from each wall to `Vertex::Ends`, the extra vertex that joins the
    /// two ends of a path.
    Walls,
    /// The edges from the cell at this place to `Vertex::Ends`, to walls, and to the cells that are settled after it.
    Cell(usize),
    /// The union of the two parts with these indices, which are its *halves*.
    Join([usize; 2]),
}

/// A tree decomposition of the city's graph, which sets the order in which the dynamic program joins its tables.
pub(super) struct DecompositionPlan {
    /// The values whose cells are merged into one vertex each. The wall at index `i` has slot `i + 1`.
    pub walls: Vec<usize>,
    /// The nodes of the decomposition tree, halves before their join. The last is the whole graph.
    pub parts: Vec<PlanPart>,
    /// For each place, the index of its `PartContent::Cell` part, or `None` if the place is no vertex of its own. Cells
    /// are settled in the order of these indices.
    pub part_at: Vec<Option<usize>>,
    /// For each place that is a vertex of its own, its slot in patterns. Two vertices that touch the same part never
    /// have the same slot.
    pub slot_at: Vec<Slot>,
}

/// The index of the part that is [`PartContent::Walls`].
pub(super) const WALLS_PART: usize = 0;

/// The values to treat as walls, commonest first: up to `MOST_WALLS` values with at least `maze_wall_cells` cells each.
/// The value of a fixed start is never a wall, since no walk can use its other cells.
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

/// Whether a walk could stand on `place`. That is false only for a cell that has the value of the fixed start and is
/// not the start itself.
pub(super) fn is_usable(grid: &Grid, place: usize) -> bool {
    grid.start.is_none_or(|start| start == place || grid.value(start) != grid.value(place))
}

/// What is known of a cell while the plan is made.
#[derive(Clone, Default)]
struct PlanVertex {
    /// The unsettled cells that are one step from this cell, or that touch a part that it touches.
    neighbours: Vec<usize>,
    /// The indices of the parts that touch this cell. Some may since have been joined into larger parts.
    parts: Vec<usize>,
    /// The cell's height in the elimination tree so far: the length of the longest chain of settled cells below it.
    height: usize,
}

impl PlanVertex {
    /// The cell's key in the max-heap of cells to settle: fewest neighbours first, then least height. A dead end counts
    /// as having two neighbours, or a long corridor would be settled cell by cell from its tip.
    fn priority(&self) -> Reverse<[usize; 3]> {
        Reverse([self.neighbours.len().max(2), self.height, self.neighbours.len()])
    }
}

impl DecompositionPlan {
    /// Plans the dynamic program for `grid`. Returns `None` if some part would touch more vertices than there are
    /// slots.
    pub fn new(grid: &Grid, tuning: &Tuning) -> Option<Self> {
        let walls = walls(grid, tuning);
        let is_vertex =
            |&place: &usize| !walls.contains(&grid.value(place)) && is_usable(grid, place);
        let places: Vec<usize> = grid.places().filter(is_vertex).collect();
        let mut vertices = vec![PlanVertex::default(); grid.size()];
        places.iter().for_each(|&place| {
            vertices[place].neighbours = grid.steps(place).filter(is_vertex).collect()
        });

        let free_slots = 1 + walls.len()..tuning.maze_slots.min(SLOTS);
        let (part_at, slot_at) = (vec![None; grid.size()], vec![0; grid.size()]);
        let mut plan = Self { walls, parts: Vec::new(), part_at, slot_at };
        plan.add(PartContent::Walls);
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

    /// Settles (eliminates) the cells at `places`, those with the fewest unsettled neighbours first. Returns the places
    /// in the order in which they were settled, each with the index of the part (node of the decomposition tree) that
    /// joins all its edges. Returns `None` if a cell and its unsettled neighbours outnumber `slots`, the vertices that
    /// a pattern has room for.
    fn settle_all(
        &mut self,
        places: &[usize],
        vertices: &mut [PlanVertex],
        slots: usize,
    ) -> Option<Vec<(usize, usize)>> {
        let mut queue: BinaryHeap<_> =
            places.iter().map(|&place| (vertices[place].priority(), place)).collect();
        let mut order = Vec::new();
        while let Some((priority, place)) = queue.pop() {
            if self.part_at[place].is_some() || priority != vertices[place].priority() {
                continue;
            }
            let PlanVertex { neighbours, parts, height } = vertices[place].clone();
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

    /// Adds a part for the edges of the cell at `place`, and joins it, one by one, with those of `parts` that are not
    /// yet in a join. Returns the index of the part that holds them all.
    fn settle(&mut self, place: usize, mut parts: Vec<usize>) -> usize {
        parts.retain(|&part| self.parts[part].parent.is_none());
        let own = self.add(PartContent::Cell(place));
        self.part_at[place] = Some(own);
        parts.into_iter().fold(own, |whole, part| self.add(PartContent::Join([whole, part])))
    }

    /// Joins the parts that have no parent, two by two, until one root is left. They are the walls' part, and the
    /// connected components that the city falls into without its walls.
    fn join_the_rest(&mut self) {
        let mut pieces: VecDeque<usize> =
            (0..self.parts.len()).filter(|&it| self.parts[it].parent.is_none()).collect();
        while let (Some(one), Some(other)) = (pieces.pop_front(), pieces.pop_front()) {
            pieces.push_back(self.add(PartContent::Join([one, other])));
        }
    }

    fn add(&mut self, content: PartContent) -> usize {
        let index = self.parts.len();
        if let PartContent::Join(halves) = content {
            halves.into_iter().for_each(|half| self.parts[half].parent = Some(index));
        }
        self.parts.push(PlanPart { content, settles: None, parent: None });
        index
    }
}
