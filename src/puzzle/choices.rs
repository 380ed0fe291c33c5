//! The choices that a generator makes, recorded so that they can be saved, edited and made again.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

/// One number that a generator asked for, as its distance from the simplest that it could have got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Choice {
    /// Stands for the place in the generator's code that asked.
    pub site: u64,
    pub offset: i128,
    /// The offsets that were allowed, between which is 0.
    pub lowest: i128,
    pub highest: i128,
}

/// Where a case's choices come from.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Seed(u64),
    /// A fuzzer's.
    Bytes(Arc<[u8]>),
    /// Offsets in the order in which they were asked for, which outlasts an edit of the code.
    Saved(Arc<[i128]>),
    /// Each site gets its own choices in turn. So when one loop gets shorter, later ones keep theirs.
    Edited(Arc<[Choice]>),
}

/// The choices that are left to be made again.
#[derive(Debug)]
pub(super) enum Replay {
    InOrder(VecDeque<i128>),
    BySite(HashMap<u64, VecDeque<i128>>),
}

impl Replay {
    pub fn by_site(choices: &[Choice]) -> Self {
        let mut sites: HashMap<u64, VecDeque<i128>> = HashMap::new();
        for choice in choices {
            sites.entry(choice.site).or_default().push_back(choice.offset);
        }
        Self::BySite(sites)
    }

    pub fn next(&mut self, site: u64) -> Option<i128> {
        match self {
            Self::InOrder(offsets) => offsets.pop_front(),
            Self::BySite(sites) => sites.get_mut(&site)?.pop_front(),
        }
    }
}
