//! unicode-segmentation 1.1.0, fixed in 1.2.0: some emoji with modifiers or joiners are split differently forwards and
//! backwards.

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use proptest::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use crate::bug::Bug;

pub struct Graphemes;

impl Bug for Graphemes {
    const NAME: &str = "unicode-segmentation";
    type Case = String;

    /// A text has the same graphemes from either end.
    fn check(text: &String) {
        let mut backwards: Vec<&str> = text.graphemes(true).rev().collect();
        backwards.reverse();
        assert_eq!(text.graphemes(true).collect::<Vec<_>>(), backwards);
    }

    fn witness() -> Self::Case {
        "\u{1f44d}\u{1f3fd}\u{1f3fd}".to_owned()
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        dice.any()
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        any::<String>()
    }

    fn hegel(tc: TestCase) -> Self::Case {
        tc.draw(gs::text())
    }
}
