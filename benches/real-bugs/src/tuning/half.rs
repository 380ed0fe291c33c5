//! half 1.3.1, fixed in 1.4.0: an `f32` halfway between two `f16`s is rounded away from zero, and not to the even one.

use gridproof::puzzle::Dice;
use half::f16;
use hegel::{TestCase, generators as gs};
use proptest::prelude::*;

use crate::bug::Bug;

pub struct Rounding;

impl Bug for Rounding {
    const NAME: &str = "half";
    type Case = f32;

    /// Neither neighbour of the result is nearer, and a tie goes to the even one.
    fn check(&number: &f32) {
        let rounded = f16::from_f32(number);
        if !rounded.is_finite() {
            assert!(number.is_nan() || number.abs() > 65_504.0);
            return;
        }
        let distance = |bits: u16| (f16::from_bits(bits).to_f64() - f64::from(number.abs())).abs();
        let bits = rounded.to_bits() & 0x7fff;
        for neighbour in [bits.checked_sub(1), Some(bits + 1)].into_iter().flatten() {
            assert!(distance(bits) <= distance(neighbour));
            assert!(distance(bits) < distance(neighbour) || bits.is_multiple_of(2));
        }
    }

    fn witness() -> Self::Case {
        2049.0
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        dice.any()
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        any::<f32>()
    }

    fn hegel(tc: TestCase) -> Self::Case {
        tc.draw(gs::floats::<f32>())
    }
}
