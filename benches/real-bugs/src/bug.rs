//! What the benchmark needs to know of a bug.

use std::fmt::Debug;

use gridproof::puzzle::Dice;
use hegel::TestCase;
use proptest::strategy::Strategy;

use crate::Result;
use crate::hunt::{self, Library};

/// One check, and each library's generator for it.
///
/// A generator is what someone who did not know the bug would write. All three keep to the same types, ranges and
/// lengths where the test states any, and use their library's defaults where it states none.
pub trait Bug {
    const NAME: &str;
    type Case: Debug;

    /// Panics if the crate gets this case wrong.
    fn check(case: &Self::Case);

    /// A case that fails at the pinned version, and passes at the fixed one.
    fn witness() -> Self::Case;

    fn gridproof(dice: &mut Dice) -> Self::Case;

    fn proptest() -> impl Strategy<Value = Self::Case>;

    fn hegel(tc: TestCase) -> Self::Case;
}

/// A [`Bug`] without its types, so that bugs can share a list.
pub struct Entry {
    pub name: &'static str,
    pub check_witness: fn(),
    pub hunt: fn(Library, u64) -> Result<()>,
}

impl Entry {
    pub const fn of<B: Bug>() -> Self {
        Self {
            name: B::NAME,
            check_witness: || B::check(&B::witness()),
            hunt: hunt::in_this_process::<B>,
        }
    }
}
