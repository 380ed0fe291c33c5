//! Follows a proof by *splits* that no walk has some length. It suits mazes.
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
//! vertex, which is next to whatever any of them is next to. A walk stands on each value once at most, so it is a
//! path of that graph too. The second line lists all the other cells that a walk could stand on, in the order in which
//! the checker is to take them. That changes only its speed.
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
pub(crate) const ORDER: &str = "order";
pub(crate) const CLOSE: &str = ".";
pub(crate) const ROW: &str = "row";
pub(crate) const COLUMN: &str = "column";
/// Tables that are out of use are kept in case they come up again, until they have so many rows, of 8 bytes.
pub(super) const MOST_NEW_ROWS: usize = 16 << 20;

/// What is left to do, which waits on a stack.
enum Task {
    /// To leave these cells of a value open, and no others.
    Keep(usize, Vec<Cell>),
    /// To read what the proof does with the branch.
    Read,
}

/// Checks that the proof leaves no walk of this length, which is at least 2. Its tables may grow by `most_new_rows`.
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

/// The values of the walls. A fixed start's value cannot be one.
fn read_walls(city: &Case, line: &str) -> Option<Vec<usize>> {
    let mut walls: Vec<usize> =
        read_cells(city, line, WALLS)?.into_iter().map(|cell| city.value(cell)).collect();
    walls.sort_unstable();
    walls.dedup();
    city.start().is_none_or(|start| !walls.contains(&city.value(start))).then_some(walls)
}

/// The cells of a line that begins with this word.
fn read_cells(city: &Case, line: &str, heading: &str) -> Option<Vec<Cell>> {
    let mut words = line.split(' ');
    words.next().filter(|&word| word == heading)?;
    words.map(|word| read_cell(city, word)).collect()
}

fn read_cell(city: &Case, word: &str) -> Option<Cell> {
    let (row, col) = word.split_once(',')?;
    Some(Cell::new(row.parse().ok()?, col.parse().ok()?)).filter(|&cell| city.contains(cell))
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
            value: city.value(read_cell(city, cell)?),
            is_by_row: way == ROW,
            line: line.parse().ok()?,
        })
    }

    /// Both branches, and then the way back, in the order for a stack. `None` if a branch would have no cell, since
    /// such splits could go on for ever.
    fn tasks(&self, open: &[Cell]) -> Option<[Task; 5]> {
        let is_before =
            |cell: &&Cell| (if self.is_by_row { cell.row } else { cell.col }) < self.line;
        let (before, after): (Vec<Cell>, Vec<Cell>) = open.iter().partition(is_before);
        let keep = |cells: Vec<Cell>| Task::Keep(self.value, cells);
        (!before.is_empty() && !after.is_empty())
            .then(|| [keep(open.to_vec()), Task::Read, keep(after), Task::Read, keep(before)])
    }
}
