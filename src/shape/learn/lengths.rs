//! Learns the fewest iterations that an uncounted loop may have.

use super::{EVIDENCE, LARGEST_TRUE_LEAST, Learner, SAFE_LEAST};
use crate::shape::grammar::{Id, LoopUnit};
use crate::shape::rule::{Rule, sorted_set};

/// An uncounted loop that always has the same length, of at most this, is taken to have that length by the problem's
/// rules, as a sudoku's rows do. It is never shortened.
const LONGEST_FIXED: usize = 16;

impl Learner<'_> {
    /// If the loop `id` has no count, keeps a rule for its least length. Sets `has_hidden_count` if that loop is not
    /// over letters, and its length may depend on earlier numbers.
    pub(super) fn lengths(&mut self, id: Id) {
        let Some(found) = self.grammar.loop_of(id).filter(|it| it.count.is_none()) else { return };
        let runs = self.samples.iter().flat_map(|it| &it.runs[id]);
        let lengths = sorted_set(runs.map(|run| run.iterations() as i64).collect());
        let Some(&least) = lengths.first() else { return };
        let is_fixed = lengths.len() == 1 && least as usize <= LONGEST_FIXED;
        let least = match found.over {
            LoopUnit::Tests => 1,
            _ if is_fixed || least <= LARGEST_TRUE_LEAST => least,
            _ => SAFE_LEAST,
        };
        self.keep(Rule::Iterations { id, least: least as usize });
        self.known.has_hidden_count |= found.over != LoopUnit::Letters && self.may_be_counted(id);
    }

    /// Whether the length of the loop `id` could be a function of the numbers before it, such as `2^n`. It is taken
    /// not to be if there are no such numbers, if one run is shorter than another although none of its numbers is
    /// smaller, or if the length stays the same while all the numbers vary.
    fn may_be_counted(&self, id: Id) -> bool {
        let above: Vec<Id> =
            self.numbers.iter().copied().filter(|&it| self.grammar.is_over(it, id)).collect();
        let mut runs: Vec<(Vec<i64>, usize)> = Vec::new();
        for sample in self.samples {
            for run in sample.runs[id].iter().take(EVIDENCE) {
                let latest =
                    |&column: &Id| Some(sample.value(sample.latest(column, run.tokens().start)?));
                runs.push((above.iter().filter_map(latest).collect(), run.iterations()));
            }
        }
        let contradicts = |(numbers, iterations): &(Vec<i64>, usize)| {
            runs.iter().any(|(others, more)| {
                iterations < more && numbers.iter().zip(others).all(|(one, other)| one >= other)
            })
        };
        let is_fixed = runs.iter().all(|(_, iterations)| *iterations == runs[0].1);
        let all_vary = above.iter().all(|&column| self.seen[column].len() > 1);
        !(above.is_empty() || runs.iter().any(contradicts) || is_fixed && all_vary)
    }
}
