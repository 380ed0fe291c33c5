//! Tests proofs by splits: the prover's verdicts, the checker's bound on a branch, and its rejection of malformed
//! proofs.

use fastrand::Rng;

use super::{ForgerStop, all_but_last, expect_found, expect_proven, expect_rejected, fault};
use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::certificate::{Certificate, ProofByCases, ProofFlaw, splits};
use crate::klingon::fast::{MazeSearch, Tuning};
use crate::klingon::prover::SplitProver;

/// The most further time slices that the prover gets to finish a false proof. It needs several, since a slice ends
/// early at each walk that contradicts the proof. A true proof gets one slice.
const FORGERY_SLICES: usize = 8;
/// The most slots (boundary vertices) that a table of the maze search may have here. With more, one table can take as
/// long as all the other forgeries.
const MOST_SLOTS: usize = 6;

/// Tests the prover and the checker of splits on `case`, of which `longest` is a longest walk. Returns a valid
/// certificate, or `None` if the city has too many loops for the maze search or the prover ran out of budget.
pub(super) fn forge(
    case: &Case,
    longest: &[Cell],
    tuning: Tuning,
    rng: &mut Rng,
) -> Result<Option<Certificate>, ForgerStop> {
    let tuning = Tuning { maze_slots: tuning.maze_slots.min(MOST_SLOTS), ..tuning };
    let prover = |length: usize| Some(SplitProver::new(MazeSearch::tuned(case, &tuning)?, length));
    let (Some(mut too_short), Some(mut right)) = (prover(longest.len()), prover(longest.len() + 1))
    else {
        return Ok(None);
    };
    let certificate =
        |walk: Vec<Cell>, proof: String| Certificate::by_cases(walk, ProofByCases::Splits(proof));

    // Ask the prover to rule out the true length. Its false proof is the hardest to detect, since the only branches
    // that it closes wrongly are those that hold a longest walk.
    expect_found(case, longest.len(), one_slice(&mut too_short))?;
    if let Some(forged) = (0..FORGERY_SLICES).find_map(|_| too_short.run_slice().ok()?) {
        for forged in [with_other_cells(case, &forged, rng), forged] {
            expect_rejected(case, &certificate(all_but_last(longest), forged))?;
        }
    }

    let proven = one_slice(&mut right);
    if let Ok(proof) = &proven {
        let check = |proof: &str| {
            splits::check(case, longest.len() + 1, proof, tuning.maze_spare_rows, &|| false)
        };
        check(proof)
            .or_else(|flaw| fault(format!("with little memory, the checker says that {flaw}")))?;
        let cut = with_wrong_count(proof, rng);
        if check(&cut).is_ok() {
            return fault(format!("the checker accepts splits that are not whole: {cut:?}"));
        }
    }
    expect_proven(case, proven.map(|proof| certificate(longest.to_vec(), proof)))
}

fn one_slice(prover: &mut SplitProver) -> Result<String, ProofFlaw> {
    prover.run_slice()?.ok_or(ProofFlaw::Stopped)
}

/// A copy of `proof` in which the `walls` line or the `order` line may have one cell dropped, added or replaced.
fn with_other_cells(case: &Case, proof: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<Vec<&str>> = proof.lines().map(|line| line.split(' ').collect()).collect();
    let anywhere = Cell::new(rng.usize(..=case.rows()), rng.usize(..=case.cols()));
    let Cell { row, col } = case.start().filter(|_| rng.bool()).unwrap_or(anywhere);
    let (cell, words) = (format!("{row},{col}"), &mut lines[rng.usize(..2)]);
    let at = rng.usize(1..=words.len());
    let gone = at..words.len().min(at + rng.usize(..=1));
    words.splice(gone, rng.bool().then_some(&*cell));
    lines.iter().map(|words| words.join(" ") + "\n").collect()
}

/// A copy of `proof` with one line dropped or repeated. That always makes it malformed, since after its two header
/// lines a whole proof has exactly one more closing line than it has splits.
fn with_wrong_count(proof: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<&str> = proof.lines().collect();
    let index = if rng.bool() { lines.len() - 1 } else { rng.usize(..lines.len()) };
    if rng.bool() {
        lines.remove(index);
    } else {
        lines.insert(index, lines[index]);
    }
    lines.join("\n")
}
