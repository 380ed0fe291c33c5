//! The form of a proof by cases as `certificate/tree/mod.rs` states it, transcribed.

use std::collections::HashSet;
use std::str::Chars;

use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::certificate::tree::{CLOSE, DEAD_ENDS, SPLIT};

/// No longer proof is written. One of this length takes a few tenths of a millisecond.
const MOST_BYTES: usize = 400;

/// Reads and writes proofs of a true claim, so it takes each mark that closes a branch on trust.
pub(super) struct PlainTree<'a> {
    case: &'a Case,
    length: usize,
    /// The anchors that have left the city.
    gone: HashSet<Cell>,
}

/// A partial walk. Both arms begin with the anchor.
#[derive(Clone)]
struct Arms([Vec<Cell>; 2]);

impl<'a> PlainTree<'a> {
    pub fn new(case: &'a Case, length: usize) -> Self {
        Self { case, length, gone: HashSet::new() }
    }

    /// Whether each line has an anchor and a mark for each of its branches, and no walk is left in the end.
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

    /// The proof that splits every branch until it has no step left, unless that is too long.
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

    /// The branches that a split opens, in their order.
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
