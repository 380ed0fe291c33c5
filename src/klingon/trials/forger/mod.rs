//! The forger tests the checkers and provers of certificates. It offers the checkers false proofs, which they must
//! reject, and has the provers prove the true answer, which the checkers must accept.
//!
//! It starts from a longest walk of a small city. Read this file first. `walks.rs` mutates, or *bends*, walks and
//! loops. `trees.rs` and `splits.rs` test the two proofs by cases, and `plain_tree.rs` is a naive reader and writer of
//! trees. `refutations.rs` tests the SAT proofs. Last, this file tampers with the proof folder of a true certificate.

mod plain_tree;
mod refutations;
mod splits;
mod trees;
mod walks;

use std::io;

use fastrand::Rng;

use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::certificate::{Certificate, ProofFlaw};
use crate::klingon::fast::{self, Solution};
use crate::klingon::folder;
use crate::klingon::prover::{Tuning, after_polls, prove_either_way};
use crate::klingon::walk::check_walk;
use crate::proof;
use crate::puzzle::{TuningOverrides, forgery};

/// The most cells of a city that the forger runs on. The checkers treat all sizes alike, and a larger city's proof
/// takes too long.
const MOST_CELLS: usize = 100;
/// The budget of each proof, in the prover's time slices or polls of `stop`. It is about a hundredth of a second.
const PROOF_POLLS: u64 = 20;
/// In a city of at most this many cells, a prover that uses up `PROOF_POLLS` is reported as faulty.
const TINY_CELLS: usize = 4;

/// Why the forger has stopped.
enum ForgerStop {
    /// What a prover or a checker did wrong.
    Fault(String),
    /// The system could not provide a temporary file. That is not a checker's fault, and the `check` command warns of
    /// it.
    NoFile,
}

impl From<io::Error> for ForgerStop {
    fn from(error: io::Error) -> Self {
        if proof::forger::is_the_systems(&error) {
            Self::NoFile
        } else {
            Self::Fault(error.to_string())
        }
    }
}

/// Runs all the forger's tests on `case`, from the longest walk that `solve` finds. It does nothing if the city has
/// over `MOST_CELLS` cells, or `solve` does not prove its walk optimal. An error says which prover or checker failed,
/// and how.
pub(super) fn forge(
    case: &Case,
    overrides: &TuningOverrides,
    solve: fn(&Case) -> Solution,
) -> Result<(), String> {
    let solution = (case.rows() * case.cols() <= MOST_CELLS).then(|| solve(case));
    let Some(Solution { walk, .. }) = solution.filter(Solution::is_optimal) else { return Ok(()) };
    match forge_from(case, &walk, overrides) {
        Err(ForgerStop::Fault(why)) => Err(why),
        Ok(()) | Err(ForgerStop::NoFile) => Ok(()),
    }
}

fn forge_from(
    case: &Case,
    longest: &[Cell],
    overrides: &TuningOverrides,
) -> Result<(), ForgerStop> {
    let rng = &mut forgery::rng(overrides);
    walks::forge(case, longest, rng)?;
    if longest.len() == 1 {
        return Ok(());
    }
    expect_rejected(case, &Certificate::new(all_but_last(longest), None))?;
    let proven = [
        trees::forge(case, longest, rng)?,
        splits::forge(case, longest, overrides.apply(fast::Tuning::new), rng)?,
        refutations::forge(case, longest, overrides.apply(Tuning::new), rng)?,
        expect_proven(case, prove_either_way(case, longest, &after_polls(PROOF_POLLS)))?,
    ];
    let chosen = rng.choice(Vec::from_iter(proven.into_iter().flatten()));
    match chosen.filter(|_| forgery::includes_folder(overrides)) {
        Some(certificate) => forge_folder(case, &certificate),
        None => Ok(()),
    }
}

fn all_but_last(walk: &[Cell]) -> Vec<Cell> {
    walk[..walk.len() - 1].to_vec()
}

fn fault<T>(why: impl Into<String>) -> Result<T, ForgerStop> {
    Err(ForgerStop::Fault(why.into()))
}

/// Requires that `proven`, a prover's result for a longest walk, is a certificate that the checker accepts, and returns
/// it. `None` if the prover ran out of budget, which in a tiny city is a fault instead.
fn expect_proven(
    case: &Case,
    proven: Result<Certificate, ProofFlaw>,
) -> Result<Option<Certificate>, ForgerStop> {
    match proven.and_then(|certificate| certificate.check(case).map(|_| certificate)) {
        Ok(certificate) => Ok(Some(certificate)),
        Err(ProofFlaw::Stopped) if case.rows() * case.cols() > TINY_CELLS => Ok(None),
        Err(ProofFlaw::File(error)) => Err(error.into()),
        Err(flaw) => fault(format!("a longest walk is not proven: {flaw}")),
    }
}

/// Draws a length from 2 to `longest.len()`, so that some walk has it. Most often it is `longest.len()` itself.
fn possible_length(longest: &[Cell], rng: &mut Rng) -> usize {
    if rng.u8(..3) == 0 { rng.usize(2..=longest.len()) } else { longest.len() }
}

/// Judges `proven`, the result of asking a prover to rule out a `length` that some walk has. The prover must have found
/// a legal walk of at least `length` cells, or run out of budget. Anything else but a failure of the temporary file is
/// a fault.
fn expect_found<T>(
    case: &Case,
    length: usize,
    proven: Result<T, ProofFlaw>,
) -> Result<(), ForgerStop> {
    match proven {
        Err(ProofFlaw::Longer(walk)) if walk.len() >= length && check_walk(case, &walk).is_ok() => {
            Ok(())
        }
        Err(ProofFlaw::Stopped) => Ok(()),
        Err(ProofFlaw::File(error)) => Err(error.into()),
        Err(ProofFlaw::Longer(walk)) => {
            fault(format!("a prover gives {walk:?} as a walk of {length} cells"))
        }
        Err(flaw) => {
            fault(format!("a prover that should find a walk of {length} cells says that {flaw}"))
        }
        Ok(_) => fault(format!("a prover rules out {length} cells, but a walk has so many")),
    }
}

/// Reports a fault if the checker accepts `forged`, a certificate whose walk is one cell short of a longest one.
fn expect_rejected(case: &Case, forged: &Certificate) -> Result<(), ForgerStop> {
    match forged.check(case) {
        Ok(evidence) => fault(format!("the checker accepts one cell too few, by {evidence:?}")),
        Err(_) => Ok(()),
    }
}

/// A legal walk from the fixed start, or else from a random cell, that takes random steps until none is left.
fn random_walk(case: &Case, rng: &mut Rng) -> Vec<Cell> {
    let anywhere = Cell::new(rng.usize(..case.rows()), rng.usize(..case.cols()));
    let mut walk = vec![case.start().unwrap_or(anywhere)];
    loop {
        let is_new = |&next: &Cell| walk.iter().all(|&cell| case.value(cell) != case.value(next));
        let steps: Vec<Cell> = case.neighbours(walk[walk.len() - 1]).filter(is_new).collect();
        let Some(next) = rng.choice(steps) else { return walk };
        walk.push(next);
    }
}

fn forge_folder(case: &Case, certificate: &Certificate) -> Result<(), ForgerStop> {
    let evidence = certificate.check(case).map_err(io::Error::other)?;
    let (place, wrong) = (tempfile::tempdir()?, certificate.walk.len() - 1);
    folder::write(place.path(), "klingon", case, certificate, evidence)?;
    let check = ("klingon", folder::check_klingon as proof::CheckEvidence);
    proof::forger::forge(place.path(), check, &wrong.to_string())?.map_or(Ok(()), fault)
}
