//! Recognises blocks of lines that list the edges of a tree or another graph, and writes the Python that draws them.

use super::Drafter;
use crate::shape::grammar::{Count, GrammarPart, Id, LoopUnit};
use crate::shape::graph::{EdgeList, EdgeStart, GraphProperty};
use crate::shape::rule::Rule;

/// A loop that the drafted generator fills with the edges of a random tree or other graph.
#[derive(Clone, Copy)]
pub(super) struct DraftedGraph {
    pub table: EdgeList,
    pub is_tree: bool,
    /// The column that the number of edges comes from: `m`, or `n` for a tree's `n − 1` edges.
    counter: Id,
    /// Whether each edge has its lower vertex first.
    is_ordered: bool,
}

impl Drafter<'_> {
    pub(super) fn find_graphs(&self) -> Vec<DraftedGraph> {
        self.grammar.loops().filter_map(|(id, _)| self.graph(id)).collect()
    }

    /// The graph that the loop `id` lists, if its lines each begin with two different vertices and look like edges.
    fn graph(&self, id: Id) -> Option<DraftedGraph> {
        let Count { column: counter, times, plus } = self.grammar.count_of(id)?;
        let (from, to) = (id + 1, id + 2);
        let is_end = |column: Id| {
            column < self.grammar.nodes.len()
                && self.is_numbers(column)
                && self.grammar.innermost(column) == Some(id)
        };
        if self.grammar.loop_of(id)?.over != LoopUnit::Lines
            || !is_end(from)
            || !is_end(to)
            || !self.differ(from, to)
        {
            return None;
        }
        // With `n − 1` lines, `n` is the number of vertices. With `m` lines, it is the number just before `m`, as in
        // `n m`.
        let size = match (times, plus) {
            (1, -1) => counter,
            (1, 0) => counter
                .checked_sub(1)
                .filter(|&size| self.grammar.is_single(size) && self.is_numbers(size))?,
            _ => return None,
        };
        let base = self.values(from).into_iter().chain(self.values(to)).min()?.min(1);
        let is_vertex = |low: Id| self.holds(Rule::Ordered { low, high: size, gap: 1 - base });
        if base < 0 || !is_vertex(from) || !is_vertex(to) {
            return None;
        }
        let table = EdgeList { id, size, base, from: EdgeStart::Column(from), to };
        let is_ordered = self.holds(Rule::Ordered { low: from, high: to, gap: 1 });
        let is_tree = size == counter;
        // If the size also counts a list or a string, ordered pairs are more often ranges `l r` of that than edges.
        let are_ranges = is_ordered && self.grammar.is_count(size);
        let is_graph = match is_tree {
            true => self.holds(Rule::Graph(table, GraphProperty::Forest)),
            false => !are_ranges && self.grammar.counted_by(counter).count() == 1,
        };
        is_graph.then_some(DraftedGraph { table, is_tree, counter, is_ordered })
    }

    /// If `column` is the edge count of a graph other than a tree, adds the Python that draws the graph and then sets
    /// the count from it. The count is not drawn first, since not every count has a graph. Returns whether lines were
    /// added.
    pub(super) fn draw_edges_counted_by(&mut self, column: Id) -> bool {
        let Some(&graph) = self.graphs.iter().find(|it| it.counter == column && !it.is_tree) else {
            return false;
        };
        let edges = self.draw_edges(graph);
        let name = self.name_of(column);
        self.script.add_line(format!("{name} = len({edges})"));
        true
    }

    /// If the loop `id` lists edges, adds the Python that prints each edge with the rest of its line, such as a
    /// weight. Returns whether lines were added.
    pub(super) fn print_edges(&mut self, id: Id, body: &[GrammarPart]) -> bool {
        let (Some(&graph), &[GrammarPart::Word(from), GrammarPart::Word(to), ref rest @ ..]) =
            (self.graphs.iter().find(|graph| graph.table.id == id), body)
        else {
            return false;
        };
        let edges = if graph.is_tree { self.draw_edges(graph) } else { self.script.name(id, &[]) };
        let ends = vec![self.script.name(from, &["u"]), self.script.name(to, &["v"])];
        self.script.open(format!("for {} in {edges}:", ends.join(", ")));
        self.lines(rest, ends);
        self.script.close();
        true
    }

    fn draw_edges(
        &mut self,
        DraftedGraph { table, is_tree, is_ordered, .. }: DraftedGraph,
    ) -> String {
        let (name, size, first) =
            (self.script.name(table.id, &["edges"]), self.name_of(table.size), table.base);
        self.script.require("tree");
        if is_tree {
            self.script.add_line(format!("{name} = tree({size}, {first})"));
        } else {
            let is_connected = if self.holds(Rule::Graph(table, GraphProperty::Connected)) {
                "True"
            } else {
                "False"
            };
            self.script.require("graph");
            self.script.add_line(format!(
                "{name} = graph({size}, {first}, is_connected={is_connected})  # Must it be connected?"
            ));
        }
        if !is_ordered {
            self.script.require("shuffled");
            self.script.add_line(format!(
                "{name} = shuffled({name}, {size}, {first})  # Delete this if each edge must have its lower vertex first."
            ));
        }
        name
    }
}
