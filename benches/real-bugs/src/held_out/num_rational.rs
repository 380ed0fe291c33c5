//! num-rational 0.2.3, fixed in 0.2.4: `checked_div` panics on zero over zero, and on some numerators of `i32::MIN`.
//!
//! The check also finds a true bug that 0.2.4 still has: zero over a numerator of `i32::MIN` overflows.

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use num_rational::Ratio;
use num_traits::CheckedDiv;
use proptest::prelude::*;

use crate::bug::Bug;

pub struct CheckedDivision;

impl Bug for CheckedDivision {
    const NAME: &str = "num-rational";
    /// Two fractions, each with a positive denominator.
    type Case = [(i32, i32); 2];

    /// Division may decline, but any quotient that it gives is right.
    fn check(&[(a, b), (c, d)]: &Self::Case) {
        if let Some(quotient) = Ratio::new(a, b).checked_div(&Ratio::new(c, d)) {
            let [a, b, c, d, numerator, denominator] =
                [a, b, c, d, *quotient.numer(), *quotient.denom()].map(i128::from);
            assert_eq!(numerator * b * c, denominator * a * d);
        }
    }

    fn witness() -> Self::Case {
        [(0, 3), (0, 5)]
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        let mut fraction = || (dice.any(), dice.number(1..=i32::MAX));
        [fraction(), fraction()]
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        let fraction = || (any::<i32>(), 1..=i32::MAX);
        [fraction(), fraction()]
    }

    fn hegel(tc: TestCase) -> Self::Case {
        let fraction = || (tc.draw(gs::integers()), tc.draw(gs::integers().min_value(1)));
        [fraction(), fraction()]
    }
}
