//! Where a comparison's findings go, and which saved cases it tries.
//!
//! ```text
//!   gridproof-findings/CRATE-MODULE-TEST/compare-KIND-LINE-FINGERPRINT.txt
//! ```
//!
//! Tests get renamed, reordered and split, so no name can say for sure whose a file is. A comparison
//! therefore tries every file of the crate whose case its generator still gives. `KIND` and `LINE` only
//! decide who may call a file stale, when the generator no longer does.

use std::cell::Cell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, thread};

use super::pair::{Case, Functions, NAME};
use crate::dice::Origin;
use crate::engine::store::notes::SavedChoices;
use crate::engine::store::{DEFAULT_FOLDER, SavedFile, fingerprint, has_prefix};
use crate::engine::{Part, Pool, Store, StoreError};
use crate::text::ParseError;

/// In bytes, on most systems. The path of a generic function holds those of its types.
const LONGEST_FILE_NAME: usize = 255;
/// Enough to tell the few comparisons of one test apart.
const KIND_DIGITS: usize = 6;

thread_local! {
    /// How many comparisons this test has made so far.
    static MADE: Cell<usize> = const { Cell::new(0) };
}

#[derive(Clone, Debug)]
pub(super) struct Filing {
    /// The path of the test, or outside a test that of the function which holds the generator.
    pub test: String,
    /// Stands for the comparison's types, and its place among those of its test.
    pub kind: String,
    /// Of the call of `compare`.
    line: u32,
    /// The folder that the user has named, which is for this comparison alone.
    pub named_folder: Option<PathBuf>,
}

/// The saved cases that a comparison is to try.
#[derive(Default)]
pub(super) struct Regressions {
    /// Each with the name of its file.
    pub cases: Vec<(String, Case)>,
    /// Its own files, whose values its generator can no longer draw.
    pub stale: Vec<String>,
    /// The same for files that were saved from another line, and so may be another comparison's.
    pub perhaps_stale: Vec<String>,
}

impl Filing {
    /// `generator` and `types` are from `type_name`.
    pub fn new(generator: &str, types: &str, line: u32) -> Self {
        let place = MADE.replace(MADE.get() + 1);
        let kind = fingerprint(format!("{types} {place}").as_bytes())[..KIND_DIGITS].to_owned();
        let test = current_test().unwrap_or_else(|| generator.replace("::{{closure}}", ""));
        Self { test, kind, line, named_folder: None }
    }

    pub fn folder(&self) -> PathBuf {
        self.named_folder.clone().unwrap_or_else(|| {
            let words = self.test.split(|c: char| !c.is_alphanumeric() && c != '_');
            let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
            Path::new(DEFAULT_FOLDER).join(match name.len() {
                0..=LONGEST_FILE_NAME => name,
                _ => format!("{name:.60}-{}", fingerprint(name.as_bytes())),
            })
        })
    }

    /// What the names of its findings begin with.
    pub fn prefix(&self) -> String {
        match self.named_folder {
            Some(_) => NAME.to_owned(),
            None => format!("{NAME}-{}-{}", self.kind, self.line),
        }
    }

    /// The cases in its own folder, then those from elsewhere in the crate that its generator gives.
    pub fn regressions(
        &self,
        pool: &Pool,
        functions: &Arc<dyn Functions>,
    ) -> Result<Regressions, StoreError> {
        let (mut found, own) = (Regressions::default(), Store::new(self.folder()).files(NAME)?);
        let mut seen: HashSet<Vec<u8>> = own.iter().map(|file| file.bytes.clone()).collect();
        for SavedFile { path, bytes } in own {
            let why = "a finding begins with the lines `# finding: …` and `# choices: …`";
            let saved = SavedChoices::read(&bytes);
            let saved =
                saved.ok_or_else(|| StoreError::Parse(path.clone(), ParseError::at("", 0, why)))?;
            let (name, by_offsets) = (path.display().to_string(), saved.by_offsets());
            if let Some(origin) = origin_of(saved, pool, functions) {
                let mut case = Case::new(origin);
                case.file = Some(path);
                found.cases.push((name, case));
                continue;
            }
            if has_prefix(&path, &self.prefix()) {
                found.stale.push(name.clone());
            } else if has_prefix(&path, &format!("{NAME}-{}", self.kind)) {
                found.perhaps_stale.push(name.clone());
            } else {
                continue;
            }
            // What its choices give now is likely to be near the case that it had.
            found.cases.push((name, Case::new(by_offsets)));
        }
        for SavedFile { path, bytes } in self.files_of_other_tests() {
            let saved = SavedChoices::read(&bytes).filter(|_| seen.insert(bytes));
            let origin = saved.and_then(|saved| origin_of(saved, pool, functions));
            found
                .cases
                .extend(origin.map(|origin| (path.display().to_string(), Case::new(origin))));
        }
        Ok(found)
    }

    /// A folder that cannot be read is for its own test to report.
    fn files_of_other_tests(&self) -> Vec<SavedFile> {
        let listing = fs::read_dir(DEFAULT_FOLDER).into_iter().flatten().flatten();
        let mut folders: Vec<PathBuf> = listing.map(|entry| entry.path()).collect();
        folders.retain(|folder| {
            self.named_folder.is_none() && folder.is_dir() && *folder != self.folder()
        });
        folders.sort();
        folders
            .into_iter()
            .flat_map(|folder| Store::new(folder).files(NAME).unwrap_or_default())
            .collect()
    }
}

/// The origin from which the generator gives a saved case: the same text, or else the same values, as after
/// a field was renamed. `None` too if the generator panics or hangs on them.
fn origin_of(saved: SavedChoices, pool: &Pool, functions: &Arc<dyn Functions>) -> Option<Origin> {
    let functions = Arc::clone(functions);
    let find = move || {
        let by_values =
            || Some(saved.by_values()).filter(|it| saved.has_values(&functions.draw(it).1));
        saved.origin_by_text(|origin| Some(functions.draw_text(origin).0)).or_else(by_values)
    };
    pool.call(Part::Generator, find).ok()?
}

/// The crate and the path of the test that this thread runs. Rust's harness names a test's thread after it.
fn current_test() -> Option<String> {
    let thread = thread::current();
    let test = thread.name().filter(|&name| name != "main")?;
    // Cargo names a test's program `CRATE-HASH`.
    let program = env::current_exe().ok()?;
    let (name, _) = program.file_stem()?.to_str()?.rsplit_once('-')?;
    Some(format!("{name}::{test}"))
}
