//! `stress` on right and wrong solutions.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::run::{Folder, PROGRAM, Ran, repository, run};
use crate::tools::{ENERGY, LETTERS, has};

fn stress(line: &str, path: &Path, arguments: &[&str]) -> Value {
    let (folder, line) = (Folder::new(), format!("stress --json --seed 1 {line}"));
    Ran::from(folder.command(&line).arg(path).args(arguments).output().unwrap()).json()
}

#[test]
fn each_published_mistake_is_caught_and_shrunk() {
    let letters = [
        "one-cell-gives-zero",
        "wrong-letter-released",
        "visited-for-good",
        "three-directions",
        "counts-reachable",
    ];
    let energy = ["no-jump-over-start", "target-not-cleared"];
    for (puzzle, program, mistakes) in
        [("letters", &*LETTERS, &letters[..]), ("energy", &*ENERGY, &energy)]
    {
        for mistake in mistakes {
            // The time is only a ceiling: the run ends at the first failure.
            let report =
                stress(&format!("{puzzle} --seconds 300 --time-limit 30 --"), program, &[mistake]);
            assert_eq!(report["verdict"], "WA", "{mistake}");
            assert!(report["cells"].as_u64().unwrap() <= 30, "{mistake}: {report}");
            assert_ne!(report["expected"], report["actual"]);
        }
    }
}

#[test]
fn a_solver_that_loses_one_length_of_jump_is_caught_with_no_time_for_luck() {
    for jump in ["0,64", "0,-32", "0,63", "0,65", "0,128", "64,0", "-129,0"] {
        let line = "energy --seconds 0.001 --max-cells 399 --time-limit 30 --";
        let report = stress(line, &ENERGY, &["jump-lost", jump]);
        assert_eq!(report["verdict"], "WA", "{jump}");
    }
}

#[test]
fn a_pass_on_an_unknown_answer_is_inconclusive() {
    let folder = Folder::new();
    let city = run("generate klingon --seed 1 --rows 20 --cols 20 --values 200").out;
    folder.write("gridproof-findings/klingon-hard.txt", city);
    let solver = format!("{PROGRAM} solve klingon --header --time-limit 3 | head -1");
    let mut command =
        folder.command("stress klingon --seconds 0.001 --max-cells 400 --time-limit 60 -- sh -c");
    Ran::from(command.arg(solver).output().unwrap()).exits(3).says("1 of the cases");
}

#[test]
fn a_wrong_answer_past_the_naive_solver_is_confirmed_by_a_certificate() {
    let folder = Folder::new();
    folder.write("city", fs::read(repository("benches/cases/klingon/hard/10x10-60.in")).unwrap());
    folder
        .run("stress klingon --case city --time-limit 30 -- echo 48")
        .exits(1)
        .says("Expected: 49");
}

#[test]
fn no_verdict_rests_on_the_fast_solvers_word_or_on_an_answer_that_an_engine_disputes() {
    let folder = Folder::new();
    folder.write("city", crate::certify::easy_to_solve_and_hard_to_certify());
    let stress = || folder.run("stress klingon --case city --time-limit 30 -- echo 1").exits(2);
    stress().says("only the fast solver gives the answer");
    folder.write("city", "# expected: 2\n1 2 3\n");
    stress().says("in doubt; naive: answers 3, but the known answer gives 2");
}

#[test]
fn a_failure_on_a_city_that_nobody_can_prove_is_still_reported() {
    let folder = Folder::new();
    let city = run("generate klingon --seed 1 --rows 30 --cols 30 --values 200").out;
    folder.write("city", format!("# expected: 190\n{city}"));
    folder.run("stress klingon --case city -- false").exits(1).says("RE").says("Expected: 190");
}

#[test]
fn a_mistake_that_needs_a_wide_board_shrinks_to_a_thin_one() {
    let folder = Folder::new();
    folder.write(
        "gridproof-findings/energy-wide.txt",
        "9, 90, {0,0,8,89,2147483647}, 4, 9, 4, 73, 70",
    );
    let output =
        folder.command("stress energy --json --").arg(&*ENERGY).arg("whole-word-lost").output();
    assert!(Ran::from(output.unwrap()).json()["input"].as_str().unwrap().starts_with("1 65\n"));
}

#[test]
fn a_search_over_every_state_is_too_costly() {
    let folder = Folder::new();
    folder.write("case", "2000, 2000, {0,0,0,0,0}, 0, 0, 1, 1, 2000");
    let output = folder.command("stress energy --json --case case --").arg(&*ENERGY).output();
    assert!(
        ["MLE", "TLE"].contains(&Ran::from(output.unwrap()).json()["verdict"].as_str().unwrap())
    );
}

#[test]
fn right_solutions_pass_every_stage() {
    for (puzzle, source, tool) in [
        ("letters", "src/klingon/contest/accepted.cpp", "c++"),
        ("letters", "tests/solutions/letters.py", "python3"),
        ("letters", "tests/solutions/letters.java", "javac"),
        ("energy", "benches/baselines/energy_bitset.cpp", "c++"),
        ("klingon", "benches/baselines/klingon_dfs.cpp", "c++"),
    ] {
        if has(tool) {
            let report = stress(
                &format!("{puzzle} --seconds 0.5 --time-limit 60"),
                &repository(source),
                &[],
            );
            assert_eq!(report["verdict"], "AC", "{source}: {report}");
            assert!(report["shapes"]["example"].as_u64() >= Some(2), "{report}");
        }
    }
}

#[test]
fn a_failure_shows_why_the_expected_answer_is_right() {
    let ran = run("stress energy --seed 1 -- echo Impossible").exits(1);
    ran.says("Expected: Possible\nActual:   Impossible").says("Possible: (0,0)").says("Replay: ");
}

#[test]
fn slowest_runs_our_own_solver_and_saves_its_case() {
    let folder = Folder::new();
    let mut command =
        folder.command("stress letters --slowest --seconds 0.5 --time-limit 60 --json --");
    let report =
        Ran::from(command.args([PROGRAM, "solve", "letters"]).output().unwrap()).exits(0).json();
    let saved = fs::read_to_string(folder.path(report["file"].as_str().unwrap())).unwrap();
    assert!(saved.ends_with(report["input"].as_str().unwrap()));

    let line = "gridproof stress letters --slowest --seconds 0.1 --time-limit 60 -- gridproof solve letters";
    let ran = folder.shell(line).exits(0);
    let replay = ran.out.lines().find_map(|line| line.strip_prefix("Replay: ")).unwrap();
    folder.shell(replay).exits(0).says("the slowest of 1,");
}
