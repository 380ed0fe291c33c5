//! Problems of the Shrinking Challenge (github.com/jlink/shrinking-challenge): each is a false claim,
//! whose smallest counterexample is known.

use std::collections::HashSet;
use std::fmt::Debug;

use gridproof::bench::Comparison;
use gridproof::puzzle::Dice;

pub const ANY: std::ops::RangeInclusive<i64> = i64::MIN..=i64::MAX;
pub const POSITIVE: std::ops::RangeInclusive<i64> = 1..=i32::MAX as i64;
pub const LONGEST: usize = 20;
pub const DEEPEST: usize = 5;

pub fn is_own_reverse(list: &[i64]) -> bool {
    list.iter().eq(list.iter().rev())
}

pub fn has_under_three_values(list: &[i64]) -> bool {
    list.iter().collect::<HashSet<_>>().len() < 3
}

pub fn stays_under_900(list: &[i64]) -> bool {
    list.iter().all(|&number| number < 900)
}

pub fn has_at_most_ten_items(lists: &[Vec<i64>]) -> bool {
    lists.concat().len() <= 10
}

pub fn has_under_five_values(lists: &[Vec<i64>]) -> bool {
    lists.iter().flatten().collect::<HashSet<_>>().len() < 5
}

/// Whether a number is gone from a list once its first copy is removed.
pub fn is_gone_at_once((list, number): &(Vec<i64>, i64)) -> bool {
    list.iter().filter(|&item| item == number).count() < 2
}

/// Whether the first number is small, or else the two do not differ by from `LOW` to `HIGH`.
pub fn differs_otherwise<const LOW: u64, const HIGH: u64>(&(first, second): &(i64, i64)) -> bool {
    first < 10 || !(LOW..=HIGH).contains(&first.abs_diff(second))
}

/// Whether lists that each sum to under 256 sum to under five times that. The sums wrap.
pub fn is_bounded(lists: &[Vec<i16>; 5]) -> bool {
    let sum = |list: &[i16]| list.iter().fold(0_i16, |sum, &number| sum.wrapping_add(number));
    lists.iter().any(|list| sum(list) >= 256) || sum(&lists.concat()) < 5 * 256
}

/// Whether no two places of a list hold each other's index.
pub fn has_no_couple(list: &[usize]) -> bool {
    let is_coupled = |(place, &other): (usize, &usize)| other != place && list[other] == place;
    list.iter().any(|&index| index >= list.len()) || !list.iter().enumerate().any(is_coupled)
}

#[derive(Clone, Debug)]
pub enum Term {
    Number(i64),
    Add(Box<Term>, Box<Term>),
    Divide(Box<Term>, Box<Term>),
}

impl Term {
    fn value(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Add(left, right) => Some(left.value()?.wrapping_add(right.value()?)),
            Self::Divide(left, right) => {
                Some(left.value()?.wrapping_div(right.value().filter(|&divisor| divisor != 0)?))
            }
        }
    }

    fn divides_by_a_written_zero(&self) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Divide(_, right) if matches!(**right, Self::Number(0)) => true,
            Self::Add(left, right) | Self::Divide(left, right) => {
                left.divides_by_a_written_zero() || right.divides_by_a_written_zero()
            }
        }
    }

    /// Whether it has a value, unless it divides by a 0 that is written out.
    pub fn is_safe(&self) -> bool {
        self.divides_by_a_written_zero() || self.value().is_some()
    }
}

/// A skew heap: no key is above one below it.
#[derive(Clone, Debug)]
pub struct Heap(pub i64, pub Option<Box<Heap>>, pub Option<Box<Heap>>);

fn merge(one: Option<Box<Heap>>, other: Option<Box<Heap>>) -> Option<Box<Heap>> {
    let (Some(first), Some(second)) = (&one, &other) else { return one.or(other) };
    let (top, rest) = if first.0 <= second.0 { (one?, other) } else { (other?, one) };
    Some(Box::new(Heap(top.0, merge(top.2, rest), top.1)))
}

fn keys(heap: &Option<Box<Heap>>) -> Vec<i64> {
    let Some(heap) = heap else { return Vec::new() };
    [vec![heap.0], keys(&heap.2), keys(&heap.1)].concat()
}

/// Whether the top key, and then the keys of the two halves once merged, are in order.
pub fn comes_out_sorted(heap: &Option<Box<Heap>>) -> bool {
    let Some(Heap(top, left, right)) = heap.as_deref().cloned() else { return true };
    [vec![top], keys(&merge(left, right))].concat().is_sorted()
}

fn claim<Case: Debug + 'static>(
    generate: fn(&mut Dice<'_>) -> Case,
    holds: fn(&Case) -> bool,
) -> Comparison {
    gridproof::compare(generate, |_| true, holds)
}

fn list(dice: &mut Dice<'_>) -> Vec<i64> {
    dice.list(0..=LONGEST, |dice| dice.int(ANY))
}

fn lists(dice: &mut Dice<'_>) -> Vec<Vec<i64>> {
    dice.list(0..=LONGEST, list)
}

fn length_then_list(dice: &mut Dice<'_>) -> Vec<i64> {
    (0..dice.int(1..=100)).map(|_| dice.int(0..=1000)).collect()
}

fn list_and_member(dice: &mut Dice<'_>) -> (Vec<i64>, i64) {
    let list = dice.list(1..=LONGEST, |dice| dice.int(ANY));
    let member = dice.pick(&list);
    (list, member)
}

fn pair(dice: &mut Dice<'_>) -> (i64, i64) {
    (dice.int(POSITIVE), dice.int(POSITIVE))
}

fn term(dice: &mut Dice<'_>, depth: usize) -> Term {
    let kind = if depth == 0 { 0 } else { dice.roll(0..=2) };
    let mut operand = || Box::new(term(dice, depth - 1));
    match kind {
        1 => Term::Add(operand(), operand()),
        2 => Term::Divide(operand(), operand()),
        _ => Term::Number(dice.any()),
    }
}

fn heap(dice: &mut Dice<'_>, least: i64, depth: usize) -> Option<Box<Heap>> {
    (depth > 0 && dice.roll(0..=3) > 0).then(|| {
        let key = dice.int(least..=i64::MAX);
        Box::new(Heap(key, heap(dice, key, depth - 1), heap(dice, key, depth - 1)))
    })
}

/// Whether a case's text is that of a smallest one.
pub type IsSmallest = fn(&str) -> bool;

/// The numbers in a case's text, in their order of size.
fn numbers_in(text: &str) -> Vec<i64> {
    let words = text.split(|character: char| character != '-' && !character.is_ascii_digit());
    let mut numbers: Vec<i64> = words.filter_map(|word| word.parse().ok()).collect();
    numbers.sort_unstable();
    numbers
}

/// Each problem's name, its smallest cases, and the problem itself.
pub fn challenges() -> [(&'static str, IsSmallest, Comparison); 13] {
    [
        ("reverse", |it| numbers_in(it) == [0, 1], claim(list, |it| is_own_reverse(it))),
        (
            "distinct",
            |it| ["[0, 1, -1]", "[0, 1, 2]"].contains(&it),
            claim(list, |it| has_under_three_values(it)),
        ),
        ("length list", |it| it == "[900]", claim(length_then_list, |it| stays_under_900(it))),
        (
            "nested lists",
            |it| it == format!("{:?}", [[0; 11]]),
            claim(lists, |it| has_at_most_ten_items(it)),
        ),
        (
            "large union list",
            |it| it == "[[0, 1, -1, 2, -2]]",
            claim(lists, |it| has_under_five_values(it)),
        ),
        ("deletion", |it| it == "([0, 0], 0)", claim(list_and_member, is_gone_at_once)),
        ("difference not zero", |it| it == "(10, 10)", claim(pair, differs_otherwise::<0, 0>)),
        ("difference not small", |it| it == "(10, 6)", claim(pair, differs_otherwise::<1, 4>)),
        ("difference not one", |it| it == "(10, 9)", claim(pair, differs_otherwise::<1, 1>)),
        (
            "bound5",
            |it| numbers_in(it) == [-32768, -1],
            claim(|dice| [(); 5].map(|()| dice.list(0..=LONGEST, Dice::any)), is_bounded),
        ),
        (
            "calculator",
            |it| it == "Divide(Number(0), Add(Number(0), Number(0)))",
            claim(|dice| term(dice, DEEPEST), Term::is_safe),
        ),
        (
            "binheap",
            |it| numbers_in(it) == [0, 0, 0, 1],
            claim(|dice| heap(dice, i64::MIN, DEEPEST), comes_out_sorted),
        ),
        (
            "coupling",
            |it| it == "[1, 0]",
            claim(
                |dice| dice.list(0..=LONGEST, |dice| dice.number(0..=10)),
                |it| has_no_couple(it),
            ),
        ),
    ]
}

/// The case that a comparison ends at, from a seed.
pub fn smallest(comparison: &Comparison, seed: u64) -> Option<String> {
    let folder = tempfile::tempdir().expect("there can be temporary files");
    let report = comparison.clone().seed(seed).findings(folder.path()).run();
    Some(report.expect("the folder is new").finding?.text.lines().last()?.to_owned())
}
