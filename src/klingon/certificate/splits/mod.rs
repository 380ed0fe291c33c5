//! Checks a proof by *splits*: a record of a branch-and-bound search which shows that no walk has a given length. It
//! suits mazes.
//!
//! ```text
//!   walls 0,0 0,1
//!   order 1,1 1,3 …
//!   0,0 row 20
//!   .
//!   0,1 column 7
//!   .
//!   .
//! ```
//!
//! The first line names a cell of each value that is to be a *wall*. The checker merges each wall's cells into one
//! vertex, which is next to whatever any of them is next to. A walk stands on each value once at most, so it is a path
//! of that graph too, and the longest path is an upper bound. The second line lists all the other cells that a walk
//! could stand on, in the order in which the checker's dynamic program is to eliminate them. The order affects the
//! checker's speed, and not the length that it finds.
//!
//! A *branch* is the city with some cells *shut*, so that no walk may use them. The other cells are *open*. The first
//! branch is the whole city. Branches wait on a stack, and each later line deals with the top one. `.` closes it, since
//! its graph has no path of the length. Any other line splits it by the value of the cell that the line names: the
//! first new branch keeps that value's cells only before the given row or column, and the second only from there on. A
//! walk has the value once at most, so it survives in one of the two.
//!
//! Read this file first, then `order.rs` for the elimination order, `tables.rs` for the tables of the dynamic program,
//! and `graph.rs`, which uses both to find the longest path of a branch.

mod graph;
mod order;
mod tables;

use self::graph::Graph;
use super::ProofFlaw;
use crate::grid::Cell;
use crate::klingon::case::Case;

pub(crate) const WALLS: &str = "walls";
pub(crate) const ORDER: &str = "order";
pub(crate) const CLOSE: &str = ".";
pub(crate) const ROW: &str = "row";
pub(crate) const COLUMN: &str = "column";
/// How many rows, of 8 bytes each, the cache of dynamic-programming tables may gain before it is cleared. Until then,
/// tables that are out of use are kept in case a later branch needs them.
pub(super) const MOST_NEW_ROWS: usize = 16 << 20;

/// An entry on the stack with which `check` visits the branches depth first.
enum Task {
    /// Leave only these cells of this value open, and shut the value's other cells.
    Keep(usize, Vec<Cell>),
    /// Read the proof's next line, which closes or splits the current branch.
    Read,
}

/// Checks that `proof` rules out every walk of `length` cells in `city`. `length` is at least 2. The cache of tables is
/// cleared whenever it has gained more than `most_new_rows` rows. It gives up once `stop` returns true.
pub(in crate::klingon) fn check(
    city: &Case,
    length: usize,
    proof: &str,
    most_new_rows: usize,
    stop: &dyn Fn() -> bool,
) -> Result<(), ProofFlaw> {
    let mut lines = proof.lines().zip(1..);
    let mut next_line = || lines.next().ok_or(ProofFlaw::Incomplete);
    let walls =
        read_walls(city, next_line()?.0).ok_or(ProofFlaw::Step(1, "does not name the walls"))?;
    let order = read_cells(city, next_line()?.0, ORDER);
    let graph = order.and_then(|order| Graph::new(city, walls, &order, most_new_rows));
    let mut graph =
        graph.ok_or(ProofFlaw::Step(2, "is no order that the other cells can be settled in"))?;
    let mut tasks = vec![Task::Read];
    while let Some(task) = tasks.pop() {
        if let Task::Keep(value, cells) = task {
            graph.keep(value, cells);
            continue;
        }
        let (line, number) = next_line()?;
        if line != CLOSE {
            let branches =
                Split::read(city, line).and_then(|it| it.tasks(graph.open_cells(it.value)));
            tasks.extend(
                branches
                    .ok_or(ProofFlaw::Step(number, "does not part the open cells of a value"))?,
            );
        } else if graph.longest_path(stop).ok_or(ProofFlaw::Stopped)? >= length {
            return Err(ProofFlaw::Step(number, "closes a branch that has a path of the length"));
        }
    }
    next_line()
        .map_or(Ok(()), |(_, number)| Err(ProofFlaw::Step(number, "has no branch to deal with")))
}

/// Parses the proof's `walls` line into the values that are walls, sorted and without repeats. `None` if the line is
/// malformed, or names the value of the fixed start, which cannot be a wall.
fn read_walls(city: &Case, line: &str) -> Option<Vec<usize>> {
    let mut walls: Vec<usize> =
        read_cells(city, line, WALLS)?.into_iter().map(|cell| city.value(cell)).collect();
    walls.sort_unstable();
    walls.dedup();
    city.start().is_none_or(|start| !walls.contains(&city.value(start))).then_some(walls)
}

/// Parses a line of the form `HEADING ROW,COL ROW,COL …`. `None` if its first word is not `heading`, or any other word
/// is not a cell of `city`.
fn read_cells(city: &Case, line: &str, heading: &str) -> Option<Vec<Cell>> {
    let mut words = line.split(' ');
    words.next().filter(|&word| word == heading)?;
    words.map(|word| read_cell(city, word)).collect()
}

fn read_cell(city: &Case, word: &str) -> Option<Cell> {
    let (row, col) = word.split_once(',')?;
    Some(Cell::new(row.parse().ok()?, col.parse().ok()?)).filter(|&cell| city.contains(cell))
}

/// A line of the proof that divides the open cells of `value` in two: those before the row or column `line`, and the
/// rest.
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
            value: city.value(read_cell(city, cell)?),
            is_by_row: way == ROW,
            line: line.parse().ok()?,
        })
    }

    /// The tasks that check both halves of this split and then restore `open`, the value's open cells. They are listed
    /// last first, to be pushed on a stack. `None` if either half would have no cell, since such splits could go on for
    /// ever.
    fn tasks(&self, open: &[Cell]) -> Option<[Task; 5]> {
        let is_before =
            |cell: &&Cell| (if self.is_by_row { cell.row } else { cell.col }) < self.line;
        let (before, after): (Vec<Cell>, Vec<Cell>) = open.iter().partition(is_before);
        let keep = |cells: Vec<Cell>| Task::Keep(self.value, cells);
        (!before.is_empty() && !after.is_empty())
            .then(|| [keep(open.to_vec()), Task::Read, keep(after), Task::Read, keep(before)])
    }
}
