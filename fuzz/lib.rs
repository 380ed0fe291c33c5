//! What all the targets share. Their checks are in `src/targets/`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, fmt, fs, io};

use gridproof::targets::{self, Target, Trial};
use libfuzzer_sys::Corpus;
use libfuzzer_sys::arbitrary::{self, Arbitrary, Unstructured};

/// The flags with which libFuzzer goes over a corpus, and looks for nothing new.
const REPLAYING: [&str; 3] = ["-merge", "-set_cover_merge", "-runs=0"];
/// The flag with which libFuzzer looks for a shorter input that crashes too.
const SHORTENING: &str = "-minimize_crash_internal_step";

static RUN: OnceLock<(Target, Task)> = OnceLock::new();

/// What libFuzzer was started for, which decides the cases that are skipped.
enum Task {
    /// A fuzzer would keep the costly cases, since they run the most code, and then spend its time on them.
    /// So one in `cost` is run, by a hash that it cannot steer.
    Explore,
    /// Fewer bytes can give a larger case, which would be no help. This is the crash's size.
    Shorten(usize),
    /// It runs or merges the inputs that it was given, and none is skipped.
    Replay,
}

/// Defines the fuzz target that has the name of its binary.
#[macro_export]
macro_rules! target {
    () => {
        libfuzzer_sys::fuzz_target!(
            init: $crate::start(env!("CARGO_BIN_NAME")),
            |input: $crate::Input| -> libfuzzer_sys::Corpus { input.run() }
        );
    };
}

/// Runs once, before libFuzzer reads its corpus.
pub fn start(name: &str) {
    let target = targets::find(name).expect("the target is in the table");
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let has = |flag: &str| {
        arguments.iter().any(|argument| argument.as_encoded_bytes().starts_with(flag.as_bytes()))
    };
    let task = match arguments.iter().find_map(|argument| fs::read(argument).ok()) {
        Some(crash) if has(SHORTENING) => Task::Shorten((target.decode)(&crash).size),
        None if !REPLAYING.into_iter().any(has) => Task::Explore,
        _ => Task::Replay,
    };
    if let Task::Explore = task
        && let Err(error) = plant_seeds(name)
    {
        eprintln!("warning: cannot copy the seeds into the corpus: {error}");
    }
    RUN.get_or_init(|| (target, task));
}

/// The seeds are kept apart, since `cargo fuzz cmin` replaces the whole corpus.
fn plant_seeds(name: &str) -> io::Result<()> {
    let folder = |kind: &str| PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), kind, name]);
    fs::create_dir_all(folder("corpus"))?;
    for seed in fs::read_dir(folder("seeds"))? {
        let seed = seed?;
        let copy = folder("corpus").join(seed.file_name());
        // Another job of the same run may be reading it.
        if !copy.exists() {
            fs::copy(seed.path(), copy)?;
        }
    }
    Ok(())
}

/// A fuzzer's bytes as a case. `Debug` gives its text, which `cargo fuzz fmt` prints.
pub struct Input {
    trial: Trial,
    is_skipped: bool,
}

impl Input {
    pub fn run(&self) -> Corpus {
        if self.is_skipped {
            return Corpus::Reject;
        }
        self.trial.run();
        Corpus::Keep
    }
}

impl<'a> Arbitrary<'a> for Input {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let (target, task) = RUN.get().expect("it has started");
        let bytes = bytes.bytes(bytes.len())?;
        let trial = (target.decode)(bytes);
        let is_skipped = match *task {
            Task::Explore => hash(bytes) > u64::MAX / trial.cost,
            Task::Shorten(size) => trial.size > size,
            Task::Replay => false,
        };
        Ok(Self { trial, is_skipped })
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.trial)
    }
}

/// With the locked crates it is the same on every platform, so that a seed is run wherever it was found.
fn hash(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| fastrand::Rng::with_seed(hash ^ u64::from(byte)).u64(..);
    bytes.iter().fold(u64::MAX, mix)
}
