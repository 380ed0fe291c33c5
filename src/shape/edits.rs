//! The edits that are tried on an input, boldest first.

use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use super::Shape;
use super::cut::{Editor, Gap};
use super::grammar::{Id, Role};
use super::parsed::Parsed;

/// Values are lowered one by one only in an input of up to this many. Nobody reads a longer one.
const MOST_VALUES: usize = 200;
/// A value is lowered by a half, a quarter and so on, this many times. With few values, all the way to 1.
const FRACTIONS: usize = 5;
const FEW_VALUES: usize = 6;
/// In a list of up to this many, short blocks are tried at every place, and not just end to end.
const SHORT_LIST: usize = 40;

pub(super) type Edits = Box<dyn Iterator<Item = Edit> + Send>;

pub(super) enum Edit {
    Cut(Length, Range<usize>),
    Set { places: Vec<usize>, value: i64 },
}

/// What gives a list its length.
#[derive(Clone, Copy)]
pub(super) enum Length {
    /// The number of this column at this place.
    Sized { size: Id, place: usize },
    /// Nothing does. The list is this run of this loop.
    Uncounted { id: Id, run: usize },
}

impl Edit {
    pub fn apply(self, shape: &Shape, parsed: &Parsed) -> Vec<u8> {
        let mut editor = Editor::new(shape, parsed);
        match self {
            Self::Cut(Length::Sized { size, place }, gone) => editor.cut(size, place, &Gap(gone)),
            Self::Cut(Length::Uncounted { id, run }, gone) => {
                editor.cut_turns(&parsed.runs[id][run], gone)
            }
            Self::Set { places, value } => {
                places.into_iter().for_each(|place| editor.set(place, value))
            }
        }
        editor.text()
    }
}

/// Something that has items to cut.
#[derive(Clone, Copy)]
struct List {
    items: usize,
    length: Length,
    /// Whether only its tail may be cut.
    is_history: bool,
}

impl List {
    /// The edits that cut each of these spans.
    fn cuts(self, spans: impl Iterator<Item = Range<usize>>) -> impl Iterator<Item = Edit> {
        let allowed = spans.filter(move |gone| !self.is_history || gone.end == self.items);
        allowed.map(move |gone| Edit::Cut(self.length, gone))
    }
}

/// The safest come first: whole tests, and then the tail of each list, which nothing before it can depend on.
/// Then come halves of every list, quarters and so on, and at last the values.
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

/// The tails that leave 1 item, then 4, 16 and so on. What they leave is cheap to try.
fn tails(items: usize) -> impl Iterator<Item = Range<usize>> {
    let kept = successors(Some(1_usize), |kept| kept.checked_mul(4));
    kept.take_while(move |&kept| kept < items).map(move |kept| kept..items)
}

/// Their sizes are even down to 2, since a length may have to stay even, or brackets in pairs.
fn blocks(items: usize, level: usize) -> impl Iterator<Item = Range<usize>> {
    let half = |size: usize| if size > 2 { (size / 2).next_multiple_of(2) } else { 1 };
    let size = successors(Some(half(items)), |&size| (size > 1).then(|| half(size))).nth(level);
    size.into_iter().flat_map(move |size| {
        let step = if items <= SHORT_LIST && size <= 4 { 1 } else { size };
        // From the end, which renumbers nothing.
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
            // A size that is far above the length of the input is only a limit, and is lowered as a value.
            let items = usize::try_from(parsed.value(place))
                .ok()
                .filter(|&it| it <= 2 * parsed.tokens.len());
            let length = Length::Sized { size, place };
            lists.extend(items.map(|items| List { items, length, is_history }));
        }
    }
    for (id, _) in shape.grammar.loops().filter(|(_, found)| found.count.is_none()) {
        let is_history = histories.contains(&id);
        for (run, found) in parsed.runs[id].iter().enumerate() {
            lists.push(List {
                items: found.turns(),
                length: Length::Uncounted { id, run },
                is_history,
            });
        }
    }
    lists
}

/// A column that has values, and its simplest.
type Column = (Id, i64);

fn lowerings(shape: &Shape, parsed: &Parsed) -> Vec<Edit> {
    let is_free = |&id: &Id| {
        shape.grammar.nodes[id].within.iter().all(|it| !shape.known.histories.contains(it))
    };
    let columns = (0..shape.grammar.nodes.len())
        .filter(is_free)
        .filter_map(|id| Some((id, shape.known.simplest[id]?)));
    let (letters, numbers): (Vec<Column>, Vec<Column>) =
        columns.partition(|&(column, _)| shape.grammar.nodes[column].role == Role::Letter);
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

/// Values between a number and the simplest, from that on.
fn nearer(value: i64, simplest: i64, fractions: usize) -> impl Iterator<Item = i64> {
    let distance = i128::from(value) - i128::from(simplest);
    let parts = successors(Some(distance / 2), |step| Some(step / 2)).take(fractions);
    let steps = [0, 1, 2].map(|left| distance - distance.signum() * left).into_iter().chain(parts);
    steps
        .filter(move |step| step.signum() * distance.signum() > 0)
        .map(move |step| (i128::from(value) - step) as i64)
}
