//! How soon gridproof, proptest and Hegel find since-fixed bugs of published crates.
//!
//! ```text
//! cargo run -q --manifest-path benches/real-bugs/Cargo.toml -- [tuning|held-out|NAME…]
//!     [--library gridproof|proptest|hegel] [--first-seed N] [--witnesses]
//! ```
//!
//! Each library hunts each bug on ten seeds, with a second of processor time for each, in a debug build as under
//! `cargo test`. `--witnesses` instead checks that each bug's known input still fails.
//!
//! gridproof's draws may be tuned on the `tuning` half only. The halves were fixed before any run: num-bigint, ropey
//! and yaml-rust were known beforehand, and so are for tuning. The rest were dealt in alphabetical order, the first to
//! `held-out`, until `tuning` was full. Whoever tunes should not read `src/held_out` or the manifest, which names its
//! crates.

mod bug;
mod held_out;
mod hunt;
mod tuning;

use std::error::Error;
use std::time::Duration;
use std::{env, panic};

use bug::Entry;
use hunt::Library;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SEEDS: u64 = 10;
const HALVES: [(&str, &[Entry]); 2] = [("tuning", tuning::BUGS), ("held-out", held_out::BUGS)];

/// What the command line asks for.
struct Options {
    /// Each bug, after the name of its half.
    bugs: Vec<(&'static str, &'static Entry)>,
    libraries: Vec<Library>,
    first_seed: u64,
    mode: Mode,
}

enum Mode {
    Table,
    Witnesses,
    /// One bug, library and seed. The table starts a subprocess in this mode for each hunt.
    Hunt,
}

impl Options {
    fn parse(mut args: impl Iterator<Item = String>) -> Result<Self> {
        let all =
            || HALVES.into_iter().flat_map(|(half, bugs)| bugs.iter().map(move |bug| (half, bug)));
        let mut options =
            Self { bugs: Vec::new(), libraries: Vec::new(), first_seed: 1, mode: Mode::Table };
        while let Some(arg) = args.next() {
            let mut value = || args.next().ok_or_else(|| format!("{arg} needs a value"));
            match arg.as_str() {
                "--library" => options.libraries.push(value()?.parse()?),
                "--first-seed" => options.first_seed = value()?.parse()?,
                "--witnesses" => options.mode = Mode::Witnesses,
                "--hunt" => options.mode = Mode::Hunt,
                name => {
                    let named: Vec<_> =
                        all().filter(|(half, bug)| name == *half || name == bug.name).collect();
                    if named.is_empty() {
                        return Err(format!("{name} is no option, half or bug").into());
                    }
                    options.bugs.extend(named);
                }
            }
        }
        if options.bugs.is_empty() {
            options.bugs.extend(all());
        }
        if options.libraries.is_empty() {
            options.libraries.extend(Library::ALL);
        }
        Ok(options)
    }
}

fn main() -> Result<()> {
    let options = Options::parse(env::args().skip(1))?;
    match options.mode {
        Mode::Table => print_table(&options),
        Mode::Witnesses => check_witnesses(&options),
        Mode::Hunt => (options.bugs[0].1.hunt)(options.libraries[0], options.first_seed),
    }
}

fn print_table(options: &Options) -> Result<()> {
    let headings: String =
        options.libraries.iter().map(|library| format!(" {} | ms |", library.name())).collect();
    println!("| Bug | Half |{headings}");
    println!("|---|---|{}", "--:|--:|".repeat(options.libraries.len()));
    for (half, bug) in &options.bugs {
        let mut row = format!("| {} | {half} |", bug.name);
        for &library in &options.libraries {
            let mut times: Vec<Duration> = Vec::new();
            for offset in 0..SEEDS {
                times.extend(hunt::in_subprocess(
                    bug.name,
                    library,
                    options.first_seed.wrapping_add(offset),
                )?);
            }
            let found = times.len();
            let median = median(times)
                .map_or("-".to_owned(), |time| format!("{:.1}", time.as_secs_f64() * 1e3));
            row += &format!(" {found} | {median} |");
        }
        println!("{row}");
    }
    println!(
        "\nFor each library: the seeds of {SEEDS} that found the bug, and their median processor time."
    );
    Ok(())
}

fn median(mut times: Vec<Duration>) -> Option<Duration> {
    times.sort();
    let lower = times.len().checked_sub(1)? / 2;
    Some((times[lower] + times[times.len() / 2]) / 2)
}

fn check_witnesses(options: &Options) -> Result<()> {
    panic::set_hook(Box::new(|_| {}));
    let mut all_fail = true;
    for (_, bug) in &options.bugs {
        let fails = panic::catch_unwind(bug.check_witness).is_err();
        println!(
            "{}: the witness {}",
            bug.name,
            if fails { "fails, as it should" } else { "PASSES" }
        );
        all_fail &= fails;
    }
    if all_fail { Ok(()) } else { Err("a witness passes, so its bug is not there to find".into()) }
}
