//! `compare`: what it passes, saves and replays.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use gridproof::bench::{Comparison, Conclusion, FaultKind, Report};
use gridproof::compare;
use gridproof::puzzle::Dice;
use tempfile::tempdir;

fn numbers(dice: &mut Dice<'_>) -> Vec<i64> {
    dice.list(0..=30, |dice| dice.int(-100..=100))
}

/// Counts the numbers, against a count that loses those over `most`.
fn counting(generate: fn(&mut Dice<'_>) -> Vec<i64>, most: i64, folder: &Path) -> Comparison {
    let fast = move |list: &Vec<i64>| list.iter().filter(|&&number| number <= most).count();
    compare(generate, Vec::len, fast).seed(1).findings(folder)
}

fn briefly(comparison: Comparison) -> Report {
    comparison.time(Duration::from_millis(20)).run().unwrap()
}

fn saved(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder).unwrap();
    files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
}

#[test]
fn solvers_that_agree_pass_and_leave_nothing() {
    let folder = tempdir().unwrap();
    let report = briefly(counting(numbers, 100, folder.path()));
    assert_eq!(report.outcome(), Conclusion::Passed);
    assert!(report.stages[1].compared > 0 && saved(folder.path()).is_empty());
}

#[test]
fn a_run_that_compares_nothing_does_not_pass() {
    let folder = tempdir().unwrap();
    let report = counting(numbers, 100, folder.path()).time(Duration::ZERO).run().unwrap();
    assert_eq!(report.outcome(), Conclusion::Inconclusive);
}

#[test]
fn a_failure_is_shown_with_both_answers_and_saved_and_tried_first() {
    let folder = tempdir().unwrap();
    let wrong = counting(numbers, 41, folder.path());
    let finding = wrong.run().unwrap().finding.unwrap();
    let text = "# finding: fast: answers 0, but naive gives 1\n# choices: small 1 42\n[42]\n";
    assert_eq!(finding.text, text);
    assert_eq!(fs::read_to_string(finding.file.unwrap()).unwrap(), text);

    assert_eq!(wrong.time(Duration::ZERO).run().unwrap().finding.unwrap().text, text);
    assert_eq!(saved(folder.path()).len(), 2, "the first case, and the shrunk one");
    let mended = briefly(counting(numbers, 100, folder.path()));
    assert_eq!((mended.outcome(), mended.stages[0].compared), (Conclusion::Passed, 2));
}

#[test]
fn a_function_that_is_slow_at_first_is_still_tried_on_enough_cases() {
    let (folder, has_table) = (tempdir().unwrap(), AtomicBool::new(false));
    let with_table = move |&number: &usize| {
        if !has_table.swap(true, Relaxed) {
            std::thread::sleep(Duration::from_millis(100));
        }
        number % 10 != 3
    };
    let roll = |dice: &mut Dice<'_>| dice.roll(0..=1_000_000);
    let report = briefly(compare(roll, |_| true, with_table).seed(1).findings(folder.path()));
    assert!(report.finding.unwrap().text.ends_with("3\n"));
}

#[test]
fn a_pass_needs_256_cases_or_as_many_as_are_asked_for_or_all_that_there_are() {
    let folder = tempdir().unwrap();
    let compared = |comparison: Comparison| {
        let report =
            comparison.time(Duration::from_nanos(1)).seed(1).findings(folder.path()).run().unwrap();
        report.assert();
        report.stages[1].compared
    };
    assert_eq!(compared(compare(numbers, Vec::len, Vec::len)), 256);
    assert_eq!(compared(compare(numbers, Vec::len, Vec::len).cases(1_000)), 1_000);
    assert_eq!(compared(compare(numbers, Vec::len, Vec::len).cases(3)), 3);
    assert_eq!(compared(compare(|dice| dice.any::<(bool, bool)>(), |_| 0, |_| 0)), 4);
    // Its one choice does not show all its cases.
    let own_dice = |dice: &mut Dice<'_>| (dice.any::<bool>(), fastrand::u64(..));
    assert_eq!(compared(compare(own_dice, |_| 0, |_| 0)), 256);
    let shuffled =
        |dice: &mut Dice<'_>| Vec::from_iter((0..dice.roll(5..9)).collect::<HashSet<_>>());
    assert_eq!(compared(compare(shuffled, |_| 0, |_| 0)), 256);
}

#[test]
fn the_case_that_failed_first_outlives_the_bug_that_it_was_shrunk_into() {
    let folder = tempdir().unwrap();
    let wrong_at = |lengths: &'static [usize]| {
        let text = |dice: &mut Dice<'_>| "a".repeat(if dice.roll(..1 << 30) < 5 { 1 } else { 500 });
        compare(text, |_| false, move |text| lengths.contains(&text.len()))
            .seed(1)
            .findings(folder.path())
    };
    assert!(wrong_at(&[1, 500]).run().unwrap().finding.unwrap().text.ends_with("\n\"a\"\n"));
    let half_mended = wrong_at(&[500]).time(Duration::ZERO).run().unwrap();
    assert!(half_mended.finding.unwrap().text.contains(&"a".repeat(500)));
}

#[test]
fn a_renamed_field_leaves_a_case_as_it_was() {
    let folder = tempdir().unwrap();
    let text = "# finding: any\n# choices: small 41\n# values: 42\nPoint { x: 42 }\n";
    fs::write(folder.path().join("compare-1.txt"), text).unwrap();
    let wrong_at = |wrong: i64| {
        let renamed = compare(|dice| dice.int(1..=999)..0, |_| false, move |it| it.start == wrong);
        renamed.seed(1).findings(folder.path()).time(Duration::ZERO).run().unwrap().outcome()
    };
    assert_eq!([wrong_at(0), wrong_at(42)], [Conclusion::Passed, Conclusion::Failed]);
}

#[test]
fn a_case_that_a_solver_changes_is_saved_as_it_was_drawn() {
    let folder = tempdir().unwrap();
    let with_cache = |dice: &mut Dice<'_>| (dice.any::<u32>(), std::cell::OnceCell::new());
    let comparison =
        compare(with_cache, |_| false, |(number, cache)| *cache.get_or_init(|| *number > 41));
    let finding = comparison.seed(1).findings(folder.path()).run().unwrap().finding.unwrap();
    assert!(
        finding.file.is_some() && finding.text.ends_with("\n(42, OnceCell(<uninit>))\n"),
        "{finding}"
    );
}

#[test]
fn a_generator_with_randomness_of_its_own_is_named_and_shows_the_case_that_failed() {
    for seed in 0..20 {
        let from_a_set = |dice: &mut Dice<'_>| {
            let set: Vec<u32> = (0..10).collect::<HashSet<_>>().into_iter().collect();
            dice.pick(&set)
        };
        let folder = tempdir().unwrap();
        let comparison = compare(from_a_set, |_| false, |&it| it == 7).seed(seed);
        let finding = comparison.seed(1).findings(folder.path()).run().unwrap().finding.unwrap();
        assert!(finding.text.ends_with("\n7\n") && saved(folder.path()).is_empty(), "{finding}");
        assert!(finding.to_string().contains("must depend on its dice alone"), "{finding}");
    }
}

#[test]
fn a_finding_that_an_editor_has_saved_again_still_replays() {
    let folder = tempdir().unwrap();
    let text = "\u{FEFF}# finding: any\r\n# choices: small 1 42\r\n[42] \r\n\r\n";
    fs::write(folder.path().join("compare-1.txt"), text).unwrap();
    let report = briefly(counting(numbers, 100, folder.path()));
    assert_eq!((report.outcome(), report.stages[0].compared), (Conclusion::Passed, 1));
}

#[test]
fn a_case_that_a_changed_generator_no_longer_gives_is_stale() {
    let folder = tempdir().unwrap();
    assert!(counting(numbers, 41, folder.path()).run().unwrap().finding.is_some());
    let changed = |dice: &mut Dice<'_>| dice.list(0..=30, |dice| dice.int(1..=9));
    let report = briefly(counting(changed, 100, folder.path()));
    assert_eq!(report.outcome(), Conclusion::Inconclusive);
    assert!(report.gaps()[0].contains("stale"), "{report}");
}

#[test]
fn a_set_that_shows_in_another_order_each_time_is_not_stale() {
    let folder = tempdir().unwrap();
    let set = |dice: &mut Dice<'_>| numbers(dice).into_iter().collect::<HashSet<_>>();
    let up_to = |most: usize| {
        compare(set, HashSet::len, move |set| set.len().min(most)).seed(1).findings(folder.path())
    };
    assert!(up_to(5).run().unwrap().finding.is_some());
    assert_eq!(briefly(up_to(99)).outcome(), Conclusion::Passed);
}

#[test]
fn a_case_with_typographic_signs_is_not_stale() {
    let folder = tempdir().unwrap();
    let signs = |dice: &mut Dice<'_>| "“−".repeat(dice.roll(0..=3));
    let up_to = |most: usize| {
        compare(signs, String::len, move |text| text.len().min(most))
            .seed(1)
            .findings(folder.path())
    };
    assert!(up_to(0).run().unwrap().finding.is_some());
    assert_eq!(briefly(up_to(99)).outcome(), Conclusion::Passed);
}

#[test]
fn a_file_that_is_no_finding_is_an_error() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("compare-mine.txt"), "[42]\n").unwrap();
    assert!(counting(numbers, 100, folder.path()).run().is_err());
}

#[test]
fn a_fuzzers_crash_is_shrunk_and_saved() {
    let folder = tempdir().unwrap();
    let wrong = counting(numbers, 41, folder.path());
    wrong.fuzz(&[3, 1, 2, 3]);
    assert!(saved(folder.path()).is_empty());

    let crash = catch_unwind(AssertUnwindSafe(|| wrong.fuzz(&[4, 7, 90, 150, 60]))).unwrap_err();
    assert!(crash.downcast_ref::<String>().unwrap().contains("\n[42]\n"));
    assert!(wrong.time(Duration::ZERO).run().unwrap().finding.is_some());
}

#[test]
fn a_panic_is_blamed_on_the_function_that_had_it() {
    let folder = tempdir().unwrap();
    let sum = |list: &Vec<i64>| list.iter().sum::<i64>();
    let fussy = move |list: &Vec<i64>| if list.len() < 2 { sum(list) } else { panic!("too long") };
    for (engine, comparison) in
        [("fast", compare(numbers, sum, fussy)), ("naive", compare(numbers, fussy, sum))]
    {
        let finding = comparison.seed(1).findings(folder.path()).run().unwrap().finding.unwrap();
        assert_eq!((finding.fault.engine, finding.fault.kind), (engine, FaultKind::Panic));
        assert!(finding.text.ends_with("\n[0, 0]\n"), "{finding}");
    }
    let broken = counting(|_| panic!("no luck"), 100, folder.path());
    assert_eq!(broken.run().unwrap().finding.unwrap().fault.engine, "generator");
}

#[test]
fn a_failure_keeps_its_panic_and_one_that_does_not_repeat_says_so() {
    let folder = tempdir().unwrap();
    let two_ways = |&number: &usize| match number {
        500_000.. => panic!("too large"),
        0 => panic!("too small"),
        _ => number,
    };
    let roll = |dice: &mut Dice<'_>| dice.roll(0..=1_000_000);
    let comparison = compare(roll, |&number| number, two_ways).seed(1).findings(folder.path());
    assert!(comparison.run().unwrap().finding.unwrap().text.ends_with("\n500000\n"));

    let (folder, has_failed) = (tempdir().unwrap(), AtomicBool::new(false));
    let wrong_once = compare(roll, |_| true, move |_| has_failed.swap(true, Relaxed));
    let report = wrong_once.seed(1).findings(folder.path()).run().unwrap();
    assert!(report.to_string().contains("does not repeat"), "{report}");
}

#[test]
fn a_shrink_that_runs_out_of_time_says_so() {
    let slow = |list: &Vec<i64>| {
        std::thread::sleep(Duration::from_millis(200));
        list.iter().filter(|&&number| number != 0).count() < 100
    };
    let long = |dice: &mut Dice<'_>| dice.list(200..=200, |dice| dice.roll(0..=999) as i64);
    let folder = tempdir().unwrap();
    let report = compare(long, |_| true, slow).seed(1).findings(folder.path()).run().unwrap();
    assert!(report.to_string().contains("may exist: it used all its time"), "{report}");
}

#[test]
fn a_panic_that_is_passed_on_with_no_place_is_still_shrunk() {
    // As with a pool of threads, only some cases show where the panic began.
    let has_panicked = AtomicBool::new(false);
    let pooled = move |list: &Vec<i64>| match list.len() {
        ..3 => true,
        _ if has_panicked.swap(true, Relaxed) => std::panic::resume_unwind(Box::new("too long")),
        _ => panic!("too long"),
    };
    let (long, folder) = (|dice: &mut Dice<'_>| vec![0; dice.roll(0..=99_999)], tempdir().unwrap());
    let report = compare(long, |_| true, pooled).seed(1).findings(folder.path()).run().unwrap();
    assert!(report.finding.unwrap().text.ends_with("\n[0, 0, 0]\n"));
}

#[test]
fn a_right_solver_with_a_global_scratch_value_passes_unless_it_is_given_threads() {
    static SCRATCH: AtomicI64 = AtomicI64::new(0);
    let through_scratch = |&number: &i64| {
        SCRATCH.store(number, Relaxed);
        std::thread::sleep(Duration::from_millis(1));
        SCRATCH.load(Relaxed)
    };
    let folder = tempdir().unwrap();
    let shared = compare(|dice| dice.any::<i64>(), |&it| it, through_scratch)
        .seed(1)
        .findings(folder.path());
    assert_eq!(briefly(shared.clone()).outcome(), Conclusion::Passed);
    let report = shared.threads(4).time(Duration::from_secs(60)).run().unwrap();
    assert!(report.to_string().contains("`.threads(1)`"), "{report}");
    assert!(saved(folder.path()).is_empty());
}

#[test]
fn answers_with_a_nan_in_the_same_place_agree_and_no_others_do() {
    let outcome = |naive: [f64; 2], fast: [f64; 2]| {
        let folder = tempdir().unwrap();
        briefly(compare(numbers, move |_| naive, move |_| fast).seed(1).findings(folder.path()))
            .outcome()
    };
    let nan = f64::NAN;
    assert_eq!(outcome([nan, 1.0], [-nan, 1.0]), Conclusion::Passed);
    assert_eq!(outcome([nan, 1.0], [nan, 2.0]), Conclusion::Failed);
    assert_eq!(outcome([nan, 1.0], [0.0, 1.0]), Conclusion::Failed);
}

#[test]
fn a_nan_neither_hides_an_elided_cell_nor_fails_equal_maps() {
    #[derive(PartialEq)]
    struct Row([f64; 3]);
    impl std::fmt::Debug for Row {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "[{}, ..., {}]", self.0[0], self.0[2])
        }
    }
    let folder = tempdir().unwrap();
    let rows = compare(numbers, |_| Row([f64::NAN, 1.0, 2.0]), |_| Row([f64::NAN, 9.0, 2.0]));
    let report = briefly(rows.seed(1).findings(folder.path()));
    assert!(report.gaps()[0].contains("leaves parts out"));
    assert!(report.to_string().contains(" not compared\n"), "{report}");
    let map =
        |list: &Vec<i64>| -> HashMap<_, _> { list.iter().map(|&key| (key, f64::NAN)).collect() };
    briefly(compare(numbers, map, map).seed(1).findings(folder.path())).assert();
}

#[test]
fn a_saved_value_is_tried_though_its_range_has_changed() {
    let folder = tempdir().unwrap();
    let within = |low: i64, high: i64| {
        let draw =
            move |dice: &mut Dice<'_>| dice.list(low as usize..=9, |dice| dice.int(low..=high));
        compare(draw, |_| false, |list| list.contains(&777)).seed(1).findings(folder.path())
    };
    for [saved, changed] in [[(1, 1_000), (0, 2_000)], [(0, 2_000), (1, 1_000)]] {
        let first = within(saved.0, saved.1).time(Duration::from_secs(60)).run().unwrap();
        let again = within(changed.0, changed.1).time(Duration::ZERO).run().unwrap();
        assert!(again.finding.unwrap().text.ends_with("\n[777]\n"));
        fs::read_dir(folder.path())
            .unwrap()
            .for_each(|it| fs::remove_file(it.unwrap().path()).unwrap());
        assert!(first.finding.unwrap().text.ends_with("\n[777]\n"));
    }
}

#[test]
fn a_folder_that_cannot_be_written_fails_no_right_solver_and_hides_no_failure() {
    // Not even root can write there.
    let folder = Path::new("/proc/findings");
    assert_eq!(briefly(counting(numbers, 100, folder)).outcome(), Conclusion::Passed);
    let finding = counting(numbers, 41, folder).run().unwrap().finding.unwrap();
    assert!(finding.file.is_none() && finding.to_string().contains("\n[42]\n"), "{finding}");
    assert!(finding.to_string().contains("could not be saved"), "{finding}");
}

#[test]
fn a_list_that_needs_hundreds_of_items_ends_at_the_least() {
    let long = |dice: &mut Dice<'_>| dice.list(0..=1_000, |dice| dice.roll(0..=999));
    let has_many = |list: &Vec<usize>| list.iter().filter(|&it| it % 2 == 1).count() >= 150;
    let folder = tempdir().unwrap();
    let comparison = compare(long, |_| false, has_many).seed(1).findings(folder.path());
    let finding = comparison.run().unwrap().finding.unwrap();
    assert!(finding.text.ends_with(&format!("\n{:?}\n", [1; 150])), "{finding}");
}
