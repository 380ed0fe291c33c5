//! The differences from the release that are meant, each with its reason.

use std::fs;
use std::path::Path;

pub const FILE: &str = ".ci/accepted";

/// The beginning of each accepted difference, and whether one has been seen.
pub struct Accepted(Vec<(String, bool)>);

impl Accepted {
    /// Panics at an entry that has no reason above it, or that would cover a whole row.
    pub fn read() -> Self {
        let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE));
        let (mut entries, mut has_reason) = (Vec::new(), false);
        for line in text.expect("the file of accepted changes opens").lines().map(str::trim) {
            if line.is_empty() || line.starts_with('#') {
                has_reason = !line.is_empty();
                continue;
            }
            assert!(has_reason, "{FILE}: `{line}` needs its reason in a # comment above it");
            assert!(line.contains(": "), "{FILE}: `{line}` must name a row and a subject");
            entries.push((line.to_owned(), false));
        }
        Self(entries)
    }

    pub fn covers(&mut self, difference: &str) -> bool {
        let entry = self.0.iter_mut().find(|(beginning, _)| difference.starts_with(beginning));
        entry.map(|(_, is_seen)| *is_seen = true).is_some()
    }

    pub fn unused(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(_, is_seen)| !is_seen).map(|(line, _)| line.as_str())
    }
}
