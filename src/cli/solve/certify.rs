//! `--certify` and `--proof` for cities.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::folder::ProofFolder;
use crate::cli::output::spinner;
use crate::cli::{interrupt, search};
use crate::engine::Conclusion;
use crate::grid::Cell;
use crate::klingon::fast::Solution;
use crate::klingon::{
    self, Case, Certificate, Evidence, Klingon, ProofFlaw, prove_either_way, refute,
};
use crate::puzzle::Puzzle;
use crate::render::text::walk as walk_text;

/// How long `--proof` goes on looking for a SAT refutation once other evidence has certified the walk. A
/// refutation is preferred because other checkers can read it. It is either found in about this time, or takes
/// time exponential in the size of the city.
const SPARE_TIME: Duration = Duration::from_secs(5);

/// Builds a certificate that no walk is longer than that of `solution`, has the independent checker verify it,
/// and writes it in `folder` if one is given. Gives up at `deadline` or on Ctrl-C. Returns the conclusion, and
/// the line to print, which starts with `certified:` or `NOT certified:`.
pub(super) fn certify(
    puzzle: &str,
    case: &Case,
    solution: &Solution,
    deadline: Option<Instant>,
    folder: Option<&ProofFolder<'_>>,
) -> Result<(Conclusion, String)> {
    // A signal must not just end the process, which would leave the proof's temporary file behind.
    interrupt::catch_all();
    let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
    let remind = search::reminder(deadline.is_some());
    let stop = || {
        remind();
        interrupt::is_stopped() || is_late()
    };
    let longer = solution.walk.len() + 1;
    let progress = spinner(format!("proving that no walk has {longer} cells; Ctrl-C stops"));
    let checked = match solution.is_optimal() {
        true => prove_either_way(case, &solution.walk, &stop)
            .and_then(|it| Checked::new(case, it, &stop)),
        false => Err(ProofFlaw::Stopped),
    };
    let reason =
        checked.as_ref().map(|checked| checked.evidence.reason(longer)).unwrap_or_default();
    let checked = match folder {
        Some(_) => checked.and_then(|checked| checked.with_refutation(case, &stop)),
        None => checked,
    };
    progress.finish_and_clear();
    Ok(match checked {
        Ok(checked) => {
            folder.map(|folder| checked.write(puzzle, case, folder)).transpose()?;
            (Conclusion::Passed, format!("certified: {reason}"))
        }
        Err(flaw @ ProofFlaw::File(_)) => return Err(flaw.into()),
        Err(flaw @ (ProofFlaw::Stopped | ProofFlaw::TooLarge)) => {
            (Conclusion::Inconclusive, format!("NOT certified: {flaw}"))
        }
        Err(ProofFlaw::Longer(walk)) => (
            Conclusion::Failed,
            format!("NOT certified: this walk is longer: {}", walk_text(&walk)),
        ),
        Err(flaw) => (Conclusion::Failed, format!("NOT certified: {flaw}")),
    })
}

/// A certificate that has passed its check.
struct Checked {
    certificate: Certificate,
    evidence: Evidence,
}

impl Checked {
    fn new(
        case: &Case,
        certificate: Certificate,
        stop: &dyn Fn() -> bool,
    ) -> Result<Self, ProofFlaw> {
        Ok(Self { evidence: certificate.check_until(case, stop)?, certificate })
    }

    /// Replaces this certificate by a checked SAT refutation, if it is not one already. The certificate is kept
    /// if the attempt is stopped, finds none within `SPARE_TIME`, is too large or has a file error. Any other
    /// flaw is an error.
    fn with_refutation(self, case: &Case, stop: &dyn Fn() -> bool) -> Result<Self, ProofFlaw> {
        if self.evidence == Evidence::Refutation {
            return Ok(self);
        }
        let started = Instant::now();
        let refuted =
            refute(case, &self.certificate.walk, &|| stop() || started.elapsed() > SPARE_TIME);
        match refuted.and_then(|certificate| Self::new(case, certificate, stop)) {
            Err(ProofFlaw::Stopped | ProofFlaw::TooLarge | ProofFlaw::File(_)) => Ok(self),
            refuted => refuted,
        }
    }

    fn write(&self, puzzle: &str, case: &Case, folder: &ProofFolder<'_>) -> Result<()> {
        // Letters always starts at the top left. With any other `--start`, the claim is one of Klingon Paths.
        let puzzle = if case.start() == Some(Cell::new(0, 0)) { puzzle } else { Klingon::NAME };
        folder.write(|path| {
            klingon::folder::write(path, puzzle, case, &self.certificate, self.evidence)
        })?;
        if self.evidence != Evidence::Refutation {
            note!("There is no refutation, and so no formula.cnf. `gridproof verify` needs none.");
        }
        Ok(())
    }
}
