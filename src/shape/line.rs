//! Finds the ways to read one line of a grammar, given examples of that line. For instance, `3 5 1 4` may be four
//! fixed words, or a count and a list of three.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::grammar::{Count, GrammarPart, Id, Loop, LoopUnit};
use super::parsed::number;

/// The cost of a counted loop. This and the next constants price the readings of a line. The cheapest grammar wins,
/// so a count that explains a length costs least, and a length that nothing explains costs more than a whole ordinary
/// input.
const LOOP: usize = 1;
/// The least cost of a line with a fixed number of words, and the cost of a tagged line.
const FIXED_WORDS: usize = 2;
/// The extra cost of a count whose column already counts another loop.
const SECOND_USE: usize = 1;
/// The extra cost of a count that is not plain `n`, such as `n − 1`. It is also the cost of a string with no count.
const INEXACT: usize = 2;
/// The extra cost of reading the lines of a *block* (a loop over lines) as lists when they all have the same few words,
/// such as `u v w`. Those are seldom lists, even if some number happens to equal their length.
const SHORT_ROWS: usize = 3;
/// The cost of a loop over words or lines whose length no number explains.
pub(super) const UNCOUNTED: usize = 20;

/// The counts that are tried, as the `(times, plus)` of `times * n + plus`: `n`, `n − 1`, `n + 1` and `2n`.
const COUNTS: [(i64, i64); 4] = [(1, 0), (1, -1), (1, 1), (2, 0)];
/// The most words on a line that is read as fixed words, with no list.
const MOST_FIXED: usize = 8;
/// The most fixed words that may come before a list on the same line.
const MOST_LEADING: usize = 3;
/// The most words that a block's lines may have to be taken for records, such as weighted edges, so that reading them
/// as lists costs `SHORT_ROWS` more.
const MOST_FIELDS: usize = 3;
/// The most columns that are tried as counts; later ones are not. Each multiplies the work of a step of the search.
const MOST_COUNTERS: usize = 10;
/// The most distinct tags in a block of queries, and the most distinct words in a column of keywords.
const MOST_KINDS: usize = 8;
/// If a block's lines begin with more distinct numbers than this, those are taken for tags only if they recur, with
/// at least three lines per tag on average.
const USUAL_KINDS: usize = 3;

/// One line of a sample: its words, and the earlier numbers that could count a loop, by column.
#[derive(Clone)]
pub(super) struct Example<'a> {
    pub words: &'a [&'a [u8]],
    pub numbers: &'a BTreeMap<Id, i64>,
}

/// Whether a line stands alone in the grammar, or is the body of a loop over lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LinePosition {
    Alone,
    /// In a loop over lines that has a count of plain `n`, or no count.
    Block,
    /// In a loop over `n − 1` lines or the like. Such lines are never read as tagged queries.
    InexactBlock,
}

/// A partial grammar that the search is extending, with its cost so far.
#[derive(Clone, Default)]
pub(super) struct PartialGrammar {
    pub parts: Vec<GrammarPart>,
    pub cost: usize,
    next_id: Id,
    /// The columns that could count a loop, each with whether it already counts one.
    pub counters: Vec<(Id, bool)>,
}

impl PartialGrammar {
    /// Allocates the id of a new column or loop.
    pub fn id(&mut self) -> Id {
        self.next_id += 1;
        self.next_id - 1
    }

    /// The number of columns and loops in the grammar so far.
    pub fn ids(&self) -> usize {
        self.next_id
    }

    /// Whether some column with an id above `id` counts a loop.
    pub fn has_count_after(&self, id: Id) -> bool {
        self.counters.iter().any(|&(column, is_used)| column > id && is_used)
    }

    /// Every count that a loop opened here could have, each with its extra cost.
    pub fn counts(&self) -> Vec<(Count, usize)> {
        let with = |(rank, &(column, is_used)): (usize, &(Id, bool))| {
            COUNTS.map(|(times, plus)| {
                // The `n` of `n − 1` is nearly always the first number, so a later column costs more, by its `rank`.
                let inexact = if (times, plus) == (1, 0) { 0 } else { INEXACT + rank };
                (Count { column, times, plus }, inexact + if is_used { SECOND_USE } else { 0 })
            })
        };
        self.counters.iter().enumerate().flat_map(with).collect()
    }

    /// Begins a loop with this `count` and the count's cost. Returns a partial grammar for the loop's body, which has
    /// no parts yet and carries the total cost so far, and the loop's id.
    pub fn open(&self, count: Option<(Count, usize)>) -> (Self, Id) {
        let cost = self.cost + count.map_or(UNCOUNTED, |(_, cost)| LOOP + cost);
        let mut body = Self { parts: Vec::new(), cost, ..self.clone() };
        for (column, is_used) in &mut body.counters {
            *is_used |= count.is_some_and(|(count, _)| count.column == *column);
        }
        let id = body.id();
        (body, id)
    }

    /// Returns this partial grammar followed by the loop `id` around `body`. The columns inside the loop are dropped
    /// from `counters`, since they cannot count anything outside it.
    pub fn close(
        &self,
        id: Id,
        over: LoopUnit,
        count: Option<(Count, usize)>,
        mut body: Self,
    ) -> Self {
        let found = Loop { over, count: count.map(|(count, _)| count) };
        let parts = [self.parts.clone(), vec![GrammarPart::Loop(id, found, body.parts)]].concat();
        body.counters.retain(|&(column, _)| column < id);
        Self { parts, ..body }
    }

    /// The partial grammars that extend this one by a line like `examples`, one for each way to read that line.
    pub fn with_line(&self, examples: &[Example<'_>], place: LinePosition) -> Vec<Self> {
        let line = Line { examples, first_id: self.next_id, columns: Vec::new(), place };
        let tagged = (place == LinePosition::Block).then(|| line.tagged(self)).flatten();
        let mut partials: Vec<Self> = match tagged {
            Some(tagged) => vec![tagged],
            None => line.clone().readings(self.clone()),
        };
        partials.iter_mut().for_each(|partial| partial.parts.push(GrammarPart::LineEnd));
        partials
    }
}

/// One line of the grammar while its words are being read from left to right.
#[derive(Clone)]
struct Line<'a> {
    examples: &'a [Example<'a>],
    /// The first id on this line. Columns with lower ids are on earlier lines.
    first_id: Id,
    /// The ids of the fixed words that have been read on this line so far.
    columns: Vec<Id>,
    place: LinePosition,
}

impl Line<'_> {
    fn iterations(&self, count: Count, example: &Example<'_>) -> Option<usize> {
        count.iterations(match count.column < self.first_id {
            true => *example.numbers.get(&count.column)?,
            false => {
                number(example.words[self.columns.iter().position(|&it| it == count.column)?])?
            }
        })
    }

    /// The cheapest count, with its cost, for which `is_right(example, iterations)` holds on every example.
    fn count_of(
        &self,
        partial: &PartialGrammar,
        is_right: impl Fn(&Example<'_>, usize) -> bool,
    ) -> Option<(Count, usize)> {
        let fits = |&(count, _): &(Count, usize)| {
            self.examples.iter().all(|it| {
                self.iterations(count, it).is_some_and(|iterations| is_right(it, iterations))
            })
        };
        partial.counts().into_iter().filter(fits).min_by_key(|&(_, cost)| cost)
    }

    /// The partial grammars that extend `partial` by this line, read as a counted list after a few leading words, or as
    /// fixed words alone. If neither fits, the only reading is an uncounted list.
    fn readings(mut self, mut partial: PartialGrammar) -> Vec<PartialGrammar> {
        let lengths = self.examples.iter().map(|example| example.words.len());
        let (least, most) = (lengths.clone().min().unwrap_or(0), lengths.max().unwrap_or(0));
        let (uncounted, mut partials) = (self.list(&partial, None), Vec::new());
        let are_records = self.place != LinePosition::Alone && least == most && most <= MOST_FIELDS;
        let doubt = if are_records { SHORT_ROWS } else { 0 };
        loop {
            let read = self.columns.len();
            if read <= MOST_LEADING && read < most {
                let count =
                    self.count_of(&partial, |it, iterations| it.words.len() - read == iterations);
                let list = count.map(|count| self.list(&partial, Some(count)));
                partials.extend(
                    list.map(|list| PartialGrammar { cost: list.cost + read + doubt, ..list }),
                );
            }
            if read == least.min(MOST_FIXED) {
                break;
            }
            partial = self.word(&partial, read..read + 1);
            self.columns.push(partial.next_id - 1);
        }
        if self.columns.len() == most {
            partials.push(PartialGrammar {
                cost: partial.cost + FIXED_WORDS.max(most.saturating_sub(1)),
                ..partial
            });
        }
        if partials.is_empty() { vec![uncounted] } else { partials }
    }

    fn list(&self, partial: &PartialGrammar, count: Option<(Count, usize)>) -> PartialGrammar {
        let (body, id) = partial.open(count);
        partial.close(id, LoopUnit::Words, count, self.word(&body, self.columns.len()..usize::MAX))
    }

    /// Extends `partial` by one column for the words at the positions `places` of each example. Numbers, keywords and
    /// decimals become a `Word`, and strings become a loop over letters.
    fn word(&self, partial: &PartialGrammar, places: Range<usize>) -> PartialGrammar {
        let range = |it: &Example<'_>| places.start..places.end.min(it.words.len());
        let words = self.examples.iter().flat_map(|it| it.words[range(it)].iter().copied());
        let are_numbers = words.clone().all(|word| number(word).is_some());
        let is_spelled =
            words.clone().any(|word| word.len() > 1) && words.clone().all(<[u8]>::is_ascii);
        let length = is_spelled
            .then(|| {
                self.count_of(partial, |it, iterations| {
                    it.words[range(it)].iter().all(|word| word.len() == iterations)
                })
            })
            .flatten()
            // A word of digits is read as a string only if its length is exactly `n`. A length such as `n − 1` is
            // more likely a coincidence.
            .filter(|&(count, _)| !are_numbers || count.is_exact());
        if length.is_none() && (are_numbers || !is_spelled || are_whole_words(words)) {
            let mut partial = partial.clone();
            let column = partial.id();
            partial.parts.push(GrammarPart::Word(column));
            let may_count = are_numbers && partial.counters.len() < MOST_COUNTERS;
            partial.counters.extend(may_count.then_some((column, false)));
            return partial;
        }
        let (mut body, id) = partial.open(length);
        // A string needs no count, so an uncounted one is cheap. A counted one is better explained, and never costs
        // more.
        body.cost = partial.cost + length.map_or(INEXACT, |(_, cost)| cost.min(INEXACT));
        let column = body.id();
        body.parts.push(GrammarPart::Letter(column));
        partial.close(id, LoopUnit::Letters, length, body)
    }

    /// Extends `partial` by a tagged line, if the examples fall into a few kinds that their first words tell apart, as
    /// queries do. Otherwise returns `None`.
    fn tagged(&self, partial: &PartialGrammar) -> Option<PartialGrammar> {
        let mut kinds: BTreeMap<&[u8], Vec<Example<'_>>> = BTreeMap::new();
        for example in self.examples {
            let (tag, words) = example.words.split_first()?;
            kinds.entry(tag).or_default().push(Example { words, ..*example });
        }
        let lengths: Vec<usize> = kinds.values().map(|examples| examples[0].words.len()).collect();
        let largest =
            |place: usize| self.examples.iter().filter_map(|it| number(it.words.get(place)?)).max();
        // Tags are a few small numbers, but so are the first vertices of edges and the counts of short lists. The
        // tests below rule those out.
        let is_count =
            kinds.keys().zip(&lengths).all(|(tag, &length)| number(tag) == Some(length as i64));
        let lengths_differ = lengths.iter().any(|&length| length != lengths[0]);
        let are_rows = lengths_differ
            && self.count_of(partial, |it, iterations| it.words.len() == iterations).is_some();
        let recur = are_few(kinds.len(), self.examples.len());
        let look_like_tags = match largest(0) {
            Some(_) if kinds.keys().any(|tag| !matches!(number(tag), Some(0..))) => false,
            None => lengths_differ || recur && lengths.iter().any(|&length| length > 0),
            Some(_) if are_rows => false,
            Some(_) if !recur && kinds.len() > USUAL_KINDS => false,
            Some(_) if lengths_differ => !is_count || recur && kinds.len() == 2,
            Some(tag) => recur && largest(1).is_some_and(|next| next > tag.saturating_add(1)),
        };
        if !(2..=MOST_KINDS).contains(&kinds.len()) || !look_like_tags {
            return None;
        }
        let (mut rest, mut branches) = (partial.clone(), Vec::new());
        let column = rest.id();
        for (tag, examples) in &kinds {
            let line = Line { examples, first_id: rest.next_id, ..self.clone() };
            let empty = PartialGrammar {
                parts: Vec::new(),
                cost: 0,
                counters: partial.counters.clone(),
                ..rest
            };
            let cheapest = line.readings(empty).into_iter().min_by_key(|partial| partial.cost);
            rest = cheapest.filter(|partial| partial.cost < UNCOUNTED)?;
            branches.push((tag.to_vec(), std::mem::take(&mut rest.parts)));
        }
        let parts = [partial.parts.clone(), vec![GrammarPart::Tagged(column, branches)]].concat();
        Some(PartialGrammar {
            parts,
            cost: partial.cost + FIXED_WORDS,
            next_id: rest.next_id,
            ..partial.clone()
        })
    }
}

/// Whether `kinds` distinct words among `examples` words are too few for chance: at most `MOST_KINDS`, with at least
/// three examples of each on average.
fn are_few(kinds: usize, examples: usize) -> bool {
    kinds <= MOST_KINDS && 3 * kinds <= examples
}

/// Whether `words` look like decimals, dates, formulas or keywords. Cutting a letter would spoil those, so they are
/// kept whole and not read as strings of letters.
fn are_whole_words<'a>(words: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    let is_punctuated = |word: &[u8]| {
        word.iter().any(u8::is_ascii_alphanumeric) && word.iter().any(u8::is_ascii_punctuation)
    };
    let kinds: HashSet<&[u8]> = words.clone().collect();
    words.clone().any(is_punctuated) || are_few(kinds.len(), words.count())
}
