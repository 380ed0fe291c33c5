//! A naive reader and writer of tree proofs, transcribed from the format in `certificate/tree/mod.rs`. The real checker
//! is compared with it.

use std::collections::HashSet;
use std::str::Chars;

use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::certificate::tree::{CLOSE, DEAD_ENDS, SPLIT};

/// `write_unpruned` gives up on a proof that grows past this many bytes. One of this length takes a few tenths of a
/// millisecond.
const MOST_BYTES: usize = 400;

/// Reads and writes tree proofs that no walk has `length` cells. It is used only where that is true, so it checks a
/// proof's structure alone, and trusts each mark that closes a branch.
pub(super) struct PlainTree<'a> {
    case: &'a Case,
    length: usize,
    /// The anchors of the lines so far, which count as removed from the city.
    gone: HashSet<Cell>,
}

/// A partial walk, as its two arms. Each arm lists its cells from the anchor outwards, and begins with the anchor
/// itself.
#[derive(Clone)]
struct Arms([Vec<Cell>; 2]);

impl<'a> PlainTree<'a> {
    pub fn new(case: &'a Case, length: usize) -> Self {
        Self { case, length, gone: HashSet::new() }
    }

    /// Whether `proof` is well formed and complete. Each line must have a valid anchor and exactly one mark for each of
    /// its branches, and removing all the anchors must leave too few values or no start.
    pub fn follow(mut self, proof: &str) -> bool {
        proof.lines().all(|line| self.follow_line(line).is_some()) && self.is_settled()
    }

    fn follow_line(&mut self, line: &str) -> Option<()> {
        let ((row, col), marks) =
            line.split_once(' ').and_then(|(cell, marks)| Some((cell.split_once(',')?, marks)))?;
        let anchor = Cell::new(row.parse().ok()?, col.parse().ok()?);
        let mut marks = marks.chars();
        let is_whole = self.anchors().contains(&anchor)
            && self.follow_branch(&Arms([vec![anchor], vec![anchor]]), &mut marks)
            && marks.next().is_none();
        is_whole.then(|| _ = self.gone.insert(anchor))
    }

    fn follow_branch(&self, arms: &Arms, marks: &mut Chars<'_>) -> bool {
        match marks.next() {
            Some(SPLIT) => {
                self.split(arms).iter().rev().all(|arms| self.follow_branch(arms, marks))
            }
            mark => mark == Some(CLOSE) || mark == Some(DEAD_ENDS),
        }
    }

    /// Writes a tree proof that closes no branch by a rule, but splits each until it has no step left. `None` if it
    /// grows past `MOST_BYTES`.
    pub fn write_unpruned(mut self) -> Option<String> {
        let mut proof = String::new();
        while !self.is_settled() {
            let anchor = self.anchors()[0];
            proof += &format!("{},{} ", anchor.row, anchor.col);
            let mut open = vec![Arms([vec![anchor], vec![anchor]])];
            while let Some(arms) = open.pop() {
                proof.push(Some(SPLIT).filter(|_| proof.len() < MOST_BYTES)?);
                open.extend(self.split(&arms));
            }
            proof.push('\n');
            self.gone.insert(anchor);
        }
        Some(proof)
    }

    /// The cells that may be the next anchor.
    fn anchors(&self) -> Vec<Cell> {
        let may_start = |&cell: &Cell| self.case.start().is_none_or(|start| start == cell);
        self.case.cells().filter(may_start).filter(|cell| !self.gone.contains(cell)).collect()
    }

    fn is_settled(&self) -> bool {
        let left = self.case.cells().filter(|cell| !self.gone.contains(cell));
        let values: HashSet<usize> = left.map(|cell| self.case.value(cell)).collect();
        values.len() < self.length || self.anchors().is_empty()
    }

    /// The partial walks, each one cell longer, that splitting this one opens, in the order in which they are pushed on
    /// the stack.
    fn split(&self, Arms([first, second]): &Arms) -> Vec<Arms> {
        let is_free = |next: &Cell| {
            !self.gone.contains(next)
                && first
                    .iter()
                    .chain(second)
                    .all(|&cell| self.case.value(cell) != self.case.value(*next))
        };
        let longer = |arm: &[Cell]| {
            let mut steps: Vec<Cell> =
                self.case.neighbours(arm[arm.len() - 1]).filter(is_free).collect();
            steps.sort_unstable();
            Vec::from_iter(steps.into_iter().map(|step| [arm, &[step]].concat()))
        };
        let mut branches = Vec::new();
        if second.len() == 1 {
            branches.extend(longer(first).into_iter().map(|first| Arms([first, second.clone()])));
        }
        if first.len() > 1 && self.case.start().is_none() {
            let begins_later = |second: &Vec<Cell>| second[1] > first[1];
            let seconds = longer(second).into_iter().filter(begins_later);
            branches.extend(seconds.map(|second| Arms([first.clone(), second])));
        }
        branches
    }
}
