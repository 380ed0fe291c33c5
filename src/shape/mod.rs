//! Infers the format of a problem's input from samples of it. That *shape* is used to shrink a failing input by
//! edits that keep it valid, and to draft a generator.
//!
//! ```text
//!   samples ─▶ a grammar: what counts what ─▶ rules: what held in them all ─────┐
//!   the failing input ─▶ read by the grammar ─▶ an edit ─▶ text ─▶ read again, and checked against the rules
//! ```
//!
//! For example, take these two samples, of which the second is the failing input:
//!
//! ```text
//!   samples   3             4
//!             11 40 95      20 20 31 88
//!
//!   grammar   a number n, and then a line of n numbers a
//!   rules     3 ≤ n ≤ 4
//!             the list is sorted, with ties allowed
//!             each a is a value that was seen: 11, 20, 31, 40, 88 or 95
//!
//!   allowed   3             The last item is cut, and n is lowered to match.
//!             20 20 31
//!   refused   4             88 is lowered to 11, but the list is then not sorted.
//!             20 20 31 11
//! ```
//!
//! Where the user has a validator, that decides in place of the rules.
//!
//! A *column* is all the words that one element of the grammar matches, such as every `a`. A *size* is a column
//! that counts a loop or bounds another column, such as `n`.
//!
//! Read the files in this order:
//!
//! 1. `grammar.rs` defines a grammar, and `parsed.rs` parses an input by one.
//! 2. `infer.rs` searches for the grammar, with `line.rs` for the readings of each line.
//! 3. `rule.rs` and `graph.rs` define the rules, and `learn/` finds those that hold.
//! 4. `edits.rs` lists the edits, and `cut.rs` applies them.
//! 5. `draft/` writes a generator for a grammar, and `check.rs` runs all of this on a fuzzer's bytes.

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
use self::grammar::{Grammar, Id, NodeRole};
use self::graph::{EdgeList, EdgeStart, GraphProperty};
use self::infer::Inferred;
use self::learn::Knowledge;
use self::parsed::{Parsed, SplitText, number};
use self::rule::Rule;
use crate::text::words;

/// The shape of a problem's inputs: their grammar, and the rules that held in every sample.
pub(crate) struct Shape {
    grammar: Grammar,
    known: Knowledge,
    /// The line that ends every input, such as `0 0`, or empty if there is none. The grammar covers only the text
    /// before this line.
    sentinel: Vec<u8>,
    /// Whether the user has an input validator. If so, edited inputs are not checked against the learnt rules.
    has_validator: bool,
}

/// An edit of one input that has not been applied yet. It owns all that it needs, so any thread can apply it.
pub(crate) struct Candidate {
    shape: Arc<Shape>,
    parsed: Arc<Parsed>,
    edit: Edit,
}

impl Shape {
    /// Infers the shape of the sample inputs. Returns `None` if no grammar reads them all. Without a validator it
    /// also returns `None` where an edit could silently spoil an input: if a length may depend on a number in a way
    /// that the grammar does not show, or if a sample has spacing that an edit would lose.
    pub fn infer(samples: &[&[u8]], has_validator: bool) -> Option<Self> {
        let Inferred { grammar, parsed, sentinel, .. } = infer::infer(samples)?;
        let mut known = learn::learn(&grammar, &parsed);
        if has_validator {
            known.histories.clear();
            for column in grammar.with_role(NodeRole::Word) {
                known.simplest[column] = known.simplest[column].map(|_| 0);
                known.allowed[column] = None;
            }
        } else if known.has_hidden_count || samples.iter().any(|sample| has_odd_spacing(sample)) {
            return None;
        }
        Some(Self { grammar, known, sentinel, has_validator })
    }

    /// Every edit of `input`, each with its index in the list of edits. The iterator starts at index `first`, and
    /// wraps round to the earlier ones. It is empty if the grammar cannot read `input`.
    pub fn candidates(
        self: &Arc<Self>,
        input: &[u8],
        first: usize,
    ) -> impl Iterator<Item = (usize, Candidate)> + use<> {
        let input = input.strip_suffix(&self.sentinel[..]).unwrap_or(input);
        let parsed = Parsed::read(&self.grammar, &SplitText::of(input)).map(Arc::new);
        let shape = Arc::clone(self);
        parsed.into_iter().flat_map(move |parsed| {
            let [later, earlier] = [(); 2].map(|()| edits::all(&shape, &parsed).enumerate());
            let shape = Arc::clone(&shape);
            later.skip(first).chain(earlier.take(first)).map(move |(place, edit)| {
                (place, Candidate { shape: Arc::clone(&shape), parsed: Arc::clone(&parsed), edit })
            })
        })
    }

    /// The columns that are sizes: those that count a loop, or that are an upper bound of another column.
    fn sizes(&self) -> impl Iterator<Item = Id> {
        self.grammar.with_role(NodeRole::Word).filter(|&column| {
            let bounds = self.known.bounds.iter().any(|bound| bound.size == column);
            bounds || self.grammar.counted_by(column).next().is_some()
        })
    }

    /// The token indices of the numbers that are bounded by one word of the column `size`, namely the token at
    /// `place`. For a graph's `n`, these are the ends of its edges. Columns that are permutations are left out.
    fn references(&self, parsed: &Parsed, size: Id, place: usize) -> impl Iterator<Item = usize> {
        let bounds = self
            .known
            .bounds
            .iter()
            .filter(move |it| it.size == size && !self.is_permutation(it.column));
        bounds.flat_map(move |bound| {
            // A bounded number may come before its size on the same line, as `k` does in `k n`.
            let before = parsed.latest(bound.column, place).filter(|_| bound.column < size);
            let after = parsed.places_in(bound.column, parsed.scope(size, place)).iter().copied();
            before.into_iter().chain(after.filter(move |_| bound.column > size))
        })
    }

    /// Whether the column `id` was a permutation in every sample. The ends of a graph's edges do not count as one,
    /// even if they happen to name every vertex once.
    fn is_permutation(&self, id: Id) -> bool {
        let is_gapless =
            |rule: &Rule| matches!(*rule, Rule::Gapless { column, .. } if column == id);
        let has_it = |table: &EdgeList| table.to == id || table.from == EdgeStart::Column(id);
        self.known.rules.iter().any(is_gapless) && !self.known.tables.iter().any(has_it)
    }

    /// The first edge list whose vertices are counted by the column `size`.
    fn table_of(&self, size: Id) -> Option<EdgeList> {
        self.known.tables.iter().copied().find(|table| table.size == size)
    }

    /// Whether the loop `id` lists the `u v` edges of a tree whose vertices are counted by the column `size`. Iteration
    /// `i` of such a loop has nothing to do with vertex `i`, unlike that of a list of parents.
    fn is_tree(&self, id: Id, size: Id) -> bool {
        self.table_of(size).is_some_and(|table| {
            let has =
                |property: GraphProperty| self.known.rules.contains(&Rule::Graph(table, property));
            table.id == id
                && matches!(table.from, EdgeStart::Column(_))
                && has(GraphProperty::Forest)
                && has(GraphProperty::Connected)
        })
    }
}

impl Candidate {
    /// Applies the edit and returns the new input. Returns `None` if nothing changed, if the grammar cannot read the
    /// result, or if there is no validator and the result breaks a learnt rule.
    pub fn text(self) -> Option<Vec<u8>> {
        let Self { shape, parsed, edit } = self;
        let text = edit.apply(&shape, &parsed);
        let again = Parsed::read(&shape.grammar, &SplitText::of(&text))?;
        let is_changed = again.tokens != parsed.tokens;
        (is_changed && (shape.has_validator || shape.known.hold_of(&shape.grammar, &again)))
            .then(|| [text, shape.sentinel.clone()].concat())
    }
}

/// How long an input is for a person to read: each whole number counts 1, and any other word counts its bytes.
pub(crate) fn length(text: &[u8]) -> usize {
    words(text).map(|word| if number(word).is_some() { 1 } else { word.len() }).sum()
}

/// Whether any line has a leading space, a tab or two spaces in a row before its last word. An edit would lose those,
/// since it writes single spaces.
fn has_odd_spacing(text: &[u8]) -> bool {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).any(|line| {
        line.starts_with(b" ") || line.contains(&b'\t') || line.windows(2).any(|pair| pair == b"  ")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every input that a single allowed edit makes from the last of `samples`.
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
