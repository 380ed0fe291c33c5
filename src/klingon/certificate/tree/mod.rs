//! Follows a proof by cases, or *tree*, that no walk has some length. It suits cities with few walks.
//!
//! Each line names an *anchor*, and shows that no such walk holds it. The anchor then leaves the city. In
//! the end the fixed start has left, or too few values are left.
//!
//! ```text
//!   ROW,COLUMN MARKS
//! ```
//!
//! A *branch* is all the walks that hold some partial walk. That is grown from the anchor along one arm,
//! and then along another. Each mark deals with the latest branch that is open: `+` splits it by its next
//! step, `.` closes it since too few values are in its reach, and `:` since too many of those lie in dead
//! ends. A split opens the steps from the last cell, and then those that begin a second arm, each in the
//! order up, left, right, down.

mod reach;

use self::reach::{Ends, Reach};
use super::ProofFlaw;
use crate::grid::Cell;
use crate::klingon::case::Case;

pub(crate) const SPLIT: char = '+';
pub(crate) const CLOSE: char = '.';
pub(crate) const DEAD_ENDS: char = ':';
/// Marks between two calls of `stop`, which may read a clock.
const POLL: usize = 1_024;

/// Checks that the proof leaves no walk of this length, which is at least 2.
pub(super) fn check(
    city: &Case,
    length: usize,
    proof: &str,
    stop: &dyn Fn() -> bool,
) -> Result<(), ProofFlaw> {
    let mut tree = Tree::new(city, length);
    for (line, number) in proof.lines().zip(1..) {
        let flaw = |why: &'static str| ProofFlaw::Step(number, why);
        let (anchor, marks) = read_line(line).ok_or(flaw("has no anchor"))?;
        if !tree.begin_at(anchor) {
            return Err(flaw("has an anchor that is not in the city, or is not its fixed start"));
        }
        for (index, mark) in marks.char_indices() {
            if index % POLL == 0 && stop() {
                return Err(ProofFlaw::Stopped);
            }
            let branch = tree.open.pop().ok_or(flaw("has more marks than branches"))?;
            tree.enter(branch);
            match mark {
                _ if tree.is_long_enough() => return Err(ProofFlaw::Longer(tree.walk())),
                SPLIT => tree.split(),
                CLOSE if tree.is_hopeless() => {}
                DEAD_ENDS if tree.is_lost_in_dead_ends() => {}
                CLOSE => return Err(flaw("closes a branch that has enough values in reach")),
                DEAD_ENDS => {
                    return Err(flaw("closes a branch that its dead ends do not rule out"));
                }
                _ => return Err(flaw("has a mark that does not belong")),
            }
        }
        if !tree.open.is_empty() {
            return Err(ProofFlaw::Incomplete);
        }
        tree.remove_anchor();
    }
    if tree.is_settled() { Ok(()) } else { Err(ProofFlaw::Incomplete) }
}

fn read_line(line: &str) -> Option<(Cell, &str)> {
    let (anchor, marks) = line.split_once(' ')?;
    let (row, col) = anchor.split_once(',')?;
    Some((Cell::new(row.parse().ok()?, col.parse().ok()?), marks))
}

/// A partial walk, as what it adds to the beginning of an earlier one.
#[derive(Clone, Copy)]
pub(crate) struct Branch {
    /// How many cells it keeps, and the one that it adds.
    kept: usize,
    added: usize,
    /// The length of the first arm with its anchor, once the second has begun.
    turn: Option<usize>,
}

/// The branches of one proof. Cells are numbered row by row, with a ring of cells outside the city.
pub(crate) struct Tree<'a> {
    city: &'a Case,
    length: usize,
    width: usize,
    /// A cell that is outside the city, or has left it, has the value `none`, which is always taken.
    values: Vec<usize>,
    none: usize,
    /// For each value, how many of its cells are left, and whether the partial walk has it.
    holders: Vec<usize>,
    is_taken: Vec<bool>,
    values_left: usize,
    pub open: Vec<Branch>,
    /// The present branch: its anchor, its first arm, then its second.
    cells: Vec<usize>,
    turn: Option<usize>,
    reach: Reach,
}

impl<'a> Tree<'a> {
    pub fn new(city: &'a Case, length: usize) -> Self {
        let (width, none) = (city.cols() + 2, city.distinct_values());
        let (mut values, mut holders) = (vec![none; (city.rows() + 2) * width], vec![0; none]);
        for cell in city.cells() {
            values[(cell.row + 1) * width + cell.col + 1] = city.value(cell);
            holders[city.value(cell)] += 1;
        }
        let is_taken = (0..=none).map(|value| value == none).collect();
        Self {
            city,
            length,
            width,
            values,
            none,
            holders,
            is_taken,
            values_left: none,
            open: Vec::new(),
            cells: Vec::new(),
            turn: None,
            reach: Reach::default(),
        }
    }

    fn number(&self, cell: Cell) -> usize {
        (cell.row + 1) * self.width + cell.col + 1
    }

    #[inline]
    fn around(&self, cell: usize) -> [usize; 4] {
        [cell - self.width, cell - 1, cell + 1, cell + self.width]
    }

    #[inline]
    fn is_free(&self, cell: usize) -> bool {
        !self.is_taken[self.values[cell]]
    }

    /// Opens the branch of all walks that hold a cell. False if it is not in the city, or not the fixed start.
    pub fn begin_at(&mut self, anchor: Cell) -> bool {
        let may = self.city.contains(anchor)
            && self.is_free(self.number(anchor))
            && self.city.start().is_none_or(|start| start == anchor);
        if may {
            self.open.push(Branch { kept: 0, added: self.number(anchor), turn: None });
        }
        may
    }

    /// Once all its branches are closed, no walk of the length holds the anchor.
    pub fn remove_anchor(&mut self) {
        let anchor = self.cells[0];
        self.keep(0);
        let value = std::mem::replace(&mut self.values[anchor], self.none);
        self.holders[value] -= 1;
        self.values_left -= usize::from(self.holders[value] == 0);
    }

    pub fn is_settled(&self) -> bool {
        let has_left = |start: Cell| self.values[self.number(start)] == self.none;
        self.values_left < self.length || self.city.start().is_some_and(has_left)
    }

    fn keep(&mut self, count: usize) {
        self.cells.drain(count..).for_each(|cell| self.is_taken[self.values[cell]] = false);
    }

    /// Makes a branch the present one. The cells that it keeps must be those of the present one.
    #[inline]
    pub fn enter(&mut self, Branch { kept, added, turn }: Branch) {
        self.keep(kept);
        self.cells.push(added);
        self.is_taken[self.values[added]] = true;
        self.turn = turn;
    }

    pub fn is_long_enough(&self) -> bool {
        self.cells.len() == self.length
    }

    pub fn walk(&self) -> Vec<Cell> {
        let (first_arm, second_arm) = self.cells.split_at(self.turn.unwrap_or(0));
        let cell = |&number: &usize| Cell::new(number / self.width - 1, number % self.width - 1);
        first_arm.iter().rev().chain(second_arm).map(cell).collect()
    }

    /// The anchor, if a second arm may yet leave it.
    fn other_end(&self) -> Option<usize> {
        (self.turn.is_none() && self.city.start().is_none()).then(|| self.cells[0])
    }

    /// A longer walk goes on from the last cell, or its first arm ends there.
    #[inline]
    pub fn split(&mut self) {
        let (kept, turn) = (self.cells.len(), self.turn);
        for added in self.around(self.cells[kept - 1]) {
            if self.is_free(added) {
                self.open.push(Branch { kept, added, turn });
            }
        }
        // Of two arms, the first is the one that begins on the lower cell.
        if let (Some(anchor), Some(&first)) = (self.other_end(), self.cells.get(1)) {
            for added in self.around(anchor) {
                if added > first && self.is_free(added) {
                    self.open.push(Branch { kept, added, turn: Some(kept) });
                }
            }
        }
    }

    /// How many cells the latest count came to, which is what it cost.
    pub fn last_reach(&self) -> usize {
        self.reach.size()
    }

    /// Whether too few values are within as many steps as are still needed.
    pub fn is_hopeless(&mut self) -> bool {
        self.count(Reach::has_too_few_values)
    }

    /// Whether too few are in reach, given that an arm never comes back from a dead end.
    pub fn is_lost_in_dead_ends(&mut self) -> bool {
        self.count(Reach::has_too_many_dead_ends)
    }

    fn count(&mut self, falls_short: impl Fn(&mut Reach, &Self, Ends, usize) -> bool) -> bool {
        let last = self.cells[self.cells.len() - 1];
        let ends = match self.other_end() {
            Some(other) => Ends { cells: [last, other], growing: 2 },
            None => Ends { cells: [last; 2], growing: 1 },
        };
        let mut reach = std::mem::take(&mut self.reach);
        let is_closed = falls_short(&mut reach, self, ends, self.length - self.cells.len());
        self.reach = reach;
        is_closed
    }
}
