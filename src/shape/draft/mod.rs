//! Drafts a random input generator in Python from the few sample inputs of a problem's statement.
//!
//! The grammar gives the program its loops and lines. What each column may hold is a judgement on little
//! evidence, so the draft keeps near to what the samples have, and says in a comment what it has assumed.
//!
//! Read this file first: it walks the grammar. `numbers.rs`, `lists.rs`, `strings.rs` and `graphs.rs` each write the
//! Python that draws one kind of part at random. `script.rs` collects the lines, and adds the functions of
//! `helpers.py` that they call.

mod graphs;
mod lists;
mod numbers;
mod script;
mod strings;

use self::graphs::DraftedGraph;
use self::script::{Script, literal};
use super::grammar::{Count, Grammar, GrammarPart, Id, Loop, LoopUnit};
use super::infer::{Inferred, infer};
use super::parsed::Parsed;
use super::rule::{Rule, sorted_set};

/// The usual upper limit of a list's length in the drafted generator. A naive solution can try every order of this
/// many items.
const MOST_ITEMS: i64 = 8;
/// If the samples have lists longer than `MOST_ITEMS`, the limit rises to their length, but not above this. A naive
/// solution must manage as many items as the samples have.
const MOST_SAMPLED_ITEMS: i64 = 16;
/// If an uncounted loop has the same length in all of its two or more runs, and that is above this, the length is
/// taken to be fixed by the problem.
const LONGEST_BY_CHANCE: i64 = 3;

/// The source of a Python program that prints random inputs like `samples`. Returns `None` if the samples have no
/// grammar in common, or no words.
pub(crate) fn draft(samples: &[&[u8]]) -> Option<String> {
    let Inferred { grammar, parsed, sentinel, .. } = infer(samples)?;
    let (graphs, script) = (Vec::new(), Script::default());
    let mut drafter = Drafter { grammar: &grammar, samples: &parsed, graphs, script };
    drafter.graphs = drafter.find_graphs();
    drafter.lines(&grammar.parts, Vec::new());
    if !sentinel.is_empty() {
        drafter.script.add_line(format!("print({})", literal(sentinel.trim_ascii())));
    }
    (!grammar.nodes.is_empty()).then(|| drafter.script.text())
}

/// Walks a grammar, and adds to `script` the Python that draws and prints each part.
struct Drafter<'a> {
    grammar: &'a Grammar,
    samples: &'a [Parsed],
    /// The loops that list edges.
    graphs: Vec<DraftedGraph>,
    script: Script,
}

impl Drafter<'_> {
    /// Adds the Python that draws the words of `parts` and prints them line by line. `printed` holds expressions,
    /// already drawn, that the first line must begin with.
    fn lines(&mut self, mut parts: &[GrammarPart], mut printed: Vec<String>) {
        while let [part, rest @ ..] = parts {
            parts = rest;
            match (part, rest) {
                (&GrammarPart::Word(one), &[GrammarPart::Word(other), ..])
                    if self.draw_pair(one, other, &mut printed) =>
                {
                    parts = &rest[1..];
                }
                (&GrammarPart::Word(column) | &GrammarPart::Letter(column), _) => {
                    printed.push(self.draw_word(column))
                }
                (GrammarPart::Loop(id, Loop { over: LoopUnit::Letters, .. }, _), _) => {
                    let (name, string) = (self.script.name(*id, &["s", "w"]), self.string(*id));
                    self.script.add_line(format!("{name} = {string}"));
                    printed.push(name);
                }
                (GrammarPart::Loop(id, Loop { over: LoopUnit::Words, .. }, body), _) => {
                    printed.push(format!("*{}", self.draw_list(*id, body)));
                }
                (GrammarPart::Loop(id, _, body), _) => self.block(*id, body),
                (GrammarPart::Tagged(column, kinds), _) => return self.queries(*column, kinds),
                (GrammarPart::LineEnd, _) => {
                    self.script
                        .add_line(format!("print({})", std::mem::take(&mut printed).join(", ")));
                }
            }
        }
    }

    /// Adds the Python that draws and prints the loop `id`, which is over lines or tests.
    fn block(&mut self, id: Id, body: &[GrammarPart]) {
        if self.print_edges(id, body) || self.print_marked_grid(id, body) {
            return;
        }
        if let [GrammarPart::Word(_), GrammarPart::LineEnd] = body {
            let list = self.draw_list(id, body);
            self.script.open(format!("for item in {list}:"));
            self.script.add_line("print(item)");
        } else {
            let iterations = self.iterations(id);
            self.script.open(format!("for _ in range({iterations}):"));
            self.lines(body, Vec::new());
        }
        self.script.close();
    }

    /// Adds the Python for one tagged line: it picks a tag from `kinds` at random, and prints it with that kind's
    /// words.
    fn queries(&mut self, column: Id, kinds: &[(Vec<u8>, Vec<GrammarPart>)]) {
        let name = self.script.name(column, &["kind"]);
        let tags: Vec<String> = kinds.iter().map(|(tag, _)| literal(tag)).collect();
        self.script.add_line(format!(
            "{name} = random.choice([{}])  # Are there more kinds? May each come at any time?",
            tags.join(", ")
        ));
        for (tag, (_, rest)) in tags.iter().zip(kinds) {
            self.script.open(format!("if {name} == {tag}:"));
            self.lines(&[&rest[..], &[GrammarPart::LineEnd]].concat(), vec![name.clone()]);
            self.script.close();
        }
    }

    /// The Python expression for the number of iterations of the loop `id`, such as `n - 1`. For an uncounted loop it
    /// is a random length, whose limits are added to the script.
    fn iterations(&mut self, id: Id) -> String {
        if let Some(Count { column, times, plus }) = self.grammar.count_of(id) {
            let name = self.script.name(column, &[]);
            return match (times, plus) {
                (1, 0) => name,
                (1, ..0) => format!("{name} - {}", -plus),
                (1, _) => format!("{name} + {plus}"),
                _ => format!("{times} * {name}"),
            };
        }
        let runs = self.samples.iter().flat_map(|sample| &sample.runs[id]);
        let lengths: Vec<i64> = runs.map(|run| run.iterations() as i64).collect();
        let name = self.script.name(id, &["list", "row"]);
        let seen = sorted_set(lengths.clone());
        let (least, most) = (seen.first().copied().unwrap_or(1), seen.last().copied().unwrap_or(1));
        // The upper limit of the length is at least `MOST_ITEMS` only for the grammar's first loop. A later string that
        // is always short is probably a pattern to search for. It stays short, since a long pattern would seldom match.
        let fewest = if self.grammar.loops().any(|(other, _)| other < id) { 1 } else { MOST_ITEMS };
        let range = if lengths.len() > 1 && least == most && most > LONGEST_BY_CHANCE {
            (least, most)
        } else {
            (least.min(1), most.clamp(fewest, MOST_SAMPLED_ITEMS))
        };
        let comment = format!("A length that no number gives. {}", numbers::remark(least, most));
        let (low, high) = self.script.add_range(&format!("{name}_length"), range, &comment);
        format!("random.randint({low}, {high})")
    }

    /// Whether a rule holds in every sample.
    fn holds(&self, rule: Rule) -> bool {
        self.samples.iter().all(|sample| rule.holds(self.grammar, sample))
    }

    /// The values of `column` in all samples, in order and with repeats.
    fn values(&self, column: Id) -> Vec<i64> {
        self.samples.iter().flat_map(|sample| sample.values(column)).collect()
    }
}
