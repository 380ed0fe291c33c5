//! `compare` in a test process of its own: its environment, its default folders, and an abort.

use std::hint::black_box;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use gridproof::compare;
use gridproof::puzzle::Dice;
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
        // An innocent comparison of the same function must not take the other's trail.
        compare(roll, |_| 0, |_| 0).seed(1).time(Duration::from_millis(1)).assert();
        return compare(roll, |_| 0, fast).time(time).assert();
    }
    for part in ["abort", "overflow"] {
        let place = Place::new();
        let run = |part: &str| place.run("an_abort", part, &[]);
        let (passed, first) = run(part);
        assert!(!passed && first.contains("GRIDPROOF_SEED="), "{first}");

        // The second run has the case from the first one's trail, and the third has it from its file.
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
        assert_eq!(ours.collect::<Vec<_>>(), ["gridproof-findings"], "no trail is left");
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

#[test]
fn two_comparisons_in_one_function_each_have_their_own_findings() {
    if let Some(part) = part() {
        let (is_wrong, time) = (part == "wrong", Duration::from_millis(20));
        let numbers = compare(|dice| dice.int(0..=99), |_| false, move |&it| is_wrong && it > 41);
        let words =
            compare(|dice| dice.text(0..=9, "ab"), |_| false, move |it| is_wrong && it.len() > 2);
        for comparison in [numbers, words] {
            let report = comparison.time(if is_wrong { 3_000 * time } else { time }).run().unwrap();
            assert!(report.gaps().is_empty() && report.finding.is_some() == is_wrong, "{report}");
            assert_eq!(report.stages[0].compared, u64::from(!is_wrong));
        }
        return;
    }
    let place = Place::new();
    for part in ["wrong", "mended"] {
        let (passed, text) = place.run("two_comparisons", part, &[]);
        assert!(passed, "{text}");
    }
    let name = "suite-processes-two_comparisons_in_one_function_each_have_their_own_findings";
    let expected =
        [(name.to_owned(), "42".to_owned()), (format!("{name}-2"), r#""aaa""#.to_owned())];
    assert_eq!(place.findings(), expected);
}

#[test]
fn a_later_comparison_still_tries_what_format_2_saved_in_the_first_ones_folder() {
    if part().is_some() {
        let first = compare(|dice| dice.int(0..=99), |_| false, |_| false);
        let second = compare(|dice| dice.int(0..=99), |_| false, |&it| it == 42);
        return [first, second].into_iter().for_each(|it| it.time(Duration::ZERO).assert());
    }
    let place = Place::new();
    let name = "a_later_comparison_still_tries_what_format_2_saved_in_the_first_ones_folder";
    let folder = place.0.path().join(format!("gridproof-findings/suite-processes-{name}"));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("compare-1.txt"), "# finding: any\n# choices: small 42\n42\n").unwrap();
    assert!(place.run(name, "", &[]).1.contains("answers true"));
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
        let comparison = compare(|dice: &mut Dice<'_>| dice.int(0..=9), |_| 0, |_| 0);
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
    assert!(run("", "77", "0").contains("Inconclusive: compare, 0 cases compared, seed 77\n"));
    assert!(run("", " 77 ", "0.01").contains("Passed: compare"));
    let set = run("set", "77", "0");
    assert!(set.contains("Passed: compare") && set.contains(", seed 5\n"), "{set}");
    assert!(run("", "x", "").contains("GRIDPROOF_SEED: `x` is not a whole number"));
    assert!(run("", "", "-1").contains("GRIDPROOF_SECONDS: `-1` is not a number of seconds"));
}
