//! jiff 0.1.26, fixed in 0.1.27: adding a span of whole seconds to a timestamp drops the timestamp's fraction of a
//! second.

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use jiff::{Span, Timestamp};
use proptest::prelude::*;

use crate::bug::Bug;

pub struct Addition;

impl Bug for Addition {
    const NAME: &str = "jiff";
    /// Nanoseconds since 1970, and the seconds to add.
    type Case = (i64, i32);

    fn check(&(nanoseconds, seconds): &Self::Case) {
        let start = Timestamp::from_nanosecond(nanoseconds.into()).unwrap();
        let end = start + Span::new().seconds(seconds);
        assert_eq!(
            end.as_nanosecond(),
            i128::from(nanoseconds) + i128::from(seconds) * 1_000_000_000
        );
    }

    fn witness() -> Self::Case {
        (250, 7)
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        dice.any()
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        any::<(i64, i32)>()
    }

    fn hegel(tc: TestCase) -> Self::Case {
        (tc.draw(gs::integers()), tc.draw(gs::integers()))
    }
}
