//! The bodies of fuzz targets. They live here so that ordinary tests can run them too.

use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;

use super::oracle::Oracle;
use super::saved::{self, Content, Tuned};
use super::{Dice, Puzzle, Sample, Scale, samples};
use crate::dice::Origin;
use crate::engine::in_place::{self, abort_on_hang, excerpt};
use crate::engine::{Agreement, Attempt, Fault, Part, Pass, Record, Test, Verdict, watch, watched};

/// A medium case takes ten to thirty times as long as a small one. If one in this many is run, they
/// still have most of the time.
const MEDIUM_COST: u64 = 4;

/// A fuzzer's bytes, decoded by the puzzle's generator. `Debug` gives the case as text, so that is
/// what `cargo fuzz` prints after a crash or a timeout.
///
/// The first byte picks the scale: large if `LARGE` is set, and otherwise small or medium.
pub struct Input<P: Puzzle, const LARGE: bool = false>(pub Sample<P::Case>);

impl<P: Puzzle, const LARGE: bool> Input<P, LARGE> {
    /// Decodes any bytes.
    pub fn decode(bytes: &[u8]) -> Self {
        Self::with_cost(bytes).0
    }

    /// With about how many times as long as a small one the case takes.
    pub(crate) fn with_cost(bytes: &[u8]) -> (Self, u64) {
        let mut dice = Dice::new(bytes);
        let scale = dice.pick(&[Scale::Small, Scale::Medium]);
        let scale = if LARGE { Scale::Large } else { scale };
        let scale = if P::SCALES.contains(&scale) { scale } else { Scale::Small };
        let sample =
            abort_on_hang(None, || watch::step(Part::Generator, || P::generate(&mut dice, scale)));
        let origin = Origin::Bytes(bytes.get(1..).unwrap_or_default().into());
        let cost = dice.cost().max(if scale == Scale::Medium { MEDIUM_COST } else { 1 });
        (Self(Sample { origin: Some((origin, scale)), ..sample }), cost)
    }

    /// Puts the case through every engine and audit, and panics at a fault.
    pub fn assert_agreement(&self) {
        self.assert_passes(Oracle::<P>::default());
    }

    /// Panics, with the case as text, if `check` fails.
    pub fn assert(&self, check: fn(&P::Case) -> Result<(), String>) {
        self.assert_passes(Check::<P>(check));
    }

    fn assert_passes(&self, test: impl Test<Case = Sample<P::Case>, Error = Infallible>) {
        if let Some(failure) = in_place::failure_of(&Arc::new(test), self.0.clone()) {
            panic!("\n{}", excerpt(&saved::write(&self.0, &failure.fault)));
        }
    }
}

/// One check of a case, which says what it finds wrong.
struct Check<P: Puzzle>(fn(&P::Case) -> Result<(), String>);

impl<P: Puzzle> Test for Check<P> {
    type Case = Sample<P::Case>;
    type Evidence = ();
    type Error = Infallible;

    fn name(&self) -> &'static str {
        P::NAME
    }

    fn run(&self, sample: &Self::Case, _: Attempt<'_>) -> Result<Verdict<()>, Infallible> {
        let part = Part::Solver("the check");
        let checked =
            watched(part, || (self.0)(&sample.case).map_err(|why| Fault::wrong(part, why)));
        Ok(checked.flatten().map(|()| Pass::Agreed(Agreement::on(sample.label))).into())
    }

    fn record(&self, sample: &Self::Case, fault: &Fault) -> Record {
        samples::record::<P>(sample, fault)
    }
}

impl<P: Puzzle, const LARGE: bool> fmt::Debug for Input<P, LARGE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&excerpt(&Tuned::of(&self.0).to_string()))
    }
}

/// Reads the bytes as a user's file, and also as a generated case. Panics if the parser does, or if
/// a case does not read back from its own text.
pub fn assert_round_trip<P: Puzzle>(bytes: &[u8]) {
    let check = || check_file::<P>(bytes).and_then(|()| check_generated::<P>(bytes));
    abort_on_hang(None, || watch::step(Part::Support("parser"), check))
        .unwrap_or_else(|why| panic!("{why}"));
}

/// Checks that each case in a user's file reads back from its own text. The file may be refused.
pub(crate) fn check_file<P: Puzzle>(bytes: &[u8]) -> Result<(), String> {
    let samples = saved::read::<P>(bytes).map(Content::into_samples);
    samples.unwrap_or_default().iter().try_for_each(round_trip::<P>)
}

/// Checks that the case that these bytes generate reads back from its own text.
pub(crate) fn check_generated<P: Puzzle>(bytes: &[u8]) -> Result<(), String> {
    round_trip::<P>(&Input::<P>::decode(bytes).0)
}

fn round_trip<P: Puzzle>(sample: &Sample<P::Case>) -> Result<(), String> {
    let text = saved::write(sample, &"a round trip");
    saved::check_reads_back::<P>(&text, sample).map_err(|why| format!("{why}, for\n{text}"))
}
