//! Writes a proof by splits, as `certificate/splits/mod.rs` describes it, from the fast solver's search of a maze.

use crate::grid::Cell;
use crate::klingon::certificate::ProofFlaw;
use crate::klingon::certificate::splits::{CLOSE, COLUMN, ORDER, ROW, WALLS};
use crate::klingon::fast::{Event, MazeSearch, Split};

/// The length of one time slice, in the maze search's effort, which is roughly nanoseconds. It is several times the
/// tree prover's slice, since that prover seldom finishes first in a maze.
const SLICE_EFFORT: u64 = 8_000_000;

/// Writes down the branches of a maze search, as a proof that no walk has `length` cells.
pub(crate) struct SplitProver {
    search: MazeSearch,
    length: usize,
    proof: String,
}

impl SplitProver {
    pub fn new(search: MazeSearch, length: usize) -> Self {
        let words = |cells: Vec<Cell>| -> String {
            cells.iter().map(|Cell { row, col }| format!(" {row},{col}")).collect()
        };
        let proof = format!("{WALLS}{}\n{ORDER}{}\n", words(search.walls()), words(search.order()));
        Self { search, length, proof }
    }

    /// Searches for one time slice. Returns the text of the proof if it is complete, and otherwise `None`.
    ///
    /// On finding a walk of the length to be ruled out, it returns the walk in `ProofFlaw::Longer`. That branch is
    /// still written as closed, so that the bench's forger can call again and collect a false proof.
    pub fn run_slice(&mut self) -> Result<Option<String>, ProofFlaw> {
        let limit = self.search.effort() + SLICE_EFFORT;
        while self.search.effort() < limit {
            match self.search.advance(self.length) {
                Event::Working => {}
                Event::Split(Split { cell: Cell { row, col }, is_by_row, line }) => {
                    self.proof +=
                        &format!("{row},{col} {} {line}\n", if is_by_row { ROW } else { COLUMN });
                }
                Event::Closed(_) => self.proof += &format!("{CLOSE}\n"),
                Event::Walk(walk) => {
                    self.proof += &format!("{CLOSE}\n");
                    return Err(ProofFlaw::Longer(walk));
                }
                Event::Finished => return Ok(Some(std::mem::take(&mut self.proof))),
            }
        }
        Ok(None)
    }
}
