//! ropey 1.5.0, fixed in 1.5.1: a slice of a long rope that ends between a CR and its LF counts one line too few.

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::string::string_regex;
use ropey::Rope;

use crate::bug::Bug;

const ALPHABET: &str = "ab \r\n";
const LONGEST: usize = 4_000;

pub struct Slice;

impl Bug for Slice {
    const NAME: &str = "ropey";
    /// A text, and an index into it.
    type Case = (String, usize);

    /// A slice has as many lines as a rope of the same text.
    fn check((text, index): &Self::Case) {
        let rope = Rope::from_str(text);
        assert_eq!(rope.slice(..index).len_lines(), Rope::from_str(&text[..*index]).len_lines());
    }

    fn witness() -> Self::Case {
        ("ab\r\n".repeat(900), 3003)
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        let text = dice.text(0..=LONGEST, ALPHABET);
        let index = dice.number(0..=text.len());
        (text, index)
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        let texts = string_regex(&format!("[{ALPHABET}]{{0,{LONGEST}}}")).unwrap();
        (texts, any::<Index>()).prop_map(|(text, index)| {
            let index = index.index(text.len() + 1);
            (text, index)
        })
    }

    fn hegel(tc: TestCase) -> Self::Case {
        let text = tc.draw(gs::text().alphabet(ALPHABET).max_size(LONGEST));
        let index = tc.draw(gs::integers::<usize>().max_value(text.len()));
        (text, index)
    }
}
