//! time 0.3.9, fixed in 0.3.10: an RFC 3339 offset of less than an hour west of Greenwich is parsed as one to the east.

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use proptest::prelude::*;
use time::format_description::well_known::Rfc3339;
use time::{OffsetDateTime, UtcOffset};

use crate::bug::Bug;

/// The largest offset that RFC 3339 can spell, in minutes.
const FURTHEST: i32 = 23 * 60 + 59;

pub struct Offset;

impl Bug for Offset {
    const NAME: &str = "time";
    /// Nanoseconds since 1970, and an offset in minutes.
    type Case = (i64, i32);

    /// A moment is parsed as it was formatted.
    fn check(&(nanoseconds, minutes): &Self::Case) {
        let offset = UtcOffset::from_whole_seconds(minutes * 60).unwrap();
        let moment = OffsetDateTime::from_unix_timestamp_nanos(nanoseconds.into())
            .unwrap()
            .to_offset(offset);
        let parsed = OffsetDateTime::parse(&moment.format(&Rfc3339).unwrap(), &Rfc3339).unwrap();
        assert_eq!((parsed, parsed.offset()), (moment, offset));
    }

    fn witness() -> Self::Case {
        (0, -25)
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        (dice.any(), dice.number(-FURTHEST..=FURTHEST))
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        (any::<i64>(), -FURTHEST..=FURTHEST)
    }

    fn hegel(tc: TestCase) -> Self::Case {
        (tc.draw(gs::integers()), tc.draw(gs::integers().min_value(-FURTHEST).max_value(FURTHEST)))
    }
}
