//! Finds the cheapest grammar that reads every sample, by a best-first search that extends a partial grammar from the
//! first line down. `line.rs` sets the costs: the better a grammar explains the lengths, the less it costs.

use std::collections::BTreeMap;

use super::grammar::{Count, Grammar, GrammarPart, Id, Loop, LoopUnit};
use super::line::{Example, LinePosition, PartialGrammar, UNCOUNTED};
use super::parsed::{Parsed, SplitText, number};
use crate::text::words;

/// The most partial grammars that a search creates before it gives up. An ordinary input needs a few hundred.
const MOST_STATES: usize = 5_000;
/// The most columns and loops in a grammar. The search and the learning of rules take time quadratic in this number.
const MOST_IDS: usize = 60;
/// Roughly how many lines of a *block* (a loop over single lines) the search looks at, summed over all samples. A
/// finished grammar is still checked against every line.
const EXAMPLES: usize = 3_000;
/// The extra cost of an uncounted loop over lines that begins on the very first line, since that line may well hold the
/// count. A loop over tests does not pay it.
const HEADLESS: usize = 5;

/// The cost that is taken off, for each sample, from a grammar that treats the last line as a sentinel: a line such as
/// `0 0` that marks the end of the input. With two samples, this outweighs the cost of an uncounted loop over tests.
const SHARED_END: usize = 8;

/// How far a partial grammar has read one sample.
#[derive(Clone)]
struct Cursor<'a> {
    lines: &'a SplitText<'a>,
    line: usize,
    /// The numbers read so far that could count a loop, by column.
    numbers: BTreeMap<Id, i64>,
}

impl Cursor<'_> {
    fn example(&self, ahead: usize) -> Option<Example<'_>> {
        Some(Example { words: self.lines.get(self.line + ahead)?, numbers: &self.numbers })
    }

    /// The number of iterations of a loop with this `count` that begins at the cursor. With no count, it is the
    /// number of lines left. `None` if the count has no valid value here, or exceeds the lines left.
    fn iterations(&self, count: Option<(Count, usize)>) -> Option<usize> {
        let left = self.lines.len() - self.line;
        let Some((count, _)) = count else { return Some(left) };
        count.iterations(*self.numbers.get(&count.column)?).filter(|&iterations| iterations <= left)
    }
}

/// A loop over tests that the search has opened. Its body is being inferred from the first test of each sample.
#[derive(Clone)]
struct OpenTestLoop {
    /// The partial grammar of the lines before the loop.
    before: PartialGrammar,
    id: Id,
    count: Option<(Count, usize)>,
}

/// A node of the search: a partial grammar, and how far it has read each sample.
#[derive(Clone)]
struct SearchState<'a> {
    partial: PartialGrammar,
    cursors: Vec<Cursor<'a>>,
    tests: Option<OpenTestLoop>,
    /// Whether the grammar is finished, and only waits to be checked against the full samples.
    is_whole: bool,
}

/// A grammar that reads every sample.
pub(super) struct Inferred {
    pub grammar: Grammar,
    pub parsed: Vec<Parsed>,
    /// The line that ends every input, such as `0 0`, or empty if there is none. The grammar covers only the text
    /// before this line.
    pub sentinel: Vec<u8>,
    cost: usize,
}

/// The cheapest grammar that reads all `samples`, if the search finds any. If they all end with the same line, such
/// as `0`, a grammar with that line as a sentinel competes too, and gets a discount for each sample.
pub(super) fn infer(samples: &[&[u8]]) -> Option<Inferred> {
    let ended = shared_end(samples).and_then(|sentinel| search(samples, sentinel));
    let ended =
        ended.map(|it| Inferred { cost: it.cost.saturating_sub(SHARED_END * samples.len()), ..it });
    ended.into_iter().chain(search(samples, &[])).min_by_key(|found| found.cost)
}

/// The last line of the samples, if it is the same in all and has only usual end markers, such as `0`, `-1` or `END`.
fn shared_end<'a>(samples: &[&'a [u8]]) -> Option<&'a [u8]> {
    let first = samples.first()?;
    let last_break = first.trim_ascii_end().iter().rposition(|&byte| byte == b'\n')?;
    let line = &first[last_break + 1..];
    let is_an_end =
        |word: &[u8]| matches!(word, b"0" | b"-1" | b"#" | b"END" | b"end" | b"." | b"*");
    let is_shared = samples.iter().all(|sample| sample.ends_with(&first[last_break..]));
    (is_shared && words(line).all(is_an_end)).then_some(line)
}

/// Searches for a grammar of `samples` with `sentinel`, which may be empty, cut from the end of each.
fn search(samples: &[&[u8]], sentinel: &[u8]) -> Option<Inferred> {
    let samples: Vec<SplitText<'_>> =
        samples.iter().map(|it| SplitText::of(&it[..it.len() - sentinel.len()])).collect();
    let cursor = |lines| Cursor { lines, line: 0, numbers: BTreeMap::new() };
    let cursors = samples.iter().map(cursor).collect();
    let start =
        SearchState { partial: PartialGrammar::default(), cursors, tests: None, is_whole: false };
    // If every line is a single number, the many readings of the first few lines use up `MOST_STATES` before the
    // search reaches an uncounted loop over tests. So if it fails, a second search starts inside such a loop.
    let in_tests = start.with_tests(None);
    let (grammar, parsed, cost) = [Some(start), in_tests]
        .into_iter()
        .flatten()
        .find_map(|start| cheapest(start, &samples, !sentinel.is_empty()))?;
    Some(Inferred { grammar, parsed, sentinel: sentinel.into(), cost })
}

/// Finds the cheapest grammar that extends `start` and reads every sample. Returns the grammar, the parsed samples
/// and the cost.
fn cheapest(
    start: SearchState<'_>,
    samples: &[SplitText<'_>],
    has_sentinel: bool,
) -> Option<(Grammar, Vec<Parsed>, usize)> {
    // The queue is ordered by cost, and then by order of creation. So of two numbers that could count a block equally
    // well, the earlier wins.
    let (mut queue, mut ages) = (BTreeMap::from([((0, 0), start)]), 1..);
    while ages.start < MOST_STATES {
        let ((cost, _), state) = queue.pop_first()?;
        if !state.is_whole {
            let next = state.successors().into_iter().filter(|it| it.partial.ids() <= MOST_IDS);
            queue
                .extend(next.zip(&mut ages).map(|(state, age)| ((state.partial.cost, age), state)));
            continue;
        }
        let parts = state.partial.parts;
        // A sentinel only makes sense if the grammar ends with an uncounted loop for it to stop.
        if has_sentinel
            && !matches!(parts.last(), Some(GrammarPart::Loop(_, Loop { count: None, .. }, _)))
        {
            continue;
        }
        let grammar = Grammar::new(parts);
        if let Some(parsed) = samples.iter().map(|lines| Parsed::read(&grammar, lines)).collect() {
            return Some((grammar, parsed, cost));
        }
    }
    None
}

impl<'a> SearchState<'a> {
    fn successors(&self) -> Vec<Self> {
        let counts = self.partial.counts().into_iter().filter(|(it, _)| !self.is_copy(it.column));
        let uncounted = self.tests.is_none().then_some(None);
        let mut states = Vec::from_iter(self.whole());
        for count in counts.map(Some).chain(uncounted) {
            states.extend(self.with_block(count).unwrap_or_default());
            states.extend(self.with_tests(count));
        }
        states.extend(self.with_line().unwrap_or_default());
        states
    }

    fn values(&self, column: Id) -> Vec<Option<i64>> {
        self.cursors.iter().map(|cursor| cursor.numbers.get(&column).copied()).collect()
    }

    /// One item for each earlier column that has the same value as `column` in every sample. The item says whether
    /// that earlier column already counts a loop.
    fn equals(&self, column: Id) -> impl Iterator<Item = bool> {
        let earlier = self.partial.counters.iter().filter(move |&&(other, _)| other < column);
        earlier.filter(move |&&(other, _)| self.values(other) == self.values(column)).map(|it| it.1)
    }

    /// Whether `column` varies between samples, yet always equals an earlier column. Such a copy must stay equal to
    /// the original, so it is not tried as the count of a block.
    fn is_copy(&self, column: Id) -> bool {
        let values = self.values(column);
        values.iter().any(|value| *value != values[0]) && self.equals(column).next().is_some()
    }

    /// The finished grammar, with any open loop over tests closed. `None` if the grammar cannot end here.
    fn whole(&self) -> Option<Self> {
        let mut partial = match &self.tests {
            Some(_) if self.partial.parts.is_empty() => return None,
            // In an uncounted loop over tests, only a count inside each test can show where that test ends.
            Some(OpenTestLoop { count: None, id, .. }) if !self.partial.has_count_after(*id) => {
                return None;
            }
            Some(OpenTestLoop { before, id, count }) => {
                before.close(*id, LoopUnit::Tests, *count, self.partial.clone())
            }
            None if self.cursors.iter().all(|it| it.line == it.lines.len()) => self.partial.clone(),
            None => return None,
        };
        // If `n` and `m` in `n m` have one and the same value in all samples and only one block follows, `m` should
        // count it. So an unused number costs 1 if it equals an earlier number that is used as a count.
        let is_passed_over =
            |&&(column, is_used): &&(Id, bool)| !is_used && self.equals(column).any(|it| it);
        partial.cost += self.partial.counters.iter().filter(is_passed_over).count();
        Some(Self { partial, cursors: Vec::new(), tests: None, is_whole: true })
    }

    /// The states that extend this one by a single line, one for each reading of that line. `None` if a sample has no
    /// line left.
    fn with_line(&self) -> Option<Vec<Self>> {
        let examples: Vec<Example<'_>> =
            self.cursors.iter().map(|it| it.example(0)).collect::<Option<_>>()?;
        let advance = |partial: PartialGrammar| {
            let mut cursors = self.cursors.clone();
            for (cursor, example) in cursors.iter_mut().zip(&examples) {
                cursor.line += 1;
                for (part, word) in
                    partial.parts[self.partial.parts.len()..].iter().zip(example.words)
                {
                    if let (GrammarPart::Word(column), Some(number)) = (part, number(word)) {
                        cursor.numbers.insert(*column, number);
                    }
                }
            }
            Self { partial, cursors, ..self.clone() }
        };
        Some(
            self.partial
                .with_line(&examples, LinePosition::Alone)
                .into_iter()
                .map(advance)
                .collect(),
        )
    }

    /// The states that extend this one by a loop over single lines with this `count`, one for each reading of the
    /// lines. `None` if the count does not fit a sample, or the block is empty in all of them.
    fn with_block(&self, count: Option<(Count, usize)>) -> Option<Vec<Self>> {
        let (mut examples, mut cursors) = (Vec::new(), self.cursors.clone());
        for (cursor, moved) in self.cursors.iter().zip(&mut cursors) {
            let iterations = cursor.iterations(count)?;
            let step = (iterations * self.cursors.len() / EXAMPLES).max(1);
            let spread =
                (0..iterations).step_by(step).chain(iterations.checked_sub(1).filter(|_| step > 1));
            examples.extend(spread.filter_map(|ahead| cursor.example(ahead)));
            moved.line += iterations;
        }
        examples.first()?;
        let (body, id) = self.open(count);
        let is_exact = count.is_none_or(|(count, _)| count.is_exact());
        let place = if is_exact { LinePosition::Block } else { LinePosition::InexactBlock };
        let close = |body: PartialGrammar| {
            let partial = self.partial.close(id, LoopUnit::Lines, count, body);
            Self { partial, cursors: cursors.clone(), ..self.clone() }
        };
        Some(body.with_line(&examples, place).into_iter().map(close).collect())
    }

    /// The state that opens a loop over tests of several lines, with this `count`. `None` if such a loop is open
    /// already, if the count is not plain `n` or does not fit a sample, or if no sample has a test.
    fn with_tests(&self, count: Option<(Count, usize)>) -> Option<Self> {
        let is_exact = count.is_none_or(|(count, _)| count.is_exact());
        let iterations: Vec<usize> =
            self.cursors.iter().map(|it| it.iterations(count)).collect::<Option<_>>()?;
        let with_a_test =
            self.cursors.iter().zip(iterations).filter(|&(_, iterations)| iterations > 0);
        let cursors: Vec<Cursor<'a>> = with_a_test.map(|(cursor, _)| cursor.clone()).collect();
        if self.tests.is_some() || !is_exact || cursors.is_empty() {
            return None;
        }
        let (mut partial, id) = self.open(count);
        // The number of tests may not count anything inside a test. A counted loop over tests costs 1 more than a
        // block of single lines, which is the plainer reading.
        partial.counters.retain(|&(column, _)| count.is_none_or(|(it, _)| it.column != column));
        partial.cost =
            if count.is_none() { self.partial.cost + UNCOUNTED / 2 } else { partial.cost + 1 };
        let tests = Some(OpenTestLoop { before: self.partial.clone(), id, count });
        Some(Self { partial, cursors, tests, is_whole: false })
    }

    fn open(&self, count: Option<(Count, usize)>) -> (PartialGrammar, Id) {
        let (mut body, id) = self.partial.open(count);
        if count.is_none() && self.partial.parts.is_empty() {
            body.cost += HEADLESS;
        }
        (body, id)
    }
}
