//! num-bigint 0.4.2, fixed in 0.4.3: multiplying long numbers panics if a part of one is all zeros, or if a carry
//! outgrows its buffer.

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::bug::Bug;

const MOST_DIGITS: usize = 200;

pub struct Multiplication;

impl Bug for Multiplication {
    const NAME: &str = "num-bigint";
    /// The digits of two numbers, in base 2^32.
    type Case = (Vec<u32>, Vec<u32>);

    /// The product is right modulo a prime.
    fn check((a, b): &Self::Case) {
        const PRIME: u32 = 1_000_000_007;
        let (a, b) = (BigUint::from_slice(a), BigUint::from_slice(b));
        assert_eq!(&a * &b % PRIME, (a % PRIME) * (b % PRIME) % PRIME);
    }

    fn witness() -> Self::Case {
        let digits = [vec![3], vec![0; 150], vec![5]].concat();
        (digits.clone(), digits)
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        let mut digits = || dice.list(0..=MOST_DIGITS, |dice| dice.any());
        (digits(), digits())
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        let digits = || vec(any::<u32>(), 0..=MOST_DIGITS);
        (digits(), digits())
    }

    fn hegel(tc: TestCase) -> Self::Case {
        let digits = || tc.draw(gs::vecs(gs::integers::<u32>()).max_size(MOST_DIGITS));
        (digits(), digits())
    }
}
