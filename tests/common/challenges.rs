//! Problems of the Shrinking Challenge (github.com/jlink/shrinking-challenge): each is a false claim,
//! whose smallest counterexample is known.

use std::collections::HashSet;
use std::fmt::Debug;

use gridproof::bench::Comparison;
use gridproof::puzzle::Dice;

pub const ANY: std::ops::RangeInclusive<i64> = i64::MIN..=i64::MAX;
pub const POSITIVE: std::ops::RangeInclusive<i64> = 1..=i32::MAX as i64;
pub const LONGEST: usize = 20;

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

/// Each problem's name, its smallest cases, and the problem itself.
pub fn challenges() -> [(&'static str, &'static [&'static str], Comparison); 9] {
    [
        ("reverse", &["[0, 1]", "[1, 0]"], claim(list, |it| is_own_reverse(it))),
        ("distinct", &["[0, 1, -1]", "[0, 1, 2]"], claim(list, |it| has_under_three_values(it))),
        ("length list", &["[900]"], claim(length_then_list, |it| stays_under_900(it))),
        (
            "nested lists",
            &["[[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]"],
            claim(lists, |it| has_at_most_ten_items(it)),
        ),
        (
            "large union list",
            &["[[0, 1, -1, 2, -2]]"],
            claim(lists, |it| has_under_five_values(it)),
        ),
        ("deletion", &["([0, 0], 0)"], claim(list_and_member, is_gone_at_once)),
        ("difference not zero", &["(10, 10)"], claim(pair, differs_otherwise::<0, 0>)),
        ("difference not small", &["(10, 6)"], claim(pair, differs_otherwise::<1, 4>)),
        ("difference not one", &["(10, 9)"], claim(pair, differs_otherwise::<1, 1>)),
    ]
}

/// The case that a comparison ends at, from a seed.
pub fn smallest(comparison: &Comparison, seed: u64) -> Option<String> {
    let folder = tempfile::tempdir().expect("there can be temporary files");
    let report = comparison.clone().seed(seed).findings(folder.path()).run();
    Some(report.expect("the folder is new").finding?.text.lines().last()?.to_owned())
}
