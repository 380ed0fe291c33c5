//! Shares threads among engines: a free thread takes the waiting engine that is furthest behind.

use std::sync::{Mutex, PoisonError};
use std::{panic, thread};

use super::race::{Effort, Race, Runner};

/// Most cities are settled before a thread could start.
const SOLO_EFFORT: Effort = 100_000;

/// An engine, and its claim on the threads.
pub(super) struct Entry<'a> {
    pub runner: Box<dyn Runner + 'a>,
    /// Its effort counts this many times, so a slowness of 20 gets a twentieth of a share.
    pub slowness: u64,
    /// Its counted effort so far. Starting above zero gives the others a head start.
    pub clock: Effort,
}

/// Runs until the race is over, or until a thread has spent `budget`.
pub(super) fn run(race: &Race<'_>, entries: Vec<Entry<'_>>, threads: usize, budget: Effort) {
    let waiting = Mutex::new(entries);
    work(race, &waiting, SOLO_EFFORT.min(budget));
    let budget = budget.saturating_sub(SOLO_EFFORT);
    thread::scope(|scope| {
        // If the system has no thread to give, the others do the work.
        let spawn = |_: usize| {
            thread::Builder::new().spawn_scoped(scope, || work(race, &waiting, budget)).ok()
        };
        let helpers: Vec<_> =
            (1..threads).take_while(|_| !race.is_over()).filter_map(spawn).collect();
        work(race, &waiting, budget);
        for helper in helpers {
            // The scope itself would replace a panic's message by its own.
            helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
    });
}

fn work(race: &Race<'_>, waiting: &Mutex<Vec<Entry<'_>>>, budget: Effort) {
    let _watch = PanicWatch(race);
    let (mut spent, mut current): (Effort, Option<Entry<'_>>) = (0, None);
    loop {
        let mut waiting = waiting.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.extend(current.take());
        let next = (0..waiting.len()).min_by_key(|&index| waiting[index].clock);
        let Some(next) = next.filter(|_| spent < budget && !race.is_over()) else { return };
        let entry = current.insert(waiting.remove(next));
        drop(waiting);
        let effort = entry.runner.step();
        entry.clock += effort * entry.slowness;
        spent += effort;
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
