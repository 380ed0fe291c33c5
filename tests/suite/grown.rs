//! Grown cases have the answers that they claim, and reach what they are aimed at.

use std::collections::{BTreeMap, BTreeSet};

use gridproof::energy::{self, Energy};
use gridproof::klingon::{self, Klingon};
use gridproof::puzzle::{Dice, Puzzle, Sample, Scale};

fn labelled<P: Puzzle>(label: &str, scale: Scale) -> impl Iterator<Item = Sample<P::Case>> {
    let samples = (0..).map(move |seed| {
        assert!(seed < 200_000, "the generator seldom or never gives the shape {label}");
        Dice::seeded(seed, |dice| P::generate(dice, scale))
    });
    samples.filter(move |sample| sample.label == label)
}

#[test]
fn a_grown_board_has_the_answer_that_naive_gives_it() {
    let mut compared = BTreeMap::new();
    for scale in [Scale::Medium, Scale::Large] {
        for Sample { case, expected, .. } in labelled::<Energy>("grown", scale).take(1_000) {
            if case.rows() * case.cols() * case.energy() <= 2_000_000 {
                let answer = energy::naive::solve(&case).unwrap().to_string();
                assert_eq!(expected.as_ref(), Some(&answer), "{case}");
                *compared.entry(answer).or_insert(0) += 1;
            }
        }
    }
    assert!(compared["Possible"] > 300 && compared["Impossible"] > 300, "{compared:?}");
}

#[test]
fn boards_grow_to_the_large_limits_and_their_rock_stays_solid() {
    let boards = || labelled::<Energy>("grown", Scale::Large).take(20_000).map(|it| it.case);
    assert!(boards().any(|case| case.rows().min(case.cols()) > 16_000));

    // The second patch is rock only where the first has left a hole.
    let is_plugged = |case: &energy::Case| {
        case.patches().get(1).is_some_and(|it| it.threshold == i32::MAX as u32)
    };
    let case = boards().find(is_plugged).unwrap();
    let (rock, plug) = (case.patches()[0], case.patches()[1]);
    let (start, target) = (case.start(), case.target());
    let unplugged = energy::Case::new(
        [case.rows(), case.cols()].map(|side| side as i64),
        &[0, 0, rock.bottom as i64, rock.right as i64, rock.threshold.into()],
        [start.row, start.col, target.row, target.col, 1].map(|number| number as i64),
        energy::Limits::Large,
    );
    assert!(!energy::naive::walls(&unplugged.unwrap())[plug.top * case.cols() + plug.left]);
}

#[test]
fn floods_are_mostly_impossible_and_meet_each_length_round_a_word() {
    let floods: Vec<_> = labelled::<Energy>("flood", Scale::Medium).take(100).collect();
    let is_impossible = |sample: &&Sample<energy::Case>| {
        energy::naive::solve(&sample.case).unwrap() == energy::Answer::Impossible
    };
    let energies: Vec<usize> =
        floods.iter().filter(is_impossible).map(|sample| sample.case.energy()).collect();
    assert!(energies.len() > 50, "{energies:?}");
    assert!((63..=67).all(|energy| energies.contains(&energy)), "{energies:?}");
}

#[test]
fn one_jump_often_ends_on_the_edge_of_a_word() {
    let is_on_an_edge = |Sample { case, .. }: &Sample<energy::Case>| {
        let along = if case.rows() > case.cols() { case.target().row } else { case.target().col };
        along > 8 && [0, 63].contains(&(along % 64))
    };
    let boards = labelled::<Energy>("one-jump", Scale::Medium).take(400);
    assert!(boards.filter(is_on_an_edge).count() > 50);
}

/// The known lengths of the first cities of a kind, each held to the naive solver.
fn confirmed_lengths(label: &str, scale: Scale, count: usize) -> Vec<usize> {
    let known = labelled::<Klingon>(label, scale).filter(|sample| sample.expected.is_some());
    let confirm = |Sample { case, expected, .. }: Sample<klingon::Case>| {
        let length = klingon::naive::solve_within(&case, 5_000_000)?.longest.len();
        assert_eq!(Some(length.to_string()), expected, "\n{case}");
        Some(length)
    };
    let lengths: Vec<usize> = known.take(count).filter_map(confirm).collect();
    assert!(2 * lengths.len() > count, "only {} were compared", lengths.len());
    lengths
}

#[test]
fn a_grown_city_has_the_length_that_naive_gives_it() {
    confirmed_lengths("grown", Scale::Medium, 1_000);
    confirmed_lengths("grown", Scale::Large, 200);
}

#[test]
fn a_corridor_adds_its_length_and_may_pass_255_cells_each_way() {
    confirmed_lengths("corridor", Scale::Medium, 200);
    assert!(confirmed_lengths("corridor", Scale::Large, 16).iter().any(|&length| length > 2 * 256));
}

#[test]
fn legends_give_cities_just_as_many_values_as_a_set_holds_and_one_more() {
    let cities = labelled::<Klingon>("grown", Scale::Large).take(200);
    let counts: BTreeSet<usize> = cities.map(|sample| sample.case.distinct_values()).collect();
    for count in [64, 65, 128, 129, 256, 257] {
        assert!(counts.contains(&count), "{counts:?}");
    }
}
