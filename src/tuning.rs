//! The tuned limits of the fast solvers, which change their speed and never a result.
//!
//! Each solver gathers its limits in one struct, and asks a [`Pick`] for every one of them. A user's
//! search picks the usual values. The bench draws others with each case, so that a small case runs the
//! code that otherwise only a large one would.

use std::ops::RangeInclusive;

/// Gives the value of a limit, from its name, its usual value and the others that it may have.
pub(crate) type Pick<'a> = &'a mut dyn FnMut(&'static str, usize, RangeInclusive<usize>) -> usize;

pub(crate) fn usual(_name: &'static str, usual: usize, _others: RangeInclusive<usize>) -> usize {
    usual
}
