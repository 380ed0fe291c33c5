//! quoted_printable 0.4.5, fixed in 0.4.6: a space or tab at the end of a line is not escaped, so decoding loses it.
//!
//! The check also finds another true bug, fixed in 0.4.7: decoding drops a final CRLF.

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use proptest::prelude::*;
use quoted_printable::ParseMode;

use crate::bug::Bug;

pub struct RoundTrip;

impl Bug for RoundTrip {
    const NAME: &str = "quoted_printable";
    type Case = Vec<u8>;

    fn check(bytes: &Vec<u8>) {
        let encoded = quoted_printable::encode(bytes);
        assert_eq!(&quoted_printable::decode(encoded, ParseMode::Strict).unwrap(), bytes);
    }

    fn witness() -> Self::Case {
        b"Dear Ann, ".to_vec()
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        dice.any()
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        any::<Vec<u8>>()
    }

    fn hegel(tc: TestCase) -> Self::Case {
        tc.draw(gs::binary())
    }
}
