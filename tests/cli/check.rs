//! `check` and `replay`.

use crate::run::{Folder, run};

const WRONG: &str = "2, 2, {1,0,1,0,2140000000}, 0, 0, 1, 1, 1\nReturns: Impossible\n";

#[test]
fn a_passing_check_reports_its_seed_and_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.run("check --seed 5 --seconds 0.3").exits(0).says("by shape").says("seed 5");
    assert_eq!(folder.list(""), [""; 0]);
}

#[test]
fn a_finding_is_saved_and_its_printed_command_replays_it() {
    let folder = Folder::new();
    folder.write("tests/regressions/energy-wrong.txt", WRONG);
    let ran = folder.run("check --seconds 0.01 --findings kept").exits(1).says("FAILED");
    assert_eq!(folder.list("kept").len(), 1);
    let command = ran.out.lines().find_map(|line| line.strip_prefix("Replay: gridproof "));
    folder.run(command.unwrap()).exits(1).says("the known answer gives Impossible");
}

#[test]
fn replay_passes_a_right_case_and_any_fuzzer_bytes() {
    run("replay energy --example 2").exits(0).says("every engine agrees");
    let folder = Folder::new();
    folder.write("crash", [200, 1, 7, 255, 0, 9]);
    folder.run("replay energy --fuzz-bytes crash").exits(0).says("as a large case: every engine");
}

#[test]
fn json_and_junit_report_a_finding() {
    let folder = Folder::new();
    folder.write("gridproof-findings/letters-a.txt", "# expected: <3>\n1 2\nAB\n");
    let report = folder.run("check --seed 4 --seconds 0.01 --json --junit out.xml").exits(1).json();
    assert_eq!((&report["passed"], &report["seed"]), (&false.into(), &4.into()));
    assert!(report["cases"].as_u64().unwrap() > 15_000);
    assert_eq!(report["findings"][0]["puzzle"], "letters");
    assert!(folder.path(report["findings"][0]["file"].as_str().unwrap()).is_file());
    let xml = std::fs::read_to_string(folder.path("out.xml")).unwrap();
    assert!(xml.contains(r#"failures="1""#) && xml.contains("gives &#60;3&#62;"), "{xml}");
}

#[test]
fn junit_replaces_no_file_but_its_own_report() {
    let folder = Folder::new();
    folder.write("notes.txt", "mine").run("check --junit notes.txt").exits(2).says("notes.txt");
    assert_eq!(std::fs::read_to_string(folder.path("notes.txt")).unwrap(), "mine");
    folder.run("check --junit missing/out.xml").exits(2).says("missing");
}

#[test]
fn a_saved_case_past_the_contest_limits_still_opens() {
    let folder = Folder::new();
    folder.write("gridproof-findings/energy-long.txt", "2001, 1, {0,0,0,0,0}, 0, 0, 5, 0, 5");
    folder
        .run("stress energy --max-cells 1 --seconds 0.01 --time-limit 30 -- echo Possible")
        .exits(0);
}
