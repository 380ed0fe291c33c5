//! The graph of a branch, and its longest path.
//!
//! One more vertex, the *ends*, is next to every other, so that a path is a cycle through it. Each cell's turn makes
//! a table of its own edges and of those of the settled cells that lead up to it. A last turn adds the edges among
//! the walls and the ends, and so has them all.

use std::collections::BTreeSet;

use super::order::{self, Turn};
use super::tables::{ENDS, Recipe, SLOTS, Slot, TableId, Tables};
use crate::grid::Cell;
use crate::klingon::case::Case;

pub(super) struct Graph<'a> {
    city: &'a Case,
    /// Each has the slot after its index.
    walls: Vec<usize>,
    /// For each value its open cells, and for each cell whether it is one of those.
    open: Vec<Vec<Cell>>,
    is_open: Vec<bool>,
    turns: Vec<Turn>,
    /// For each cell that is a vertex of its own, the index of its turn.
    turn_of: Vec<Option<usize>>,
    /// For each turn, and for the last one too: the earlier turns that lead up to it, and its table.
    feeders: Vec<Vec<usize>>,
    table_of: Vec<TableId>,
    /// The turns whose tables are out of date.
    stale: BTreeSet<usize>,
    tables: Tables,
    /// The tables are made afresh once they have grown by so many rows, which is at this count.
    most_new_rows: usize,
    row_limit: Option<usize>,
}

impl<'a> Graph<'a> {
    /// `None` unless the order has each cell once that is a vertex of its own, and keeps few enough waiting.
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

    /// The turn that takes up this one's table: that of the first cell which waits for it, or else the last.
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

    /// Leaves these cells of a value open, and shuts its others.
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

    /// The cells of a longest path, or 0 if none has two. `None` if it was stopped.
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
            parts.into_iter().reduce(|whole, part| self.tables.make(Recipe::Join(whole, part)));
        let whole = whole.unwrap_or_else(|| self.tables.make(Recipe::Nothing));
        self.turns
            .get(turn)
            .map_or(whole, |turn| self.tables.make(Recipe::Settle(whole, turn.slot)))
    }

    /// Those to the ends, to walls, and to cells with later turns.
    fn edges_of_cell(&self, turn: usize) -> Vec<Recipe> {
        let Turn { cell: own, slot, .. } = self.turns[turn];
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
        let edge = |other: Slot| Recipe::Edge {
            slots: [slot, other],
            is_needed: is_start && other == ENDS,
        };
        slots.into_iter().map(edge).collect()
    }

    fn edges_of_walls(&self) -> Vec<Recipe> {
        let mut edges = BTreeSet::new();
        for (slot, &wall) in (1..).zip(&self.walls) {
            for &cell in &self.open[wall] {
                let others =
                    self.open_steps(cell).filter_map(|next| self.wall_slot(next)).chain([ENDS]);
                edges.extend(others.filter(|&other| other < slot).map(|other| [slot, other]));
            }
        }
        edges.into_iter().map(|slots| Recipe::Edge { slots, is_needed: false }).collect()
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
