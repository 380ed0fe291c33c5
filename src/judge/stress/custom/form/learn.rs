//! Finds the rules that held in all of a generator's samples.
//!
//! A rule that held by chance only leaves a case a little larger, and one that is missed can make it
//! invalid. So nearly all are kept. The exception is lower bounds, since a generator that always prints
//! 200,000 items says nothing of how few there may be.

use super::grammar::{Grammar, Id, Over, Role};
use super::graph::{Property, Start, Table};
use super::parsed::{Parsed, Token};
use super::rule::{Rule, Square, pairs, sorted_set};

/// A least value up to this is taken for the problem's own.
const LARGEST_TRUE_LEAST: i64 = 4;
/// Any other goes down only to this. Many problems need two items, or a number that has a prime factor.
const SAFE_LEAST: i64 = 2;
/// A length up to this that nothing counts, and that never varies, is the problem's own, as a sudoku's is.
const LONGEST_FIXED: usize = 16;
/// A column that comes within this share of a number is bounded by it, and not just smaller.
const TIGHT: f64 = 0.75;
/// A coin falls the same way this often in a row once in 500 times.
const EVIDENCE: usize = 10;

/// A column that is at most the latest number of another, its *size*, such as a vertex or an index.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub column: Id,
    pub size: Id,
    /// Whether it stays well below, so that the bound may be an accident.
    pub is_loose: bool,
}

#[derive(Clone)]
pub(super) struct Knowledge {
    pub rules: Vec<Rule>,
    pub bounds: Vec<Bound>,
    /// By id: the first index of a size, and the simplest value of a column that has values.
    pub bases: Vec<i64>,
    pub simplest: Vec<Option<i64>>,
    pub tables: Vec<Table>,
    /// Whether some length may follow from the numbers before it in a way that the grammar does not show.
    pub has_hidden_count: bool,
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
        let mut tokens =
            samples.iter().flat_map(|it| it.places[column].iter().map(|&at| it.tokens[at]));
        !seen[column].is_empty() && tokens.all(|token| matches!(token, Token::Number(_)))
    };
    let numbers = grammar.with_role(Role::Word).filter(is_numbers).collect();
    let (rules, bounds, tables) = Default::default();
    let (bases, simplest) = (vec![1; ids], vec![None; ids]);
    let known = Knowledge { rules, bounds, bases, simplest, tables, has_hidden_count: false };
    let mut learner = Learner { grammar, samples, numbers, seen, known };
    learner.bounds();
    learner.orders();
    for column in learner.numbers.clone() {
        learner.range(column);
        learner.lists(column);
    }
    grammar.with_role(Role::Letter).for_each(|column| learner.letters(column));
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

    fn counts(&self, column: Id, over: &[Over]) -> bool {
        self.grammar.counted_by(column).any(|found| over.contains(&found.over))
    }

    fn is_count(&self, column: Id) -> bool {
        self.grammar.counted_by(column).next().is_some()
    }

    fn is_size(&self, column: Id) -> bool {
        self.is_count(column) || self.known.bounds.iter().any(|bound| bound.size == column)
    }

    /// How near a column comes to a size, from 0 to 1, if it is never above it.
    fn nearness(&self, column: Id, size: Id) -> Option<f64> {
        let mut pairs = self.samples.iter().flat_map(|it| pairs(self.grammar, it, column, size));
        pairs.try_fold(0.0, |nearest: f64, (value, size)| {
            (value <= size)
                .then(|| nearest.max(((value as f64 + 1.0) / size.max(1) as f64).min(1.0)))
        })
    }

    fn bounds(&mut self) {
        let (grammar, numbers) = (self.grammar, self.numbers.clone());
        for column in numbers.iter().copied().filter(|&it| !self.is_count(it)).collect::<Vec<_>>() {
            let is_single = grammar.is_single(column);
            let could_bound = |&size: &Id| {
                let is_beside = size != column && grammar.are_in_step(size, column);
                (grammar.is_over(size, column) || is_beside)
                    && (self.is_count(size) || grammar.is_single(size) && !is_single)
                    && !self.counts(size, &[Over::Tests])
            };
            let near = |size: Id| Some((self.nearness(column, size)?, size));
            let mut sizes: Vec<(f64, Id)> =
                self.numbers.iter().copied().filter(could_bound).filter_map(near).collect();
            sizes.sort_by(|one, other| other.0.total_cmp(&one.0));
            // Of sizes that are fixed alike, a count of queries or edges bounds nothing, but a grid's width may.
            let is_kept = |&(rank, &(nearness, size)): &(usize, &(f64, Id))| match rank {
                0 => nearness >= TIGHT || self.is_count(size),
                _ => nearness >= TIGHT && !self.counts(size, &[Over::Lines]),
            };
            let bound = |(_, &(nearness, size)): (usize, &(f64, Id))| Bound {
                column,
                size,
                is_loose: nearness < TIGHT,
            };
            let bounds: Vec<Bound> = sizes.iter().enumerate().filter(is_kept).map(bound).collect();
            self.known.bounds.extend(bounds);
        }
        for Bound { column, size, is_loose } in self.known.bounds.clone() {
            let is_below = self.keep(Rule::Ordered { low: column, high: size, gap: 1 });
            self.keep(Rule::Ordered { low: column, high: size, gap: 0 });
            if is_below && !is_loose && self.seen[column].contains(&0) {
                self.known.bases[size] = 0;
            }
        }
    }

    /// Such as `l ≤ r`, or `s ≠ t`.
    fn orders(&mut self) {
        let is_plain = |it: &Id| !self.counts(*it, &[Over::Tests]);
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
        // Problems ask for `m ≤ n`. That a later size is the larger is more often the generator's habit.
        let gaps: &[i64] = match self.is_size(low) && self.is_size(high) {
            true if low < high && are_fixed => &[],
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

    fn range(&mut self, column: Id) {
        let (seen, is_single) = (&self.seen[column], self.grammar.is_single(column));
        let (least, high, is_odd) = (seen[0], seen[seen.len() - 1], seen[0] % 2 != 0);
        let is_bounded = self.known.bounds.iter().any(|bound| bound.column == column);
        let is_first =
            !self.numbers.iter().any(|&it| it < column && self.grammar.are_in_step(it, column));
        // Fair draws from near 0 leave a gap below them that is like those between them.
        let starts_near_zero =
            least as f64 * seen.len() as f64 <= EVIDENCE as f64 * (high as f64 - least as f64);
        let low = match () {
            () if is_bounded && !is_single && least > SAFE_LEAST => 1,
            () if least <= LARGEST_TRUE_LEAST => least,
            () if self.counts(column, &[Over::Tests]) => 1,
            () if self.counts(column, &[Over::Lines]) && !is_first => 1,
            () if self.is_size(column) || is_bounded || starts_near_zero => SAFE_LEAST,
            () => least,
        };
        let words: usize = self.samples.iter().map(|it| it.places[column].len()).sum();
        if seen.len() > 2 && words >= EVIDENCE {
            self.keep(Rule::Parity { column, is_odd });
        }
        self.keep(Rule::Range { column, low, high });
        self.known.simplest[column] = (!self.is_count(column)).then_some(0.clamp(low, high));
    }

    /// The loops around a column, but for that over tests, which have nothing to do with each other.
    fn lists_around(&self, column: Id) -> Vec<Id> {
        let is_list = |&id: &Id| self.grammar.loop_of(id).is_some_and(|it| it.over != Over::Tests);
        self.grammar.nodes[column].within.iter().copied().filter(is_list).collect()
    }

    fn lists(&mut self, column: Id) {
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

    fn letters(&mut self, column: Id) {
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

    fn lengths(&mut self, id: Id) {
        let Some(found) = self.grammar.loop_of(id) else { return };
        let runs = self.samples.iter().flat_map(|it| &it.runs[id]);
        let lengths = sorted_set(runs.map(|run| run.turns() as i64).collect());
        let Some(&least) = lengths.first() else { return };
        let is_fixed = lengths.len() == 1 && least as usize <= LONGEST_FIXED;
        let least = match found.count {
            Some(_) => least.min(1),
            None if is_fixed || least <= LARGEST_TRUE_LEAST => least,
            None => SAFE_LEAST,
        };
        self.keep(Rule::Turns { id, least: least as usize });
        if found.count.is_none() {
            self.keep(Rule::SameTurns { id });
            self.known.has_hidden_count |= found.over != Over::Letters && self.may_be_counted(id);
        }
    }

    /// Whether a loop's length could follow from the numbers before it. It does not if it is shorter where
    /// none of them is smaller, or if it stays the same while they all vary.
    fn may_be_counted(&self, id: Id) -> bool {
        let above: Vec<Id> =
            self.numbers.iter().copied().filter(|&it| self.grammar.is_over(it, id)).collect();
        let mut runs: Vec<(Vec<i64>, usize)> = Vec::new();
        for sample in self.samples {
            for run in sample.runs[id].iter().take(EVIDENCE) {
                let latest =
                    |&column: &Id| Some(sample.value(sample.latest(column, run.tokens().start)?));
                runs.push((above.iter().filter_map(latest).collect(), run.turns()));
            }
        }
        let contradicts = |(numbers, turns): &(Vec<i64>, usize)| {
            runs.iter().any(|(others, more)| {
                turns < more && numbers.iter().zip(others).all(|(one, other)| one >= other)
            })
        };
        let is_fixed = runs.iter().all(|(_, turns)| *turns == runs[0].1);
        let all_vary = above.iter().all(|&column| self.seen[column].len() > 1);
        !(above.is_empty() || runs.iter().any(contradicts) || is_fixed && all_vary)
    }

    fn graphs(&mut self) {
        let tight: Vec<Bound> =
            self.known.bounds.iter().copied().filter(|it| !it.is_loose).collect();
        for &Bound { column, size, .. } in &tight {
            let Some(&id) = self.lists_around(column).last() else { continue };
            let is_beside = |other: &&Bound| {
                other.size == size
                    && other.column != column
                    && self.grammar.innermost(other.column) == Some(id)
                    && self.grammar.are_in_step(other.column, column)
            };
            let count =
                self.grammar.loop_of(id).and_then(|it| it.count).filter(|it| it.column == size);
            let (from, to) = match (tight.iter().find(is_beside), count) {
                (Some(other), _) if other.column > column => (Start::Column(column), other.column),
                (None, Some(count)) if count.plus <= 0 => {
                    (Start::Turn { skipped: -count.plus as usize }, column)
                }
                _ => continue,
            };
            self.graph(Table { id, size, base: self.known.bases[size], from, to });
        }
    }

    fn graph(&mut self, table: Table) {
        let is_first = self.known.tables.iter().all(|other| other.size != table.size);
        self.keep(Rule::Graph(table, Property::NoRepeats));
        self.keep_first(
            [Property::Forest, Property::NoDirectedCycle].map(|it| Rule::Graph(table, it)),
        );
        let has_no_loops = self.keep(Rule::Graph(table, Property::NoLoops));
        // Enough ranges `l r` connect everything by chance.
        let is_range = |rule: &Rule| matches!(*rule, Rule::Ordered { low, high, gap: 0 } if Start::Column(low) == table.from && high == table.to);
        if is_first && !self.known.rules.iter().any(is_range) {
            self.keep(Rule::Graph(table, Property::Connected));
        }
        if has_no_loops || matches!(table.from, Start::Column(_)) {
            self.known.tables.push(table);
        }
    }
}
