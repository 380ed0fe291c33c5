//! The shape of a problem's input, worked out from examples of it: for edits of an input, and to draft a generator.
//!
//! ```text
//!   examples ─▶ a grammar: what counts what ─▶ rules: what held in them all ─┐
//!   the failing input ─▶ read by the grammar ─▶ an edit ─▶ text ─▶ read again, and held to the rules
//! ```
//!
//! Say that a generator has printed `3⏎11 40 95` and `4⏎20 20 31 88`. The grammar is a number `n`, and then a
//! line of `n` numbers. One rule is that the list is sorted, and another that it has only values that were seen.
//! An edit that cuts two items from the second input gives `2⏎20 20`, which keeps both. Where the user has a
//! validator, that decides in place of the rules.
//!
//! Read the files in this order:
//!
//! 1. `grammar.rs` has a grammar, and `parsed.rs` an input that is read by one.
//! 2. `infer.rs` searches for the grammar, with `line.rs` for each kind of line.
//! 3. `rule.rs` and `graph.rs` have the rules, and `learn/` finds those that hold.
//! 4. `edits.rs` lists the edits, and `cut.rs` makes them.
//! 5. `draft/` writes a generator for a grammar, and `check.rs` puts a fuzzer's bytes through it all.

mod check;
mod cut;
mod draft;
mod edits;
mod grammar;
mod graph;
mod infer;
mod learn;
mod line;
mod parsed;
mod rule;

use std::sync::Arc;

pub use self::check::check;
pub(crate) use self::draft::draft;
use self::edits::Edit;
use self::grammar::{Grammar, Id, Role};
use self::graph::{Property, Start, Table};
use self::infer::Inferred;
use self::learn::Knowledge;
use self::parsed::{Lines, Parsed, number};
use self::rule::Rule;
use crate::text::words;

/// What is known of a problem's inputs.
pub(crate) struct Shape {
    grammar: Grammar,
    known: Knowledge,
    /// The line that ends every input, such as `0 0`, if there is one. The grammar is of what comes before.
    sentinel: Vec<u8>,
    has_validator: bool,
}

/// An edit of one input, which can be made on any thread.
pub(crate) struct Candidate {
    shape: Arc<Shape>,
    parsed: Arc<Parsed>,
    edit: Edit,
}

impl Shape {
    /// `None` if the samples are not understood well enough to be edited.
    pub fn infer(samples: &[&[u8]], has_validator: bool) -> Option<Self> {
        let Inferred { grammar, parsed, sentinel, .. } = infer::infer(samples)?;
        let mut known = learn::learn(&grammar, &parsed);
        if has_validator {
            known.histories.clear();
            for column in grammar.with_role(Role::Word) {
                known.simplest[column] = known.simplest[column].map(|_| 0);
                known.allowed[column] = None;
            }
        } else if known.has_hidden_count || samples.iter().any(|sample| has_odd_spacing(sample)) {
            return None;
        }
        Some(Self { grammar, known, sentinel, has_validator })
    }

    /// The edits of an input, beginning with the one at `first` and then going round. Each has its place.
    pub fn candidates(
        self: &Arc<Self>,
        input: &[u8],
        first: usize,
    ) -> impl Iterator<Item = (usize, Candidate)> + use<> {
        let input = input.strip_suffix(&self.sentinel[..]).unwrap_or(input);
        let parsed = Parsed::read(&self.grammar, &Lines::of(input)).map(Arc::new);
        let shape = Arc::clone(self);
        parsed.into_iter().flat_map(move |parsed| {
            let [later, earlier] = [(); 2].map(|()| edits::all(&shape, &parsed).enumerate());
            let shape = Arc::clone(&shape);
            later.skip(first).chain(earlier.take(first)).map(move |(place, edit)| {
                (place, Candidate { shape: Arc::clone(&shape), parsed: Arc::clone(&parsed), edit })
            })
        })
    }

    /// The columns that count or bound others.
    fn sizes(&self) -> impl Iterator<Item = Id> {
        self.grammar.with_role(Role::Word).filter(|&column| {
            let bounds = self.known.bounds.iter().any(|bound| bound.size == column);
            bounds || self.grammar.counted_by(column).next().is_some()
        })
    }

    /// The place of each number that the size at a place bounds. A permutation's are left out.
    fn references(&self, parsed: &Parsed, size: Id, place: usize) -> impl Iterator<Item = usize> {
        let bounds = self
            .known
            .bounds
            .iter()
            .filter(move |it| it.size == size && !self.is_permutation(it.column));
        bounds.flat_map(move |bound| {
            // A number on the size's own line may come before it.
            let before = parsed.latest(bound.column, place).filter(|_| bound.column < size);
            let after = parsed.places_in(bound.column, parsed.scope(size, place)).iter().copied();
            before.into_iter().chain(after.filter(move |_| bound.column > size))
        })
    }

    /// Whether a column has all the values up to some number, other than by naming every vertex of a graph.
    fn is_permutation(&self, id: Id) -> bool {
        let is_gapless =
            |rule: &Rule| matches!(*rule, Rule::Gapless { column, .. } if column == id);
        let has_it = |table: &Table| table.to == id || table.from == Start::Column(id);
        self.known.rules.iter().any(is_gapless) && !self.known.tables.iter().any(has_it)
    }

    fn table_of(&self, size: Id) -> Option<Table> {
        self.known.tables.iter().copied().find(|table| table.size == size)
    }

    /// Whether a loop lists the edges of a tree, whose turns do not stand for its vertices.
    fn is_tree(&self, id: Id, size: Id) -> bool {
        self.table_of(size).is_some_and(|table| {
            let has = |property: Property| self.known.rules.contains(&Rule::Graph(table, property));
            table.id == id
                && matches!(table.from, Start::Column(_))
                && has(Property::Forest)
                && has(Property::Connected)
        })
    }
}

impl Candidate {
    /// The edited text, unless it is known to be invalid.
    pub fn text(self) -> Option<Vec<u8>> {
        let Self { shape, parsed, edit } = self;
        let text = edit.apply(&shape, &parsed);
        let again = Parsed::read(&shape.grammar, &Lines::of(&text))?;
        let is_changed = again.tokens != parsed.tokens;
        (is_changed && (shape.has_validator || shape.known.hold_of(&shape.grammar, &again)))
            .then(|| [text, shape.sentinel.clone()].concat())
    }
}

/// How long an input is to read: a number counts 1, and any other word counts its letters.
pub(crate) fn length(text: &[u8]) -> usize {
    words(text).map(|word| if number(word).is_some() { 1 } else { word.len() }).sum()
}

/// Whether a line has more than single spaces between its words, which an edit would lose.
fn has_odd_spacing(text: &[u8]) -> bool {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).any(|line| {
        line.starts_with(b" ") || line.contains(&b'\t') || line.windows(2).any(|pair| pair == b"  ")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every text that one edit makes of the last sample.
    fn edits_of(samples: &[&str]) -> Vec<String> {
        let samples: Vec<&[u8]> = samples.iter().map(|sample| sample.as_bytes()).collect();
        let shape = Arc::new(Shape::infer(&samples, false).unwrap());
        let edits =
            shape.candidates(samples[samples.len() - 1], 0).filter_map(|(_, edit)| edit.text());
        edits.map(|text| String::from_utf8(text).unwrap()).collect()
    }

    fn numbers(line: &str) -> Vec<u32> {
        line.split_whitespace().map(|word| word.parse().unwrap()).collect()
    }

    #[test]
    fn a_list_is_cut_with_its_count_and_stays_sorted() {
        let edits =
            edits_of(&["1\n70\n", "3\n11 40 95\n", "4\n20 20 31 88\n", "6\n12 15 15 47 60 99\n"]);
        assert!(edits.iter().any(|edit| edit.starts_with("2\n")), "{edits:?}");
        for edit in edits {
            let (count, list) = edit.split_once('\n').unwrap();
            assert_eq!(numbers(count), [numbers(list).len() as u32], "{edit}");
            assert!(numbers(list).is_sorted(), "{edit}");
        }
    }

    #[test]
    fn the_line_that_ends_every_input_stays() {
        let edits = edits_of(&["1\n7\n0\n", "2\n5 9\n1\n4\n0\n", "3\n8 2 6\n2\n9 3\n1\n5\n0\n"]);
        assert!(!edits.is_empty() && edits.iter().all(|edit| edit.ends_with("\n0\n")), "{edits:?}");
    }

    #[test]
    fn a_count_that_is_not_understood_allows_no_edit() {
        let powers: [&[u8]; 3] = [b"1\n5\n9\n", b"2\n5\n9\n7\n3\n", b"3\n5\n9\n7\n3\n8\n2\n6\n4\n"];
        assert!(Shape::infer(&powers, false).is_none());
    }
}
