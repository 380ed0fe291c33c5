//! Where the findings of a property or a comparison go, and which saved cases it tries.
//!
//! ```text
//!   gridproof-findings/CRATE-MODULE-TEST/NAME-PLACE-MARK-FINGERPRINT.txt
//! ```
//!
//! Tests get renamed, reordered and split, so no name can say for sure whose a file is. Each run
//! therefore tries every file of the crate whose case its generator still gives. `PLACE` and `MARK` only
//! decide who may call a file stale, when the generator no longer does: the comparison that has the same place
//! in its test, the same types and the same line.

use std::any::type_name;
use std::cell::Cell;
use std::collections::HashSet;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, Thread};
use std::{env, fs};

use super::closures::{Case, Closures};
use super::{check, compare};
use crate::engine::store::notes::SavedChoices;
use crate::engine::store::{DEFAULT_FOLDER, SavedFile, fingerprint, has_prefix};
use crate::engine::{Part, Pool, Store, StoreError, Test};
use crate::text::ParseError;

/// In bytes, on most systems. The path of a generic function holds those of its types.
const LONGEST_FILE_NAME: usize = 255;
/// Enough to tell the few comparisons of one test apart.
const MARK_DIGITS: usize = 6;

thread_local! {
    /// How many comparisons this test has made so far.
    static MADE: Cell<usize> = const { Cell::new(0) };
}

#[derive(Clone, Debug)]
pub(super) struct Filing {
    /// The thread that made it, and from `type_name` its generator and all its types.
    thread: Thread,
    generator: &'static str,
    types: &'static str,
    /// Whether the generator holds values, which may differ from one call on the same line to the next.
    has_captures: bool,
    /// How many others its test had made before it.
    place: usize,
    /// Of the call that made it.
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
    /// The same for a property's files, and for those that were saved from the same place in the test, but may
    /// be another comparison's.
    pub perhaps_stale: Vec<String>,
}

impl Filing {
    /// It does little, since a fuzz target makes one for each input.
    #[track_caller]
    pub fn new<Generate, Types>() -> Self {
        let place = MADE.replace(MADE.get().wrapping_add(1));
        Self {
            thread: thread::current(),
            generator: type_name::<Generate>(),
            types: type_name::<(Generate, Types)>(),
            has_captures: size_of::<Generate>() > 0,
            place,
            line: Location::caller().line(),
            named_folder: None,
        }
    }

    /// The path of the test, or outside a test that of the function which holds the generator.
    pub fn test(&self) -> String {
        test_on(&self.thread).unwrap_or_else(|| self.generator.replace("::{{closure}}", ""))
    }

    /// Tells it from the others of its test, even after an edit that moves its line.
    pub fn identity(&self) -> String {
        format!("{} {}", self.types, self.place)
    }

    pub fn folder(&self) -> PathBuf {
        self.named_folder.clone().unwrap_or_else(|| {
            let test = self.test();
            let words = test.split(|c: char| !c.is_alphanumeric() && c != '_');
            let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
            Path::new(DEFAULT_FOLDER).join(match name.len() {
                0..=LONGEST_FILE_NAME => name,
                _ => format!("{name:.60}-{}", fingerprint(name.as_bytes())),
            })
        })
    }

    /// What the names of its findings begin with.
    pub fn prefix(&self, name: &str) -> String {
        match self.named_folder {
            Some(_) => name.to_owned(),
            None => {
                let mark = fingerprint(format!("{} {}", self.types, self.line).as_bytes());
                format!("{name}-{}-{mark:.MARK_DIGITS$}", self.place)
            }
        }
    }

    /// The cases in its own folder, then those from elsewhere in the crate that its generator gives.
    pub fn regressions(
        &self,
        pool: &Pool,
        test: &Arc<Closures>,
    ) -> Result<Regressions, StoreError> {
        let (mut found, own) = (Regressions::default(), files_in(self.folder())?);
        let mut seen: HashSet<Vec<u8>> = own.iter().map(|file| file.bytes.clone()).collect();
        for SavedFile { path, bytes } in own {
            let why = "a finding begins with the lines `# finding: …` and `# choices: …`";
            let saved = SavedChoices::read(&bytes);
            let saved =
                saved.ok_or_else(|| StoreError::Parse(path.clone(), ParseError::at("", 0, why)))?;
            let (name, by_offsets) = (path.display().to_string(), saved.by_offsets());
            if let Some(mut case) = case_of(saved, pool, test) {
                case.file = Some(path);
                found.cases.push((name, case));
                continue;
            }
            // A property's draws may follow the code that it tests, so a fix alone can change them.
            let has_fixed_draws = test.body.generator().is_some();
            let has_its_mark = has_prefix(&path, &test.prefix);
            if has_its_mark && has_fixed_draws && self.is_sure_of_its_files() {
                found.stale.push(name.clone());
            } else if has_its_mark || has_prefix(&path, &format!("{}-{}", test.name(), self.place))
            {
                found.perhaps_stale.push(name.clone());
            } else {
                continue;
            }
            // What its choices give now is likely to be near the case that it had.
            found.cases.push((name, Case::new(by_offsets)));
        }
        for SavedFile { path, bytes } in self.files_of_other_tests() {
            let saved = SavedChoices::read(&bytes).filter(|_| seen.insert(bytes));
            let case = saved.and_then(|saved| case_of(saved, pool, test));
            found.cases.extend(case.map(|case| (path.display().to_string(), case)));
        }
        Ok(found)
    }

    /// A helper function that tests call with their own parameters makes many comparisons on one line.
    fn is_sure_of_its_files(&self) -> bool {
        let is_in_the_test = || self.generator.trim_end_matches("::{{closure}}") == self.test();
        self.named_folder.is_some() || !self.has_captures || is_in_the_test()
    }

    /// A folder that cannot be read is for its own test to report.
    fn files_of_other_tests(&self) -> Vec<SavedFile> {
        let listing = fs::read_dir(DEFAULT_FOLDER).into_iter().flatten().flatten();
        let mut folders: Vec<PathBuf> = listing.map(|entry| entry.path()).collect();
        folders.retain(|folder| {
            self.named_folder.is_none() && folder.is_dir() && *folder != self.folder()
        });
        folders.sort();
        folders.into_iter().flat_map(|folder| files_in(folder).unwrap_or_default()).collect()
    }
}

/// The findings of both kinds in a folder, since a comparison may have been rewritten as a property.
fn files_in(folder: PathBuf) -> Result<Vec<SavedFile>, StoreError> {
    let store = Store::new(folder);
    Ok(store.files(check::NAME)?.into_iter().chain(store.files(compare::NAME)?).collect())
}

/// `None` too if the generator hangs on the saved choices.
fn case_of(saved: SavedChoices, pool: &Pool, test: &Arc<Closures>) -> Option<Case> {
    let test = Arc::clone(test);
    pool.call(Part::Generator, move || test.saved_case(&saved)).ok()?
}

/// The crate and the path of the test that a thread runs. Rust's harness names a test's thread after it.
fn test_on(thread: &Thread) -> Option<String> {
    let test = thread.name().filter(|&name| name != "main")?;
    // Cargo names a test's program `CRATE-HASH`.
    let program = env::current_exe().ok()?;
    let (name, _) = program.file_stem()?.to_str()?.rsplit_once('-')?;
    Some(format!("{name}::{test}"))
}
