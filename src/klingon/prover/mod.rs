//! Finds the evidence for a certificate. Nothing here is trusted, since the checker goes over it all.

mod loops;
mod traced;

use std::io::{BufWriter, Write};

use tempfile::NamedTempFile;

use super::case::Case;
use super::certificate::{Certificate, Formula, ProofFlaw, Refutation, count_rules_out};
use super::walk::check_walk;
use crate::grid::Cell;

/// A certificate that this walk is a longest one, which has yet to be [checked](Certificate::check).
/// If it is not, the error has a longer walk.
///
/// That can take longer than anyone will wait, so it gives up once `stop`, which is asked often, is
/// true. The proof is kept in a temporary file.
pub fn prove(
    case: &Case,
    walk: &[Cell],
    stop: &dyn Fn() -> bool,
) -> Result<Certificate, ProofFlaw> {
    check_walk(case, walk)?;
    match count_rules_out(case, walk.len() + 1) {
        Some(_) => Ok(Certificate::new(walk.to_vec(), None)),
        None => refute(case, walk, stop),
    }
}

/// Proves a walk and checks the proof. The budget counts how often the SAT solver asks whether to go
/// on, so that the result repeats.
pub(super) fn certify_within(case: &Case, walk: &[Cell], budget: u64) -> Result<(), ProofFlaw> {
    let polls = std::cell::Cell::new(0);
    let is_spent = || polls.replace(polls.get() + 1) >= budget;
    prove(case, walk, &is_spent)?.check(case).map(drop)
}

/// Like [`prove`], with a refutation even where counting would do.
pub(crate) fn refute(
    case: &Case,
    walk: &[Cell],
    stop: &dyn Fn() -> bool,
) -> Result<Certificate, ProofFlaw> {
    let (length, mut loops) = (walk.len() + 1, loops::short(case));
    let mut formula = Formula::new(case, length, &loops)?;
    loop {
        if let Some(proof) = proof_of(&formula, stop)? {
            return Ok(Certificate::new(walk.to_vec(), Some(Refutation::in_file(loops, proof))));
        }
        // Clauses that are added between solves spoil a proof, so the next one starts afresh.
        loops::forbid_the_rest(case, length, &mut formula, &mut loops, stop)?;
    }
}

/// `None` if the formula has a model.
fn proof_of(
    formula: &Formula<'_>,
    stop: &dyn Fn() -> bool,
) -> Result<Option<NamedTempFile>, ProofFlaw> {
    let (dimacs, proof) = (NamedTempFile::new()?, NamedTempFile::new()?);
    let mut out = BufWriter::new(dimacs.as_file());
    formula.write_dimacs(&mut out)?;
    out.flush()?;
    let has_model = traced::solve(dimacs.path(), proof.path(), stop)?.ok_or(ProofFlaw::Stopped)?;
    Ok((!has_model).then_some(proof))
}
