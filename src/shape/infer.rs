//! Finds the cheapest grammar that reads every sample, by a search from the first line down.

use std::collections::BTreeMap;

use super::grammar::{Count, Grammar, Id, Loop, Over, Part};
use super::line::{Draft, Example, Place, UNCOUNTED};
use super::parsed::{Lines, Parsed, number};
use crate::text::words;

/// The most unfinished grammars that a search makes. An ordinary input needs a few hundred.
const MOST_STATES: usize = 5_000;
/// The most columns and loops of a grammar. The search and the rules take time in the square of that.
const MOST_IDS: usize = 60;
/// How many lines of a block are looked at, over all samples. The whole of each is read at the end.
const EXAMPLES: usize = 3_000;
/// What it costs to take the very first line into a block that nothing counts. It may well hold the count.
const HEADLESS: usize = 5;

/// What a sentinel is worth for each sample. Two samples outweigh tests that nothing counts.
const SHARED_END: usize = 8;

/// How far one sample has been read.
#[derive(Clone)]
struct Cursor<'a> {
    lines: &'a Lines<'a>,
    line: usize,
    numbers: BTreeMap<Id, i64>,
}

impl Cursor<'_> {
    fn example(&self, ahead: usize) -> Option<Example<'_>> {
        Some(Example { words: self.lines.get(self.line + ahead)?, numbers: &self.numbers })
    }

    /// The lines or tests of a block that begins here, if there is room for them.
    fn turns(&self, count: Option<(Count, usize)>) -> Option<usize> {
        let left = self.lines.len() - self.line;
        let Some((count, _)) = count else { return Some(left) };
        count.turns(*self.numbers.get(&count.column)?).filter(|&turns| turns <= left)
    }
}

/// A loop over tests, whose first test is being read.
#[derive(Clone)]
struct Tests {
    before: Draft,
    id: Id,
    count: Option<(Count, usize)>,
}

#[derive(Clone)]
struct State<'a> {
    draft: Draft,
    cursors: Vec<Cursor<'a>>,
    tests: Option<Tests>,
    is_whole: bool,
}

/// A grammar that reads every sample.
pub(super) struct Inferred {
    pub grammar: Grammar,
    pub parsed: Vec<Parsed>,
    /// The line that ends every input, such as `0 0`, if there is one. The grammar is of what comes before.
    pub sentinel: Vec<u8>,
    cost: usize,
}

/// Each sample that ends with the same line, such as `0`, speaks for the reading in which that line is a sentinel.
pub(super) fn infer(samples: &[&[u8]]) -> Option<Inferred> {
    let ended = shared_end(samples).and_then(|sentinel| search(samples, sentinel));
    let ended =
        ended.map(|it| Inferred { cost: it.cost.saturating_sub(SHARED_END * samples.len()), ..it });
    ended.into_iter().chain(search(samples, &[])).min_by_key(|found| found.cost)
}

/// A last line that all the samples have, and that may say no more than "the end".
fn shared_end<'a>(samples: &[&'a [u8]]) -> Option<&'a [u8]> {
    let first = samples.first()?;
    let last_break = first.trim_ascii_end().iter().rposition(|&byte| byte == b'\n')?;
    let line = &first[last_break + 1..];
    let is_an_end =
        |word: &[u8]| matches!(word, b"0" | b"-1" | b"#" | b"END" | b"end" | b"." | b"*");
    let is_shared = samples.iter().all(|sample| sample.ends_with(&first[last_break..]));
    (is_shared && words(line).all(is_an_end)).then_some(line)
}

fn search(samples: &[&[u8]], sentinel: &[u8]) -> Option<Inferred> {
    let samples: Vec<Lines<'_>> =
        samples.iter().map(|it| Lines::of(&it[..it.len() - sentinel.len()])).collect();
    let cursor = |lines| Cursor { lines, line: 0, numbers: BTreeMap::new() };
    let cursors = samples.iter().map(cursor).collect();
    let start = State { draft: Draft::default(), cursors, tests: None, is_whole: false };
    // Where every line is one number, the ways to read a first few of them use up a search before it comes to tests
    // that nothing counts.
    let in_tests = start.with_tests(None);
    let (grammar, parsed, cost) = [Some(start), in_tests]
        .into_iter()
        .flatten()
        .find_map(|start| cheapest(start, &samples, !sentinel.is_empty()))?;
    Some(Inferred { grammar, parsed, sentinel: sentinel.into(), cost })
}

/// The cheapest grammar that goes on from `start` and reads every sample, those as it reads them, and its cost.
fn cheapest(
    start: State<'_>,
    samples: &[Lines<'_>],
    has_sentinel: bool,
) -> Option<(Grammar, Vec<Parsed>, usize)> {
    // By cost, and then by age, which favours the earlier of two numbers that could count a block.
    let (mut queue, mut ages) = (BTreeMap::from([((0, 0), start)]), 1..);
    while ages.start < MOST_STATES {
        let ((cost, _), state) = queue.pop_first()?;
        if !state.is_whole {
            let next = state.successors().into_iter().filter(|it| it.draft.ids() <= MOST_IDS);
            queue.extend(next.zip(&mut ages).map(|(state, age)| ((state.draft.cost, age), state)));
            continue;
        }
        let parts = state.draft.parts;
        // A sentinel is there to end a loop.
        if has_sentinel && !matches!(parts.last(), Some(Part::Loop(_, Loop { count: None, .. }, _)))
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

impl<'a> State<'a> {
    fn successors(&self) -> Vec<Self> {
        let counts = self.draft.counts().into_iter().filter(|(it, _)| !self.is_copy(it.column));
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

    /// The earlier columns that always have the same number as this one, and whether each counts something.
    fn equals(&self, column: Id) -> impl Iterator<Item = bool> {
        let earlier = self.draft.counters.iter().filter(move |&&(other, _)| other < column);
        earlier.filter(move |&&(other, _)| self.values(other) == self.values(column)).map(|it| it.1)
    }

    /// Whether it varies, and yet always equals an earlier one. It must then go on following that.
    fn is_copy(&self, column: Id) -> bool {
        let values = self.values(column);
        values.iter().any(|value| *value != values[0]) && self.equals(column).next().is_some()
    }

    fn whole(&self) -> Option<Self> {
        let mut draft = match &self.tests {
            Some(_) if self.draft.parts.is_empty() => return None,
            // Tests that nothing counts are told apart only by the counts in them.
            Some(Tests { count: None, id, .. }) if !self.draft.has_count_after(*id) => return None,
            Some(Tests { before, id, count }) => {
                before.close(*id, Over::Tests, *count, self.draft.clone())
            }
            None if self.cursors.iter().all(|it| it.line == it.lines.len()) => self.draft.clone(),
            None => return None,
        };
        // Of `n m` that are fixed alike, it is `m` that counts a lone block.
        let is_passed_over =
            |&&(column, is_used): &&(Id, bool)| !is_used && self.equals(column).any(|it| it);
        draft.cost += self.draft.counters.iter().filter(is_passed_over).count();
        Some(Self { draft, cursors: Vec::new(), tests: None, is_whole: true })
    }

    fn with_line(&self) -> Option<Vec<Self>> {
        let examples: Vec<Example<'_>> =
            self.cursors.iter().map(|it| it.example(0)).collect::<Option<_>>()?;
        let advance = |draft: Draft| {
            let mut cursors = self.cursors.clone();
            for (cursor, example) in cursors.iter_mut().zip(&examples) {
                cursor.line += 1;
                for (part, word) in draft.parts[self.draft.parts.len()..].iter().zip(example.words)
                {
                    if let (Part::Word(column), Some(number)) = (part, number(word)) {
                        cursor.numbers.insert(*column, number);
                    }
                }
            }
            Self { draft, cursors, ..self.clone() }
        };
        Some(self.draft.with_line(&examples, Place::Alone).into_iter().map(advance).collect())
    }

    /// A block of lines that are all of one kind.
    fn with_block(&self, count: Option<(Count, usize)>) -> Option<Vec<Self>> {
        let (mut examples, mut cursors) = (Vec::new(), self.cursors.clone());
        for (cursor, moved) in self.cursors.iter().zip(&mut cursors) {
            let turns = cursor.turns(count)?;
            let step = (turns * self.cursors.len() / EXAMPLES).max(1);
            let spread = (0..turns).step_by(step).chain(turns.checked_sub(1).filter(|_| step > 1));
            examples.extend(spread.filter_map(|ahead| cursor.example(ahead)));
            moved.line += turns;
        }
        examples.first()?;
        let (body, id) = self.open(count);
        let is_exact = count.is_none_or(|(count, _)| count.is_exact());
        let place = if is_exact { Place::Block } else { Place::InexactBlock };
        let close = |body: Draft| {
            let draft = self.draft.close(id, Over::Lines, count, body);
            Self { draft, cursors: cursors.clone(), ..self.clone() }
        };
        Some(body.with_line(&examples, place).into_iter().map(close).collect())
    }

    /// The start of a loop over tests of several lines.
    fn with_tests(&self, count: Option<(Count, usize)>) -> Option<Self> {
        let is_exact = count.is_none_or(|(count, _)| count.is_exact());
        let turns: Vec<usize> =
            self.cursors.iter().map(|it| it.turns(count)).collect::<Option<_>>()?;
        let with_a_test = self.cursors.iter().zip(turns).filter(|&(_, turns)| turns > 0);
        let cursors: Vec<Cursor<'a>> = with_a_test.map(|(cursor, _)| cursor.clone()).collect();
        if self.tests.is_some() || !is_exact || cursors.is_empty() {
            return None;
        }
        let (mut draft, id) = self.open(count);
        // The count of the tests counts nothing in them. A block of single lines is the plainer reading.
        draft.counters.retain(|&(column, _)| count.is_none_or(|(it, _)| it.column != column));
        draft.cost = if count.is_none() { self.draft.cost + UNCOUNTED / 2 } else { draft.cost + 1 };
        let tests = Some(Tests { before: self.draft.clone(), id, count });
        Some(Self { draft, cursors, tests, is_whole: false })
    }

    fn open(&self, count: Option<(Count, usize)>) -> (Draft, Id) {
        let (mut body, id) = self.draft.open(count);
        if count.is_none() && self.draft.parts.is_empty() {
            body.cost += HEADLESS;
        }
        (body, id)
    }
}
