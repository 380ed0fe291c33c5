//! Shares threads among engines, by the progress that they make.
//!
//! This is weighted fair queueing. Each engine has a virtual clock, which each of its slices moves on by
//! `effort / weight`. A free thread takes the waiting engine whose clock is furthest behind, so the engines get time in
//! proportion to their *weights*.
//!
//! An engine's *credit* is the effort that it had spent when it last made progress, and its weight is
//! `credit / √spent`. So an engine that keeps gaining gets ever more of the time, and one that has stalled gets ever
//! less, but never none. Some engines are *paced*: their weight is clamped between two multiples of the total weight of
//! the engines that are not.
//!
//! Take two engines that have each spent 100 ms. One has just refuted a part of a proof, so its credit is 100 and its
//! weight 100 / √100 = 10. The other last gained after 10 ms, so its weight is 10 / √100 = 1. A slice of 1 ms moves
//! the first one's clock on by 0.1 and the second one's by 1, so the first gets ten slices for each of the second's.

use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::{panic, thread};

use fastrand::Rng;

use super::cores::Core;
use super::race::{Effort, Race, Racer, Slice};
use super::tuning::Tuning;
use crate::lock::lock;
use crate::turns::Turns;

/// The least effort (roughly nanoseconds) that a slice takes from a thread's budget. It is the scheduler's own cost of
/// handing out a slice, however little is done in it.
const LEAST_SLICE: Effort = 200;
/// The least credit that an engine starts with. It is the effort of a few slices.
const LEAST_CREDIT: Effort = 100_000;

/// Limits on an engine's weight, as multiples of the total weight of all the engines that have no such limits. With
/// `0.3..=f64::INFINITY`, the engine gets at least 0.3 times as much time as those engines together.
pub(super) type Pace = RangeInclusive<f64>;

/// An engine, with the figures from which the scheduler works out its share of the time.
pub(super) struct ScheduleEntry<'a> {
    /// The engine. `None` while a thread is running it, and after its last slice.
    racer: Option<Box<dyn Racer + 'a>>,
    /// The engine's virtual time. The waiting engine with the lowest clock runs next.
    clock: f64,
    spent: Effort,
    /// The value of `spent` when the engine last made progress, or its starting credit if that is more.
    credit: Effort,
    /// Returns the limits on the engine's weight at this point of the race, or `None` if there are none.
    pace: Box<dyn Fn() -> Option<Pace> + Send + 'a>,
    /// If `Tuning::order` asks for a random schedule, the generator whose draws move `clock` on in place of effort.
    dice: Option<Rng>,
}

impl<'a> ScheduleEntry<'a> {
    pub fn new(racer: Box<dyn Racer + 'a>) -> Self {
        Self {
            racer: Some(racer),
            clock: 0.0,
            spent: 0,
            credit: LEAST_CREDIT,
            pace: Box::new(|| None),
            dice: None,
        }
    }

    /// Sets the engine's starting credit, so that it has the weight of one that made progress after `credit` effort.
    pub fn with_credit(self, credit: Effort) -> Self {
        Self { credit: credit.max(LEAST_CREDIT), ..self }
    }

    /// Delays the engine's first slice, by setting its clock as if it had already spent `effort` at its present weight.
    pub fn after(self, effort: Effort) -> Self {
        Self { clock: effort as f64 / self.weight(), ..self }
    }

    pub fn paced(self, pace: impl Fn() -> Option<Pace> + Send + 'a) -> Self {
        Self { pace: Box::new(pace), ..self }
    }

    fn weight(&self) -> f64 {
        self.credit as f64 / (self.spent.max(self.credit).max(1) as f64).sqrt()
    }
}

/// Takes the waiting engine with the lowest clock out of its entry, and returns it with the entry's index.
fn take_next<'a>(entries: &mut [ScheduleEntry<'a>]) -> Option<(usize, Box<dyn Racer + 'a>)> {
    let waiting = entries.iter_mut().enumerate().filter(|(_, entry)| entry.racer.is_some());
    let (index, entry) =
        waiting.min_by(|(_, one), (_, other)| one.clock.total_cmp(&other.clock))?;
    Some((index, entry.racer.take()?))
}

/// Updates the effort, credit and clock of `entries[index]` after its engine has run `slice`.
fn charge(entries: &mut [ScheduleEntry<'_>], index: usize, slice: &Slice) {
    let unpaced = entries.iter().filter(|entry| (entry.pace)().is_none());
    let others = unpaced.map(|entry| entry.weight()).sum::<f64>().max(1.0);
    let entry = &mut entries[index];
    entry.spent += slice.effort;
    if slice.is_progress {
        entry.credit = entry.credit.max(entry.spent);
    }
    let weight = match (entry.pace)() {
        Some(pace) => entry.weight().clamp(pace.start() * others, pace.end() * others),
        None => entry.weight(),
    };
    let wait = slice.effort as f64 / weight;
    // The reciprocal of a uniform draw has a long tail, so now and then one engine stands still while the others go
    // far.
    entry.clock += entry.dice.as_mut().map_or(wait, |dice| dice.f64().recip());
    if slice.is_last {
        // A finished engine must have no weight, or it would count in the total that the paces are multiples of.
        entry.credit = 0;
    }
}

/// Runs the engines of `entries` on `threads` threads, until the race is over or each thread has spent `budget` or
/// found no engine waiting. The budget is checked between slices. Returns the race's total effort on all threads.
pub(super) fn run(
    race: &Race<'_>,
    mut entries: Vec<ScheduleEntry<'_>>,
    threads: usize,
    budget: Effort,
) -> Effort {
    let Tuning { order, solo_effort, .. } = race.tuning;
    if order != 0 {
        let mut dice = Rng::with_seed(order);
        for entry in &mut entries {
            (entry.clock, entry.dice) = (dice.f64().recip(), Some(dice.fork()));
        }
    }
    let entries = Mutex::new(entries);
    work(race, &entries, solo_effort.min(budget));
    let budget = budget.saturating_sub(solo_effort);
    let turns = (order != 0 && threads > 1).then(|| Turns::new(order));
    let work = |thread: usize| {
        let _place = turns.as_ref().map(|turns| turns.join(thread));
        work(race, &entries, budget);
    };
    thread::scope(|scope| {
        // If the system has no thread to give, the others do the work.
        let spawn = |thread: usize| {
            let busy = Core::current();
            let helper = thread::Builder::new().spawn_scoped(scope, move || {
                busy.leave();
                work(thread);
            });
            // Yield, since the new thread cannot move off this core until it has had a chance to run.
            thread::yield_now();
            helper.inspect(|_| turns.iter().for_each(|turns| turns.admit(thread))).ok()
        };
        let helpers: Vec<_> =
            (1..threads).take_while(|_| !race.is_over()).filter_map(spawn).collect();
        work(0);
        for helper in helpers {
            // Pass on a helper's panic by hand, since the scope would replace the panic's message by its own.
            helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
    });
    race.spent()
}

/// One thread's loop: runs slices until it has spent `budget`, the race is over, or no engine is waiting.
fn work(race: &Race<'_>, shared: &Mutex<Vec<ScheduleEntry<'_>>>, budget: Effort) {
    let _watch = PanicWatch(race);
    let (mut spent, mut entries) = (0, lock(shared));
    while spent < budget && !race.is_over() {
        let Some((index, mut racer)) = take_next(&mut entries) else { return };
        drop(entries);
        let slice = racer.step();
        spent += slice.effort.max(LEAST_SLICE);
        race.spend(slice.effort);
        entries = lock(shared);
        charge(&mut entries, index, &slice);
        entries[index].racer = (!slice.is_last).then_some(racer);
    }
}

/// A guard that abandons the race if its thread panics. The other threads might otherwise never finish, and would hide
/// the panic.
struct PanicWatch<'a, 'b>(&'a Race<'b>);

impl Drop for PanicWatch<'_, '_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.abandon();
        }
    }
}
