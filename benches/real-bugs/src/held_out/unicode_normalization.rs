//! unicode-normalization 0.1.6, fixed in 0.1.7: composing a Hangul syllable swallows a following U+11A7, which it takes
//! for a final consonant.

use std::sync::LazyLock;

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use proptest::prelude::*;
use proptest::string::string_regex;
use unicode_normalization::UnicodeNormalization;

use crate::bug::Bug;

// Hangul is composed by arithmetic, and not from tables, so it has a test of its own, over its whole block of letters.
const FIRST: char = '\u{1100}';
const LAST: char = '\u{11ff}';
static JAMO: LazyLock<String> = LazyLock::new(|| (FIRST..=LAST).collect());
const LONGEST: usize = 32;

pub struct Hangul;

impl Bug for Hangul {
    const NAME: &str = "unicode-normalization";
    type Case = String;

    /// Composing loses nothing.
    fn check(text: &String) {
        assert!(text.nfc().nfd().eq(text.nfd()));
    }

    fn witness() -> Self::Case {
        "\u{1102}\u{1161}\u{11a7}".to_owned()
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        dice.text(0..=LONGEST, &JAMO)
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        string_regex(&format!("[{}]{{0,{LONGEST}}}", *JAMO)).unwrap()
    }

    fn hegel(tc: TestCase) -> Self::Case {
        tc.draw(gs::text().min_codepoint(FIRST.into()).max_codepoint(LAST.into()).max_size(LONGEST))
    }
}
