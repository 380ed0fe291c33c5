//! The draws of words that are no whole numbers: strings, grids of letters, keywords and decimals.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::Drafter;
use super::script::literal;
use crate::shape::grammar::{Id, Loop, Over, Part};

/// Up to this many different letters are the problem's own, as `ACGT` or `.#` are. More stand for whole alphabets.
const MOST_OWN_LETTERS: usize = 5;
const ALPHABETS: [RangeInclusive<u8>; 3] = [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'];
/// A grid's usual cells are no marks, even if the samples have one of each.
const USUAL_CELLS: &[u8] = b".#01";

impl Drafter<'_> {
    /// The expression that draws the string of a loop over letters.
    pub(super) fn string(&mut self, id: Id) -> String {
        let (letters, length) = (self.add_alphabet(id, &[]), self.turns(id));
        format!("\"\".join(random.choices({letters}, k={length}))")
    }

    /// The letters that a loop over letters has in the samples.
    fn letters(&self, id: Id) -> BTreeSet<u8> {
        self.values(id + 1).into_iter().map(|letter| letter as u8).collect()
    }

    /// The expression for the letters that one input draws from.
    fn add_alphabet(&mut self, id: Id, marks: &[u8]) -> String {
        let mut letters: Vec<u8> =
            self.letters(id).into_iter().filter(|it| !marks.contains(it)).collect();
        let are_many = letters.len() > MOST_OWN_LETTERS;
        if are_many {
            let seen = ALPHABETS
                .into_iter()
                .filter(|alphabet| letters.iter().any(|it| alphabet.contains(it)));
            let others = letters.iter().copied().filter(|letter| !letter.is_ascii_alphanumeric());
            letters = seen.flatten().chain(others).collect();
        }
        let name = format!("{}_LETTERS", self.script.name(id, &["s", "w"]).to_uppercase());
        self.script.add_bound(format!(
            "{name} = {}  # Which may there be, and in what order?",
            literal(&letters)
        ));
        if are_many { format!("{name}[:{}]", self.script.spread()) } else { name }
    }

    /// The letters that each grid of a loop over rows has exactly once, such as a start and a goal.
    fn marks(&self, rows: Id) -> Vec<u8> {
        let is_counted = |id: Id, over: Over| {
            let found = self.grammar.nodes.get(id).and_then(|_| self.grammar.loop_of(id));
            matches!(found, Some(Loop { over: it, count: Some(count) }) if it == over && count.is_exact())
        };
        if !is_counted(rows, Over::Lines) || !is_counted(rows + 1, Over::Letters) {
            return Vec::new();
        }
        let is_mark = |&letter: &u8| {
            let is_once =
                |cells: Vec<i64>| cells.iter().filter(|&&it| it == i64::from(letter)).count() == 1;
            !USUAL_CELLS.contains(&letter) && self.lists(rows + 2, rows).all(is_once)
        };
        let letters = self.letters(rows + 1);
        let has_usual_cells = letters.iter().any(|letter| USUAL_CELLS.contains(letter));
        letters.into_iter().filter(|letter| has_usual_cells && is_mark(letter)).collect()
    }

    /// Whether a column is the height or the width of a grid with marks.
    pub(super) fn has_marks(&self, size: Id) -> bool {
        let counts = |id: Id| self.grammar.count_of(id).is_some_and(|count| count.column == size);
        self.grammar
            .loops()
            .any(|(rows, _)| !self.marks(rows).is_empty() && (counts(rows) || counts(rows + 1)))
    }

    /// If a loop's lines are a grid with marks, prints one. Gives whether it did.
    pub(super) fn print_marked_grid(&mut self, rows: Id, body: &[Part]) -> bool {
        let marks = self.marks(rows);
        if marks.is_empty() || !matches!(body, [Part::Loop(..), Part::LineEnd]) {
            return false;
        }
        let (height, width, letters) =
            (self.turns(rows), self.turns(rows + 1), self.add_alphabet(rows + 1, &marks));
        self.script.require("grid");
        self.script.add_line(format!(
            "print(*grid({height}, {width}, {letters}, {}), sep=\"\\n\")  # Is there just one of each mark?",
            literal(&marks)
        ));
        true
    }

    /// The expression that draws a decimal like those of a column, or else one of its words.
    pub(super) fn other_word(&mut self, column: Id) -> String {
        let words: BTreeSet<Vec<u8>> = self
            .samples
            .iter()
            .flat_map(|it| it.places[column].iter().map(|&place| it.word(place)))
            .collect();
        let name = self.name_of(column);
        let Some(decimals) = words.iter().map(|word| decimal(word)).collect::<Option<Vec<_>>>()
        else {
            let list: Vec<String> = words.iter().map(|word| literal(word)).collect();
            let name = format!("{}_WORDS", name.to_uppercase());
            self.script
                .add_bound(format!("{name} = [{}]  # Which others may there be?", list.join(", ")));
            return format!("random.choice({name})");
        };
        let digits = decimals.iter().map(|it| it.1).max().unwrap_or(0);
        let values = || decimals.iter().map(|it| it.0);
        let [least, most] =
            [values().reduce(f64::min), values().reduce(f64::max)].map(Option::unwrap_or_default);
        let [min, max] = ["MIN", "MAX"].map(|end| format!("{end}_{}", name.to_uppercase()));
        self.script.add_bound(format!("{min}, {max} = {least}, {most}  # As in the samples."));
        format!("format(random.uniform({min}, {max}), \".{digits}f\")")
    }
}

/// A number, and how many digits it has after its point.
fn decimal(word: &[u8]) -> Option<(f64, usize)> {
    let word = str::from_utf8(word).ok()?;
    let value = word.parse().ok().filter(|it: &f64| it.is_finite())?;
    Some((value, word.split_once('.').map_or(0, |(_, digits)| digits.len())))
}
