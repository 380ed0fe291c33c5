//! Tries to get a wrong length past the checkers.
//!
//! It also has the right length refuted and checked, which the bench otherwise does only in cities
//! that are past the naive solver.

use std::io::{self, read_to_string};

use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::certificate::{Certificate, ProofFlaw, Refutation};
use crate::klingon::fast::Solution;
use crate::klingon::prover::{after_polls, refute};
use crate::klingon::walk::check_walk;

/// The checkers treat all sizes alike, and a larger city's proof takes too long.
const MOST_CELLS: usize = 100;
/// The budget of each proof: a few hundredths of a second.
const PROOF_POLLS: u64 = 100;

/// What went wrong, if a checker was fooled. The error is for temporary files.
pub(super) fn forge(case: &Case, honest: &Solution) -> io::Result<Option<String>> {
    let walk = &honest.walk[..];
    if !honest.is_optimal() || case.rows() * case.cols() > MOST_CELLS {
        return Ok(None);
    }
    let why = if passes_longer(case, walk) {
        "the checker accepts one more cell on a longest walk"
    } else if walk.len() == 1 {
        return Ok(None);
    } else if passes_as_loop(case, walk)? {
        "the checker lets steps of a walk be forbidden as a loop"
    } else {
        return forge_proofs(case, walk);
    };
    Ok(Some(why.to_owned()))
}

/// Whether the walk passes with one more cell at either end, from the city or just outside it.
fn passes_longer(case: &Case, walk: &[Cell]) -> bool {
    Cell::all(case.rows() + 1, case.cols() + 1).any(|cell| {
        let longer = [[walk, &[cell]].concat(), [&[cell], walk].concat()];
        longer.iter().any(|longer| check_walk(case, longer).is_ok())
    })
}

/// Whether the walk's first step, or all its steps, pass for a loop when taken there and back.
fn passes_as_loop(case: &Case, walk: &[Cell]) -> io::Result<bool> {
    let way_back = walk[1..walk.len() - 1].iter().rev();
    let round_trips = [walk[..2].to_vec(), walk.iter().chain(way_back).copied().collect()];
    let refutation = |cells: Vec<Cell>| Refutation::new(vec![cells], io::empty());
    let refutations: io::Result<Vec<Refutation>> =
        round_trips.into_iter().map(refutation).collect();
    let forged = |refutation: Refutation| Certificate::new(walk[..1].to_vec(), Some(refutation));
    Ok(refutations?.into_iter().any(|loops| forged(loops).write_formula(case, io::sink()).is_ok()))
}

/// Offers the walk without its last cell as a longest one: by counting, by the prover's own attempt,
/// by the true proof for the whole walk, by no proof and by bare claims of a contradiction.
fn forge_proofs(case: &Case, walk: &[Cell]) -> io::Result<Option<String>> {
    let shorter = &walk[..walk.len() - 1];
    let mut forgeries = vec![None, refutation(case, shorter)?];
    if let Some(honest) = refutation(case, walk)? {
        for proof in [&read_to_string(honest.lrat()?)?, "", "1000000 0 0", "1000000 0 1 2 3 0"] {
            forgeries.push(Some(Refutation::new(honest.loops().to_vec(), proof.as_bytes())?));
        }
        match Certificate::new(walk.to_vec(), Some(honest)).check(case) {
            Ok(_) => {}
            Err(ProofFlaw::File(error)) => return Err(error),
            Err(flaw) => return Ok(Some(format!("the checker rejects a true proof: {flaw}"))),
        }
    }
    let check = |forged: Option<Refutation>| Certificate::new(shorter.to_vec(), forged).check(case);
    let evidence = forgeries.into_iter().find_map(|forged| check(forged).ok());
    Ok(evidence.map(|evidence| format!("the checker accepts one cell too few, by {evidence:?}")))
}

fn refutation(case: &Case, walk: &[Cell]) -> io::Result<Option<Refutation>> {
    match refute(case, walk, &after_polls(PROOF_POLLS)) {
        Ok(certificate) => Ok(certificate.refutation),
        Err(ProofFlaw::Longer(_) | ProofFlaw::Stopped) => Ok(None),
        Err(ProofFlaw::File(error)) => Err(error),
        Err(flaw) => panic!("the prover fails: {flaw}"),
    }
}
