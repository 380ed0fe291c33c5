//! The ranges of numbers, and how they stand to each other.

use super::{Bound, EVIDENCE, LARGEST_TRUE_LEAST, Learner, SAFE_LEAST};
use crate::shape::grammar::{Id, Over};
use crate::shape::rule::{Rule, pairs};

/// A column that comes within this share of a number is bounded by it, and not just smaller.
const TIGHT: f64 = 0.75;

impl Learner<'_> {
    /// How near a column comes to a size, from 0 to 1, if it is never above it.
    fn nearness(&self, column: Id, size: Id) -> Option<f64> {
        let mut pairs = self.samples.iter().flat_map(|it| pairs(self.grammar, it, column, size));
        pairs.try_fold(0.0, |nearest: f64, (value, size)| {
            (value <= size)
                .then(|| nearest.max(((value as f64 + 1.0) / size.max(1) as f64).min(1.0)))
        })
    }

    /// The sizes that a column never passes, nearest first.
    fn sizes_above(&self, column: Id) -> Vec<(f64, Id)> {
        let grammar = self.grammar;
        let could_bound = |&size: &Id| {
            let is_beside = size != column && grammar.are_in_step(size, column);
            (grammar.is_over(size, column) || is_beside)
                && (self.is_count(size) || grammar.is_single(size) && !grammar.is_single(column))
                && !self.counts(size, Over::Tests)
        };
        let near = |size: Id| Some((self.nearness(column, size)?, size));
        let mut sizes: Vec<(f64, Id)> =
            self.numbers.iter().copied().filter(could_bound).filter_map(near).collect();
        sizes.sort_by(|one, other| other.0.total_cmp(&one.0));
        sizes
    }

    fn bounds_of(&self, column: Id) -> Vec<Bound> {
        let mut bounds = Vec::new();
        for (rank, (nearness, size)) in self.sizes_above(column).into_iter().enumerate() {
            let is_loose = nearness < TIGHT;
            // Of sizes that are fixed alike, a count of queries or edges bounds nothing, but a grid's width may.
            let is_kept = match rank {
                0 => !is_loose || self.is_count(size),
                _ => !is_loose && !self.counts(size, Over::Lines),
            };
            bounds.extend(is_kept.then_some(Bound { column, size, is_loose }));
        }
        bounds
    }

    pub(super) fn bounds(&mut self) {
        let values = self.numbers.iter().copied().filter(|&column| !self.is_count(column));
        self.known.bounds = values.flat_map(|column| self.bounds_of(column)).collect();
        for Bound { column, size, is_loose } in self.known.bounds.clone() {
            let is_below = self.keep(Rule::Ordered { low: column, high: size, gap: 1 });
            self.keep(Rule::Ordered { low: column, high: size, gap: 0 });
            if is_below && !is_loose && self.seen[column].contains(&0) {
                self.known.bases[size] = 0;
            }
        }
    }

    /// Such as `l ≤ r`, or `s ≠ t`.
    pub(super) fn orders(&mut self) {
        let is_plain = |it: &Id| !self.counts(*it, Over::Tests);
        let columns: Vec<Id> = self.numbers.iter().copied().filter(is_plain).collect();
        for &low in &columns {
            for &high in &columns {
                if low != high && self.grammar.are_in_step(low, high) {
                    self.order(low, high);
                }
            }
        }
    }

    fn order(&mut self, low: Id, high: Id) {
        let size_of =
            |column: Id| self.known.bounds.iter().find(|it| it.column == column).map(|it| it.size);
        let (low_size, high_size) = (size_of(low), size_of(high));
        let are_fixed = self.seen[low].len() == 1 && self.seen[high].len() == 1;
        let is_grid =
            self.counts(high, Over::Lines) && self.is_count(low) && !self.counts(low, Over::Lines);
        // Problems ask for `m ≤ n`. That a later size is the larger, or that a grid is no wider than it is
        // high, is more often the generator's habit.
        let gaps: &[i64] = match self.is_size(low) && self.is_size(high) {
            true if are_fixed && (low < high || is_grid) => &[],
            true if low < high || are_fixed => &[0],
            _ if low_size.is_some() && self.is_size(high) => &[],
            _ => &[1, 0],
        };
        self.keep_first(gaps.iter().map(|&gap| Rule::Ordered { low, high, gap }));
        if low < high && low_size.is_some() && low_size == high_size && self.grammar.is_single(low)
        {
            self.keep(Rule::Differ { one: low, other: high });
        }
    }

    /// The least value that a column is allowed.
    fn floor(&self, column: Id) -> i64 {
        let seen = &self.seen[column];
        let (least, most) = (seen[0], seen[seen.len() - 1]);
        let is_bounded = self.known.bounds.iter().any(|bound| bound.column == column);
        let is_index = is_bounded && !self.grammar.is_single(column);
        if least <= if is_index { SAFE_LEAST } else { LARGEST_TRUE_LEAST } {
            return least;
        }
        // The first number of a header is the main size. A later one that counts lines counts queries or edges.
        let is_later =
            self.numbers.iter().any(|&it| it < column && self.grammar.are_in_step(it, column));
        if is_index
            || self.counts(column, Over::Tests)
            || is_later && self.counts(column, Over::Lines)
        {
            return 1;
        }
        // Fair draws from near 0 leave a gap below them that is like those between them.
        let usual_gap = (most as f64 - least as f64) / seen.len() as f64;
        let starts_near_zero = least as f64 <= EVIDENCE as f64 * usual_gap;
        if self.is_size(column) || is_bounded || starts_near_zero { SAFE_LEAST } else { least }
    }

    pub(super) fn range(&mut self, column: Id) {
        let seen = &self.seen[column];
        let (low, high, is_odd) = (self.floor(column), seen[seen.len() - 1], seen[0] % 2 != 0);
        let words: usize = self.samples.iter().map(|it| it.places[column].len()).sum();
        if seen.len() > 2 && words >= EVIDENCE {
            self.keep(Rule::Parity { column, is_odd });
        }
        self.keep(Rule::Range { column, low, high });
        self.known.simplest[column] = (!self.is_count(column)).then_some(0.clamp(low, high));
    }
}
