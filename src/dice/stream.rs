//! The random numbers behind `generate --seed`, whose output every release must repeat.
//!
//! This is Wang Yi's wyrand. It is written out here because no crate promises its stream.

const INCREMENT: u64 = 0x2D35_8DCC_AA6C_78A5;
const MIXER: u64 = 0x8BB8_4B93_962E_ACC9;

/// The numbers that follow from a seed.
pub(crate) struct Stream(pub u64);

impl Stream {
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(INCREMENT);
        let (high, low) = wide_product(self.0, self.0 ^ MIXER);
        high ^ low
    }

    /// A fair number below `count`, which is not 0, by Lemire's method.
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

/// A hash of two words, for a hash of many.
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    Stream(hash ^ word).word()
}

/// The high and the low word of a product.
fn wide_product(one: u64, other: u64) -> (u64, u64) {
    let product = u128::from(one) * u128::from(other);
    ((product >> 64) as u64, product as u64)
}
