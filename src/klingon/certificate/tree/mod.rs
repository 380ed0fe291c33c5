//! Checks a *tree* proof: a record of a depth-first search which shows that no walk has a given length. It suits cities
//! with few walks.
//!
//! Each line of the proof names a cell, the *anchor*, and shows that no walk of that length passes through it. The
//! anchor is then removed from the city. The proof is complete once the fixed start has been removed, or fewer values
//! remain than the length needs.
//!
//! ```text
//!   ROW,COLUMN MARKS
//! ```
//!
//! A *branch* is the set of all walks that contain some partial walk. The partial walk grows from the anchor along a
//! first *arm*, and then from the anchor again along a second. Open branches wait on a stack, and each mark deals with
//! the top one. `+` splits it by its next step. `.` closes it, since too few values are within its reach. `:` closes
//! it, since too many of those values lie in dead ends. A split pushes the steps from the last cell, and then the steps
//! that begin a second arm, each in the order up, left, right, down.
//!
//! Read this file first, and then `reach.rs` for the two rules that close a branch.

mod reach;

use self::reach::{FloodFill, WalkEnds};
use super::ProofFlaw;
use crate::grid::Cell;
use crate::klingon::case::Case;

pub(crate) const SPLIT: char = '+';
pub(crate) const CLOSE: char = '.';
pub(crate) const DEAD_ENDS: char = ':';
/// How many marks of a line are checked between two calls of the `stop` callback, which may read a clock.
const POLL: usize = 1_024;

/// Checks that the tree `proof` rules out every walk of `length` cells in `city`. `length` is at least 2. It gives up
/// once `stop` returns true.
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

/// A partial walk that waits to be searched. It is stored as a prefix of the tree's current partial walk, plus one
/// cell.
#[derive(Clone, Copy)]
pub(crate) struct Branch {
    /// The length of the prefix of `Tree::cells` that this branch keeps.
    kept: usize,
    /// The number of the cell that follows that prefix.
    added: usize,
    /// The index in `Tree::cells` at which the second arm begins, which is the length of the first arm with the anchor.
    /// `None` if there is no second arm yet.
    second_arm_at: Option<usize>,
}

/// The state of the depth-first search that a tree proof records. The checker and the prover both drive it. Cells are
/// numbered row by row, in a grid that has a border of one cell round the city.
pub(crate) struct Tree<'a> {
    city: &'a Case,
    /// The length of walk, in cells, that is to be ruled out.
    length: usize,
    /// The city's count of columns, plus 2 for the border.
    width: usize,
    /// The value of each cell, by its number. A border cell or a removed anchor has the sentinel value `none`, which
    /// always counts as taken, so no walk enters it.
    values: Vec<usize>,
    none: usize,
    /// For each value, how many cells that hold it have not been removed.
    holders: Vec<usize>,
    /// For each value, whether the current partial walk has it.
    is_taken: Vec<bool>,
    /// How many different values the cells that have not been removed hold.
    values_left: usize,
    /// The stack of branches that have yet to be split or closed.
    pub open: Vec<Branch>,
    /// The cell numbers of the current partial walk: the anchor, then the first arm, then the second, each arm from the
    /// anchor outwards.
    cells: Vec<usize>,
    /// The index in `cells` at which the second arm begins, if it has begun.
    second_arm_at: Option<usize>,
    reach: FloodFill,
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
            second_arm_at: None,
            reach: FloodFill::default(),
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

    /// Opens the branch of all walks through `anchor`. Returns false, and opens nothing, if `anchor` is outside the
    /// city, has been removed, or differs from the city's fixed start.
    pub fn begin_at(&mut self, anchor: Cell) -> bool {
        let may = self.city.contains(anchor)
            && self.is_free(self.number(anchor))
            && self.city.start().is_none_or(|start| start == anchor);
        if may {
            self.open.push(Branch { kept: 0, added: self.number(anchor), second_arm_at: None });
        }
        may
    }

    /// Removes the current anchor from the city. Call this once all its branches are closed, which shows that no walk
    /// of the wanted length passes through it.
    pub fn remove_anchor(&mut self) {
        let anchor = self.cells[0];
        self.keep(0);
        let value = std::mem::replace(&mut self.values[anchor], self.none);
        self.holders[value] -= 1;
        self.values_left -= usize::from(self.holders[value] == 0);
    }

    /// Whether the proof is complete: too few values remain for the wanted length, or the fixed start has been removed.
    pub fn is_settled(&self) -> bool {
        let has_left = |start: Cell| self.values[self.number(start)] == self.none;
        self.values_left < self.length || self.city.start().is_some_and(has_left)
    }

    fn keep(&mut self, count: usize) {
        self.cells.drain(count..).for_each(|cell| self.is_taken[self.values[cell]] = false);
    }

    /// Makes a branch the current one: cuts the current partial walk back to `kept` cells, and appends `added`. The
    /// current walk must begin with the cells that the branch keeps, as it does if branches are taken in stack order.
    #[inline]
    pub fn enter(&mut self, Branch { kept, added, second_arm_at }: Branch) {
        self.keep(kept);
        self.cells.push(added);
        self.is_taken[self.values[added]] = true;
        self.second_arm_at = second_arm_at;
    }

    pub fn is_long_enough(&self) -> bool {
        self.cells.len() == self.length
    }

    pub fn walk(&self) -> Vec<Cell> {
        let (first_arm, second_arm) = self.cells.split_at(self.second_arm_at.unwrap_or(0));
        let cell = |&number: &usize| Cell::new(number / self.width - 1, number % self.width - 1);
        first_arm.iter().rev().chain(second_arm).map(cell).collect()
    }

    /// The anchor's cell number, if a second arm may still grow from it. `None` if the second arm has begun, or the
    /// start is fixed.
    fn other_end(&self) -> Option<usize> {
        (self.second_arm_at.is_none() && self.city.start().is_none()).then(|| self.cells[0])
    }

    /// Splits the current branch, by pushing a branch onto `open` for each possible next step. A longer walk either
    /// goes on from the last cell, or ends its first arm there and begins its second at the anchor.
    #[inline]
    pub fn split(&mut self) {
        let (kept, second_arm_at) = (self.cells.len(), self.second_arm_at);
        for added in self.around(self.cells[kept - 1]) {
            if self.is_free(added) {
                self.open.push(Branch { kept, added, second_arm_at });
            }
        }
        // The first arm is the one that begins on the lower cell number, so no walk is searched again with its arms
        // swapped.
        if let (Some(anchor), Some(&first)) = (self.other_end(), self.cells.get(1)) {
            for added in self.around(anchor) {
                if added > first && self.is_free(added) {
                    self.open.push(Branch { kept, added, second_arm_at: Some(kept) });
                }
            }
        }
    }

    /// How many cells the flood fill of the latest `is_hopeless` or `is_lost_in_dead_ends` reached. The prover takes
    /// this as the cost of that call.
    pub fn last_reach(&self) -> usize {
        self.reach.size()
    }

    /// Whether the current partial walk cannot reach the wanted length, because too few unused values lie within as
    /// many steps as it still needs. This is the rule of the mark `.`.
    pub fn is_hopeless(&mut self) -> bool {
        self.count(FloodFill::has_too_few_values)
    }

    /// Whether the current partial walk cannot reach the wanted length, given that an arm which enters a dead end never
    /// comes out. This is the rule of the mark `:`.
    pub fn is_lost_in_dead_ends(&mut self) -> bool {
        self.count(FloodFill::has_too_many_dead_ends)
    }

    fn count(
        &mut self,
        falls_short: impl Fn(&mut FloodFill, &Self, WalkEnds, usize) -> bool,
    ) -> bool {
        let last = self.cells[self.cells.len() - 1];
        let ends = match self.other_end() {
            Some(other) => WalkEnds { cells: [last, other], growing: 2 },
            None => WalkEnds { cells: [last; 2], growing: 1 },
        };
        let mut reach = std::mem::take(&mut self.reach);
        let is_closed = falls_short(&mut reach, self, ends, self.length - self.cells.len());
        self.reach = reach;
        is_closed
    }
}
