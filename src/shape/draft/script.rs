//! A Python program as it is being written.

use std::collections::{BTreeMap, BTreeSet};

use crate::shape::grammar::Id;

/// Two blank lines come before each of its functions.
const HELPERS: &str = include_str!("helpers.py");

/// Bugs of logic mostly need values that repeat or lie close, and overflows need large ones.
const SPREAD: &str = "spread = random.choice([2, 3, 10, 30, 10**18])  # Most inputs have few values, which repeat.\n";

#[derive(Default)]
pub(super) struct Script {
    /// The lines at the top, which give names to the bounds.
    bounds: Vec<String>,
    body: Vec<String>,
    /// How many blocks the next line is in.
    depth: usize,
    /// The variable of each column or loop that has one.
    names: BTreeMap<Id, String>,
    /// The functions of `helpers.py` that it calls.
    helpers: BTreeSet<&'static str>,
    has_spread: bool,
}

impl Script {
    /// The variable of a column or a loop. A new one gets the first of the `usual` names that is free.
    pub fn name(&mut self, id: Id, usual: &[&str]) -> String {
        let is_free = |name: &&&str| self.names.values().all(|taken| taken != **name);
        let new =
            usual.iter().find(is_free).map_or_else(|| format!("x{id}"), |it| (*it).to_owned());
        self.names.entry(id).or_insert(new).clone()
    }

    pub fn add_bound(&mut self, line: String) {
        if !self.bounds.contains(&line) {
            self.bounds.push(line);
        }
    }

    /// The names of the two ends of a variable's range.
    pub fn add_range(
        &mut self,
        name: &str,
        (low, high): (i64, i64),
        comment: &str,
    ) -> (String, String) {
        let [min, max] = ["MIN", "MAX"].map(|end| format!("{end}_{}", name.to_uppercase()));
        self.add_bound(format!("{min}, {max} = {low}, {high}  # {comment}"));
        (min, max)
    }

    pub fn add_line(&mut self, line: impl AsRef<str>) {
        self.body.push("    ".repeat(self.depth) + line.as_ref());
    }

    /// Adds a line that ends in a colon. Later lines are in its block, until that is closed.
    pub fn open(&mut self, line: impl AsRef<str>) {
        self.add_line(line);
        self.depth += 1;
    }

    pub fn close(&mut self) {
        self.depth -= 1;
    }

    pub fn require(&mut self, helper: &'static str) {
        self.has_spread |= helper == "number";
        self.helpers.insert(helper);
    }

    /// The variable that says how many different values or letters one input has.
    pub fn spread(&mut self) -> &'static str {
        self.has_spread = true;
        "spread"
    }

    pub fn text(&self) -> String {
        let is_called = |function: &&str| {
            self.helpers.iter().any(|it| function.starts_with(&format!("def {it}(")))
        };
        let helpers =
            HELPERS.split("\n\n\n").filter(is_called).map(|it| format!("\n{}\n\n", it.trim_end()));
        format!(
            "# A draft from the samples alone. Hold each comment to the statement, and add any rule that the\n\
             # samples do not show. Sizes are small, so that a naive solution is quick.\n\
             import random\nimport sys\n\n{}\n\n{}random.seed(int(sys.argv[1]))\n{}{}\n",
            self.bounds.join("\n"),
            helpers.collect::<String>() + if self.helpers.is_empty() { "" } else { "\n" },
            if self.has_spread { SPREAD } else { "" },
            self.body.join("\n")
        )
    }
}

/// Any bytes as a string in Python. What is not plain ASCII is escaped, so that it can only be text.
pub(super) fn literal(bytes: &[u8]) -> String {
    let escaped = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        ' '..='~' => character.to_string(),
        _ => format!("\\U{:08x}", u32::from(character)),
    };
    format!("\"{}\"", String::from_utf8_lossy(bytes).chars().map(escaped).collect::<String>())
}
