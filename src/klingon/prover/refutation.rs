//! Writes a refutation: runs the SAT solver on the checker's formula, and keeps its proof in a file.

use std::fs::File;
use std::io::Write;

use super::loops::ForbiddenLoops;
use super::tuning::Tuning;
use crate::klingon::case::Case;
use crate::klingon::certificate::{ProofFlaw, Refutation};
use crate::klingon::sat::{self, Proof, SatResult, Solver};

/// One time slice of the SAT solver, in the units of `Solver::work`. It takes about a millisecond.
const SLICE_WORK: usize = 10_000;

/// Proves with the SAT solver that `case` has no walk of `length` cells, or fails with such a walk. It calls `stop`
/// about once for each millisecond's work, and gives up once that returns true.
pub(super) fn write(
    case: &Case,
    length: usize,
    tuning: Tuning,
    stop: &mut dyn FnMut() -> bool,
) -> Result<Refutation, ProofFlaw> {
    let mut loops = ForbiddenLoops::short(case, length, tuning)?;
    loop {
        if let Some(proof) = attempt(&mut loops, tuning, stop)? {
            return Ok(Refutation::in_file(loops.forbidden, proof).for_strip(loops.is_strip));
        }
    }
}

/// Runs a new SAT solver on `loops.formula`, and forbids the loops of each model that it finds. Returns the file of the
/// LRAT proof. `None` means that more than `tuning.more_loops` loops were added, which used up the clause numbers kept
/// for them, so the caller must start again with the larger formula.
fn attempt(
    loops: &mut ForbiddenLoops<'_>,
    tuning: Tuning,
    stop: &mut dyn FnMut() -> bool,
) -> Result<Option<File>, ProofFlaw> {
    let (mut file, most_given) =
        (tempfile::tempfile()?, loops.formula.clauses.len() + tuning.more_loops);
    let mut solver = Solver::new(tuning.first_thinning, Some(Proof::new(most_given as u32)));
    let (mut given, mut worked) = (0, 0);
    while loops.formula.clauses.len() <= most_given {
        // In a large formula, one call of the solver lasts many time slices, so `stop` is called once for each.
        let slices =
            (solver.work() - std::mem::replace(&mut worked, solver.work())) / SLICE_WORK as u64;
        if (0..slices.max(1)).any(|_| stop()) {
            return Err(ProofFlaw::Stopped);
        }
        for clause in loops.formula.clauses[given..].iter().take(tuning.clauses_per_slice) {
            solver.add_clause(clause.iter().copied());
            given += 1;
        }
        if given < loops.formula.clauses.len() {
            continue;
        }
        let verdict = solver.solve(&[], sat::RESTART);
        file.write_all(&solver.take_proof())?;
        match verdict {
            SatResult::Refuted => return Ok(Some(file)),
            SatResult::Model => loops.forbid_those_in(|variable| solver.is_true(variable))?,
            SatResult::Open => {}
        }
    }
    Ok(None)
}
