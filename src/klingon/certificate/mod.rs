//! Proofs that a walk is a longest one, and their checker. It implements the rules independently of the naive solver
//! and the fast one.
//!
//! A longer walk would begin with one that is exactly one cell longer, so only that length needs ruling out. For some
//! cities it is enough to count values, which this file does. For the others the checker writes a SAT formula that
//! every such walk satisfies, and checks a proof that the formula has no model. Or it checks a proof by cases, whose
//! cases between them cover every such walk.
//!
//! Read this file first. Then read `formula.rs` for the formula, `refutation.rs` for how its proof is stored, and
//! `lrat.rs` for how that is checked. The two proofs by cases are independent of those: `tree` branches on the steps of
//! partial walks, and `splits` on the cells that a value keeps in a maze.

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
    /// The SAT proof that no walk is longer. `None` where counting values is enough, or where the certificate has a
    /// proof by cases.
    pub refutation: Option<Refutation>,
    /// A proof by cases, in place of `refutation`. The command line may make one, and the public `prove` never does.
    pub(crate) cases: Option<ProofByCases>,
}

/// The text of a proof by cases, in the format that `tree/mod.rs` or `splits/mod.rs` describes.
#[derive(Clone, Debug)]
pub(crate) enum ProofByCases {
    Tree(String),
    Splits(String),
}

/// What rules out a longer walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// The walk holds every value.
    EveryValue,
    /// A walk alternates between the colours of a chessboard, and the cells of one colour have too few different values
    /// for a longer walk.
    Colours,
    /// A checked LRAT proof that the SAT formula for a longer walk has no model.
    Refutation,
    /// A checked proof by cases, each of which is a partial walk.
    Tree,
    /// A checked proof by cases for a maze. Each case limits some values to a subset of their cells.
    Splits,
}

/// Why a certificate proves nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofFlaw {
    /// The walk is not legal.
    #[error(transparent)]
    Walk(#[from] Flaw),
    /// The walk is not a longest one. The field holds a longer walk.
    #[error("there is a walk of {} cells", .0.len())]
    Longer(Vec<Cell>),
    /// The certificate has no proof, and counting values does not rule out a walk of this many cells.
    #[error("nothing rules out a walk of {0} cells")]
    NoEvidence(usize),
    /// The refutation lists these cells as a loop for the formula to forbid, but they do not form a loop.
    #[error("the {} cells that are to be forbidden are no loop", .0.len())]
    NoLoop(Vec<Cell>),
    /// A line of the proof, counted from 1, and what is wrong with it.
    #[error("line {0} of the proof {1}")]
    Step(u64, &'static str),
    /// The proof ends before it reaches a contradiction.
    #[error("the proof ends with no contradiction")]
    Incomplete,
    /// The formula would not fit in memory. Its size grows with the count of the city's values times the count that the
    /// walk leaves out.
    #[error("the formula for this city would be too large")]
    TooLarge,
    /// The proving or checking was stopped before it finished, so the walk may or may not be a longest one.
    #[error("it was stopped first")]
    Stopped,
    /// The proof's file could not be read or written.
    #[error("cannot write or read the proof's temporary file")]
    File(#[from] io::Error),
}

impl Evidence {
    /// A phrase for the user that says why there is no walk of `longer` cells, one more than the certified walk has.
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

    pub(crate) fn by_cases(walk: Vec<Cell>, cases: ProofByCases) -> Self {
        Self { walk, refutation: None, cases: Some(cases) }
    }

    /// Checks that the certificate's walk is legal and a longest one in `case`. Returns the kind of evidence that shows
    /// it.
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
        } else if let Some(ProofByCases::Tree(tree)) = &self.cases {
            tree::check(case, longer, tree, stop)?;
            Ok(Evidence::Tree)
        } else if let Some(ProofByCases::Splits(splits)) = &self.cases {
            splits::check(case, longer, splits, splits::MOST_NEW_ROWS, stop)?;
            Ok(Evidence::Splits)
        } else {
            count_rules_out(case, longer).ok_or(ProofFlaw::NoEvidence(longer))
        }
    }

    /// Writes the SAT formula for a walk one cell longer, which the refutation refutes, to `out` as DIMACS. An outside
    /// LRAT checker can then check the proof.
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

/// Tries to rule out a walk of `length` cells by counting different values, in the whole city and on each colour of a
/// chessboard. Returns which count does, or `None` if neither does. The colours are counted here because that argument
/// has no short proof by clauses, as with the mutilated chessboard that dominoes cannot cover.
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
