//! Findings that are saved as choices, from every kind of roll that a release has had.
//!
//! `.ci/against` builds this against the last release too, as a program that saves them. So it keeps to
//! that release's API.

use std::fmt::Debug;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use gridproof::bench::{Campaign, Oracle, Report};
use gridproof::puzzle::{Dice, Engine, Puzzle, Sample, Scale};

type Rolls = (i64, Vec<(usize, char, bool)>, Vec<i64>);
type Derived = (u64, Option<f32>, Vec<(i16, bool)>, String);
type Draws = (Vec<(i128, Option<char>)>, ([f64; 2], String), String);

fn rolls(dice: &mut Dice<'_>) -> Rolls {
    let item =
        |dice: &mut Dice<'_>| (dice.roll(3..=70_000), dice.pick(&['a', 'é', '"']), dice.one_in(3));
    (
        dice.int(i64::MIN..=i64::MAX),
        dice.list(1..=9, item),
        dice.list(0..=9, |dice| dice.int(-50..=-7)),
    )
}

fn draws(dice: &mut Dice<'_>) -> Draws {
    (dice.any(), dice.any(), dice.text(1..=9, "xy\n"))
}

/// A puzzle with no parser.
struct Bare;

impl Puzzle for Bare {
    const NAME: &'static str = "bare";
    const SCALES: &'static [Scale] = &[Scale::Medium];
    type Case = String;
    type Answer = bool;

    fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<String> {
        Sample::new("rolls", format!("{scale:?}\n{:?}", rolls(dice)))
    }

    fn naive(_: &String) -> Option<bool> {
        Some(true)
    }

    fn engines() -> Vec<Engine<Self>> {
        Vec::new()
    }
}

/// With a seed, a solver that is wrong on the first long case and on no other, so that nothing is shrunk
/// away. With none, a right one.
fn solver<Case: Debug>(seed: Option<u64>) -> impl Fn(&Case) -> bool + Send + Sync + 'static {
    let first = OnceLock::new();
    move |case| {
        let text = format!("{case:?}");
        seed.is_none() || text.len() < 70 || *first.get_or_init(|| text.clone()) != text
    }
}

/// With a seed, saves a finding of each kind in this folder. With none, replays those that are there.
pub fn run(folder: &Path, seed: Option<u64>) -> [Report; 4] {
    let time = Duration::from_secs(if seed.is_some() { 60 } else { 0 });
    let compare = |comparison: gridproof::bench::Comparison, name: &str| {
        comparison.seed(seed.unwrap_or(0)).time(time).findings(folder.join(name)).run().unwrap()
    };
    let (mut campaign, solve) = (Campaign::new(seed.unwrap_or(0), time), solver(seed));
    campaign.findings = Some(folder.join("bare"));
    let oracle = Oracle::new(vec![Engine::<Bare>::new("fast", move |case| Some(solve(case)))]);
    [
        compare(gridproof::compare(rolls, |_| true, solver(seed)), "rolls"),
        compare(
            gridproof::compare(|dice| dice.arbitrary::<Derived>(), |_| true, solver(seed)),
            "arbitrary",
        ),
        compare(gridproof::compare(draws, |_| true, solver(seed)), "draws"),
        campaign.run_with(&oracle, &|| ()).unwrap(),
    ]
}
