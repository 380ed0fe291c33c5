//! An input, read by a grammar, and written again.

use std::io::Write;
use std::ops::Range;

use super::grammar::{Grammar, Id, Loop, Over, Part};
use crate::text;

/// A text, as the words of each line.
pub(super) struct Lines<'a> {
    words: Vec<&'a [u8]>,
    /// Where each line begins among them, and where the last ends.
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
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

/// A word that is a whole number, spelled as a program would print it.
pub(super) fn number(word: &[u8]) -> Option<i64> {
    let is_plain = matches!(word, [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
    str::from_utf8(word).ok().filter(|_| is_plain)?.parse().ok()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    Number(i64),
    Letter(u8),
    /// Any other word, by its place among those.
    Other(usize),
    /// After the last of a word's letters.
    WordEnd,
    LineEnd,
}

impl Token {
    /// A letter's is its code.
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

/// One pass through a loop.
pub(super) struct Run {
    /// The place of the token that counts it.
    pub counter: Option<usize>,
    /// Where each turn begins among the tokens, and where the last ends.
    starts: Vec<usize>,
}

impl Run {
    pub fn turns(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn turn(&self, turn: usize) -> Range<usize> {
        self.starts[turn]..self.starts[turn + 1]
    }

    pub fn tokens(&self) -> Range<usize> {
        self.starts[0]..self.starts[self.turns()]
    }

    /// The turn that a token of it is in.
    pub fn turn_at(&self, place: usize) -> usize {
        self.starts.partition_point(|&start| start <= place) - 1
    }
}

pub(super) struct Parsed {
    pub tokens: Vec<Token>,
    others: Vec<Vec<u8>>,
    /// By id: the places of each column's tokens, and each loop's runs.
    pub places: Vec<Vec<usize>>,
    pub runs: Vec<Vec<Run>>,
}

impl Parsed {
    /// `None` unless the grammar accounts for every word and line.
    pub fn read(grammar: &Grammar, lines: &Lines<'_>) -> Option<Self> {
        let ids = grammar.nodes.len();
        let runs = (0..ids).map(|_| Vec::new()).collect();
        let parsed =
            Self { tokens: Vec::new(), others: Vec::new(), places: vec![Vec::new(); ids], runs };
        let mut reader = Reader { lines, line: 0, word: 0, letter: 0, parsed };
        reader.parts(&grammar.parts)?;
        (reader.line == lines.len()).then_some(reader.parsed)
    }

    /// The value at a place, which is 0 for a word that has none.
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

    pub fn places_in(&self, column: Id, range: Range<usize>) -> &[usize] {
        let index = |end: usize| self.places[column].partition_point(|&place| place < end);
        &self.places[column][index(range.start)..index(range.end)]
    }

    pub fn values_in(&self, column: Id, run: &Run) -> Vec<i64> {
        self.places_in(column, run.tokens()).iter().map(|&place| self.value(place)).collect()
    }

    /// A column's last word before a place.
    pub fn latest(&self, column: Id, place: usize) -> Option<usize> {
        self.places_in(column, 0..place).last().copied()
    }

    /// The tokens from a column's word at this place up to its next one.
    pub fn scope(&self, column: Id, place: usize) -> Range<usize> {
        let end = self.tokens.len();
        place..self.places_in(column, place + 1..end).first().copied().unwrap_or(end)
    }

    /// The runs of a loop that begin among some tokens.
    pub fn runs_in(&self, id: Id, range: Range<usize>) -> &[Run] {
        let index = |end: usize| self.runs[id].partition_point(|run| run.starts[0] < end);
        &self.runs[id][index(range.start)..index(range.end)]
    }

    /// The text of the word at a place.
    pub fn word(&self, place: usize) -> Vec<u8> {
        self.write([self.tokens[place]])
    }

    /// The text of tokens that were made from its own.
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

struct Reader<'a> {
    lines: &'a Lines<'a>,
    line: usize,
    word: usize,
    letter: usize,
    parsed: Parsed,
}

impl<'a> Reader<'a> {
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

    fn parts(&mut self, parts: &[Part]) -> Option<()> {
        for part in parts {
            match part {
                Part::Word(column) => _ = self.word(*column)?,
                Part::Letter(column) => {
                    let letter = self.next_word()?.get(self.letter).filter(|it| it.is_ascii())?;
                    self.push(*column, Token::Letter(*letter));
                    self.letter += 1;
                }
                Part::Loop(id, found, body) => self.run(*id, *found, body)?,
                Part::Tagged(column, kinds) => {
                    let tag = self.word(*column)?;
                    self.parts(&kinds.iter().find(|(other, _)| other == tag)?.1)?;
                }
                Part::LineEnd => {
                    self.lines.get(self.line).filter(|words| words.len() == self.word)?;
                    self.parsed.tokens.push(Token::LineEnd);
                    (self.line, self.word) = (self.line + 1, 0);
                }
            }
        }
        Some(())
    }

    fn run(&mut self, id: Id, Loop { over, count }: Loop, body: &[Part]) -> Option<()> {
        let (mut counter, mut turns) = (None, None);
        if let Some(count) = count {
            let place = *self.parsed.places[count.column].last()?;
            (counter, turns) =
                (Some(place), Some(count.turns(self.parsed.tokens[place].value()?)?));
        }
        let mut starts = vec![self.parsed.tokens.len()];
        while turns.map_or_else(|| !self.is_at_end(over), |turns| starts.len() <= turns) {
            self.parts(body)?;
            // A turn that reads nothing would never end.
            starts.push(Some(self.parsed.tokens.len()).filter(|end| Some(end) > starts.last())?);
        }
        if over == Over::Letters {
            self.next_word().filter(|word| word.len() == self.letter)?;
            self.parsed.tokens.push(Token::WordEnd);
            (self.word, self.letter) = (self.word + 1, 0);
        }
        self.parsed.runs[id].push(Run { counter, starts });
        Some(())
    }

    fn is_at_end(&self, over: Over) -> bool {
        match over {
            Over::Tests | Over::Lines => self.line == self.lines.len(),
            Over::Words => self.next_word().is_none(),
            Over::Letters => self.next_word().is_none_or(|word| word.len() == self.letter),
        }
    }
}
