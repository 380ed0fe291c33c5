//! The tuned limits of the fast solvers, which change their speed and never a result.
//!
//! Each solver gathers its limits in one struct, and asks a [`Pick`] for every one of them. A user's
//! search picks the usual values. The bench draws others with each case, so that a small case runs the
//! code that otherwise only a large one would.

use std::ops::RangeInclusive;

/// A callback that chooses the value of one tuned limit. Its arguments are the limit's name, its usual value,
/// and the range of other values that it may take.
pub(crate) type Pick<'a> = &'a mut dyn FnMut(&'static str, usize, RangeInclusive<usize>) -> usize;

pub(crate) fn usual(_name: &'static str, usual: usize, _others: RangeInclusive<usize>) -> usize {
    usual
}
