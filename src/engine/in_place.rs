//! Watches code that runs on the calling thread, as a property's and a fuzz target's does.
//!
//! That thread cannot be left behind if it hangs. So after 15 s, or the seconds in `GRIDPROOF_PATIENCE`, a
//! watchdog saves and prints the case, and aborts the process. That makes a fuzzer save its input too.

use std::convert::Infallible;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{process, thread};

use super::environment;
use super::fault::Fault;
use super::pool::PATIENCE;
use super::run::Runner;
use super::store::Store;
use super::test::{Attempt, Failure, Halt, Purpose, Test, try_case};
use super::watch::{self, Activity, TICK, Watchdog, WatchedStep};
use crate::lock::lock;
use crate::text::screenful;

/// Runs `test` on `case` on the calling thread, and returns the failure if there is one. A hang aborts the process.
pub(crate) fn failure_of<T: Test<Error = Infallible>>(
    test: &Arc<T>,
    case: T::Case,
) -> Option<Failure<T>> {
    let attempt = Attempt { purpose: Purpose::Hunt, is_cancelled: &|| false };
    match abort_on_hang(None, || try_case(test, Arc::new(case), attempt)) {
        Err(Halt::Failed(failure)) => Some(failure),
        _ => None,
    }
}

/// Cuts a case's `text` down to a screenful for a fuzzer's log. If anything is cut, a last line points to the crash
/// file.
pub(crate) fn excerpt(text: &str) -> String {
    screenful(text, "the fuzzer's crash file gives it all")
}

/// Runs `work` on the calling thread. If a step of it hangs, a watchdog thread saves the case in `store`, prints it
/// and aborts the process. If the calling thread is being watched already, `work` is simply called.
pub(crate) fn abort_on_hang<T>(store: Option<Store>, work: impl FnOnce() -> T) -> T {
    thread_local! {
        static OWN: (Activity, SharedStore) = {
            let (activity, store, patience) = (Activity::default(), SharedStore::default(), patience());
            let (watchdog, its_store) = (Watchdog::new(activity.clone()), store.clone());
            // If the watchdog's thread cannot be started, a hang is left to whoever waits for the calling thread.
            _ = thread::Builder::new().spawn(move || keep_watch(watchdog, &its_store, patience));
            (activity, store)
        };
    }
    if watch::is_watched() {
        return work();
    }
    OWN.with(|(activity, shared)| {
        *lock(shared) = store;
        activity.track(work)
    })
}

/// The store in which a watchdog thread saves a case that hangs. The watched thread sets it, and with `None` the case
/// is only printed.
type SharedStore = Arc<Mutex<Option<Store>>>;

fn patience() -> Duration {
    let seconds = environment::seconds("GRIDPROOF_PATIENCE");
    seconds.unwrap_or_else(|error| panic!("{error}")).unwrap_or(PATIENCE)
}

/// The loop of a watchdog thread. It returns when the watched thread ends, and aborts the process if that hangs.
fn keep_watch(mut watchdog: Watchdog, store: &SharedStore, patience: Duration) {
    while !watchdog.is_alone() {
        thread::sleep(TICK);
        if let Some(WatchedStep { part, subject, .. }) = watchdog.look(patience) {
            let runner = Runner { store: lock(store).clone(), ..Runner::default() };
            let (finding, _) = runner.save("hang", Fault::hang(part, patience), subject);
            // Not `eprintln!`, which a test harness would hold back until after the abort.
            _ = writeln!(io::stderr(), "\n{finding}");
            process::abort();
        }
    }
}
