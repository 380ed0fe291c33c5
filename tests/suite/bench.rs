//! The bench itself: failures get through, are shrunk, saved and replayed.

use std::fs;
use std::time::Duration;

use gridproof::bench::fuzz::Input;
use gridproof::bench::{Campaign, Finding, Oracle, Outcome, Report};
use gridproof::energy::{Energy, fast};
use gridproof::klingon::{Klingon, Letters};
use gridproof::puzzle::{Dice, Engine, Puzzle, Sample, Scale};

use crate::energy::{case, example};

/// Right, but for the cases that `breaks` picks, where it panics.
fn fragile(breaks: fn(&gridproof::energy::Case) -> bool) -> Oracle<Energy> {
    let fragile = Engine::<Energy>::new("fragile", move |case| {
        assert!(!breaks(case), "out of bounds");
        Energy::naive(case)
    });
    Oracle::new(vec![fragile])
}

fn replay<P: Puzzle>(folder: &std::path::Path, oracle: &Oracle<P>) -> Report {
    let mut campaign = Campaign::new(1, Duration::ZERO);
    campaign.regressions.push(folder.to_owned());
    campaign.run_with(oracle, &|| ()).unwrap()
}

fn passes_every_stage<P: Puzzle>(large_cases: u64) {
    let oracle = Oracle::<P>::default();
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/regressions");
    let report = replay(&folder, &oracle);
    assert!(report.finding.is_none(), "{}", report.finding.unwrap().text);
    for stage in &report.stages[..3] {
        assert!(stage.compared > 0 || stage.name == "regressions", "{stage:?}");
        assert_eq!(stage.over_budget, 0, "{stage:?}");
    }
    let is_compared = |&seed: &u64| {
        let sample = Dice::seeded(seed, |dice| P::generate(dice, Scale::Large));
        let outcome =
            oracle.judge(&sample).unwrap_or_else(|fault| panic!("{fault} on\n{}", sample.case));
        outcome != Outcome::OverBudget
    };
    assert!((0..large_cases).filter(is_compared).count() as u64 >= large_cases * 4 / 5);
}

#[test]
fn energy_passes_the_examples_regressions_exhaustive_and_large_stages() {
    passes_every_stage::<Energy>(30);
}

#[test]
fn cities_pass_the_examples_regressions_exhaustive_and_large_stages() {
    passes_every_stage::<Klingon>(30);
    passes_every_stage::<Letters>(20);
}

#[test]
fn a_panic_is_shrunk_saved_and_replayed() {
    let oracle = fragile(|case| case.cols() > 64 && fast::least_energy(case).is_some());
    let finding =
        Campaign::new(1, Duration::ZERO).run_with(&oracle, &|| ()).unwrap().finding.unwrap();
    assert!(finding.fault.message.starts_with("panicked at tests/suite/bench.rs"), "{finding:?}");
    assert_eq!((finding.original_size, finding.size), (4_000_000, 65));

    let folder = tempfile::tempdir().unwrap();
    let path = finding.save(folder.path()).unwrap();
    assert_eq!(finding.save(folder.path()).unwrap(), path);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    let report = replay(folder.path(), &fragile(|case| case.cols() == 65));
    assert_eq!(report.stages.last().unwrap().name, "regressions");
    assert_eq!(report.finding.unwrap().size, 65);

    fs::write(&path, "edited").unwrap();
    assert!(finding.save(folder.path()).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "edited");
}

#[test]
fn a_known_answer_is_checked_and_stays_with_its_case() {
    let (oracle, sample) =
        (Oracle::<Energy>::default(), Sample::new("", example("0")).expecting("Impossible"));
    let finding = Finding::shrink(&oracle, sample.clone(), oracle.judge(&sample).unwrap_err());
    assert_eq!(
        finding.fault.to_string(),
        "naive: answers Possible, but the known answer gives Impossible"
    );
    let folder = tempfile::tempdir().unwrap();
    finding.save(folder.path()).unwrap();
    assert_eq!(replay(folder.path(), &oracle).finding.unwrap().text, finding.text);
}

#[test]
fn a_spent_budget_is_no_pass() {
    let small = Sample::new("", example("0"));
    let idle = Oracle::new(vec![Engine::<Energy>::new("idle", |_| None)]);
    assert_eq!(idle.judge(&small), Ok(Outcome::OverBudget));
    let alone = Oracle::new(Energy::engines()[..1].to_vec());
    let past_naive = Sample::new("", case("500, 500, {0,0,0,0,0}, 0, 0, 1, 1, 1"));
    assert_eq!(alone.judge(&past_naive), Ok(Outcome::OverBudget));
}

#[test]
fn a_broken_regression_file_is_an_error_and_not_a_skip() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("energy-cut.txt"), "2, 2").unwrap();
    let mut campaign = Campaign::new(1, Duration::ZERO);
    campaign.regressions.push(folder.path().to_owned());
    assert!(campaign.run::<Energy>().unwrap_err().to_string().contains("energy-cut.txt"));
}

#[test]
fn a_fuzz_failure_prints_text_that_reads_back() {
    let input = Input::<Energy>::decode(b"any bytes give a case");
    let panic = std::panic::catch_unwind(|| input.assert(|_| Err("on purpose"))).unwrap_err();
    assert_eq!(case(panic.downcast_ref::<String>().unwrap()), input.0.case);
    assert_eq!(case(&format!("{input:?}")), input.0.case);
}

/// The planted bugs that only large cases show are left to `check --strength`.
fn small_and_medium_cases_catch<P: Puzzle>() -> usize {
    let scale = |seed: u64| if seed % 4 == 3 { Scale::Medium } else { Scale::Small };
    let is_caught = |bug: &Engine<P>| {
        let oracle = Oracle::new(vec![bug.clone()]);
        let sample = |seed| Dice::seeded(seed, |dice| P::generate(dice, scale(seed)));
        (0..20_000).any(|seed| oracle.judge(&sample(seed)).is_err())
    };
    P::planted().into_iter().filter(is_caught).count()
}

#[test]
fn generated_cases_catch_the_planted_bugs() {
    assert_eq!(small_and_medium_cases_catch::<Energy>(), Energy::planted().len() - 2);
    assert_eq!(small_and_medium_cases_catch::<Klingon>(), Klingon::planted().len());
    assert_eq!(small_and_medium_cases_catch::<Letters>(), Letters::planted().len());
}

#[test]
fn every_energy_vector_level_is_an_engine() {
    let names: Vec<_> = Energy::engines().iter().map(Engine::name).collect();
    assert!(names.contains(&"portable") && names.len() >= 5, "{names:?}");
}
