//! dissimilar 1.0.2, fixed in 1.0.6: where different characters share some of their bytes, the chunks of a diff overlap
//! or cut a character.
//!
//! Version 1.0.3 mended some of these cases, and the check finds the rest there.

use dissimilar::Chunk;
use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use proptest::prelude::*;

use crate::bug::Bug;

pub struct Diff;

impl Bug for Diff {
    const NAME: &str = "dissimilar";
    type Case = (String, String);

    /// The chunks spell both texts.
    fn check((old, new): &Self::Case) {
        let (mut before, mut after) = (String::new(), String::new());
        for chunk in dissimilar::diff(old, new) {
            match chunk {
                Chunk::Equal(text) => {
                    before += text;
                    after += text;
                }
                Chunk::Delete(text) => before += text,
                Chunk::Insert(text) => after += text,
            }
        }
        assert_eq!((&before, &after), (old, new));
    }

    fn witness() -> Self::Case {
        ("\u{2040}".to_owned(), "\u{3041}".to_owned())
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        dice.any()
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        any::<(String, String)>()
    }

    fn hegel(tc: TestCase) -> Self::Case {
        (tc.draw(gs::text()), tc.draw(gs::text()))
    }
}
