//! Time and memory by family of cases, old against new.
//!
//! Noise only ever adds time. So the two programs take turns, each counts at its quickest run on a
//! case, and a family that looks slower is given more runs before it is believed.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use fastrand::Rng;

use crate::common::cases;
use crate::common::process::{Run, best_of, geometric_mean};
use crate::programs::Programs;
use crate::row::Row;

/// The most that a family's time or memory may grow. Unchanged code stays within a tenth.
const ALLOWED: f64 = 1.25;
/// Less counts as this much. It is mostly the program's own pages, and how many of those the system
/// maps has been seen to differ by a third between two builds.
const LEAST_MEGABYTES: f64 = 10.0;
/// A slowdown that this much more for each run would explain is put down to starting the process.
const SLIGHT_MILLISECONDS: f64 = 1.0;
/// The pairs of runs on each case in one round, and the most rounds.
const PAIRS: usize = 3;
const ROUNDS: usize = 4;

struct Family {
    name: String,
    command: &'static str,
    cases: Vec<PathBuf>,
}

pub fn compare(programs: &Programs, rng: &mut Rng) -> Vec<Row> {
    families(rng).iter().map(|family| measure(programs, family)).collect()
}

fn families(rng: &mut Rng) -> Vec<Family> {
    let mut boards: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    for path in
        [cases::stored("energy"), cases::fresh("energy", rng, cases::contest_board)].concat()
    {
        let kind = cases::name(&path).split('-').next().unwrap_or_default().to_owned();
        boards.entry(kind).or_default().push(path);
    }
    let family = |name: &str, command: &'static str, cases: Vec<PathBuf>| Family {
        name: format!("speed, {name}"),
        command,
        cases,
    };
    let one_of_each: Vec<PathBuf> = boards.values().map(|paths| paths[0].clone()).collect();
    let mut families: Vec<Family> =
        boards.into_iter().map(|(kind, paths)| family(&kind, "solve energy", paths)).collect();
    // On one thread a search repeats exactly, so only the machine adds noise.
    let small = [cases::stored("klingon/small"), cases::fresh("klingon/small", rng, cases::city)];
    families.extend([
        family("least energy", "solve energy --min-energy", one_of_each.clone()),
        family("Energy proofs", "solve energy --certify", one_of_each),
        family("small cities", "solve klingon --threads 1", small.concat()),
        family("hard cities", "solve klingon --threads 1", cases::stored("klingon/hard")),
        family("Letters", "solve letters --threads 1", cases::stored("letters")),
    ]);
    families
}

fn measure(programs: &Programs, family: &Family) -> Row {
    let mut row = Row::new(&family.name);
    let mut commands = [&programs.old, &programs.new].map(|program| {
        let mut command = Command::new(program);
        command.args(family.command.split(' '));
        command
    });
    // For each case, the old program's runs and the new one's.
    let mut runs: Vec<[Vec<Run>; 2]> = family.cases.iter().map(|_| Default::default()).collect();
    let mut ratios = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        for pair in 0..PAIRS {
            for (path, runs) in family.cases.iter().zip(&mut runs) {
                for side in [pair % 2, 1 - pair % 2] {
                    runs[side].push(best_of(1, &mut commands[side], path));
                }
            }
        }
        ratios = [
            ratio(&runs, |run| run.milliseconds, 0.0),
            ratio(&runs, |run| run.megabytes.max(LEAST_MEGABYTES), 0.0),
        ];
        if ratios.iter().all(|&ratio| ratio <= ALLOWED) {
            break;
        }
    }
    for (path, [old, new]) in family.cases.iter().zip(&runs) {
        // A program that fails at once is not quick.
        let (old, new) = (old[0].word(0), new[0].word(0));
        let is_same = old == new && !new.is_empty();
        row.record(
            &cases::name(path),
            (!is_same).then(|| format!("it answers `{new}`, not `{old}`")),
        );
    }
    row.note = format!("time {:.2}×, memory {:.2}×", ratios[0], ratios[1]);
    let [time, memory] = ratios;
    if time > ALLOWED {
        // So that a cost of starting can be accepted without accepting every slowdown.
        let is_slight = ratio(&runs, |run| run.milliseconds, SLIGHT_MILLISECONDS) <= ALLOWED;
        let subject = if is_slight { "time to start" } else { "time" };
        row.differs(subject, &format!("{time:.2} times the release's"));
    }
    if memory > ALLOWED {
        row.differs("memory", &format!("{memory:.2} times the release's"));
    }
    row
}

/// New over old plus an allowance, each at its least on a case, as a geometric mean over the cases.
fn ratio(runs: &[[Vec<Run>; 2]], cost: fn(&Run) -> f64, allowance: f64) -> f64 {
    let least = |runs: &[Run]| runs.iter().map(cost).fold(f64::INFINITY, f64::min);
    let ratios = runs.iter().map(|[old, new]| least(new) / (least(old) + allowance));
    geometric_mean(&ratios.collect::<Vec<f64>>())
}
