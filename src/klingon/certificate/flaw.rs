//! Why a certificate proves nothing.

use std::io;

use crate::grid::Cell;
use crate::klingon::walk::Flaw;

/// Why a certificate proves nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofFlaw {
    /// The walk is not legal.
    #[error(transparent)]
    Walk(#[from] Flaw),
    /// This walk is longer.
    #[error("there is a walk of {} cells", .0.len())]
    Longer(Vec<Cell>),
    /// There is no refutation, and counting does not rule out this length.
    #[error("nothing rules out a walk of {0} cells")]
    NoEvidence(usize),
    /// Cells that the refutation wants forbidden are no loop.
    #[error("the {} cells that are to be forbidden are no loop", .0.len())]
    NoLoop(Vec<Cell>),
    /// A line of the proof, counted from 1, and what is wrong with it.
    #[error("line {0} of the proof {1}")]
    Step(u64, &'static str),
    /// The proof ends before it reaches a contradiction.
    #[error("the proof ends with no contradiction")]
    Incomplete,
    /// The walk leaves out so many of so many values that its formula would not fit in memory.
    #[error("the formula for this city would be too large")]
    TooLarge,
    /// The work was stopped, which says nothing of the walk.
    #[error("it was stopped first")]
    Stopped,
    /// The proof's file could not be read or written.
    #[error("cannot write or read the proof's temporary file")]
    File(#[from] io::Error),
}
