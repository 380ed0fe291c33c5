//! From a fuzzer's crash file to a shrunk finding.

use std::iter::once_with;
use std::sync::{Arc, Mutex};

use super::parsers;
use crate::bench::fuzz::Input;
use crate::bench::runner::{AnyCase, Runner, Source, listed};
use crate::bench::store::Slot;
use crate::bench::{Fault, Oracle, Report};
use crate::energy::Energy;
use crate::klingon::{Klingon, Letters};
use crate::lock::lock;
use crate::puzzle::Puzzle;

/// Reads bytes as one target does, and puts that case through every check of a saved case. Those
/// include the target's own, so the file that is saved will fail for as long as the fault lasts.
pub(crate) type Reproduce = fn(&Runner<'_>, Vec<u8>) -> Report;

pub(crate) fn as_case<P: Puzzle, const LARGE: bool>(runner: &Runner<'_>, bytes: Vec<u8>) -> Report {
    let tester = Oracle::<P>::default().tester();
    let binder = tester.clone();
    let decode = move || vec![binder.bind(Input::<P, LARGE>::decode(&bytes).0)];
    reproduce(runner, P::NAME, Box::new(decode), &|source| tester.adopting(source))
}

/// The texts of the cases that the bytes generate come before the bytes. A text that fails is the
/// better regression, since it outlives the generator.
pub(crate) fn as_file(runner: &Runner<'_>, bytes: Vec<u8>) -> Report {
    fn text<P: Puzzle>(bytes: &[u8]) -> Vec<u8> {
        Input::<P>::decode(bytes).0.case.to_string().into_bytes()
    }
    let decode = || {
        let files =
            [text::<Energy>(&bytes), text::<Klingon>(&bytes), text::<Letters>(&bytes), bytes];
        files.map(parsers::case).into()
    };
    reproduce(runner, parsers::NAME, Box::new(decode), &|source| source)
}

/// The last of the decoded cases is the one that the fuzzer ran. It is saved before it is tried, since a
/// stack overflow or a segmentation fault will leave no chance to.
fn reproduce(
    runner: &Runner<'_>,
    name: &'static str,
    decode: Box<dyn FnOnce() -> Vec<AnyCase> + Send>,
    adopting: &dyn Fn(Source) -> Source,
) -> Report {
    let in_advance = Arc::new(Mutex::new(runner.slot(name)));
    let slot = Arc::clone(&in_advance);
    let save = move |cases: &Vec<AnyCase>| {
        if let (Some(slot), Some(case)) = (&mut *lock(&slot), cases.last()) {
            // If the folder is at fault, saving the finding will say so.
            _ = slot.save(&case.record(&Fault::crash()).bytes);
        }
    };
    let cases = once_with(decode).inspect(save).flatten();
    let report = runner.run(name, vec![adopting(Source::all("crash", listed(cases)))]);
    lock(&in_advance).iter_mut().for_each(Slot::clear);
    report
}
