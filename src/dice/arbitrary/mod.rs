//! Draws a type that implements `Arbitrary`, by making the bytes that it reads out of choices.
//!
//! The choices have one of two forms. In the first, which a fuzzer's input has, the first choice is a count of raw
//! bytes, and those bytes follow. In the second, the first choice is −1, and a list of *pieces* follows, each of
//! some bytes and perhaps a string. Seeded dice begin a new piece with each item of a collection, at each enum
//! variant and after each string. So a shrinker that drops a piece drops an item, and a string shrinks as any other
//! does.
//!
//! Read this file first, then `prober.rs`, which observes how a type reads its bytes, and then `layout.rs`, which
//! uses that to write the pieces.

mod layout;
mod prober;

use std::iter::once;

use arbitrary::{Arbitrary, Unstructured};

use self::layout::{FillError, Piece};
use self::prober::Prober;
use super::bias::BiasedRng;
use super::source::{self, ChoiceSource};
use super::{Dice, text};

const MOST_RAW_BYTES: usize = 256;
const BY_PIECES: i128 = -1;
/// The limit both on the count of pieces and on the count of bytes in one piece.
const MOST: i128 = 1 << 16;
/// How many times seeded dice try to make bytes that the type accepts. For a type that accepts one attempt in ten,
/// all the attempts fail about once in a billion cases.
const ATTEMPTS: usize = 200;
/// When the type refuses a list of pieces, random raw bytes are tried in its place one time in this many.
const RAW_RARITY: u8 = 8;

impl Dice<'_> {
    /// A value of a type that derives or implements `Arbitrary`.
    ///
    /// A seed draws the value's numbers and strings as [`any`](Self::any) does. They also shrink as those of `any`
    /// do, provided that the case's text shows them. If the type refuses the bytes that were drawn, it is given
    /// ever shorter prefixes of them. Panics if it refuses even the empty input.
    #[track_caller]
    pub fn arbitrary<T: for<'bytes> Arbitrary<'bytes>>(&mut self) -> T {
        let bytes = self.inside(self.site(), |dice| dice.bytes_for(Prober::of::<T>()));
        let value = |count: usize| T::arbitrary(&mut Unstructured::new(&bytes[..count])).ok();
        (0..=bytes.len()).rev().find_map(value).expect("the type's `Arbitrary` refuses every input")
    }

    fn bytes_for(&mut self, prober: Prober) -> Vec<u8> {
        self.plan(|bias| biased(bias, &prober));
        let read = |left: &mut &[u8]| {
            let count = source::length(left, MOST_RAW_BYTES);
            source::take(left, count).to_vec()
        };
        if let Some(bytes) = self.fuzzed(read, counted) {
            return bytes;
        }
        let is_fuzzed = matches!(self.source, ChoiceSource::Bytes { .. });
        match self.follow(if is_fuzzed { 0 } else { BY_PIECES }, MOST_RAW_BYTES as i128) {
            BY_PIECES => {
                let pieces: Vec<Piece> = (0..self.follow(0, MOST)).map(|_| self.piece()).collect();
                assemble(&pieces, prober)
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

/// Joins `pieces` into the bytes that the type of `prober` will read. A piece's string is left out if the type
/// expects no string there, as can happen after a shrinker's edit, since its bytes would be read as numbers.
fn assemble(pieces: &[Piece], mut prober: Prober) -> Vec<u8> {
    for Piece { bytes, text } in pieces {
        prober.front.extend_from_slice(bytes);
        if let Some(text) = text.as_ref().filter(|_| prober.is_text_after(0)) {
            prober.push_text(text);
        }
    }
    prober.finish()
}

/// Picks the choices of one value for seeded dice: pieces if the type accepts them, or else raw bytes that it
/// accepts. If all `ATTEMPTS` fail, returns the choices for no bytes at all.
fn biased(bias: &mut BiasedRng, prober: &Prober) -> Vec<i128> {
    let attempt = |_: usize| match layout::fill(bias, prober.clone()) {
        Ok(pieces) => Some(choices_of(pieces)),
        Err(FillError::Refused) if bias.rng.u8(..RAW_RARITY) > 0 => None,
        Err(FillError::Refused | FillError::ReadsOtherwise) => {
            let bytes = Some(raw(bias)).filter(|bytes| prober.accepts(bytes))?;
            Some(counted(bytes))
        }
    };
    (0..ATTEMPTS).find_map(attempt).unwrap_or(vec![0])
}

/// The choices that stand for raw `bytes`: their count, and then each byte.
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

fn raw(bias: &mut BiasedRng) -> Vec<u8> {
    // Masking to two bits makes equal values likely. Mostly odd bytes make long collections, since `Arbitrary` adds
    // items for as long as the flag byte that it reads is odd.
    let (mask, odd_share) = (bias.pick(&[0b11, u8::MAX]), bias.pick(&[0.0, 0.875]));
    let count = bias.rng.usize(..=MOST_RAW_BYTES);
    (0..count).map(|_| bias.rng.u8(..) & mask | u8::from(bias.chance(odd_share))).collect()
}
