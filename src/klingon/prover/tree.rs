//! Writes a tree proof, in the format that `certificate/tree/mod.rs` describes, by a depth-first search of partial
//! walks.

use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::certificate::ProofFlaw;
use crate::klingon::certificate::tree::{CLOSE, SPLIT, Tree};

/// The units of work in one time slice, which takes about a millisecond. One unit is one cell of a flood fill.
const SLICE_WORK: usize = 100_000;
/// The units of work that splitting one branch costs.
const SPLIT_WORK: usize = 5;
/// The commonest value counts as a wall, whose cells are searched first, if it is on at least one cell in this many. A
/// city of rooms of seven cells a side has about that share of wall.
const WALL: usize = 5;

/// Writes down a depth-first search of partial walks, as a proof that no walk has a given length.
pub(super) struct TreeProver<'a> {
    tree: Tree<'a>,
    anchors: std::vec::IntoIter<Cell>,
    proof: String,
    /// The units of work that have been done in the current time slice.
    work: usize,
}

impl<'a> TreeProver<'a> {
    pub fn new(city: &'a Case, length: usize) -> Self {
        Self {
            tree: Tree::new(city, length),
            anchors: anchors(city).into_iter(),
            proof: String::new(),
            work: 0,
        }
    }

    /// Searches for one time slice. Returns the text of the proof if it is complete, and otherwise `None`. Fails with
    /// `ProofFlaw::Longer` if it finds a walk of the length to be ruled out.
    pub fn run_slice(&mut self) -> Result<Option<String>, ProofFlaw> {
        self.work = 0;
        while self.work < SLICE_WORK {
            if self.tree.open.is_empty() {
                if self.tree.is_settled() {
                    return Ok(Some(std::mem::take(&mut self.proof)));
                }
                let anchor = self.anchors.next().expect("a city with no cell left is settled");
                self.tree.begin_at(anchor);
                self.proof += &format!("{},{} ", anchor.row, anchor.col);
            }
            let mark = self.take_branch()?;
            self.proof.push(mark);
            if self.tree.open.is_empty() {
                self.tree.remove_anchor();
                self.proof.push('\n');
            }
        }
        Ok(None)
    }

    fn take_branch(&mut self) -> Result<char, ProofFlaw> {
        let tree = &mut self.tree;
        let branch = tree.open.pop().expect("one is open");
        tree.enter(branch);
        if tree.is_long_enough() {
            return Err(ProofFlaw::Longer(tree.walk()));
        }
        let others = tree.open.len();
        tree.split();
        self.work += SPLIT_WORK;
        // The flood fill of `is_hopeless` costs as much as many splits, so it runs only if there are two or more next
        // steps.
        let is_choice = tree.open.len() > others + 1;
        if !is_choice || !self.is_hopeless() {
            return Ok(SPLIT);
        }
        self.tree.open.truncate(others);
        Ok(CLOSE)
    }

    fn is_hopeless(&mut self) -> bool {
        let is_hopeless = self.tree.is_hopeless();
        self.work += self.tree.last_reach();
        is_hopeless
    }
}

/// The cells of each value, with the rarest value first.
fn holders(city: &Case) -> Vec<Vec<Cell>> {
    let mut holders = vec![Vec::new(); city.distinct_values()];
    city.cells().for_each(|cell| holders[city.value(cell)].push(cell));
    holders.sort_by_key(Vec::len);
    holders
}

fn wall(city: &Case) -> Option<usize> {
    let commonest = holders(city).pop()?;
    (WALL * commonest.len() >= city.rows() * city.cols()).then(|| city.value(commonest[0]))
}

/// The cells in the order in which they become anchors, the roots of the search: those of the rarest values first. A
/// wall's cells go before all others, since the city falls apart once they are removed. A fixed start is the only
/// anchor.
fn anchors(city: &Case) -> Vec<Cell> {
    if let Some(start) = city.start() {
        return vec![start];
    }
    let mut holders = holders(city);
    if wall(city).is_some() {
        holders.rotate_right(1);
    }
    holders.concat()
}
