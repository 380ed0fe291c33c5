//! Learns the range of each column of numbers, and the inequalities between columns.

use super::{Bound, LARGEST_TRUE_LEAST, Learner, SAFE_LEAST};
use crate::shape::grammar::{Id, LoopUnit};
use crate::shape::rule::{Rule, nearness};

/// A column must reach at least this fraction of a size in some sample to count as bounded by that size, and not just
/// as happening to be smaller.
const TIGHT: f64 = 0.75;

impl Learner<'_> {
    /// The sizes that `column` never exceeds, each with the highest fraction of it that the column reaches. The
    /// highest fraction comes first.
    fn sizes_above(&self, column: Id) -> Vec<(f64, Id)> {
        let grammar = self.grammar;
        let could_bound = |&size: &Id| {
            let is_beside = size != column && grammar.are_in_step(size, column);
            (grammar.is_over(size, column) || is_beside)
                && (self.grammar.is_count(size)
                    || grammar.is_single(size) && !grammar.is_single(column))
                && !self.grammar.counts(size, LoopUnit::Tests)
        };
        // Add 1 to each value, since a 0-based index reaches only `size - 1`.
        let near = |size: Id| Some((nearness(grammar, self.samples, [column, size], 1.0)?, size));
        let mut sizes: Vec<(f64, Id)> =
            self.numbers.iter().copied().filter(could_bound).filter_map(near).collect();
        sizes.sort_by(|one, other| other.0.total_cmp(&one.0));
        sizes
    }

    fn bounds_of(&self, column: Id) -> Vec<Bound> {
        let tight = self.sizes_above(column).into_iter().filter(|&(nearness, _)| nearness >= TIGHT);
        // Several sizes may fit, as when the generator makes them equal. Past the best fit, drop those that count
        // lines: a number of queries or edges bounds nothing, but a grid's width may.
        let kept = tight
            .enumerate()
            .filter(|&(rank, (_, size))| rank == 0 || !self.grammar.counts(size, LoopUnit::Lines));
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

    /// Learns inequalities, such as `l ≤ r` or `u < v`, between every two columns of numbers whose words pair up one to
    /// one.
    pub(super) fn orders(&mut self) {
        let is_plain = |it: &Id| !self.grammar.counts(*it, LoopUnit::Tests);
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
        let is_grid = self.grammar.counts(high, LoopUnit::Lines)
            && self.grammar.is_count(low)
            && !self.grammar.counts(low, LoopUnit::Lines);
        // Between two sizes, problems do ask for `m ≤ n`. That the later size is strictly larger is more often an
        // accident of the generator, so that rule is weakened to `≤`. So is any rule between two constant sizes, and
        // such a rule is dropped if it says that the later size is no smaller, or that a grid is no wider than it is
        // high.
        let gaps: &[i64] = match self.is_size(low) && self.is_size(high) {
            true if are_fixed && (low < high || is_grid) => &[],
            true if low < high || are_fixed => &[0],
            _ if is_bounded && self.is_size(high) => &[],
            _ => &[1, 0],
        };
        self.keep_first(gaps.iter().map(|&gap| Rule::Ordered { low, high, gap }));
    }

    /// The least value to which an edit may lower `column`, which is a size or an index.
    fn floor(&self, column: Id) -> i64 {
        let least = self.seen[column][0];
        let is_index = !self.is_size(column) && !self.grammar.is_single(column);
        if least <= if is_index { SAFE_LEAST } else { LARGEST_TRUE_LEAST } {
            return least;
        }
        // A number that counts only lines or tests probably counts tests, queries or edges, and one of those is
        // enough.
        let counts_only_lines = self.grammar.is_count(column)
            && self
                .grammar
                .counted_by(column)
                .all(|it| matches!(it.over, LoopUnit::Tests | LoopUnit::Lines))
            && self.known.bounds.iter().all(|bound| bound.size != column);
        if is_index || counts_only_lines { 1 } else { SAFE_LEAST }
    }

    /// Learns which values `column` may have, and which is the simplest. A size or an index may go lower than any
    /// value in the samples. Any other column is limited to the values that were seen, since those between may be
    /// invalid, as 0 is among ±1, or 9 among primes.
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
