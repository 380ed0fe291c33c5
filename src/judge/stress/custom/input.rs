//! What a program reads, and where that came from.

use std::path::PathBuf;
use std::time::Duration;

use crate::text::words;

#[derive(Clone)]
pub(super) struct Input {
    pub bytes: Vec<u8>,
    pub origin: Origin,
}

#[derive(Clone)]
pub(super) enum Origin {
    /// The generator printed it, and took so long.
    Generated(Recipe, Duration),
    /// The generator printed it for edited choices.
    Redrawn,
    /// A sample of the statement, from this file.
    Sample(PathBuf),
    /// An earlier finding, or the user's `--case`.
    File,
    /// Another input's text was edited. The next edits go on from this place in the list of all edits.
    Edited { place: usize },
}

/// What a generator is run with.
#[derive(Clone)]
pub(super) struct Recipe {
    pub seed: u64,
    /// For each range of `--gen-args`, how far its number is above its lower end.
    pub offsets: Vec<u64>,
}

impl Input {
    pub fn from_file(bytes: Vec<u8>) -> Self {
        Self { bytes, origin: Origin::File }
    }

    pub fn recipe(&self) -> Option<&Recipe> {
        match &self.origin {
            Origin::Generated(recipe, _) => Some(recipe),
            _ => None,
        }
    }

    pub fn words(&self) -> usize {
        words(&self.bytes).count()
    }

    /// Inputs are ordered by their words, then by their bytes.
    pub fn size(&self) -> (usize, usize) {
        (self.words(), self.bytes.len())
    }
}
