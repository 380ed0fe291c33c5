//! The loops of a generator, worked out from the sites of its choices.
//!
//! A site that recurs is in a loop, and each turn is a *span*: that choice, and those of later sites up
//! to the next turn. So a generator need not say where its lists are.
//!
//! ```text
//!   sites   n  len x x  len x  target
//!   spans      └─────┘  └───┘            of `len`, whose counter is n
//! ```

use std::collections::HashMap;
use std::ops::Range;

use crate::dice::Choice;

pub(super) struct Loops {
    /// For each site, in the order of their first choices, the places of its choices.
    pub sites: Vec<Vec<usize>>,
    /// For each place, the index of its site.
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

    /// The places of one turn of a site's loop.
    pub fn span(&self, site: usize, turn: usize) -> Range<usize> {
        let first = self.sites[site][turn];
        let inner = self.site_at[first + 1..].iter().take_while(|&&at| self.is_inside(at, site));
        first..first + 1 + inner.count()
    }

    /// Whether a site begins while another's loop is under way.
    fn is_inside(&self, inner: usize, outer: usize) -> bool {
        inner > outer && self.sites[outer].last() > self.sites[inner].first()
    }

    /// The places that may hold the count of the loop that a turn is in: the last choice before it of
    /// each earlier site. With each is how far its offset is from the turns that follow it.
    pub fn counters(&self, choices: &[Choice], site: usize, turn: usize) -> Vec<(u128, usize)> {
        let turns = &self.sites[site];
        let counter = |places: &Vec<usize>| {
            let next = places.partition_point(|&place| place < turns[turn]);
            let before = |end: usize| turns.partition_point(|&place| place < end);
            let place = places[next - 1];
            let count = before(places.get(next).copied().unwrap_or(usize::MAX)) - before(place);
            (choices[place].offset.abs_diff(count as i128), place)
        };
        self.sites[..site].iter().map(counter).collect()
    }

    /// The later loops with as many turns as a site's, such as that of a second array.
    pub fn twins(&self, site: usize) -> impl Iterator<Item = usize> {
        let is_twin = move |&other: &usize| {
            self.sites[other].len() == self.sites[site].len() && !self.is_inside(other, site)
        };
        (site + 1..self.sites.len()).filter(is_twin)
    }
}
