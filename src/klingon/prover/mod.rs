//! Finds the evidence for a certificate. Nothing here is trusted, since the checker goes over it all.

mod loops;
mod refutation;
mod splits;
mod tree;
mod tuning;

pub(super) use self::splits::SplitProver;
use self::tree::TreeProver;
pub(super) use self::tuning::Tuning;
use super::case::Case;
use super::certificate::{Cases, Certificate, ProofFlaw, count_rules_out};
use super::fast::MazeSearch;
use super::walk::check_walk;
use crate::grid::Cell;

/// A turn of either prover takes about a millisecond. In one, SAT can only set up so many cells, or so
/// many counters of the values that are left out.
const CELLS_PER_TURN: usize = 20;
const COUNTERS_PER_TURN: usize = 300;
/// A tree gets at most so many turns, which make at most 200 MB of proof.
const MOST_TURNS: usize = 10_000;
/// Where a walk would leave out no more values than this, SAT is in its element. A tree that needs more
/// than so many turns beside it would hardly ever be first.
const FEW_SPARE: usize = 10;
const SHARED_TURNS: usize = 500;
/// With no more values than this a tree is usually first, and has so many turns for each of SAT's.
const FEW_VALUES: usize = 40;
const FAVOURED_TURNS: usize = 4;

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

/// Like [`prove`], with a proof by cases in place of the refutation if that is done first.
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
        MOST_TURNS.min(1 + cells / CELLS_PER_TURN + values * spare / COUNTERS_PER_TURN);
    let mut turns = 0..if spare <= FEW_SPARE { setting_up + SHARED_TURNS } else { MOST_TURNS };
    let mut tree = TreeProver::new(case, length);
    let mut splits = MazeSearch::new(case).map(|search| SplitProver::new(search, length));
    let mut take_turns = || -> Result<Option<Cases>, ProofFlaw> {
        if turns.next().is_some()
            && let Some(proof) = tree.take_turn()?
        {
            return Ok(Some(Cases::Tree(proof)));
        }
        Ok(splits.as_mut().map(SplitProver::take_turn).transpose()?.flatten().map(Cases::Splits))
    };
    let mut cases = Ok(None);
    let mut is_over = || {
        cases = take_turns();
        !matches!(cases, Ok(None)) || stop()
    };
    // Each time that SAT asks whether to stop, the proofs by cases have their turns.
    let share = if values <= FEW_VALUES { FAVOURED_TURNS } else { 1 };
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

/// Proves a walk and checks the proof, within a budget of turns.
pub(super) fn certify_within(case: &Case, walk: &[Cell], budget: u64) -> Result<(), ProofFlaw> {
    prove_either_way(case, walk, &after_polls(budget))?.check(case).map(drop)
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

/// A tree that rules out a walk of this length, if so many turns are enough for one.
pub(super) fn tree_within(case: &Case, length: usize, turns: u64) -> Result<String, ProofFlaw> {
    let mut prover = TreeProver::new(case, length);
    (0..turns).find_map(|_| prover.take_turn().transpose()).unwrap_or(Err(ProofFlaw::Stopped))
}

/// A `stop` that is true once it has been asked this often. It reads no clock, so a result repeats.
pub(super) fn after_polls(budget: u64) -> impl Fn() -> bool {
    let polls = std::cell::Cell::new(0);
    move || polls.replace(polls.get() + 1) >= budget
}
