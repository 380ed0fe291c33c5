//! The settings under which a sanitizer's findings become a judge's verdicts. The user's own come after
//! these, and so overrule them.

use std::env;
use std::ffi::OsString;

use super::Variables;

/// Memory that is never freed is no fault in a contest. AddressSanitizer reads this setting too.
const LEAK: &str = "detect_leaks=0";
/// Freed memory that the sanitizer holds back would count against the limit, and its legend would push the
/// report out of the end of stderr.
const ADDRESS: &str = "quarantine_size_mb=16:print_legend=0";
/// Otherwise the program goes on after a report, and may well print the right answer.
const UNDEFINED: &str = "halt_on_error=1";

/// For a program whose answer counts.
pub(crate) fn strict() -> Variables {
    [lenient(), vec![setting("UBSAN_OPTIONS", UNDEFINED)]].concat()
}

/// For a generator, a validator or a checker, which may overflow on purpose, as in a hash.
pub(crate) fn lenient() -> Variables {
    vec![setting("ASAN_OPTIONS", ADDRESS), setting("LSAN_OPTIONS", LEAK)]
}

fn setting(name: &str, ours: &str) -> (OsString, OsString) {
    let mut value = OsString::from(format!("{ours}:"));
    value.extend(env::var_os(name));
    (name.into(), value)
}
