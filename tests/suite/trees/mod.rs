//! Two maps with planted mistakes, in the manner of Etna (github.com/jwshii/etna).
//!
//! A case is some entries, which right insertions make into a tree, and one change by code that may have a
//! mistake. The result must be a valid tree with the entries that a `BTreeMap` has.

mod red_black;
mod search;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use gridproof::puzzle::Dice;

const MOST_ENTRIES: usize = 30;
/// Keys of which fair draws are often equal.
pub const FEW_KEYS: RangeInclusive<i32> = 0..=99;

pub type Entry = (i32, i32);
pub type Case = (Vec<Entry>, Change);

#[derive(Clone, Debug)]
pub enum Change {
    Insert(Entry),
    Remove(i32),
    /// The first tree's values win.
    Union(Vec<Entry>),
}

pub fn draw(dice: &mut Dice<'_>, key: fn(&mut Dice<'_>) -> i32) -> Case {
    let entry = move |dice: &mut Dice<'_>| (key(dice), dice.any());
    let entries = dice.list(0..=MOST_ENTRIES, entry);
    let change = match dice.roll(0..=2) {
        0 => Change::Insert(entry(dice)),
        1 => Change::Remove(key(dice)),
        _ => Change::Union(dice.list(0..=MOST_ENTRIES, entry)),
    };
    (entries, change)
}

/// A kind of tree, and its mistake if it has one.
#[derive(Clone, Copy, Debug)]
pub enum Map {
    Search(Option<search::Mistake>),
    RedBlack(Option<red_black::Mistake>),
}

impl Map {
    pub fn planted() -> impl Iterator<Item = Self> {
        let search = search::MISTAKES.map(Some).map(Self::Search);
        search.into_iter().chain(red_black::MISTAKES.map(Some).map(Self::RedBlack))
    }

    pub fn is_right_on(self, (entries, change): &Case) -> bool {
        let mut model: BTreeMap<i32, i32> = entries.iter().copied().collect();
        match change {
            Change::Insert((key, value)) => _ = model.insert(*key, *value),
            Change::Remove(key) => _ = model.remove(key),
            Change::Union(others) => model = others.iter().copied().chain(model).collect(),
        }
        let tree = match self {
            Self::Search(mistake) => Some(search::changed(mistake, entries, change)),
            Self::RedBlack(mistake) => red_black::changed(mistake, entries, change),
        };
        tree.is_some_and(|tree| in_order(&tree).into_iter().eq(model))
    }
}

/// A tree's operations, with the one mistake that they make, if any.
#[derive(Clone, Copy)]
struct Code<Mistake>(Option<Mistake>);

impl<Mistake: PartialEq> Code<Mistake> {
    fn has(self, mistake: Mistake) -> bool {
        self.0 == Some(mistake)
    }
}

type Tree = Option<Rc<Node>>;

/// A plain search tree has no red node.
#[derive(Clone)]
struct Node {
    is_red: bool,
    left: Tree,
    entry: Entry,
    right: Tree,
}

fn node(is_red: bool, left: &Tree, entry: Entry, right: &Tree) -> Tree {
    Some(Rc::new(Node { is_red, left: left.clone(), entry, right: right.clone() }))
}

fn in_order(tree: &Tree) -> Vec<Entry> {
    fn visit(tree: &Tree, entries: &mut Vec<Entry>) {
        if let Some(top) = tree {
            visit(&top.left, entries);
            entries.push(top.entry);
            visit(&top.right, entries);
        }
    }
    let mut entries = Vec::new();
    visit(tree, &mut entries);
    entries
}
