//! An engine that tests the checkers: it gives a wrong length whenever it can get that accepted.
//!
//! It also has the right length refuted and checked, which the bench otherwise does only in cities
//! that are past the naive solver.

use std::io::{self, Read};

use super::reading::Reading;
use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::certificate::{Certificate, ProofFlaw, Refutation};
use crate::klingon::fast::Solution;
use crate::klingon::polls::Polls;
use crate::klingon::prover::refute;
use crate::klingon::walk::check_walk;

/// The checkers treat all sizes alike, and a larger city's proof takes too long.
const MOST_CELLS: usize = 100;
/// The budget of each proof: a few hundredths of a second.
const PROOF_POLLS: u64 = 100;

pub(super) fn forger(case: &Case, honest: Solution) -> Reading {
    let walk = &honest.walk[..];
    if !honest.is_optimal() || case.rows() * case.cols() > MOST_CELLS {
        honest.into()
    } else if passes_longer(case, walk) {
        Reading { length: walk.len() + 1, solution: None }
    } else if walk.len() > 1 && passes_shorter(case, walk) {
        Reading { length: walk.len() - 1, solution: None }
    } else {
        honest.into()
    }
}

/// Whether the walk passes with one more cell at either end, from the city or just outside it.
fn passes_longer(case: &Case, walk: &[Cell]) -> bool {
    Cell::all(case.rows() + 1, case.cols() + 1).any(|cell| {
        let longer = [[walk, &[cell]].concat(), [&[cell], walk].concat()];
        longer.iter().any(|longer| check_walk(case, longer).is_ok())
    })
}

/// Whether the walk passes for a longest one without its last cell.
fn passes_shorter(case: &Case, walk: &[Cell]) -> bool {
    let shorter = &walk[..walk.len() - 1];
    let mut refutations = vec![None, refutation(case, shorter)];
    if let Some(honest) = refutation(case, walk) {
        let forgeries = forgeries(&honest).unwrap_or_default();
        refutations.extend(forgeries.into_iter().map(Some));
        if let Err(flaw) = Certificate::new(walk.to_vec(), Some(honest)).check(case) {
            panic!("the checker rejects what the prover gave it: {flaw}");
        }
    }
    refutations
        .into_iter()
        .any(|forged| Certificate::new(shorter.to_vec(), forged).check(case).is_ok())
}

fn refutation(case: &Case, walk: &[Cell]) -> Option<Refutation> {
    let polls = Polls::new(PROOF_POLLS);
    match refute(case, walk, &|| polls.ask()) {
        Ok(certificate) => certificate.refutation,
        Err(ProofFlaw::Longer(_) | ProofFlaw::Stopped | ProofFlaw::File(_)) => None,
        Err(flaw) => panic!("the prover fails: {flaw}"),
    }
}

/// A true proof, which is of another formula, then no proof, and bare claims of a contradiction.
fn forgeries(honest: &Refutation) -> io::Result<Vec<Refutation>> {
    let mut borrowed = String::new();
    honest.lrat()?.read_to_string(&mut borrowed)?;
    let proofs = [&borrowed, "", "1000000 0 0", "1000000 0 1 2 3 0"];
    proofs
        .map(|proof| Refutation::new(honest.loops().to_vec(), proof.as_bytes()))
        .into_iter()
        .collect()
}
