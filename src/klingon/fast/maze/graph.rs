//! The graph whose longest path bounds the walks: a city with each wall merged into one vertex, and with the cells that
//! the current branch excludes *shut*. When cells are opened or shut, only the affected tables are made again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::patterns::{CYCLE, ENDS, Slot};
use super::plan::{DecompositionPlan, MOST_WALLS, PartContent, WALLS_PART, is_usable};
use super::tables::{Edges, Row, TableId, Tables};
use crate::klingon::fast::grid::Grid;
use crate::klingon::fast::race::Effort;
use crate::klingon::fast::tuning::Tuning;

/// A vertex of the graph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Vertex {
    /// An extra vertex that is joined to both ends of a path, which makes the path a cycle.
    Ends,
    /// All the cells of one wall value, by the wall's index in `DecompositionPlan::walls`.
    Wall(usize),
    /// A cell that is in no wall, by its place.
    Cell(usize),
}

/// A city with each wall merged into one vertex, and the dynamic program's tables for that graph's longest path.
pub(super) struct Graph {
    pub grid: Grid,
    pub plan: DecompositionPlan,
    tables: Tables,
    /// For each place, whether a walk may stand on it.
    is_open: Vec<bool>,
    /// For each two walls, how many pairs of their open cells are neighbours. The higher wall index comes first.
    contacts: [[usize; MOST_WALLS]; MOST_WALLS],
    /// For each part of the plan, its table. The entry is out of date while the part is stale.
    table_of: Vec<TableId>,
    /// The parts whose tables must be made again. The lowest index comes first, so that halves precede their join.
    stale: BinaryHeap<Reverse<usize>>,
    is_stale: Vec<bool>,
    /// How many rows the cached tables may have beyond `needed_rows` before they are all forgotten.
    most_spare_rows: usize,
    /// The count of rows in all tables just after they were last made from scratch. `None` until that is complete.
    needed_rows: Option<usize>,
}

impl Graph {
    /// Builds the graph with every usable cell open. Returns `None` if the city has too many loops for a
    /// `DecompositionPlan`.
    pub fn new(grid: Grid, tuning: &Tuning) -> Option<Self> {
        let plan = DecompositionPlan::new(&grid, tuning)?;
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

    /// Opens the cell at `place` if it is shut, or shuts it if it is open, and marks the affected parts as stale.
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

    /// Brings the stale tables up to date, and returns the count of cells on the longest path, or 0 if no path has two
    /// cells. Returns `None` if it has spent `budget` effort first, and a later call then carries on.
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
        // The cycle also passes through `Vertex::Ends`, so it has one edge more than the path has cells.
        Some(self.cycle().map_or(0, |row| usize::from(row.edges) - 1))
    }

    /// Makes the table of part `index` again, and marks the part's parent as stale if the table has changed.
    fn refresh(&mut self, index: usize) {
        let part = &self.plan.parts[index];
        let table = match part.content {
            PartContent::Join(halves) => {
                self.tables.of_join(halves.map(|half| self.table_of[half]), part.settles)
            }
            content => {
                let slots = self
                    .edges(content)
                    .into_iter()
                    .map(|edge| edge.map(|it| self.slot(it)))
                    .collect();
                let needs_first =
                    matches!(content, PartContent::Cell(place) if self.grid.start == Some(place));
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

    /// The edges of a leaf part with this `content`, given which cells are open. A join has none of its own. For a
    /// cell, the first edge is the one to `Vertex::Ends`.
    fn edges(&self, content: PartContent) -> Vec<[Vertex; 2]> {
        let mut edges = Vec::new();
        match content {
            PartContent::Walls => {
                for wall in 0..self.plan.walls.len() {
                    let touching =
                        (0..wall).filter(|&other| self.contacts[wall][other] > 0).map(Vertex::Wall);
                    edges.extend(
                        touching.chain([Vertex::Ends]).map(|other| [Vertex::Wall(wall), other]),
                    );
                }
            }
            PartContent::Cell(place) if self.is_open[place] => {
                edges.push([Vertex::Cell(place), Vertex::Ends]);
                for next in self.grid.steps(place).filter(|&next| self.is_open[next]) {
                    let is_later = self.plan.part_at[next] > self.plan.part_at[place];
                    let other = self
                        .wall_at(next)
                        .map(Vertex::Wall)
                        .or(is_later.then_some(Vertex::Cell(next)));
                    // Two neighbours may belong to the same wall, which would give the same edge twice.
                    if let Some(edge) = other.map(|other| [Vertex::Cell(place), other])
                        && !edges.contains(&edge)
                    {
                        edges.push(edge);
                    }
                }
            }
            PartContent::Cell(_) | PartContent::Join(_) => {}
        }
        edges
    }

    /// The row of the whole graph's table that stands for the longest complete cycle, if there is a cycle.
    fn cycle(&self) -> Option<Row> {
        let whole = self.table_of[self.plan.parts.len() - 1];
        self.tables.rows_of(whole).iter().copied().find(|row| row.pattern == CYCLE)
    }

    /// The edges of the longest path, with its two edges to `Vertex::Ends`, traced back through the tables. With
    /// `near_walls`, it returns only the edges of the parts in which the path touches a wall, which are few.
    pub fn longest_edges(&self, near_walls: bool) -> Vec<[Vertex; 2]> {
        let mut pending = Vec::from_iter(self.cycle().map(|row| (self.plan.parts.len() - 1, row)));
        let mut edges = Vec::new();
        while let Some((part, Row { pattern, source, .. })) = pending.pop() {
            if near_walls && !self.tables.patterns.touches_walls(pattern, self.plan.walls.len()) {
                continue;
            }
            match self.plan.parts[part].content {
                PartContent::Join(halves) => {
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
