//! What is behind the dice.

use super::aim::Aim;
use super::choices::{Origin, Replay};

/// The byte that ends a string in a fuzzer's input. UTF-8 never has it.
const END_OF_TEXT: u8 = 0xFF;

#[derive(Debug)]
pub(super) enum Source<'a> {
    Seed(Aim),
    /// A fuzzer's.
    Bytes(&'a [u8]),
    Replay(Replay),
}

impl<'a> Source<'a> {
    pub fn of(origin: &'a Origin) -> Self {
        match origin {
            Origin::Seed(seed) => Self::Seed(Aim::new(*seed)),
            Origin::Swarm(seed) => Self::Seed(Aim::new(*seed).with_favourites()),
            Origin::Bytes(bytes) => Self::Bytes(bytes),
            Origin::Offsets(offsets) => Self::Replay(Replay::Offsets(offsets.to_vec().into())),
            Origin::Values(values) => Self::Replay(Replay::Values(values.to_vec().into())),
            Origin::Edited(choices) => Self::Replay(Replay::by_site(choices)),
        }
    }
}

/// A number from `low` to `high`, from as few bytes as that needs. They count up from the simplest, and
/// then on from the lowest, so that the bytes of a signed integer give that integer.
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

/// The length of a list, from one byte. It is at most the count of bytes that are left, since items that
/// have none would all be alike. The highest byte stands for all of those.
pub(super) fn length(bytes: &mut &[u8], most: usize) -> usize {
    let wanted = match take(bytes, 1) {
        [u8::MAX] => most,
        length => length.first().map_or(0, |&length| length.into()),
    };
    wanted.min(most).min(bytes.len())
}

/// A string of at most so many characters, in UTF-8. It has an end mark and no length, so that the fuzzer can
/// put a word of its dictionary anywhere in it.
pub(super) fn text(bytes: &mut &[u8], most: usize) -> String {
    let end = bytes.iter().position(|&byte| byte == END_OF_TEXT).unwrap_or(bytes.len());
    let text = String::from_utf8_lossy(take(bytes, end));
    take(bytes, 1);
    if text.len() <= most { text.into_owned() } else { text.chars().take(most).collect() }
}

/// A character in UTF-8. A byte that begins none stands for the character with its number.
pub(super) fn character(bytes: &mut &[u8]) -> char {
    let first_bytes = &bytes[..bytes.len().min(char::MAX.len_utf8())];
    let valid = first_bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    let taken = take(bytes, valid.map_or(1, char::len_utf8));
    valid.unwrap_or_else(|| taken[0].into())
}

/// The next bytes, with zeros for any that are missing.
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
