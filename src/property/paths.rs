//! Where the findings of a property or a comparison go, and which saved cases it tries. In this file, "comparison"
//! covers both.
//!
//! ```text
//!   gridproof-findings/CRATE-MODULE-TEST/NAME-PLACE-MARK-FINGERPRINT.txt
//! ```
//!
//! `NAME` is `property` or `compare`. `PLACE` is the comparison's index among those of its test, and `MARK` is a
//! hash of its types and its source line.
//!
//! Tests get renamed, reordered and split, so no file name can say for sure which comparison saved the file. Each
//! run therefore tries every file of the crate whose case its generator still gives. `PLACE` and `MARK` only decide
//! which comparison may report a file as *stale*, meaning that the generator no longer gives its case: the
//! comparison that matches both.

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
use crate::engine::{BlamedPart, Pool, Store, StoreError, Test};
use crate::text::ParseError;

/// The longest file name on most systems, in bytes. A folder's name can exceed it, since the path of a generic
/// function includes the paths of its type arguments.
const LONGEST_FILE_NAME: usize = 255;
/// How many digits of the hash are kept as a file name's `MARK`. They are enough to tell the few comparisons of one
/// test apart.
const MARK_DIGITS: usize = 6;

thread_local! {
    /// How many properties and comparisons have been created on this thread, and so in the test that it runs.
    static MADE: Cell<usize> = const { Cell::new(0) };
}

/// What is known of where a comparison was created, from which the folder and the file names of its findings follow.
#[derive(Clone, Debug)]
pub(super) struct FindingPaths {
    /// The thread that created the comparison. Rust's test harness names it after the test.
    thread: Thread,
    /// The `type_name` of the generator, or of a property's closure. It includes the path of the enclosing
    /// function.
    generator: &'static str,
    /// The `type_name` of the generator together with the types of the case and the answer.
    types: &'static str,
    /// Whether the generator's closure captures values. If so, two calls on the same source line may make different
    /// generators.
    has_captures: bool,
    /// How many properties and comparisons the test had created before this one.
    place: usize,
    /// The source line of the call of `property` or `compare`.
    line: u32,
    /// The folder that the user has named, which is for this comparison alone.
    pub named_folder: Option<PathBuf>,
}

/// The saved cases that a comparison is to try.
#[derive(Default)]
pub(super) struct Regressions {
    /// The cases to replay, each paired with the path of its file.
    pub cases: Vec<(String, Case)>,
    /// The paths of the files that this comparison saved, but whose values its generator can no longer draw.
    pub stale: Vec<String>,
    /// The paths of files that can no longer be drawn either, but need not be stale. Either they are a property's,
    /// whose draws a fix alone can change, or they have this comparison's `PLACE` but may belong to another.
    pub perhaps_stale: Vec<String>,
}

impl FindingPaths {
    /// Records the calling thread, the types and the line of a new comparison. Names and paths are worked out
    /// later, since a fuzz target calls this for every input.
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

    /// The Rust path of the test, such as `suite::sorting::is_stable`. Outside a test, it is the path of the function
    /// that holds the generator.
    pub fn test(&self) -> String {
        test_on(&self.thread).unwrap_or_else(|| self.generator.replace("::{{closure}}", ""))
    }

    /// A key that tells this comparison from the others of its test: its types, and its index among them. The line is
    /// left out, so that the key survives an edit that moves the call.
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

    /// The start of the file names of this comparison's findings: `NAME-PLACE-MARK`, or only `name` in a folder
    /// that the user has named.
    pub fn prefix(&self, name: &str) -> String {
        match self.named_folder {
            Some(_) => name.to_owned(),
            None => {
                let mark = fingerprint(format!("{} {}", self.types, self.line).as_bytes());
                format!("{name}-{}-{mark:.MARK_DIGITS$}", self.place)
            }
        }
    }

    /// Loads the saved cases to replay: those in this comparison's own folder, then those in other tests' folders
    /// that its generator still gives. Also lists the files of its own folder that are stale. Fails if a file there
    /// cannot be read or parsed.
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
            // Replay the stale choices anyway, since the case that they give is likely to be close to the saved
            // one.
            found.cases.push((name, Case::new(by_offsets)));
        }
        for SavedFile { path, bytes } in self.files_of_other_tests() {
            let saved = SavedChoices::read(&bytes).filter(|_| seen.insert(bytes));
            let case = saved.and_then(|saved| case_of(saved, pool, test));
            found.cases.extend(case.map(|case| (path.display().to_string(), case)));
        }
        Ok(found)
    }

    /// Whether a file with this comparison's prefix must have come from the same generator. That is in doubt if the
    /// generator captures values and is written outside the test, since a helper function that tests call with
    /// their own parameters makes many comparisons on one line. A folder that the user has named removes the doubt.
    fn is_sure_of_its_files(&self) -> bool {
        let is_in_the_test = || self.generator.trim_end_matches("::{{closure}}") == self.test();
        self.named_folder.is_some() || !self.has_captures || is_in_the_test()
    }

    /// The saved files in the other tests' folders, or none if the user has named a folder. A folder that cannot be
    /// read is skipped, and left for its own test to report.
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

/// The findings in `folder` of both `property` and `compare`, since a comparison may have been rewritten as a
/// property.
fn files_in(folder: PathBuf) -> Result<Vec<SavedFile>, StoreError> {
    let store = Store::new(folder);
    Ok(store.files(check::NAME)?.into_iter().chain(store.files(compare::NAME)?).collect())
}

/// Rebuilds the case of `saved`, by a call on `pool`. Returns `None` if the generator no longer gives that case, or
/// hangs on the saved choices.
fn case_of(saved: SavedChoices, pool: &Pool, test: &Arc<Closures>) -> Option<Case> {
    let test = Arc::clone(test);
    pool.call(BlamedPart::Generator, move || test.saved_case(&saved)).ok()?
}

/// Returns the Rust path, crate included, of the test that `thread` runs, or `None` if it seems to run no test. Rust's
/// harness names a test's thread after the test.
fn test_on(thread: &Thread) -> Option<String> {
    let test = thread.name().filter(|&name| name != "main")?;
    // Cargo names a test's program `CRATE-HASH`.
    let program = env::current_exe().ok()?;
    let (name, _) = program.file_stem()?.to_str()?.rsplit_once('-')?;
    Some(format!("{name}::{test}"))
}
