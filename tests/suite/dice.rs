//! Seeded dice last and are fair, and what a seed or some bytes give stays the same.

use gridproof::bench::fuzz::Input;
use gridproof::energy::{self, Energy, Limits};
use gridproof::puzzle::{Dice, Puzzle};

#[test]
fn seeded_dice_never_run_dry() {
    let rolls: Vec<usize> =
        Dice::seeded(1, |dice| (0..1000).map(|_| dice.roll(0..=1 << 30)).collect());
    assert!(!rolls.contains(&0));
}

#[test]
fn seeded_dice_are_fair() {
    // Each count should be 1,000, with a standard deviation of about 32.
    let mut counts = [0; 130];
    (0..130_000).for_each(|seed| counts[Dice::seeded(seed, |dice| dice.roll(0..=129))] += 1);
    assert!(counts.iter().all(|count| (850..1150).contains(count)), "{counts:?}");
}

#[test]
fn a_roll_takes_the_bytes_that_its_range_needs_and_then_its_lowest_value() {
    let mut dice = Dice::new(&[7, 1, 2, 255, 9]);
    let rolls =
        [5..=5, 10..=14, 0..=256, 0..=255, 3..=usize::MAX, 4..=9].map(|range| dice.roll(range));
    assert_eq!(rolls, [5, 12, 258 % 257, 255, 12, 4]);
}

#[test]
fn a_seed_gives_the_board_that_it_gave_in_the_first_release() {
    let boards = include_str!("../released/generated-energy.txt");
    assert_eq!(boards.lines().count(), 40);
    for (seed, board) in boards.lines().enumerate() {
        let case = energy::random(seed as u64, 3 + seed, 300, Limits::Contest).unwrap();
        assert_eq!(case.to_string(), board);
    }
}

#[test]
fn bytes_that_ask_for_a_costly_case_get_it_whatever_follows_them() {
    let decode = Input::<Energy, true>::decode;
    // After a scale and a tuning, one byte asks for a full-size board. `tmin` would cut the tail.
    let mut heads = (0..30).map(|place| [vec![0; place], vec![59]].concat());
    let head = heads.find(|head| decode(head).cost == 60).expect("some byte asks for one");
    for tail in 0..=40 {
        let Input { sample, cost, .. } = decode(&[&head[..], &vec![0; tail]].concat());
        assert_eq!((Energy::size(&sample.case), cost), (4_000_000, 60), "{tail}");
    }
}
