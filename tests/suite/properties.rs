//! Seeded quickcheck properties, on the bench's own generators and shrinkers.

use gridproof::bench::Oracle;
use gridproof::bench::fuzz::{assert_round_trip, engine};
use gridproof::energy::{self, Answer, Energy, Walls};
use gridproof::klingon::game::Game;
use gridproof::klingon::{self, Klingon, Letters, Lrat, Sat};
use gridproof::puzzle::{Cell, Dice, Puzzle, Sample, Scale};
use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult, Testable};

use crate::klingon::solve;

/// Set `GRIDPROOF_SEED` to try other cases.
fn check(tests: u64, property: impl Testable) {
    let seed = std::env::var("GRIDPROOF_SEED").map_or(1, |seed| seed.parse().unwrap());
    let checker = QuickCheck::new().rng(Gen::from_size_and_seed(256, seed)).tests(tests);
    // Left to itself, quickcheck passes a property whose cases are all discarded.
    checker.max_tests(2 * tests).min_tests_passed(tests).quickcheck(property);
}

#[test]
#[should_panic(expected = "Unable to generate enough tests")]
fn a_property_whose_cases_are_all_discarded_fails() {
    check(10, TestResult::discard as fn() -> _);
}

fn bytes(g: &mut Gen) -> Vec<u8> {
    let all: Vec<u8> = (0..=255).collect();
    (0..g.size()).map(|_| *g.choose(&all).unwrap()).collect()
}

/// A sample has its tuning, and its answer if that is known.
struct Any<P: Puzzle>(Sample<P::Case>);

impl<P: Puzzle> Clone for Any<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<P: Puzzle> std::fmt::Debug for Any<P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.0.case)
    }
}

impl<P: Puzzle> Arbitrary for Any<P> {
    fn arbitrary(g: &mut Gen) -> Self {
        let scale = *g.choose(&[Scale::Small, Scale::Medium]).unwrap();
        let seed = u64::from_le_bytes(bytes(g)[..8].try_into().unwrap());
        Self(Dice::seeded(seed, |dice| P::generate(dice, scale)))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let mut sample = self.0.clone();
        Box::new(P::shrink(&sample.case).into_iter().map(move |case| {
            (sample.case, sample.expected) = (case, None);
            Self(sample.clone())
        }))
    }
}

/// quickcheck leaves out an input that it cannot shrink, so the message carries the case.
fn holds(truth: bool, case: &impl std::fmt::Display) -> TestResult {
    if truth { TestResult::passed() } else { TestResult::error(format!("fails on {case}")) }
}

fn agreement<P: Puzzle>(Any(sample): Any<P>) -> TestResult {
    // The forger is slow, and has properties of its own.
    let engines = P::engines().into_iter().filter(|engine| engine.name() != "forger");
    match Oracle::new(engines.collect()).judge(&sample) {
        Ok(false) => TestResult::discard(),
        Ok(true) => TestResult::passed(),
        Err(fault) => TestResult::error(format!("{fault} on {sample:?}")),
    }
}

fn shrinks_to_valid_cases<P: Puzzle>(Any(Sample { case, .. }): Any<P>) -> TestResult {
    let valid = |simpler: &P::Case| {
        P::parse(&simpler.to_string()).is_ok_and(|read| read[0].case == *simpler)
    };
    let simpler = P::shrink(&case);
    holds(simpler.iter().all(|s| valid(s) && *s != case && P::size(s) <= P::size(&case)), &case)
}

fn the_shared_properties_hold<P: Puzzle>(tests: u64) {
    check(tests, agreement::<P> as fn(_) -> _);
    check(100, shrinks_to_valid_cases::<P> as fn(_) -> _);
    let mut g = Gen::from_size_and_seed(256, 1);
    (0..=500).for_each(|length| assert_round_trip::<P>(&bytes(&mut g)[..length.min(256)]));
}

#[test]
fn energy_engines_agree_and_cases_shrink_and_read_back() {
    the_shared_properties_hold::<Energy>(10_000);
}

#[test]
fn the_sat_solver_agrees_with_truth_tables_and_its_models_and_proofs_hold() {
    the_shared_properties_hold::<Sat>(500);
}

#[test]
fn the_lrat_checker_stops_at_the_line_that_a_plain_reading_does() {
    the_shared_properties_hold::<Lrat>(5_000);
}

#[test]
fn walls_are_those_of_the_literal_loop_and_cases_shrink_and_read_back() {
    the_shared_properties_hold::<Walls>(2_000);
}

/// The naive solver's budget is no reason to discard a case here.
fn passes<P: Puzzle>(name: &str, Any(sample): Any<P>) -> TestResult {
    match Oracle::new(vec![engine::<P>(name)]).judge(&sample) {
        Ok(_) => TestResult::passed(),
        Err(fault) => TestResult::error(format!("{fault} on {sample:?}")),
    }
}

#[test]
fn the_energy_forger_never_fools_the_checker() {
    check(1_000, (|board| passes::<Energy>("forger", board)) as fn(_) -> _);
}

#[test]
fn the_city_forger_never_fools_the_checkers() {
    check(300, (|city| passes::<Klingon>("forger", city)) as fn(_) -> _);
}

#[test]
fn more_energy_never_hurts() {
    fn property(Any(Sample { case, .. }): Any<Energy>) -> TestResult {
        let cases =
            (case.energy()..=case.max_energy()).map(|energy| case.with_energy(energy).unwrap());
        holds(cases.map(|case| energy::fast::solve(&case) == Answer::Possible).is_sorted(), &case)
    }
    check(1000, property as fn(_) -> _);
}

#[test]
fn the_least_energy_works_and_one_less_does_not() {
    fn property(Any(Sample { case, .. }): Any<Energy>) -> TestResult {
        if case.rows() * case.cols() * case.max_energy() > 1_000_000 {
            return TestResult::discard();
        }
        let works = |energy| {
            case.with_energy(energy).map(|case| energy::naive::solve(&case).unwrap())
                == Some(Answer::Possible)
        };
        match energy::fast::least_energy(&case) {
            least if Some(least) != energy::naive::least_energy(&case) => holds(false, &case),
            Some(least) => holds(works(least) && !works(least - 1), &case),
            None => holds(!works(case.max_energy()), &case),
        }
    }
    check(2000, property as fn(_) -> _);
}

#[test]
fn city_engines_agree_and_cases_shrink_and_read_back() {
    the_shared_properties_hold::<Klingon>(600);
    the_shared_properties_hold::<Letters>(200);
}

#[test]
fn game_engines_agree() {
    check(1000, agreement::<Game> as fn(_) -> _);
}

/// The city with each cell moved and given a value.
fn rebuilt(
    case: &klingon::Case,
    (rows, cols): (usize, usize),
    moved: impl Fn(Cell) -> Cell,
    value: impl Fn(Cell, i64) -> i64,
) -> klingon::Case {
    let mut grid = vec![vec![0; cols]; rows];
    for cell in (0..rows * cols).map(|at| Cell::new(at / case.cols(), at % case.cols())) {
        grid[moved(cell).row][moved(cell).col] = value(cell, case.label(cell).parse().unwrap());
    }
    klingon::Case::new(&grid).unwrap().with_start(case.start().map(moved)).unwrap()
}

/// A case numbers its values in order of appearance, so these also rename them for the solver,
/// which new labels alone would not.
#[test]
fn turning_or_mirroring_keeps_the_length() {
    fn property(Any(Sample { case, .. }): Any<Klingon>) -> TestResult {
        let (rows, cols, same) = (case.rows(), case.cols(), |_, value| value);
        let turned = rebuilt(&case, (cols, rows), |at| Cell::new(at.col, rows - 1 - at.row), same);
        let mirrored =
            rebuilt(&case, (rows, cols), |at| Cell::new(at.row, cols - 1 - at.col), same);
        if turned == case || mirrored == case {
            return TestResult::discard();
        }
        let [length, turned, mirrored] =
            [&case, &turned, &mirrored].map(|city| solve(city).walk.len());
        holds(turned == length && mirrored == length, &case)
    }
    check(300, property as fn(_) -> _);
}

#[test]
fn a_value_of_its_own_for_one_cell_never_shortens_the_walk() {
    fn property(Any(Sample { case, .. }): Any<Klingon>, row: usize, col: usize) -> TestResult {
        let (size, cell) =
            ((case.rows(), case.cols()), Cell::new(row % case.rows(), col % case.cols()));
        let renamed =
            rebuilt(&case, size, |at| at, |at, value| if at == cell { -1 } else { value });
        if renamed.distinct_values() == case.distinct_values() {
            return TestResult::discard();
        }
        holds(solve(&renamed).walk.len() >= solve(&case).walk.len(), &case)
    }
    check(300, property as fn(_, _, _) -> _);
}

#[test]
fn a_fixed_start_never_beats_a_free_one() {
    fn property(Any(Sample { case, .. }): Any<Klingon>, row: usize, col: usize) -> TestResult {
        let from = |start| solve(&case.clone().with_start(start).unwrap()).walk;
        let (free, start) = (from(None), Cell::new(row % case.rows(), col % case.cols()));
        holds(
            from(Some(start)).len() <= free.len() && from(Some(free[0])).len() == free.len(),
            &case,
        )
    }
    check(300, property as fn(_, _, _) -> _);
}

#[test]
fn local_search_gives_legal_walks() {
    check(300, (|city| passes::<Klingon>("long-anneal", city)) as fn(_) -> _);
}
