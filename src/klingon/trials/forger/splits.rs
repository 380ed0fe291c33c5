//! Proofs by splits: the prover's verdicts, the checker's bound, and the form of a proof.

use fastrand::Rng;

use super::{Alarm, all_but_last, expect_found, expect_proven, expect_rejected, fault};
use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::certificate::splits::{CLOSE, WALLS};
use crate::klingon::certificate::{Cases, Certificate, ProofFlaw};
use crate::klingon::fast::{MazeSearch, Tuning};
use crate::klingon::prover::SplitProver;

/// A proof may take so many turns. A turn also ends at each walk that it finds.
const TURNS: usize = 8;
/// With more, one table can take as long as all the other forgeries.
const MOST_SLOTS: usize = 6;

/// Gives the true certificate, if the city has few enough loops and there was the budget for one.
pub(super) fn forge(
    case: &Case,
    longest: &[Cell],
    tuning: Tuning,
    rng: &mut Rng,
) -> Result<Option<Certificate>, Alarm> {
    let tuning = Tuning { maze_slots: tuning.maze_slots.min(MOST_SLOTS), ..tuning };
    let prover = |length: usize| Some(SplitProver::new(MazeSearch::tuned(case, &tuning)?, length));
    let (Some(mut too_short), Some(mut right)) = (prover(longest.len()), prover(longest.len() + 1))
    else {
        return Ok(None);
    };
    let certificate =
        |walk: Vec<Cell>, proof: String| Certificate::by_cases(walk, Cases::Splits(proof));

    // The sharpest forgery closes only those branches wrongly that hold a longest walk.
    expect_found(case, longest.len(), finish(&mut too_short))?;
    if let Some(forged) = (0..TURNS).find_map(|_| too_short.take_turn().ok()?) {
        expect_rejected(case, &certificate(all_but_last(longest), forged))?;
    }
    let walls: String = (0..rng.usize(..=2))
        .map(|_| format!(" {},{}", rng.usize(..=case.rows()), rng.usize(..=case.cols())))
        .collect();
    if case.rows().min(case.cols()) <= 2 {
        expect_rejected(
            case,
            &certificate(all_but_last(longest), format!("{WALLS}{walls}\n{CLOSE}")),
        )?;
    }

    let proven = finish(&mut right);
    if let Ok(proof) = &proven {
        let cut = certificate(longest.to_vec(), with_wrong_count(proof, rng));
        if cut.check(case).is_ok() {
            return fault(format!(
                "the checker accepts splits that are not whole: {:?}",
                cut.cases
            ));
        }
    }
    expect_proven(case, proven.map(|proof| certificate(longest.to_vec(), proof)))
}

fn finish(prover: &mut SplitProver) -> Result<String, ProofFlaw> {
    prover.take_turn()?.ok_or(ProofFlaw::Stopped)
}

/// A proof with one line dropped or repeated. It then has not one more closing than it has splits.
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
