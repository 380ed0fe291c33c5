//! A Python program as it is being written.

use std::collections::{BTreeMap, BTreeSet};

use crate::shape::grammar::Id;

/// The Python functions that a script may call. `Script::text` splits them at the two blank lines before each.
const HELPERS: &str = include_str!("helpers.py");

/// The Python line that picks `spread`, which limits how varied the values of one input are. Most choices are small,
/// since bugs of logic mostly need values that repeat or lie close. One is huge, since overflows need large values.
const SPREAD: &str = "spread = random.choice([2, 3, 10, 30, 10**18])  # Most inputs have few values, which repeat.\n";

#[derive(Default)]
pub(super) struct Script {
    /// The lines at the top of the script, which define constants such as `MIN_N, MAX_N = 1, 8`.
    bounds: Vec<String>,
    body: Vec<String>,
    /// The indentation level of the next line of `body`.
    depth: usize,
    /// The name of the Python variable of each column or loop that has one, by id.
    names: BTreeMap<Id, String>,
    /// The names of the functions of `helpers.py` that the script calls.
    helpers: BTreeSet<&'static str>,
    has_spread: bool,
}

impl Script {
    /// The name of the Python variable for the column or loop `id`. On the first call for an id, that is the first of
    /// the `usual` names that is free, or else `x` followed by the id.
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

    /// Defines the constants `MIN_<NAME>` and `MAX_<NAME>` as `low` and `high`, with `comment` beside them. Returns
    /// the two constants' names.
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

    /// Adds a line that opens a Python block, such as `for …:`. Later lines are indented under it until `close` is
    /// called.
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

    /// Makes the script define `spread`, and returns that name. The variable limits how many different values or
    /// letters one input has.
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

/// Writes `bytes` as a Python string literal. Quotes, backslashes and all but printable ASCII are escaped, so that a
/// sample's text can never run as code.
pub(super) fn literal(bytes: &[u8]) -> String {
    let escaped = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        ' '..='~' => character.to_string(),
        _ => format!("\\U{:08x}", u32::from(character)),
    };
    format!("\"{}\"", String::from_utf8_lossy(bytes).chars().map(escaped).collect::<String>())
}
