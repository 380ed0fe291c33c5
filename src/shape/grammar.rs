//! The grammar of an input: its words, lines and loops, and which number gives each loop its length.
//!
//! ```text
//!   2             Word T
//!   3 7           Loop over T tests [ Word n, Word x, LineEnd,
//!   1 4 4                             Loop over n words [ Word a ], LineEnd ]
//!   …
//! ```
//!
//! All the words of an input that one `Word` matches are a *column*. Above, the column `a` holds every list item of
//! every test.

/// Identifies a column or a loop. It is an index into `Grammar::nodes`.
pub(super) type Id = usize;

/// One element of a grammar. A grammar is a sequence of these, and so is the body of a loop.
#[derive(Clone)]
pub(super) enum GrammarPart {
    Word(Id),
    /// One character of a word.
    Letter(Id),
    /// A loop's id, its kind and count, and the body that each iteration reads.
    Loop(Id, Loop, Vec<GrammarPart>),
    /// A line whose first word, the *tag*, decides what follows, as in the queries `1 x` and `2 l r`. Holds the
    /// column of the tags, and each tag's text with the parts that follow that tag.
    Tagged(Id, Vec<(Vec<u8>, Vec<GrammarPart>)>),
    LineEnd,
}

/// How a loop repeats: what one iteration reads, and how many there are. Its body is in `GrammarPart::Loop`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Loop {
    pub over: LoopUnit,
    /// What gives the number of iterations. With `None`, the loop goes on to the end of the word, the line or the
    /// input.
    pub count: Option<Count>,
}

/// What one iteration of a loop reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LoopUnit {
    /// One test case, which may have several lines. The tests go on to the end of the input.
    Tests,
    Lines,
    Words,
    Letters,
}

/// The number of iterations of a loop: `times * n + plus`, where `n` is the number last read in `column`. A tree's
/// edge count is `1 * n - 1`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Count {
    pub column: Id,
    pub times: i64,
    pub plus: i64,
}

impl Count {
    /// Whether the count is plain `n`, and not `n - 1`, `2 * n` or the like.
    pub fn is_exact(self) -> bool {
        (self.times, self.plus) == (1, 0)
    }

    /// The number of iterations, `times * number + plus`. `None` if that is negative or overflows.
    pub fn iterations(self, number: i64) -> Option<usize> {
        number.checked_mul(self.times)?.checked_add(self.plus)?.try_into().ok()
    }
}

/// What an id stands for: a column of words, of letters or of tags, or a loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeRole {
    Word,
    Letter,
    Tag,
    Loop(Loop),
}

/// A column or a loop, with its position in the grammar's nesting.
#[derive(Clone)]
pub(super) struct Node {
    pub role: NodeRole,
    /// The loops that enclose this node, outermost first.
    pub within: Vec<Id>,
    /// For a node on a tagged line: the column of the tags, and the index of the tag that this node follows.
    branch: Option<(Id, usize)>,
}

#[derive(Clone)]
pub(super) struct Grammar {
    pub parts: Vec<GrammarPart>,
    /// Every column and loop, indexed by id. Ids rise in the order in which the parts appear in the grammar.
    pub nodes: Vec<Node>,
}

impl Grammar {
    pub fn new(parts: Vec<GrammarPart>) -> Self {
        let mut nodes = Vec::new();
        list(&parts, &[], None, &mut nodes);
        Self { parts, nodes }
    }

    pub fn with_role(&self, role: NodeRole) -> impl Iterator<Item = Id> {
        (0..self.nodes.len()).filter(move |&id| self.nodes[id].role == role)
    }

    pub fn loop_of(&self, id: Id) -> Option<Loop> {
        match self.nodes[id].role {
            NodeRole::Loop(found) => Some(found),
            _ => None,
        }
    }

    /// The count of the loop `id`. `None` if the loop has no count, or `id` is not a loop.
    pub fn count_of(&self, id: Id) -> Option<Count> {
        self.loop_of(id)?.count
    }

    pub fn loops(&self) -> impl Iterator<Item = (Id, Loop)> {
        (0..self.nodes.len()).filter_map(|id| Some((id, self.loop_of(id)?)))
    }

    /// The loops whose number of iterations comes from `column`.
    pub fn counted_by(&self, column: Id) -> impl Iterator<Item = Loop> {
        let loops = self.loops().map(|(_, found)| found);
        loops.filter(move |found| found.count.is_some_and(|count| count.column == column))
    }

    /// Whether `column` gives the number of iterations of any loop.
    pub fn is_count(&self, column: Id) -> bool {
        self.counted_by(column).next().is_some()
    }

    /// Whether `column` gives the number of iterations of a loop of the kind `over`.
    pub fn counts(&self, column: Id, over: LoopUnit) -> bool {
        self.counted_by(column).any(|found| found.over == over)
    }

    /// Whether the whole input is one word alone on the first line, and then a counted loop over tests or lines.
    pub fn has_tests(&self) -> bool {
        matches!(
            self.parts[..],
            [
                GrammarPart::Word(_),
                GrammarPart::LineEnd,
                GrammarPart::Loop(_, Loop { count: Some(_), .. }, _)
            ]
        )
    }

    /// The innermost loop that encloses the column or loop `id`.
    pub fn innermost(&self, id: Id) -> Option<Id> {
        self.nodes[id].within.last().copied()
    }

    /// Whether `column` is in no loop other than the one over tests, and so has one word in each test.
    pub fn is_single(&self, column: Id) -> bool {
        let is_tests = |&id: &Id| self.loop_of(id).is_some_and(|it| it.over == LoopUnit::Tests);
        self.nodes[column].within.iter().all(is_tests)
    }

    /// Whether the column `outer` is in scope at `inner`, as a variable would be: `outer` comes first, and every loop
    /// or tag branch that encloses it also encloses `inner`. A list's `n` is over the list's items.
    pub fn is_over(&self, outer: Id, inner: Id) -> bool {
        let (above, below) = (&self.nodes[outer], &self.nodes[inner]);
        outer < inner
            && below.within.starts_with(&above.within)
            && above.branch.is_none_or(|_| above.branch == below.branch)
    }

    /// Whether the words of two columns pair up one to one: they are on the same lines, as `u v` are, or in lists
    /// with the same count, as `a[i]` and `b[i]` are.
    pub fn are_in_step(&self, one: Id, other: Id) -> bool {
        let (one, other) = (&self.nodes[one], &self.nodes[other]);
        let count = |id: Id| self.count_of(id);
        let is_alike = |(&one, &other): (&Id, &Id)| {
            one == other || count(one).is_some() && count(one) == count(other)
        };
        one.branch == other.branch
            && one.within.len() == other.within.len()
            && one.within.iter().zip(&other.within).all(is_alike)
    }
}

/// Appends a node to `nodes` for each column and loop in `parts`, depth first, which is the order of their ids.
fn list(parts: &[GrammarPart], within: &[Id], branch: Option<(Id, usize)>, nodes: &mut Vec<Node>) {
    for part in parts {
        let node = |role: NodeRole| Node { role, within: within.into(), branch };
        match part {
            GrammarPart::Word(_) => nodes.push(node(NodeRole::Word)),
            GrammarPart::Letter(_) => nodes.push(node(NodeRole::Letter)),
            GrammarPart::Loop(id, found, body) => {
                nodes.push(node(NodeRole::Loop(*found)));
                list(body, &[within, &[*id]].concat(), branch, nodes);
            }
            GrammarPart::Tagged(id, kinds) => {
                nodes.push(node(NodeRole::Tag));
                for (kind, (_, rest)) in kinds.iter().enumerate() {
                    list(rest, within, Some((*id, kind)), nodes);
                }
            }
            GrammarPart::LineEnd => {}
        }
    }
}
