//! Chooses the range of each column of numbers, and writes the Python that draws a single word or a pair.

use super::{Drafter, MOST_ITEMS, MOST_SAMPLED_ITEMS};
use crate::shape::grammar::{Id, LoopUnit, NodeRole};
use crate::shape::rule::{Rule, nearness};

/// The most tests in an input that the drafted generator prints.
const MOST_TESTS: i64 = 3;
/// The cap on a number in a repeated line, such as a coordinate. This and the next two caps are low because a naive
/// solution often counts up to such values. List items and edge weights have no cap, and go as high as in the
/// samples.
const LARGEST_FIELD: i64 = 100;
/// The cap on a number that occurs once in a test, such as `k`, in an input that also has lists.
const LARGEST_LONE: i64 = 30;
/// The cap on a number in an input that has no list. It is higher than `LARGEST_LONE` because a stress test needs 100
/// different inputs to pass, and these numbers alone must supply them.
const LARGEST_OF_FEW: i64 = 200;
/// Two columns that are not indices are drawn in order only if the samples have at least this many unequal pairs of
/// them. With fewer, the order is as likely an accident.
const TELLING_PAIRS: usize = 3;
/// How many pairs the samples must have, none of them equal, before two indices are taken always to differ. Two
/// indices mostly differ by chance anyway.
const TELLING_DIFFERENCES: usize = 7;
/// A column that never exceeds a size, and reaches at least this fraction of it, is taken for an index into that
/// size.
const TIGHT: f64 = 0.6;

/// The sentence, for a comment in the script, that gives the least and greatest values in the samples.
pub(super) fn remark(least: i64, most: i64) -> String {
    match least == most {
        true => format!("The samples have only {least}."),
        false => format!("The samples have {least} to {most}."),
    }
}

/// The Python expressions for the lowest and the highest value of a range, both inclusive.
pub(super) type RangeEnds = (String, String);

impl Drafter<'_> {
    pub(super) fn is_numbers(&self, column: Id) -> bool {
        self.grammar.nodes[column].role == NodeRole::Word
            && self.samples.iter().all(|sample| sample.has_only_numbers(column))
    }

    /// Adds the Python that draws one word of `column`, and returns the name of its variable.
    pub(super) fn draw_word(&mut self, column: Id) -> String {
        let name = self.name_of(column);
        if !self.draw_edges_counted_by(column) {
            let word = self.word(column);
            self.script.add_line(format!("{name} = {word}"));
        }
        name
    }

    /// The Python expression that draws one word of `column`.
    pub(super) fn word(&mut self, column: Id) -> String {
        if !self.is_numbers(column) {
            return self.other_word(column);
        }
        let (low, high) = self.ends(&[column]);
        if self.is_size(column)
            || self.grammar.is_single(column)
            || self.index_into(&[column]).is_some()
        {
            return format!("random.randint({low}, {high})");
        }
        self.script.require("number");
        format!("number({low}, {high})")
    }

    /// Adds a Python line that draws the adjacent columns `one` and `other` together, if the samples have them always
    /// in order or always different, as the ends of a range or of an edge are. Their variables are then appended to
    /// `printed`. Returns whether the pair was drawn.
    pub(super) fn draw_pair(&mut self, one: Id, other: Id, printed: &mut Vec<String>) -> bool {
        let is_plain = |column: Id| self.is_numbers(column) && !self.is_size(column);
        let size =
            self.index_into(&[one, other]).filter(|&size| self.is_size(size) || self.has_lists());
        let unequal = self
            .values(one)
            .into_iter()
            .zip(self.values(other))
            .filter(|(one, other)| one != other);
        let is_evident = size.is_some() || unequal.count() >= TELLING_PAIRS;
        if !is_plain(one) || !is_plain(other) || !is_evident {
            return false;
        }
        let is_ordered = |gap: i64| self.holds(Rule::Ordered { low: one, high: other, gap });
        let is_telling = self.values(one).len() >= TELLING_DIFFERENCES;
        let (is_strict, is_sorted) =
            (is_ordered(1) && (is_telling || size.is_none()), is_ordered(0));
        let differ = size.is_some() && is_telling && self.differ(one, other);
        // If no size bounds both, their ranges must overlap. They then look like one quantity, and not like a weight
        // and a price.
        let overlap = self.values(one).into_iter().max() >= self.values(other).into_iter().min();
        if !(is_sorted && (size.is_some() || overlap) || differ) {
            return false;
        }
        let usual = if is_sorted { [["l"], ["r"]] } else { [["u"], ["v"]] };
        let [first, second] =
            [(one, usual[0]), (other, usual[1])].map(|(id, it)| self.script.name(id, &it));
        let (low, high) = self.ends(&[one, other]);
        let two_different = format!("random.sample(range({low}, {high} + 1), 2)");
        let (draw, comment) = match (is_strict, is_sorted) {
            (true, _) => (format!("sorted({two_different})"), "Must they be in order, and differ?"),
            (_, true) => (
                format!("sorted(random.randint({low}, {high}) for _ in range(2))"),
                "Must they be in order? May they be equal?",
            ),
            _ => (two_different, "Must they differ?"),
        };
        self.script.add_line(format!("{first}, {second} = {draw}  # {comment}"));
        printed.extend([first, second]);
        true
    }

    pub(super) fn differ(&self, one: Id, other: Id) -> bool {
        self.values(one).iter().zip(self.values(other)).all(|(&one, other)| one != other)
    }

    pub(super) fn name_of(&mut self, column: Id) -> String {
        let usual: &[&str] = match column {
            0 if self.grammar.counts(column, LoopUnit::Tests) => &["t"],
            _ if self.is_size(column) => &["n", "m", "q", "k"],
            _ if self.grammar.is_single(column) && self.has_lists() => &["k", "x", "y", "z"],
            _ => &["a", "b", "c", "d", "e", "f", "g", "h"],
        };
        self.script.name(column, usual)
    }

    fn has_lists(&self) -> bool {
        self.grammar.loops().any(|(_, found)| found.over != LoopUnit::Tests)
    }

    /// Whether `column` counts a loop, or is the number of a graph's vertices.
    fn is_size(&self, column: Id) -> bool {
        self.grammar.is_count(column) || self.graphs.iter().any(|graph| graph.table.size == column)
    }

    /// Of the earlier columns that none of `columns` ever exceeds, the one that they come nearest to. Returns its id,
    /// and the highest fraction of it that they reach, from 0 to 1. A tie goes to the earliest column.
    pub(super) fn nearest_above(&self, columns: &[Id]) -> Option<(Id, f64)> {
        let could_bound = |&size: &Id| {
            self.is_numbers(size)
                && !self.grammar.counts(size, LoopUnit::Tests)
                && (self.grammar.is_count(size) || self.grammar.is_single(size))
                && columns.iter().all(|&column| self.grammar.is_over(size, column))
        };
        let near = |size: Id| {
            let mut each = columns
                .iter()
                .map(|&column| nearness(self.grammar, self.samples, [column, size], 0.0));
            Some((size, each.try_fold(0.0, |nearest: f64, near| Some(nearest.max(near?)))?))
        };
        let sizes = (0..self.grammar.nodes.len()).rev().filter(could_bound).filter_map(near);
        sizes.max_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// The size that the values of `columns` seem to be indices into, if any, such as the `n` of queries `l r`.
    pub(super) fn index_into(&self, columns: &[Id]) -> Option<Id> {
        let values = || columns.iter().flat_map(|&column| self.values(column));
        let are_indices = values().min() >= Some(0) && values().max() > Some(1);
        self.nearest_above(columns)
            .filter(|&(_, nearness)| are_indices && nearness >= TIGHT)
            .map(|it| it.0)
    }

    /// The Python expressions for the ends of the one range that all of `columns` are drawn from. Adds the constants
    /// that those name to the top of the script.
    pub(super) fn ends(&mut self, columns: &[Id]) -> RangeEnds {
        let column = columns[0];
        let values = || columns.iter().flat_map(|&column| self.values(column));
        let (least, most) = (values().min().unwrap_or(1), values().max().unwrap_or(1));
        let (name, comment) = (self.name_of(column), remark(least, most));
        if self.is_size(column) {
            return self.script.add_range(&name, self.range_of_size(column, least, most), &comment);
        }
        let above = self.nearest_above(columns).map(|(size, _)| size);
        let is_lone = self.grammar.is_single(column);
        // A number that occurs once in a test and never exceeds a size, as with `k ≤ n`, is drawn up to that size too,
        // since the problem usually requires it.
        let size = self
            .index_into(columns)
            .or(above.filter(|&size| is_lone && self.is_size(size) && least >= 0));
        match size.filter(|&size| (self.is_size(size) || !is_lone) && !self.needs_two(column)) {
            Some(size) => self.ends_below(columns, size, least),
            None => {
                self.script.add_range(&name, self.range_of_value(column, least, most), &comment)
            }
        }
    }

    /// The ends of a range that goes up to the variable of `size`, or to one less if the samples' indices are
    /// 0-based.
    fn ends_below(&mut self, columns: &[Id], size: Id, least: i64) -> RangeEnds {
        let is_below = |&low: &Id| self.holds(Rule::Ordered { low, high: size, gap: 1 });
        let is_from_zero = least == 0 && columns.iter().all(is_below);
        let (name, size) = (self.name_of(columns[0]), self.name_of(size));
        let high = if is_from_zero { format!("{size} - 1") } else { size };
        let low = format!("MIN_{}", name.to_uppercase());
        self.script.add_bound(format!(
            "{low} = {}  # It goes up to {high}, as in the samples. Is that a rule?",
            least.min(1)
        ));
        (low, high)
    }

    fn range_of_size(&self, column: Id, least: i64, most: i64) -> (i64, i64) {
        let is_main = self
            .grammar
            .with_role(NodeRole::Word)
            .find(|&it| self.is_size(it) && !self.grammar.counts(it, LoopUnit::Tests))
            == Some(column);
        let only_counts_lines =
            self.grammar.counted_by(column).all(|found| found.over == LoopUnit::Lines);
        // Pick the least size to draw. An edge needs two vertices, and many problems need two items. One test or one
        // query is always enough.
        let low = match column {
            _ if self.grammar.counts(column, LoopUnit::Tests) => return (1, MOST_TESTS),
            _ if self.needs_two(column) => 2,
            _ if only_counts_lines && !is_main => least.min(1),
            _ => least.min(2),
        };
        (low, most.clamp(MOST_ITEMS, MOST_SAMPLED_ITEMS))
    }

    /// Whether the drafted generator would fail if the column `size` were 1. That is so for the vertices of a graph
    /// other than a tree, a side of a grid with marks (letters that occur once, such as a start and a goal), and the
    /// bound of two numbers that must differ.
    fn needs_two(&self, size: Id) -> bool {
        let bounds_different_pair = |second: Id| {
            let pair = [second - 1, second];
            pair.iter().all(|&it| self.is_numbers(it) && !self.is_size(it))
                && self.grammar.are_in_step(second - 1, second)
                && self.differ(second - 1, second)
                && self.nearest_above(&pair).is_some_and(|(above, _)| above == size)
        };
        self.graphs.iter().any(|graph| graph.table.size == size && !graph.is_tree)
            || self.has_marks(size)
            || (1..self.grammar.nodes.len()).any(bounds_different_pair)
    }

    fn is_item_or_weight(&self, column: Id) -> bool {
        self.grammar.innermost(column).is_some_and(|id| {
            self.grammar.loop_of(id).is_some_and(|it| it.over == LoopUnit::Words)
                || self.graphs.iter().any(|it| it.table.id == id)
        })
    }

    fn range_of_value(&self, column: Id, least: i64, most: i64) -> (i64, i64) {
        let largest = match (self.grammar.is_single(column), self.has_lists()) {
            (false, _) if self.is_item_or_weight(column) => i64::MAX,
            (false, _) => LARGEST_FIELD,
            (true, true) => LARGEST_LONE,
            (true, false) => LARGEST_OF_FEW,
        };
        // Values that all lie far from 0, as years do, probably have to. So they keep the samples' range.
        let is_far = least > LARGEST_LONE && least > most / 2 && self.values(column).len() > 1;
        match least {
            _ if is_far || most < 0 => (least, most),
            _ if self.needs_two(column) => (2, most.clamp(2, largest)),
            ..0 => (least.max(-largest), most.min(largest)),
            _ => (least.min(1), most.min(largest)),
        }
    }
}
