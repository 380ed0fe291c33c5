//! A binary search tree with no balance.

use std::cmp::Ordering::{Equal, Greater, Less};

use self::Mistake::*;
use super::{Change, Code, Entry, Tree, node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    InsertDropsTheTree,
    InsertNeverGoesRight,
    InsertKeepsTheOldValue,
    RemoveDropsThePath,
    RemoveGoesTheWrongWay,
    JoinLosesAnInnerBranch,
    UnionIgnoresOrder,
    UnionSplitsOneLevel,
    UnionPrefersTheSecond,
}

pub const MISTAKES: [Mistake; 9] = [
    InsertDropsTheTree,
    InsertNeverGoesRight,
    InsertKeepsTheOldValue,
    RemoveDropsThePath,
    RemoveGoesTheWrongWay,
    JoinLosesAnInnerBranch,
    UnionIgnoresOrder,
    UnionSplitsOneLevel,
    UnionPrefersTheSecond,
];

pub(super) fn changed(mistake: Option<Mistake>, entries: &[Entry], change: &Change) -> Tree {
    let built = |entries: &[Entry]| {
        entries.iter().fold(None, |tree, &it| Code::<Mistake>(None).insert(&tree, it))
    };
    let (code, tree) = (Code(mistake), built(entries));
    match change {
        Change::Insert(entry) => code.insert(&tree, *entry),
        Change::Remove(key) => code.remove(&tree, *key),
        Change::Union(others) => code.union(&tree, &built(others)),
    }
}

fn branch(left: &Tree, entry: Entry, right: &Tree) -> Tree {
    node(false, left, entry, right)
}

impl Code<Mistake> {
    fn insert(self, tree: &Tree, entry: Entry) -> Tree {
        let Some(top) = tree.as_ref().filter(|_| !self.has(InsertDropsTheTree)) else {
            return branch(&None, entry, &None);
        };
        match entry.0.cmp(&top.entry.0) {
            Less => branch(&self.insert(&top.left, entry), top.entry, &top.right),
            Greater if !self.has(InsertNeverGoesRight) => {
                branch(&top.left, top.entry, &self.insert(&top.right, entry))
            }
            _ if self.has(InsertKeepsTheOldValue) => tree.clone(),
            _ => branch(&top.left, (top.entry.0, entry.1), &top.right),
        }
    }

    fn remove(self, tree: &Tree, key: i32) -> Tree {
        let top = tree.as_ref()?;
        let order = key.cmp(&top.entry.0);
        match if self.has(RemoveGoesTheWrongWay) { order.reverse() } else { order } {
            Less if self.has(RemoveDropsThePath) => self.remove(&top.left, key),
            Less => branch(&self.remove(&top.left, key), top.entry, &top.right),
            Greater => branch(&top.left, top.entry, &self.remove(&top.right, key)),
            Equal => self.join(&top.left, &top.right),
        }
    }

    /// Every key of the first tree is below every key of the second.
    fn join(self, lower: &Tree, higher: &Tree) -> Tree {
        let (Some(low), Some(high)) = (lower, higher) else {
            return lower.clone().or(higher.clone());
        };
        let inner = if self.has(JoinLosesAnInnerBranch) { &None } else { &high.left };
        branch(
            &low.left,
            low.entry,
            &branch(&self.join(&low.right, inner), high.entry, &high.right),
        )
    }

    fn union(self, first: &Tree, second: &Tree) -> Tree {
        let (Some(top), Some(_)) = (first, second) else {
            return first.clone().or(second.clone());
        };
        if self.has(UnionIgnoresOrder) {
            return self.join(first, second);
        }
        let (below, twin, above) = self.split(second, top.entry.0);
        let entry = twin.filter(|_| self.has(UnionPrefersTheSecond)).unwrap_or(top.entry);
        branch(&self.union(&top.left, &below), entry, &self.union(&top.right, &above))
    }

    /// The entries below a key, at it and above it.
    fn split(self, tree: &Tree, key: i32) -> (Tree, Option<Entry>, Tree) {
        let Some(top) = tree else { return (None, None, None) };
        match key.cmp(&top.entry.0) {
            Less if self.has(UnionSplitsOneLevel) => {
                (top.left.clone(), None, branch(&None, top.entry, &top.right))
            }
            Less => {
                let (below, twin, above) = self.split(&top.left, key);
                (below, twin, branch(&above, top.entry, &top.right))
            }
            Greater => {
                let (below, twin, above) = self.split(&top.right, key);
                (branch(&top.left, top.entry, &below), twin, above)
            }
            Equal => (top.left.clone(), Some(top.entry), top.right.clone()),
        }
    }
}
