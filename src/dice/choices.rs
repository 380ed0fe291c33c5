//! The choices that a generator makes, recorded so that they can be saved, edited and made again.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// One number that a generator asked for, as its distance from the simplest that it could have got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Choice {
    /// Stands for the place in the generator's code that asked.
    pub site: u64,
    pub simplest: i128,
    pub offset: i128,
    /// The offsets that were allowed, between which is 0.
    pub lowest: i128,
    pub highest: i128,
    /// Whether it is a byte for `Arbitrary`, which may read it as part of a wider number.
    pub is_byte: bool,
}

impl Choice {
    pub fn value(&self) -> i128 {
        self.simplest + self.offset
    }
}

/// Where a case's choices come from.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Seed(u64),
    /// The same, where a case may favour some of the options of each roll.
    Swarm(u64),
    /// A fuzzer's.
    Bytes(Arc<[u8]>),
    /// In the order in which they were asked for, which outlasts an edit of the code.
    Offsets(Arc<[i128]>),
    /// The same, but they outlast a change of a range too.
    Values(Arc<[i128]>),
    /// Each site gets its own choices in turn. So when one loop gets shorter, later ones keep theirs.
    Edited(Arc<[Choice]>),
}

/// The choices that are left to be made again.
#[derive(Debug)]
pub(super) enum Replay {
    Offsets(VecDeque<i128>),
    Values(VecDeque<i128>),
    BySite(BTreeMap<u64, VecDeque<i128>>),
}

impl Replay {
    pub fn by_site(choices: &[Choice]) -> Self {
        let mut sites: BTreeMap<u64, VecDeque<i128>> = BTreeMap::new();
        for run in choices.chunk_by(|one, next| one.site == next.site) {
            sites.entry(run[0].site).or_default().extend(run.iter().map(|choice| choice.offset));
        }
        Self::BySite(sites)
    }

    /// The next value for a site, which may be out of its range.
    pub fn next(&mut self, site: u64, simplest: i128) -> Option<i128> {
        let offset = match self {
            Self::Values(values) => return values.pop_front(),
            Self::Offsets(offsets) => offsets.pop_front()?,
            Self::BySite(sites) => sites.get_mut(&site)?.pop_front()?,
        };
        Some(simplest.saturating_add(offset))
    }
}
