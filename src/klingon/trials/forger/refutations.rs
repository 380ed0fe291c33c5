//! Tests SAT refutations. The prover must refute only lengths that no walk has, the formula must allow legal walks, and
//! the checker must reject a proof of another formula.
//!
//! The single steps of an LRAT proof are mutated in `trials/lrat`, and not here.

use std::io::read_to_string;

use fastrand::Rng;

use super::{
    ForgerStop, PROOF_POLLS, all_but_last, expect_found, expect_proven, expect_rejected, fault,
    possible_length, random_walk,
};
use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::certificate::formula::{Formula, Literal, end, step, used};
use crate::klingon::certificate::{Certificate, Refutation};
use crate::klingon::prover::{Tuning, after_polls, refute_with};
use crate::klingon::sat::{self, SatResult, Solver};

/// Tests the SAT prover and the checker on `case`, of which `longest` is a longest walk. Returns a valid certificate
/// with a refutation, or `None` if the prover ran out of budget.
pub(super) fn forge(
    case: &Case,
    longest: &[Cell],
    tuning: Tuning,
    rng: &mut Rng,
) -> Result<Option<Certificate>, ForgerStop> {
    // Half the time no loop is forbidden at the outset, so that the solver's models have several for the prover to
    // forbid.
    let tuning = Tuning { short_loop: if rng.bool() { 0 } else { tuning.short_loop }, ..tuning };
    let refute = |walk: &[Cell]| refute_with(tuning, case, walk, &after_polls(PROOF_POLLS));
    let length = possible_length(longest, rng);
    expect_found(case, length, refute(&longest[..length - 1]))?;
    let honest = expect_proven(case, refute(longest))?;
    let Some(refutation) = honest.as_ref().and_then(|it| it.refutation.as_ref()) else {
        return Ok(None);
    };

    let own = read_to_string(refutation.lrat())?;
    let proof = [&own, &own, "", "1000000 0 0", "1000000 0 1 2 3 0"][rng.usize(..5)];
    let forged = Refutation::new(refutation.loops().to_vec(), proof.as_bytes())?
        .for_strip(refutation.is_for_strip());
    expect_rejected(case, &Certificate::new(all_but_last(longest), Some(forged)))?;

    let mut walk = random_walk(case, rng);
    walk.truncate(rng.usize(2..=walk.len().max(2)).max(rng.usize(..=walk.len())));
    if walk.len() > 1 && !fits_formula(case, &walk, refutation) {
        return fault(format!("the checker's formula forbids the walk {walk:?}"));
    }
    Ok(honest)
}

/// Whether `walk` itself satisfies the formula for walks of its length, built with the loops and strip clauses of
/// `refutation`. A wrong clause that forbids a few walks would seldom forbid all the longest ones, so the prover's
/// verdict alone would not show it.
fn fits_formula(case: &Case, walk: &[Cell], refutation: &Refutation) -> bool {
    let Ok(formula) = Formula::new(case, walk.len(), refutation.is_for_strip(), refutation.loops())
    else {
        return false;
    };
    let mut solver = Solver::new(sat::FIRST_THINNING, None);
    let stood_on =
        case.cells().map(|cell| used(case, cell) * if walk.contains(&cell) { 1 } else { -1 });
    let steps = walk.windows(2).map(|pair| step(case, pair[0], pair[1]));
    let ends = [walk[0], walk[walk.len() - 1]].map(|cell| end(case, cell));
    let facts = stood_on.chain(steps).chain(ends).map(|literal: Literal| vec![literal]);
    facts.chain(formula.clauses).for_each(|clause| solver.add_clause(clause));
    solver.solve(&[], sat::FIRST_THINNING) != SatResult::Refuted
}
