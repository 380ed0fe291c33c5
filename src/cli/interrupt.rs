//! Ctrl-C as a request to stop with what there is.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

/// A flag that Ctrl-C or `kill` sets from now on, instead of ending the process.
pub(super) fn catch() -> &'static Arc<AtomicBool> {
    static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let stop = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            // Without the handler, the signal just ends the process as usual.
            _ = signal_hook::flag::register(signal, Arc::clone(&stop));
        }
        stop
    });
    &STOP
}
