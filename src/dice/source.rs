//! Where dice get their values while a case is drawn, and how values are decoded from a fuzzer's bytes.
//!
//! The decoding functions take `bytes: &mut &[u8]`, and advance that slice past what they have read.

use super::bias::BiasedRng;
use super::choices::{Origin, Replay};

/// The byte that ends a string in a fuzzer's input. UTF-8 never has it.
const END_OF_TEXT: u8 = 0xFF;

#[derive(Debug)]
pub(super) enum ChoiceSource<'a> {
    Seed(BiasedRng),
    /// The part of a fuzzer's input that has not been read yet.
    Bytes(&'a [u8]),
    Replay(Replay),
}

impl<'a> ChoiceSource<'a> {
    pub fn of(origin: &'a Origin) -> Self {
        match origin {
            Origin::Seed(seed) => Self::Seed(BiasedRng::new(*seed)),
            Origin::Swarm(seed) => Self::Seed(BiasedRng::new(*seed).with_favourites()),
            Origin::Bytes(bytes) => Self::Bytes(bytes),
            Origin::Offsets(offsets) => Self::Replay(Replay::Offsets(offsets.to_vec().into())),
            Origin::Values(values) => Self::Replay(Replay::Values(values.to_vec().into())),
            Origin::Edited(choices) => Self::Replay(Replay::by_site(choices)),
        }
    }
}

/// Reads a number from `low` to `high` inclusive, from as few bytes as the range needs. Returns `None` if `bytes`
/// is empty.
///
/// The bytes are a big-endian count, taken modulo the size of the range. It counts up from the value nearest to 0,
/// and wraps from `high` round to `low`. So the bytes of a signed integer give that integer: in `-128..=127`,
/// `0xFF` gives -1.
pub(super) fn read(bytes: &mut &[u8], low: i128, high: i128) -> Option<i128> {
    if bytes.is_empty() {
        return None;
    }
    let needed = (i128::BITS - (high - low).leading_zeros()).div_ceil(8) as usize;
    let append = |number: i128, &byte: &u8| number << 8 | i128::from(byte);
    let count = take(bytes, needed).iter().fold(0, append) % (high - low + 1);
    let upwards = 0.clamp(low, high) + count;
    Some(if upwards <= high { upwards } else { upwards - (high - low + 1) })
}

/// Reads the length of a list from one byte, where 255 stands for the greatest length allowed. The result is at
/// most `most`, and at most the count of bytes that are left, since items with no bytes to read would all be alike.
pub(super) fn length(bytes: &mut &[u8], most: usize) -> usize {
    let wanted = match take(bytes, 1) {
        [u8::MAX] => most,
        length => length.first().map_or(0, |&length| length.into()),
    };
    wanted.min(most).min(bytes.len())
}

/// Reads a UTF-8 string up to the next `END_OF_TEXT` or the end of the input, and cuts it to `most` characters. The
/// string has an end mark in place of a length, so that the fuzzer can insert a word of its dictionary anywhere in
/// it.
pub(super) fn text(bytes: &mut &[u8], most: usize) -> String {
    let end = bytes.iter().position(|&byte| byte == END_OF_TEXT).unwrap_or(bytes.len());
    let text = String::from_utf8_lossy(take(bytes, end));
    take(bytes, 1);
    if text.len() <= most { text.into_owned() } else { text.chars().take(most).collect() }
}

/// Reads one UTF-8 character from `bytes`, which must not be empty. A byte that begins no valid character is read
/// as the code point with the same number, so `0xFF` gives `ÿ`.
pub(super) fn character(bytes: &mut &[u8]) -> char {
    let first_bytes = &bytes[..bytes.len().min(char::MAX.len_utf8())];
    let valid = first_bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    let taken = take(bytes, valid.map_or(1, char::len_utf8));
    valid.unwrap_or_else(|| taken[0].into())
}

/// Takes the next `LENGTH` bytes, padded with zeros if the input ends first.
pub(super) fn array<const LENGTH: usize>(bytes: &mut &[u8]) -> [u8; LENGTH] {
    let (mut array, taken) = ([0; LENGTH], take(bytes, LENGTH));
    array[..taken.len()].copy_from_slice(taken);
    array
}

/// Takes up to `count` bytes off the front.
pub(super) fn take<'a>(bytes: &mut &'a [u8], count: usize) -> &'a [u8] {
    let (taken, rest) = bytes.split_at(count.min(bytes.len()));
    *bytes = rest;
    taken
}
