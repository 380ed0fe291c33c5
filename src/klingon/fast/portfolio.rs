//! Which engines enter a race, and what each is thought to be worth before it has shown anything.
//!
//! The figures were tuned on fresh cities of the benchmark's small and hard kinds, on two threads.
//! They decide the first few hundredths of a second, after which progress does.

use super::anneal::Annealer;
use super::divide::{self, Cut, Divider};
use super::plain::{self, Plain};
use super::race::{Effort, Race, Racer};
use super::schedule::{self, Entry, Pace};
use super::{maze, pruned, rooms, sat, walks, windows};

/// The most walks that the naive solver tries.
const NAIVE_WALKS: u64 = 200_000_000;
/// In a city with no more walks than that, the others get as much effort as plain search saves over the
/// naive solver. If that has not settled it, plain search keeps a pace until it could have tried them all.
/// This pace gives it a thread of its own if there are two, and it is then level with the naive solver at worst.
const PLAIN_PACE: f64 = 2.0;
/// An annealer stalls for long, and then finds the walk that a prover would take longer to.
const ANNEAL_PACE: Pace = 0.3..=f64::INFINITY;
/// The annealer's pace once the bound is one above the best walk. It is small, since the provers will find such a
/// walk if there is one. It has a ceiling, since the annealer's earlier gains say little about that last cell.
const ANNEAL_LAST_PACE: Pace = 0.08..=0.25;
/// The annealer keeps this part of its least pace where pruned search, which finds walks too, is likely to win.
const ANNEAL_BESIDE_PRUNED: f64 = 0.1;
/// How long a second annealer waits.
const ANNEAL_WAIT: Effort = 1_000_000;
/// Pruned search settles most cities of this many values within this effort. With each further
/// value its chances of being first fall, by about this power of their count.
const PRUNED_VALUES: f64 = 39.0;
const PRUNED_CREDIT: f64 = 300e6;
const PRUNED_POWER: i32 = 40;
/// How long a second pruned search waits: until there is a thread for it.
const PRUNED_WAIT: Effort = 100_000;
/// Where no search of walks has a chance, a prover has the credit of this many formulas.
const PROVER_CREDIT: f64 = 30.0;
/// How long each prover waits, in formulas. Its first result takes one, and about as long again.
const PROVER_WAIT: Effort = 2;

/// The engines. The bench runs each of them alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Plain,
    Pruned,
    Anneal,
    Sat,
    Maze,
    Rooms,
    Windows,
}

/// Every engine that fits the city, and so many runners of each kind that shares its work. One with
/// much to set up first waits for as long as that would take, in case the others need no more.
pub(super) fn all<'a>(race: &'a Race<'a>, runners: usize) -> Vec<Entry<'a>> {
    let (grid, places) = (&race.grid, race.grid.size() as Effort);
    let (walks, per_walk) = (walks::estimate(grid) as u64, plain::effort_per_walk(grid));
    let paced = walks.saturating_mul(plain::STEP_EFFORT - per_walk)..2 * NAIVE_WALKS * per_walk;
    let pace = move || {
        (walks <= NAIVE_WALKS && paced.contains(&race.spent()))
            .then_some(PLAIN_PACE..=f64::INFINITY)
    };
    let mut entries = vec![Entry::new(Box::new(Plain::new(race))).paced(pace)];

    let is_maze = maze::suits(grid, &race.tuning);
    for (racer, turn) in maze::racers(race).zip(1..=runners as Effort).filter(|_| is_maze) {
        entries.push(Entry::new(racer).after(turn * places * maze::PLACE_EFFORT));
    }

    let chances = (PRUNED_VALUES / grid.values() as f64).min(1.0).powi(PRUNED_POWER);
    let credit = (chances * PRUNED_CREDIT) as Effort;
    for (racer, index) in pruned::racers(race).zip(0..runners as Effort) {
        entries.push(Entry::new(racer).with_credit(credit).after(index * PRUNED_WAIT));
    }

    for cut in [rooms::regions, windows::regions] {
        let search = |race: &Race<'_>, budget: Effort| schedule::run(race, all(race, 1), 1, budget);
        let divider = Divider::new(race, cut, search, grid.cells() * race.tuning.region_sixths / 6);
        entries.push(Entry::new(Box::new(divider)).after(places * divide::PLACE_EFFORT));
    }

    let formula = places * sat::PLACE_EFFORT;
    let formulas = if is_maze { 0.0 } else { PROVER_CREDIT * (1.0 - chances) };
    let credit = (formulas * formula as f64) as Effort;
    for (turn, racer) in (1..=runners as Effort).zip(sat::racers(race)) {
        entries.push(Entry::new(racer).with_credit(credit).after(turn * PROVER_WAIT * formula));
    }

    let annealer = |seed: u64| Entry::new(Box::new(Annealer::new(race, seed)));
    let pace = move || {
        let pace = if race.bound() > race.length() + 1 { ANNEAL_PACE } else { ANNEAL_LAST_PACE };
        let least = pace.start() * (1.0 - chances).max(ANNEAL_BESIDE_PRUNED);
        // The search of a maze finds longer walks than annealing does.
        (!is_maze).then_some(least..=*pace.end())
    };
    entries.push(annealer(0).paced(pace));
    (1..runners as u64).for_each(|seed| entries.push(annealer(seed).after(seed * ANNEAL_WAIT)));
    entries
}

/// One engine with no help, or none if the city does not fit it. Regions get plain search.
pub(super) fn alone<'a>(race: &'a Race<'a>, method: Method, runners: usize) -> Vec<Entry<'a>> {
    let divider = |cut: Cut| {
        let search = |race: &Race<'_>, budget: Effort| {
            schedule::run(race, alone(race, Method::Plain, 1), 1, budget)
        };
        Box::new(Divider::new(race, cut, search, usize::MAX))
    };
    let racers: Vec<Box<dyn Racer + 'a>> = match method {
        Method::Plain => vec![Box::new(Plain::new(race))],
        Method::Pruned => pruned::racers(race).take(runners).collect(),
        Method::Anneal => vec![Box::new(Annealer::new(race, 0))],
        Method::Sat => sat::racers(race).take(runners).collect(),
        Method::Maze if maze::fits(&race.grid, &race.tuning) => {
            maze::racers(race).take(runners).collect()
        }
        Method::Maze => Vec::new(),
        Method::Rooms => vec![divider(rooms::regions)],
        Method::Windows => vec![divider(windows::regions)],
    };
    racers.into_iter().map(Entry::new).collect()
}
