//! Tests a case on the calling thread, as a fuzzer needs.
//!
//! A fuzzer waits twenty minutes for code that hangs, and cannot say which part did. So after 15 s, or the
//! seconds in `GRIDPROOF_PATIENCE`, a watchdog prints the part and the case and aborts the process, which
//! makes the fuzzer save its input.

use std::convert::Infallible;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;
use std::{process, thread};

use super::environment;
use super::fault::{Fault, Part};
use super::pool::PATIENCE;
use super::store::notes;
use super::test::{Attempt, Failure, Halt, Purpose, Test, try_case};
use super::watch::{self, Activity, Step, TICK, Watchdog};
use crate::text::screenful;

/// The failure of a case, if it has one.
pub(crate) fn failure_of<T: Test<Error = Infallible>>(
    test: &Arc<T>,
    case: T::Case,
) -> Option<Failure<T>> {
    let attempt = Attempt { purpose: Purpose::Hunt, is_cancelled: &|| false };
    match abort_on_hang(|| try_case(test, Arc::new(case), attempt)) {
        Err(Halt::Failed(failure)) => Some(failure),
        _ => None,
    }
}

/// As much of a case's text as a fuzzer's log should hold.
pub(crate) fn excerpt(text: &str) -> String {
    screenful(text, "the fuzzer's crash file gives it all")
}

/// Runs `work` under the thread's own watchdog, unless a pool is watching it already.
pub(crate) fn abort_on_hang<T>(work: impl FnOnce() -> T) -> T {
    thread_local! {
        static OWN: Activity = {
            let (activity, patience) = (Activity::default(), patience());
            let watchdog = Watchdog::new(activity.clone());
            // With no thread for it, a hang is left to the fuzzer's own timeout.
            _ = thread::Builder::new().spawn(move || keep_watch(watchdog, patience));
            activity
        };
    }
    if watch::is_watched() { work() } else { OWN.with(|activity| activity.track(work)) }
}

fn patience() -> Duration {
    let seconds = environment::seconds("GRIDPROOF_PATIENCE");
    seconds.unwrap_or_else(|error| panic!("{error}")).unwrap_or(PATIENCE)
}

fn keep_watch(mut watchdog: Watchdog, patience: Duration) {
    while !watchdog.is_alone() {
        thread::sleep(TICK);
        if let Some(Step { part, subject, .. }) = watchdog.look(patience) {
            let fault = Fault::hang(part, patience);
            // A generator that hangs would do so again, if its case were recorded.
            let text = match subject.filter(|_| part != Part::Generator) {
                Some(case) => String::from_utf8_lossy(&case.record(&fault).bytes).into_owned(),
                None => notes::finding(&fault),
            };
            // Not `eprintln!`, which a test harness would hold back until after the abort.
            _ = writeln!(io::stderr(), "\n{}", excerpt(&text));
            process::abort();
        }
    }
}
