//! The environment variables that make a sanitizer's reports come out as a judge's verdicts. Any options that the
//! user has set in the same variables are put after these, and so overrule them.

use std::env;
use std::ffi::OsString;

use super::EnvVars;

/// Options for LeakSanitizer, which AddressSanitizer reads too. Memory that is never freed is no fault in a contest.
const LEAK: &str = "detect_leaks=0";
/// Options for AddressSanitizer. The quarantine of freed memory is kept small, since it counts against the memory
/// limit. The legend is left out, since it would push the report out of the part of stderr that is kept.
const ADDRESS: &str = "quarantine_size_mb=16:print_legend=0";
/// Options for UndefinedBehaviorSanitizer. Unless it is halted, a program goes on after a report, and may well print
/// the right answer.
const UNDEFINED: &str = "halt_on_error=1";

/// Returns the variables for a solution or a naive program, whose answer counts. Undefined behaviour halts it.
pub(crate) fn strict() -> EnvVars {
    [lenient(), vec![setting("UBSAN_OPTIONS", UNDEFINED)]].concat()
}

/// Returns the variables for a generator, a validator, a checker or an interactor. Undefined behaviour does not halt
/// these, since they may overflow on purpose, as in a hash.
pub(crate) fn lenient() -> EnvVars {
    vec![setting("ASAN_OPTIONS", ADDRESS), setting("LSAN_OPTIONS", LEAK)]
}

fn setting(name: &str, ours: &str) -> (OsString, OsString) {
    let mut value = OsString::from(format!("{ours}:"));
    value.extend(env::var_os(name));
    (name.into(), value)
}
