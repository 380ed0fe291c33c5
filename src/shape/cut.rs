//! Takes items out of an input, with the counts that announce them and the numbers that refer to them.
//!
//! A size of `n` has the indices 0 to `n − 1`. To cut some is to lower it, to drop those turns from every
//! loop that it counts, and to renumber every column that it bounds.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::Shape;
use super::grammar::{Count, Id};
use super::graph::{self, Property, Start, Table};
use super::parsed::{Parsed, Run, Token};
use super::rule::{Rule, sorted_set};

/// The indices that are cut.
pub(super) struct Gap(pub Range<usize>);

impl Gap {
    fn spares(&self, index: usize) -> bool {
        !self.0.contains(&index)
    }

    /// How many of the indices below this one stay.
    fn spared_below(&self, index: usize) -> usize {
        index - (index.clamp(self.0.start, self.0.end) - self.0.start)
    }

    /// The new number of an index, or of the nearest one before it that stays.
    fn renumbered(&self, index: usize) -> usize {
        self.spared_below(index + 1).saturating_sub(1)
    }
}

/// An input that is being edited. A token that is `None` is gone.
pub(super) struct Editor<'a> {
    shape: &'a Shape,
    parsed: &'a Parsed,
    tokens: Vec<Option<Token>>,
}

impl<'a> Editor<'a> {
    pub fn new(shape: &'a Shape, parsed: &'a Parsed) -> Self {
        Self { shape, parsed, tokens: parsed.tokens.iter().copied().map(Some).collect() }
    }

    pub fn text(self) -> Vec<u8> {
        self.parsed.write(self.tokens.into_iter().flatten())
    }

    fn get(&self, place: usize) -> Option<i64> {
        self.tokens[place]?.value()
    }

    pub fn set(&mut self, place: usize, value: i64) {
        self.tokens[place] = self.tokens[place].map(|token| token.with_value(value));
    }

    /// Gives the values at some places the numbers from `base` on, in their order.
    fn rank(&mut self, places: &[usize], base: i64) {
        let values = sorted_set(places.iter().filter_map(|&place| self.get(place)).collect());
        for &place in places {
            if let Some(Ok(rank)) = self.get(place).map(|value| values.binary_search(&value)) {
                self.set(place, base.saturating_add(rank as i64));
            }
        }
    }

    /// Cuts turns from a run that nothing counts.
    pub fn cut_turns(&mut self, run: &Run, turns: Range<usize>) {
        turns.for_each(|turn| self.tokens[run.turn(turn)].fill(None));
        self.close_gaps();
    }

    /// Cuts indices of the size at a place.
    pub fn cut(&mut self, size: Id, place: usize, gap: &Gap) {
        let Self { shape, parsed, .. } = *self;
        let scope = parsed.scope(size, place);
        self.set(place, gap.spared_below(parsed.value(place) as usize) as i64);
        for (id, found) in shape.grammar.loops().filter(|&(id, _)| !shape.is_tree(id, size)) {
            let Some(count) = found.count.filter(|count| count.column == size) else { continue };
            for run in parsed.runs_in(id, scope.clone()) {
                let gone = (0..run.turns()).filter(|&turn| !stays(turn, count, gap));
                gone.for_each(|turn| self.tokens[run.turn(turn)].fill(None));
            }
        }
        self.renumber(size, place, gap);
        for &table in shape.known.tables.iter().filter(|table| table.size == size) {
            parsed
                .runs_in(table.id, scope.clone())
                .iter()
                .for_each(|run| self.tidy(table, run, place));
        }
        self.close_gaps();
    }

    /// A number that refers to a cut index comes to refer to a neighbour in the graph, or else to the index before.
    fn renumber(&mut self, size: Id, counter: usize, gap: &Gap) {
        let Self { shape, parsed, .. } = *self;
        let mut merges = HashMap::new();
        if let Some(table) = shape.table_of(size) {
            for run in parsed.runs_in(table.id, parsed.scope(size, counter)) {
                merges.extend(graph::merges(&table.edges(parsed, run), |index| gap.spares(index)));
            }
        }
        let base = shape.known.bases[size];
        for place in shape.references(parsed, size, counter) {
            let index =
                self.get(place).and_then(|value| usize::try_from(value.checked_sub(base)?).ok());
            if let Some(index) = index {
                self.set(
                    place,
                    base + gap.renumbered(*merges.get(&index).unwrap_or(&index)) as i64,
                );
            }
        }
    }

    /// The count at `lowered` is right already.
    fn drop_turn(&mut self, run: &Run, place: usize, lowered: usize) {
        self.tokens[run.turn(run.turn_at(place))].fill(None);
        if let Some(counter) = run.counter.filter(|&counter| counter != lowered) {
            self.set(counter, self.get(counter).unwrap_or(0) - 1);
        }
    }

    /// Puts the ends of each edge in order, and drops loops and repeats, where the samples had none.
    fn tidy(&mut self, table: Table, run: &Run, lowered: usize) {
        let Start::Column(from) = table.from else { return };
        let rules = &self.shape.known.rules;
        let is_ordered = [0, 1]
            .iter()
            .any(|&gap| rules.contains(&Rule::Ordered { low: from, high: table.to, gap }));
        let [no_loops, no_repeats] = [Property::NoLoops, Property::NoRepeats]
            .map(|it| rules.contains(&Rule::Graph(table, it)));
        let [starts, ends] =
            [from, table.to].map(|column| self.parsed.places_in(column, run.tokens()));
        let mut seen = HashSet::new();
        for (&start, &end) in starts.iter().zip(ends) {
            let (Some(one), Some(other)) = (self.get(start), self.get(end)) else { continue };
            let (low, high) = (one.min(other), one.max(other));
            if no_loops && low == high || no_repeats && !seen.insert((low, high)) {
                self.drop_turn(run, start, lowered);
            } else if is_ordered {
                self.set(start, low);
                self.set(end, high);
            }
        }
    }

    /// Makes each permutation one again.
    fn close_gaps(&mut self) {
        let Self { shape, parsed, .. } = *self;
        for rule in &shape.known.rules {
            if let Rule::Gapless { column, within, base } = *rule {
                parsed.runs[within]
                    .iter()
                    .for_each(|run| self.rank(parsed.places_in(column, run.tokens()), base));
            }
        }
    }
}

/// A loop of `n − 1` has no turn for the first index, and one of `n + 1` has a turn before it.
fn stays(turn: usize, Count { times, plus, .. }: Count, gap: &Gap) -> bool {
    let Ok(index) = usize::try_from((turn as i64 - plus).div_euclid(times)) else { return true };
    gap.spares(index) && (plus >= 0 || gap.spared_below(index) > 0)
}
