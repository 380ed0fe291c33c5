//! Builds a generator so that its random choices can be recorded, edited and made again.
//!
//! A generator in Python runs under `recorder.py`, and one in C++ has `recorder.hpp` put before its source. Both
//! recorders are told what to do by two environment variables:
//!
//! - [`SEED_VARIABLE`] has the case's seed. It stands in for the system's randomness and, in C++, for the clock.
//! - [`FILE_VARIABLE`], if it is set, names a file. That holds [`FRESH`], or a line `site offset` for each choice
//!   to serve. The recorder replaces it with the choices that were made, each as `site offset lowest highest`.
//!
//! [`Choice`](crate::dice::Choice) says what those numbers are. Fresh choices are the generator's own, so one
//! that seeds from its argument gives the same input here as it does in a shell.

use super::native::{link, whole};
use super::{BuildError, BuildJob, BuiltForms};
use crate::judge::process::{CommandLine, words};

pub(in crate::judge) const SEED_VARIABLE: &str = "GRIDPROOF_CASE_SEED";
pub(in crate::judge) const FILE_VARIABLE: &str = "GRIDPROOF_CHOICES";
/// The content of the choices file that tells a recorder to let the generator make its own choices, and record them.
pub(in crate::judge) const FRESH: &str = "fresh";

/// The signatures of the methods that all the draws of testlib's `rnd` come from. Each is paired with a new body,
/// which records the draw and calls the original method as `own_next`.
const TESTLIB_DRAWS: [(&str, &str); 3] = [
    ("int next(int n)", "gridproof::choose(seed, 0, n - 1, [&] { return own_next(n); })"),
    (
        "long long next(long long n)",
        "gridproof::choose(seed, 0LL, n - 1, [&] { return own_next(n); })",
    ),
    ("double next()", "gridproof::fraction(seed, [&] { return own_next(); })"),
];

/// Writes the Python recorder to the build folder, and returns the arguments to put between the interpreter and the
/// generator's path, so that the generator runs under the recorder.
pub(super) fn for_python(job: &BuildJob<'_>) -> Result<CommandLine, BuildError> {
    Ok(words![job.write("gridproof_recorder.py", include_str!("recorder.py"))?])
}

/// Builds a C++ generator with the recorder. If that does not compile, tries a recorder whose random numbers keep
/// their plain integer types (`GRIDPROOF_PLAIN_WORDS`), and failing that builds with no recorder.
pub(super) fn build_cpp(job: &BuildJob<'_>, tool: &CommandLine) -> Result<BuiltForms, BuildError> {
    match with_header(job, tool, &[]) {
        Err(BuildError::Refused(_)) => {}
        built => return built,
    }
    let plain = whole(job, tool, &[])?;
    match with_header(job, tool, &["-DGRIDPROOF_PLAIN_WORDS"]) {
        Err(BuildError::Refused(_)) => Ok(plain),
        built => built,
    }
}

fn with_header(
    job: &BuildJob<'_>,
    tool: &CommandLine,
    macros: &[&str],
) -> Result<BuiltForms, BuildError> {
    let header = job.write("gridproof_recorder.hpp", include_str!("recorder.hpp"))?;
    let mut inputs = words!["-include", header, job.source];
    inputs.extend(macros.iter().map(Into::into));
    if job.text.contains("registerGen") {
        inputs = with_testlib_recorded(job, tool, inputs)?;
    }
    Ok(BuiltForms::One(job.whole(tool, link(job, tool, &inputs, "recorded")?)))
}

/// Preprocesses a testlib generator, wraps the methods of `TESTLIB_DRAWS` in the resulting text, and returns that
/// file as the compiler's input. The text is edited because no macro can reach into testlib's class.
fn with_testlib_recorded(
    job: &BuildJob<'_>,
    tool: &CommandLine,
    inputs: CommandLine,
) -> Result<CommandLine, BuildError> {
    let file = job.folder.join("expanded.cpp");
    job.compile(&[tool.clone(), inputs, words!["-DGRIDPROOF_TESTLIB", "-E", "-o", file]].concat())?;
    // Text that is not UTF-8 is refused, since a lossy conversion would change the program.
    let mut text =
        std::fs::read_to_string(file).map_err(|error| BuildError::Refused(error.to_string()))?;
    for (method, body) in TESTLIB_DRAWS {
        let renamed = method.replace("next", "own_next");
        text = text.replacen(method, &format!("{method} {{ return {body}; }} {renamed}"), 1);
    }
    Ok(words![job.write("wrapped.cpp", &text)?])
}
