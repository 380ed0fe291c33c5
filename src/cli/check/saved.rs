//! The saved cases that `check` replays.

use std::path::Path;

use anyhow::Result;

use crate::bench::Campaign;
use crate::bench::store::{self, Named, SavedFile};
use crate::puzzle::Puzzle;

/// Where a checkout keeps its regressions.
const FOLDER: &str = "tests/regressions";
/// The names and bytes of the files that were there when this program was built.
const BUILT_IN: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/regressions.rs"));

/// The built-in regressions, those in a checkout, and earlier findings. A copy is left out.
pub(super) fn load<P: Puzzle>(campaign: &Campaign) -> Result<Vec<Named<P::Case>>> {
    let mut files = Vec::new();
    for folder in [Path::new(FOLDER)].into_iter().chain(campaign.findings.as_deref()) {
        files.extend(store::files(folder, P::NAME)?);
    }
    let built_in = BUILT_IN.iter().filter(|(name, _)| store::is_file_of(P::NAME, Path::new(name)));
    files.extend(built_in.map(|(name, bytes)| SavedFile {
        path: format!("the built-in {name}").into(),
        bytes: bytes.to_vec(),
    }));
    let mut seen = std::collections::HashSet::new();
    files.retain(|file| seen.insert(file.bytes.clone()));
    Ok(campaign.with_runner(|runner| store::cases::<P>(runner, files))?)
}
