//! The one source of choices for generators, whether a fuzzer or a seed is behind it.

use std::ops::RangeInclusive;

use fastrand::Rng;

/// Choices for a generator, from a seed or from a fuzzer's bytes.
#[derive(Debug)]
pub struct Dice<'a>(Source<'a>);

#[derive(Debug)]
enum Source<'a> {
    Seed(Rng),
    Bytes {
        left: &'a [u8],
        /// A hash of them all.
        lot: u64,
    },
}

impl<'a> Dice<'a> {
    /// Dice that a fuzzer can steer: a roll reads as few bytes as its range needs, and takes a
    /// remainder. When the bytes run out, every roll gives its lowest value.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Source::Bytes { left: bytes, lot: lot(bytes) })
    }

    /// Calls `draw` with fair dice that never run out. The same seed gives the same rolls.
    pub fn seeded<T>(seed: u64, draw: impl FnOnce(&mut Dice<'_>) -> T) -> T {
        draw(&mut Dice(Source::Seed(Rng::with_seed(seed))))
    }

    /// A number in the range. Panics if the range is empty.
    pub fn roll(&mut self, range: RangeInclusive<usize>) -> usize {
        assert!(!range.is_empty(), "cannot roll in the empty range {range:?}");
        let widest = (range.end() - range.start()) as u64;
        let offset = match &mut self.0 {
            Source::Seed(rng) => rng.u64(..=widest),
            Source::Bytes { left, .. } => {
                let needed = (u64::BITS - widest.leading_zeros()).div_ceil(8) as usize;
                let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
                let number = take(left, needed).iter().fold(0, append);
                widest.checked_add(1).map_or(number, |count| number % count)
            }
        };
        range.start() + offset as usize
    }

    /// One of the options. Panics if there is none.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.roll(0..=options.len() - 1)]
    }

    /// True about once in `n` rolls.
    pub fn one_in(&mut self, n: usize) -> bool {
        self.roll(1..=n) == n
    }

    /// Whether to allow a kind of case that takes about `cost` times as long as a usual one.
    ///
    /// A seed allows all. A fuzzer would keep the dear cases, since they run the most code, and then
    /// spend its time on them. So one input in `cost` is allowed, by a lot that it cannot steer.
    pub(crate) fn affords(&self, cost: u64) -> bool {
        match self.0 {
            Source::Seed(_) => true,
            Source::Bytes { lot, .. } => lot <= u64::MAX / cost,
        }
    }

    /// A generator for bulk choices, which would use up a fuzzer's bytes.
    pub(crate) fn rng(&mut self) -> Rng {
        match &mut self.0 {
            Source::Seed(rng) => rng.fork(),
            Source::Bytes { left, .. } => {
                let (mut seed, taken) = ([0; 8], take(left, 8));
                seed[..taken.len()].copy_from_slice(taken);
                Rng::with_seed(u64::from_le_bytes(seed))
            }
        }
    }
}

/// A hash that is the same on every platform, as a stored corpus needs.
fn lot(bytes: &[u8]) -> u64 {
    bytes.iter().fold(u64::MAX, |lot, &byte| Rng::with_seed(lot ^ u64::from(byte)).u64(..))
}

/// Takes up to `count` bytes off the front.
fn take<'a>(bytes: &mut &'a [u8], count: usize) -> &'a [u8] {
    let (taken, rest) = bytes.split_at(count.min(bytes.len()));
    *bytes = rest;
    taken
}
