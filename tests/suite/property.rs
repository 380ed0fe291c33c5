//! `property`: what it lets a test do, and what its report says.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Duration;

use gridproof::bench::{Conclusion, Report};
use gridproof::puzzle::Dice;
use gridproof::{compare, property};
use tempfile::tempdir;

/// A run of so many cases, with a folder of its own.
fn report_of(cases: u64, claim: impl FnMut(&mut Dice<'_>)) -> Report {
    let folder = tempdir().unwrap();
    property(claim)
        .seed(1)
        .cases(cases)
        .time(Duration::from_nanos(1))
        .findings(folder.path())
        .run()
        .unwrap()
}

/// The notes of the case that a claim is shrunk to.
fn notes_of(claim: impl FnMut(&mut Dice<'_>)) -> Vec<String> {
    let text = report_of(100_000, claim).finding.expect("it fails").text;
    text.lines().filter(|line| !line.starts_with("# ")).map(str::to_owned).collect()
}

#[test]
fn it_borrows_what_is_not_send_and_sees_the_tests_own_thread() {
    thread_local!(static SET_UP: Cell<bool> = const { Cell::new(false) });
    SET_UP.set(true);
    let (fixture, mut calls) = (Rc::new([1, 2, 3]), 0);
    let report = report_of(300, |dice| {
        calls += 1;
        assert!(
            SET_UP.get()
                && fixture.contains(&dice.pick(&*fixture))
                && dice.any::<u64>() / 2 < 1 << 63
        );
    });
    report.assert();
    assert!(calls >= 300 && report.stages[1].compared == 300, "{report}");
}

/// A stack of two places, whose third push is lost once it has been popped before.
fn stack_agrees_with_a_vec(dice: &mut Dice<'_>, is_mended: bool) {
    let (mut model, mut length, mut has_popped) = (Vec::new(), 0_usize, false);
    for _ in 0..dice.roll(0..100) {
        if dice.roll(0..2) == 0 {
            let number: u8 = dice.any();
            dice.note(format!("push {number}"));
            model.push(number);
            length += usize::from(is_mended || !has_popped || length < 2);
        } else {
            dice.note("pop");
            model.pop();
            (length, has_popped) = (length.saturating_sub(1), true);
        }
        assert_eq!(length, model.len());
    }
}

#[test]
fn a_loop_of_steps_fails_as_the_fewest_steps_and_is_replayed_once_mended() {
    assert_eq!(
        notes_of(|dice| stack_agrees_with_a_vec(dice, false)),
        ["pop", "push 0", "push 0", "push 0"]
    );
    let folder = tempdir().unwrap();
    let run = |is_mended: bool, seconds: u64| {
        let claim = property(|dice| stack_agrees_with_a_vec(dice, is_mended));
        claim.seed(1).time(Duration::from_secs(seconds)).findings(folder.path()).run().unwrap()
    };
    assert!(run(false, 60).to_string().contains("`left == right` failed\n  left: 2\n right: 3\n"));
    assert!(run(false, 0).to_string().starts_with("Failed: property\n"), "no count, and no seed");
    run(true, 0).assert();
}

#[test]
fn cases_that_are_left_out_do_not_count_and_are_never_shrunk_to() {
    let never = report_of(256, |dice| {
        let number: u64 = dice.any();
        dice.assume(number.count_ones() > 64);
    });
    assert_eq!(never.outcome(), Conclusion::Inconclusive);
    assert!(never.gaps()[0].contains("`assume` left out"), "{never}");
    assert_eq!(report_of(256, |dice| dice.assume(false)).outcome(), Conclusion::Inconclusive);

    let even = |dice: &mut Dice<'_>| {
        let number = dice.roll(..=1_000_000);
        dice.assume(number.is_multiple_of(2));
        dice.note(number);
        number
    };
    let half = report_of(256, |dice| _ = even(dice));
    assert!(half.stages[1].compared == 256 && half.stages[1].left_out > 150, "{half}");
    assert_eq!(notes_of(|dice| assert!(even(dice) < 41)), ["42"]);
    let folder = tempdir().unwrap();
    let odd = compare(even, |_| 0, |number| number % 2).time(Duration::from_millis(1));
    odd.seed(1).findings(folder.path()).assert();
}

#[test]
fn few_cases_are_each_tried_once_and_labels_are_counted() {
    let mut seen = Vec::new();
    let report = report_of(256, |dice| {
        let case: (bool, Option<bool>) = dice.any();
        if case.1.is_none() {
            dice.label("none");
            dice.label("none");
        }
        seen.push(case);
    });
    assert_eq!((seen.len(), BTreeSet::from_iter(seen).len()), (6, 6));
    let text = report.to_string();
    assert!(text.contains("labelled none: 2 (33.3%)") && text.contains("proves it"), "{text}");
    assert!(!report_of(256, |dice| _ = dice.any::<u32>()).to_string().contains("proves"));
}

#[test]
fn the_last_call_is_on_the_reported_case() {
    for least in [0, 42] {
        let last = Cell::new(0);
        let notes = notes_of(|dice| {
            last.set(dice.roll(..1 << 40));
            dice.note(last.get());
            assert!(last.get() < least);
        });
        assert_eq!((last.get(), notes), (least, vec![least.to_string()]));
    }
}

#[test]
fn long_answers_are_shown_where_they_differ() {
    let folder = tempdir().unwrap();
    let numbers =
        |wrong: usize| (0..1_000).map(|it| if it == wrong { 0 } else { it }).collect::<Vec<_>>();
    let comparison = compare(|_| (), move |_| numbers(0), move |_| numbers(700));
    let text = comparison.seed(1).findings(folder.path()).run().unwrap().to_string();
    assert!(
        text.contains("699, 0, 701") && text.contains("699, 700, 701") && text.len() < 700,
        "{text}"
    );
}

#[test]
fn a_fuzzers_bytes_stand_in_a_string_or_a_number_as_they_are() {
    let (folder, seen) = (tempdir().unwrap(), RefCell::new(Vec::new()));
    let claim = property(|dice| {
        let case: (String, i16, Vec<u8>) = dice.any();
        dice.note(format!("{case:?}"));
        seen.borrow_mut().push(case.clone());
        assert!(!case.0.contains("0x"));
    });
    let claim = claim.findings(folder.path());
    claim.fuzz(b"n\xC3\xA9\xFF\xFE\xFF\x02ab");
    assert_eq!(seen.take(), [("né".to_owned(), -2, b"ab".to_vec())]);
    let crash = catch_unwind(AssertUnwindSafe(|| claim.fuzz(b"say 0x10"))).unwrap_err();
    assert!(crash.downcast_ref::<String>().unwrap().contains(r#"("0x", 0, [])"#));
}

#[test]
fn a_failure_under_a_fuzzer_panics_at_the_callers_line() {
    let folder = tempdir().unwrap();
    let claim = property(|_| panic!("it fails")).findings(folder.path());
    let (line, fuzz) = (line!(), || claim.fuzz(b""));
    // A report names the place of a panic.
    let report = report_of(1, |_| fuzz()).to_string();
    assert!(report.contains(&format!("panicked at {}:{line}:", file!())), "{report}");
}

#[test]
fn collections_and_half_open_ranges_are_drawn_and_shrunk() {
    let notes = notes_of(|dice| {
        let map: HashMap<u8, Result<Box<i8>, ()>> = dice.any();
        let deque: VecDeque<u8> = dice.any();
        let word = dice.pick(&["a".to_owned(), "b".to_owned()]);
        let case = (map, deque, word, dice.list(2.., |dice| dice.int(-3..0)), dice.text(..3, "xy"));
        dice.note(format!("{case:?}"));
        assert!(!case.0.values().any(Result::is_err) || case.1.as_slices().1.is_empty());
    });
    assert_eq!(notes, [r#"({0: Err(())}, [0, 0], "a", [-1, -1], "")"#]);
    let empty = report_of(9, |dice| dice.pick::<()>(&[])).finding.unwrap();
    assert!(empty.fault.message.contains("cannot pick from an empty slice"), "{empty}");
}

/// How many of 10,000 cases have something.
fn count(mut has: impl FnMut(&mut Dice<'_>) -> bool) -> usize {
    let mut count = 0;
    report_of(10_000, |dice| count += usize::from(has(dice))).assert();
    count
}

#[test]
fn a_case_has_habits_of_length_of_bits_and_of_steps() {
    assert!(count(|dice| dice.any::<[Vec<u8>; 2]>().iter().all(|list| list.len() > 64)) > 300);
    let has_long_carry = |words: &[u64]| words[..8] == [u64::MAX; 8] && words[8] == 0;
    assert!(count(|dice| dice.any::<Vec<u64>>().windows(9).any(has_long_carry)) > 20);
    // Fair dice would give this less than once in 10^14 cases.
    assert!(count(|dice| (0..50).filter(|_| dice.roll(0..4) == 3).count() > 40) > 100);
}

#[test]
fn strings_are_seldom_empty_and_often_what_parsers_treat_apart() {
    assert!(count(|dice| dice.any::<String>().is_empty()) < 700);
    for wanted in ["0x10", "null", "\r\n", "\u{1B}", "\u{200D}👩", "\u{1F3FD}", "א", "]]>"] {
        assert!(count(|dice| dice.any::<String>().contains(wanted)) > 3, "{wanted:?}");
    }
}

#[test]
fn a_long_text_with_an_index_into_it_is_cleared_of_all_but_what_it_needs() {
    let notes = notes_of(|dice| {
        let text = dice.text(..=4_000, "ab \r\n");
        let index = dice.roll(..=text.len());
        dice.note(format!("{} {:?}", text.len(), text.replace('a', "")));
        assert!(
            text.len() < 1_500
                || !text[..index].ends_with('\r')
                || !text[index..].starts_with('\n')
        );
    });
    assert_eq!(notes, [r#"1500 "\r\n""#]);
}

#[test]
fn a_case_of_very_many_choices_is_never_taken_for_one_of_few() {
    let report = report_of(100_000, |dice| {
        dice.text(1_024..=1_024, "a");
        assert_ne!(dice.any::<u8>(), 1);
    });
    assert_eq!(report.outcome(), Conclusion::Failed, "{report}");
}

#[test]
fn a_mended_property_that_draws_less_than_before_passes() {
    let folder = tempdir().unwrap();
    let run = |is_mended: bool| {
        let claim = property(|dice| {
            let length = dice.any::<String>().len();
            if length > 0 || !is_mended {
                assert!(length * dice.roll(1..5) > 0);
            }
        });
        claim.time(Duration::from_nanos(1)).seed(1).findings(folder.path()).run().unwrap()
    };
    let failed = run(false).to_string();
    assert!(
        failed.contains("`dice.note`"),
        "with no notes, the report says how to see the case: {failed}"
    );
    run(true).assert();
}
