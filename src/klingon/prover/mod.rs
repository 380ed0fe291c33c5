//! Finds the evidence for a certificate. Nothing here is trusted, since the checker goes over it all.

mod loops;
mod traced;

use std::io::{BufWriter, Write};

use tempfile::NamedTempFile;

use self::loops::Loops;
use self::traced::SatResult;
use super::case::Case;
use super::certificate::formula::Formula;
use super::certificate::{Certificate, ProofFlaw, Refutation, count_rules_out};
use super::walk::check_walk;
use crate::grid::Cell;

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
    by_counting(case, walk)?.map_or_else(|| refute(case, walk, stop), Ok)
}

/// Proves a walk and checks the proof, within a budget of polls of the SAT solver.
pub(super) fn certify_within(case: &Case, walk: &[Cell], budget: u64) -> Result<(), ProofFlaw> {
    let certificate = match by_counting(case, walk)? {
        Some(certificate) => certificate,
        None if loops::is_large(case) => return Err(ProofFlaw::TooLarge),
        None => refute(case, walk, &after_polls(budget))?,
    };
    certificate.check(case).map(drop)
}

/// The certificate of a legal walk, if counting values is enough for one.
fn by_counting(case: &Case, walk: &[Cell]) -> Result<Option<Certificate>, ProofFlaw> {
    check_walk(case, walk)?;
    Ok(count_rules_out(case, walk.len() + 1).map(|_| Certificate::new(walk.to_vec(), None)))
}

/// Like [`prove`], with a refutation even where counting would do.
pub(crate) fn refute(
    case: &Case,
    walk: &[Cell],
    stop: &dyn Fn() -> bool,
) -> Result<Certificate, ProofFlaw> {
    let mut search = Loops::short(case, walk.len() + 1)?;
    loop {
        let proof = NamedTempFile::new()?;
        match solve(&search.formula, &proof, stop)? {
            SatResult::Stopped => return Err(ProofFlaw::Stopped),
            SatResult::Refuted => {
                let refutation = Refutation::in_file(search.forbidden, proof);
                return Ok(Certificate::new(walk.to_vec(), Some(refutation)));
            }
            SatResult::Model(values) => {
                search.forbid_those_in(|variable| values[variable as usize])?
            }
        }
        // Clauses that are added between solves spoil a proof, so the next one starts afresh.
        search.forbid_the_rest(stop)?;
    }
}

fn solve(
    formula: &Formula<'_>,
    proof: &NamedTempFile,
    stop: &dyn Fn() -> bool,
) -> Result<SatResult, ProofFlaw> {
    let dimacs = NamedTempFile::new()?;
    let mut out = BufWriter::new(dimacs.as_file());
    let go_on = || if stop() { Err(ProofFlaw::Stopped) } else { Ok(()) };
    go_on()?;
    formula.write_dimacs(&mut out)?;
    out.flush()?;
    go_on()?;
    Ok(traced::solve(dimacs.path(), proof.path(), stop)?)
}

/// A `stop` that is true once it has been asked this often. It reads no clock, so a result repeats.
pub(super) fn after_polls(budget: u64) -> impl Fn() -> bool {
    let polls = std::cell::Cell::new(0);
    move || polls.replace(polls.get() + 1) >= budget
}
