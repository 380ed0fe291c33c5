//! Certificates for cities: true ones are accepted, and tampered ones are not.

use std::io::read_to_string;

use gridproof::bench::Oracle;
use gridproof::klingon::{
    self, Case, Certificate, Evidence, Klingon, Letters, ProofFlaw, Refutation, naive, prove,
};
use gridproof::puzzle::{Cell, Dice, Engine, Puzzle, Sample, Scale};

use crate::klingon::{example, solve, stored};

fn certificate(city: &Case) -> Certificate {
    prove(city, &solve(city).walk, &|| false).unwrap()
}

fn cells(pairs: &[(usize, usize)]) -> Vec<Cell> {
    pairs.iter().map(|&(row, col)| Cell::new(row, col)).collect()
}

/// The example `gap`, with its certificate taken apart.
struct Parts {
    city: Case,
    walk: Vec<Cell>,
    loops: Vec<Vec<Cell>>,
    lines: Vec<String>,
}

impl Parts {
    fn new() -> Self {
        let city = example("gap");
        let Certificate { walk, refutation, .. } = certificate(&city);
        let refutation = refutation.unwrap();
        let proof = read_to_string(refutation.lrat()).unwrap();
        let lines = proof.lines().map(str::to_owned).collect();
        Self { city, walk, loops: refutation.loops().to_vec(), lines }
    }

    fn check_after(tamper: impl FnOnce(&mut Self)) -> Result<Evidence, ProofFlaw> {
        let mut parts = Self::new();
        tamper(&mut parts);
        let refutation = Refutation::new(parts.loops, parts.lines.join("\n").as_bytes()).unwrap();
        Certificate::new(parts.walk, Some(refutation)).check(&parts.city)
    }

    /// The line that adds the empty clause.
    fn last_step(&mut self) -> &mut String {
        self.lines.iter_mut().find(|line| line.split(' ').nth(1) == Some("0")).unwrap()
    }
}

#[test]
fn the_documented_cities_are_certified() {
    let [classic, gap] = ["classic", "gap"].map(example);
    let from_corner = classic.clone().with_start(Some(Cell::new(0, 0))).unwrap();
    for (city, length) in [(classic, 20), (gap, 7), (from_corner, 17)] {
        let certificate = certificate(&city);
        let evidence = if length == city.distinct_values() {
            Evidence::EveryValue
        } else {
            Evidence::Refutation
        };
        assert_eq!((certificate.walk.len(), certificate.check(&city).unwrap()), (length, evidence));
    }
}

#[test]
fn every_stored_city_is_certified_at_its_stored_length() {
    let cornered = |(city, length)| (Letters::new(city).as_ref().clone(), length);
    let mut cities = [stored("klingon/small", "ans"), stored("klingon/hard", "ans")].concat();
    cities.extend(stored("letters", "ans").into_iter().map(cornered));
    assert_eq!(cities.len(), 23);
    for (city, length) in cities {
        let certificate = certificate(&city);
        assert_eq!(certificate.check(&city).map(|_| certificate.walk.len()).unwrap(), length);
    }
}

#[test]
fn a_longest_walk_is_certified_and_one_cell_less_is_not() {
    let mut refuted = 0;
    for seed in 0..600 {
        let scale = if seed % 10 == 0 { Scale::Medium } else { Scale::Small };
        let city = Dice::seeded(seed, |dice| Klingon::generate(dice, scale)).case;
        if city.distinct_values() > 100 && city.rows().min(city.cols()) > 1 {
            // A grown city's proof takes seconds.
            continue;
        }
        let Some(census) = Klingon::naive(&city).and_then(|_| naive::solve(&city)) else {
            continue;
        };
        let evidence = prove(&city, &census.longest, &|| false).unwrap().check(&city).unwrap();
        refuted += usize::from(evidence == Evidence::Refutation);
        if let [shorter @ .., _, _] = &census.longest[..] {
            let shorter = &census.longest[..shorter.len() + 1];
            let Err(ProofFlaw::Longer(walk)) = prove(&city, shorter, &|| false) else {
                panic!("{city}")
            };
            assert_eq!(
                (klingon::check_walk(&city, &walk), walk.len()),
                (Ok(()), shorter.len() + 1)
            );
            let bare = Certificate::new(shorter.to_vec(), None).check(&city);
            assert!(matches!(bare, Err(ProofFlaw::NoEvidence(_))), "{city}");
        }
    }
    assert!(refuted > 50, "{refuted}");
}

#[test]
fn colours_settle_a_chessboard_that_starts_on_its_rarer_colour() {
    let rows: Vec<Vec<i64>> = (0..15).map(|row| (15 * row..15 * (row + 1)).collect()).collect();
    let city = Case::new(&rows).unwrap().with_start(Some(Cell::new(0, 1))).unwrap();
    let certificate = certificate(&city);
    assert_eq!(
        (certificate.walk.len(), certificate.check(&city).unwrap()),
        (224, Evidence::Colours)
    );
    assert!(certificate.check(&city.with_start(None).unwrap()).is_err());
}

#[test]
fn colours_settle_a_row_with_one_value_on_every_other_cell() {
    let city = Case::new(&[[1, 0, 2, 0, 3]]).unwrap();
    assert_eq!(certificate(&city).check(&city).unwrap(), Evidence::Colours);
}

#[test]
fn a_loop_too_long_to_be_listed_is_found_and_forbidden() {
    // A ring of ten values and, walled off by zeros, a line of four. Together they would be 14.
    let city = Case::new(&[
        [1, 2, 3, 4, 0, 0, 11, 12],
        [10, 0, 0, 5, 0, 0, 14, 13],
        [9, 8, 7, 6, 0, 0, 0, 0],
    ]);
    let city = city.unwrap();
    let certificate = certificate(&city);
    assert_eq!(certificate.walk.len(), naive::solve(&city).unwrap().longest.len());
    assert_eq!(certificate.check(&city).unwrap(), Evidence::Refutation);
    assert!(certificate.refutation.unwrap().loops().iter().any(|cells| cells.len() >= 10));
}

#[test]
fn a_proof_is_for_its_own_walk_and_city_alone() {
    assert_eq!(Parts::check_after(|_| ()).unwrap(), Evidence::Refutation);
    assert!(matches!(Parts::check_after(|parts| _ = parts.walk.pop()), Err(ProofFlaw::Step(..))));
    assert!(matches!(Parts::check_after(|parts| parts.walk.swap(0, 3)), Err(ProofFlaw::Walk(_))));
    let all_distinct = |parts: &mut Parts| {
        parts.city =
            Case::new(&[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15]]).unwrap();
    };
    assert!(matches!(Parts::check_after(all_distinct), Err(ProofFlaw::Step(..))));
}

#[test]
fn a_tampered_proof_is_rejected_for_what_is_wrong_with_it() {
    let why = |tamper: &dyn Fn(&mut Parts)| Parts::check_after(tamper).unwrap_err().to_string();
    assert!(why(&|parts| parts.lines.clear()).contains("no contradiction"));
    assert!(why(&|parts| *parts.last_step() = "9 d 0".into()).contains("no contradiction"));
    for (line, flaw) in [
        ("9999 0 0", "end in no conflict"),
        ("9999 1 0 0", "end in no conflict"),
        ("9999 0 1 0", "forces nothing"),
        ("9999 0 9998 0", "no live clause"),
        ("9999 0 -1 0", "does not belong"),
        ("9999 -2147483648 0 1 0", "the formula lacks"),
        ("9999 0 1", "ends too soon"),
        ("", "ends too soon"),
    ] {
        let why = why(&|parts| parts.lines.insert(0, line.into()));
        assert!(why.starts_with("line 1 ") && why.contains(flaw), "{line}: {why}");
    }
    let delete_all: String = (1..2_000).map(|number| format!(" {number}")).collect();
    assert!(
        why(&|parts| parts.lines.insert(0, format!("9 d{delete_all} 0")))
            .contains("no live clause")
    );
}

#[test]
fn no_step_of_a_proof_is_taken_without_its_conflict() {
    let steps = Parts::new().lines.into_iter().enumerate().filter(|(_, line)| !line.contains('d'));
    let mut tried = 0;
    for (index, line) in steps.step_by(5) {
        let words: Vec<&str> = line.split(' ').collect();
        let without_last_hint = format!("{} 0", words[..words.len() - 2].join(" "));
        let result = Parts::check_after(|parts| parts.lines[index] = without_last_hint);
        assert!(matches!(result, Err(ProofFlaw::Step(at, _)) if at == index as u64 + 1), "{line}");
        tried += 1;
    }
    assert!(tried > 10, "{tried}");
}

#[test]
fn what_a_prover_wants_forbidden_must_be_a_loop() {
    for no_loop in [
        &[][..],
        &[(0, 0), (0, 1)],
        &[(0, 0), (0, 1), (0, 0), (0, 1)],
        &[(0, 0), (0, 1), (0, 2), (0, 3)],
        &[(0, 0), (0, 1), (1, 0), (1, 1)],
        &[(0, 3), (0, 4), (1, 4), (1, 3)],
    ] {
        let result = Parts::check_after(|parts| parts.loops.push(cells(no_loop)));
        assert!(matches!(result, Err(ProofFlaw::NoLoop(_))), "{no_loop:?}");
    }
}

#[test]
fn a_stop_or_too_large_a_formula_is_no_certificate() {
    let city = klingon::random(2, 12, 12, 50).unwrap();
    let certificate = certificate(&city);
    assert!(matches!(prove(&city, &certificate.walk, &|| true), Err(ProofFlaw::Stopped)));
    assert!(matches!(certificate.check_until(&city, &|| true), Err(ProofFlaw::Stopped)));
    let large = klingon::random(1, 60, 60, 9_000).unwrap();
    assert!(matches!(prove(&large, &cells(&[(0, 0)]), &|| false), Err(ProofFlaw::TooLarge)));
}

#[test]
fn a_written_formula_is_as_its_comments_say() {
    let city = Case::new(&[[1, 2, 3]]).unwrap();
    let [for_three, for_four] = [2, 3].map(|length| {
        let (walk, mut text) = (cells(&[(0, 0), (0, 1), (0, 2)][..length]), Vec::new());
        Certificate::new(walk, None).write_formula(&city, &mut text).unwrap();
        String::from_utf8(text).unwrap()
    });
    assert!(!for_three.contains("There is none") && for_four.contains("There is none"));
    // A step to the right from the first cell, and none down, implies that the cell is used.
    assert!(for_three.contains("\n-3 1 0\n") && !for_three.contains("\n-4 1 0\n"), "{for_three}");
}

#[test]
fn a_formula_may_have_a_million_counters_and_no_more() {
    // 2,000 values, of which a walk one longer than these would leave out 500 or 501.
    let rows: Vec<Vec<i64>> = (0..10).map(|row| (200 * row..200 * (row + 1)).collect()).collect();
    let city = Case::new(&rows).unwrap();
    let snake =
        |at: usize| Cell::new(at / 200, if at % 400 < 200 { at % 200 } else { 199 - at % 200 });
    let is_too_large = |length: usize| {
        let certificate = Certificate::new((0..length).map(snake).collect(), None);
        matches!(certificate.write_formula(&city, &mut [0; 1][..]), Err(ProofFlaw::TooLarge))
    };
    assert_eq!([1499, 1498].map(is_too_large), [false, true]);
}

#[test]
fn certificates_judge_generated_cities_that_naive_cannot_reach() {
    // One engine alone has nothing else to be compared with.
    let oracle = Oracle::new(Klingon::engines()[..1].to_vec());
    let samples =
        (0..400).map(|seed| Dice::seeded(seed, |dice| Klingon::generate(dice, Scale::Large)));
    let unknown =
        |sample: &Sample<Case>| sample.expected.is_none() && Klingon::naive(&sample.case).is_none();
    let certified = samples.filter(unknown).filter(|sample| oracle.judge(sample).unwrap());
    let refuted = certified
        .filter(|it| crate::klingon::solve(&it.case).walk.len() < it.case.distinct_values());
    assert!(refuted.take(3).count() == 3);
}

#[test]
fn a_certificate_catches_an_unsound_bound_where_naive_cannot() {
    // As an unsound prune or clause would, it gives a legal walk and rules out a longer one that exists.
    let unsound = Engine::<Klingon>::new("unsound", |city| {
        let mut solution = solve(city);
        solution.walk.pop();
        solution.upper_bound -= 1;
        Some(solution.into())
    });
    for city in [klingon::random(3, 9, 9, 70).unwrap(), klingon::random(1, 8, 8, 45).unwrap()] {
        assert!(Klingon::naive(&city).is_none());
        let fault = Oracle::new(vec![unsound.clone()]).judge(&Sample::new("", city)).unwrap_err();
        assert!(fault.message.contains("there is a walk of"), "{fault}");
    }
}
