//! `any`, `number`, `text` and `arbitrary`: what they give, what they find, and where they shrink to.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::ops::{Bound, RangeBounds};

use arbitrary::{Arbitrary, Unstructured};
use gridproof::puzzle::{Dice, Drawable, Number};

use crate::shrinking::least;
use crate::trees::{self, FEW_KEYS, Map};

/// What some seeds give, and as many of a fuzzer's inputs.
fn samples<T>(draw: impl Fn(&mut Dice<'_>) -> T) -> Vec<T> {
    let fuzzed = |seed: u64| {
        let mut bytes = vec![0; seed as usize % 40];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        draw(&mut Dice::new(&bytes))
    };
    (0..4_000).flat_map(|seed| [Dice::seeded(seed, &draw), fuzzed(seed)]).collect()
}

#[track_caller]
fn spans<T: Number>(range: impl RangeBounds<T> + Clone, ends: [T; 2]) {
    let numbers = samples(|dice| dice.number(range.clone()));
    assert_eq!(numbers.iter().find(|number| !range.contains(number)), None);
    assert!(ends.iter().all(|end| numbers.contains(end)), "{ends:?}");
}

#[test]
fn a_number_stays_in_a_range_of_any_form_and_meets_both_ends() {
    spans(3..9_u8, [3, 8]);
    spans(..=-5_i64, [i64::MIN, -5]);
    spans((Bound::Excluded(7_usize), Bound::Unbounded), [8, usize::MAX]);
    spans(.., [i128::MIN, i128::MAX]);
    spans(5.., [5, u128::MAX]);
    spans(u128::MAX - 9.., [u128::MAX - 9, u128::MAX]);
    for (low, high) in [(-3 << 64, -7), (-9, 1 << 64), ((1 << 64) - 2, (1 << 64) + 2), (-2, 2_i128)]
    {
        spans(low..=high, [low, high]);
    }
    spans(0.25..=0.75, [0.25, 0.75]);
    spans(-1.0..0.0, [-1.0, -5e-324]);
    spans(1e30_f32.., [1e30, f32::INFINITY]);
    spans(f64::MIN..=f64::MAX, [f64::MIN, f64::MAX]);
    spans(0.0..=-0.0, [0.0, 0.0]);
}

#[test]
fn an_empty_range_or_alphabet_is_named() {
    let draws: [fn(&mut Dice<'_>); 5] = [
        |dice| _ = dice.number(5..5),
        |dice| _ = dice.number(..u8::MIN),
        |dice| _ = dice.number(0.0..0.0),
        |dice| _ = dice.number(0.0..=f64::NAN),
        |dice| _ = dice.text(1..=2, ""),
    ];
    for draw in draws {
        let panic = std::panic::catch_unwind(|| Dice::seeded(1, draw)).unwrap_err();
        let message = panic.downcast_ref::<String>().map(String::as_str);
        assert!(message.or(panic.downcast_ref().copied()).unwrap().contains("empty"));
    }
}

#[test]
fn text_keeps_to_its_alphabet_and_counts_characters() {
    let pairs =
        samples(|dice| (dice.any::<String>(), dice.text(2..=5, "aé😀"), dice.text(2..=5, "aé😀")));
    for (_, text, _) in &pairs {
        assert!((2..=5).contains(&text.chars().count()), "{text}");
        assert!(text.chars().all(|character| "aé😀".contains(character)), "{text}");
    }
    assert_eq!(
        least(|dice| dice.text(0..=50, "ab()"), |text| text.contains("((((((")),
        r#""((((((""#
    );
}

#[test]
fn strings_have_words_control_codes_and_wide_characters_however_they_are_drawn() {
    let draws: [fn(&mut Dice<'_>) -> Vec<String>; 2] = [|dice| dice.any(), |dice| dice.arbitrary()];
    for draw in draws {
        let text: String = (0..2_000).flat_map(|seed| Dice::seeded(seed, draw)).collect();
        let share = |is: fn(char) -> bool| {
            100 * text.chars().filter(|&character| is(character)).count() / text.chars().count()
        };
        assert!(share(|it| it.is_ascii_alphanumeric() || it == ' ') > 35);
        assert!(share(char::is_control) > 2 && share(|it| it.len_utf8() > 1) > 10);
    }
}

/// The bug is found, and ends at this case, whether `any` draws it or `arbitrary` does.
#[track_caller]
fn both_end_at<T>(smallest: &str, has: fn(&T) -> bool)
where
    T: Drawable + for<'a> Arbitrary<'a> + Debug + 'static,
{
    assert_eq!(least(|dice| dice.any(), has), smallest, "by any");
    assert_eq!(least(|dice| dice.arbitrary(), has), smallest, "by arbitrary");
}

#[test]
fn a_bug_that_needs_exactly_one_value_is_found() {
    both_end_at("18446744073709551615", |&it: &u64| it == u64::MAX);
    both_end_at("79228162514264337593543950336", |&it: &u128| it == 1 << 96);
    both_end_at("-0.0", |it: &f64| it.to_bits() == (-0.0_f64).to_bits());
    both_end_at("(0, inf)", |it: &(u8, f32)| it.1 == f32::INFINITY);
    both_end_at("[NaN]", |list: &Vec<f64>| list.iter().any(|it| it.is_nan()));
    both_end_at("5e-324", |it: &f64| it.is_subnormal());
    both_end_at("[(0, '(')]", |list: &Vec<(u64, char)>| list.iter().any(|it| it.1 == '('));
    both_end_at("(0, 9223372036854775807, 0)", |it: &(u8, i64, u8)| it.1 == i64::MAX);
    both_end_at("999999", |&it: &i32| it == 999_999);
    for has in [|&it: &i64| it == 1 << 16, |&it: &i64| it == 1 << 31, |&it: &i64| it == 1 << 32] {
        assert!(has(&least(|dice| dice.int(0..=i64::MAX), has).parse().unwrap()));
    }
}

#[test]
fn values_shrink_to_what_a_person_would_call_simplest() {
    both_end_at("1.0", |&it: &f64| it > 0.0);
    both_end_at("-1001.0", |&it: &f32| it < -1000.5);
    both_end_at("0.1", |&it: &f64| 0.0 < it && it < 1.0);
    both_end_at("[-1001]", |list: &Vec<i32>| list.iter().any(|&it| it < -1000));
    both_end_at("-18446744073709551621", |&it: &i128| it < -(1 << 64) - 4);
    both_end_at("[None, Some(300)]", |it: &[Option<u16>; 2]| it[1] >= Some(300));
    both_end_at(r#"("aaa", 18, 1.0, ["", ""])"#, |it: &(String, u8, f64, Vec<String>)| {
        it.0.chars().count() > 2 && it.1 > 17 && it.2 > 0.0 && it.3.len() > 1
    });
    both_end_at(r#"(0, 0, "aaaaaaaaaa")"#, |it: &(u64, u128, String)| it.2.chars().count() > 9);
    assert_eq!(least(|dice| dice.number(0.0..1.0), |&it| it > 0.3), "0.4");
    let changes_length = |text: &String| text.to_uppercase().len() != text.len();
    assert_eq!(least(|dice| dice.any(), changes_length).chars().count(), 3);
}

#[derive(Arbitrary, Debug)]
enum Operation {
    Insert(u64, u32),
    Remove(u64),
    Get(u64),
    Clear,
}

#[test]
fn four_derived_operations_on_one_large_key_are_found_and_fully_shrunk() {
    use Operation::*;
    let has_all_four = |operations: &Vec<Operation>| {
        operations.windows(4).any(|four| {
            matches!(*four, [Insert(a, 0..), Remove(b), Insert(c, _), Get(d)] if a >= 1 << 40 && [b, c, d] == [a; 3])
        })
    };
    let key = 1 << 40;
    let smallest = format!("{:?}", [Insert(key, 0), Remove(key), Insert(key, 0), Get(key)]);
    assert_eq!(least(|dice| dice.arbitrary(), has_all_four), smallest);
}

#[derive(Arbitrary, Debug)]
enum Term {
    Number(i32),
    Sum(Box<Term>, Box<Term>),
    Minus(Box<Term>),
}

#[test]
fn a_recursive_type_and_a_map_are_drawn_and_shrunk() {
    fn overflows(term: &Term) -> bool {
        match term {
            Term::Number(_) => false,
            Term::Sum(left, right) => overflows(left) || overflows(right),
            Term::Minus(inner) => matches!(**inner, Term::Number(i32::MIN)) || overflows(inner),
        }
    }
    assert_eq!(least(|dice| dice.arbitrary(), overflows), "Minus(Number(-2147483648))");
    let has_two = |map: &BTreeMap<u32, Option<i8>>| map.values().flatten().count() > 1;
    assert_eq!(least(|dice| dice.arbitrary(), has_two), "{0: Some(0), 1: Some(0)}");
}

#[derive(Arbitrary, Debug)]
enum BranchFirst {
    Two(Box<BranchFirst>, Box<BranchFirst>),
    One(Box<BranchFirst>),
    Leaf(i32),
}

struct Tree(Option<Box<Tree>>, Option<Box<Tree>>);

impl Drawable for Tree {
    fn draw(dice: &mut Dice<'_>) -> Self {
        Self(dice.any::<Option<Self>>().map(Box::new), dice.any::<Option<Self>>().map(Box::new))
    }
}

#[test]
fn a_type_that_would_recur_for_ever_is_still_drawn() {
    fn leaves(tree: &BranchFirst) -> Vec<i32> {
        match tree {
            BranchFirst::Two(left, right) => [leaves(left), leaves(right)].concat(),
            BranchFirst::One(inner) => leaves(inner),
            BranchFirst::Leaf(number) => vec![*number],
        }
    }
    fn nodes(Tree(left, right): &Tree) -> usize {
        1 + left.iter().chain(right).map(|tree| nodes(tree)).sum::<usize>()
    }
    let sizes = (0..2_000).map(|seed| leaves(&Dice::seeded(seed, |dice| dice.arbitrary())).len());
    assert!(sizes.max() > Some(3));
    assert!((0..300).all(|seed| nodes(&Dice::seeded(seed, |dice| dice.any())) < 5_000));
}

#[test]
fn a_large_number_before_an_arbitrary_list_does_not_swell_it() {
    let draw = |dice: &mut Dice<'_>| (dice.any::<u16>(), dice.arbitrary::<Vec<String>>());
    let has = |it: &(u16, Vec<String>)| it.0 >= 40_000 && it.1.concat().contains(' ');
    assert_eq!(least(draw, has), r#"(40000, [" "])"#);
}

/// A list that reads its length from the back, or else goes on to the end of its bytes.
#[derive(Debug)]
struct Own<const HAS_LENGTH: bool>(Vec<u16>);

impl<const HAS_LENGTH: bool> Arbitrary<'_> for Own<HAS_LENGTH> {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
        let length = if HAS_LENGTH { bytes.arbitrary_len::<u16>()? } else { bytes.len() / 2 };
        (0..length).map(|_| bytes.arbitrary()).collect::<Result<_, _>>().map(Self)
    }
}

#[test]
fn a_type_that_reads_in_its_own_way_still_gets_lists_of_many_lengths() {
    assert_eq!(least(|dice| dice.arbitrary::<Own<true>>(), |it| it.0.len() == 3), "Own([0, 0, 0])");
    assert_eq!(
        least(|dice| dice.arbitrary::<Own<false>>(), |it| it.0.len() == 3),
        "Own([0, 0, 0])"
    );
}

#[test]
fn lists_of_lists_stay_small() {
    let size = |lists: Vec<Vec<Vec<String>>>| lists.concat().concat().concat().len();
    let largest = (0..300).map(|seed| size(Dice::seeded(seed, |dice| dice.any()))).max().unwrap();
    assert!((500..10_000).contains(&largest), "{largest}");
}

#[test]
fn every_mistake_in_the_trees_is_found_and_the_right_trees_pass() {
    let keys: [fn(&mut Dice<'_>) -> i32; 2] = [|dice| dice.any(), |dice| dice.number(FEW_KEYS)];
    for key in keys {
        let cases =
            |count: u64| (0..count).map(|seed| Dice::seeded(seed, |dice| trees::draw(dice, key)));
        for map in Map::planted() {
            assert!(cases(100_000).any(|case| !map.is_right_on(&case)), "{map:?}");
        }
        for map in [Map::Search(None), Map::RedBlack(None)] {
            assert!(cases(20_000).all(|case| map.is_right_on(&case)), "{map:?}");
        }
    }
}
