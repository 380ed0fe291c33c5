//! The cases that a contest could set.

use crate::bench::draw::draw;
use crate::puzzle::contest::Contest;
use crate::puzzle::{Sample, Scale};

/// The case at `index` in a run, unless the contest would not set it.
pub(super) fn generated<P: Contest>(
    seed: u64,
    index: u64,
    scale: Scale,
) -> Option<Sample<P::Case>> {
    P::admit(draw::<P>(seed, index, scale)).filter(|sample| P::is_fair(&sample.case))
}

/// The documented examples, under one label, and the edge cases.
pub(super) fn fixed_cases<P: Contest>() -> Vec<Sample<P::Case>> {
    let examples = P::examples().into_iter().map(|sample| Sample { label: "example", ..sample });
    examples.chain(P::edge_cases()).collect()
}
