//! Recorded choices shrink to the smallest case, with no shrinker written.

use std::fmt::Debug;
use std::time::Duration;

use gridproof::bench::{Campaign, Conclusion};
use gridproof::puzzle::{Dice, Engine, Puzzle, Sample, Scale};

use crate::challenges::{challenges, smallest};

/// The smallest case that has a property.
pub fn least<Case: Debug + 'static>(
    draw: fn(&mut Dice<'_>) -> Case,
    has: fn(&Case) -> bool,
) -> String {
    smallest(&gridproof::compare(draw, |_| false, has).time(Duration::from_secs(60)), 1).unwrap()
}

#[test]
fn each_challenge_ends_at_its_known_smallest_case_on_nine_seeds_of_ten() {
    for (name, is_smallest, comparison) in challenges() {
        // The time is only a ceiling: a run ends at its first failure.
        let comparison = comparison.time(Duration::from_secs(60));
        let ends: Vec<String> = (1..=10).map(|seed| smallest(&comparison, seed).unwrap()).collect();
        let hits = ends.iter().filter(|end| is_smallest(end)).count();
        assert!(hits >= 9, "{name}: {ends:?}");
    }
}

#[test]
fn a_number_shrinks_towards_zero_positive_first_and_stays_in_its_range() {
    assert_eq!(least(|dice| dice.int(-99..=99), |number| number.abs() > 6), "7");
    assert_eq!(least(|dice| dice.int(-99..=5), |number| number.abs() > 6), "-7");
    assert_eq!(least(|dice| dice.int(-99..=-20), |_| true), "-20");
    assert_eq!(
        least(|dice| dice.int(i64::MIN..=i64::MAX), |&it| it < -1 << 62),
        "-4611686018427387905"
    );
}

#[test]
fn two_arrays_with_one_length_shrink_together() {
    let arrays = |dice: &mut Dice<'_>| {
        let length = dice.roll(1..=50);
        let left: Vec<i64> = (0..length).map(|_| dice.int(0..=999)).collect();
        (left, (0..length).map(|_| dice.int(0..=999)).collect::<Vec<_>>())
    };
    let has_large_pair = |(left, right): &(Vec<i64>, Vec<i64>)| {
        left.iter().zip(right).any(|(&left, &right)| left >= 900 && right >= 800)
    };
    assert_eq!(least(arrays, has_large_pair), "([900], [800])");
}

#[test]
fn a_generator_that_rolls_until_it_has_a_new_value_still_ends() {
    let distinct = |dice: &mut Dice<'_>| {
        let first = dice.int(0..=99);
        (first, std::iter::repeat_with(|| dice.int(0..=99)).find(|&it| it != first).unwrap())
    };
    assert_eq!(least(distinct, |_| true), "(0, 1)");
}

#[test]
fn an_arbitrary_type_needs_no_generator() {
    let has_large = |list: &Vec<(u8, bool)>| list.iter().any(|&(number, _)| number >= 200);
    assert_eq!(least(|dice| dice.arbitrary(), has_large), "[(200, false)]");
}

/// Counts the digits in a string, with only the items that the trait insists on.
struct Bare<const FIRST: usize = 0>;

impl<const FIRST: usize> Puzzle for Bare<FIRST> {
    const NAME: &'static str = "bare";
    type Case = String;
    type Answer = usize;

    fn generate(dice: &mut Dice<'_>, _: Scale) -> Sample<String> {
        Sample::new("digits", dice.list(0..=30, |dice| dice.roll(FIRST..=9).to_string()).concat())
    }

    fn naive(digits: &String) -> Option<usize> {
        Some(digits.len())
    }

    fn engines() -> Vec<Engine<Self>> {
        vec![Engine::new("blind", |digits: &String| Some(digits.replace("77", "").len()))]
    }
}

#[test]
fn a_puzzle_with_no_shrinker_or_parser_is_shrunk_saved_and_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let mut campaign = Campaign::new(1, Duration::from_secs(60));
    campaign.findings = Some(folder.path().into());
    assert!(campaign.run::<Bare>().unwrap().finding.unwrap().text.ends_with("\n77\n"));

    campaign.time = Duration::ZERO;
    assert_eq!(campaign.run::<Bare>().unwrap().outcome(), Conclusion::Failed);
    let changed = campaign.run::<Bare<8>>().unwrap();
    assert_eq!(changed.outcome(), Conclusion::Inconclusive);
    assert!(changed.gaps()[0].contains("is stale"), "{changed}");
}
