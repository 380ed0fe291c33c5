//! Columns that stand for a graph, and what may hold of one.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet, VecDeque};

use super::grammar::Id;
use super::parsed::{Parsed, Run};

/// Two vertices, counted from 0.
pub(super) type Edge = (usize, usize);

/// A loop with an edge in each turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Table {
    pub id: Id,
    /// The column that counts the vertices, and the number of the first.
    pub size: Id,
    pub base: i64,
    pub from: Start,
    pub to: Id,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    Column(Id),
    /// In a list of parents, the turn is the vertex, once so many have been left out.
    Turn {
        skipped: usize,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Property {
    NoLoops,
    NoRepeats,
    Forest,
    Connected,
}

impl Table {
    /// A number below the first, such as a root's parent, makes no edge.
    pub fn edges(self, parsed: &Parsed, run: &Run) -> Vec<Edge> {
        let vertices = |column: Id| -> Vec<Option<usize>> {
            let vertex = |value: i64| value.checked_sub(self.base)?.try_into().ok();
            parsed.values_in(column, run).into_iter().map(vertex).collect()
        };
        let from = match self.from {
            Start::Column(column) => vertices(column),
            Start::Turn { skipped } => (skipped..).take(run.turns()).map(Some).collect(),
        };
        from.into_iter().zip(vertices(self.to)).filter_map(|(from, to)| from.zip(to)).collect()
    }

    pub fn has(self, property: Property, parsed: &Parsed) -> bool {
        parsed.runs[self.id].iter().all(|run| {
            let size =
                parsed.latest(self.size, run.tokens().start).map_or(0, |it| parsed.value(it));
            let edges = self.edges(parsed, run);
            let mut seen = HashSet::new();
            match property {
                Property::NoLoops => edges.iter().all(|(from, to)| from != to),
                Property::NoRepeats => {
                    edges.iter().all(|&(a, b)| seen.insert((a.min(b), a.max(b))))
                }
                Property::Forest => joins(&edges) == edges.len(),
                Property::Connected => joins(&edges) as i64 + 1 >= size,
            }
        })
    }
}

/// How many edges join two parts that the earlier ones left apart.
fn joins(edges: &[Edge]) -> usize {
    fn root(parents: &mut HashMap<usize, usize>, mut vertex: usize) -> usize {
        while let Some(&parent) = parents.get(&vertex) {
            let Some(&above) = parents.get(&parent) else { return parent };
            parents.insert(vertex, above);
            vertex = above;
        }
        vertex
    }
    let mut parents = HashMap::new();
    for &(from, to) in edges {
        let (from, to) = (root(&mut parents, from), root(&mut parents, to));
        if from != to {
            parents.insert(from, to);
        }
    }
    parents.len()
}

fn neighbours(edges: impl Iterator<Item = Edge>) -> HashMap<usize, Vec<usize>> {
    let mut neighbours: HashMap<usize, Vec<usize>> = HashMap::new();
    edges.for_each(|(from, to)| neighbours.entry(from).or_default().push(to));
    neighbours
}

/// For each vertex that is to go, a kept one that it can be merged into along edges. A tree stays a tree.
pub(super) fn merges(edges: &[Edge], is_kept: impl Fn(usize) -> bool) -> HashMap<usize, usize> {
    let both_ways = || edges.iter().copied().chain(edges.iter().map(|&(from, to)| (to, from)));
    let onwards = neighbours(both_ways().filter(|&(from, to)| !is_kept(from) && !is_kept(to)));
    let mut queue: VecDeque<Edge> =
        both_ways().filter(|&(from, to)| !is_kept(from) && is_kept(to)).collect();
    let mut merges = HashMap::new();
    while let Some((vertex, kept)) = queue.pop_front() {
        if let Entry::Vacant(entry) = merges.entry(vertex) {
            entry.insert(kept);
            queue.extend(onwards.get(&vertex).into_iter().flatten().map(|&next| (next, kept)));
        }
    }
    merges
}
