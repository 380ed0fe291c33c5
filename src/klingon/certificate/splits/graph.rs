//! The graph of a branch, in which each wall is one vertex, and its longest path by dynamic programming.
//!
//! An extra vertex, the *ends*, is next to every other, so that a path becomes a cycle through it. Each step of the
//! elimination order (a `EliminationStep`) makes a table for the edges of its cell, joined with the tables of its children in the
//! elimination tree. A final step, the root, adds the edges among the walls and the ends, so its table covers the whole
//! graph.

use std::collections::BTreeSet;

use super::order::{self, EliminationStep};
use super::tables::{ENDS, SLOTS, Slot, TableId, TableKey, Tables};
use crate::grid::Cell;
use crate::klingon::case::Case;

pub(super) struct Graph<'a> {
    city: &'a Case,
    /// The values that are walls. `walls[i]` has slot `i + 1` in the tables, since slot 0 is `ENDS`.
    walls: Vec<usize>,
    /// For each value, its open cells: those that a walk may use in the current branch.
    open: Vec<Vec<Cell>>,
    /// By cell index, whether the cell is open.
    is_open: Vec<bool>,
    /// The steps of the elimination order.
    turns: Vec<EliminationStep>,
    /// By cell index, the position in `turns` of the step that eliminates the cell. `None` for a cell of a wall, or one
    /// that no walk can use.
    turn_of: Vec<Option<usize>>,
    /// For each elimination step, and then the root: its children, the earlier steps whose tables it joins.
    feeders: Vec<Vec<usize>>,
    /// For each elimination step, and then the root: its latest table.
    table_of: Vec<TableId>,
    /// The indices of the elimination steps whose tables must be recomputed. The root's index is `turns.len()`.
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
        // A walk from a fixed start never comes to that value again.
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
        let turns = order::turns(&order, city.cells().map(neighbours).collect(), cell_slots)?;

        let is_open: Vec<bool> = city.cells().map(is_usable).collect();
        let (mut open, mut turn_of) =
            (vec![Vec::new(); city.distinct_values()], vec![None; is_open.len()]);
        city.cells()
            .filter(|&cell| is_usable(cell))
            .for_each(|cell| open[city.value(cell)].push(cell));
        turns.iter().enumerate().for_each(|(index, turn)| turn_of[turn.cell] = Some(index));
        let mut graph = Self {
            feeders: vec![Vec::new(); turns.len() + 1],
            table_of: vec![0; turns.len() + 1],
            stale: (0..=turns.len()).collect(),
            tables: Tables::new(),
            most_new_rows,
            row_limit: None,
            city,
            walls,
            open,
            is_open,
            turns,
            turn_of,
        };
        for turn in 0..graph.turns.len() {
            let fed = graph.fed_by(turn);
            graph.feeders[fed].push(turn);
        }
        Some(graph)
    }

    /// The parent of the elimination step `turn`, which joins its table. That is the earliest step to eliminate one of
    /// its `waiting` cells, or the root, `turns.len()`, if there are none.
    fn fed_by(&self, turn: usize) -> usize {
        self.turns[turn]
            .waiting
            .iter()
            .filter_map(|&cell| self.turn_of[cell])
            .min()
            .unwrap_or(self.turns.len())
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
                self.stale.extend(touched.filter_map(|cell| self.turn_of[index(self.city, cell)]));
            }
        }
        self.stale.insert(self.turns.len());
    }

    /// Recomputes the stale tables, and returns the number of vertices on a longest path of the current branch, or 0 if
    /// no path has two. `None` if `stop` returned true first.
    pub fn longest_path(&mut self, stop: &dyn Fn() -> bool) -> Option<usize> {
        if self.row_limit.is_some_and(|limit| self.tables.rows > limit) {
            (self.tables, self.row_limit) = (Tables::new(), None);
            self.stale.extend(0..=self.turns.len());
        }
        while let Some(turn) = self.stale.pop_first() {
            let table = (!stop()).then(|| self.table(turn))?;
            if std::mem::replace(&mut self.table_of[turn], table) != table
                && turn < self.turns.len()
            {
                self.stale.insert(self.fed_by(turn));
            }
        }
        self.row_limit.get_or_insert(self.tables.rows + self.most_new_rows);
        Some(
            self.tables.longest_cycle(self.table_of[self.turns.len()]).map_or(0, |edges| edges - 1),
        )
    }

    fn table(&mut self, turn: usize) -> TableId {
        let edges =
            if turn < self.turns.len() { self.edges_of_cell(turn) } else { self.edges_of_walls() };
        let mut parts: Vec<TableId> =
            edges.into_iter().map(|edge| self.tables.make(edge)).collect();
        parts.extend(self.feeders[turn].iter().map(|&feeder| self.table_of[feeder]));
        let whole =
            parts.into_iter().reduce(|whole, part| self.tables.make(TableKey::Join(whole, part)));
        let whole = whole.unwrap_or_else(|| self.tables.make(TableKey::Nothing));
        self.turns
            .get(turn)
            .map_or(whole, |turn| self.tables.make(TableKey::Settle(whole, turn.slot)))
    }

    /// The edges that the elimination step `turn` adds: from its cell to the ends vertex, to neighbouring walls, and to
    /// neighbouring cells that are eliminated later. A shut cell has none.
    fn edges_of_cell(&self, turn: usize) -> Vec<TableKey> {
        let EliminationStep { cell: own, slot, .. } = self.turns[turn];
        if !self.is_open[own] {
            return Vec::new();
        }
        let cell = Cell::new(own / self.city.cols(), own % self.city.cols());
        let slot_beyond = |next: Cell| {
            let later = self.turn_of[index(self.city, next)].filter(|&other| other > turn);
            self.wall_slot(next).or(later.map(|other| self.turns[other].slot))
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
