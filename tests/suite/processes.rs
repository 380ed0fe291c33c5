//! `compare` in a test process of its own: its environment, its default folders, and an abort.

use std::hint::black_box;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use gridproof::puzzle::Dice;
use gridproof::{compare, property};
use tempfile::{TempDir, tempdir};

/// Tells a test that it is the inner process, and which part it plays.
const PART: &str = "GRIDPROOF_TEST_PART";

fn part() -> Option<String> {
    env::var(PART).ok()
}

/// A folder to run the calling test in, as a process of its own.
struct Place(TempDir);

impl Place {
    fn new() -> Self {
        Self(tempdir().unwrap())
    }

    /// Gives whether it passed, and all that it printed.
    fn run(&self, test: &str, part: &str, variables: &[(&str, &str)]) -> (bool, String) {
        let mut command = Command::new(env::current_exe().unwrap());
        command.arg(format!("processes::{test}")).current_dir(&self.0).env("TMPDIR", self.0.path());
        command
            .env_remove("GRIDPROOF_SEED")
            .env_remove("RUST_LIB_BACKTRACE")
            .env("RUST_BACKTRACE", "0");
        let output = command.env(PART, part).envs(variables.iter().copied()).output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(text.contains("running 1 test"), "{text}");
        (output.status.success(), text)
    }

    /// The name of its folder and the case, for each finding.
    fn findings(&self) -> Vec<(String, String)> {
        let folders = fs::read_dir(self.0.path().join("gridproof-findings")).into_iter().flatten();
        let files = folders.flat_map(|folder| fs::read_dir(folder.unwrap().path()).unwrap());
        let finding = |file: std::io::Result<fs::DirEntry>| {
            let path = file.unwrap().path();
            let folder = path.parent().unwrap().file_name().unwrap().to_str().unwrap();
            (
                folder.to_owned(),
                fs::read_to_string(&path).unwrap().lines().last().unwrap().to_owned(),
            )
        };
        let mut findings: Vec<_> = files.map(finding).collect();
        findings.sort();
        findings
    }
}

fn roll(dice: &mut Dice<'_>) -> usize {
    dice.roll(0..=1 << 30)
}

fn descend(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX { 0 } else { black_box(descend(depth + 1)) }
}

#[test]
fn an_abort_shows_its_seed_and_the_next_run_gives_its_case() {
    if let Some(part) = part() {
        let fast = move |&number: &usize| match (part.as_str(), number % 1_000) {
            ("abort", 7) => std::process::abort(),
            ("overflow", 7) => descend(0),
            _ => 0,
        };
        let time =
            Duration::from_secs_f64(if env::var(PART).unwrap() == "mended" { 0.01 } else { 60.0 });
        // An innocent comparison of the same function must not take the other's journal.
        compare(roll, |_| 0, |_| 0).seed(1).time(Duration::from_millis(1)).assert();
        return compare(roll, |_| 0, fast).time(time).assert();
    }
    for part in ["abort", "overflow"] {
        let place = Place::new();
        let run = |part: &str| place.run("an_abort", part, &[]);
        let (passed, first) = run(part);
        assert!(!passed && first.contains("GRIDPROOF_SEED="), "{first}");

        // The second run has the case from the first one's journal, and the third has it from its file.
        for _ in 0..2 {
            let (passed, again) = run(part);
            let [(_, case)] = &place.findings()[..] else { panic!("{again}") };
            assert!(!passed && case.ends_with("007"), "{again}");
            assert!(again.contains(&format!("\n{case}\nSaved as")), "{again}");
        }
        assert!(run("mended").0);
        let (passed, quiet) = run("mended");
        assert!(passed && !quiet.contains("ended its process"), "{quiet}");
        let names = fs::read_dir(&place.0).unwrap().map(|file| file.unwrap().file_name());
        let ours = names.filter(|name| name.to_string_lossy().starts_with("gridproof-"));
        assert_eq!(ours.collect::<Vec<_>>(), ["gridproof-findings"], "no journal is left");
    }
}

#[test]
fn a_failure_whose_shrinking_aborts_is_reported_by_the_next_run() {
    if part().is_some() {
        let fast = |&number: &usize| if number == 0 { std::process::abort() } else { false };
        return compare(|dice| dice.roll(0..=1 << 30), |_| true, fast).seed(1).assert();
    }
    let place = Place::new();
    assert!(!place.run("a_failure_whose", "", &[]).1.contains("answers false"));
    let (_, again) = place.run("a_failure_whose", "", &[]);
    assert!(again.contains("Failed: compare") && again.contains("it was not shrunk"), "{again}");
}

/// Two comparisons, of which the second is wrong on 4,242 alone. With no time, only a saved case shows that.
fn two_comparisons(has_first: bool, seconds: u64) {
    let time = Duration::from_secs(seconds);
    if has_first {
        let report = compare(|dice| dice.int(0..=9), |_| 0, |_| 0).time(time).run().unwrap();
        assert!(!report.to_string().contains("is stale"), "{report}");
    }
    let number = |dice: &mut Dice<'_>| dice.roll(4_000..=4_999);
    compare(number, |_| false, |&it| it == 4_242).time(time).assert();
}

#[test]
fn a_finding_is_filed_by_its_test_and_tried_whatever_its_place_there() {
    if let Some(part) = part() {
        return two_comparisons(part != "first deleted", if part == "search" { 60 } else { 0 });
    }
    let place = Place::new();
    for part in ["search", "again", "first deleted"] {
        let (passed, text) = place.run("a_finding_is_filed", part, &[]);
        assert!(!passed && text.contains("\n4242\n") && !text.contains("is stale"), "{text}");
    }
    let name = "suite-processes-a_finding_is_filed_by_its_test_and_tried_whatever_its_place_there";
    assert_eq!(place.findings(), [(name.to_owned(), "4242".to_owned())]);
}

#[test]
fn what_another_test_or_an_earlier_release_saved_is_tried_and_is_never_stale() {
    if part().is_some() {
        return two_comparisons(true, 0);
    }
    // As format 3 named folders: after a shared generator, and by the order of use.
    for folder in ["suite-processes-roll", "suite-processes-two_comparisons-2"] {
        let place = Place::new();
        let folder = place.0.path().join("gridproof-findings").join(folder);
        fs::create_dir_all(&folder).unwrap();
        let saved = "# finding: any\n# choices: small 242\n# values: 4242\n4242\n";
        fs::write(folder.join("compare-1.txt"), saved).unwrap();
        fs::write(folder.join("compare-2.txt"), "# finding: any\n# choices: small 1 70\n[70]\n")
            .unwrap();
        let (_, text) = place.run("what_another_test", "", &[]);
        assert!(text.contains("answers true") && !text.contains("is stale"), "{text}");
    }
}

#[test]
fn a_comparisons_own_case_is_stale_once_its_values_cannot_be_drawn() {
    if let Some(part) = part() {
        let most: i64 = part.parse().unwrap();
        return compare(move |dice| dice.int(0..=most), |_| false, |&it| it == 42).assert();
    }
    let place = Place::new();
    assert!(place.run("a_comparisons_own", "99", &[]).1.contains("answers true"));
    assert!(place.run("a_comparisons_own", "9", &[]).1.contains("is stale"));
}

#[test]
#[cfg(target_os = "linux")]
fn an_engine_that_waits_for_a_core_has_not_hung() {
    use crate::toy::{SOUND, campaign, count, run};
    if part().is_some() {
        /// The first call takes a fifth of a second on the processor.
        fn busy(text: &str) -> usize {
            static FIRST: std::sync::Once = std::sync::Once::new();
            let on_core = || -> u64 {
                let line = fs::read_to_string("/proc/thread-self/schedstat").unwrap();
                line.split(' ').next().unwrap().parse().unwrap()
            };
            FIRST.call_once(|| while on_core() < 200_000_000 {});
            count(text)
        }
        let mut campaign = campaign();
        campaign.patience = Duration::from_secs(1);
        return run::<SOUND>(&campaign, busy).assert();
    }
    // Beside one other process on its core, it gets a tenth of the time.
    let line = r#"pinned="taskset -c $(taskset -cp $$ | grep -o '[0-9]*$')"
        $pinned sh -c 'while :; do :; done' & trap "kill $!" EXIT
        $pinned nice -n 10 "$0" processes::an_engine_that_waits"#;
    let output = Command::new("sh")
        .args(["-c", line])
        .arg(env::current_exe().unwrap())
        .env(PART, "")
        .output();
    let said = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(said.contains("1 passed"), "{said}");
}

#[test]
fn a_property_that_hangs_or_aborts_has_its_case_saved_and_printed() {
    if let Some(part) = part() {
        let claim = property(|dice| {
            let number = roll(dice);
            dice.note(format!("drew {number}"));
            match (part.as_str(), number % 1_000) {
                ("hang", 7) => crate::toy::hang(),
                ("abort", 7) => std::process::abort(),
                _ => {}
            }
        });
        return claim.time(Duration::from_millis(1)).cases(20_000).seed(1).assert();
    }
    // An abort leaves no chance to save, so that takes a second run.
    for (part, runs) in [("hang", 1), ("abort", 2)] {
        let place = Place::new();
        let run =
            |part: &str| place.run("a_property_that_hangs", part, &[("GRIDPROOF_PATIENCE", "2")]);
        let (passed, text) = (0..runs).map(|_| run(part)).collect::<Vec<_>>().remove(runs - 1);
        let [(_, case)] = &place.findings()[..] else { panic!("{text}") };
        assert!(!passed && case.ends_with("007") && text.contains(case), "{text}");
        assert!(run("mended").0);
    }
}

#[test]
fn comparisons_that_a_helper_makes_can_change_places() {
    fn check(low: i64, high: i64, wrong: i64) {
        let number = move |dice: &mut Dice<'_>| dice.int(low..=high);
        compare(number, |_| false, move |&it| it == wrong).assert();
    }
    match part().as_deref() {
        Some("wrong") => check(100, 199, 142),
        Some(_) => [(0, 9), (100, 199)].into_iter().for_each(|(low, high)| check(low, high, -1)),
        None => {
            let place = Place::new();
            let passes = |part: &str| place.run("comparisons_that_a_helper", part, &[]).0;
            assert_eq!([passes("wrong"), passes("mended and moved")], [false, true]);
        }
    }
}

#[inline(never)]
fn solver_with_a_limit(&number: &i64) -> bool {
    assert!(number < 42, "{number} is too large");
    black_box(true)
}

#[test]
fn the_smallest_cases_backtrace_is_shown_once_if_it_is_asked_for() {
    if part().is_some() {
        return compare(|dice| dice.int(0..=999), |_| true, solver_with_a_limit).assert();
    }
    for (asked, frames) in [("0", 0), ("1", 1)] {
        let (_, text) = Place::new().run("the_smallest", "", &[("RUST_BACKTRACE", asked)]);
        assert_eq!(text.matches("::solver_with_a_limit").count(), frames, "{text}");
        assert!(text.contains(": 42 is too large"), "{text}");
    }
}

#[test]
fn the_environment_sets_what_the_code_does_not() {
    if let Some(part) = part() {
        let comparison = compare(roll, |_| 0, |_| 0);
        let set = comparison.clone().seed(5).time(Duration::from_millis(1));
        panic!(
            "{}",
            if part == "set" { set } else { comparison }.run().unwrap_or_else(|it| panic!("{it}"))
        );
    }
    let run = |part: &str, seed: &str, seconds: &str| {
        let variables = [("GRIDPROOF_SEED", seed), ("GRIDPROOF_SECONDS", seconds)];
        Place::new().run("the_environment", part, &variables).1
    };
    assert!(run("", "77", "0").contains("Inconclusive: compare\n"));
    assert!(run("", " 77 ", "0.01").contains(", seed 77\n"));
    let set = run("set", "77", "0");
    assert!(set.contains("Passed: compare") && set.contains(", seed 5\n"), "{set}");
    assert!(run("", "x", "").contains("GRIDPROOF_SEED: `x` is not a whole number"));
    assert!(run("", "", "-1").contains("GRIDPROOF_SECONDS: `-1` is not a number of seconds"));
}
