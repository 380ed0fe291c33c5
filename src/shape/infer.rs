//! Finds the cheapest grammar that reads every sample, by a search from the first line down.

use std::collections::BTreeMap;

use super::grammar::{Count, Grammar, Id, Over, Part};
use super::line::{Draft, Example, UNCOUNTED};
use super::parsed::{Lines, Parsed, number};

/// An ordinary input needs a few dozen steps.
const MOST_STEPS: usize = 2_000;
/// How many lines of a block are looked at, over all samples. The whole of each is read at the end.
const EXAMPLES: usize = 3_000;
/// What it costs to take the very first line into a block that nothing counts. It may well hold the count.
const HEADLESS: usize = 5;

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

/// The grammar, and the samples as it reads them.
pub(super) fn infer(samples: &[Lines<'_>]) -> Option<(Grammar, Vec<Parsed>)> {
    let cursor = |lines| Cursor { lines, line: 0, numbers: BTreeMap::new() };
    let cursors = samples.iter().map(cursor).collect();
    let start = State { draft: Draft::default(), cursors, tests: None, is_whole: false };
    // By cost, and then by age, which favours the earlier of two numbers that could count a block.
    let (mut queue, mut ages) = (BTreeMap::from([((0, 0), start)]), 1..);
    for _ in 0..MOST_STEPS {
        let (_, state) = queue.pop_first()?;
        if !state.is_whole {
            let next = state.successors().into_iter().zip(&mut ages);
            queue.extend(next.map(|(state, age)| ((state.draft.cost, age), state)));
            continue;
        }
        let grammar = Grammar::new(state.draft.parts);
        if let Some(parsed) = samples.iter().map(|lines| Parsed::read(&grammar, lines)).collect() {
            return Some((grammar, parsed));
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
        Some(self.draft.with_line(&examples, false).into_iter().map(advance).collect())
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
        let close = |body: Draft| {
            let draft = self.draft.close(id, Over::Lines, count, body);
            Self { draft, cursors: cursors.clone(), ..self.clone() }
        };
        Some(body.with_line(&examples, true).into_iter().map(close).collect())
    }

    /// The start of a loop over tests of several lines.
    fn with_tests(&self, count: Option<(Count, usize)>) -> Option<Self> {
        let is_exact = count.is_none_or(|(count, _)| (count.times, count.plus) == (1, 0));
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
