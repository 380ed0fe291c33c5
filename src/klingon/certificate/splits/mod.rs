//! Follows a proof by *splits* that no walk has some length. It suits mazes.
//!
//! ```text
//!   walls 0,0 0,1
//!   0,0 row 20
//!   .
//!   0,1 column 7
//!   .
//!   .
//! ```
//!
//! The first line names a cell of each value that is to be a *wall*. The checker merges each wall's cells into one
//! vertex, which is next to whatever any of them is next to. A walk stands on each value once at most, so it is a
//! path of that graph too.
//!
//! A *branch* is the city with some cells shut, and the first is the whole city. Each later line deals with the
//! latest branch that is open. `.` closes it, since its graph has no path of the length. Any other line splits it by
//! the value of the cell that it names: the first new branch keeps that value only before the given row or column,
//! and the second only from there on. A walk has the value once at most, so it survives in one of the two.
//!
//! `graph.rs` finds the longest path of a branch, in the order of `order.rs`, with the help of `tables.rs`.

mod graph;
mod order;
mod tables;

use self::graph::Graph;
use super::ProofFlaw;
use crate::grid::Cell;
use crate::klingon::case::Case;

pub(crate) const WALLS: &str = "walls";
pub(crate) const CLOSE: &str = ".";
pub(crate) const ROW: &str = "row";
pub(crate) const COLUMN: &str = "column";

/// What is left to do, which waits on a stack.
enum Task {
    /// To leave these cells of a value open, and no others.
    Keep(usize, Vec<Cell>),
    /// To read what the proof does with the branch.
    Read,
}

/// Checks that the proof leaves no walk of this length, which is at least 2.
pub(super) fn check(
    city: &Case,
    length: usize,
    proof: &str,
    stop: &dyn Fn() -> bool,
) -> Result<(), ProofFlaw> {
    let mut lines = proof.lines().zip(1..);
    let (first, _) = lines.next().ok_or(ProofFlaw::Incomplete)?;
    let walls = read_walls(city, first).ok_or(ProofFlaw::Step(1, "does not name the walls"))?;
    let mut graph = Graph::new(city, walls).ok_or(ProofFlaw::TooLarge)?;
    let mut tasks = vec![Task::Read];
    while let Some(task) = tasks.pop() {
        if let Task::Keep(value, cells) = task {
            graph.keep(value, cells);
            continue;
        }
        let (line, number) = lines.next().ok_or(ProofFlaw::Incomplete)?;
        if line != CLOSE {
            let split = Split::read(city, line).ok_or(ProofFlaw::Step(number, "is no split"))?;
            tasks.extend(split.tasks(graph.open_cells(split.value)));
        } else if graph.longest_path(stop).ok_or(ProofFlaw::Stopped)? >= length {
            return Err(ProofFlaw::Step(number, "closes a branch that has a path of the length"));
        }
    }
    lines
        .next()
        .map_or(Ok(()), |(_, number)| Err(ProofFlaw::Step(number, "has no branch to deal with")))
}

/// The values of the walls. A fixed start's value cannot be one.
fn read_walls(city: &Case, line: &str) -> Option<Vec<usize>> {
    let mut words = line.split(' ');
    words.next().filter(|&word| word == WALLS)?;
    let mut walls: Vec<usize> = words.map(|word| read_value(city, word)).collect::<Option<_>>()?;
    walls.sort_unstable();
    walls.dedup();
    city.start().is_none_or(|start| !walls.contains(&city.value(start))).then_some(walls)
}

/// The value of the cell that a word names.
fn read_value(city: &Case, word: &str) -> Option<usize> {
    let (row, col) = word.split_once(',')?;
    let cell = Cell::new(row.parse().ok()?, col.parse().ok()?);
    city.contains(cell).then(|| city.value(cell))
}

struct Split {
    value: usize,
    is_by_row: bool,
    line: usize,
}

impl Split {
    fn read(city: &Case, text: &str) -> Option<Self> {
        let [cell, way @ (ROW | COLUMN), line] = text.split(' ').collect::<Vec<&str>>()[..] else {
            return None;
        };
        Some(Self {
            value: read_value(city, cell)?,
            is_by_row: way == ROW,
            line: line.parse().ok()?,
        })
    }

    /// Both branches, and then the way back, in the order for a stack.
    fn tasks(&self, open: &[Cell]) -> [Task; 5] {
        let is_before =
            |cell: &&Cell| (if self.is_by_row { cell.row } else { cell.col }) < self.line;
        let (before, after) = open.iter().partition(is_before);
        let keep = |cells: Vec<Cell>| Task::Keep(self.value, cells);
        [keep(open.to_vec()), Task::Read, keep(after), Task::Read, keep(before)]
    }
}
