//! ron 0.7.0, fixed in 0.7.1: a tiny positive float is taken for a whole number, and is written with a second decimal
//! point.

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use proptest::prelude::*;
use ron::ser::PrettyConfig;

use crate::bug::Bug;

pub struct Float;

impl Bug for Float {
    const NAME: &str = "ron";
    type Case = f64;

    /// A float is read back as it was written.
    fn check(&number: &f64) {
        let text =
            ron::ser::to_string_pretty(&number, PrettyConfig::new().decimal_floats(true)).unwrap();
        let read: f64 = ron::from_str(&text).unwrap();
        assert!(read == number || read.is_nan() && number.is_nan());
    }

    fn witness() -> Self::Case {
        3e-20
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        dice.any()
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        any::<f64>()
    }

    fn hegel(tc: TestCase) -> Self::Case {
        tc.draw(gs::floats::<f64>())
    }
}
