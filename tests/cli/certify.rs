//! `--certify` and `--proof` for cities.

use std::fs;
use std::process::Command;
use std::time::Duration;

use crate::run::{Folder, Ran, pipe, repository, run, signal};
use crate::tools::has;

/// Rooms of 49 different values have too many walks for a tree, and too many loops for splits or for clauses.
pub fn easy_to_solve_and_hard_to_certify() -> String {
    let value = |row, col| if row % 8 == 7 || col % 8 == 7 { 0 } else { 1 + 31 * row + col };
    let line = |row| (0..31).map(|col| format!("{} ", value(row, col))).collect::<String>() + "\n";
    (0..31).map(line).collect()
}

fn stored(name: &str) -> Vec<u8> {
    fs::read(repository(&format!("benches/cases/{name}.in"))).unwrap()
}

#[test]
fn each_kind_of_evidence_is_named() {
    run("solve klingon --example classic --certify")
        .exits(0)
        .says("certified: a checked walk holds every");
    run("solve klingon --example gap --certify").exits(0).says("rules out a walk of 8 cells");
    run("solve klingon --example gap --solver naive --certify").exits(0).says("of 8 cells");
    pipe("1 2 3\n4 5 6\n7 8 9", "solve klingon --start 0,1 --certify").exits(0).says("one colour");
    let report =
        run("solve klingon --example classic --start 0,0 --certify --json").exits(0).json();
    assert_eq!((&report["length"], &report["certified"]), (&17.into(), &true.into()));
    assert_eq!(
        run("solve letters --example 0 --certify --json").exits(0).json()["certified"],
        true
    );
    assert!(run("solve klingon --example gap --json").json().get("certified").is_none());
}

#[test]
fn an_outside_checker_accepts_the_written_proofs_and_not_a_cut_one() {
    if !has("lrat-trim") {
        return;
    }
    let stored = |name: &str| repository(&format!("benches/cases/{name}.in")).display().to_string();
    for (words, file) in [
        ("klingon --example gap", None),
        ("klingon --example classic", None),
        ("klingon --example classic --start 0,0", None),
        ("klingon", Some(stored("klingon/small/5x20-40"))),
        ("klingon", Some(stored("klingon/hard/14x14-196"))),
        ("letters", Some(stored("letters/one-cell"))),
        ("letters", Some(stored("letters/diagonals-last-unreachable"))),
    ] {
        let folder = Folder::new();
        let output = folder.command(&format!("solve {words} --proof a/b")).args(file).output();
        assert!(output.unwrap().status.success(), "{words}");
        let is_verified = || {
            let mut checker = Command::new("lrat-trim");
            let output = checker
                .args(["formula.cnf", "proof.lrat"])
                .current_dir(folder.path("a/b"))
                .output();
            String::from_utf8(output.unwrap().stdout).unwrap().contains("s VERIFIED")
        };
        assert!(is_verified(), "{words}");
        folder.write("a/b/proof.lrat", "99999999 0 1 0\n");
        assert!(!is_verified(), "{words}");
    }
}

#[test]
fn proof_overwrites_nothing_and_takes_one_city() {
    let folder = Folder::new();
    folder.write("kept/proof.lrat", "mine").write("city", "1 2 1");
    let ran = folder.run("solve klingon city --proof kept").exits(2).says("proof.lrat exists");
    assert_eq!(ran.out, "");
    assert_eq!(fs::read_to_string(folder.path("kept/proof.lrat")).unwrap(), "mine");
    folder.run("solve klingon city --proof city").exits(2).says("cannot write in city");
    folder.run("solve klingon city city --proof new").exits(2).says("takes one city");
    folder.run("solve energy --example 0 --proof kept").exits(2).says("proof.lrat exists");
    assert_eq!([folder.list(""), folder.list("kept")], [&["city", "kept"][..], &["proof.lrat"]]);
}

#[test]
fn a_time_limit_gives_the_answer_uncertified_and_no_files() {
    let folder = Folder::new();
    folder.write("city", run("generate klingon --seed 1 --rows 30 --cols 30 --values 300").out);
    let ran = folder.run("solve klingon city --time-limit 0.05 --proof new --json").exits(3);
    assert_eq!(ran.says("NOT certified").json()["certified"], false);
    assert_eq!(folder.list(""), ["city"]);
}

#[test]
fn a_signal_during_a_proof_keeps_the_answer_and_leaves_no_file() {
    for name in ["INT", "TERM", "HUP", "KILL"] {
        let (folder, temporary) = (Folder::new(), Folder::new());
        folder.write("city", easy_to_solve_and_hard_to_certify());
        let mut command = folder.command_to_signal("solve klingon city --proof new");
        let mut child = command.env("TMPDIR", temporary.path("")).spawn().unwrap();
        let has_temporary_file = |process: u32| {
            let open = fs::read_dir(format!("/proc/{process}/fd")).into_iter().flatten().flatten();
            open.flat_map(|it| fs::read_link(it.path()))
                .any(|it| it.starts_with(temporary.path("")))
        };
        while !has_temporary_file(child.id()) {
            assert!(child.try_wait().unwrap().is_none(), "it ended with no temporary file");
            std::thread::sleep(Duration::from_millis(10));
        }
        signal(&child, name);
        let ran = Ran::from(child.wait_with_output().unwrap());
        if name != "KILL" {
            ran.exits(3).says("proven").says("NOT certified: it was stopped");
        }
        assert_eq!([folder.list(""), temporary.list("")], [&["city"][..], &[]], "{name}");
    }
}

#[test]
fn a_city_too_large_for_a_formula_is_certified_by_a_tree() {
    let city = stored("klingon/cliffs/rooms-60-5");
    let folder = Folder::new();
    folder
        .write("city", city)
        .run("solve klingon city --proof new")
        .exits(0)
        .says("no formula.cnf");
    let report = folder.run("verify new --json").exits(0).json();
    assert_eq!((&report["answer"], &report["evidence"]), (&"26".into(), &"tree".into()));
}

#[test]
fn only_a_refutation_needs_a_temporary_folder_and_the_answer_is_printed_without() {
    let folder = Folder::new();
    let run = |line: &str| {
        Ran::from(folder.command(line).env("TMPDIR", folder.path("absent")).output().unwrap())
    };
    run("solve klingon --example gap --proof new").exits(0).says("no formula.cnf");
    run("verify new").exits(0);
    folder.write("city", stored("klingon/hard/12x12-80"));
    let report = run("solve klingon city --certify --json").exits(2).says("temporary file").json();
    assert_eq!((&report["optimal"], &report["certified"]), (&true.into(), &false.into()));
}

#[test]
fn a_long_strip_gets_a_folder_that_is_verified() {
    let folder = Folder::new();
    folder.write("city", stored("klingon/cliffs/strip-2x200-150"));
    folder.run("solve klingon city --proof new").exits(0);
    let report = folder.run("verify new --json").exits(0).json();
    assert_eq!(
        (&report["answer"], &report["evidence"]),
        (&"81".into(), &"strip-refutation".into())
    );
}

#[test]
fn a_maze_with_two_wall_values_is_certified_by_splits() {
    let folder = Folder::new();
    folder.write("city", stored("klingon/cliffs/maze-41-two-walls"));
    // With no temporary folder, no time goes to a refutation.
    let mut solve = folder.command("solve klingon city --proof new");
    Ran::from(solve.env("TMPDIR", folder.path("absent")).output().unwrap()).exits(0);
    let report = folder.run("verify new --json").exits(0).json();
    assert_eq!((&report["answer"], &report["evidence"]), (&"329".into(), &"splits".into()));
}

#[test]
fn a_large_board_is_proven_impossible_by_a_table_of_its_free_cells() {
    let folder = Folder::new();
    // About 4,000 cells are free, and no two are close enough in one line to lead anywhere.
    folder.write("board", "2001, 2000, {0,0,2000,1999,2145336164}, 0, 0, 2000, 1999, 5");
    folder.run("solve energy board --large --proof new").exits(0).says("Impossible");
    assert!(fs::metadata(folder.path("new/proof.table")).unwrap().len() < 20_000);
    assert_eq!(folder.run("verify new --json").exits(0).json()["evidence"], "free-table");
}
