//! Finds the evidence for a certificate that a walk is a longest one. Nothing here is trusted, since the checker in
//! `certificate` verifies it all.
//!
//! Read this file first: it has the entry points, and interleaves three provers on one thread, in time slices.
//! `refutation.rs` runs the SAT solver, with `loops.rs` for the loops that its formula forbids and `tuning.rs` for its
//! limits. `tree.rs` and `splits.rs` write the two kinds of proof by cases.

mod loops;
mod refutation;
mod splits;
mod tree;
mod tuning;

pub(super) use self::splits::SplitProver;
use self::tree::TreeProver;
pub(super) use self::tuning::Tuning;
use super::case::Case;
use super::certificate::{Certificate, ProofByCases, ProofFlaw, count_rules_out};
use super::fast::MazeSearch;
use super::walk::check_walk;
use crate::grid::Cell;

/// How many cells' clauses the SAT prover can set up in one time slice. A slice of the SAT prover or of the tree prover
/// takes about a millisecond. The proofs by cases (trees and splits) get a head start as long as SAT's set-up would
/// take.
const CELLS_PER_SLICE: usize = 20;
/// How many of the variables that count left-out values the SAT prover can set up in one time slice.
const COUNTERS_PER_SLICE: usize = 300;
/// The most time slices that the tree prover gets. They make at most 200 MB of proof.
const MOST_SLICES: usize = 10_000;
/// The SAT prover does well if the walk to be ruled out would leave out at most this many of the city's values.
const FEW_SPARE: usize = 10;
/// Where SAT does well (see `FEW_SPARE`), the time slices that the tree prover gets after its head start. A tree that
/// needs more would hardly ever finish first.
const SHARED_SLICES: usize = 500;
/// In a city with at most this many different values, the tree prover usually finishes before the SAT prover.
const FEW_VALUES: usize = 40;
/// In a city with at most `FEW_VALUES` values, the time slices that the tree and split provers get for each one of
/// SAT's.
const FAVOURED_SLICES: usize = 4;

/// Returns a certificate that `walk` is a longest walk in `case`, which has yet to be [checked](Certificate::check). If
/// there is a longer walk, the error `ProofFlaw::Longer` holds one.
///
/// Proving can take longer than anyone will wait, so it gives up once `stop` is true, or on the largest cities a second
/// or two later. The proof is kept in a temporary file.
pub fn prove(
    case: &Case,
    walk: &[Cell],
    stop: &dyn Fn() -> bool,
) -> Result<Certificate, ProofFlaw> {
    by_counting(case, walk)?.map_or_else(|| refute(case, walk, stop), Ok)
}

/// Like [`prove`], but the provers of trees and of splits run too, in time slices between those of the SAT prover. The
/// certificate holds the proof of whichever finishes first.
pub(crate) fn prove_either_way(
    case: &Case,
    walk: &[Cell],
    stop: &dyn Fn() -> bool,
) -> Result<Certificate, ProofFlaw> {
    if let Some(certificate) = by_counting(case, walk)? {
        return Ok(certificate);
    }
    let (length, values) = (walk.len() + 1, case.distinct_values());
    let (cells, spare) = (case.rows() * case.cols(), values - length);
    let setting_up =
        MOST_SLICES.min(1 + cells / CELLS_PER_SLICE + values * spare / COUNTERS_PER_SLICE);
    let mut slices = 0..if spare <= FEW_SPARE { setting_up + SHARED_SLICES } else { MOST_SLICES };
    let mut tree = TreeProver::new(case, length);
    let mut splits = MazeSearch::new(case).map(|search| SplitProver::new(search, length));
    let mut run_slices = || -> Result<Option<ProofByCases>, ProofFlaw> {
        if slices.next().is_some()
            && let Some(proof) = tree.run_slice()?
        {
            return Ok(Some(ProofByCases::Tree(proof)));
        }
        Ok(splits
            .as_mut()
            .map(SplitProver::run_slice)
            .transpose()?
            .flatten()
            .map(ProofByCases::Splits))
    };
    let mut cases = Ok(None);
    let mut is_over = || {
        cases = run_slices();
        !matches!(cases, Ok(None)) || stop()
    };
    // Each time that the SAT prover asks whether to stop, the proofs by cases run for `share` time slices.
    let share = if values <= FEW_VALUES { FAVOURED_SLICES } else { 1 };
    let refuted = match (0..setting_up).any(|_| is_over()) {
        true => Err(ProofFlaw::Stopped),
        false => {
            refutation::write(case, length, Tuning::usual(), &mut || (0..share).any(|_| is_over()))
        }
    };
    Ok(match cases? {
        Some(cases) => Certificate::by_cases(walk.to_vec(), cases),
        None => Certificate::new(walk.to_vec(), Some(refuted?)),
    })
}

/// Proves that `walk` is a longest one, and checks the proof. Fails with `ProofFlaw::Stopped` if the provers need more
/// than `budget` polls of their `stop` callback, one for each time slice.
pub(super) fn certify_within(case: &Case, walk: &[Cell], budget: u64) -> Result<(), ProofFlaw> {
    prove_either_way(case, walk, &after_polls(budget))?.check(case).map(drop)
}

/// A certificate for `walk` that needs no proof, or `None` if counting values does not rule out a longer walk. Fails if
/// `walk` is not legal.
fn by_counting(case: &Case, walk: &[Cell]) -> Result<Option<Certificate>, ProofFlaw> {
    check_walk(case, walk)?;
    Ok(count_rules_out(case, walk.len() + 1).map(|_| Certificate::new(walk.to_vec(), None)))
}

/// Like [`prove`], but it always runs the SAT solver for a refutation, even where counting values would be enough.
pub(crate) fn refute(
    case: &Case,
    walk: &[Cell],
    stop: &dyn Fn() -> bool,
) -> Result<Certificate, ProofFlaw> {
    refute_with(Tuning::usual(), case, walk, stop)
}

pub(super) fn refute_with(
    tuning: Tuning,
    case: &Case,
    walk: &[Cell],
    stop: &dyn Fn() -> bool,
) -> Result<Certificate, ProofFlaw> {
    let refutation = refutation::write(case, walk.len() + 1, tuning, &mut || stop())?;
    Ok(Certificate::new(walk.to_vec(), Some(refutation)))
}

/// The text of a tree proof that no walk has `length` cells. Fails with `ProofFlaw::Stopped` if that takes more than
/// `slices` time slices, and with `ProofFlaw::Longer` if it finds such a walk.
pub(super) fn tree_within(case: &Case, length: usize, slices: u64) -> Result<String, ProofFlaw> {
    let mut prover = TreeProver::new(case, length);
    (0..slices).find_map(|_| prover.run_slice().transpose()).unwrap_or(Err(ProofFlaw::Stopped))
}

/// Returns a `stop` callback that is false for its first `budget` calls, and true from then on. It reads no clock, so a
/// run that it limits is reproducible.
pub(super) fn after_polls(budget: u64) -> impl Fn() -> bool {
    let polls = std::cell::Cell::new(0);
    move || polls.replace(polls.get() + 1) >= budget
}
