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
