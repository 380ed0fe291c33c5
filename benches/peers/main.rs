//! gridproof beside its peers: whole process against whole process, with the answers checked.
//!
//! `cargo bench --bench peers -- [SECTION…] [--fresh SEED] [--beside PROGRAM]`. `docs/speed.md` has the
//! method and the figures.

mod cliffs;
#[path = "../common/mod.rs"]
mod common;
mod pooled;
mod ratios;
mod walled;

use std::path::PathBuf;

use fastrand::Rng;

use crate::common::cases::{self, Draw, Fresh};
use crate::common::process::{baseline, best_of, ours};
use crate::ratios::Times;

type Section = fn(&Options);

#[derive(Default)]
struct Options {
    fresh: Fresh,
    /// Another build of gridproof, to be the peer on cities.
    beside: Option<PathBuf>,
}

impl Options {
    /// For the sections that have no stored cases.
    fn rng(&self) -> Rng {
        self.fresh.clone().unwrap_or(Rng::with_seed(1))
    }
}

const SECTIONS: [(&str, Section); 12] = [
    ("energy", energy),
    ("large", large),
    ("small", pooled::small),
    ("letters", letters),
    ("hard", pooled::hard),
    ("open", open),
    ("frontier", frontier),
    ("certify", certify),
    ("walled", walled::answers_and_certificates),
    ("easy", cliffs::easy_to_certify),
    ("cliffs", cliffs::stored),
    ("naive", cliffs::against_naive),
];

fn main() {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let (mut chosen, mut options) = (Vec::new(), Options::default());
    while let Some(argument) = arguments.next() {
        if let Some(section) = SECTIONS.iter().find(|(name, _)| *name == argument) {
            chosen.push(*section);
        } else if argument == "--fresh"
            && let Some(Ok(seed)) = arguments.next().map(|seed| seed.parse())
        {
            options.fresh = Some(Rng::with_seed(seed));
        } else if argument == "--beside"
            && let Some(program) = arguments.next()
        {
            options.beside = Some(program.into());
        } else {
            let names = SECTIONS.map(|(name, _)| name).join("|");
            eprintln!(
                "usage: cargo bench --bench peers -- [{names}]… [--fresh SEED] [--beside PROGRAM]"
            );
            std::process::exit(2);
        }
    }
    for (name, section) in if chosen.is_empty() { &SECTIONS[..] } else { &chosen } {
        println!("\n== {name}");
        section(&options);
    }
}

/// The cases of a folder, or for each of them a fresh one that `draw` makes from its name.
fn choose(folder: &str, options: &Options, draw: Draw) -> Vec<PathBuf> {
    options
        .fresh
        .clone()
        .map_or_else(|| cases::stored(folder), |mut rng| cases::fresh(folder, &mut rng, draw))
}

/// Prints each board's times, then the ratios. Both programs must give the same, stored answer.
fn energy(options: &Options) {
    let (mut us, mut peer) = (ours(&["solve", "energy"]), baseline("energy_bitset"));
    println!("{:28} {:>10} {:>10} {:>8} {:>8}", "case", "ours, ms", "peer, ms", "ratio", "our MB");
    let mut times = Vec::new();
    for path in &choose("energy", options, cases::contest_board) {
        let (ours, theirs) = (best_of(9, &mut us, path), best_of(3, &mut peer, path));
        let name = cases::name(path);
        assert_eq!(ours.word(0), theirs.word(0), "the programs disagree on {name}");
        let stored = cases::stored_word(path, "ans");
        assert!(stored.is_none_or(|stored| stored == ours.word(0)), "{name} is answered wrongly");
        let (time, peer_time) = (ours.milliseconds, theirs.milliseconds);
        let (ratio, memory) = (peer_time / time, ours.megabytes);
        println!("{name:28} {time:10.2} {peer_time:10.1} {ratio:8.1} {memory:8.1}");
        times.push(Times { ours: time, peer: peer_time });
    }
    ratios::summarise(&times);
}

/// How time grows past the contest's size: the slowest of three boards in each family. On the largest it
/// times the flags too.
fn large(options: &Options) {
    let columns = [
        (2_000, None),
        (5_000, None),
        (10_000, None),
        (20_000, None),
        (20_000, Some("--route")),
        (20_000, Some("--min-energy")),
    ];
    let heading = |(side, flag): (i64, Option<&str>)| {
        format!("{:>13}", flag.map_or(side.to_string(), str::to_owned))
    };
    println!("{:12}{} {:>8}", "ms at", columns.map(heading).concat(), "most MB");
    let mut rng = options.rng();
    for family in ["sparse", "percolation", "patches", "overdraw", "islands", "moat", "corridors"] {
        // A child's peak memory includes its parent's, so it is only telling on the largest boards.
        let (mut memory, mut paths): (f64, Vec<PathBuf>) = (0.0, Vec::new());
        let times = columns.map(|(side, flag)| {
            if flag.is_none() {
                let draw = |index: usize| {
                    cases::write(
                        &format!("{family}-{index}"),
                        &cases::board(family, side, &mut rng),
                    )
                };
                paths = (0..3).map(draw).collect();
            }
            let time = |path: &PathBuf| {
                let run = best_of(2, ours(&["solve", "energy", "--large"]).args(flag), path);
                assert!(run.word(0).ends_with("ossible"), "{family} has no answer");
                memory = memory.max(run.megabytes);
                run.milliseconds
            };
            format!("{:13.1}", paths.iter().map(time).fold(0.0, f64::max))
        });
        println!("{family:12}{} {memory:8.0}", times.concat());
    }
}

fn letters(_: &Options) {
    for path in cases::stored("letters") {
        let run = best_of(5, &mut ours(&["solve", "letters"]), &path);
        assert_eq!(cases::stored_word(&path, "ans").as_deref(), Some(run.word(0)));
        println!("{:28} {:10.2} ms", cases::name(&path), run.milliseconds);
    }
}

fn open(options: &Options) {
    close_in(&choose("klingon/open", options, cases::city), "5");
}

fn frontier(options: &Options) {
    close_in(&choose("klingon/frontier", options, cases::city), "20");
}

/// Cities that may not be proven: our walk and bound after some seconds, beside any stored walk.
fn close_in(paths: &[PathBuf], seconds: &str) {
    println!("{:28} {:>8} {:>8} {:>8} {:>8}", "case", "length", "bound", "ms", "stored");
    let mut gaps = Vec::new();
    for path in paths {
        let run =
            best_of(1, &mut ours(&["solve", "klingon", "--time-limit", seconds, "--json"]), path);
        let result: serde_json::Value = serde_json::from_str(&run.output).expect("it is JSON");
        let [length, bound] =
            ["length", "upper_bound"].map(|key| result[key].as_u64().expect("it is a count"));
        let stored = cases::stored_word(path, "bounds").unwrap_or_default();
        println!(
            "{:28} {length:8} {bound:8} {:8.0} {stored:>8}",
            cases::name(path),
            run.milliseconds
        );
        gaps.push(bound - length);
    }
    let proven = gaps.iter().filter(|&&gap| gap == 0).count();
    println!("{proven} of {} proven; the gaps sum to {}", gaps.len(), gaps.iter().sum::<u64>());
}

/// The time and memory of a search, its proof and the check of that, together.
fn certify(options: &Options) {
    println!("{:28} {:>10} {:>8}", "case", "ms", "MB");
    let cities = ["klingon/small", "klingon/hard"].map(|set| choose(set, options, cases::city));
    let cities = cities.into_iter().flatten().map(|path| ("klingon", path));
    let letters = cases::stored("letters").into_iter().map(|path| ("letters", path));
    let mut times = Vec::new();
    for (puzzle, path) in cities.chain(letters) {
        let run = best_of(2, &mut ours(&["solve", puzzle, "--certify"]), &path);
        let name = cases::name(&path);
        assert!(run.output.contains("\ncertified: "), "{name} is not certified");
        println!("{name:28} {:10.1} {:8.1}", run.milliseconds, run.megabytes);
        times.push(run.milliseconds);
    }
    times.sort_by(f64::total_cmp);
    println!("median {:.0} ms, slowest {:.0} ms", times[times.len() / 2], times[times.len() - 1]);
}
