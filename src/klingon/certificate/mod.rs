//! Proofs that a walk is a longest one, and their checker: a third reader of the rules.
//!
//! A longer walk would begin with one that is exactly one cell longer, so only that length needs
//! ruling out. Counting values does it for some cities. For the others the checker writes its own
//! `formula`, which every such walk satisfies, and follows an `lrat` proof that nothing does. Or it
//! follows a proof by cases that between them hold every such walk: a `tree` of partial walks, or `splits` of a maze.

#[doc(hidden)]
pub mod formula;
pub(super) mod lrat;
mod refutation;
pub(super) mod splits;
pub(super) mod tree;

use std::collections::HashSet;
use std::io::{self, BufReader, Write};

use self::formula::{Formula, colour_of};
pub use self::refutation::Refutation;
use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::walk::{Flaw, check_walk};

/// A walk, and evidence that none is one cell longer.
#[derive(Debug)]
#[non_exhaustive]
pub struct Certificate {
    /// The walk that is said to be a longest one.
    pub walk: Vec<Cell>,
    /// `None` where counting values is enough.
    pub refutation: Option<Refutation>,
    /// What the command line may have in place of a refutation.
    pub(crate) cases: Option<Cases>,
}

/// The text of a proof by cases.
#[derive(Clone, Debug)]
pub(crate) enum Cases {
    Tree(String),
    Splits(String),
}

/// What rules out a longer walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// The walk holds every value.
    EveryValue,
    /// A walk alternates between the colours of a chessboard, and one has too few values.
    Colours,
    /// A checked refutation.
    Refutation,
    /// A checked proof by cases, each of which is a partial walk.
    Tree,
    /// A checked proof by cases, each of which keeps only some cells of a maze's walls.
    Splits,
}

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

impl Evidence {
    /// Why there is no walk of the next length, in words.
    pub(crate) fn reason(self, longer: usize) -> String {
        match self {
            Self::EveryValue => "a checked walk holds every value".to_owned(),
            Self::Colours => {
                format!(
                    "one colour of the chessboard has too few values for a walk of {longer} cells"
                )
            }
            Self::Refutation | Self::Tree | Self::Splits => {
                format!("a checked proof rules out a walk of {longer} cells")
            }
        }
    }
}

impl Certificate {
    /// A certificate that has yet to be checked.
    pub fn new(walk: Vec<Cell>, refutation: Option<Refutation>) -> Self {
        Self { walk, refutation, cases: None }
    }

    pub(crate) fn by_cases(walk: Vec<Cell>, cases: Cases) -> Self {
        Self { walk, refutation: None, cases: Some(cases) }
    }

    /// Checks that the walk is a longest one in this city, and says what shows it.
    pub fn check(&self, case: &Case) -> Result<Evidence, ProofFlaw> {
        self.check_until(case, &|| false)
    }

    /// Like [`check`](Self::check), but it gives up once `stop` is true.
    pub fn check_until(&self, case: &Case, stop: &dyn Fn() -> bool) -> Result<Evidence, ProofFlaw> {
        check_walk(case, &self.walk)?;
        let longer = self.walk.len() + 1;
        if let Some(refutation) = &self.refutation {
            let Formula { variables, clauses, .. } = self.formula(case)?;
            lrat::check(variables as usize, clauses, BufReader::new(refutation.lrat()), stop)?;
            Ok(Evidence::Refutation)
        } else if let Some(Cases::Tree(tree)) = &self.cases {
            tree::check(case, longer, tree, stop)?;
            Ok(Evidence::Tree)
        } else if let Some(Cases::Splits(splits)) = &self.cases {
            splits::check(case, longer, splits, splits::MOST_NEW_ROWS, stop)?;
            Ok(Evidence::Splits)
        } else {
            count_rules_out(case, longer).ok_or(ProofFlaw::NoEvidence(longer))
        }
    }

    /// Writes the formula that the refutation is of, as DIMACS, for another checker to read.
    pub fn write_formula(&self, case: &Case, mut out: impl Write) -> Result<(), ProofFlaw> {
        check_walk(case, &self.walk)?;
        Ok(self.formula(case)?.write_dimacs(&mut out)?)
    }

    fn formula<'a>(&self, case: &'a Case) -> Result<Formula<'a>, ProofFlaw> {
        let loops = self.refutation.as_ref().map_or(&[][..], Refutation::loops);
        let is_for_strip = self.refutation.as_ref().is_some_and(Refutation::is_for_strip);
        Formula::new(case, self.walk.len() + 1, is_for_strip, loops)
    }
}

/// The count that rules out a walk of this length, if one does. No proof by clauses is short for
/// the count of colours, as for the chessboard that dominoes cannot cover.
pub(super) fn count_rules_out(case: &Case, length: usize) -> Option<Evidence> {
    if length > case.distinct_values() {
        return Some(Evidence::EveryValue);
    }
    let values = [0, 1].map(|shown| {
        let cells = case.cells().filter(|&cell| colour_of(cell) == shown);
        cells.map(|cell| case.label(cell)).collect::<HashSet<&str>>().len()
    });
    let may_start_on = |first: usize| {
        case.start().is_none_or(|start| colour_of(start) == first)
            && values[first] >= length.div_ceil(2)
            && values[1 - first] >= length / 2
    };
    (!may_start_on(0) && !may_start_on(1)).then_some(Evidence::Colours)
}
