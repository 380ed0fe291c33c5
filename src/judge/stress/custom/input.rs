//! An input of a user's problem, and where it came from.

use std::path::PathBuf;
use std::time::Duration;

use crate::text::words;

#[derive(Clone)]
pub(super) struct Input {
    pub bytes: Vec<u8>,
    pub origin: InputOrigin,
}

#[derive(Clone)]
pub(super) enum InputOrigin {
    /// The generator printed the input when run with these parameters, and used this much processor time.
    Generated(GeneratorParams, Duration),
    /// The generator printed the input while replaying random choices that the shrinker had edited.
    Redrawn,
    /// A sample of the statement, from this file.
    Sample(PathBuf),
    /// An earlier finding, or the user's `--case`.
    File,
    /// The input was made by editing another input's text. `place` is that edit's position in the list of all edits,
    /// from which the next edits go on.
    Edited { place: usize },
}

/// What decides one run of the generator: its seed, and the numbers in its arguments.
#[derive(Clone)]
pub(super) struct GeneratorParams {
    pub seed: u64,
    /// For each range of `--gen-args`, the number drawn minus the range's lower end. For `{5..9}`, 7 is the offset 2.
    pub offsets: Vec<u64>,
}

impl Input {
    pub fn from_file(bytes: Vec<u8>) -> Self {
        Self { bytes, origin: InputOrigin::File }
    }

    pub fn params(&self) -> Option<&GeneratorParams> {
        match &self.origin {
            InputOrigin::Generated(params, _) => Some(params),
            _ => None,
        }
    }

    pub fn words(&self) -> usize {
        words(&self.bytes).count()
    }

    /// Returns the key by which inputs are compared in size: the number of words, then the number of bytes.
    pub fn size(&self) -> (usize, usize) {
        (self.words(), self.bytes.len())
    }
}
