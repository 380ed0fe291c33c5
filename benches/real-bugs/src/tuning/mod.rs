//! The bugs on which gridproof's draws may be tuned.

mod half;
mod jiff;
mod num_bigint;
mod priority_queue;
mod rangemap;
mod ropey;
mod rust_decimal;
mod textwrap;
mod toml;
mod yaml_rust;

use crate::bug::Entry;

pub const BUGS: &[Entry] = &[
    Entry::of::<half::Rounding>(),
    Entry::of::<jiff::Addition>(),
    Entry::of::<num_bigint::Multiplication>(),
    Entry::of::<priority_queue::DoubleEnded>(),
    Entry::of::<rangemap::Gaps>(),
    Entry::of::<ropey::Slice>(),
    Entry::of::<rust_decimal::IsInteger>(),
    Entry::of::<textwrap::Wrap>(),
    Entry::of::<toml::PrettyString>(),
    Entry::of::<yaml_rust::RoundTrip>(),
];
