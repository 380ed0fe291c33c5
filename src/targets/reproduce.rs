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

/// Reads bytes as one target does, and puts that case through every check of a saved case. Those
/// include the target's own, so the file that is saved will fail for as long as the fault lasts.
pub(crate) type Reproduce = fn(&Runner<'_>, Vec<u8>) -> Report;

pub(crate) fn as_case<P: Puzzle, const LARGE: bool>(runner: &Runner<'_>, bytes: Vec<u8>) -> Report {
    reproduce(runner, Oracle::<P>::default(), move || {
        vec![Input::<P, LARGE>::decode(&bytes).sample]
    })
}

/// The texts of the cases that the bytes generate come before the bytes. A text that fails is the
/// better regression, since it outlives the generator.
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

/// The report of the first decoded case that fails, or else of the last. Any of them may end the process.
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
