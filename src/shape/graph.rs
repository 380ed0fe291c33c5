//! Reads a graph from an input's columns, tests its properties, and finds how to contract vertices that are cut.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet, VecDeque};

use super::grammar::Id;
use super::parsed::{LoopRun, Parsed};

/// Two vertices, counted from 0.
pub(super) type Edge = (usize, usize);

/// An edge list: a loop in which each iteration gives one edge of a graph.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct EdgeList {
    /// The id of the loop.
    pub id: Id,
    /// The column that holds the number of vertices.
    pub size: Id,
    /// The number that the input gives to the first vertex, 0 or 1.
    pub base: i64,
    pub from: EdgeStart,
    /// The column that holds the second end of each edge.
    pub to: Id,
}

/// Where the first end of each edge comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EdgeStart {
    Column(Id),
    /// In a list of parents, the first end is implicit: iteration `i` is about vertex `i + skipped`, counted from 0.
    /// `skipped` is 1 if the list leaves out the root.
    Iteration {
        skipped: usize,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GraphProperty {
    NoLoops,
    NoRepeats,
    Forest,
    Connected,
}

impl EdgeList {
    /// The edges that one run of the loop lists, with vertices counted from 0. An entry with a number below `base`,
    /// such as a root's parent, gives no edge.
    pub fn edges(self, parsed: &Parsed, run: &LoopRun) -> Vec<Edge> {
        let vertices = |column: Id| -> Vec<Option<usize>> {
            let vertex = |value: i64| value.checked_sub(self.base)?.try_into().ok();
            parsed.values_in(column, run).into_iter().map(vertex).collect()
        };
        let from = match self.from {
            EdgeStart::Column(column) => vertices(column),
            EdgeStart::Iteration { skipped } => {
                (skipped..).take(run.iterations()).map(Some).collect()
            }
        };
        from.into_iter().zip(vertices(self.to)).filter_map(|(from, to)| from.zip(to)).collect()
    }

    /// Whether the graph of every run of this loop in `parsed` has `property`.
    pub fn has(self, property: GraphProperty, parsed: &Parsed) -> bool {
        parsed.runs[self.id].iter().all(|run| {
            let size =
                parsed.latest(self.size, run.tokens().start).map_or(0, |it| parsed.value(it));
            let edges = self.edges(parsed, run);
            let mut seen = HashSet::new();
            match property {
                GraphProperty::NoLoops => edges.iter().all(|(from, to)| from != to),
                GraphProperty::NoRepeats => {
                    edges.iter().all(|&(a, b)| seen.insert((a.min(b), a.max(b))))
                }
                GraphProperty::Forest => joins(&edges) == edges.len(),
                GraphProperty::Connected => joins(&edges) as i64 + 1 >= size,
            }
        })
    }
}

/// The number of edges in a spanning forest of `edges`, by union-find.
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

/// Maps each vertex that is not kept to a nearest kept vertex, found by BFS along `edges` in either direction.
/// Merging vertices in this way contracts edges, so a tree stays a tree. A vertex with no path to a kept one gets no
/// entry.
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
