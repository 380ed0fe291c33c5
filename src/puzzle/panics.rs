//! Turns a panic in code under test into a value.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, Once};

use crate::lock::lock;

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static OWN_PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

/// How many panics there have been on threads with no guard, and the last of them. A solver's own
/// thread is such a one, and joining it seldom passes its message on.
static OTHER_PANICS: AtomicU64 = AtomicU64::new(0);
static LAST_OTHER_PANIC: Mutex<String> = Mutex::new(String::new());

/// Runs `work`, and gives a panic's message and place as the error.
///
/// Shrinking repeats a panic hundreds of times, so guarded panics print nothing. All others still
/// reach the hook that was there before.
pub(crate) fn guard<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let entry = enter();
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    GUARDED.set(entry.was_guarded);
    result.map_err(|payload| describe(&*payload, entry.other_panics))
}

/// How things stood when a guard began.
struct Entry {
    was_guarded: bool,
    other_panics: u64,
}

fn enter() -> Entry {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    // A panic that other code has caught is not this work's.
    OWN_PANIC.take();
    Entry { was_guarded: GUARDED.replace(true), other_panics: OTHER_PANICS.load(Relaxed) }
}

fn describe(payload: &(dyn Any + Send), others_before: u64) -> String {
    let other = (OTHER_PANICS.load(Relaxed) > others_before).then(|| lock(&LAST_OTHER_PANIC));
    match (OWN_PANIC.take(), other) {
        (Some(own), Some(other)) => format!("{own}, after another thread {other}"),
        (Some(own), None) => own,
        // The panic was resumed, which calls no hook.
        (None, Some(other)) => other.clone(),
        (None, None) => format!("panicked: {}", message(payload)),
    }
}

fn install_hook() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let place = info.location().map(|place| format!(" at {place}")).unwrap_or_default();
        let text = format!("panicked{place}: {}", message(info.payload()));
        if GUARDED.get() {
            OWN_PANIC.set(Some(text));
        } else {
            *lock(&LAST_OTHER_PANIC) = text;
            OTHER_PANICS.fetch_add(1, Relaxed);
            previous(info);
        }
    }));
}

fn message(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
