//! The splits: a depth-first search that asks, of each city on its way, whether it has a walk of some length.

use std::collections::{BTreeMap, HashMap};

use super::graph::{Graph, Vertex};
use super::plan::{Content, Part, is_usable};
use crate::grid::Cell;
use crate::klingon::Case;
use crate::klingon::fast::grid::Grid;
use crate::klingon::fast::race::Effort;
use crate::klingon::fast::tuning::Tuning;

/// The effort of opening or shutting a cell, and of choosing a split.
const CELL_EFFORT: Effort = 50;
const SPLIT_EFFORT: Effort = 5_000;
/// Two cells that are no further apart than this may be beside the same cell of a wall.
const BESIDE_ONE_CELL: usize = 2;

/// The cells of a value, parted by a line. The first branch keeps those before the line, and the second the rest.
#[derive(Clone, Copy)]
pub(crate) struct Split {
    /// Any cell that has the value.
    pub cell: Cell,
    pub is_by_row: bool,
    /// The first row or column of the second branch.
    pub line: usize,
}

/// What one turn of the search has come to.
pub(crate) enum Event {
    /// The bound of the present branch is not yet known.
    Working,
    Split(Split),
    /// The present branch has no walk that is longer than this, which is below the target.
    Closed(usize),
    /// This is a longest walk of the present branch, and it reaches the target.
    Walk(Vec<Cell>),
    /// Every branch has been dealt with. The next turn begins again with the whole city.
    Finished,
}

/// A part of the search that one searcher hands to another: the places that are open, for each value that has been
/// split. The default is the whole city.
#[derive(Default)]
pub(super) struct Branch(BTreeMap<usize, Vec<usize>>);

enum Task {
    /// To leave these cells of a value open, and no others.
    Keep(usize, Vec<usize>),
    /// To close the present branch, or split it.
    Bound,
}

pub(crate) struct MazeSearch {
    graph: Graph,
    /// For each value, its open places, in order.
    open: Vec<Vec<usize>>,
    /// The next one last.
    tasks: Vec<Task>,
    slice_effort: Effort,
    own_effort: Effort,
}

impl MazeSearch {
    /// `None` unless the city is a maze.
    pub fn new(case: &Case) -> Option<Self> {
        let (grid, tuning) = (Grid::new(case), Tuning::usual());
        super::suits(&grid, &tuning).then(|| Self::in_grid(grid, &tuning))?
    }

    /// The search of any city that has few enough loops, with this tuning.
    pub fn tuned(case: &Case, tuning: &Tuning) -> Option<Self> {
        Self::in_grid(Grid::new(case), tuning)
    }

    pub(in crate::klingon::fast) fn in_grid(grid: Grid, tuning: &Tuning) -> Option<Self> {
        let usable = |places: &Vec<usize>| {
            let mut usable: Vec<usize> =
                places.iter().copied().filter(|&it| is_usable(&grid, it)).collect();
            usable.sort_unstable();
            usable
        };
        let open = grid.holders.iter().map(usable).collect();
        let (graph, slice_effort) = (Graph::new(grid, tuning)?, tuning.maze_slice_effort);
        Some(Self { graph, open, tasks: vec![Task::Bound], slice_effort, own_effort: 0 })
    }

    /// A cell of each value that is merged.
    pub fn walls(&self) -> Vec<Cell> {
        self.graph.plan.walls.iter().map(|&value| self.cell_of(value)).collect()
    }

    /// The cells that are vertices of their own, in the order in which they are settled.
    pub fn order(&self) -> Vec<Cell> {
        let Graph { plan, grid, .. } = &self.graph;
        let own_cell = |part: &Part| match part.content {
            Content::Cell(place) => Some(grid.cell(place)),
            Content::Walls | Content::Join(_) => None,
        };
        plan.parts.iter().filter_map(own_cell).collect()
    }

    fn cell_of(&self, value: usize) -> Cell {
        self.graph.grid.cell(self.graph.grid.holders[value][0])
    }

    /// Roughly the nanoseconds that it has worked for.
    pub fn effort(&self) -> Effort {
        self.own_effort + self.graph.effort()
    }

    /// Works for a moment on whether there is a walk of `target` cells or more.
    pub fn advance(&mut self, target: usize) -> Event {
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Keep(value, places) => self.keep(value, places),
                Task::Bound => return self.bound(target),
            }
        }
        self.tasks.push(Task::Bound);
        Event::Finished
    }

    /// Searches a branch in place of the whole city. The search must be new, or have just finished.
    pub(super) fn begin(&mut self, Branch(open): Branch) {
        self.tasks =
            open.keys().map(|&value| Task::Keep(value, self.open[value].clone())).collect();
        self.tasks.push(Task::Bound);
        self.tasks.extend(open.into_iter().map(|(value, places)| Task::Keep(value, places)));
    }

    /// Gives up the branch that it would have come to last, which is the nearest to the root. It must have just split.
    pub(super) fn give_away(&mut self) -> Branch {
        let last = self.tasks.iter().position(|task| matches!(task, Task::Bound));
        let last = last.expect("a split leaves two branches");
        let (later, earlier) = self.tasks.split_at(last);
        // The tasks that run after that branch reopen each value that is split in it.
        let mut open: BTreeMap<usize, Vec<usize>> =
            keeps(later).map(|(value, _)| (value, self.open[value].clone())).collect();
        // Those that run before it decide which cells of these values are open by then.
        for (value, places) in keeps(earlier) {
            open.entry(value).and_modify(|open| open.clone_from(places));
        }
        self.tasks.remove(last);
        Branch(open)
    }

    fn keep(&mut self, value: usize, places: Vec<usize>) {
        let before = std::mem::replace(&mut self.open[value], places);
        for (one, other) in [(&before, &self.open[value]), (&self.open[value], &before)] {
            one.iter()
                .filter(|place| other.binary_search(place).is_err())
                .for_each(|&place| self.graph.toggle(place));
            self.own_effort += one.len() as Effort * CELL_EFFORT;
        }
    }

    fn bound(&mut self, target: usize) -> Event {
        let Some(bound) = self.graph.longest(self.slice_effort) else {
            self.tasks.push(Task::Bound);
            return Event::Working;
        };
        if bound < target {
            return Event::Closed(bound);
        }
        self.own_effort += SPLIT_EFFORT;
        if let Some((value, ends)) = self.widest_jump() {
            return self.split(value, ends);
        }
        let (path, grid) = (self.longest_path(), &self.graph.grid);
        self.own_effort += path.len() as Effort * CELL_EFFORT;
        let mut first_with = HashMap::new();
        let repeat = path
            .iter()
            .find_map(|&place| Some([first_with.insert(grid.value(place), place)?, place]));
        match repeat {
            Some(places) => self.split(grid.value(places[0]), Some(places)),
            None => Event::Walk(path.into_iter().map(|place| grid.cell(place)).collect()),
        }
    }

    /// Of the walls on the longest path that still have several cells, the one where the path enters furthest from
    /// where it leaves. It comes with those two places, if they are too far apart for any one cell.
    fn widest_jump(&self) -> Option<(usize, Option<[usize; 2]>)> {
        let (edges, grid) = (self.graph.longest_edges(true), &self.graph.grid);
        let jump = |(wall, &value): (usize, &usize)| {
            let on_wall: Vec<&[Vertex; 2]> =
                edges.iter().filter(|edge| edge.contains(&Vertex::Wall(wall))).collect();
            let (width, ends) = match on_wall[..] {
                [&[Vertex::Cell(one), _], &[Vertex::Cell(other), _]] => {
                    (grid.distance(one, other), Some([one, other]))
                }
                _ => (0, None),
            };
            let (cells, ends) = (self.open[value].len(), ends.filter(|_| width > BESIDE_ONE_CELL));
            (!on_wall.is_empty() && cells > 1).then_some((width, cells, value, ends))
        };
        let widest = self.graph.plan.walls.iter().enumerate().filter_map(jump).max();
        widest.map(|(.., value, ends)| (value, ends))
    }

    /// The places of the longest path, from the fixed start if there is one. Each of its walls has one cell left.
    fn longest_path(&self) -> Vec<usize> {
        let mut beside: HashMap<Vertex, Vec<Vertex>> = HashMap::new();
        for [one, other] in self.graph.longest_edges(false) {
            beside.entry(one).or_default().push(other);
            beside.entry(other).or_default().push(one);
        }
        let first = self.graph.grid.start.map_or(beside[&Vertex::Ends][0], Vertex::Cell);
        let (mut path, mut last, mut vertex) = (Vec::new(), Vertex::Ends, first);
        loop {
            path.push(match vertex {
                Vertex::Ends => return path,
                Vertex::Wall(wall) => self.open[self.graph.plan.walls[wall]][0],
                Vertex::Cell(place) => place,
            });
            let next = beside[&vertex].iter().find(|&&next| next != last);
            (last, vertex) = (vertex, *next.expect("a vertex of a cycle has two neighbours"));
        }
    }

    /// Parts the open cells of a value halfway between two places, or else across the middle of their longer side.
    fn split(&mut self, value: usize, between: Option<[usize; 2]>) -> Event {
        let (grid, open) = (&self.graph.grid, &self.open[value]);
        let span = |places: &[usize], is_by_row: bool| {
            let lines = || places.iter().map(|&place| line_of(grid.cell(place), is_by_row));
            (lines().min().unwrap_or(0), lines().max().unwrap_or(0))
        };
        let guides = between.as_ref().map_or(&open[..], |places| places);
        let is_by_row = [true, false].into_iter().max_by_key(|&is_by_row| {
            let [(first, last), (near, far)] = [span(open, is_by_row), span(guides, is_by_row)];
            (first < last, far - near)
        }) == Some(true);
        let [(first, last), (near, far)] = [span(open, is_by_row), span(guides, is_by_row)];
        let line = (near + far).div_ceil(2).clamp(first + 1, last);

        let (before, after) =
            open.iter().partition(|&&place| line_of(grid.cell(place), is_by_row) < line);
        self.tasks.push(Task::Keep(value, open.clone()));
        self.tasks.extend([
            Task::Bound,
            Task::Keep(value, after),
            Task::Bound,
            Task::Keep(value, before),
        ]);
        Event::Split(Split { cell: self.cell_of(value), is_by_row, line })
    }
}

/// The value and the places of each [`Task::Keep`] among some tasks, in the order in which they will run.
fn keeps(tasks: &[Task]) -> impl Iterator<Item = (usize, &Vec<usize>)> {
    tasks.iter().rev().filter_map(|task| match task {
        Task::Keep(value, places) => Some((*value, places)),
        Task::Bound => None,
    })
}

fn line_of(cell: Cell, is_by_row: bool) -> usize {
    if is_by_row { cell.row } else { cell.col }
}
