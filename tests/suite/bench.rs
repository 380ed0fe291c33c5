//! The bench itself: failures get through, are shrunk, saved and replayed.

use std::fs;
use std::time::Duration;

use gridproof::bench::fuzz::{Examination, Input};
use gridproof::bench::{Campaign, FaultKind, Finding, Oracle, Report};
use gridproof::energy::{Energy, fast};
use gridproof::klingon::game::Game;
use gridproof::klingon::{self, Klingon, Letters};
use gridproof::puzzle::{Dice, Engine, Puzzle, Sample, Scale};
use gridproof::targets::{TARGETS, Target};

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

fn finding_on<P: Puzzle>(text: &str, oracle: &Oracle<P>) -> Finding {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(format!("{}-mine.txt", P::NAME)), text).unwrap();
    replay(folder.path(), oracle).finding.unwrap()
}

fn passes_every_stage<P: Puzzle>(large_cases: u64) {
    let oracle = Oracle::<P>::default();
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/regressions");
    let report = replay(&folder, &oracle);
    report.assert();
    for stage in &report.stages[..3] {
        let has_none = stage.name == "examples" && P::NAME == "game";
        assert!(stage.compared > 0 || has_none, "{stage:?}");
        assert_eq!(stage.over_budget, 0, "{stage:?}");
    }
    // An engine that cannot finish even these would otherwise never be compared.
    assert_eq!((report.stages[2].name, report.stages[2].partly_compared), ("exhaustive", 0));
    let is_compared = |&seed: &u64| {
        let sample = Dice::seeded(seed, |dice| P::generate(dice, Scale::Large));
        oracle.judge(&sample).unwrap_or_else(|fault| panic!("{fault} on\n{}", sample.case))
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
fn the_game_passes_the_regressions_and_exhaustive_stages() {
    passes_every_stage::<Game>(0);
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
fn a_large_failure_shrinks_though_the_wrong_engine_speaks_first() {
    // Neither has evidence, and on the first city only their disagreement shows anything.
    let [right, short] = [("right", 0), ("short", 1)].map(|(name, lost)| {
        Engine::<Klingon>::new(name, move |city| {
            let cells = city.rows() * city.cols() - if city.cols() > 2 { lost } else { 0 };
            Klingon::naive(&klingon::Case::new(&[Vec::from_iter(0..cells as i64)]).ok()?)
                .filter(|_| city.distinct_values() == city.rows() * city.cols())
        })
    });
    let rows: Vec<Vec<i64>> = (0..12).map(|row| (12 * row..12 * row + 12).collect()).collect();
    let (oracle, sample) =
        (Oracle::new(vec![short, right]), Sample::new("", klingon::Case::new(&rows).unwrap()));
    assert_eq!(oracle.judge(&sample).unwrap_err().engine, "right");
    let finding = finding_on(&sample.case.to_string(), &oracle);
    assert_eq!(finding.original_size, 144);
    assert_eq!((finding.fault.engine, finding.size), ("short", 3));
}

#[test]
fn a_known_answer_is_checked_and_stays_with_its_case() {
    let oracle = Oracle::new(Energy::engines()[..1].to_vec());
    let finding = finding_on(&format!("# expected: Impossible\n{}", example("0")), &oracle);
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
    assert_eq!(idle.judge(&small), Ok(false));
    let alone = Oracle::new(Energy::engines()[..1].to_vec());
    let past_naive = Sample::new("", case("500, 500, {0,0,0,0,0}, 0, 0, 1, 1, 1"));
    assert_eq!(alone.judge(&past_naive), Ok(true));
    let past_proof = Energy::parse("5000, 5000, {0,0,0,0,0}, 0, 0, 1, 1, 1").unwrap();
    assert_eq!(alone.judge(&past_proof[0]), Ok(false));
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
    let mut tuned = 0;
    for byte in 0..8 {
        let input = Input::<Energy>::decode(&[2 * byte; 32]);
        let fails = |board: &mut Examination<'_, Energy>| {
            board.ask(&Engine::new("broken", |_| panic!("on purpose"))).map(drop)
        };
        let panic = std::panic::catch_unwind(|| input.assert(fails)).unwrap_err();
        let text = panic.downcast_ref::<String>().unwrap();
        assert_eq!(case(text), input.sample.case);
        assert_eq!(case(&format!("{input:?}")), input.sample.case);
        assert!(text.contains(&format!("{input:?}")), "{text}");
        tuned += usize::from(text.contains("\n# tuning: "));
    }
    assert!(tuned > 0);
}

#[test]
fn a_fuzz_target_that_hangs_aborts_with_its_engine_and_case() {
    let input = Input::<Energy>::decode(b"any bytes give a case");
    if std::env::var_os("GRIDPROOF_HANG").is_some() {
        input.assert(|board| board.ask(&Engine::new("stuck", |_| crate::toy::hang())).map(drop));
    }
    let mut this_test = std::process::Command::new(std::env::current_exe().unwrap());
    this_test.arg("a_fuzz_target_that_hangs").env("GRIDPROOF_HANG", "1");
    let folder = tempfile::tempdir().unwrap();
    let output = this_test.env("GRIDPROOF_PATIENCE", "1").current_dir(&folder).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success() && said.contains("# finding: stuck: gives no answer within 1 s\n")
    );
    assert!(said.contains(&format!("{input:?}")), "{said}");
}

/// The names of the planted bugs that no small or medium case catches.
fn survivors<P: Puzzle>() -> Vec<&'static str> {
    let scale = |seed: u64| if seed % 4 == 3 { Scale::Medium } else { Scale::Small };
    let is_caught = |bug: &Engine<P>| {
        let oracle = Oracle::new(vec![bug.clone()]);
        let sample = |seed| Dice::seeded(seed, |dice| P::generate(dice, scale(seed)));
        (0..20_000).any(|seed| {
            oracle.judge(&sample(seed)).is_err_and(|fault| fault.kind == FaultKind::Wrong)
        })
    };
    assert!(!P::planted().is_empty());
    P::planted().iter().filter(|bug| !is_caught(bug)).map(Engine::name).collect()
}

#[test]
fn generated_cases_catch_the_planted_bugs() {
    // These two need a large board, and are left to `check --strength`.
    assert_eq!(survivors::<Energy>(), ["array-one-line-short", "cell-index-in-16-bits"]);
    assert_eq!(
        [survivors::<Klingon>(), survivors::<Letters>(), survivors::<Game>()].concat(),
        [""; 0]
    );
}

fn controls_pass<P: Puzzle>() {
    let campaign = Campaign::new(1, Duration::from_millis(600));
    let oracle = Oracle::new([&P::engines()[..1], &P::controls()].concat());
    assert!(!P::controls().is_empty());
    campaign.run_with(&oracle, &|| ()).unwrap().assert();
}

#[test]
fn the_planted_solvers_are_right_with_no_mistake_switched_on() {
    controls_pass::<Energy>();
    controls_pass::<Klingon>();
    controls_pass::<Letters>();
    controls_pass::<Game>();
}

#[test]
fn generated_boards_hang_on_one_jump_of_each_telling_length_and_direction() {
    let mut needed = std::collections::HashSet::new();
    for seed in 0..10_000 {
        let sample = Dice::seeded(seed, |dice| Energy::generate(dice, Scale::Medium));
        let (start, target) = (sample.case.start(), sample.case.target());
        // With no stone between them, one jump is the only route.
        if sample.label == "one-jump" && sample.case.patches().len() == 1 {
            let by = |from: usize, to: usize| to as i64 - from as i64;
            needed.insert((by(start.row, target.row), by(start.col, target.col)));
        }
    }
    for length in [31, 32, 33, 63, 64, 65, 127, 128, 129] {
        for jump in [(0, length), (0, -length), (length, 0), (-length, 0)] {
            assert!(needed.contains(&jump), "{jump:?}");
        }
    }
}

#[test]
fn a_search_that_begins_at_another_engines_bound_is_still_a_witness() {
    let three = |_: &_| Klingon::naive(&Klingon::parse("1 2 3").unwrap()[0].case);
    let mut engines = vec![Engine::<Klingon>::new("too-low", three)];
    engines.extend(Klingon::engines().into_iter().filter(|engine| engine.name() == "plain"));
    let oracle = Oracle::new(engines);
    let samples = (0..).map(|seed| Dice::seeded(seed, |it| Klingon::generate(it, Scale::Large)));
    let unknown = samples.filter(|it| it.expected.is_none() && Klingon::naive(&it.case).is_none());
    let caught = unknown.take(30).filter(|sample| oracle.judge(sample).is_err()).count();
    // A search that is cancelled at once finds no walk.
    assert!(caught >= 27, "{caught}");
}

#[test]
fn what_an_unfinished_search_claims_must_fit_the_known_answer() {
    let city = klingon::random(1, 20, 20, 200).unwrap();
    let oracle = Oracle::new(Klingon::engines()[..1].to_vec());
    assert_eq!(oracle.judge(&Sample::new("", city.clone())), Ok(false));
    // One is shorter than any walk that it finds, and the other longer than its bound.
    for known in [5, 201] {
        let fault = oracle.judge(&Sample::new("", city.clone()).expecting(known)).unwrap_err();
        assert!(fault.message.ends_with(&format!("but the known answer gives {known}")), "{fault}");
    }
}

#[test]
fn every_fuzz_target_is_in_the_table_and_plants_seeds_of_its_own() {
    let listed = |folder: &str| {
        let files = fs::read_dir(format!("{}/fuzz/{folder}", env!("CARGO_MANIFEST_DIR")));
        files.map(|files| files.map(|file| file.unwrap().path()).collect::<Vec<_>>())
    };
    // A packaged crate has no fuzz folder.
    let Ok(files) = listed("fuzz_targets") else { return };
    assert_eq!(files.len(), TARGETS.len());
    for Target { name, .. } in TARGETS {
        let file = files.iter().find(|file| file.file_stem().unwrap() == name).expect(name);
        assert!(
            fs::read_to_string(file).unwrap().contains(&format!("plant_seeds({name:?})")),
            "{name}"
        );
        // `.ci/fuzz` runs them.
        assert!(!listed(&format!("seeds/{name}")).unwrap().is_empty(), "{name}");
    }
}

#[test]
fn every_vector_level_of_this_processor_is_an_energy_engine() {
    let mut levels = vec!["portable"];
    #[cfg(target_arch = "x86_64")]
    {
        levels.push("sse2");
        // Processors with these have all else that their levels need.
        levels.extend(is_x86_feature_detected!("avx").then_some("sse4.2"));
        levels.extend(
            (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2"))
                .then_some("avx2"),
        );
    }
    #[cfg(target_arch = "aarch64")]
    levels.push("native");
    let names: Vec<_> = Energy::engines().iter().map(Engine::name).collect();
    assert!(levels.iter().all(|level| names.contains(level)), "{levels:?} {names:?}");
}
