//! What the fuzz targets are made of: a case from a fuzzer's bytes, and a way to run a test on it.

use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;

use arbitrary::{Arbitrary, Unstructured};

use super::examination::Examination;
use super::saved::{self, SavedContent, Tuned};
use super::{Dice, Engine, Puzzle, Sample, Scale, samples};
use crate::dice::Origin;
use crate::engine::in_place::{self, abort_on_hang, excerpt};
use crate::engine::{Attempt, BlamedPart, CaseFile, Fault, PassKind, Test, Verdict, watch};

/// The least `cost` of a medium case: the fuzzer runs only one in this many of them. A medium case takes ten to
/// thirty times as long as a small one, so they still get most of the time.
const MEDIUM_COST: u64 = 4;

/// A fuzzer's bytes, decoded by the puzzle's generator. `Debug` gives the case as text, so that is
/// what `cargo fuzz` prints after a crash or a timeout.
///
/// The first byte picks the scale: large if `LARGE` is set, and otherwise small or medium.
pub struct Input<P: Puzzle, const LARGE: bool = false> {
    /// The case, with its tuning.
    pub sample: Sample<P::Case>,
    /// A weight for the case's running time, where an ordinary small case has 1. While it explores, a fuzz target
    /// runs only about one in `cost` of such cases.
    pub cost: u64,
    /// The fuzzer's bytes from which the case was decoded.
    pub bytes: Vec<u8>,
}

/// The body of a fuzz target: a function that calls the steps of an `Examination` on one case.
pub type Steps<P> = fn(&mut Examination<'_, P>) -> Result<(), Fault>;

impl<P: Puzzle, const LARGE: bool> Input<P, LARGE> {
    /// Makes a case by running the puzzle's generator on `bytes`. Any bytes give a valid case.
    pub fn decode(bytes: &[u8]) -> Self {
        let mut dice = Dice::new(bytes);
        let scale = dice.pick(&[Scale::Small, Scale::Medium]);
        let scale = if LARGE { Scale::Large } else { scale };
        let scale = if P::SCALES.contains(&scale) { scale } else { Scale::Small };
        let sample = abort_on_hang(None, || {
            watch::step(BlamedPart::Generator, || P::generate(&mut dice, scale))
        });
        let origin = Origin::Bytes(bytes.get(1..).unwrap_or_default().into());
        Self {
            sample: Sample { origin: Some((origin, scale)), ..sample },
            cost: dice.cost().max(if scale == Scale::Medium { MEDIUM_COST } else { 1 }),
            bytes: bytes.to_vec(),
        }
    }

    /// Runs `steps` on the case. If they find a fault, it panics with the fault and the case's text.
    pub fn assert(&self, steps: Steps<P>) {
        let test = Arc::new(StepsTest(steps));
        if let Some(failure) = in_place::failure_of(&test, self.sample.clone()) {
            panic!("\n{}", excerpt(&saved::write(&self.sample, &failure.fault)));
        }
    }
}

impl<'a, P: Puzzle, const LARGE: bool> Arbitrary<'a> for Input<P, LARGE> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        bytes.bytes(bytes.len()).map(Self::decode)
    }
}

impl<P: Puzzle, const LARGE: bool> fmt::Debug for Input<P, LARGE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&excerpt(&Tuned::of(&self.sample).to_string()))
    }
}

/// A fuzz target's steps as a test, so that a hang is reported with its case.
struct StepsTest<P: Puzzle>(Steps<P>);

impl<P: Puzzle> Test for StepsTest<P> {
    type Case = Sample<P::Case>;
    type Evidence = ();
    type Error = Infallible;

    fn name(&self) -> &'static str {
        P::NAME
    }

    fn run(&self, sample: &Self::Case, _: Attempt<'_>) -> Result<Verdict<()>, Infallible> {
        // A fuzzer keeps no counts of passing cases, so any `PassKind` will do.
        Ok((self.0)(&mut Examination::of(sample)).map(|()| PassKind::Skipped).into())
    }

    fn record(&self, sample: &Self::Case, fault: &Fault) -> CaseFile {
        samples::record::<P>(sample, fault)
    }
}

/// Returns the puzzle's engine that is called `name`. Panics if there is none.
pub fn engine<P: Puzzle>(name: &str) -> Engine<P> {
    let named = P::engines().into_iter().find(|engine| engine.name() == name);
    named.unwrap_or_else(|| panic!("{} has no engine `{name}`", P::NAME))
}

/// Reads the bytes as a user's file, and also as a generated case. Panics if the parser does, or if
/// a case does not read back from its own text.
pub fn assert_round_trip<P: Puzzle>(bytes: &[u8]) {
    let check = || check_file::<P>(bytes).and_then(|()| check_generated::<P>(bytes));
    abort_on_hang(None, || watch::step(BlamedPart::Support("parser"), check))
        .unwrap_or_else(|why| panic!("{why}"));
}

/// Parses `bytes` as a user's file, and checks that each case in it reads back unchanged from its own text. A file
/// that does not parse is no error.
pub(crate) fn check_file<P: Puzzle>(bytes: &[u8]) -> Result<(), String> {
    let samples = saved::read::<P>(bytes).map(SavedContent::into_samples);
    samples.unwrap_or_default().iter().try_for_each(round_trip::<P>)
}

/// Checks that the case that these bytes generate reads back from its own text.
pub(crate) fn check_generated<P: Puzzle>(bytes: &[u8]) -> Result<(), String> {
    round_trip::<P>(&Input::<P>::decode(bytes).sample)
}

fn round_trip<P: Puzzle>(sample: &Sample<P::Case>) -> Result<(), String> {
    let text = saved::write(sample, &"a round trip");
    saved::check_reads_back::<P>(&text, sample).map_err(|why| format!("{why}, for\n{text}"))
}
