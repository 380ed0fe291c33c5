//! From a fuzzer's crash file to a shrunk finding.

use std::convert::Infallible;
use std::sync::Arc;

use super::parsers::{Bytes, Parsers};
use crate::energy::Energy;
use crate::engine::{Report, Runner, Test};
use crate::klingon::{Klingon, Letters};
use crate::puzzle::fuzz::Input;
use crate::puzzle::oracle::Oracle;
use crate::puzzle::{Puzzle, Sample};

/// A function that decodes a crash file's bytes as one fuzz target does, and puts the case through every check
/// that a saved case gets. Those include the target's own check, so the finding that is saved will fail for as
/// long as the bug lasts.
pub(crate) type Reproduce = fn(&Runner<'_>, Vec<u8>) -> Report;

pub(crate) fn as_case<P: Puzzle, const LARGE: bool>(runner: &Runner<'_>, bytes: Vec<u8>) -> Report {
    reproduce(runner, Oracle::<P>::default(), move || {
        vec![Input::<P, LARGE>::decode(&bytes).sample]
    })
}

/// Reproduces a crash of a parser's fuzz target. It first tests the parsers on the text of the case that
/// `bytes` generate for each puzzle, and then on `bytes` themselves. A failing text is the better regression,
/// since it still fails after the generator changes.
pub(crate) fn as_file(runner: &Runner<'_>, bytes: Vec<u8>) -> Report {
    fn text<P: Puzzle>(bytes: &[u8]) -> Vec<u8> {
        Input::<P>::decode(bytes).sample.case.to_string().into_bytes()
    }
    reproduce(runner, Parsers, || {
        let files =
            [text::<Energy>(&bytes), text::<Klingon>(&bytes), text::<Letters>(&bytes), bytes];
        files.map(|file| Sample::new("file", Bytes(file))).into()
    })
}

/// Runs `test` on each case that `decode` returns. Returns the report of the first case that fails, or else of
/// the last. A case may crash the whole process, so each is saved before it is run.
fn reproduce<T: Test<Case: Clone, Error = Infallible>>(
    runner: &Runner<'_>,
    test: T,
    decode: impl FnOnce() -> Vec<T::Case> + Send + 'static,
) -> Report {
    let cases = match runner.draw(test.name(), decode) {
        Ok(cases) => cases,
        Err(report) => return *report,
    };
    let (test, mut last) = (Arc::new(test), None);
    for case in cases {
        let Ok(outcome) = runner.run_with_care(&test, case, &|_| ());
        if last.insert(outcome.report).finding.is_some() {
            break;
        }
    }
    last.expect("bytes give at least one case")
}
