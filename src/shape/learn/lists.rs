//! Learns the rules of a whole list, string or grid: distinct, sorted, a permutation, symmetric or balanced.

use super::{EVIDENCE, Learner};
use crate::shape::grammar::{Id, LoopUnit};
use crate::shape::parsed::LoopRun;
use crate::shape::rule::{Rule, Square};

impl Learner<'_> {
    /// The loops that enclose `column`, outermost first. The loop over tests is left out, since tests are independent
    /// of each other.
    pub(super) fn lists_around(&self, column: Id) -> Vec<Id> {
        let is_list =
            |&id: &Id| self.grammar.loop_of(id).is_some_and(|it| it.over != LoopUnit::Tests);
        self.grammar.nodes[column].within.iter().copied().filter(is_list).collect()
    }

    pub(super) fn lists(&mut self, column: Id) {
        let around = self.lists_around(column);
        for &within in &around {
            if self.keep(Rule::Distinct { column, within }) && !self.grammar.is_count(column) {
                self.keep_first([0, 1].map(|base| Rule::Gapless { column, within, base }));
            }
            for sign in [1, -1] {
                self.keep_first([1, 0].map(|gap| Rule::Sorted { column, within, sign, gap }));
            }
        }
        self.square(column, &around);
    }

    fn square(&mut self, column: Id, around: &[Id]) {
        let count = |id: Id| self.grammar.count_of(id);
        let &[within, inner] = around else { return };
        let first = self.samples.iter().find_map(|it| it.values(column).next());
        let Some(corner) =
            first.filter(|_| count(within).is_some() && count(within) == count(inner))
        else {
            return;
        };
        let rule = |kind: Square| Rule::Square { column, within, kind };
        self.keep(rule(Square::Symmetric));
        if self.keep(rule(Square::Diagonal(corner))) {
            self.keep(rule(Square::NotOffDiagonal(corner)));
        }
    }

    /// Marks the loop around the column `tags` as a history (a list of operations that depend on earlier ones) if it
    /// has at least `EVIDENCE` runs and all begin with the same tag. The other operations then probably need what that
    /// one adds, as a removal needs an insertion.
    pub(super) fn history(&mut self, tags: Id) {
        let Some(id) = self.grammar.innermost(tags) else { return };
        let first_tags = self.samples.iter().flat_map(|sample| {
            let first =
                |run: &LoopRun| Some(sample.word(*sample.places_in(tags, run.tokens()).first()?));
            sample.runs[id].iter().filter_map(first)
        });
        let first_tags: Vec<Vec<u8>> = first_tags.collect();
        if first_tags.len() >= EVIDENCE && first_tags.iter().all(|tag| *tag == first_tags[0]) {
            self.known.histories.push(id);
        }
    }

    /// Picks the simplest letter of `column`, and keeps the rules for square grids and for brackets that hold of it.
    pub(super) fn letters(&mut self, column: Id) {
        let (around, alphabet) = (self.lists_around(column), self.seen[column].clone());
        let tally = |letter: &i64| {
            self.samples.iter().flat_map(|it| it.values(column)).filter(|it| it == letter).count()
        };
        // Among letters and digits, the lowest is the simplest. In a grid with symbols such as `.#` it is the
        // commonest, which is taken for the empty cell.
        self.known.simplest[column] =
            match alphabet.iter().all(|&it| (it as u8).is_ascii_alphanumeric()) {
                true => alphabet.first().copied(),
                false => alphabet.iter().copied().max_by_key(tally),
            };
        self.square(column, &around);
        if let Some(&within) = around.last() {
            self.keep(Rule::Balanced { column, within });
        }
    }
}
