//! The ranges of numbers, and how they stand to each other.

use super::{Bound, LARGEST_TRUE_LEAST, Learner, SAFE_LEAST};
use crate::shape::grammar::{Id, Over};
use crate::shape::rule::{Rule, nearness};

/// A column that comes within this share of a number is bounded by it, and not just smaller.
const TIGHT: f64 = 0.75;

impl Learner<'_> {
    /// The sizes that a column never passes, nearest first.
    fn sizes_above(&self, column: Id) -> Vec<(f64, Id)> {
        let grammar = self.grammar;
        let could_bound = |&size: &Id| {
            let is_beside = size != column && grammar.are_in_step(size, column);
            (grammar.is_over(size, column) || is_beside)
                && (self.grammar.is_count(size)
                    || grammar.is_single(size) && !grammar.is_single(column))
                && !self.grammar.counts(size, Over::Tests)
        };
        // An index that counts from 0 stays one short of its size.
        let near = |size: Id| Some((nearness(grammar, self.samples, [column, size], 1.0)?, size));
        let mut sizes: Vec<(f64, Id)> =
            self.numbers.iter().copied().filter(could_bound).filter_map(near).collect();
        sizes.sort_by(|one, other| other.0.total_cmp(&one.0));
        sizes
    }

    fn bounds_of(&self, column: Id) -> Vec<Bound> {
        let tight = self.sizes_above(column).into_iter().filter(|&(nearness, _)| nearness >= TIGHT);
        // Of sizes that are fixed alike, a count of queries or edges bounds nothing, but a grid's width may.
        let kept = tight
            .enumerate()
            .filter(|&(rank, (_, size))| rank == 0 || !self.grammar.counts(size, Over::Lines));
        kept.map(|(_, (_, size))| Bound { column, size }).collect()
    }

    pub(super) fn bounds(&mut self) {
        let values = self.numbers.iter().copied().filter(|&column| !self.grammar.is_count(column));
        self.known.bounds = values.flat_map(|column| self.bounds_of(column)).collect();
        for Bound { column, size } in self.known.bounds.clone() {
            let is_below = self.keep(Rule::Ordered { low: column, high: size, gap: 1 });
            self.keep(Rule::Ordered { low: column, high: size, gap: 0 });
            if is_below && self.seen[column].contains(&0) {
                self.known.bases[size] = 0;
            }
        }
    }

    /// Such as `l ≤ r`, or `s ≠ t`.
    pub(super) fn orders(&mut self) {
        let is_plain = |it: &Id| !self.grammar.counts(*it, Over::Tests);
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
        let is_bounded = self.known.bounds.iter().any(|bound| bound.column == low);
        let are_fixed = self.seen[low].len() == 1 && self.seen[high].len() == 1;
        let is_grid = self.grammar.counts(high, Over::Lines)
            && self.grammar.is_count(low)
            && !self.grammar.counts(low, Over::Lines);
        // Problems ask for `m ≤ n`. That a later size is the larger, or that a grid is no wider than it is
        // high, is more often the generator's habit.
        let gaps: &[i64] = match self.is_size(low) && self.is_size(high) {
            true if are_fixed && (low < high || is_grid) => &[],
            true if low < high || are_fixed => &[0],
            _ if is_bounded && self.is_size(high) => &[],
            _ => &[1, 0],
        };
        self.keep_first(gaps.iter().map(|&gap| Rule::Ordered { low, high, gap }));
    }

    /// The least value that a size or an index is allowed.
    fn floor(&self, column: Id) -> i64 {
        let least = self.seen[column][0];
        let is_index = !self.is_size(column) && !self.grammar.is_single(column);
        if least <= if is_index { SAFE_LEAST } else { LARGEST_TRUE_LEAST } {
            return least;
        }
        // One test, query or edge will do. A number that only counts lines is likely to count those.
        let counts_only_lines = self.grammar.is_count(column)
            && self
                .grammar
                .counted_by(column)
                .all(|it| matches!(it.over, Over::Tests | Over::Lines))
            && self.known.bounds.iter().all(|bound| bound.size != column);
        if is_index || counts_only_lines { 1 } else { SAFE_LEAST }
    }

    /// A size or an index may be lower than any that was seen. Any other value must have been seen, since the
    /// generator may never print those between, as with 0 among ±1 or 9 among primes.
    pub(super) fn range(&mut self, column: Id) {
        let seen = &self.seen[column];
        let is_bounded = self.known.bounds.iter().any(|bound| bound.column == column);
        if !is_bounded && !self.is_size(column) {
            self.known.simplest[column] =
                seen.iter().copied().min_by_key(|it| (it.unsigned_abs(), *it < 0));
            self.known.allowed[column] = Some(seen.clone());
            return;
        }
        let (low, high) = (self.floor(column), seen[seen.len() - 1]);
        self.keep(Rule::Range { column, low, high });
        self.known.simplest[column] =
            (!self.grammar.is_count(column)).then_some(0.clamp(low, high));
    }
}
