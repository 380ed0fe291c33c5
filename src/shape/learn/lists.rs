//! What holds of a list, a string or a grid as a whole.

use super::{EVIDENCE, Learner};
use crate::shape::grammar::{Id, Over};
use crate::shape::rule::{Rule, Square};

impl Learner<'_> {
    /// The loops around a column, but for that over tests, which have nothing to do with each other.
    pub(super) fn lists_around(&self, column: Id) -> Vec<Id> {
        let is_list = |&id: &Id| self.grammar.loop_of(id).is_some_and(|it| it.over != Over::Tests);
        self.grammar.nodes[column].within.iter().copied().filter(is_list).collect()
    }

    pub(super) fn lists(&mut self, column: Id) {
        let around = self.lists_around(column);
        for &within in &around {
            let is_distinct = self.keep(Rule::Distinct { column, within });
            // A few kinds of value leave no gap in a long list by chance.
            if is_distinct || self.seen[column].len() > EVIDENCE {
                self.keep_first([0, 1].map(|base| Rule::Gapless { column, within, base }));
            }
        }
        let Some(&within) = around.last() else { return };
        self.keep_first((0..=2).map(|slack| Rule::BelowPlace { column, within, slack }));
        if self.numbers.contains(&(column + 1)) && self.grammar.is_over(column, column + 1) {
            self.keep(Rule::DistinctPairs { columns: [column, column + 1], within });
        }
        self.sequence(column, &around);
    }

    fn square(&mut self, column: Id, around: &[Id]) {
        let count = |id: Id| self.grammar.loop_of(id).and_then(|it| it.count);
        let &[within, inner] = around else { return };
        let first = self.samples.iter().find_map(|it| it.values(column).next());
        let Some(corner) =
            first.filter(|_| count(within).is_some() && count(within) == count(inner))
        else {
            return;
        };
        let rule = |kind: Square| Rule::Square { column, within, kind };
        self.keep_first([Square::Symmetric, Square::Lopsided].map(rule));
        if self.keep(rule(Square::Diagonal(corner))) {
            self.keep(rule(Square::NotOffDiagonal(corner)));
        }
    }

    fn sequence(&mut self, column: Id, around: &[Id]) {
        self.square(column, around);
        for &within in around {
            for sign in [1, -1] {
                self.keep_first([1, 0].map(|gap| Rule::Sorted { column, within, sign, gap }));
            }
            let runs = || {
                self.samples.iter().flat_map(|it| it.runs[within].iter().map(move |run| (it, run)))
            };
            let Some((sample, run)) = runs().nth(EVIDENCE) else { continue };
            let values = sample.values_in(column, run);
            for (is_last, end) in [(false, values.first()), (true, values.last())] {
                self.keep_first(end.map(|&value| Rule::End {
                    column,
                    within,
                    is_last,
                    value,
                    is_always: true,
                }));
            }
        }
    }

    pub(super) fn letters(&mut self, column: Id) {
        let (around, alphabet) = (self.lists_around(column), self.seen[column].clone());
        let tally = |letter: &i64| {
            self.samples.iter().flat_map(|it| it.values(column)).filter(|it| it == letter).count()
        };
        // In a grid of signs, the commonest is the empty cell.
        self.known.simplest[column] =
            match alphabet.iter().all(|&it| (it as u8).is_ascii_alphanumeric()) {
                true => alphabet.first().copied(),
                false => alphabet.iter().copied().max_by_key(tally),
            };
        self.sequence(column, &around);
        for &within in &around {
            self.keep(Rule::Distinct { column, within });
            alphabet
                .iter()
                .for_each(|&letter| _ = self.keep(Rule::Once { column, within, letter }));
        }
        let [.., letters] = around[..] else { return };
        self.keep(Rule::Balanced { column, within: letters });
        self.keep(Rule::End {
            column,
            within: letters,
            is_last: false,
            value: b'0'.into(),
            is_always: false,
        });
        if let [.., within, _] = around[..] {
            self.keep(Rule::DistinctWords { column, letters, within });
        }
    }
}
