//! rust_decimal 1.31.0, fixed in 1.32.0: with ten or more decimal places, `is_integer` overlooks the first of them if
//! the rest are zeros.

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use proptest::prelude::*;
use rust_decimal::Decimal;

use crate::bug::Bug;

/// The most decimal places that a `Decimal` can have.
const MAX_SCALE: u32 = 28;

pub struct IsInteger;

impl Bug for IsInteger {
    const NAME: &str = "rust_decimal";
    /// A mantissa, and its decimal places.
    type Case = (i64, u32);

    fn check(&(mantissa, scale): &Self::Case) {
        assert_eq!(
            Decimal::new(mantissa, scale).is_integer(),
            i128::from(mantissa) % 10_i128.pow(scale) == 0
        );
    }

    fn witness() -> Self::Case {
        (37_000_000_000, 10)
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        (dice.any(), dice.number(0..=MAX_SCALE))
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        (any::<i64>(), 0..=MAX_SCALE)
    }

    fn hegel(tc: TestCase) -> Self::Case {
        (tc.draw(gs::integers()), tc.draw(gs::integers().max_value(MAX_SCALE)))
    }
}
