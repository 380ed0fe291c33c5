//! The regressions that `check` replays.

use std::path::Path;

use crate::bench::store::{self, SavedFile};

/// Where a checkout keeps them.
pub(super) const FOLDER: &str = "tests/regressions";
/// The names and bytes of the files that were there when this program was built.
const BUILT_IN: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/regressions.rs"));

/// A puzzle's built-in regressions.
pub(super) fn built_in(puzzle: &str) -> Vec<SavedFile> {
    let file = |(name, bytes): &(&str, &[u8])| SavedFile {
        path: format!("the built-in {name}").into(),
        bytes: bytes.to_vec(),
    };
    BUILT_IN
        .iter()
        .filter(|(name, _)| store::is_file_of(puzzle, Path::new(name)))
        .map(file)
        .collect()
}
