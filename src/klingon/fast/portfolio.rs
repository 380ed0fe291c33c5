//! Which engines enter a race, and what each is thought to be worth before it has shown anything.
//!
//! The figures were tuned on fresh cities of the benchmark's small and hard kinds, on two threads.
//! They decide the first few hundredths of a second, after which progress does.

use super::anneal::Annealer;
use super::divide::{self, Cut, Divider};
use super::plain::{self, Plain};
use super::race::{Effort, Race, Racer};
use super::schedule::{self, Entry};
use super::{pruned, rooms, sat, windows};
use crate::gather::gather;

/// The most walks that the naive solver tries.
const NAIVE_WALKS: u64 = 200_000_000;
/// Plain search keeps a pace until it could have tried that many, and so with a second thread is about
/// level with the naive solver at worst. This is the pace for each unit of effort that a walk costs it.
const PLAIN_PACE: f64 = 0.05;
/// An annealer stalls for long, and then finds the walk that a prover would take longer to.
const ANNEAL_PACE: f64 = 0.3;
/// It keeps this part of that pace where pruned search, which finds walks too, is likely to win.
const ANNEAL_BESIDE_PRUNED: f64 = 0.3;
/// Pruned search settles most cities of this many values within this effort. With each further
/// value its chances fall, by about this power of their count.
const PRUNED_VALUES: f64 = 36.0;
const PRUNED_CREDIT: f64 = 30e6;
const PRUNED_POWER: i32 = 8;
/// How long a second pruned search waits: until there is a thread for it.
const PRUNED_WAIT: Effort = 100_000;
/// How long a second prover waits, in formulas. Until then it would only write them again.
const PROVER_WAIT: Effort = 20;
/// How long a second annealer waits.
const ANNEAL_WAIT: Effort = 1_000_000;

/// The engines. The bench runs each of them alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Plain,
    Pruned,
    Anneal,
    Sat,
    Rooms,
    Windows,
}

/// Every engine that fits the city, and so many runners of each kind that shares its work. One with
/// much to set up first waits for as long as that would take, in case the others need no more.
pub(super) fn all<'a>(race: &'a Race<'a>, runners: usize) -> Vec<Entry<'a>> {
    let (grid, places) = (&race.grid, race.grid.size() as Effort);
    let (plain, per_walk) = (Entry::new(Box::new(Plain::new(race))), plain::effort_per_walk(grid));
    let mut entries = vec![plain.paced(PLAIN_PACE * per_walk as f64, NAIVE_WALKS * per_walk)];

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

    // A prover's first result takes a formula, and about as long again.
    let first_result = 2 * places * sat::PLACE_EFFORT;
    for (racer, index) in sat::racers(race).zip(0..runners as Effort) {
        let wait = first_result + index * PROVER_WAIT * places * sat::PLACE_EFFORT;
        entries.push(Entry::new(racer).with_credit(first_result).after(wait));
    }

    let annealer = |seed: u64| Entry::new(Box::new(Annealer::new(race, seed)));
    let pace = ANNEAL_PACE * (1.0 - chances).max(ANNEAL_BESIDE_PRUNED);
    entries.push(annealer(0).paced(pace, Effort::MAX));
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
        Method::Pruned => gather(pruned::racers(race).take(runners)),
        Method::Anneal => vec![Box::new(Annealer::new(race, 0))],
        Method::Sat => gather(sat::racers(race).take(runners)),
        Method::Rooms => vec![divider(rooms::regions)],
        Method::Windows => vec![divider(windows::regions)],
    };
    gather(racers.into_iter().map(Entry::new))
}
