//! The bytes for a type that implements `Arbitrary`, as choices.
//!
//! The first choice is a count of raw bytes, which follow. A fuzzer's input has that form. Or it is −1,
//! and a list of *pieces* follows. A seed begins a piece with each item of a collection, at each variant
//! and after each string, so to drop a piece is to drop an item, and a string shrinks as any other does.

mod layout;
mod reader;

use std::iter::once;

use arbitrary::{Arbitrary, Unstructured};

use self::layout::{Miss, Piece};
use self::reader::Reader;
use super::aim::Aim;
use super::source::{self, Source};
use super::{Dice, text};

const MOST_RAW_BYTES: usize = 256;
const BY_PIECES: i128 = -1;
/// The most pieces, and the most bytes in one.
const MOST: i128 = 1 << 16;
/// How often a seed tries for bytes that the type accepts. One that takes a tenth of them is then refused
/// all once in a billion cases.
const ATTEMPTS: usize = 200;
/// After one refusal in this many, raw bytes get a turn.
const RAW_RARITY: u8 = 8;

impl Dice<'_> {
    /// A value of a type that derives or implements `Arbitrary`.
    ///
    /// A seed draws its numbers and strings as [`any`](Self::any) does. They shrink in the same way
    /// if the case's text shows them. If the type refuses its bytes it is given fewer, and if it
    /// refuses even none, this panics.
    #[track_caller]
    pub fn arbitrary<T: for<'bytes> Arbitrary<'bytes>>(&mut self) -> T {
        let bytes = self.inside(self.site(), |dice| dice.bytes_for(Reader::of::<T>()));
        let value = |count: usize| T::arbitrary(&mut Unstructured::new(&bytes[..count])).ok();
        (0..=bytes.len()).rev().find_map(value).expect("the type's `Arbitrary` refuses every input")
    }

    fn bytes_for(&mut self, reader: Reader) -> Vec<u8> {
        self.plan(|aim| aimed(aim, &reader));
        let read = |left: &mut &[u8]| {
            let count = source::length(left, MOST_RAW_BYTES);
            source::take(left, count).to_vec()
        };
        if let Some(bytes) = self.fuzzed(read, counted) {
            return bytes;
        }
        let is_fuzzed = matches!(self.source, Source::Bytes { .. });
        match self.follow(if is_fuzzed { 0 } else { BY_PIECES }, MOST_RAW_BYTES as i128) {
            BY_PIECES => {
                let pieces: Vec<Piece> = (0..self.follow(0, MOST)).map(|_| self.piece()).collect();
                assemble(&pieces, reader)
            }
            count => (0..count).map(|_| self.byte()).collect(),
        }
    }

    fn piece(&mut self) -> Piece {
        let bytes = (0..self.follow(0, MOST)).map(|_| self.byte()).collect();
        Piece { bytes, text: (self.follow(0, 1) == 1).then(|| self.any()) }
    }

    fn byte(&mut self) -> u8 {
        let byte = self.follow(0, u8::MAX.into()) as u8;
        self.write(|entries| {
            entries.choices.last_mut().into_iter().for_each(|it| it.is_byte = true)
        });
        byte
    }
}

/// A string that an edit has moved from its place is left out, or it would be read as numbers.
fn assemble(pieces: &[Piece], mut reader: Reader) -> Vec<u8> {
    for Piece { bytes, text } in pieces {
        reader.front.extend_from_slice(bytes);
        if let Some(text) = text.as_ref().filter(|_| reader.is_text_after(0)) {
            reader.push_text(text);
        }
    }
    reader.finish()
}

/// Pieces, or raw bytes for a type that takes none.
fn aimed(aim: &mut Aim, reader: &Reader) -> Vec<i128> {
    let attempt = |_: usize| match layout::fill(aim, reader.clone()) {
        Ok(pieces) => Some(choices_of(pieces)),
        Err(Miss::Refused) if aim.rng.u8(..RAW_RARITY) > 0 => None,
        Err(Miss::Refused | Miss::ReadsOtherwise) => {
            let bytes = Some(raw(aim)).filter(|bytes| reader.accepts(bytes))?;
            Some(counted(bytes))
        }
    };
    (0..ATTEMPTS).find_map(attempt).unwrap_or(vec![0])
}

/// The choices for raw bytes.
fn counted(bytes: Vec<u8>) -> Vec<i128> {
    once(bytes.len() as i128).chain(bytes.into_iter().map(i128::from)).collect()
}

fn choices_of(pieces: Vec<Piece>) -> Vec<i128> {
    let mut choices = vec![BY_PIECES, pieces.len() as i128];
    for Piece { bytes, text } in pieces {
        choices.push(bytes.len() as i128);
        choices.extend(bytes.into_iter().map(i128::from));
        choices.push(text.is_some().into());
        choices.extend(text.iter().flat_map(|text| text::choices_of(text)));
    }
    choices
}

fn raw(aim: &mut Aim) -> Vec<u8> {
    // Low bytes make equal values likely, and a collection goes on while it reads an odd one.
    let (mask, odd_share) = (aim.pick(&[0b11, u8::MAX]), aim.pick(&[0.0, 0.875]));
    let count = aim.rng.usize(..=MOST_RAW_BYTES);
    (0..count).map(|_| aim.rng.u8(..) & mask | u8::from(aim.chance(odd_share))).collect()
}
