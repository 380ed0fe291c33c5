//! The graph of a branch, in which each wall is one vertex, and its longest path by dynamic programming.
//!
//! An extra vertex, the *ends*, is next to every other, so that a path becomes a cycle through it. Each step of the
//! elimination order (an `EliminationStep`) makes a table for the edges of its cell, joined with the tables of its
//! children in the elimination tree. A final step, the root, adds the edges among the walls and the ends, so its table
//! covers the whole graph.

use std::collections::BTreeSet;

use super::order::{self, EliminationStep};
use super::tables::{ENDS, SLOTS, Slot, TableId, TableKey, Tables};
use crate::grid::Cell;
use crate::klingon::case::Case;

/// The city as a graph in which each wall is one vertex, with the tables that give the current branch's longest path.
pub(super) struct Graph<'a> {
    city: &'a Case,
    /// The values that are walls. `walls[i]` has slot `i + 1` in the tables, since slot 0 is `ENDS`.
    walls: Vec<usize>,
    /// For each value, its open cells: those that a walk may use in the current branch.
    open: Vec<Vec<Cell>>,
    /// By cell index, whether the cell is open.
    is_open: Vec<bool>,
    /// The steps of the elimination order.
    steps: Vec<EliminationStep>,
    /// By cell index, the position in `steps` of the step that eliminates the cell. `None` for a cell of a wall, or one
    /// that no walk can use.
    step_of: Vec<Option<usize>>,
    /// For each elimination step, and then the root: its children, the earlier steps whose tables it joins.
    feeders: Vec<Vec<usize>>,
    /// For each elimination step, and then the root: its latest table.
    table_of: Vec<TableId>,
    /// The indices of the elimination steps whose tables must be recomputed. The root's index is `steps.len()`.
    stale: BTreeSet<usize>,
    tables: Tables,
    /// How many rows the cache `tables` may gain, beyond those of its first full computation, before it is cleared.
    most_new_rows: usize,
    /// The total of rows above which `tables` is cleared. `None` until a longest path has been computed with this
    /// cache.
    row_limit: Option<usize>,
}

impl<'a> Graph<'a> {
    /// The graph of the whole city, with the values `walls` merged. Returns `None` unless `order` lists exactly once
    /// each usable cell that is not a wall, and the walls and that order together need at most `SLOTS` slots.
    pub fn new(
        city: &'a Case,
        walls: Vec<usize>,
        order: &[Cell],
        most_new_rows: usize,
    ) -> Option<Self> {
        // The other cells with a fixed start's value are unusable, since a walk never comes to that value again.
        let is_usable = |cell: Cell| {
            city.start().is_none_or(|start| start == cell || city.value(start) != city.value(cell))
        };
        let is_vertex = |&cell: &Cell| is_usable(cell) && !walls.contains(&city.value(cell));
        let neighbours = |cell: Cell| {
            let steps = city.neighbours(cell).filter(|&next| city.value(next) != city.value(cell));
            is_vertex(&cell)
                .then(|| steps.filter(is_vertex).map(|next| index(city, next)).collect())
        };
        let cell_slots = Some(1 + walls.len()..SLOTS).filter(|slots| !slots.is_empty())?;
        let order: Vec<usize> = order.iter().map(|&cell| index(city, cell)).collect();
        let steps = order::steps(&order, city.cells().map(neighbours).collect(), cell_slots)?;

        let is_open: Vec<bool> = city.cells().map(is_usable).collect();
        let (mut open, mut step_of) =
            (vec![Vec::new(); city.distinct_values()], vec![None; is_open.len()]);
        city.cells()
            .filter(|&cell| is_usable(cell))
            .for_each(|cell| open[city.value(cell)].push(cell));
        steps.iter().enumerate().for_each(|(index, step)| step_of[step.cell] = Some(index));
        let mut graph = Self {
            feeders: vec![Vec::new(); steps.len() + 1],
            table_of: vec![0; steps.len() + 1],
            stale: (0..=steps.len()).collect(),
            tables: Tables::new(),
            most_new_rows,
            row_limit: None,
            city,
            walls,
            open,
            is_open,
            steps,
            step_of,
        };
        for step in 0..graph.steps.len() {
            let fed = graph.fed_by(step);
            graph.feeders[fed].push(step);
        }
        Some(graph)
    }

    /// The parent of elimination step number `step`, which joins its table. That is the earliest step to eliminate one
    /// of its `waiting` cells, or the root, `steps.len()`, if there are none.
    fn fed_by(&self, step: usize) -> usize {
        self.steps[step]
            .waiting
            .iter()
            .filter_map(|&cell| self.step_of[cell])
            .min()
            .unwrap_or(self.steps.len())
    }

    pub fn open_cells(&self, value: usize) -> &[Cell] {
        &self.open[value]
    }

    /// Makes `cells` the only open cells of `value`, and marks the tables that this may change as stale.
    pub fn keep(&mut self, value: usize, cells: Vec<Cell>) {
        let before = std::mem::replace(&mut self.open[value], cells);
        for (cells, is_open) in [(&before, false), (&self.open[value], true)] {
            for &cell in cells {
                self.is_open[index(self.city, cell)] = is_open;
                let touched = self.city.neighbours(cell).chain([cell]);
                self.stale.extend(touched.filter_map(|cell| self.step_of[index(self.city, cell)]));
            }
        }
        self.stale.insert(self.steps.len());
    }

    /// Recomputes the stale tables, and returns the number of vertices on a longest path of the current branch, or 0 if
    /// no path has two. `None` if `stop` returned true first.
    pub fn longest_path(&mut self, stop: &dyn Fn() -> bool) -> Option<usize> {
        if self.row_limit.is_some_and(|limit| self.tables.rows > limit) {
            (self.tables, self.row_limit) = (Tables::new(), None);
            self.stale.extend(0..=self.steps.len());
        }
        while let Some(step) = self.stale.pop_first() {
            let table = (!stop()).then(|| self.table(step))?;
            if std::mem::replace(&mut self.table_of[step], table) != table
                && step < self.steps.len()
            {
                self.stale.insert(self.fed_by(step));
            }
        }
        self.row_limit.get_or_insert(self.tables.rows + self.most_new_rows);
        Some(
            self.tables.longest_cycle(self.table_of[self.steps.len()]).map_or(0, |edges| edges - 1),
        )
    }

    fn table(&mut self, step: usize) -> TableId {
        let edges =
            if step < self.steps.len() { self.edges_of_cell(step) } else { self.edges_of_walls() };
        let mut parts: Vec<TableId> =
            edges.into_iter().map(|edge| self.tables.make(edge)).collect();
        parts.extend(self.feeders[step].iter().map(|&feeder| self.table_of[feeder]));
        let whole =
            parts.into_iter().reduce(|whole, part| self.tables.make(TableKey::Join(whole, part)));
        let whole = whole.unwrap_or_else(|| self.tables.make(TableKey::Nothing));
        self.steps
            .get(step)
            .map_or(whole, |step| self.tables.make(TableKey::Settle(whole, step.slot)))
    }

    /// The edges that elimination step number `step` adds: from its cell to the ends vertex, to neighbouring walls, and
    /// to neighbouring cells that are eliminated later. A cell that is not open has none.
    fn edges_of_cell(&self, step: usize) -> Vec<TableKey> {
        let EliminationStep { cell: own, slot, .. } = self.steps[step];
        if !self.is_open[own] {
            return Vec::new();
        }
        let cell = Cell::new(own / self.city.cols(), own % self.city.cols());
        let slot_beyond = |next: Cell| {
            let later = self.step_of[index(self.city, next)].filter(|&other| other > step);
            self.wall_slot(next).or(later.map(|other| self.steps[other].slot))
        };
        let mut slots: Vec<Slot> =
            self.open_steps(cell).filter_map(slot_beyond).chain([ENDS]).collect();
        slots.sort_unstable();
        slots.dedup();
        let is_start = self.city.start() == Some(cell);
        let edge = |other: Slot| TableKey::Edge {
            slots: [slot, other],
            is_needed: is_start && other == ENDS,
        };
        slots.into_iter().map(edge).collect()
    }

    fn edges_of_walls(&self) -> Vec<TableKey> {
        let mut edges = BTreeSet::new();
        for (slot, &wall) in (1..).zip(&self.walls) {
            for &cell in &self.open[wall] {
                let others =
                    self.open_steps(cell).filter_map(|next| self.wall_slot(next)).chain([ENDS]);
                edges.extend(others.filter(|&other| other < slot).map(|other| [slot, other]));
            }
        }
        edges.into_iter().map(|slots| TableKey::Edge { slots, is_needed: false }).collect()
    }

    fn open_steps(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let is_step = move |&next: &Cell| {
            self.is_open[index(self.city, next)] && self.city.value(next) != self.city.value(cell)
        };
        self.city.neighbours(cell).filter(is_step)
    }

    fn wall_slot(&self, cell: Cell) -> Option<Slot> {
        self.walls.iter().position(|&wall| wall == self.city.value(cell)).map(|index| 1 + index)
    }
}

fn index(city: &Case, cell: Cell) -> usize {
    cell.row * city.cols() + cell.col
}
