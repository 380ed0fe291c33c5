//! The bugs that measure gridproof's draws. Do not read or run them while tuning.

mod dissimilar;
mod im;
mod num_rational;
mod quoted_printable;
mod ron;
mod similar;
mod time;
mod unicode_normalization;
mod unicode_segmentation;
mod weezl;

use crate::bug::Entry;

pub const BUGS: &[Entry] = &[
    Entry::of::<dissimilar::Diff>(),
    Entry::of::<im::Range>(),
    Entry::of::<num_rational::CheckedDivision>(),
    Entry::of::<quoted_printable::RoundTrip>(),
    Entry::of::<ron::Float>(),
    Entry::of::<similar::Lcs>(),
    Entry::of::<time::Offset>(),
    Entry::of::<unicode_normalization::Hangul>(),
    Entry::of::<unicode_segmentation::Graphemes>(),
    Entry::of::<weezl::RoundTrip>(),
];
