//! A red-black tree, with Okasaki's insertion and Kahrs's removal.

use std::cmp::Ordering::{Equal, Greater, Less};

use self::Mistake::*;
use super::{Change, Code, Entry, Node, Tree, node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    InsertMakesABlackLeaf,
    InsertKeepsTheOldValue,
    InsertSkipsBalanceOnTheLeft,
    InsertSkipsBalanceOnTheRight,
    BalanceSwapsInnerBranches,
    BalanceSwapsRightBranches,
    RemoveDropsThePath,
    RemoveGoesTheWrongWay,
    RemoveLeavesARedRoot,
    MendLeftKeepsANephewBlack,
    MendRightKeepsANephewBlack,
    JoinOfRedsGivesBlacks,
    JoinOfBlacksGivesReds,
    JoinOfBlacksSkipsMending,
}

pub const MISTAKES: [Mistake; 14] = [
    InsertMakesABlackLeaf,
    InsertKeepsTheOldValue,
    InsertSkipsBalanceOnTheLeft,
    InsertSkipsBalanceOnTheRight,
    BalanceSwapsInnerBranches,
    BalanceSwapsRightBranches,
    RemoveDropsThePath,
    RemoveGoesTheWrongWay,
    RemoveLeavesARedRoot,
    MendLeftKeepsANephewBlack,
    MendRightKeepsANephewBlack,
    JoinOfRedsGivesBlacks,
    JoinOfBlacksGivesReds,
    JoinOfBlacksSkipsMending,
];

const RED: bool = true;
const BLACK: bool = false;

/// `None` if its colours break the rules. A union inserts the first tree's entries into the second.
pub(super) fn changed(
    mistake: Option<Mistake>,
    entries: &[Entry],
    change: &Change,
) -> Option<Tree> {
    let filled = |code: Code<Mistake>, tree: Tree, entries: &[Entry]| {
        entries.iter().fold(tree, |tree, &entry| painted(BLACK, &code.insert(&tree, entry)))
    };
    let (code, built) = (Code(mistake), |entries: &[Entry]| filled(Code(None), None, entries));
    let tree = match change {
        Change::Insert(entry) => filled(code, built(entries), &[*entry]),
        Change::Union(others) => filled(code, built(others), entries),
        Change::Remove(key) if code.has(RemoveLeavesARedRoot) => code.remove(&built(entries), *key),
        Change::Remove(key) => painted(BLACK, &code.remove(&built(entries), *key)),
    };
    (red(&tree).is_none() && black_height(&tree).is_some()).then_some(tree)
}

/// The count of black nodes on each path down, if all have the same and no red node has a red child.
fn black_height(tree: &Tree) -> Option<usize> {
    let Some(top) = tree else { return Some(0) };
    let (left, right) = (black_height(&top.left)?, black_height(&top.right)?);
    let has_red_child = red(&top.left).or(red(&top.right)).is_some();
    (left == right && !(top.is_red && has_red_child)).then_some(left + usize::from(!top.is_red))
}

fn red(tree: &Tree) -> Option<&Node> {
    tree.as_deref().filter(|top| top.is_red)
}

fn black(tree: &Tree) -> Option<&Node> {
    tree.as_deref().filter(|top| !top.is_red)
}

fn painted(is_red: bool, tree: &Tree) -> Tree {
    let top = tree.as_ref()?;
    node(is_red, &top.left, top.entry, &top.right)
}

/// Three entries in order, over four branches: a red node with two children of a colour.
fn three(colour: bool, [x, y, z]: [Entry; 3], [a, b, c, d]: [&Tree; 4]) -> Tree {
    node(RED, &node(colour, a, x, b), y, &node(colour, c, z, d))
}

impl Code<Mistake> {
    fn insert(self, tree: &Tree, entry: Entry) -> Tree {
        let Some(top) = tree else {
            return node(!self.has(InsertMakesABlackLeaf), &None, entry, &None);
        };
        let (left, right, skipped) = match entry.0.cmp(&top.entry.0) {
            Less => (self.insert(&top.left, entry), top.right.clone(), InsertSkipsBalanceOnTheLeft),
            Greater => {
                (top.left.clone(), self.insert(&top.right, entry), InsertSkipsBalanceOnTheRight)
            }
            Equal if self.has(InsertKeepsTheOldValue) => return tree.clone(),
            Equal => return node(top.is_red, &top.left, entry, &top.right),
        };
        if top.is_red || self.has(skipped) {
            return node(top.is_red, &left, top.entry, &right);
        }
        self.balance(&left, top.entry, &right)
    }

    /// A black node, unless a red child has a red child.
    fn balance(self, left: &Tree, entry: Entry, right: &Tree) -> Tree {
        if let Some(child) = red(left) {
            if let Some(outer) = red(&child.left) {
                let mut branches = [&outer.left, &outer.right, &child.right, right];
                if self.has(BalanceSwapsRightBranches) {
                    branches.swap(2, 3);
                }
                return three(BLACK, [outer.entry, child.entry, entry], branches);
            }
            if let Some(inner) = red(&child.right) {
                let branches = [&child.left, &inner.left, &inner.right, right];
                return three(BLACK, [child.entry, inner.entry, entry], branches);
            }
        }
        if let Some(child) = red(right) {
            if let Some(inner) = red(&child.left) {
                let mut branches = [left, &inner.left, &inner.right, &child.right];
                if self.has(BalanceSwapsInnerBranches) {
                    branches.swap(1, 2);
                }
                return three(BLACK, [entry, inner.entry, child.entry], branches);
            }
            if let Some(outer) = red(&child.right) {
                let branches = [left, &child.left, &outer.left, &outer.right];
                return three(BLACK, [entry, child.entry, outer.entry], branches);
            }
        }
        node(BLACK, left, entry, right)
    }

    /// A tree with a black top comes back one black node lower.
    fn remove(self, tree: &Tree, key: i32) -> Tree {
        let Node { left, entry, right, .. } = tree.as_deref()?;
        let order = key.cmp(&entry.0);
        match if self.has(RemoveGoesTheWrongWay) { order.reverse() } else { order } {
            Less if self.has(RemoveDropsThePath) => self.remove(left, key),
            Less if black(left).is_some() => self.mend_left(&self.remove(left, key), *entry, right),
            Less => node(RED, &self.remove(left, key), *entry, right),
            Greater if black(right).is_some() => {
                self.mend_right(left, *entry, &self.remove(right, key))
            }
            Greater => node(RED, left, *entry, &self.remove(right, key)),
            Equal => self.join(left, right),
        }
    }

    /// A node whose left branch is one black node too low.
    fn mend_left(self, left: &Tree, entry: Entry, right: &Tree) -> Tree {
        if red(left).is_some() {
            return node(RED, &painted(BLACK, left), entry, right);
        }
        let Some(sibling) = red(right) else {
            return self.balance(left, entry, &painted(RED, right));
        };
        let inner = sibling.left.as_ref()?;
        let nephew = painted(!self.has(MendLeftKeepsANephewBlack), &sibling.right);
        let higher = self.balance(&inner.right, sibling.entry, &nephew);
        node(RED, &node(BLACK, left, entry, &inner.left), inner.entry, &higher)
    }

    fn mend_right(self, left: &Tree, entry: Entry, right: &Tree) -> Tree {
        if red(right).is_some() {
            return node(RED, left, entry, &painted(BLACK, right));
        }
        let Some(sibling) = red(left) else {
            return self.balance(&painted(RED, left), entry, right);
        };
        let inner = sibling.right.as_ref()?;
        let nephew = painted(!self.has(MendRightKeepsANephewBlack), &sibling.left);
        let lower = self.balance(&nephew, sibling.entry, &inner.left);
        node(RED, &lower, inner.entry, &node(BLACK, &inner.right, entry, right))
    }

    /// Two trees of one height, where every key of the first is below every key of the second.
    fn join(self, lower: &Tree, higher: &Tree) -> Tree {
        let (Some(low), Some(high)) = (lower, higher) else {
            return lower.clone().or(higher.clone());
        };
        match (low.is_red, high.is_red) {
            (RED, BLACK) => node(RED, &low.left, low.entry, &self.join(&low.right, higher)),
            (BLACK, RED) => node(RED, &self.join(lower, &high.left), high.entry, &high.right),
            (colour, _) => self.join_alike(colour, low, high),
        }
    }

    fn join_alike(self, colour: bool, low: &Node, high: &Node) -> Tree {
        let between = self.join(&low.right, &high.left);
        if let Some(middle) = red(&between) {
            let mistake = if colour == RED { JoinOfRedsGivesBlacks } else { JoinOfBlacksGivesReds };
            let branches = [&low.left, &middle.left, &middle.right, &high.right];
            return three(
                colour != self.has(mistake),
                [low.entry, middle.entry, high.entry],
                branches,
            );
        }
        let higher = node(colour, &between, high.entry, &high.right);
        if colour == RED || self.has(JoinOfBlacksSkipsMending) {
            return node(RED, &low.left, low.entry, &higher);
        }
        self.mend_left(&low.left, low.entry, &higher)
    }
}
