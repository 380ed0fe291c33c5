//! The parsers as a [`Puzzle`], so that a file that breaks one is shrunk, saved and replayed as any
//! other case is.

use std::fmt;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};

use crate::bench::fuzz::{Input, check_file, check_generated};
use crate::energy::Energy;
use crate::grid::cuts;
use crate::klingon::{Klingon, Letters};
use crate::puzzle::{Dice, Engine, Puzzle, Sample, Scale};
use crate::text::ParseError;

/// With the bytes outside ASCII, all that an editor might change or a reader mistake.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'"');

/// No bytes make a parser panic, and each case that they give reads back from its own text.
pub(crate) struct Parsers;

/// Any bytes. They display in quotes, percent-encoded.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bytes(pub Vec<u8>);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", percent_encode(&self.0, ESCAPED))
    }
}

/// How a parser fared. Only the audit tells one from another.
pub(crate) struct RoundTrip(Result<(), String>);

impl fmt::Display for RoundTrip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no panic")
    }
}

fn engine(name: &'static str, check: fn(&[u8]) -> Result<(), String>) -> Engine<Parsers> {
    Engine::new(name, move |Bytes(bytes): &Bytes| Some(RoundTrip(check(bytes))))
}

/// The texts of the cases that these bytes generate, and then the bytes. A text that fails is the
/// better regression, since it outlives the generator.
pub(super) fn files(bytes: Vec<u8>) -> Vec<Sample<Bytes>> {
    fn text<P: Puzzle>(bytes: &[u8]) -> Vec<u8> {
        Input::<P>::decode(bytes).0.case.to_string().into_bytes()
    }
    let files = [text::<Energy>(&bytes), text::<Klingon>(&bytes), text::<Letters>(&bytes), bytes];
    files.map(|file| Sample::new("file", Bytes(file))).into()
}

impl Puzzle for Parsers {
    const NAME: &'static str = "parser";

    type Case = Bytes;
    type Answer = RoundTrip;

    fn generate(dice: &mut Dice<'_>, _: Scale) -> Sample<Bytes> {
        let length = dice.roll(0..=20);
        Sample::new("random", Bytes((0..length).map(|_| dice.roll(0..=255) as u8).collect()))
    }

    fn naive(_: &Bytes) -> Option<RoundTrip> {
        Some(RoundTrip(Ok(())))
    }

    fn engines() -> Vec<Engine<Self>> {
        vec![
            engine("energy", check_file::<Energy>),
            engine("klingon", check_file::<Klingon>),
            engine("letters", check_file::<Letters>),
            engine("energy-generated", check_generated::<Energy>),
            engine("klingon-generated", check_generated::<Klingon>),
            engine("letters-generated", check_generated::<Letters>),
        ]
    }

    fn audit(
        _: &Bytes,
        RoundTrip(result): &RoundTrip,
        _: Option<&RoundTrip>,
    ) -> Result<(), String> {
        result.clone()
    }

    fn shrink(Bytes(bytes): &Bytes) -> Vec<Bytes> {
        let cuts = cuts(bytes.len()).chain((0..bytes.len().min(200)).map(|at| at..at + 1));
        cuts.map(|cut| Bytes([&bytes[..cut.start], &bytes[cut.end..]].concat())).collect()
    }

    fn size(Bytes(bytes): &Bytes) -> usize {
        bytes.len()
    }

    fn parse(text: &str) -> Result<Vec<Sample<Bytes>>, ParseError> {
        let inside = text.trim().strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let inside = inside.ok_or_else(|| ParseError::at(text, 0, "write the bytes in quotes"))?;
        Ok(vec![Sample::new("file", Bytes(percent_decode_str(inside).collect()))])
    }
}
