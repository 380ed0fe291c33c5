//! From a fuzzer's crash file to a shrunk finding.

use super::parsers::{self, Parsers};
use crate::bench::draw::GENERATOR;
use crate::bench::fuzz::Input;
use crate::bench::store::{Named, Slot};
use crate::bench::{Campaign, Oracle, Report, saved};
use crate::puzzle::{Puzzle, Sample};

/// Reads bytes as one target does, and puts that case through every check of a saved case. Those
/// include the target's own, so the file that is saved will fail for as long as the fault lasts.
pub(crate) type Reproduce = fn(&Campaign, Vec<u8>) -> Report;

pub(crate) fn as_case<P: Puzzle, const LARGE: bool>(campaign: &Campaign, bytes: Vec<u8>) -> Report {
    reproduce::<P>(campaign, move || vec![Input::<P, LARGE>::decode(&bytes).0])
}

pub(crate) fn as_file(campaign: &Campaign, bytes: Vec<u8>) -> Report {
    reproduce::<Parsers>(campaign, || parsers::files(bytes))
}

/// The last of the decoded cases is the one that the fuzzer ran.
fn reproduce<P: Puzzle>(
    campaign: &Campaign,
    decode: impl FnOnce() -> Vec<Sample<P::Case>> + Send + 'static,
) -> Report {
    let mut in_advance = campaign.findings.as_deref().map(|folder| Slot::new(folder, P::NAME));
    let report = campaign.run_stages(&Oracle::<P>::default(), &|| (), |stages| {
        let samples = stages.call(GENERATOR, decode)?;
        if let (Some(slot), Some(sample)) = (&mut in_advance, samples.last()) {
            // A stack overflow or a segmentation fault will leave no chance to save the case. If
            // the folder is at fault, saving the finding will say so.
            _ = slot.save(saved::write(sample, "this case ended the process"));
        }
        stages.named("crash", Named::all("the crash", samples))
    });
    in_advance.iter_mut().for_each(Slot::clear);
    report
}
