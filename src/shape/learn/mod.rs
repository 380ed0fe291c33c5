//! Finds the rules that held in all of a generator's samples.
//!
//! A rule that held by chance only leaves the shrunk input a little larger, but a rule that is missed can make it
//! invalid. So nearly every rule that held is kept. The exception is lower bounds, since a generator that always
//! prints 200,000 items says nothing of how few there may be.
//!
//! This file has the result, `Knowledge`, and the order of the steps. Then read `numbers.rs` for ranges and bounds,
//! `lists.rs` for whole lists, `lengths.rs` for uncounted loops and `graphs.rs` for edge lists.

mod graphs;
mod lengths;
mod lists;
mod numbers;

use super::grammar::{Grammar, Id, NodeRole};
use super::graph::EdgeList;
use super::parsed::Parsed;
use super::rule::{Rule, sorted_set};

/// If the smallest size or length in the samples is at most this, it is taken for the problem's true minimum.
const LARGEST_TRUE_LEAST: i64 = 4;
/// The usual minimum that is assumed for a size or length when the samples' smallest is above `LARGEST_TRUE_LEAST`.
/// It is 2 because many problems need two items, or a number that has a prime factor.
const SAFE_LEAST: i64 = 2;
/// How many runs of a loop must agree before that counts as more than chance. A coin falls the same way 10 times in a
/// row about once in 500 tries. It also caps the runs of each sample that `may_be_counted` compares.
const EVIDENCE: usize = 10;

/// Says that the values of `column` never exceed the latest value of the column `size`, as a vertex or an index never
/// exceeds `n`.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub column: Id,
    pub size: Id,
}

/// All that was learnt from the samples, beyond their grammar.
pub(super) struct Knowledge {
    pub rules: Vec<Rule>,
    pub bounds: Vec<Bound>,
    /// For each size column, by id, the first of the indices that it bounds: 0 or 1.
    pub bases: Vec<i64>,
    /// For each column, by id, the value that edits move its values towards. `None` if they may not be lowered.
    pub simplest: Vec<Option<i64>>,
    /// For each column, by id, the sorted list of the only values that it may have. `None` if there is no such list,
    /// as for sizes and indices.
    pub allowed: Vec<Option<Vec<i64>>>,
    /// The loops that list the edges of a graph.
    pub tables: Vec<EdgeList>,
    /// The loops whose items are operations that depend on earlier ones, such as insertions and removals. In such a
    /// *history* only a tail is safe to cut, and no value is safe to lower.
    pub histories: Vec<Id>,
    /// Whether the length of some uncounted loop may depend on earlier numbers in a way that the grammar cannot
    /// express, such as `2^n`.
    pub has_hidden_count: bool,
}

impl Knowledge {
    /// Whether the input `parsed` obeys every rule, and has only values that `allowed` permits.
    pub fn hold_of(&self, grammar: &Grammar, parsed: &Parsed) -> bool {
        let is_allowed = |(column, allowed): (Id, &Option<Vec<i64>>)| {
            let has = |values: &Vec<i64>| {
                parsed.values(column).all(|it| values.binary_search(&it).is_ok())
            };
            allowed.as_ref().is_none_or(has)
        };
        self.allowed.iter().enumerate().all(is_allowed)
            && self.rules.iter().all(|rule| rule.holds(grammar, parsed))
    }
}

/// Tests rules against the parsed samples, and collects in `known` those that hold.
struct Learner<'a> {
    grammar: &'a Grammar,
    samples: &'a [Parsed],
    /// The columns whose words are integers in every sample.
    numbers: Vec<Id>,
    /// For each column, by id, the distinct values that it has in the samples, sorted.
    seen: Vec<Vec<i64>>,
    known: Knowledge,
}

pub(super) fn learn(grammar: &Grammar, samples: &[Parsed]) -> Knowledge {
    let ids = grammar.nodes.len();
    let seen = |id: Id| sorted_set(samples.iter().flat_map(|it| it.values(id)).collect());
    let seen: Vec<Vec<i64>> = (0..ids).map(seen).collect();
    let is_numbers = |&column: &Id| {
        !seen[column].is_empty() && samples.iter().all(|sample| sample.has_only_numbers(column))
    };
    let numbers = grammar.with_role(NodeRole::Word).filter(is_numbers).collect();
    let (rules, bounds, tables, histories) = Default::default();
    let (bases, simplest, allowed) = (vec![1; ids], vec![None; ids], vec![None; ids]);
    let known = Knowledge {
        rules,
        bounds,
        bases,
        simplest,
        allowed,
        tables,
        histories,
        has_hidden_count: false,
    };
    let mut learner = Learner { grammar, samples, numbers, seen, known };
    learner.bounds();
    learner.orders();
    for column in learner.numbers.clone() {
        learner.range(column);
        learner.lists(column);
    }
    grammar.with_role(NodeRole::Letter).for_each(|column| learner.letters(column));
    grammar.with_role(NodeRole::Tag).for_each(|column| learner.history(column));
    grammar.loops().for_each(|(id, _)| learner.lengths(id));
    learner.graphs();
    learner.known
}

impl Learner<'_> {
    /// Records `rule` if it holds in every sample. Returns whether it does.
    fn keep(&mut self, rule: Rule) -> bool {
        let holds = self.samples.iter().all(|sample| rule.holds(self.grammar, sample));
        self.known.rules.extend(holds.then_some(rule));
        holds
    }

    /// Records only the first of `rules` that holds in every sample. Returns whether there is one.
    fn keep_first(&mut self, rules: impl IntoIterator<Item = Rule>) -> bool {
        rules.into_iter().any(|rule| self.keep(rule))
    }

    fn is_size(&self, column: Id) -> bool {
        self.grammar.is_count(column) || self.known.bounds.iter().any(|bound| bound.size == column)
    }
}
