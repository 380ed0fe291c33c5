//! A city with its walls merged and some of its cells shut, and the longest path in that.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::patterns::{CYCLE, ENDS, Slot};
use super::plan::{Content, MOST_WALLS, Plan, WALLS_PART, is_usable};
use super::tables::{Edges, Row, TableId, Tables};
use crate::klingon::fast::grid::Grid;
use crate::klingon::fast::race::Effort;
use crate::klingon::fast::tuning::Tuning;

/// A vertex of the graph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Vertex {
    /// The one that joins the two ends of a path.
    Ends,
    /// A wall, by its index in the plan.
    Wall(usize),
    Cell(usize),
}

pub(super) struct Graph {
    pub grid: Grid,
    pub plan: Plan,
    tables: Tables,
    /// For each place, whether a walk may stand on it.
    is_open: Vec<bool>,
    /// For each two walls, how many steps there are between their open cells.
    contacts: [[usize; MOST_WALLS]; MOST_WALLS],
    /// Each part's table, unless the part is stale.
    table_of: Vec<TableId>,
    /// The parts whose table may have changed, the lowest index first.
    stale: BinaryHeap<Reverse<usize>>,
    is_stale: Vec<bool>,
    /// The most rows that are kept of tables that no part has any more.
    most_spare_rows: usize,
    /// The rows that the parts needed when the tables were last forgotten, once those are made again.
    needed_rows: Option<usize>,
}

impl Graph {
    /// `None` if the city has too many loops.
    pub fn new(grid: Grid, tuning: &Tuning) -> Option<Self> {
        let plan = Plan::new(&grid, tuning)?;
        let mut graph = Self {
            tables: Tables::new(),
            is_open: vec![false; grid.size()],
            contacts: Default::default(),
            table_of: vec![0; plan.parts.len()],
            stale: BinaryHeap::new(),
            is_stale: vec![false; plan.parts.len()],
            most_spare_rows: tuning.maze_spare_rows,
            needed_rows: None,
            grid,
            plan,
        };
        graph.forget_tables();
        let usable: Vec<usize> =
            graph.grid.places().filter(|&place| is_usable(&graph.grid, place)).collect();
        usable.into_iter().for_each(|place| graph.toggle(place));
        Some(graph)
    }

    pub fn effort(&self) -> Effort {
        self.tables.effort
    }

    /// Opens a cell that is shut, or shuts one that is open.
    pub fn toggle(&mut self, place: usize) {
        self.is_open[place] ^= true;
        self.plan.part_at[place].inspect(|&part| self.make_stale(part));
        for next in self.grid.around(place) {
            self.plan.part_at[next].inspect(|&part| self.make_stale(part));
            if let (true, Some(one), Some(other)) =
                (self.is_open[next], self.wall_at(place), self.wall_at(next))
                && one != other
            {
                let contacts = &mut self.contacts[one.max(other)][one.min(other)];
                *contacts = if self.is_open[place] { *contacts + 1 } else { *contacts - 1 };
                self.make_stale(WALLS_PART);
            }
        }
    }

    fn wall_at(&self, place: usize) -> Option<usize> {
        self.plan.walls.iter().position(|&value| value == self.grid.value(place))
    }

    fn make_stale(&mut self, part: usize) {
        if !std::mem::replace(&mut self.is_stale[part], true) {
            self.stale.push(Reverse(part));
        }
    }

    fn forget_tables(&mut self) {
        self.tables.forget();
        self.needed_rows = None;
        (0..self.plan.parts.len()).for_each(|part| self.make_stale(part));
    }

    /// The cells of the longest path, or 0 if there is none of two. `None` if it has spent `budget` and must be
    /// asked again.
    pub fn longest(&mut self, budget: Effort) -> Option<usize> {
        if self.needed_rows.is_some_and(|needed| self.tables.rows > needed + self.most_spare_rows) {
            self.forget_tables();
        }
        let limit = self.effort() + budget;
        while let Some(Reverse(part)) = self.stale.pop() {
            self.refresh(part);
            if self.effort() >= limit {
                return None;
            }
        }
        self.needed_rows.get_or_insert(self.tables.rows);
        // A cycle has one edge more than its path has cells.
        Some(self.cycle().map_or(0, |row| usize::from(row.edges) - 1))
    }

    fn refresh(&mut self, index: usize) {
        let part = &self.plan.parts[index];
        let table = match part.content {
            Content::Join(halves) => {
                self.tables.of_join(halves.map(|half| self.table_of[half]), part.settles)
            }
            content => {
                let slots = self
                    .edges(content)
                    .into_iter()
                    .map(|edge| edge.map(|it| self.slot(it)))
                    .collect();
                let needs_first =
                    matches!(content, Content::Cell(place) if self.grid.start == Some(place));
                self.tables.of_edges(&Edges { slots, needs_first }, part.settles)
            }
        };
        self.is_stale[index] = false;
        if std::mem::replace(&mut self.table_of[index], table) != table {
            part.parent.inspect(|&parent| self.make_stale(parent));
        }
    }

    fn slot(&self, vertex: Vertex) -> Slot {
        match vertex {
            Vertex::Ends => ENDS,
            Vertex::Wall(wall) => 1 + wall,
            Vertex::Cell(place) => self.plan.slot_at[place],
        }
    }

    /// The edges that a part has now, unless it is a join. A cell's first is to the ends.
    fn edges(&self, content: Content) -> Vec<[Vertex; 2]> {
        let mut edges = Vec::new();
        match content {
            Content::Walls => {
                for wall in 0..self.plan.walls.len() {
                    let touching =
                        (0..wall).filter(|&other| self.contacts[wall][other] > 0).map(Vertex::Wall);
                    edges.extend(
                        touching.chain([Vertex::Ends]).map(|other| [Vertex::Wall(wall), other]),
                    );
                }
            }
            Content::Cell(place) if self.is_open[place] => {
                edges.push([Vertex::Cell(place), Vertex::Ends]);
                for next in self.grid.steps(place).filter(|&next| self.is_open[next]) {
                    let is_later = self.plan.part_at[next] > self.plan.part_at[place];
                    let other = self
                        .wall_at(next)
                        .map(Vertex::Wall)
                        .or(is_later.then_some(Vertex::Cell(next)));
                    // Two neighbours may be of one wall.
                    if let Some(edge) = other.map(|other| [Vertex::Cell(place), other])
                        && !edges.contains(&edge)
                    {
                        edges.push(edge);
                    }
                }
            }
            Content::Cell(_) | Content::Join(_) => {}
        }
        edges
    }

    fn cycle(&self) -> Option<Row> {
        let whole = self.table_of[self.plan.parts.len() - 1];
        self.tables.rows_of(whole).iter().copied().find(|row| row.pattern == CYCLE)
    }

    /// The edges of the longest path's cycle. With `near_walls`, only those of the parts in which it meets a wall,
    /// which are few.
    pub fn longest_edges(&self, near_walls: bool) -> Vec<[Vertex; 2]> {
        let mut pending = Vec::from_iter(self.cycle().map(|row| (self.plan.parts.len() - 1, row)));
        let mut edges = Vec::new();
        while let Some((part, Row { pattern, source, .. })) = pending.pop() {
            if near_walls && !self.tables.patterns.touches_walls(pattern, self.plan.walls.len()) {
                continue;
            }
            match self.plan.parts[part].content {
                Content::Join(halves) => {
                    pending.extend(halves.into_iter().zip(source).map(|(half, row)| {
                        (half, self.tables.rows_of(self.table_of[half])[usize::from(row)])
                    }))
                }
                content => {
                    let taken = self
                        .edges(content)
                        .into_iter()
                        .zip(0..)
                        .filter(|(_, bit)| source[0] >> bit & 1 == 1);
                    edges.extend(taken.map(|(edge, _)| edge));
                }
            }
        }
        edges
    }
}
