//! Writes the Python that draws a list: of any values, of sorted ones, a permutation, or the parents in a tree.

use super::{Drafter, MOST_ITEMS, MOST_SAMPLED_ITEMS};
use crate::shape::grammar::{GrammarPart, Id};
use crate::shape::rule::Rule;

/// A list that is in order in every sample is drawn sorted only if at least this many pairs of neighbours, in all,
/// differ by more than 1. Samples are written by hand, so steps of 1, as in `1 2 3`, are no evidence.
const TELLING_STEPS: usize = 3;

impl Drafter<'_> {
    /// Adds the Python line that draws the items of the loop `within`, whose `body` is one word. Returns the name of
    /// the variable that holds the list.
    pub(super) fn draw_list(&mut self, within: Id, body: &[GrammarPart]) -> String {
        let (name, list) = match body {
            &[GrammarPart::Word(column), ..] => (self.name_of(column), self.list(column, within)),
            _ => {
                let (name, string) =
                    (self.script.name(within, &["words"]), self.string(within + 1));
                (name, format!("[{string} for _ in range({})]", self.iterations(within)))
            }
        };
        self.script.add_line(format!("{name} = {list}"));
        name
    }

    /// The Python expression that draws the values of `column` for one run of the loop `within`.
    fn list(&mut self, column: Id, within: Id) -> String {
        let (iterations, count) = (self.iterations(within), self.grammar.count_of(within));
        let items = |item: String| format!("[{item} for _ in range({iterations})]");
        if !self.is_numbers(column) {
            return items(self.word(column));
        }
        let first = self.values(column).into_iter().min().unwrap_or(1).clamp(0, 1);
        let is_distinct = self.holds(Rule::Distinct { column, within });
        let is_long = self.values(column).len() > self.runs(within);
        if is_distinct
            && is_long
            && count.is_some()
            && self.holds(Rule::Gapless { column, within, base: first })
        {
            return format!(
                "random.sample(range({first}, {first} + {iterations}), {iterations})  # Must it be a permutation?"
            );
        }
        let is_one_short = count.is_some_and(|count| count.plus == -1);
        if is_one_short && self.is_below_its_place(column, within, first) {
            return format!(
                "[random.randint({first}, {first} + place) for place in range({iterations})]  # Are these parents in a tree?"
            );
        }
        match [1, -1].into_iter().find(|&sign| self.is_sorted(column, within, sign)) {
            Some(sign) => {
                let reverse = if sign < 0 { ", reverse=True" } else { "" };
                let items = if is_distinct {
                    self.different_items(column, &iterations)
                } else {
                    items(self.word(column))
                };
                format!("sorted({items}{reverse})  # Must it be sorted? May values repeat?")
            }
            None if is_distinct && is_long => {
                items(self.word(column))
                    + "  # No sample repeats a value. If none may, use random.sample."
            }
            None => items(self.word(column)),
        }
    }

    /// The Python expression that draws `iterations` distinct values for `column`. Their range is wide enough for a
    /// list of `2 * MOST_SAMPLED_ITEMS` items, however narrow the samples' range is.
    fn different_items(&mut self, column: Id, iterations: &str) -> String {
        let (name, values) = (self.name_of(column), self.values(column));
        let (least, most) =
            (values.iter().min().copied().unwrap_or(1), values.iter().max().copied().unwrap_or(1));
        let (low, comment) = (least.clamp(-MOST_ITEMS, 1), super::numbers::remark(least, most));
        let (low, high) =
            self.script.add_range(&name, (low, low + 2 * MOST_SAMPLED_ITEMS), &comment);
        format!("random.sample(range({low}, {high} + 1), {iterations})")
    }

    fn runs(&self, id: Id) -> usize {
        self.samples.iter().map(|sample| sample.runs[id].len()).sum()
    }

    /// The values of `column`, as one list for each run of the loop `within` in each sample.
    pub(super) fn lists(&self, column: Id, within: Id) -> impl Iterator<Item = Vec<i64>> {
        self.samples
            .iter()
            .flat_map(move |it| it.runs[within].iter().map(move |run| it.values_in(column, run)))
    }

    /// Whether item `i` of every list is in `first..=first + i`, as in a list of parents where each parent comes
    /// before its child.
    fn is_below_its_place(&self, column: Id, within: Id, first: i64) -> bool {
        self.lists(column, within).all(|list| {
            list.into_iter().zip(first..).all(|(it, most)| (first..=most).contains(&it))
        })
    }

    fn is_sorted(&self, column: Id, within: Id, sign: i64) -> bool {
        let steps =
            |list: Vec<i64>| list.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count();
        self.holds(Rule::Sorted { column, within, sign, gap: 0 })
            && self.lists(column, within).map(steps).sum::<usize>() >= TELLING_STEPS
    }
}
