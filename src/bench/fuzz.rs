//! The bodies of fuzz targets. They live here so that ordinary tests can run them too.

use std::fmt;

use arbitrary::{Arbitrary, Unstructured};

use super::{Oracle, store};
use crate::puzzle::{Dice, Puzzle, Sample, Scale};
use crate::text;

/// A fuzzer's bytes, decoded by the puzzle's generator. `Debug` gives the case as text, so that is
/// what `cargo fuzz` prints after a crash or a timeout.
///
/// The first byte picks the scale: large if `LARGE` is set, and otherwise one of the others.
pub struct Input<P: Puzzle, const LARGE: bool = false>(pub Sample<P::Case>);

impl<P: Puzzle, const LARGE: bool> Input<P, LARGE> {
    /// Decodes any bytes.
    pub fn decode(bytes: &[u8]) -> Self {
        let mut dice = Dice::new(bytes);
        let scale = match dice.pick(&[Scale::Small, Scale::Medium]) {
            _ if LARGE => Scale::Large,
            scale => scale,
        };
        Self(P::generate(&mut dice, if P::SCALES.contains(&scale) { scale } else { Scale::Small }))
    }

    /// Puts the case through every engine and audit, and panics at a fault.
    pub fn assert_agreement(&self) {
        self.assert(|_| Oracle::<P>::default().judge(&self.0).map(drop));
    }

    /// Panics, with the case as text, if `check` fails.
    pub fn assert<E: fmt::Display>(&self, check: impl FnOnce(&P::Case) -> Result<(), E>) {
        if let Err(why) = check(&self.0.case) {
            panic!("\n{}", store::text(&self.0, &why.to_string()));
        }
    }
}

impl<'a, P: Puzzle, const LARGE: bool> Arbitrary<'a> for Input<P, LARGE> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self::decode(bytes.bytes(bytes.len())?))
    }
}

impl<P: Puzzle, const LARGE: bool> fmt::Debug for Input<P, LARGE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.case)
    }
}

/// Reads the bytes as a user's file, and also as a generated case. Panics if the parser does, or if
/// a case does not read back from its own text.
pub fn assert_round_trip<P: Puzzle>(bytes: &[u8]) {
    let read = text::read(bytes).ok().and_then(|text| store::parse(&text, P::parse).ok());
    let generated = Sample::new("generated", Input::<P>::decode(bytes).0.case);
    for sample in read.into_iter().flatten().chain([generated]) {
        let text = store::text(&sample, "the case does not read back");
        let again = store::parse(&text, P::parse).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let again: Vec<_> = again.into_iter().map(|again| (again.case, again.expected)).collect();
        assert!(again == [(sample.case, sample.expected)], "\n{text}");
    }
}
