//! What all the targets share: their seeds, and the choice of which cases to run.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{LazyLock, OnceLock};
use std::{env, fs, io};

use gridproof::bench::fuzz::{Input, Steps};
use gridproof::puzzle::Puzzle;
use libfuzzer_sys::Corpus;

/// The flags with which libFuzzer goes over a corpus, and looks for nothing new.
const REPLAYING: [&str; 3] = ["-merge", "-set_cover_merge", "-runs=0"];
/// The flag with which libFuzzer looks for a shorter input that crashes too.
const SHORTENING: &str = "-minimize_crash_internal_step";

static TASK: LazyLock<Task> = LazyLock::new(Task::from_arguments);

/// What libFuzzer was started for, which decides the cases that are skipped.
enum Task {
    /// A fuzzer would keep the costly cases, since they run the most code, and then spend its time on them.
    /// So one in `cost` is run, by a hash that it cannot steer.
    Explore,
    /// Fewer bytes than this crash has can give a larger case, which would be no help.
    Shorten(Vec<u8>),
    /// It runs or merges the inputs that it was given, and none is skipped.
    Replay,
}

impl Task {
    fn from_arguments() -> Self {
        let arguments: Vec<OsString> = env::args_os().skip(1).collect();
        let has = |flag: &str| {
            arguments
                .iter()
                .any(|argument| argument.as_encoded_bytes().starts_with(flag.as_bytes()))
        };
        match arguments.iter().find_map(|argument| fs::read(argument).ok()) {
            Some(crash) if has(SHORTENING) => Self::Shorten(crash),
            None if !REPLAYING.into_iter().any(has) => Self::Explore,
            _ => Self::Replay,
        }
    }
}

/// Takes a case through a target's steps, unless the fuzzer's task skips it. Panics at a fault.
pub fn run<P: Puzzle, const LARGE: bool>(input: &Input<P, LARGE>, steps: Steps<P>) -> Corpus {
    static CRASH_SIZE: OnceLock<usize> = OnceLock::new();
    let size = |input: &Input<P, LARGE>| P::size(&input.sample.case);
    let is_skipped = match &*TASK {
        Task::Explore => hash(&input.bytes) > u64::MAX / input.cost,
        Task::Shorten(crash) => {
            size(input) > *CRASH_SIZE.get_or_init(|| size(&Input::decode(crash)))
        }
        Task::Replay => false,
    };
    if is_skipped {
        return Corpus::Reject;
    }
    input.assert(steps);
    Corpus::Keep
}

/// Copies a target's seeds into its corpus, before libFuzzer reads that. They are kept apart, since
/// `cargo fuzz cmin` replaces the whole corpus.
pub fn plant_seeds(target: &str) {
    if let Task::Explore = *TASK
        && let Err(error) = copy_seeds(target)
    {
        eprintln!("warning: cannot copy the seeds into the corpus: {error}");
    }
}

fn copy_seeds(target: &str) -> io::Result<()> {
    let folder = |kind: &str| PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), kind, target]);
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

/// With the locked crates it is the same on every platform, so that a seed is run wherever it was found.
fn hash(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| fastrand::Rng::with_seed(hash ^ u64::from(byte)).u64(..);
    bytes.iter().fold(u64::MAX, mix)
}
