//! Shares threads among engines, by the progress that they make.
//!
//! Each engine has a clock, which its effort moves on, and more slowly the greater its *weight*. A free
//! thread takes the waiting engine whose clock is furthest behind.
//!
//! An engine's *credit* is the effort that it had spent when it last made progress, and its weight is
//! `credit / √spent`. So one that keeps gaining gets ever more of the time, and one that has stalled
//! gets ever less, but never none. Some engines are *paced*: their weight is held in step with the others'.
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

/// What it takes to hand out a slice, however little is done in it.
const LEAST_SLICE: Effort = 200;
/// The least credit: a few slices.
const LEAST_CREDIT: Effort = 100_000;

/// The least and the most weight that an engine has, as parts of the weight of all the engines with no pace.
pub(super) type Pace = RangeInclusive<f64>;

/// An engine, and its claim on the threads.
pub(super) struct Entry<'a> {
    /// `None` while a thread has it, and after its last slice.
    racer: Option<Box<dyn Racer + 'a>>,
    clock: f64,
    spent: Effort,
    credit: Effort,
    /// Gives its pace at this point of the race, if it has one.
    pace: Box<dyn Fn() -> Option<Pace> + Send + 'a>,
    /// What moves its clock in place of its effort, if the order is drawn.
    dice: Option<Rng>,
}

impl<'a> Entry<'a> {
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

    /// Gives it the weight that progress after this much effort would.
    pub fn with_credit(self, credit: Effort) -> Self {
        Self { credit: credit.max(LEAST_CREDIT), ..self }
    }

    /// Makes it wait for as long as it would take to spend this much effort.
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

fn take_next<'a>(entries: &mut [Entry<'a>]) -> Option<(usize, Box<dyn Racer + 'a>)> {
    let waiting = entries.iter_mut().enumerate().filter(|(_, entry)| entry.racer.is_some());
    let (index, entry) =
        waiting.min_by(|(_, one), (_, other)| one.clock.total_cmp(&other.clock))?;
    Some((index, entry.racer.take()?))
}

fn charge(entries: &mut [Entry<'_>], index: usize, slice: &Slice) {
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
    // The long tail has one engine stand still now and then, while the others go far.
    entry.clock += entry.dice.as_mut().map_or(wait, |dice| dice.f64().recip());
    if slice.is_last {
        // So that it sets no pace.
        entry.credit = 0;
    }
}

/// Runs until the race is over, or until each thread has ended a slice with `budget` spent. Gives the
/// effort of all.
pub(super) fn run(
    race: &Race<'_>,
    mut entries: Vec<Entry<'_>>,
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
            // It cannot leave this core until it has run.
            thread::yield_now();
            helper.inspect(|_| turns.iter().for_each(|turns| turns.admit(thread))).ok()
        };
        let helpers: Vec<_> =
            (1..threads).take_while(|_| !race.is_over()).filter_map(spawn).collect();
        work(0);
        for helper in helpers {
            // The scope itself would replace a panic's message by its own.
            helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
    });
    race.spent()
}

fn work(race: &Race<'_>, shared: &Mutex<Vec<Entry<'_>>>, budget: Effort) {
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

/// Ends the race if its thread panics. The others might never finish, and would hide the panic.
struct PanicWatch<'a, 'b>(&'a Race<'b>);

impl Drop for PanicWatch<'_, '_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.abandon();
        }
    }
}
