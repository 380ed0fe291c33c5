//! textwrap 0.14.0, fixed in 0.14.2: wrapping a line that has both an escape sequence and characters of several bytes
//! can slice inside a character, and panic.

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use proptest::prelude::*;

use crate::bug::Bug;

const WIDEST: usize = 80;

pub struct Wrap;

impl Bug for Wrap {
    const NAME: &str = "textwrap";
    /// A text, and the width of a line.
    type Case = (String, usize);

    /// Wrapping changes nothing but white space.
    fn check((text, width): &Self::Case) {
        let ink = |text: &str| text.replace(char::is_whitespace, "");
        assert_eq!(ink(&textwrap::fill(text, *width)), ink(text));
    }

    fn witness() -> Self::Case {
        ("\x1b[1mé€€ x".to_owned(), 20)
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        (dice.any(), dice.number(1..=WIDEST))
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        (any::<String>(), 1..=WIDEST)
    }

    fn hegel(tc: TestCase) -> Self::Case {
        (tc.draw(gs::text()), tc.draw(gs::integers().min_value(1).max_value(WIDEST)))
    }
}
