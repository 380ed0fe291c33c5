//! toml 0.4.7, fixed in 0.4.8: the pretty printer puts a string that ends in an apostrophe between triple apostrophes,
//! which its parser rejects.
//!
//! The check also finds another true bug, which 0.4.8 still has and 0.5.11 does not: U+001F is not escaped.

use std::collections::BTreeMap;

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use proptest::prelude::*;

use crate::bug::Bug;

pub struct PrettyString;

impl Bug for PrettyString {
    const NAME: &str = "toml";
    type Case = String;

    /// A string is read back as it was written.
    fn check(text: &String) {
        let table = BTreeMap::from([("key".to_owned(), text.clone())]);
        let document = toml::to_string_pretty(&table).unwrap();
        assert_eq!(toml::from_str::<BTreeMap<String, String>>(&document).unwrap(), table);
    }

    fn witness() -> Self::Case {
        "the players'".to_owned()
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
