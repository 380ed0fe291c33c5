//! One library's hunt for one bug on one seed.
//!
//! A hunt has a process to itself, which ends at the first failure or when its processor time is spent. So no library
//! shrinks, and all are timed by one clock. Hegel's engine is a shared library in that process, and is counted with it.

use std::panic::{self, AssertUnwindSafe};
use std::process::{self, Command};
use std::str::FromStr;
use std::time::Duration;
use std::{env, thread};

use cpu_time::ProcessTime;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::Result;
use crate::bug::Bug;

/// The processor time of one hunt.
const BUDGET: Duration = Duration::from_secs(1);

/// More cases, and more time by the clock on the wall, than a hunt can use.
const ENDLESS_CASES: u32 = 1_000_000_000;
const ENDLESS_TIME: Duration = Duration::from_secs(600);

#[derive(Clone, Copy)]
pub enum Library {
    Gridproof,
    Proptest,
    Hegel,
}

impl Library {
    pub const ALL: [Self; 3] = [Self::Gridproof, Self::Proptest, Self::Hegel];

    pub fn name(self) -> &'static str {
        match self {
            Self::Gridproof => "gridproof",
            Self::Proptest => "proptest",
            Self::Hegel => "hegel",
        }
    }
}

impl FromStr for Library {
    type Err = String;

    fn from_str(name: &str) -> std::result::Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|library| library.name() == name)
            .ok_or_else(|| format!("{name} is no library"))
    }
}

/// The processor time until the first failure, if there was one within the budget.
///
/// A library that stops for any other reason is an error, and not a miss.
pub fn in_subprocess(bug: &str, library: Library, seed: u64) -> Result<Option<Duration>> {
    // With a fresh folder and no settings from the environment, a hunt has its library's defaults and no saved cases.
    let folder = tempfile::tempdir()?;
    let output = Command::new(env::current_exe()?)
        .args(["--hunt", bug, "--library", library.name(), "--first-seed", &seed.to_string()])
        .current_dir(&folder)
        .env_clear()
        .output()?;
    if !output.status.success() {
        let (library, errors) = (library.name(), String::from_utf8_lossy(&output.stderr));
        eprint!("{errors}");
        return Err(format!(
            "{library} gave no verdict on {bug} with seed {seed}: {}",
            output.status
        )
        .into());
    }
    let printed = String::from_utf8(output.stdout)?;
    let nanoseconds = printed.lines().find_map(|line| line.strip_prefix("found after "));
    Ok(nanoseconds
        .map(str::parse)
        .transpose()?
        .map(Duration::from_nanos)
        .filter(|&time| time <= BUDGET))
}

/// Hunts until the process is ended. It returns only if the library gives up early.
pub fn in_this_process<B: Bug>(library: Library, seed: u64) -> Result<()> {
    let started = ProcessTime::now();
    // A thread watches the budget, since reading this clock after every case would slow the quickest libraries most.
    thread::spawn(move || {
        while let Some(left) = BUDGET.checked_sub(started.elapsed()) {
            thread::sleep(left);
        }
        process::exit(0);
    });
    let judge = |case: B::Case| {
        if panic::catch_unwind(AssertUnwindSafe(|| B::check(&case))).is_err() {
            println!("found after {}", started.elapsed().as_nanos());
            eprintln!("{case:?}");
            process::exit(0);
        }
    };

    match library {
        Library::Gridproof => {
            let property = gridproof::property(|dice| judge(B::gridproof(dice)));
            let report = property.seed(seed).time(ENDLESS_TIME).findings("findings").run()?;
            eprintln!("{report:?}");
        }
        Library::Proptest => {
            let config = Config {
                cases: ENDLESS_CASES,
                rng_seed: RngSeed::Fixed(seed),
                failure_persistence: None,
                ..Config::default()
            };
            let outcome = TestRunner::new(config).run(&B::proptest(), |case| {
                judge(case);
                Ok(())
            });
            outcome.map_err(|error| error.to_string())?;
        }
        Library::Hegel => {
            let settings = hegel::Settings::new().test_cases(ENDLESS_CASES.into()).seed(Some(seed));
            hegel::Hegel::new(|tc| judge(B::hegel(tc))).settings(settings).run();
        }
    }
    Err("the library stopped before its time was spent".into())
}
