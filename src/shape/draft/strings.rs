//! Writes the Python that draws words other than integers: strings, grids of letters, keywords and decimals.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::Drafter;
use super::script::literal;
use crate::shape::grammar::{GrammarPart, Id, Loop, LoopUnit};

/// If the samples have at most this many distinct letters, as with `ACGT` or `.#`, only those are drawn. With more,
/// each of the `ALPHABETS` that they touch is used in full.
const MOST_OWN_LETTERS: usize = 5;
const ALPHABETS: [RangeInclusive<u8>; 3] = [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'];
/// The characters of a grid's ordinary cells. They are never taken for marks, such as a start or a goal, even if each
/// sample has them exactly once.
const USUAL_CELLS: &[u8] = b".#01";

impl Drafter<'_> {
    /// The Python expression that draws a string for the loop `id`, which is over letters.
    pub(super) fn string(&mut self, id: Id) -> String {
        let (letters, length) = (self.add_alphabet(id, &[]), self.iterations(id));
        format!("\"\".join(random.choices({letters}, k={length}))")
    }

    /// The distinct letters that the samples have in the loop `id`, which is over letters.
    fn letters(&self, id: Id) -> BTreeSet<u8> {
        self.values(id + 1).into_iter().map(|letter| letter as u8).collect()
    }

    /// Adds a constant to the script with the alphabet of the string `id`, less the `marks`. Returns the Python
    /// expression for the letters to draw from. Of a large alphabet, each input uses a prefix of random length.
    fn add_alphabet(&mut self, id: Id, marks: &[u8]) -> String {
        let mut letters: Vec<u8> =
            self.letters(id).into_iter().filter(|it| !marks.contains(it)).collect();
        let are_many = letters.len() > MOST_OWN_LETTERS;
        if are_many {
            let seen = ALPHABETS
                .into_iter()
                .filter(|alphabet| letters.iter().any(|it| alphabet.contains(it)));
            let others = letters.iter().copied().filter(|letter| !letter.is_ascii_alphanumeric());
            letters = seen.flatten().chain(others).filter(|it| !marks.contains(it)).collect();
        }
        let name = format!("{}_LETTERS", self.script.name(id, &["s", "w"]).to_uppercase());
        self.script.add_bound(format!(
            "{name} = {}  # Which may there be, and in what order?",
            literal(&letters)
        ));
        if are_many { format!("{name}[:{}]", self.script.spread()) } else { name }
    }

    /// The *marks* of the grid whose lines are the loop `rows`: the letters that occur exactly once in every sample
    /// grid, such as a start and a goal. Empty unless the loop is a counted grid that has some of the `USUAL_CELLS`.
    fn marks(&self, rows: Id) -> Vec<u8> {
        let is_counted = |id: Id, over: LoopUnit| {
            let found = self.grammar.nodes.get(id).and_then(|_| self.grammar.loop_of(id));
            matches!(found, Some(Loop { over: it, count: Some(count) }) if it == over && count.is_exact())
        };
        if !is_counted(rows, LoopUnit::Lines) || !is_counted(rows + 1, LoopUnit::Letters) {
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

    /// Whether the column `size` is the height or the width of a grid with marks: letters that occur exactly once.
    pub(super) fn has_marks(&self, size: Id) -> bool {
        let counts = |id: Id| self.grammar.count_of(id).is_some_and(|count| count.column == size);
        self.grammar
            .loops()
            .any(|(rows, _)| !self.marks(rows).is_empty() && (counts(rows) || counts(rows + 1)))
    }

    /// If the loop `rows` is a grid with marks, adds the Python that prints a random grid with each mark on one cell.
    /// Returns whether it was added.
    pub(super) fn print_marked_grid(&mut self, rows: Id, body: &[GrammarPart]) -> bool {
        let marks = self.marks(rows);
        if marks.is_empty() || !matches!(body, [GrammarPart::Loop(..), GrammarPart::LineEnd]) {
            return false;
        }
        let (height, width, letters) =
            (self.iterations(rows), self.iterations(rows + 1), self.add_alphabet(rows + 1, &marks));
        self.script.require("grid");
        self.script.add_line(format!(
            "print(*grid({height}, {width}, {letters}, {}), sep=\"\\n\")  # Is there just one of each mark?",
            literal(&marks)
        ));
        true
    }

    /// The Python expression that draws a word for `column`, which is not all integers. If all its words are numbers,
    /// that is a decimal in the samples' range. Otherwise it is one of the samples' words.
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

/// Parses `word` as a finite number. Returns its value, and how many digits follow its decimal point.
fn decimal(word: &[u8]) -> Option<(f64, usize)> {
    let word = str::from_utf8(word).ok()?;
    let value = word.parse().ok().filter(|it: &f64| it.is_finite())?;
    Some((value, word.split_once('.').map_or(0, |(_, digits)| digits.len())))
}
