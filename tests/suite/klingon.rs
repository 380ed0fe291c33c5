//! The documented facts, the stored cities, and what the solver's options promise.

use std::fs;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use gridproof::bench::Oracle;
use gridproof::klingon::fast::{self, Options, Solution};
use gridproof::klingon::{
    self, Case, CaseError, Flaw, Header, Klingon, Letters, check_walk, naive,
};
use gridproof::puzzle::{Cell, Depth, Dice, Puzzle, Sample, Scale};

pub fn example(name: &str) -> Case {
    Klingon::examples().into_iter().find(|example| example.label == name).unwrap().case
}

pub fn solve(case: &Case) -> Solution {
    let solution = fast::solve(case, Options::default());
    assert_eq!(check_walk(case, &solution.walk), Ok(()));
    assert!(solution.is_optimal());
    solution
}

/// The cases of a folder under `benches/cases/`, each with the first number in the file beside it.
pub fn stored(folder: &str, extension: &str) -> Vec<(Case, usize)> {
    let files = fs::read_dir(format!("{}/benches/cases/{folder}", env!("CARGO_MANIFEST_DIR")));
    let paths = files.unwrap().map(|file| file.unwrap().path());
    let read = |path: std::path::PathBuf| {
        let case = klingon::parse(&fs::read_to_string(&path).unwrap(), Header::Detect).unwrap();
        let beside = fs::read_to_string(path.with_extension(extension)).unwrap();
        (case, beside.split_whitespace().next().unwrap().parse().unwrap())
    };
    paths.filter(|path| path.extension().unwrap() == "in").map(read).collect()
}

/// No engine proves this one in any time that a test could wait.
fn hopeless() -> Case {
    klingon::random(1, 40, 40, 400).unwrap()
}

#[test]
fn the_classic_city_has_its_documented_figures() {
    let city = example("classic");
    let census = naive::solve(&city).unwrap();
    assert_eq!((census.longest.len(), census.walks), (20, 116_234));
    let walk = solve(&city).walk;
    let mut ends = [walk[0], walk[19]];
    ends.sort();
    assert_eq!((walk.len(), ends), (20, [Cell::new(4, 4), Cell::new(7, 4)]));
    let cornered = city.with_start(Some(Cell::new(0, 0))).unwrap();
    assert_eq!(solve(&cornered).walk.len(), 17);
    assert_eq!(naive::solve(&cornered).unwrap().longest.len(), 17);
}

#[test]
fn of_equally_long_walks_naive_gives_the_one_that_the_first_release_did() {
    let census = naive::solve(&Case::new(&[[1, 2]]).unwrap()).unwrap();
    assert_eq!(census.longest, [Cell::new(0, 1), Cell::new(0, 0)]);
}

#[test]
fn the_small_cities_and_the_letters_are_proven_at_their_stored_lengths() {
    let cornered = |(city, length)| (Letters::new(city).as_ref().clone(), length);
    let mut cases = stored("klingon/small", "ans");
    cases.extend(stored("letters", "ans").into_iter().map(cornered));
    assert_eq!(cases.len(), 13);
    cases.iter().for_each(|(case, length)| assert_eq!(solve(case).walk.len(), *length, "{case}"));
}

#[test]
fn the_hard_cities_are_proven_at_their_stored_lengths() {
    let cases = stored("klingon/hard", "ans");
    assert_eq!(cases.len(), 10);
    cases.iter().for_each(|(case, length)| assert_eq!(solve(case).walk.len(), *length, "{case}"));
}

/// The portfolio has a counted budget on the bench, so this is no matter of timing.
fn assert_proven_within_budget(city: Case, length: usize) {
    let sample = Sample::new("", city).expecting(length);
    let is_compared = Oracle::new(Klingon::engines()[..1].to_vec()).judge(&sample).unwrap();
    assert!(is_compared, "{}", sample.case);
}

fn square(side: usize, value: impl Fn(usize, usize) -> usize) -> Case {
    let row = |row| (0..side).map(|col| value(row, col) as i64).collect::<Vec<_>>();
    Case::new(&(0..side).map(row).collect::<Vec<_>>()).unwrap()
}

#[test]
fn cities_of_rooms_are_proven_by_their_largest_room_or_pair() {
    // Rooms of 6×6 distinct values. A walk can stand on one cell of the wall, or cross it if it is thin.
    for (thickness, length) in [(2, 37), (1, 73)] {
        let is_wall = |line| line % (6 + thickness) >= 6;
        let value = |row, col| if is_wall(row) || is_wall(col) { 0 } else { 1 + 100 * row + col };
        assert_proven_within_budget(square(60, value), length);
    }
}

#[test]
fn rare_values_that_lie_far_apart_are_proven_not_to_share_a_walk() {
    // The 40 common values stand in a row beside one rare one. There are too many walks to try.
    let random = klingon::random(1, 200, 200, 40).unwrap();
    let value = |row, col| match (row, col) {
        (20, 0) | (150, 150) => 100 + row,
        (20, ..=40) => col,
        _ => random.label(Cell::new(row, col)).parse().unwrap(),
    };
    assert_proven_within_budget(square(200, value), 41);
}

#[test]
fn the_stored_maze_and_strips_are_proven_at_their_stored_lengths() {
    for (city, length) in stored("klingon/cliffs", "ans") {
        let solution = solve(&city);
        assert_eq!((solution.walk.len(), solution.upper_bound), (length, length), "{city}");
    }
}

#[test]
fn one_thread_repeats_exactly_and_reports_each_gain_in_order() {
    let run = || {
        let reports = Mutex::new(Vec::new());
        let report = |best: &Solution| reports.lock().unwrap().push(best.clone());
        let mut options = Options::default();
        options.on_progress = Some(&report);
        let solution = fast::solve(&klingon::random(3, 9, 9, 70).unwrap(), options);
        (solution, reports.into_inner().unwrap())
    };
    let (solution, reports) = run();
    assert_eq!(reports.last(), Some(&solution));
    assert!(reports.is_sorted_by(|a, b| {
        a != b && a.walk.len() <= b.walk.len() && a.upper_bound >= b.upper_bound
    }));
    assert_eq!(run(), (solution, reports));
}

#[test]
fn a_time_limit_or_a_cancel_gives_a_legal_walk_and_no_proof() {
    let (city, cancel) = (hopeless(), AtomicBool::new(false));
    let stop = |best: &Solution| cancel.store(best.walk.len() > 250, Ordering::Relaxed);
    let (mut timed, mut cancelled) = (Options::default(), Options::default());
    timed.time_limit = Some(Duration::from_millis(20));
    (cancelled.cancel, cancelled.threads) = (Some(&cancel), 2);
    cancelled.on_progress = Some(&stop);
    for options in [timed, cancelled] {
        let solution = fast::solve(&city, options);
        assert_eq!(check_walk(&city, &solution.walk), Ok(()));
        assert!(!solution.is_optimal());
    }
}

#[test]
fn a_panic_on_one_thread_ends_the_search_with_its_message() {
    let caller = std::thread::current().id();
    let fail = |_: &Solution| assert!(std::thread::current().id() == caller, "on a helper");
    let mut options = Options::default();
    options.on_progress = Some(&fail);
    options.threads = 8;
    let search = std::panic::AssertUnwindSafe(|| fast::solve(&hopeless(), options));
    assert_eq!(std::panic::catch_unwind(search).unwrap_err().downcast_ref(), Some(&"on a helper"));
}

#[test]
fn the_largest_city_of_distinct_values_is_walked_whole_on_a_small_stack() {
    let length = || solve(&square(200, |row, col| 200 * row + col)).walk.len();
    let thread = std::thread::Builder::new().stack_size(96 << 10).spawn(length);
    assert_eq!(thread.unwrap().join().unwrap(), 40_000);
}

#[test]
fn the_checker_names_each_kind_of_flaw() {
    let city = Case::new(&[[1, 2, 1], [3, 4, 5]]).unwrap();
    let check = |city: &Case, walk: &[(usize, usize)]| {
        check_walk(city, &walk.iter().map(|&(row, col)| Cell::new(row, col)).collect::<Vec<_>>())
    };
    assert_eq!(check(&city, &[(0, 0), (1, 0), (1, 1), (1, 2)]), Ok(()));
    assert_eq!(check(&city, &[]), Err(Flaw::Empty));
    assert_eq!(check(&city, &[(1, 0), (2, 0)]), Err(Flaw::Outside(Cell::new(2, 0))));
    assert_eq!(check(&city, &[(0, 3)]), Err(Flaw::Outside(Cell::new(0, 3))));
    for far in [(1, 0), (0, 1), (1, 2)] {
        assert!(matches!(check(&city, &[(1, 0), far]), Err(Flaw::Step(..))));
    }
    let repeat = Flaw::Repeat(Cell::new(0, 2), "1".into());
    assert_eq!(check(&city, &[(0, 0), (0, 1), (0, 2)]), Err(repeat));
    let fixed = city.with_start(Some(Cell::new(1, 1))).unwrap();
    assert_eq!(check(&fixed, &[(0, 1), (1, 1)]), Err(Flaw::Start(Cell::new(1, 1))));
}

#[test]
fn a_city_that_exists_is_valid() {
    assert_eq!(Case::new(&[vec![1, 2], vec![3]]), Err(CaseError::Ragged(1)));
    assert_eq!(Case::new(&[[0; 201]]), Err(CaseError::Size(1, 201)));
    assert_eq!(Case::new(&[[0; 0]]), Err(CaseError::Size(1, 0)));
    let outside = example("gap").with_start(Some(Cell::new(0, 4))).unwrap_err();
    assert_eq!(outside.to_string(), "the start is (0,4), but must be from (0,0) to (3,3)");
}

#[test]
fn constructed_optima_match_naive_and_some_leave_values_out() {
    let mut with_gap = 0;
    for seed in 0..3000 {
        let sample = Dice::seeded(seed, |dice| Klingon::generate(dice, Scale::Small));
        if let Some(expected) = sample.expected {
            let length = naive::solve(&sample.case).unwrap().longest.len();
            assert_eq!(length.to_string(), expected, "{}", sample.case);
            with_gap += usize::from(length < sample.case.distinct_values());
        }
    }
    assert!(with_gap > 50, "{with_gap}");
}

#[test]
fn the_exhaustive_stage_has_every_city_once() {
    // The Bell numbers count the ways to give values to 1, 2, … cells, and each has these shapes.
    let (bell, shapes) = ([1, 2, 5, 15, 52, 203], [1, 2, 2, 3, 2, 4]);
    let count = |cells: usize| bell[cells - 1] * shapes[cells - 1];
    let letters: std::collections::HashSet<_> =
        Letters::exhaustive(Depth::Quick).map(|city| city.to_string()).collect();
    assert_eq!(letters.len(), (1..=6).map(count).sum::<usize>());
    let with_starts: usize = (1..=4).map(|cells| count(cells) * cells).sum();
    assert_eq!(Klingon::exhaustive(Depth::Quick).count(), letters.len() + with_starts);
}

#[test]
fn options_show_their_settings() {
    assert!(format!("{:?}", Options::default()).contains("time_limit: None, threads: 0"));
}

#[test]
fn a_budget_of_exactly_the_count_of_walks_is_enough() {
    let city = Case::new(&[[1, 2]]).unwrap();
    assert_eq!([3, 4].map(|budget| naive::solve_within(&city, budget).is_some()), [false, true]);
}
