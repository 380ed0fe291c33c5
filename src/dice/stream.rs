//! The random numbers behind `generate --seed`, whose output every release must repeat.
//!
//! This is Wang Yi's wyrand. It is written out here because no crate promises its stream.

const INCREMENT: u64 = 0x2D35_8DCC_AA6C_78A5;
const MIXER: u64 = 0x8BB8_4B93_962E_ACC9;

/// A wyrand random number generator. The field is its state, which starts as the seed.
pub(crate) struct Stream(pub u64);

impl Stream {
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(INCREMENT);
        let (high, low) = wide_product(self.0, self.0 ^ MIXER);
        high ^ low
    }

    /// A uniform random number in `0..count`, by Lemire's method. `count` must not be 0.
    pub fn below(&mut self, count: u64) -> u64 {
        let unfair_words = count.wrapping_neg() % count;
        loop {
            let (number, remainder) = wide_product(self.word(), count);
            if remainder >= unfair_words {
                return number;
            }
        }
    }
}

/// Mixes `word` into the running `hash`, and returns the new hash. Fold it over many words to hash them all.
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    Stream(hash ^ word).word()
}

/// The high and the low 64 bits of the 128-bit product, in that order.
fn wide_product(one: u64, other: u64) -> (u64, u64) {
    let product = u128::from(one) * u128::from(other);
    ((product >> 64) as u64, product as u64)
}
