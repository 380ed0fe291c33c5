//! `--certify` and `--proof` for cities.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::bench::Conclusion;
use crate::cli::output::spinner;
use crate::cli::{interrupt, search};
use crate::klingon::fast::Solution;
use crate::klingon::{Case, Certificate, Evidence, ProofFlaw, prove, refute};
use crate::render::text::walk as walk_text;
use crate::text;

/// Where counting certifies a walk, how long `--proof` still looks for a refutation to write. One
/// comes at once, or else takes time exponential in the city.
const SPARE_TIME: Duration = Duration::from_secs(2);

/// The folder that `--proof` writes in.
pub(super) struct ProofFolder<'a>(&'a Path);

impl<'a> ProofFolder<'a> {
    /// Fails before any work if the files could not be written, or would replace others.
    pub fn new(folder: &'a Path) -> Result<Self> {
        for path in Self(folder).paths() {
            let name = path.display();
            ensure!(path.symlink_metadata().is_err(), "{name} exists; name another folder");
        }
        text::check_creatable(folder)
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        Ok(Self(folder))
    }

    fn paths(&self) -> [PathBuf; 2] {
        ["formula.cnf", "proof.lrat"].map(|name| self.0.join(name))
    }

    /// Writes both files or neither.
    fn write(&self, case: &Case, certificate: &Certificate) -> io::Result<()> {
        let Some(refutation) = &certificate.refutation else {
            note!(
                "No proof is written: counting certifies this walk, and no refutation came in time."
            );
            return Ok(());
        };
        let [formula, proof] = self.paths();
        fs::create_dir_all(self.0)?;
        text::write_whole_with(&formula, false, |out| {
            certificate.write_formula(case, out).map_err(io::Error::other)
        })?;
        text::write_whole_with(&proof, false, |out| {
            io::copy(&mut refutation.lrat()?, out).map(drop)
        })
        .inspect_err(|_| _ = fs::remove_file(&formula))
    }
}

/// Proves a solution to the checker, and gives the line that says how that went.
pub(super) fn certify(
    case: &Case,
    solution: &Solution,
    deadline: Option<Instant>,
    folder: Option<&ProofFolder<'_>>,
) -> Result<(Conclusion, String)> {
    // Ctrl-C must not just end the process, which would leave the proof's temporary file behind.
    interrupt::catch();
    let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
    let remind = search::reminder(deadline.is_some());
    let stop = || {
        remind();
        interrupt::is_stopped() || is_late()
    };
    let longer = solution.walk.len() + 1;
    let progress = spinner(format!("proving that no walk has {longer} cells; Ctrl-C stops"));
    let check = |certificate: Certificate| {
        progress.set_message("checking the proof; Ctrl-C stops");
        Ok((certificate.check_until(case, &stop)?, certificate))
    };
    let mut checked = match solution.is_optimal() {
        true => prove(case, &solution.walk, &stop).and_then(check),
        false => Err(ProofFlaw::Stopped),
    };
    if let (Some(_), Ok((Evidence::EveryValue | Evidence::Colours, certificate))) =
        (folder, &mut checked)
    {
        // Counting has certified it, but leaves nothing to write.
        let started = Instant::now();
        let refuted = refute(case, &solution.walk, &|| stop() || started.elapsed() > SPARE_TIME);
        match refuted.and_then(check) {
            Ok((_, refuted)) => *certificate = refuted,
            Err(ProofFlaw::Stopped | ProofFlaw::TooLarge) => {}
            Err(flaw) => checked = Err(flaw),
        }
    }
    progress.finish_and_clear();
    Ok(match checked {
        Ok((evidence, certificate)) => {
            if let Some(folder) = folder {
                let written = folder.write(case, &certificate);
                written.with_context(|| format!("cannot write in {}", folder.0.display()))?;
            }
            (Conclusion::Passed, format!("certified: {}", reason(evidence, longer)))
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

fn reason(evidence: Evidence, longer: usize) -> String {
    match evidence {
        Evidence::EveryValue => "a checked walk holds every value".to_owned(),
        Evidence::Colours => {
            format!("one colour of the chessboard has too few values for a walk of {longer} cells")
        }
        Evidence::Refutation => format!("a checked proof rules out a walk of {longer} cells"),
    }
}
