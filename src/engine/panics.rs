//! Turns a panic in code under test into a value.

use std::any::Any;
use std::backtrace::Backtrace;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, Once};

use crate::lock::lock;

pub(crate) struct Panic {
    pub message: String,
    /// The `file:line:column` at which the panic began, if that is known.
    pub place: Option<String>,
    /// The calls that led to the panic, if `RUST_BACKTRACE` asks for them.
    pub backtrace: Backtrace,
}

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static OWN_PANIC: Cell<Option<Panic>> = const { Cell::new(None) };
}

/// For each thread name that the operating system knows, the last panic outside any `guard` on a thread of that
/// name, with its serial number from `SERIALS`.
///
/// When a thread that a solver started panics, joining it seldom passes the message on. But on Linux an unnamed
/// thread inherits the name of the thread that started it. So a worker with a unique name finds the panics of its
/// solver's threads here, and no others. The panics of a named thread, or of a thread pool that another worker
/// started, only reach stderr.
static UNGUARDED: Mutex<BTreeMap<String, (u64, Panic)>> = Mutex::new(BTreeMap::new());
static SERIALS: AtomicU64 = AtomicU64::new(0);

/// Returns a new name for a worker thread, such as `bench-7`. It is short, since Linux keeps only 15 bytes of a
/// name.
pub(crate) fn unique_thread_name() -> String {
    format!("bench-{}", SERIALS.fetch_add(1, Relaxed))
}

fn system_thread_name() -> Option<String> {
    fs::read_to_string("/proc/thread-self/comm").ok()
}

/// Runs `work`, and gives its panic as the error.
///
/// Shrinking repeats a panic hundreds of times, so a panic inside `guard` prints nothing. All other panics still
/// reach the panic hook that was installed before.
pub(crate) fn guard<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    // Forget any earlier panic that other code has caught, so that it is not blamed on `work`.
    OWN_PANIC.take();
    let (was_guarded, first_serial) = (GUARDED.replace(true), SERIALS.load(Relaxed));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    GUARDED.set(was_guarded);
    result.map_err(|payload| describe(&*payload, first_serial))
}

/// Describes the panic that `guard` has just caught. It includes the panic of a thread that the guarded work
/// started, if that has a serial number of at least `first_serial`, and so came after the work began.
fn describe(payload: &(dyn Any + Send), first_serial: u64) -> Panic {
    let inner = system_thread_name().and_then(|name| lock(&UNGUARDED).remove(&name));
    match (OWN_PANIC.take(), inner.filter(|&(serial, _)| serial >= first_serial)) {
        (Some(own), Some((_, inner))) => Panic {
            message: format!("{}, after its thread {}", own.message, inner.message),
            ..inner
        },
        // `resume_unwind` calls no panic hook, so there may be a record from the inner thread alone.
        (Some(only), None) | (None, Some((_, only))) => only,
        (None, None) => Panic {
            message: format!("panicked: {}", text(payload)),
            place: None,
            backtrace: Backtrace::disabled(),
        },
    }
}

fn install_hook() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let place = info.location().map(ToString::to_string);
        let message =
            format!("panicked at {}: {}", place.as_deref().unwrap_or("?"), text(info.payload()));
        let panic = Panic { message, place, backtrace: Backtrace::capture() };
        if GUARDED.get() {
            return OWN_PANIC.set(Some(panic));
        }
        if let Some(name) = system_thread_name() {
            lock(&UNGUARDED).insert(name, (SERIALS.fetch_add(1, Relaxed), panic));
        }
        previous(info);
    }));
}

fn text(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
