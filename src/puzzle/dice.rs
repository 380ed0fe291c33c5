//! The one source of choices for generators, whether a fuzzer or a seed is behind it.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;

/// Choices decoded from bytes. When the bytes run out, every roll gives its lowest value.
#[derive(Debug)]
pub struct Dice<'a>(Unstructured<'a>);

impl<'a> Dice<'a> {
    /// Dice that read these bytes.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Unstructured::new(bytes))
    }

    /// Calls `draw` with dice whose bytes come from a seed.
    pub fn seeded<T>(seed: u64, draw: impl FnOnce(&mut Dice<'_>) -> T) -> T {
        let mut bytes = [0; 512];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        draw(&mut Dice::new(&bytes))
    }

    /// A number in the range. Panics if the range is empty.
    pub fn roll(&mut self, range: RangeInclusive<usize>) -> usize {
        let lowest = *range.start();
        self.0.int_in_range(range).unwrap_or(lowest)
    }

    /// One of the options. Panics if there is none.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.roll(0..=options.len() - 1)]
    }

    /// True about once in `n` rolls.
    pub fn one_in(&mut self, n: usize) -> bool {
        self.roll(1..=n) == n
    }

    /// A generator for bulk choices, which would use up the bytes.
    pub(crate) fn rng(&mut self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.0.arbitrary().unwrap_or_default())
    }
}
