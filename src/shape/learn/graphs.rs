//! Learns which loops are edge lists, and what kind of graph each describes.

use super::{Bound, Learner};
use crate::shape::graph::{EdgeList, EdgeStart, GraphProperty};
use crate::shape::rule::Rule;

impl Learner<'_> {
    /// Finds the edge lists. Two columns of one loop that the same size bounds are taken for `u v`. A single such
    /// column, in a loop that the size also counts, is taken for a list of parents.
    pub(super) fn graphs(&mut self) {
        let bounds = self.known.bounds.clone();
        for &Bound { column, size } in &bounds {
            let Some(&id) = self.lists_around(column).last() else { continue };
            let is_beside = |other: &&Bound| {
                other.size == size
                    && other.column != column
                    && self.grammar.innermost(other.column) == Some(id)
                    && self.grammar.are_in_step(other.column, column)
            };
            let count = self.grammar.count_of(id).filter(|it| it.column == size);
            let (from, to) = match (bounds.iter().find(is_beside), count) {
                (Some(other), _) if other.column > column => {
                    (EdgeStart::Column(column), other.column)
                }
                (None, Some(count)) if count.plus <= 0 => {
                    (EdgeStart::Iteration { skipped: -count.plus as usize }, column)
                }
                _ => continue,
            };
            self.graph(EdgeList { id, size, base: self.known.bases[size], from, to });
        }
    }

    /// Keeps a rule for each graph property that `table` has in every sample, and adds `table` to the known edge lists.
    /// `Connected` is tried only for a size's first edge list, and not for pairs that look like ranges. A list of
    /// parents is added only if no vertex is its own parent.
    fn graph(&mut self, table: EdgeList) {
        let is_first = self.known.tables.iter().all(|other| other.size != table.size);
        self.keep(Rule::Graph(table, GraphProperty::NoRepeats));
        self.keep(Rule::Graph(table, GraphProperty::Forest));
        let has_no_loops = self.keep(Rule::Graph(table, GraphProperty::NoLoops));
        // Pairs with `l ≤ r` are probably ranges. Enough of those connect every vertex by chance, so they are not
        // required to stay connected.
        let are_ranges = match table.from {
            EdgeStart::Column(low) => {
                self.known.rules.contains(&Rule::Ordered { low, high: table.to, gap: 0 })
            }
            EdgeStart::Iteration { .. } => false,
        };
        if is_first && !are_ranges {
            self.keep(Rule::Graph(table, GraphProperty::Connected));
        }
        if has_no_loops || matches!(table.from, EdgeStart::Column(_)) {
            self.known.tables.push(table);
        }
    }
}
