//! Many fresh cities of each stored one's size and range of values.
//!
//! A city's time is mostly one last refutation, which varies tenfold within a family. So only a pool of
//! them can show a gain.

use std::path::Path;
use std::process::Command;

use crate::Options;
use crate::common::cases;
use crate::common::process::{Run, baseline, best_of, ours, resource};
use crate::ratios::{self, Times};

/// The seconds that CP-SAT gets. A city that it has not proven by then counts as taking that long.
const CPSAT_CAP: f64 = 30.0;

struct Peer {
    command: Command,
    /// Its runs on each city, of which the quickest counts. Ours has as many.
    runs: usize,
    /// Whether it prints a length and a bound, and stops at the cap.
    is_capped: bool,
}

pub fn small(options: &Options) {
    let plain = || Peer { command: baseline("klingon_dfs"), runs: 3, is_capped: false };
    pool("klingon/small", 25, options, beside(options, 5).unwrap_or_else(plain));
}

pub fn hard(options: &Options) {
    match beside(options, 3).or_else(cpsat) {
        Some(peer) => pool("klingon/hard", 6, options, peer),
        None => println!("CP-SAT is absent, so there is no peer. To add it: pip install ortools"),
    }
}

fn beside(options: &Options, runs: usize) -> Option<Peer> {
    let mut command = Command::new(options.beside.as_ref()?);
    command.args(["solve", "klingon"]);
    Some(Peer { command, runs, is_capped: false })
}

fn cpsat() -> Option<Peer> {
    let import = Command::new("python3").args(["-c", "import ortools"]).output().ok()?;
    let mut command = Command::new("python3");
    command.arg(resource("baselines/klingon_cpsat.py")).arg(CPSAT_CAP.to_string());
    import.status.success().then_some(Peer { command, runs: 1, is_capped: true })
}

fn pool(folder: &str, each: usize, options: &Options, mut peer: Peer) {
    println!("{:28} {:>10} {:>10} {:>8}", "family", "ours, ms", "peer, ms", "ratio");
    let (mut rng, mut all) = (options.rng(), Vec::new());
    for family in cases::stored(folder).iter().map(|path| cases::name(path)) {
        let draw = |index: usize| {
            cases::write(&format!("{family}-{index}"), &cases::city(&family, &mut rng))
        };
        let times: Vec<Times> = (0..each).map(draw).map(|path| race(&path, &mut peer)).collect();
        let [time, peer_time] = ratios::means(&times);
        println!("{family:28} {time:10.1} {peer_time:10.1} {:8.1}", peer_time / time);
        all.extend(times);
    }
    ratios::summarise(&all);
}

/// The programs take turns, so that a slow spell of the machine falls on both.
fn race(path: &Path, peer: &mut Peer) -> Times {
    let mut best = Times { ours: f64::INFINITY, peer: f64::INFINITY };
    for _ in 0..peer.runs {
        let run = best_of(1, &mut ours(&["solve", "klingon"]), path);
        let theirs = best_of(1, &mut peer.command, path);
        let number = |run: &Run, word: usize| run.word(word).parse::<u32>().expect("it answers");
        let (found, bound) = (number(&theirs, 0), number(&theirs, peer.is_capped.into()));
        assert!(
            (found..=bound).contains(&number(&run, 0)),
            "the programs disagree on {}",
            path.display()
        );
        let cap = if peer.is_capped { 1e3 * CPSAT_CAP } else { f64::INFINITY };
        best = Times {
            ours: best.ours.min(run.milliseconds),
            peer: best.peer.min(theirs.milliseconds).min(cap),
        };
    }
    best
}
