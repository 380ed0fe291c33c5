//! Reads and writes clauses as in DIMACS: a clause's literals and then 0, as in `1 -2 0`.

use crate::klingon::sat::Literal;

/// The highest variable number that a case may use. It is large enough to overflow 16 bits, and no larger because a
/// solver allocates room for every lower variable.
pub(super) const MOST_VARIABLES: u32 = 70_000;
/// The error message for a line that [`read`] refuses.
pub(super) const NO_CLAUSE: &str = "write literals of different variables, and then 0";

/// The highest variable number in `clauses`, or 0 if they have no literal.
pub(super) fn highest_variable(clauses: &[Vec<Literal>]) -> usize {
    clauses.iter().flatten().map(|literal| literal.unsigned_abs() as usize).max().unwrap_or(0)
}

pub(super) fn write(literals: &[Literal]) -> String {
    literals.iter().map(|literal| format!("{literal} ")).collect::<String>() + "0"
}

/// Parses a clause such as `1 -2 0` into its literals. `None` if `line` is malformed, repeats a variable, or has one
/// above `MOST_VARIABLES`.
pub(super) fn read(line: &str) -> Option<Vec<Literal>> {
    let mut literals: Vec<Literal> =
        line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    literals.pop().filter(|&last| last == 0)?;
    let is_new = |(index, literal): (usize, &Literal)| {
        let variable = literal.unsigned_abs();
        (1..=MOST_VARIABLES).contains(&variable)
            && literals[..index].iter().all(|it| it.unsigned_abs() != variable)
    };
    literals.iter().enumerate().all(is_new).then_some(literals)
}

/// The lines of `text` that are not blank, trimmed, each with the byte offset at which the untrimmed line starts.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let placed = text.split_inclusive('\n').scan(0, |end: &mut usize, line| {
        *end += line.len();
        Some((*end - line.len(), line.trim()))
    });
    placed.filter(|(_, line)| !line.is_empty())
}
