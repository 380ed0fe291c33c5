//! Small mutations of a valid LRAT proof or its formula. Most make a step invalid, and some leave it valid.

use std::ops::Range;

use super::LratCase;
use crate::klingon::sat::Literal;
use crate::puzzle::Dice;

/// A function that mutates an `LratCase`. Its last argument is the index of the proof line to work on.
type Mutation = fn(&mut Dice<'_>, &mut LratCase, usize);

/// The mutations to pick from, each with the name that a report gives it. `word` is listed twice, since it has the most
/// variants.
pub(super) const BENDS: [(&str, Mutation); 9] = [
    ("honest", |_, _, _| {}),
    ("word", word),
    ("word", word),
    ("line", line),
    ("bare-list", bare_list),
    ("deleted-hint", deleted_hint),
    ("other-hint", other_hint),
    ("formula", formula),
    ("invented", invented),
];

/// Mutates the words of one proof line, at a random place: the step's number, a literal, a hint, a deleted clause's
/// number, or a 0 that ends a list.
fn word(dice: &mut Dice<'_>, LratCase { variables, proof, .. }: &mut LratCase, line: usize) {
    let words = &mut proof[line];
    let (at, other) = (dice.roll(0..words.len()), dice.roll(0..words.len()));
    let number: i64 = words[at].parse().unwrap_or(0);
    match dice.roll(0..10) {
        0 if words.len() > 1 => _ = words.remove(at),
        1 => words.truncate(at + 1),
        2 => words.swap(at, other),
        3 => words.insert(at, words[other].clone()),
        4 => words[at] = (-number).to_string(),
        5 => words[at] = (number + dice.pick(&[-1, 1])).to_string(),
        // A checker that truncated its numbers to 8, 16 or 32 bits would mistake the new number for the old one.
        6 => words[at] = (number + (number.signum() << dice.pick(&[8, 16, 32]))).to_string(),
        7 => words
            .insert(at, (dice.pick(&[-1, 1]) * dice.int(1..=*variables as i64 + 1)).to_string()),
        8 => words[at] = words[0].clone(),
        _ => words[at] = dice.pick(&["0", "d", "x", "1.5"]).to_owned(),
    }
}

/// Drops or repeats the proof line at index `line`, swaps it with another, or gives it another line's clause number.
fn line(dice: &mut Dice<'_>, LratCase { proof, .. }: &mut LratCase, line: usize) {
    let other = dice.roll(0..proof.len());
    match dice.roll(0..4) {
        0 => _ = proof.remove(line),
        1 => proof.insert(other, proof[line].clone()),
        2 => proof.swap(line, other),
        _ => proof[line][0] = proof[other][0].clone(),
    }
}

/// Inserts a short random step before the proof line at index `line`. Its literals may repeat, and it is seldom valid.
fn invented(
    dice: &mut Dice<'_>,
    LratCase { variables, clauses, proof }: &mut LratCase,
    line: usize,
) {
    let few = dice.list(1..=2, |dice| dice.pick(&[-1, 1]) * dice.int(1..=*variables as i64));
    let literals = dice.list(0..=3, |dice| dice.pick(&few));
    let hints = dice.list(0..=2, |dice| dice.int(1..=clauses.len().max(1) as i64));
    let numbers = [literals, vec![0], hints, vec![0]].concat();
    let words = numbers.iter().map(i64::to_string);
    proof.insert(line, [proof[line][0].clone()].into_iter().chain(words).collect());
}

/// The ranges of indices in `words`, one proof line, that hold its literals and its hints, without the closing zeros. A
/// deletion has only the first list.
fn lists(words: &[String]) -> [Range<usize>; 2] {
    let end =
        |start: usize| (start..words.len()).find(|&at| words[at] == "0").unwrap_or(words.len());
    let second = words.len().min(end(1) + 1);
    [1..end(1), second..end(second)]
}

/// Empties the list of literals or of hints of the proof line at index `line`, or cuts that list short at a random
/// place.
fn bare_list(dice: &mut Dice<'_>, LratCase { proof, .. }: &mut LratCase, line: usize) {
    let list = dice.pick(&lists(&proof[line]));
    let first = if dice.one_in(2) { list.start } else { dice.roll(list.start..=list.end) };
    proof[line].drain(first..list.end);
}

/// Inserts a deletion before the proof line at index `line`. It deletes a clause that the line cites as a hint, and up
/// to two random others.
fn deleted_hint(dice: &mut Dice<'_>, LratCase { clauses, proof, .. }: &mut LratCase, line: usize) {
    let [_, hints] = lists(&proof[line]);
    if !hints.is_empty() {
        let mut deleted = dice.list(0..=2, |dice| dice.roll(1..=2 * clauses.len() + 1).to_string());
        deleted.insert(dice.roll(0..=deleted.len()), proof[line][dice.roll(hints)].clone());
        proof.insert(
            line,
            [vec![proof[line][0].clone(), "d".to_owned()], deleted, vec!["0".to_owned()]].concat(),
        );
    }
}

/// Puts a random clause number among the hints of the proof line at index `line`, in place of a hint or as an extra
/// one.
fn other_hint(dice: &mut Dice<'_>, LratCase { clauses, proof, .. }: &mut LratCase, line: usize) {
    let [_, hints] = lists(&proof[line]);
    let other = dice.roll(1..=clauses.len() + proof.len()).to_string();
    let at = dice.roll(hints.start..=hints.end);
    let replaced = usize::from(at < hints.end && dice.one_in(2));
    proof[line].splice(at..at + replaced, [other]);
}

/// Changes a clause of the formula that the proof line at index `line` cites as a hint, by negating one literal or
/// adding one.
fn formula(
    dice: &mut Dice<'_>,
    LratCase { variables, clauses, proof }: &mut LratCase,
    line: usize,
) {
    let [_, hints] = lists(&proof[line]);
    let cited =
        proof[line][hints].iter().filter_map(|hint| hint.parse::<usize>().ok()?.checked_sub(1));
    let cited: Vec<usize> = cited.filter(|&index| index < clauses.len()).collect();
    if !cited.is_empty() {
        let (clause, variable) =
            (&mut clauses[dice.pick(&cited)], dice.roll(1..=*variables) as Literal);
        match clause.iter_mut().find(|literal| literal.abs() == variable) {
            Some(literal) => *literal = -*literal,
            None => clause.push(dice.pick(&[variable, -variable])),
        }
    }
}
