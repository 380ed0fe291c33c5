//! Finds the rules that held in all of a generator's samples.
//!
//! A rule that held by chance only leaves a case a little larger, and one that is missed can make it
//! invalid. So nearly all are kept. The exception is lower bounds, since a generator that always prints
//! 200,000 items says nothing of how few there may be.

mod graphs;
mod lengths;
mod lists;
mod numbers;

use super::grammar::{Grammar, Id, Role};
use super::graph::Table;
use super::parsed::Parsed;
use super::rule::{Rule, sorted_set};

/// A least value up to this is taken for the problem's own.
const LARGEST_TRUE_LEAST: i64 = 4;
/// Any other goes down only to this. Many problems need two items, or a number that has a prime factor.
const SAFE_LEAST: i64 = 2;
/// A coin falls the same way this often in a row once in 500 times.
const EVIDENCE: usize = 10;

/// A column that is at most the latest number of another, its *size*, such as a vertex or an index.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub column: Id,
    pub size: Id,
}

pub(super) struct Knowledge {
    pub rules: Vec<Rule>,
    pub bounds: Vec<Bound>,
    /// By id: the first index of a size, 0 or 1.
    pub bases: Vec<i64>,
    /// By id: the simplest value of a column whose values may be lowered.
    pub simplest: Vec<Option<i64>>,
    /// By id: the only values that a column may have, in order. Sizes and indices may have others.
    pub allowed: Vec<Option<Vec<i64>>>,
    pub tables: Vec<Table>,
    /// The loops over operations that depend on those before them, so that only a tail is safe to cut,
    /// and no value is safe to lower.
    pub histories: Vec<Id>,
    /// Whether some length may follow from the numbers before it in a way that the grammar does not show.
    pub has_hidden_count: bool,
}

impl Knowledge {
    /// Whether an input keeps every rule, and has only values that are allowed.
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

struct Learner<'a> {
    grammar: &'a Grammar,
    samples: &'a [Parsed],
    /// The columns of whole numbers.
    numbers: Vec<Id>,
    /// By id: each value that it has had, in order.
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
    let numbers = grammar.with_role(Role::Word).filter(is_numbers).collect();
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
    grammar.with_role(Role::Letter).for_each(|column| learner.letters(column));
    grammar.with_role(Role::Tag).for_each(|column| learner.history(column));
    grammar.loops().for_each(|(id, _)| learner.lengths(id));
    learner.graphs();
    learner.known
}

impl Learner<'_> {
    /// Keeps a rule if it has always held, and gives whether it has.
    fn keep(&mut self, rule: Rule) -> bool {
        let holds = self.samples.iter().all(|sample| rule.holds(self.grammar, sample));
        self.known.rules.extend(holds.then_some(rule));
        holds
    }

    fn keep_first(&mut self, rules: impl IntoIterator<Item = Rule>) -> bool {
        rules.into_iter().any(|rule| self.keep(rule))
    }

    fn is_size(&self, column: Id) -> bool {
        self.grammar.is_count(column) || self.known.bounds.iter().any(|bound| bound.size == column)
    }
}
