//! gridproof beside its peers: whole process against whole process, with the answers checked.
//!
//! `cargo bench --bench peers -- [SECTION…] [--fresh SEED]`. `docs/speed.md` has the method and the figures.

mod cliffs;
#[path = "../common/mod.rs"]
mod common;

use std::path::PathBuf;
use std::process::Command;

use fastrand::Rng;

use crate::common::cases::{self, Draw, Fresh};
use crate::common::process::{baseline, best_of, geometric_mean, ours, resource};

type Section = fn(Fresh);

const SECTIONS: [(&str, Section); 10] = [
    ("energy", energy),
    ("large", large),
    ("small", small),
    ("letters", letters),
    ("hard", hard),
    ("open", open),
    ("frontier", frontier),
    ("certify", certify),
    ("cliffs", cliffs::stored),
    ("naive", cliffs::against_naive),
];

/// The seconds that CP-SAT gets. A city that it has not proven by then counts as taking that long.
const CPSAT_CAP: f64 = 30.0;

fn main() {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let (mut chosen, mut fresh) = (Vec::new(), None);
    while let Some(argument) = arguments.next() {
        if let Some(section) = SECTIONS.iter().find(|(name, _)| *name == argument) {
            chosen.push(*section);
        } else if argument == "--fresh"
            && let Some(Ok(seed)) = arguments.next().map(|seed| seed.parse())
        {
            fresh = Some(Rng::with_seed(seed));
        } else {
            let names = SECTIONS.map(|(name, _)| name).join("|");
            eprintln!("usage: cargo bench --bench peers -- [{names}]… [--fresh SEED]");
            std::process::exit(2);
        }
    }
    for (name, section) in if chosen.is_empty() { &SECTIONS[..] } else { &chosen } {
        println!("\n== {name}");
        section(fresh.clone());
    }
}

/// The cases of a folder, or for each of them a fresh one that `draw` makes from its name.
fn choose(folder: &str, fresh: Fresh, draw: Draw) -> Vec<PathBuf> {
    fresh.map_or_else(|| cases::stored(folder), |mut rng| cases::fresh(folder, &mut rng, draw))
}

/// Prints each case's times, then the ratios. Both programs must give the same, stored answer.
fn race(paths: &[PathBuf], mut us: Command, mut peer: Command) {
    println!("{:28} {:>10} {:>10} {:>8} {:>8}", "case", "ours, ms", "peer, ms", "ratio", "our MB");
    let mut ratios = Vec::new();
    for path in paths {
        let (ours, theirs) = (best_of(9, &mut us, path), best_of(3, &mut peer, path));
        let name = cases::name(path);
        assert_eq!(ours.word(0), theirs.word(0), "the programs disagree on {name}");
        let stored = cases::stored_word(path, "ans");
        assert!(stored.is_none_or(|stored| stored == ours.word(0)), "{name} is answered wrongly");
        let (time, peer_time) = (ours.milliseconds, theirs.milliseconds);
        let (ratio, memory) = (peer_time / time, ours.megabytes);
        println!("{name:28} {time:10.2} {peer_time:10.1} {ratio:8.1} {memory:8.1}");
        ratios.push(ratio);
    }
    summarise(&ratios);
}

fn summarise(ratios: &[f64]) {
    let mean = geometric_mean(ratios);
    let lowest = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    println!("ratio: geometric mean {mean:.1}, lowest {lowest:.1}");
}

fn energy(fresh: Fresh) {
    let paths = choose("energy", fresh, cases::contest_board);
    race(&paths, ours(&["solve", "energy"]), baseline("energy_bitset"));
}

/// How time grows past the contest's size: the slowest of three boards in each family.
fn large(fresh: Fresh) {
    let sides = [2_000, 5_000, 10_000, 20_000];
    let mut rng = fresh.unwrap_or(Rng::with_seed(1));
    println!("{:12}{} {:>8}", "ms at", sides.map(|side| format!("{side:10}")).concat(), "most MB");
    for family in ["sparse", "percolation", "patches", "overdraw", "islands", "moat", "corridors"] {
        // A child's peak memory includes its parent's, so it is only telling on the largest boards.
        let mut memory: f64 = 0.0;
        let times = sides.map(|side| {
            let time = |_: usize| {
                let path = cases::write(family, &cases::board(family, side, &mut rng));
                let run = best_of(2, &mut ours(&["solve", "energy", "--large"]), &path);
                assert!(run.word(0).ends_with("ossible"), "{family} has no answer");
                memory = memory.max(run.megabytes);
                run.milliseconds
            };
            format!("{:10.1}", (0..3).map(time).fold(0.0, f64::max))
        });
        println!("{family:12}{} {memory:8.0}", times.concat());
    }
}

fn small(fresh: Fresh) {
    let paths = choose("klingon/small", fresh, cases::city);
    race(&paths, ours(&["solve", "klingon"]), baseline("klingon_dfs"));
}

fn letters(_: Fresh) {
    for path in cases::stored("letters") {
        let run = best_of(5, &mut ours(&["solve", "letters"]), &path);
        assert_eq!(cases::stored_word(&path, "ans").as_deref(), Some(run.word(0)));
        println!("{:28} {:10.2} ms", cases::name(&path), run.milliseconds);
    }
}

fn hard(fresh: Fresh) {
    let has_peer = Command::new("python3").args(["-c", "import ortools"]).output();
    let has_peer = has_peer.is_ok_and(|output| output.status.success());
    if !has_peer {
        println!("CP-SAT is absent, so there are no ratios. To add it: pip install ortools");
    }
    println!("{:28} {:>10} {:>10} {:>8}", "case", "ours, ms", "peer, ms", "ratio");
    let mut ratios = Vec::new();
    for path in choose("klingon/hard", fresh, cases::city) {
        let (name, run) = (cases::name(&path), best_of(3, &mut ours(&["solve", "klingon"]), &path));
        let stored = cases::stored_word(&path, "ans");
        assert!(stored.is_none_or(|stored| stored == run.word(0)), "{name} is answered wrongly");
        print!("{name:28} {:10.1}", run.milliseconds);
        if has_peer {
            let mut peer = Command::new("python3");
            peer.arg(resource("baselines/klingon_cpsat.py")).arg(CPSAT_CAP.to_string());
            let peer = best_of(1, &mut peer, &path);
            let [found, length, bound] =
                [peer.word(0), run.word(0), peer.word(1)].map(|word| word.parse::<u32>().ok());
            assert!(found <= length && length <= bound, "the programs disagree on {name}");
            let time = peer.milliseconds.min(1e3 * CPSAT_CAP);
            print!(" {time:10.0} {:8.1}", time / run.milliseconds);
            ratios.push(time / run.milliseconds);
        }
        println!();
    }
    if has_peer {
        summarise(&ratios);
    }
}

fn open(fresh: Fresh) {
    close_in(&choose("klingon/open", fresh, cases::city), "5");
}

fn frontier(fresh: Fresh) {
    close_in(&choose("klingon/frontier", fresh, cases::city), "20");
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
fn certify(fresh: Fresh) {
    println!("{:28} {:>10} {:>8}", "case", "ms", "MB");
    let cities =
        ["klingon/small", "klingon/hard"].map(|set| choose(set, fresh.clone(), cases::city));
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
