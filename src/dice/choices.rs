//! The choices that a generator makes, recorded so that they can be saved, edited and made again.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// One number that a generator asked for. It is held as an offset from `simplest`, the value in its range that is
/// nearest to 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Choice {
    /// A hash that identifies the call in the generator's code that asked for the number.
    pub site: u64,
    pub simplest: i128,
    pub offset: i128,
    /// The least and the greatest `offset` that the range allowed, both inclusive. `lowest <= 0 <= highest`.
    pub lowest: i128,
    pub highest: i128,
    /// Whether the choice is one byte of the input to an `Arbitrary` type, which may read it as part of a wider
    /// number.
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
    /// A seed, as in `Seed`, but for swarm testing: half of the cases favour a random subset of the options of each
    /// roll.
    Swarm(u64),
    /// A fuzzer's input.
    Bytes(Arc<[u8]>),
    /// Each choice's offset from its simplest value, in the order in which the generator asked for them. No sites
    /// are held, so the list is still good after an edit that moves the generator's code.
    Offsets(Arc<[i128]>),
    /// Each choice's value, in the order in which the generator asked for them. Unlike offsets, values keep their
    /// meaning when a range is changed too.
    Values(Arc<[i128]>),
    /// Choices that a shrinker has edited. Each site replays its own choices in order, so when one loop gets
    /// shorter, later loops still get the choices that they had.
    Edited(Arc<[Choice]>),
}

/// The recorded choices that have not been replayed yet. `BySite` holds a queue of offsets for each site.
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

    /// Takes the next value for the draw at `site`, whose simplest value is `simplest`. Returns `None` if none is
    /// left. The value may be outside the draw's range, so the caller must clamp it.
    pub fn next(&mut self, site: u64, simplest: i128) -> Option<i128> {
        let offset = match self {
            Self::Values(values) => return values.pop_front(),
            Self::Offsets(offsets) => offsets.pop_front()?,
            Self::BySite(sites) => sites.get_mut(&site)?.pop_front()?,
        };
        Some(simplest.saturating_add(offset))
    }
}
