//! Takes items out of an input, with the counts that announce them and the numbers that refer to them.
//!
//! A *size* is a number such as a list's length or a graph's vertex count, and a size of `n` has the indices 0 to
//! `n − 1`. Cutting some indices lowers the size, drops their iterations from every loop that the size counts, and
//! renumbers every column that the size bounds.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::Shape;
use super::grammar::{Count, Id};
use super::graph::{self, EdgeList, EdgeStart, GraphProperty};
use super::parsed::{LoopRun, Parsed, Token};
use super::rule::{Rule, sorted_set};

/// The range of indices that an edit removes, out of the `0..n` of a size `n`, such as a list's length.
pub(super) struct Gap(pub Range<usize>);

impl Gap {
    fn spares(&self, index: usize) -> bool {
        !self.0.contains(&index)
    }

    /// How many of the indices below `index` survive the cut.
    fn spared_below(&self, index: usize) -> usize {
        index - (index.clamp(self.0.start, self.0.end) - self.0.start)
    }

    /// What `index` becomes after the cut. A removed index gets the new number of the nearest surviving index before
    /// it, or 0 if there is none.
    fn renumbered(&self, index: usize) -> usize {
        self.spared_below(index + 1).saturating_sub(1)
    }
}

/// An input that is being edited. A deleted token becomes `None`, so the other tokens keep their indices.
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

    /// Replaces the values of the tokens at `places` by their ranks, counted from `base`. With base 1, `7 2 5`
    /// becomes `3 1 2`.
    fn rank(&mut self, places: &[usize], base: i64) {
        let values = sorted_set(places.iter().filter_map(|&place| self.get(place)).collect());
        for &place in places {
            if let Some(Ok(rank)) = self.get(place).map(|value| values.binary_search(&value)) {
                self.set(place, base.saturating_add(rank as i64));
            }
        }
    }

    /// Deletes these `iterations` from `run`, whose loop has no count to update.
    pub fn cut_iterations(&mut self, run: &LoopRun, iterations: Range<usize>) {
        iterations.for_each(|iteration| self.tokens[run.iteration(iteration)].fill(None));
        self.close_gaps();
    }

    /// Removes the indices `gap` of one size: the token at `place`, in the column `size`. Lowers that number, deletes
    /// the matching iterations of its loops, and repairs the indices, edges and permutations that depend on it.
    pub fn cut(&mut self, size: Id, place: usize, gap: &Gap) {
        let Self { shape, parsed, .. } = *self;
        let scope = parsed.scope(size, place);
        self.set(place, gap.spared_below(parsed.value(place) as usize) as i64);
        for (id, found) in shape.grammar.loops().filter(|&(id, _)| !shape.is_tree(id, size)) {
            let Some(count) = found.count.filter(|count| count.column == size) else { continue };
            for run in parsed.runs_in(id, scope.clone()) {
                let gone = (0..run.iterations()).filter(|&iteration| !stays(iteration, count, gap));
                gone.for_each(|iteration| self.tokens[run.iteration(iteration)].fill(None));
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

    /// Renumbers the values that are bounded by the size at token `counter`, to close `gap`. A reference to a removed
    /// index moves to a surviving vertex that the graph connects it to, if there is one, and otherwise to the nearest
    /// surviving index before it.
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

    /// Deletes the iteration of `run` that contains the token at `place`, and takes 1 from the run's count. If that
    /// count is the token at `lowered`, the caller has already set it, and it is left alone.
    fn drop_iteration(&mut self, run: &LoopRun, place: usize, lowered: usize) {
        self.tokens[run.iteration(run.iteration_at(place))].fill(None);
        if let Some(counter) = run.counter.filter(|&counter| counter != lowered) {
            self.set(counter, self.get(counter).unwrap_or(0) - 1);
        }
    }

    /// Repairs an edge list after its vertices were renumbered. Drops self-loops, drops repeated edges and puts the
    /// lower end of each edge first, each only if all the samples were like that. `lowered` is the index of the token
    /// that holds the number of vertices.
    fn tidy(&mut self, table: EdgeList, run: &LoopRun, lowered: usize) {
        let EdgeStart::Column(from) = table.from else { return };
        let rules = &self.shape.known.rules;
        let is_ordered = [0, 1]
            .iter()
            .any(|&gap| rules.contains(&Rule::Ordered { low: from, high: table.to, gap }));
        let [no_loops, no_repeats] = [GraphProperty::NoLoops, GraphProperty::NoRepeats]
            .map(|it| rules.contains(&Rule::Graph(table, it)));
        let [starts, ends] =
            [from, table.to].map(|column| self.parsed.places_in(column, run.tokens()));
        let mut seen = HashSet::new();
        for (&start, &end) in starts.iter().zip(ends) {
            let (Some(one), Some(other)) = (self.get(start), self.get(end)) else { continue };
            let (low, high) = (one.min(other), one.max(other));
            if no_loops && low == high || no_repeats && !seen.insert((low, high)) {
                self.drop_iteration(run, start, lowered);
            } else if is_ordered {
                self.set(start, low);
                self.set(end, high);
            }
        }
    }

    /// Renumbers each column that was a permutation in the samples, so that its remaining values are consecutive
    /// again.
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

/// Whether this `iteration` of a counted loop survives when `gap` is cut from the loop's size. The iteration
/// belongs to index `(iteration - plus) / times`. So a loop of `n − 1` has no iteration for the first surviving index,
/// and a loop of `n + 1` has an extra first iteration, which always stays.
fn stays(iteration: usize, Count { times, plus, .. }: Count, gap: &Gap) -> bool {
    let Ok(index) = usize::try_from((iteration as i64 - plus).div_euclid(times)) else {
        return true;
    };
    gap.spares(index) && (plus >= 0 || gap.spared_below(index) > 0)
}
