//! Finds the evidence for a certificate. Nothing here is trusted, since the checker goes over it all.

mod loops;
mod traced;

use std::io::{BufWriter, Write};

use tempfile::NamedTempFile;

use super::case::Case;
use super::certificate::{Certificate, Formula, ProofFlaw, Refutation, count_rules_out};
use super::walk::check_walk;
use crate::grid::Cell;

/// Past this many cells, merely writing and reading a formula takes longer than a budget should.
const BUDGETED_CELLS: usize = 2_500;

/// A certificate that this walk is a longest one, which has yet to be [checked](Certificate::check).
/// If it is not, the error has a longer walk.
///
/// That can take longer than anyone will wait, so it gives up once `stop` is true, or on the
/// largest cities a second or two later. The proof is kept in a temporary file.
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
    if case.cells().count() > BUDGETED_CELLS && count_rules_out(case, walk.len() + 1).is_none() {
        return Err(ProofFlaw::TooLarge);
    }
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
    let length = walk.len() + 1;
    let mut loops = loops::short(case, length);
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
    let go_on = || if stop() { Err(ProofFlaw::Stopped) } else { Ok(()) };
    go_on()?;
    formula.write_dimacs(&mut out)?;
    out.flush()?;
    go_on()?;
    let has_model = traced::solve(dimacs.path(), proof.path(), stop)?.ok_or(ProofFlaw::Stopped)?;
    Ok((!has_model).then_some(proof))
}
