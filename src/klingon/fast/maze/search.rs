//! The branch and bound: a depth-first search over *branches*, each of which is the city with some cells shut. A branch
//! is closed if its longest path is below the target length, and split in two if that path is no legal walk.

use std::collections::{BTreeMap, HashMap};

use super::graph::{Graph, Vertex};
use super::plan::{PartContent, PlanPart, is_usable};
use crate::grid::Cell;
use crate::klingon::Case;
use crate::klingon::fast::grid::Grid;
use crate::klingon::fast::race::Effort;
use crate::klingon::fast::tuning::Tuning;

/// The effort (roughly nanoseconds) of handling one cell, when cells are opened or shut or a path is read out.
const CELL_EFFORT: Effort = 50;
/// The effort (roughly nanoseconds) of choosing how to split a branch.
const SPLIT_EFFORT: Effort = 5_000;
/// The greatest Manhattan distance between two cells that are both next to the same wall cell.
const BESIDE_ONE_CELL: usize = 2;

/// A branching of the search: the open cells of one value are divided at a row or column. The first branch keeps those
/// before `line`, and the second keeps the rest.
#[derive(Clone, Copy)]
pub(crate) struct Split {
    /// Any cell that has the value. It only says which value is split.
    pub cell: Cell,
    pub is_by_row: bool,
    /// The first row or column of the second branch.
    pub line: usize,
}

/// The outcome of one call of `MazeSearch::advance`.
pub(crate) enum Event {
    /// The bound of the present branch is not yet known.
    Working,
    /// The present branch has been split in two. The first of them is searched next.
    Split(Split),
    /// The present branch is done with: none of its walks has more cells than this, which is below the target.
    Closed(usize),
    /// This is a longest walk of the present branch, and it reaches the target.
    Walk(Vec<Cell>),
    /// Every branch has been dealt with. The next call of `advance` begins again with the whole city.
    Finished,
}

/// A part of the search that one searcher hands to another: the places that are open, for each value that has been
/// split. The default is the whole city.
#[derive(Default)]
pub(super) struct Branch(BTreeMap<usize, Vec<usize>>);

/// An entry on the explicit stack of the depth-first search.
enum Task {
    /// Of the cells with this value, leave these places open and shut the others.
    Keep(usize, Vec<usize>),
    /// Compute the present branch's upper bound, and then close the branch, split it or report its walk.
    Bound,
}

/// A branch and bound search of a city with walls, which its caller runs one step at a time with `advance`.
pub(crate) struct MazeSearch {
    graph: Graph,
    /// For each value, its places that are open in the present branch, in ascending order.
    open: Vec<Vec<usize>>,
    /// The stack of work that is left, with the next task last.
    tasks: Vec<Task>,
    slice_effort: Effort,
    /// The effort spent so far outside the dynamic program, which counts its own.
    own_effort: Effort,
}

impl MazeSearch {
    /// A search of `case` with the usual tuning. Returns `None` if the city does not look like a maze, or has too many
    /// loops for the dynamic program.
    pub fn new(case: &Case) -> Option<Self> {
        let (grid, tuning) = (Grid::new(case), Tuning::usual());
        super::suits(&grid, &tuning).then(|| Self::in_grid(grid, &tuning))?
    }

    /// A search of `case` with `tuning`, whether or not the city looks like a maze. Returns `None` if it has too many
    /// loops for the dynamic program.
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

    /// One cell of each wall, which is a value whose cells are merged into one vertex.
    pub fn walls(&self) -> Vec<Cell> {
        self.graph.plan.walls.iter().map(|&value| self.cell_of(value)).collect()
    }

    /// The cells that are vertices of their own, in the order in which the dynamic program settles (eliminates) them.
    pub fn order(&self) -> Vec<Cell> {
        let Graph { plan, grid, .. } = &self.graph;
        let own_cell = |part: &PlanPart| match part.content {
            PartContent::Cell(place) => Some(grid.cell(place)),
            PartContent::Walls | PartContent::Join(_) => None,
        };
        plan.parts.iter().filter_map(own_cell).collect()
    }

    fn cell_of(&self, value: usize) -> Cell {
        self.graph.grid.cell(self.graph.grid.holders[value][0])
    }

    /// The effort that this search has spent so far, in units of roughly a nanosecond.
    pub fn effort(&self) -> Effort {
        self.own_effort + self.graph.effort()
    }

    /// Does one short step of the search for a walk of at least `target` cells, and returns what came of it.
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

    /// Sets the search to explore the given branch in place of the whole city. The search must be new, or have just
    /// finished.
    pub(super) fn begin(&mut self, Branch(open): Branch) {
        self.tasks =
            open.keys().map(|&value| Task::Keep(value, self.open[value].clone())).collect();
        self.tasks.push(Task::Bound);
        self.tasks.extend(open.into_iter().map(|(value, places)| Task::Keep(value, places)));
    }

    /// Removes the waiting branch that this search would have come to last, which is the nearest to the root, and
    /// returns it for another searcher. The last event must have been a split.
    pub(super) fn give_away(&mut self) -> Branch {
        let last = self.tasks.iter().position(|task| matches!(task, Task::Bound));
        let last = last.expect("a split leaves two branches");
        let (later, earlier) = self.tasks.split_at(last);
        // The tasks that run after that branch reopen each value that is split in it.
        let mut open: BTreeMap<usize, Vec<usize>> =
            keeps(later).map(|(value, _)| (value, self.open[value].clone())).collect();
        // The tasks that run before that branch decide which cells of these values are open in it.
        for (value, places) in keeps(earlier) {
            open.entry(value).and_modify(|open| open.clone_from(places));
        }
        self.tasks.remove(last);
        Branch(open)
    }

    /// Makes `places`, which must be sorted, the only open cells of `value`, and updates the graph to match.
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

    /// Picks a wall to split. Of the walls on the longest path that still have several open cells, it takes the one
    /// where the path enters furthest from where it leaves. Returns that wall's value, with the path's places just
    /// before and after the wall if no single wall cell could be next to both. Returns `None` if there is no such wall.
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

    /// The places of the longest path, from the fixed start if there is one. Every wall on the path must have only one
    /// open cell left.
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

    /// Splits the open cells of `value` at a row or column, and pushes the tasks for both branches. The line is halfway
    /// between the two places of `between` if they are given, and otherwise halves the longer side of the cells'
    /// bounding box.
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
