//! similar 2.3.0, fixed in 2.4.0: the LCS diff panics if the common prefix of two lists overlaps their common suffix.

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use proptest::prelude::*;
use similar::{Algorithm, ChangeTag};

use crate::bug::Bug;

pub struct Lcs;

impl Bug for Lcs {
    const NAME: &str = "similar";
    type Case = (Vec<u8>, Vec<u8>);

    /// The changes spell both lists.
    fn check((old, new): &Self::Case) {
        let diff = similar::capture_diff_slices(Algorithm::Lcs, old, new);
        let without = |tag: ChangeTag| -> Vec<u8> {
            let changes = diff.iter().flat_map(|op| op.iter_changes(old, new));
            changes.filter(|change| change.tag() != tag).map(|change| change.value()).collect()
        };
        assert_eq!((&without(ChangeTag::Insert), &without(ChangeTag::Delete)), (old, new));
    }

    fn witness() -> Self::Case {
        (vec![7, 7], vec![7, 7, 7])
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        dice.any()
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        any::<(Vec<u8>, Vec<u8>)>()
    }

    fn hegel(tc: TestCase) -> Self::Case {
        let list = || tc.draw(gs::vecs(gs::integers::<u8>()));
        (list(), list())
    }
}
