//! Which engines enter a race, and the credit, delay and pace with which each starts. `schedule.rs` explains those.
//!
//! The figures were tuned on fresh cities of the benchmark's small and hard kinds, on two threads. They decide how the
//! first few hundredths of a second are shared. After that, the engines' progress decides.

use super::anneal::Annealer;
use super::divide::{self, Cut, Divider};
use super::plain::{self, Plain};
use super::race::{Effort, Race, Racer};
use super::schedule::{self, Pace, ScheduleEntry};
use super::{maze, pruned, rooms, sat, walks, windows};

/// The most walks that the naive solver tries. It is the same figure as `naive::WALK_BUDGET`.
const NAIVE_WALKS: u64 = 200_000_000;
/// Plain search's least weight, as a multiple of the other engines' total, in a city that is estimated to have at most
/// `NAIVE_WALKS` walks. It gives plain search a thread of its own if there are two, so that the fast solver is at worst
/// level with the naive one.
///
/// The pace does not apply at once: the race first runs for as much effort as plain search saves over the naive solver.
/// If that has not settled the city, the pace holds until plain search could have tried `NAIVE_WALKS` walks.
const PLAIN_PACE: f64 = 2.0;
/// The limits on the first annealer's weight, as multiples of the unpaced engines' total. It has a floor because an
/// annealer stalls for long, and then finds a walk that a prover would take longer to find.
const ANNEAL_PACE: Pace = 0.3..=f64::INFINITY;
/// The limits on the first annealer's weight once the upper bound is one above the best walk. They are low, since the
/// provers will find a walk of that length if there is one. There is a ceiling, since the annealer's earlier gains say
/// little about that last cell.
const ANNEAL_LAST_PACE: Pace = 0.08..=0.25;
/// The factor by which the annealer's least weight is scaled down in a city that pruned search, which finds walks too,
/// is likely to settle first.
const ANNEAL_BESIDE_PRUNED: f64 = 0.1;
/// The effort (roughly nanoseconds) by which each further annealer's start is delayed after the one before.
const ANNEAL_WAIT: Effort = 1_000_000;
/// Pruned search settles most cities with up to this many distinct values within `PRUNED_CREDIT` effort.
const PRUNED_VALUES: f64 = 39.0;
/// Pruned search's starting credit (roughly nanoseconds) in a city with at most `PRUNED_VALUES` values.
const PRUNED_CREDIT: f64 = 300e6;
/// With more values, pruned search's chance of finishing first is about `(PRUNED_VALUES / values) ^ PRUNED_POWER`. Its
/// starting credit is scaled by that chance.
const PRUNED_POWER: i32 = 40;
/// The effort by which each further pruned search's start is delayed: long enough for there to be a thread for it.
const PRUNED_WAIT: Effort = 100_000;
/// A SAT prover's starting credit in a city where pruned search has no chance, as a multiple of the effort of writing
/// one formula.
const PROVER_CREDIT: f64 = 30.0;
/// The delay before each SAT prover starts, as a multiple of the effort of writing one formula. A prover's first result
/// takes the writing of a formula, and about as long again.
const PROVER_WAIT: Effort = 2;

/// The kinds of engine. The bench runs each of them alone.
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

/// Returns the scheduler's entries for every engine that suits the city, with up to `runners` instances of each kind
/// that can have several. An engine with a costly set-up is delayed for as long as the set-up would take, in case the
/// other engines settle the city in that time.
pub(super) fn all<'a>(race: &'a Race<'a>, runners: usize) -> Vec<ScheduleEntry<'a>> {
    let (grid, places) = (&race.grid, race.grid.size() as Effort);
    let (walks, per_walk) = (walks::estimate(grid) as u64, plain::effort_per_walk(grid));
    let paced = walks.saturating_mul(plain::STEP_EFFORT - per_walk)..2 * NAIVE_WALKS * per_walk;
    let pace = move || {
        (walks <= NAIVE_WALKS && paced.contains(&race.spent()))
            .then_some(PLAIN_PACE..=f64::INFINITY)
    };
    let mut entries = vec![ScheduleEntry::new(Box::new(Plain::new(race))).paced(pace)];

    let is_maze = maze::suits(grid, &race.tuning);
    if is_maze {
        for (number, racer) in (1..=runners as Effort).zip(maze::racers(race)) {
            entries.push(ScheduleEntry::new(racer).after(number * places * maze::PLACE_EFFORT));
        }
    }

    let chances = (PRUNED_VALUES / grid.values() as f64).min(1.0).powi(PRUNED_POWER);
    let credit = (chances * PRUNED_CREDIT) as Effort;
    for (index, racer) in (0..runners as Effort).zip(pruned::racers(race)) {
        entries.push(ScheduleEntry::new(racer).with_credit(credit).after(index * PRUNED_WAIT));
    }

    for cut in [rooms::regions, windows::regions] {
        let search = |race: &Race<'_>, budget: Effort| schedule::run(race, all(race, 1), 1, budget);
        let divider = Divider::new(race, cut, search, grid.cells() * race.tuning.region_sixths / 6);
        entries.push(ScheduleEntry::new(Box::new(divider)).after(places * divide::PLACE_EFFORT));
    }

    let formula = places * sat::PLACE_EFFORT;
    let formulas = if is_maze { 0.0 } else { PROVER_CREDIT * (1.0 - chances) };
    let credit = (formulas * formula as f64) as Effort;
    for (number, racer) in (1..=runners as Effort).zip(sat::racers(race)) {
        entries.push(
            ScheduleEntry::new(racer).with_credit(credit).after(number * PROVER_WAIT * formula),
        );
    }

    let annealer = |seed: u64| ScheduleEntry::new(Box::new(Annealer::new(race, seed)));
    let pace = move || {
        let pace = if race.bound() > race.length() + 1 { ANNEAL_PACE } else { ANNEAL_LAST_PACE };
        let least = pace.start() * (1.0 - chances).max(ANNEAL_BESIDE_PRUNED);
        // In a maze the annealer has no pace, since maze search finds longer walks than annealing does.
        (!is_maze).then_some(least..=*pace.end())
    };
    entries.push(annealer(0).paced(pace));
    (1..runners as u64).for_each(|seed| entries.push(annealer(seed).after(seed * ANNEAL_WAIT)));
    entries
}

/// Returns the scheduler's entries for `method` alone, or none if it cannot handle the city. A method that divides its
/// work gets up to `runners` instances. `Rooms` and `Windows` search their regions with plain search.
pub(super) fn alone<'a>(
    race: &'a Race<'a>,
    method: Method,
    runners: usize,
) -> Vec<ScheduleEntry<'a>> {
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
    racers.into_iter().map(ScheduleEntry::new).collect()
}
