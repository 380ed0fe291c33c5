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
use super::watch::{self, Activity, Step, TICK, Watchdog};
use crate::lock::lock;
use crate::text::screenful;

/// The failure of a case, if it has one.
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

/// As much of a case's text as a fuzzer's log should hold.
pub(crate) fn excerpt(text: &str) -> String {
    screenful(text, "the fuzzer's crash file gives it all")
}

/// Runs `work` under the thread's own watchdog, unless one is watching it already. A case that hangs is
/// saved in the store.
pub(crate) fn abort_on_hang<T>(store: Option<Store>, work: impl FnOnce() -> T) -> T {
    thread_local! {
        static OWN: (Activity, SharedStore) = {
            let (activity, store, patience) = (Activity::default(), SharedStore::default(), patience());
            let (watchdog, its_store) = (Watchdog::new(activity.clone()), store.clone());
            // With no thread for it, a hang is left to whoever waits for this one.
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

type SharedStore = Arc<Mutex<Option<Store>>>;

fn patience() -> Duration {
    let seconds = environment::seconds("GRIDPROOF_PATIENCE");
    seconds.unwrap_or_else(|error| panic!("{error}")).unwrap_or(PATIENCE)
}

fn keep_watch(mut watchdog: Watchdog, store: &SharedStore, patience: Duration) {
    while !watchdog.is_alone() {
        thread::sleep(TICK);
        if let Some(Step { part, subject, .. }) = watchdog.look(patience) {
            let runner = Runner { store: lock(store).clone(), ..Runner::default() };
            let (finding, _) = runner.save("hang", Fault::hang(part, patience), subject);
            // Not `eprintln!`, which a test harness would hold back until after the abort.
            _ = writeln!(io::stderr(), "\n{finding}");
            process::abort();
        }
    }
}
