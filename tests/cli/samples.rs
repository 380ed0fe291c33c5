//! `stress custom` on a statement's samples, and with the flags for a statement's other terms.

use crate::custom::{FAILING, PASSING, lists, script, stress};
use crate::run::Folder;

/// The folder of `lists`, with two samples. Only the second is too long for `capped`.
fn with_samples() -> Folder {
    let folder = lists();
    folder.write("samples/a.in", "5\n6\n").write("samples/a.out", "6\n");
    folder.write("samples/b.in", "\u{FEFF}1\r\n2\r\n3\r\n9").write("samples/b.ans", "9");
    folder.write("samples/b.out", "what the user's program printed");
    folder
}

#[test]
fn a_solution_that_fails_a_sample_is_shown_that_sample_and_can_replay_it() {
    let folder = with_samples();
    let ran =
        stress(&folder, &format!("--samples samples --gen gen {FAILING} -- ./capped")).exits(1);
    let ran = ran
        .says("Input:\n  1\n  2\n  3\n  9\n\nThis is the sample samples/b.in.")
        .says("Expected: 9");
    let replay = ran.out.lines().find_map(|line| line.strip_prefix("Replay: ")).unwrap();
    folder.shell(replay).exits(1).says("Expected: 9");
    assert!(folder.list("gridproof-findings").is_empty());
}

#[test]
fn a_naive_program_that_fails_a_sample_is_a_fault_in_the_set_up() {
    let ran =
        stress(&with_samples(), "--samples samples --naive capped --gen gen -- ./capped").exits(2);
    ran.says("the naive program, capped, fails the sample samples/b.in\nExpected:\n9\nActual:\n3");
}

#[test]
fn the_samples_alone_are_no_pass_and_the_message_names_the_draft() {
    let folder = with_samples();
    stress(&folder, "--samples samples --naive last -- ./last")
        .exits(3)
        .says("generate custom --samples samples");
    stress(&folder, "--naive last -- ./last").exits(2).says("generate custom --samples DIR");
    let line = format!("--samples samples --naive last --gen gen {PASSING} --json -- ./last");
    assert_eq!(stress(&folder, &line).exits(0).json()["shapes"]["sample"], 2);
}

#[test]
fn a_folder_with_no_samples_or_a_sample_with_no_answer_is_refused() {
    let folder = with_samples();
    folder.write("empty/notes.txt", "").write("samples/c.in", "1\n");
    stress(&folder, "--samples empty -- ./last").exits(2).says("empty has no samples");
    stress(&folder, "--samples samples -- ./last").exits(2).says("samples/c.in has no answer");
}

#[test]
fn case_is_ignored_only_when_asked_and_the_report_names_the_flag_only_if_it_would_help() {
    let folder = Folder::new();
    script(folder.write("case", "1\n"), "naive", "echo YES 5");
    let run = |rest: &str| stress(&folder, &format!("--naive naive --case case {rest}"));
    run("-- echo Yes 5").exits(1).says("give --ignore-case");
    run("--ignore-case -- echo Yes 5").exits(0);
    run("--ignore-case -- echo Yes 6").exits(1).says("--ignore-case -- echo");
    assert!(!run("-- echo Yes 6").exits(1).out.contains("--ignore-case"));
}

#[test]
fn with_files_a_solution_must_use_them_and_a_naive_program_may() {
    let folder = lists();
    folder.write("sum.out", "mine").write("case", "1\n2\n");
    script(&folder, "filed", "echo debugging; tail -1 sum.in >sum.out");
    script(&folder, "endless", "yes >sum.out");
    let run = |rest: &str| stress(&folder, &format!("--files sum.in,sum.out --case case {rest}"));
    run("--naive last -- ./filed").exits(0);
    run("--naive filed -- ./filed").exits(0);
    run("--naive filed -- ./last")
        .exits(1)
        .says("It wrote nothing to sum.out")
        .says("--files 'sum.in,sum.out'");
    run("--naive last -- ./endless").exits(1).says("OLE");
    assert_eq!(std::fs::read_to_string(folder.path("sum.out")).unwrap(), "mine");
    stress(&folder, "--files sum.in,../sum.out --case case -- ./last")
        .exits(2)
        .says("two different names");
}

#[test]
fn a_validator_is_given_its_arguments() {
    let folder = lists();
    script(
        &folder,
        "valid",
        r#"lines=$(grep -c '^[0-9]'); [ "$1" = --most ] && [ $lines -gt 0 -a $lines -le $2 ]"#,
    );
    let run = |most: u32| {
        let flags = format!(
            "--validator valid --validator-args '--most {most}' --naive last --gen gen {PASSING}"
        );
        folder.shell(&format!("gridproof stress custom {flags} -- ./last"))
    };
    run(40).exits(0);
    run(2).exits(2).says("rejects an input of the generator's");
}

#[test]
fn the_help_of_stress_custom_has_its_own_flags_and_no_puzzles() {
    let help = crate::run::run("stress custom --help")
        .exits(0)
        .says("--interactor")
        .says("--time-limit")
        .out;
    for flag in ["--large", "--header", "--max-cells", "--slowest"] {
        assert!(!help.contains(flag), "{flag}");
    }
}
