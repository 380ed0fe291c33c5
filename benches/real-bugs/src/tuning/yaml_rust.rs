//! yaml-rust 0.4.3, fixed in 0.4.4: the string `0x10` is emitted without quotes, and so is loaded as a number.
//!
//! The check also finds other true bugs, which 0.4.4 still has: `0o17`, for one, is loaded as a number too.

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use proptest::prelude::*;
use yaml_rust::{Yaml, YamlEmitter, YamlLoader};

use crate::bug::Bug;

pub struct RoundTrip;

impl Bug for RoundTrip {
    const NAME: &str = "yaml-rust";
    type Case = String;

    /// A string is loaded as it was emitted.
    fn check(text: &String) {
        let value = Yaml::String(text.clone());
        let mut document = String::new();
        YamlEmitter::new(&mut document).dump(&value).unwrap();
        assert_eq!(YamlLoader::load_from_str(&document).unwrap(), [value]);
    }

    fn witness() -> Self::Case {
        "0x10".to_owned()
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
