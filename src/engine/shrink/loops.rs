//! The loops of a generator, worked out from the sites of its choices.
//!
//! A *site* is a call in the generator's code that draws a choice. A site that recurs is in a loop, and the choices
//! of one iteration are a *span*: the site's own choice, and the choices of the loop's body that follow it. So a
//! generator need not say where its lists are. Here a generator draws `n` lists, each as a length and its items,
//! and then a target:
//!
//! ```text
//!   sites   n  len x x  len x  target
//!   spans      └─────┘  └───┘            of `len`, whose counter is n
//! ```

use std::collections::HashMap;
use std::ops::Range;

use crate::dice::Choice;

/// The choices of a case, grouped by site. In its methods, `site` is an index into `sites`, and `iteration` counts the
/// iterations of that site's loop from 0.
pub(super) struct Loops {
    /// For each site, the indices (places) of the choices that it drew. Sites are in the order of their first
    /// choices.
    pub sites: Vec<Vec<usize>>,
    /// For each choice, the index in `sites` of the site that drew it.
    site_at: Vec<usize>,
}

impl Loops {
    pub fn of(choices: &[Choice]) -> Self {
        let (mut sites, mut indices): (Vec<Vec<usize>>, _) = (Vec::new(), HashMap::new());
        let mut site_at = Vec::new();
        for (place, choice) in choices.iter().enumerate() {
            let index = *indices.entry(choice.site).or_insert(sites.len());
            sites.resize(indices.len(), Vec::new());
            sites[index].push(place);
            site_at.push(index);
        }
        Self { sites, site_at }
    }

    /// Returns the range of choices that make up this `iteration` of the loop at `site`.
    pub fn span(&self, site: usize, iteration: usize) -> Range<usize> {
        let first = self.sites[site][iteration];
        let inner = self.site_at[first + 1..].iter().take_while(|&&at| self.is_inside(at, site));
        first..first + 1 + inner.count()
    }

    /// Whether the site `inner` is in the body of the loop at `outer`: its first choice lies between the first and
    /// the last choice of `outer`.
    fn is_inside(&self, inner: usize, outer: usize) -> bool {
        inner > outer && self.sites[outer].last() > self.sites[inner].first()
    }

    /// Returns the choices that may be the counter (the number of iterations) of the loop at `site`, for the run of
    /// that loop that includes `iteration`. From each earlier site, that is its last choice before the iteration.
    ///
    /// Each comes as `(slack, place)`. The slack is the distance between the choice's offset and the number of
    /// iterations from that choice up to its site's next one, so a true counter has a small slack.
    pub fn counters(
        &self,
        choices: &[Choice],
        site: usize,
        iteration: usize,
    ) -> Vec<(u128, usize)> {
        let iterations = &self.sites[site];
        let counter = |places: &Vec<usize>| {
            let next = places.partition_point(|&place| place < iterations[iteration]);
            let before = |end: usize| iterations.partition_point(|&place| place < end);
            let place = places[next - 1];
            let count = before(places.get(next).copied().unwrap_or(usize::MAX)) - before(place);
            (choices[place].offset.abs_diff(count as i128), place)
        };
        self.sites[..site].iter().map(counter).collect()
    }

    /// Returns the later sites, outside the loop at `site`, that have as many iterations as it has. Such a loop may
    /// fill a second array of the same length.
    pub fn twins(&self, site: usize) -> impl Iterator<Item = usize> {
        let is_twin = move |&other: &usize| {
            self.sites[other].len() == self.sites[site].len() && !self.is_inside(other, site)
        };
        (site + 1..self.sites.len()).filter(is_twin)
    }
}
