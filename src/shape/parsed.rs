//! Parses an input into tokens by a grammar, and writes tokens back as text.
//!
//! Throughout `shape`, a token's *place* is its index in `Parsed::tokens`.

use std::io::Write;
use std::ops::Range;

use super::grammar::{Grammar, GrammarPart, Id, Loop, LoopUnit};
use crate::text;

/// A text split into lines, and each line into words.
pub(super) struct SplitText<'a> {
    words: Vec<&'a [u8]>,
    /// The index in `words` at which each line begins, followed by the end of the last line.
    starts: Vec<usize>,
}

impl<'a> SplitText<'a> {
    pub fn of(text: &'a [u8]) -> Self {
        let (mut words, mut starts) = (Vec::new(), vec![0]);
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            words.extend(text::words(line));
            starts.push(words.len());
        }
        Self { words, starts }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn get(&self, line: usize) -> Option<&[&'a [u8]]> {
        Some(&self.words[self.starts[line.min(self.len())]..*self.starts.get(line + 1)?])
    }
}

/// The value of `word`, if it is an `i64` spelled as a program would print it. `007`, `+1` and `-0` give `None`.
pub(super) fn number(word: &[u8]) -> Option<i64> {
    let is_plain = matches!(word, [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
    str::from_utf8(word).ok().filter(|_| is_plain)?.parse().ok()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    Number(i64),
    Letter(u8),
    /// A word that is not a plain integer, as an index into `Parsed::others`.
    Other(usize),
    /// Marks the end of a word that was read letter by letter.
    WordEnd,
    LineEnd,
}

impl Token {
    /// A number's value, or a letter's ASCII code. Other tokens have no value.
    pub fn value(self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Letter(letter) => Some(letter.into()),
            _ => None,
        }
    }

    pub fn with_value(self, value: i64) -> Self {
        match self {
            Self::Letter(_) => Self::Letter(value as u8),
            _ => Self::Number(value),
        }
    }
}

/// One execution of a loop, with all its iterations. A list inside a loop over tests has one run for each test.
pub(super) struct LoopRun {
    /// The index of the token that gave the number of iterations, if the loop has a count.
    pub counter: Option<usize>,
    /// The index of the token at which each iteration begins, followed by the end of the last iteration.
    starts: Vec<usize>,
}

impl LoopRun {
    /// The number of iterations.
    pub fn iterations(&self) -> usize {
        self.starts.len() - 1
    }

    /// The indices of the tokens that one `iteration`, counted from 0, has read.
    pub fn iteration(&self, iteration: usize) -> Range<usize> {
        self.starts[iteration]..self.starts[iteration + 1]
    }

    pub fn tokens(&self) -> Range<usize> {
        self.starts[0]..self.starts[self.iterations()]
    }

    /// The index of the iteration that contains the token at `place`, which must be in this run.
    pub fn iteration_at(&self, place: usize) -> usize {
        self.starts.partition_point(|&start| start <= place) - 1
    }
}

/// An input as a sequence of tokens, with the tokens of each column and the runs of each loop.
pub(super) struct Parsed {
    pub tokens: Vec<Token>,
    /// The text of each `Token::Other`.
    others: Vec<Vec<u8>>,
    /// For each column, by id, the indices of its tokens in rising order.
    pub places: Vec<Vec<usize>>,
    /// For each loop, by id, its runs in the order of the text.
    pub runs: Vec<Vec<LoopRun>>,
}

impl Parsed {
    /// Parses `lines` by `grammar`. Returns `None` unless the grammar accounts for every word and line.
    pub fn read(grammar: &Grammar, lines: &SplitText<'_>) -> Option<Self> {
        let ids = grammar.nodes.len();
        let runs = (0..ids).map(|_| Vec::new()).collect();
        let parsed =
            Self { tokens: Vec::new(), others: Vec::new(), places: vec![Vec::new(); ids], runs };
        let mut reader = Parser { lines, line: 0, word: 0, letter: 0, parsed };
        reader.parts(&grammar.parts)?;
        (reader.line == lines.len()).then_some(reader.parsed)
    }

    /// The value of the token at index `place`, or 0 if that token is neither a number nor a letter.
    pub fn value(&self, place: usize) -> i64 {
        self.tokens[place].value().unwrap_or(0)
    }

    pub fn values(&self, column: Id) -> impl Iterator<Item = i64> + Clone {
        self.places[column].iter().map(|&place| self.value(place))
    }

    /// Whether all of a column's words are whole numbers.
    pub fn has_only_numbers(&self, column: Id) -> bool {
        self.places[column].iter().all(|&place| matches!(self.tokens[place], Token::Number(_)))
    }

    /// The indices of those tokens of `column` that lie in `range`.
    pub fn places_in(&self, column: Id, range: Range<usize>) -> &[usize] {
        let index = |end: usize| self.places[column].partition_point(|&place| place < end);
        &self.places[column][index(range.start)..index(range.end)]
    }

    pub fn values_in(&self, column: Id, run: &LoopRun) -> Vec<i64> {
        self.places_in(column, run.tokens()).iter().map(|&place| self.value(place)).collect()
    }

    /// The index of the last token of `column` that comes before index `place`.
    pub fn latest(&self, column: Id, place: usize) -> Option<usize> {
        self.places_in(column, 0..place).last().copied()
    }

    /// The token indices from `place` up to the next token of `column`, or to the end of the input. This is the
    /// stretch in which the word at `place`, such as one test's `n`, applies.
    pub fn scope(&self, column: Id, place: usize) -> Range<usize> {
        let end = self.tokens.len();
        place..self.places_in(column, place + 1..end).first().copied().unwrap_or(end)
    }

    /// The runs of the loop `id` that begin at a token index in `range`.
    pub fn runs_in(&self, id: Id, range: Range<usize>) -> &[LoopRun] {
        let index = |end: usize| self.runs[id].partition_point(|run| run.starts[0] < end);
        &self.runs[id][index(range.start)..index(range.end)]
    }

    /// The text of the token at index `place`.
    pub fn word(&self, place: usize) -> Vec<u8> {
        self.write([self.tokens[place]])
    }

    /// Writes `tokens` as text, with single spaces between words. Any `Token::Other` among them must come from this
    /// input, which holds its text.
    pub fn write(&self, tokens: impl IntoIterator<Item = Token>) -> Vec<u8> {
        let (mut text, mut needs_space) = (Vec::new(), false);
        for token in tokens {
            if needs_space && token != Token::LineEnd {
                text.push(b' ');
            }
            match token {
                Token::Number(number) => _ = write!(text, "{number}"),
                Token::Letter(letter) => text.push(letter),
                Token::Other(index) => text.extend_from_slice(&self.others[index]),
                Token::WordEnd => {}
                Token::LineEnd => text.push(b'\n'),
            }
            needs_space = !matches!(token, Token::Letter(_) | Token::LineEnd);
        }
        text
    }
}

/// The parser's state: its position in the text, and the tokens read so far.
struct Parser<'a> {
    lines: &'a SplitText<'a>,
    line: usize,
    word: usize,
    letter: usize,
    parsed: Parsed,
}

impl<'a> Parser<'a> {
    fn next_word(&self) -> Option<&'a [u8]> {
        self.lines.get(self.line)?.get(self.word).copied()
    }

    fn push(&mut self, column: Id, token: Token) {
        self.parsed.places[column].push(self.parsed.tokens.len());
        self.parsed.tokens.push(token);
    }

    fn word(&mut self, column: Id) -> Option<&'a [u8]> {
        let word = self.next_word()?;
        let token = number(word).map(Token::Number).unwrap_or_else(|| {
            self.parsed.others.push(word.into());
            Token::Other(self.parsed.others.len() - 1)
        });
        self.push(column, token);
        self.word += 1;
        Some(word)
    }

    fn parts(&mut self, parts: &[GrammarPart]) -> Option<()> {
        for part in parts {
            match part {
                GrammarPart::Word(column) => _ = self.word(*column)?,
                GrammarPart::Letter(column) => {
                    let letter = self.next_word()?.get(self.letter).filter(|it| it.is_ascii())?;
                    self.push(*column, Token::Letter(*letter));
                    self.letter += 1;
                }
                GrammarPart::Loop(id, found, body) => self.run(*id, *found, body)?,
                GrammarPart::Tagged(column, kinds) => {
                    let tag = self.word(*column)?;
                    self.parts(&kinds.iter().find(|(other, _)| other == tag)?.1)?;
                }
                GrammarPart::LineEnd => {
                    self.lines.get(self.line).filter(|words| words.len() == self.word)?;
                    self.parsed.tokens.push(Token::LineEnd);
                    (self.line, self.word) = (self.line + 1, 0);
                }
            }
        }
        Some(())
    }

    fn run(&mut self, id: Id, Loop { over, count }: Loop, body: &[GrammarPart]) -> Option<()> {
        let (mut counter, mut iterations) = (None, None);
        if let Some(count) = count {
            let place = *self.parsed.places[count.column].last()?;
            (counter, iterations) =
                (Some(place), Some(count.iterations(self.parsed.tokens[place].value()?)?));
        }
        let mut starts = vec![self.parsed.tokens.len()];
        while iterations
            .map_or_else(|| !self.is_at_end(over), |iterations| starts.len() <= iterations)
        {
            self.parts(body)?;
            // Fail if an iteration reads no token, since the loop might then never end.
            starts.push(Some(self.parsed.tokens.len()).filter(|end| Some(end) > starts.last())?);
        }
        if over == LoopUnit::Letters {
            self.next_word().filter(|word| word.len() == self.letter)?;
            self.parsed.tokens.push(Token::WordEnd);
            (self.word, self.letter) = (self.word + 1, 0);
        }
        self.parsed.runs[id].push(LoopRun { counter, starts });
        Some(())
    }

    fn is_at_end(&self, over: LoopUnit) -> bool {
        match over {
            LoopUnit::Tests | LoopUnit::Lines => self.line == self.lines.len(),
            LoopUnit::Words => self.next_word().is_none(),
            LoopUnit::Letters => self.next_word().is_none_or(|word| word.len() == self.letter),
        }
    }
}
