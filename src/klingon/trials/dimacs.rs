//! Clauses as text, in which each is its literals and then 0.

use crate::klingon::sat::Literal;

/// The highest variable. It is past the end of 16 bits, and a solver makes room for every lower one.
pub(super) const MOST_VARIABLES: u32 = 70_000;
/// What an error says of a line that [`read`] refuses.
pub(super) const NO_CLAUSE: &str = "write literals of different variables, and then 0";

/// It is 0 if there is no literal.
pub(super) fn highest_variable(clauses: &[Vec<Literal>]) -> usize {
    clauses.iter().flatten().map(|literal| literal.unsigned_abs() as usize).max().unwrap_or(0)
}

pub(super) fn write(literals: &[Literal]) -> String {
    literals.iter().map(|literal| format!("{literal} ")).collect::<String>() + "0"
}

/// `None` unless the line is a clause in which no variable stands twice.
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

/// Each line of a text that is not blank, with its offset.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let placed = text.split_inclusive('\n').scan(0, |end: &mut usize, line| {
        *end += line.len();
        Some((*end - line.len(), line.trim()))
    });
    placed.filter(|(_, line)| !line.is_empty())
}
