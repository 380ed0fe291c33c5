//! The shape of a problem's input: which words count which others.
//!
//! ```text
//!   2             Word T
//!   3 7           Loop over T tests [ Word n, Word x, LineEnd,
//!   1 4 4                             Loop over n words [ Word a ], LineEnd ]
//!   …
//! ```
//!
//! All the words that one `Word` stands for are a *column*.

/// Names a column or a loop.
pub(super) type Id = usize;

#[derive(Clone)]
pub(super) enum Part {
    Word(Id),
    /// One character of a word.
    Letter(Id),
    Loop(Id, Loop, Vec<Part>),
    /// A word that says which kind of line this is, as in queries, and the rest of each kind.
    Tagged(Id, Vec<(Vec<u8>, Vec<Part>)>),
    LineEnd,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Loop {
    pub over: Over,
    /// With none, it goes on to the end of the word, the line or the input.
    pub count: Option<Count>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Over {
    /// Blocks of lines, up to the end of the input.
    Tests,
    Lines,
    Words,
    Letters,
}

/// `times * n + plus`, where `n` is the column's latest number. A tree's edge count is `1 * n - 1`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Count {
    pub column: Id,
    pub times: i64,
    pub plus: i64,
}

impl Count {
    /// Whether it is just `n`.
    pub fn is_exact(self) -> bool {
        (self.times, self.plus) == (1, 0)
    }

    pub fn turns(self, number: i64) -> Option<usize> {
        number.checked_mul(self.times)?.checked_add(self.plus)?.try_into().ok()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Word,
    Letter,
    Tag,
    Loop(Loop),
}

/// A column or a loop, and where it is.
#[derive(Clone)]
pub(super) struct Node {
    pub role: Role,
    /// The loops around it, outermost first.
    pub within: Vec<Id>,
    /// Which kind of tagged line it is on.
    branch: Option<(Id, usize)>,
}

#[derive(Clone)]
pub(super) struct Grammar {
    pub parts: Vec<Part>,
    /// By their ids, which are in the order of the text.
    pub nodes: Vec<Node>,
}

impl Grammar {
    pub fn new(parts: Vec<Part>) -> Self {
        let mut nodes = Vec::new();
        list(&parts, &[], None, &mut nodes);
        Self { parts, nodes }
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = Id> {
        (0..self.nodes.len()).filter(move |&id| self.nodes[id].role == role)
    }

    pub fn loop_of(&self, id: Id) -> Option<Loop> {
        match self.nodes[id].role {
            Role::Loop(found) => Some(found),
            _ => None,
        }
    }

    /// What counts a loop, if anything does.
    pub fn count_of(&self, id: Id) -> Option<Count> {
        self.loop_of(id)?.count
    }

    pub fn loops(&self) -> impl Iterator<Item = (Id, Loop)> {
        (0..self.nodes.len()).filter_map(|id| Some((id, self.loop_of(id)?)))
    }

    /// The loops that a column counts.
    pub fn counted_by(&self, column: Id) -> impl Iterator<Item = Loop> {
        let loops = self.loops().map(|(_, found)| found);
        loops.filter(move |found| found.count.is_some_and(|count| count.column == column))
    }

    /// Whether a column counts any loop.
    pub fn is_count(&self, column: Id) -> bool {
        self.counted_by(column).next().is_some()
    }

    /// Whether a column counts a loop of this kind.
    pub fn counts(&self, column: Id, over: Over) -> bool {
        self.counted_by(column).any(|found| found.over == over)
    }

    /// Whether the input is a count, and then so many tests or lines.
    pub fn has_tests(&self) -> bool {
        matches!(
            self.parts[..],
            [Part::Word(_), Part::LineEnd, Part::Loop(_, Loop { count: Some(_), .. }, _)]
        )
    }

    pub fn innermost(&self, id: Id) -> Option<Id> {
        self.nodes[id].within.last().copied()
    }

    /// Whether a column has one word in each test.
    pub fn is_single(&self, column: Id) -> bool {
        let is_tests = |&id: &Id| self.loop_of(id).is_some_and(|it| it.over == Over::Tests);
        self.nodes[column].within.iter().all(is_tests)
    }

    /// Whether one word of `outer` comes before each word or turn of `inner`, and stands over it.
    pub fn is_over(&self, outer: Id, inner: Id) -> bool {
        let (above, below) = (&self.nodes[outer], &self.nodes[inner]);
        outer < inner
            && below.within.starts_with(&above.within)
            && above.branch.is_none_or(|_| above.branch == below.branch)
    }

    /// Whether two columns have their words in step: on the same lines, or in lists with the same count.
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

fn list(parts: &[Part], within: &[Id], branch: Option<(Id, usize)>, nodes: &mut Vec<Node>) {
    for part in parts {
        let node = |role: Role| Node { role, within: within.into(), branch };
        match part {
            Part::Word(_) => nodes.push(node(Role::Word)),
            Part::Letter(_) => nodes.push(node(Role::Letter)),
            Part::Loop(id, found, body) => {
                nodes.push(node(Role::Loop(*found)));
                list(body, &[within, &[*id]].concat(), branch, nodes);
            }
            Part::Tagged(id, kinds) => {
                nodes.push(node(Role::Tag));
                for (kind, (_, rest)) in kinds.iter().enumerate() {
                    list(rest, within, Some((*id, kind)), nodes);
                }
            }
            Part::LineEnd => {}
        }
    }
}
