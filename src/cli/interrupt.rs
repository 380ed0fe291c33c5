//! Makes Ctrl-C a request to stop early and report the results so far, in place of ending the process.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::engine::Conclusion;
use crate::puzzle::Sample;

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Installs handlers for SIGINT (Ctrl-C) and SIGTERM (`kill`), once, and returns the stop flag. After this call
/// those signals set the flag instead of ending the process.
pub(super) fn catch() -> &'static Arc<AtomicBool> {
    static HANDLERS: Once = Once::new();
    HANDLERS.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            // A failure is ignored: without the handler, the signal just ends the process as usual.
            _ = signal_hook::flag::register(signal, Arc::clone(&STOP));
        }
    });
    &STOP
}

pub(super) fn is_stopped() -> bool {
    STOP.load(Relaxed)
}

/// Calls `work` with the index of each case and the case, and returns the worst conclusion. After a stop signal
/// no further case is begun, and leaving cases out makes the result at best `Inconclusive`.
pub(super) fn each_until_stopped<C>(
    cases: &[Sample<C>],
    work: impl Fn(usize, &Sample<C>) -> Result<Conclusion>,
) -> Result<Conclusion> {
    let mut worst = Conclusion::Passed;
    for (index, case) in cases.iter().enumerate() {
        if is_stopped() {
            let (left, all) = (cases.len() - index, cases.len());
            note!("stopped before {}; {left} of {all} cases are not solved", case.name);
            return Ok(worst.max(Conclusion::Inconclusive));
        }
        worst = worst.max(work(index, case)?);
    }
    Ok(worst)
}

/// Like `catch`, but SIGHUP (the terminal has closed) and SIGQUIT (`Ctrl-\`) also set the stop flag, unless the
/// process ignores them. This is for work that must clean up before the process ends.
pub(super) fn catch_all() {
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT] {
        if !is_ignored(signal) {
            _ = signal_hook::flag::register(signal, Arc::clone(catch()));
        }
    }
    catch();
}

/// Whether this process ignores `signal`, as it does SIGHUP under `nohup`. It is false where
/// `/proc/self/status` cannot be read.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
