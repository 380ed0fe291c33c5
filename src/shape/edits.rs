//! Lists the edits that are tried on an input: cuts of lists, from large to small, and then simpler values.

use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use super::Shape;
use super::cut::{Editor, Gap};
use super::grammar::{Id, NodeRole};
use super::parsed::Parsed;

/// Values are lowered one by one only if the input has at most this many that may be lowered. Nobody reads a longer
/// input.
const MOST_VALUES: usize = 200;
/// How many steps are tried when a number is lowered: a half of its distance to the simplest value, a quarter, and so
/// on.
const FRACTIONS: usize = 5;
/// With at most this many numbers to lower, `FRACTIONS` does not apply, and the step is halved all the way down to 1.
const FEW_VALUES: usize = 6;
/// In a list of at most this many items, a block of up to 4 items is cut at every offset, and not just at multiples
/// of its size.
const SHORT_LIST: usize = 40;

pub(super) type Edits = Box<dyn Iterator<Item = Edit> + Send>;

pub(super) enum Edit {
    /// Removes the items in this range from a list.
    Cut(LengthSource, Range<usize>),
    /// Sets every token at the indices `places` to `value`.
    Set { places: Vec<usize>, value: i64 },
}

/// Identifies a list by what gives it its length.
#[derive(Clone, Copy)]
pub(super) enum LengthSource {
    /// The length is the number at token index `place`, which is in the column `size`.
    Sized { size: Id, place: usize },
    /// No number gives the length. The list is the run with index `run` of the loop `id`.
    Uncounted { id: Id, run: usize },
}

impl Edit {
    pub fn apply(self, shape: &Shape, parsed: &Parsed) -> Vec<u8> {
        let mut editor = Editor::new(shape, parsed);
        match self {
            Self::Cut(LengthSource::Sized { size, place }, gone) => {
                editor.cut(size, place, &Gap(gone))
            }
            Self::Cut(LengthSource::Uncounted { id, run }, gone) => {
                editor.cut_iterations(&parsed.runs[id][run], gone)
            }
            Self::Set { places, value } => {
                places.into_iter().for_each(|place| editor.set(place, value))
            }
        }
        editor.text()
    }
}

/// Something in the input from which items can be cut: the `n` items, rows or vertices that a number `n` stands for, or
/// the iterations of an uncounted loop.
#[derive(Clone, Copy)]
struct List {
    items: usize,
    length: LengthSource,
    /// Whether the items are operations that depend on earlier ones, so that only a tail may be cut.
    is_history: bool,
}

impl List {
    /// One edit for each range of items in `spans`. If `is_history`, only the ranges that reach the list's end are
    /// kept.
    fn cuts(self, spans: impl Iterator<Item = Range<usize>>) -> impl Iterator<Item = Edit> {
        let allowed = spans.filter(move |gone| !self.is_history || gone.end == self.items);
        allowed.map(move |gone| Edit::Cut(self.length, gone))
    }
}

/// Every edit of the input `parsed`, in the order in which to try them. The safest come first: cuts of whole tests,
/// and then of each list's tail, which nothing before it can depend on. Then come cuts of halves of every list, of
/// quarters and so on, and last the edits that lower values.
pub(super) fn all(shape: &Shape, parsed: &Parsed) -> Edits {
    let lists: Arc<[List]> = lists(shape, parsed).into();
    let tests = lists.first().filter(|_| shape.grammar.has_tests()).copied();
    let of_tests =
        tests.into_iter().flat_map(|it| it.cuts(tails(it.items).chain(blocks(it.items, 0))));
    let each = move || {
        let lists = Arc::clone(&lists);
        (0..lists.len()).map(move |index| lists[index])
    };
    // The first list is the tests, if there are any, and their tails have been tried.
    let others = each().skip(usize::from(tests.is_some()));
    let of_tails = others.flat_map(|list| list.cuts(tails(list.items)));
    let at_level = move |level: usize| each().flat_map(move |it| it.cuts(blocks(it.items, level)));
    let of_blocks = (0..usize::BITS as usize).flat_map(at_level);
    let cuts = of_tests.chain(of_tails).chain(of_blocks);
    Box::new(cuts.chain(lowerings(shape, parsed)))
}

/// The ranges to cut from a list of `items` so that only its first 1, 4, 16, … items remain. Such small inputs are
/// cheap to try.
fn tails(items: usize) -> impl Iterator<Item = Range<usize>> {
    let kept = successors(Some(1_usize), |kept| kept.checked_mul(4));
    kept.take_while(move |&kept| kept < items).map(move |kept| kept..items)
}

/// The ranges to cut from a list of `items`: about half of the list each at `level` 0, a quarter at level 1, and so
/// on down to single items. Block sizes above 1 are even, since a length may have to stay even, or brackets in pairs.
fn blocks(items: usize, level: usize) -> impl Iterator<Item = Range<usize>> {
    let half = |size: usize| if size > 2 { (size / 2).next_multiple_of(2) } else { 1 };
    let size = successors(Some(half(items)), |&size| (size > 1).then(|| half(size))).nth(level);
    size.into_iter().flat_map(move |size| {
        let step = if items <= SHORT_LIST && size <= 4 { 1 } else { size };
        // Start at the end of the list, where a cut renumbers no other item.
        let ends = (1..=items).rev().step_by(step).filter(move |&end| step > 1 || end >= size);
        ends.map(move |end| end.saturating_sub(size)..end)
    })
}

fn lists(shape: &Shape, parsed: &Parsed) -> Vec<List> {
    let (mut lists, histories) = (Vec::new(), &shape.known.histories);
    for size in shape.sizes() {
        let is_history = histories
            .iter()
            .any(|&id| shape.grammar.count_of(id).is_some_and(|it| it.column == size));
        for &place in &parsed.places[size] {
            // A size above twice the input's count of tokens is only a limit on values. It is not cut as a list, but
            // lowered as a value.
            let items = usize::try_from(parsed.value(place))
                .ok()
                .filter(|&it| it <= 2 * parsed.tokens.len());
            let length = LengthSource::Sized { size, place };
            lists.extend(items.map(|items| List { items, length, is_history }));
        }
    }
    for (id, _) in shape.grammar.loops().filter(|(_, found)| found.count.is_none()) {
        let is_history = histories.contains(&id);
        for (run, found) in parsed.runs[id].iter().enumerate() {
            lists.push(List {
                items: found.iterations(),
                length: LengthSource::Uncounted { id, run },
                is_history,
            });
        }
    }
    lists
}

/// The id of a column whose values may be lowered, and the simplest value for that column.
type Column = (Id, i64);

/// The edits that simplify values: first each whole column at once, and then, in a short input, one value at a time.
fn lowerings(shape: &Shape, parsed: &Parsed) -> Vec<Edit> {
    let is_free = |&id: &Id| {
        shape.grammar.nodes[id].within.iter().all(|it| !shape.known.histories.contains(it))
    };
    let columns = (0..shape.grammar.nodes.len())
        .filter(is_free)
        .filter_map(|id| Some((id, shape.known.simplest[id]?)));
    let (letters, numbers): (Vec<Column>, Vec<Column>) =
        columns.partition(|&(column, _)| shape.grammar.nodes[column].role == NodeRole::Letter);
    let mut edits = Vec::new();
    for &(column, simplest) in letters.iter().chain(&numbers) {
        edits.push(Edit::Set { places: parsed.places[column].clone(), value: simplest });
    }
    let with_simplest = |columns: &[Column]| -> Vec<(usize, Column)> {
        let each = |&column: &Column| parsed.places[column.0].iter().map(move |&it| (it, column));
        columns.iter().flat_map(each).collect()
    };
    let (letters, numbers) = (with_simplest(&letters), with_simplest(&numbers));
    if letters.len() + numbers.len() > MOST_VALUES {
        return edits;
    }
    let fractions = if numbers.len() <= FEW_VALUES { i64::BITS as usize } else { FRACTIONS };
    for &(place, (column, simplest)) in &numbers {
        let value = parsed.value(place);
        let lower: Vec<i64> = match &shape.known.allowed[column] {
            None => nearer(value, simplest, fractions).collect(),
            Some(allowed) => {
                let rank = |value: i64| allowed.partition_point(|&it| it < value) as i64;
                let ranks = nearer(rank(value), rank(simplest), fractions);
                ranks.filter_map(|rank| allowed.get(rank as usize).copied()).collect()
            }
        };
        edits.extend(lower.into_iter().map(|value| Edit::Set { places: vec![place], value }));
    }
    edits.extend(
        letters.into_iter().map(|(place, (_, value))| Edit::Set { places: vec![place], value }),
    );
    edits
}

/// Replacements for `value` that are nearer to `simplest`. First come `simplest` and the two values after it, and
/// then `value` moved by a half of the distance, a quarter and so on, for at most `fractions` steps.
fn nearer(value: i64, simplest: i64, fractions: usize) -> impl Iterator<Item = i64> {
    let distance = i128::from(value) - i128::from(simplest);
    let parts = successors(Some(distance / 2), |step| Some(step / 2)).take(fractions);
    let steps = [0, 1, 2].map(|left| distance - distance.signum() * left).into_iter().chain(parts);
    steps
        .filter(move |step| step.signum() * distance.signum() > 0)
        .map(move |step| (i128::from(value) - step) as i64)
}
