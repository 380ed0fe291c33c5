//! A campaign cannot hang, lose a finding, or pass on nothing.

use std::fs;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gridproof::bench::strength::{self, HUNT_TIME};
use gridproof::bench::{Campaign, Conclusion, FaultKind, Oracle, Report};
use gridproof::puzzle::{Engine, Puzzle, Scale};

use crate::toy::*;

/// For runs that are meant to hang. Their other steps take microseconds.
fn impatient() -> Campaign {
    let mut campaign = campaign();
    campaign.patience = Duration::from_secs(2);
    campaign
}

fn files(folder: &tempfile::TempDir) -> Vec<String> {
    let files = fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path());
    let saved = files.filter(|path| path.extension().is_some_and(|ending| ending == "txt"));
    saved.map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[track_caller]
fn assert_inconclusive(report: &Report, gap: &str) {
    assert_eq!(report.outcome(), Conclusion::Inconclusive, "{report}");
    let panic = std::panic::catch_unwind(|| report.assert()).unwrap_err();
    assert!(panic.downcast_ref::<String>().unwrap().contains(gap), "{report}");
}

#[test]
fn a_right_engine_passes_however_short_the_time() {
    let calls = AtomicUsize::new(0);
    let progress = || _ = calls.fetch_add(1, Relaxed);
    let campaign = Campaign::new(1, Duration::from_nanos(1));
    let report = campaign.run_with(&Oracle::<Toy>::default(), &progress).unwrap();
    report.assert();
    let compared = report.stages.last().unwrap().compared;
    assert!(compared >= 256 && compared == calls.into_inner() as u64, "{report}");
}

#[test]
fn a_wrong_engine_fails_and_the_report_shows_its_case() {
    let report = run::<SOUND>(&campaign(), miscount);
    assert_eq!(report.outcome(), Conclusion::Failed);
    let panic = std::panic::catch_unwind(|| report.assert()).unwrap_err();
    let text = panic.downcast_ref::<String>().unwrap();
    assert!(
        text.contains("seed 1") && text.contains("answers 2, but naive gives 1\n7\n"),
        "{text}"
    );
}

#[test]
fn a_naive_solver_that_always_gives_up_is_inconclusive() {
    assert_inconclusive(
        &run::<NAIVE_GIVES_UP>(&campaign(), miscount),
        "small stage was over budget",
    );
    let twins =
        Oracle::new(vec![engine::<NAIVE_GIVES_UP>("one", miscount), engine("two", miscount)]);
    assert_inconclusive(&campaign().run_with(&twins, &|| ()).unwrap(), "naive answered no");
}

#[test]
fn an_engine_that_never_answers_or_a_run_of_no_cases_is_inconclusive() {
    let oracle = Oracle::new(vec![engine::<SOUND>("count", count), Engine::new("idle", |_| None)]);
    assert_inconclusive(&campaign().run_with(&oracle, &|| ()).unwrap(), "idle answered no");
    assert_inconclusive(&run::<SOUND>(&Campaign::new(1, Duration::ZERO), miscount), "no case");
}

#[test]
fn an_engine_that_answers_only_saved_cases_is_inconclusive() {
    let (folder, mut campaign) = (tempfile::tempdir().unwrap(), campaign());
    fs::write(folder.path().join("toy-a.txt"), "a").unwrap();
    campaign.regressions.push(folder.path().into());
    let shy = Engine::new("shy", |text| (text == "a").then_some(1));
    let oracle = Oracle::new(vec![engine::<SOUND>("count", count), shy]);
    assert_inconclusive(&campaign.run_with(&oracle, &|| ()).unwrap(), "shy answered no");
}

#[test]
fn a_slow_progress_callback_holds_the_workers_back() {
    let (solved, reported) = (Arc::new(AtomicUsize::new(0)), AtomicUsize::new(0));
    let counter = solved.clone();
    let counting = Engine::<Toy>::new("count", move |text| {
        counter.fetch_add(1, Relaxed);
        Some(count(text))
    });
    let progress = || {
        std::thread::sleep(Duration::from_millis(1));
        assert!(solved.load(Relaxed) < reported.fetch_add(1, Relaxed) + 1_000);
    };
    campaign().run_with(&Oracle::new(vec![counting]), &progress).unwrap().assert();
}

#[test]
fn a_saved_case_that_is_over_budget_is_inconclusive() {
    let (folder, mut campaign) = (tempfile::tempdir().unwrap(), campaign());
    fs::write(folder.path().join("toy-hard.txt"), "hard").unwrap();
    fs::write(folder.path().join("toy-simple.txt"), "simple").unwrap();
    campaign.regressions.push(folder.path().into());
    let picky = Engine::<Toy>::new("picky", |text| (text != "hard").then(|| count(text)));
    let report = campaign.run_with(&Oracle::new(vec![picky]), &|| ()).unwrap();
    assert_inconclusive(&report, "toy-hard.txt was over budget");
}

#[test]
fn a_stopped_run_is_inconclusive_even_while_an_engine_hangs() {
    let (stop, mut campaign) = (Arc::new(AtomicBool::new(false)), campaign());
    (campaign.stop, campaign.patience) = (Some(stop.clone()), Duration::MAX);
    let stuck = Engine::<Toy>::new("stuck", move |_| {
        stop.store(true, Relaxed);
        hang()
    });
    assert_inconclusive(&campaign.run_with(&Oracle::new(vec![stuck]), &|| ()).unwrap(), "stopped");
}

#[test]
fn an_engine_that_hangs_is_a_finding_with_its_case_saved() {
    let (folder, mut campaign) = (tempfile::tempdir().unwrap(), impatient());
    campaign.findings = Some(folder.path().into());
    let finding = run::<SOUND>(&campaign, |_| hang()).finding.unwrap();
    assert_eq!((finding.fault.engine, finding.fault.kind), ("mine", FaultKind::Hang));
    assert!(finding.text.starts_with("# finding: mine: gives no answer within 2 s\n7"));
    assert_eq!(files(&folder), [finding.text]);
}

#[test]
fn a_generator_that_hangs_or_panics_is_a_finding_with_nothing_to_save() {
    for (report, kind) in [
        (run::<GENERATOR_HANGS>(&impatient(), count), FaultKind::Hang),
        (run::<GENERATOR_LOOPS_ON_A_SOLVER>(&impatient(), count), FaultKind::Hang),
        (run::<EXHAUSTIVE_HANGS>(&impatient(), count), FaultKind::Hang),
        (run::<GENERATOR_PANICS>(&campaign(), count), FaultKind::Panic),
    ] {
        let (finding, folder) = (report.finding.unwrap(), tempfile::tempdir().unwrap());
        assert_eq!((finding.fault.engine, finding.fault.kind), ("generator", kind));
        assert!(finding.save(folder.path()).is_err() && files(&folder).is_empty());
    }
}

#[test]
fn a_hang_or_a_panic_while_shrinking_keeps_the_finding() {
    let hangs_when_short = |text: &str| if text.len() < 8 { hang() } else { miscount(text) };
    for (report, warning) in [
        (run::<SHRINKER_HANGS>(&impatient(), miscount), "shrinker: gives no answer"),
        (run::<SHRINKER_PANICS>(&campaign(), miscount), "too small"),
        (run::<SOUND>(&impatient(), hangs_when_short), "mine: gives no answer"),
    ] {
        let finding = report.finding.unwrap();
        assert_eq!((finding.fault.kind, finding.size), (FaultKind::Wrong, 8));
        assert!(finding.warnings[0].contains(warning), "{finding}");
    }
}

#[test]
fn a_failure_is_saved_before_it_is_shrunk_and_kept_after() {
    let (folder, mut campaign) = (Arc::new(tempfile::tempdir().unwrap()), campaign());
    campaign.findings = Some(folder.path().into());
    let seen = Arc::new(Mutex::new(Vec::new()));
    let (spied, noted) = (folder.clone(), seen.clone());
    let spy = Engine::<Toy>::new("spy", move |text| {
        if text.len() == 7 {
            *noted.lock().unwrap() = files(&spied);
        }
        Some(miscount(text))
    });
    let finding = campaign.run_with(&Oracle::new(vec![spy]), &|| ()).unwrap().finding.unwrap();
    assert!(seen.lock().unwrap()[0].contains("answers 9, but naive gives 8"));
    let [shrunk, first] =
        [finding.file, finding.original_file].map(|it| fs::read_to_string(it.unwrap()).unwrap());
    assert_eq!(shrunk, "# finding: spy: answers 2, but naive gives 1\n7\n");
    assert_eq!((files(&folder).len(), &first), (2, &seen.lock().unwrap()[0]));
}

#[test]
fn a_findings_folder_that_cannot_be_made_is_an_error_before_the_run() {
    let (file, mut campaign) = (tempfile::NamedTempFile::new().unwrap(), campaign());
    campaign.findings = Some(file.path().join("findings"));
    assert!(campaign.run_with(&Oracle::<Toy>::default(), &|| panic!("it ran")).is_err());
}

#[test]
fn the_first_failure_is_the_first_by_index_and_not_by_time() {
    let first = run::<SHRINKER_PANICS>(&campaign(), miscount).finding.unwrap().text;
    let case = first.lines().last().unwrap().to_owned();
    // Every case fails. Whichever came first before is now the slowest to say so.
    let slow = Engine::<Toy<SHRINKER_PANICS>>::new("mine", move |text| {
        std::thread::sleep(Duration::from_millis(if *text == case { 300 } else { 0 }));
        Some(miscount(text))
    });
    let report = campaign().run_with(&Oracle::new(vec![slow]), &|| ()).unwrap();
    assert_eq!(report.finding.unwrap().text, first);
}

#[test]
#[cfg(target_os = "linux")]
fn a_panic_on_an_engines_own_thread_keeps_its_message_and_takes_no_other() {
    let scoped: fn(&str) -> usize = |_| {
        std::thread::scope(|scope| _ = scope.spawn(|| panic!("deep down")));
        0
    };
    let joined = |_: &str| std::thread::spawn(|| panic!("far below")).join().unwrap();
    let solvers = [(scoped, "deep down", "far below"), (joined, "far below", "deep down")];
    // Side by side, so that each would meet the other's panics if it could.
    std::thread::scope(|scope| {
        for (solve, own, other) in solvers {
            scope.spawn(move || {
                for _ in 0..5 {
                    let message = run::<SOUND>(&campaign(), solve).finding.unwrap().fault.message;
                    assert!(message.contains(own) && !message.contains(other), "{message}");
                }
            });
        }
    });
}

#[test]
fn a_failure_is_rerun_alone_and_says_so_if_it_does_not_repeat() {
    assert_eq!(run::<SOUND>(&campaign(), miscount).finding.unwrap().repeats, Some(true));
    let has_failed = AtomicBool::new(false);
    let wrong_once = Engine::<Toy>::new("once", move |text| {
        Some(if has_failed.swap(true, Relaxed) { count(text) } else { miscount(text) })
    });
    let report = campaign().run_with(&Oracle::new(vec![wrong_once]), &|| ()).unwrap();
    assert_eq!(report.outcome(), Conclusion::Failed);
    let finding = report.finding.unwrap();
    assert_eq!((finding.repeats, finding.size), (Some(false), 8));
    assert!(finding.warnings[0].contains("does not repeat"), "{finding}");
}

#[test]
fn shrinking_keeps_the_panic_that_it_began_with() {
    let two_ways =
        |text: &str| if text.len() > 4 { panic!("too long") } else { panic!("too short") };
    let finding = run::<SOUND>(&campaign(), two_ways).finding.unwrap();
    assert!(finding.fault.message.ends_with("too long") && finding.size == 5, "{finding}");
}

#[test]
fn a_wrong_answer_does_not_shrink_into_a_failed_audit() {
    let finding = run::<SHORT_FAILS_AUDIT>(&campaign(), miscount).finding.unwrap();
    assert_eq!(finding.text, "# finding: mine: answers 2, but naive gives 1\n7\n");
}

#[test]
fn a_shrink_that_is_stopped_says_so() {
    let (stop, mut campaign) = (Arc::new(AtomicBool::new(false)), campaign());
    campaign.stop = Some(stop.clone());
    let stopper = Engine::<Toy>::new("stopper", move |text| {
        stop.fetch_or(text.len() == 5, Relaxed);
        Some(miscount(text))
    });
    let finding = campaign.run_with(&Oracle::new(vec![stopper]), &|| ()).unwrap().finding.unwrap();
    assert!((5..8).contains(&finding.size), "{finding}");
    assert!(finding.warnings[0].ends_with("a smaller case may exist: it was stopped"), "{finding}");
}

#[test]
fn a_planted_bug_is_caught_by_a_wrong_answer_alone() {
    let aimed = |trials: Vec<strength::Trial>| trials[0].aimed.clone();
    let hunt = aimed(strength::measure::<Toy>(1, &|| ()));
    assert_eq!((hunt.catch.unwrap().0, hunt.cases, hunt.rounds), (Scale::Small, 1, 1));
    for (hunt, culprit) in [
        (aimed(strength::measure::<Toy<BUG_PANICS>>(1, &|| ())), "bug"),
        (aimed(strength::measure::<Toy<CONTROL_IS_WRONG>>(1, &|| ())), "control"),
        (aimed(strength::measure::<Toy<CONTROL_IS_IDLE>>(1, &|| ())), "control"),
    ] {
        assert!(hunt.catch.is_none());
        assert_eq!(hunt.spoiled.unwrap().fault.engine, culprit);
    }
}

#[test]
fn a_bug_that_survives_has_had_the_whole_time_with_each_generator() {
    let trial = strength::measure::<Toy<BUG_SURVIVES>>(1, &|| ()).remove(0);
    for hunt in [trial.aimed, trial.uniform] {
        assert!(hunt.catch.is_none() && hunt.spoiled.is_none(), "{hunt:?}");
        assert!(hunt.time >= HUNT_TIME && hunt.rounds > 1 && hunt.cases >= hunt.rounds, "{hunt:?}");
    }
}

#[test]
fn a_hunt_tries_the_cases_that_a_campaign_does() {
    type Unshrunk = Toy<SHRINKER_PANICS>;
    let (_, caught) = strength::measure::<Unshrunk>(1, &|| ()).remove(0).aimed.catch.unwrap();
    let report = campaign().run_with(&Oracle::new(Unshrunk::planted()), &|| ()).unwrap();
    assert_eq!(caught.text, report.finding.unwrap().text);
}
