//! `check`, `replay` and `triage`.

use std::io::{BufRead, BufReader};
use std::time::Duration;

use gridproof::bench::fuzz::Input;
use gridproof::energy::Energy;

use crate::run::{Folder, Ran, repository, run, signal};

const WRONG: &str = "2, 2, {1,0,1,0,2140000000}, 0, 0, 1, 1, 1\nReturns: Impossible\n";

#[test]
fn a_finding_is_saved_and_its_printed_command_replays_it() {
    let folder = Folder::new();
    folder.write("tests/regressions/energy-wrong.txt", WRONG);
    let ran = folder.run("check energy --seconds 0.01 --findings kept").exits(1).says("FAILED");
    assert_eq!(folder.list("kept").len(), 1);
    let command = ran.out.lines().find_map(|line| line.strip_prefix("Replay: gridproof "));
    folder.run(command.unwrap()).exits(1).says("the known answer gives Impossible");
    let by_cargo =
        folder.shell(&format!("CARGO_PKG_NAME=gridproof gridproof {}", command.unwrap()));
    by_cargo.exits(1).says("Replay: cargo run -- replay energy ");
}

#[test]
fn replay_passes_a_right_case_and_any_fuzzer_bytes() {
    run("replay energy --example 2").exits(0).says("every engine agrees");
    let folder = Folder::new();
    folder.write("crash", [200, 1, 7, 255, 0, 9]);
    folder
        .run("replay energy --fuzz-bytes crash")
        .exits(0)
        .says("as a large case: every engine")
        .says("no crash was reproduced");
}

#[test]
fn a_replay_that_fails_is_not_hidden_by_a_later_one_that_passes() {
    let folder = Folder::new();
    folder.write("city", "# expected: 1\n1 2 3\n");
    let ran = folder.run("replay klingon city").exits(1).says("as a game: every engine agrees");
    assert_eq!(ran.out.lines().last(), Some("1 of 2 replays failed."));
}

#[test]
fn json_and_junit_report_a_finding() {
    let folder = Folder::new();
    folder.write("gridproof-findings/letters-a.txt", "# expected: <3>\n1 2\nAB\n");
    let report = folder.run("check --seed 4 --seconds 0.01 --json --junit out.xml").exits(1).json();
    assert_eq!((&report["passed"], &report["seed"]), (&false.into(), &4.into()));
    assert_eq!(report["outcome"], "failed");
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
    folder.run("check --junit /proc/out.xml").exits(2).says("cannot write");
}

#[test]
fn a_check_that_exits_2_leaves_no_earlier_report_in_place() {
    let folder = Folder::new();
    folder.run("check letters --seconds 0.2 --junit green.xml").exits(0);
    folder.write("gridproof-findings/letters-a.txt", "no case?");
    for (flags, cause) in [("", "letters-a.txt"), ("--seconds x", "--seconds")] {
        folder
            .shell(&format!("cp green.xml out.xml; gridproof check {flags} --junit out.xml"))
            .exits(2);
        let xml = std::fs::read_to_string(folder.path("out.xml")).unwrap();
        assert!(xml.contains(r#"errors="1""#) && xml.contains(cause), "{xml}");
    }
}

#[test]
fn a_check_on_a_busy_core_still_gets_its_processor_time() {
    let ran = Folder::new().shell(
        r#"pinned="taskset -c $(taskset -cp $$ | grep -o '[0-9]*$')"
           $pinned sh -c 'while :; do :; done' & trap "kill $!" EXIT
           $pinned gridproof check game --seconds 2 >/dev/null
           cut -d ' ' -f 16,17 /proc/$$/stat"#,
    );
    let hundredths: u32 =
        ran.exits(0).out.split_whitespace().map(|it| it.parse::<u32>().unwrap()).sum();
    assert!(hundredths >= 195, "{hundredths}");
}

#[test]
fn a_saved_case_past_the_contest_limits_still_opens() {
    let folder = Folder::new();
    folder.write("gridproof-findings/energy-long.txt", "2001, 1, {0,0,0,0,0}, 0, 0, 5, 0, 5");
    folder
        .run("stress energy --max-cells 1 --seconds 0.01 --time-limit 30 -- echo Possible")
        .exits(0);
    folder.run("replay energy gridproof-findings/energy-long.txt").exits(0);
}

/// A city that no engine proves within its budget.
fn hard_city() -> String {
    run("generate klingon --seed 1 --rows 20 --cols 20 --values 200").out
}

#[test]
fn a_saved_city_with_too_short_an_answer_fails_though_no_search_finishes() {
    let folder = Folder::new();
    folder.write("gridproof-findings/klingon-a.txt", format!("# expected: 5\n{}", hard_city()));
    folder.run("check klingon --seconds 0.01").exits(1).says("but the known answer gives 5");
}

#[test]
fn a_saved_case_with_nothing_to_compare_is_inconclusive() {
    let folder = Folder::new();
    folder.write("gridproof-findings/klingon-a.txt", hard_city());
    let ran = folder.run("check klingon --seconds 0.01 --json --junit out.xml").exits(3);
    let report = ran.says("klingon-a.txt was over budget").json();
    assert_eq!((&report["outcome"], &report["passed"]), (&"inconclusive".into(), &false.into()));
    assert!(std::fs::read_to_string(folder.path("out.xml")).unwrap().contains(r#"errors="1""#));
}

#[test]
fn a_passing_check_replays_every_built_in_regression_and_leaves_nothing_behind() {
    let folder = Folder::new();
    let table = folder.run("check --seed 5 --seconds 0.01").exits(0).says("seed 5").out;
    assert_eq!(folder.list(""), [""; 0]);
    let files = std::fs::read_dir(repository("tests/regressions")).unwrap();
    let names: Vec<_> =
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    let mut replayed = 0;
    for puzzle in ["energy", "klingon", "letters", "game", "parser"] {
        let files = names.iter().filter(|name| name.starts_with(&format!("{puzzle}-"))).count();
        let mut rows = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        let row = rows.find(|row| row.starts_with(&[puzzle, "regressions"])).expect(puzzle);
        assert!(files > 0 && row[2].parse::<usize>().unwrap() >= files, "{table}");
        replayed += files;
    }
    assert_eq!(replayed, names.len(), "a file that no puzzle replays");
}

#[test]
fn shapes_are_counted_for_a_flag_and_in_json() {
    let line = "check lrat --seed 1 --seconds 0.01";
    assert!(!run(line).exits(0).out.contains("by shape"));
    run(&format!("{line} --shapes")).exits(0).says("by shape:  bare-list");
    assert!(run(&format!("{line} --json")).json()["shapes"]["lrat"]["word"].as_u64() > Some(0));
}

#[test]
fn a_finding_ends_the_check_before_an_earlier_puzzle_has_had_its_large_cases() {
    let folder = Folder::new();
    folder.write("gridproof-findings/sat-a.txt", "# expected: model\n1 0\n-1 0\n");
    let ran = folder
        .run("check energy sat lrat --seconds 0.1")
        .exits(1)
        .says("but the known answer gives model");
    let stages: Vec<String> =
        ran.out.lines().map(|row| row.split_whitespace().take(2).collect()).collect();
    assert!(stages.contains(&"energysmall".into()), "{}", ran.out);
    assert!(!stages.contains(&"energylarge".into()) && !stages.contains(&"lratsmall".into()));
    folder.run("replay sat gridproof-findings/sat-a.txt").exits(1);
}

#[test]
fn only_the_named_puzzles_are_checked() {
    let table = run("check game letters --seed 1 --seconds 0.1").exits(0).out;
    let rows = table.lines().filter(|line| line.contains(" small "));
    assert_eq!(Vec::from_iter(rows.map(|row| row.split(' ').next().unwrap())), ["letters", "game"]);
    run("check parser --strength").exits(2).says("no planted bugs");
    run("check chess").exits(2).says("possible values: energy");
}

#[test]
fn a_case_replays_with_its_tuning() {
    let (folder, city) =
        (Folder::new(), run("generate klingon --seed 1 --rows 5 --cols 5 --values 14").out);
    let replay = |tuning: &str| {
        folder.write("city", format!("# finding: none\n# tuning: {tuning}\n{city}"));
        folder.run("replay klingon city")
    };
    replay("runners=99 of-a-later-release=1").exits(0).says("city: every engine agrees");
    replay("plain-slice-steps=1 effort=1").exits(0).says("city: the engines that finished agree");
    replay("polls=0").exits(0).says("city: the engines that finished agree");
    replay("runners=two").exits(0).says("line 2: the tuning is left out, since `runners=two`");
}

#[test]
fn a_large_finding_prints_a_screen_and_its_file_has_it_all() {
    // No smaller case can have this fault, since the known answer belongs to this one.
    let (folder, row) = (Folder::new(), "1000 ".repeat(199) + "1000\n");
    folder.write("city", format!("# expected: 2\n{}", row.repeat(60)));
    let ran = folder.run("replay klingon city").exits(1).says("the file has it all");
    assert!(ran.out.len() < 10_000, "{}", ran.out.len());
    let file = folder.path("gridproof-findings").join(&folder.list("gridproof-findings")[0]);
    assert!(std::fs::read_to_string(file).unwrap().ends_with(&row.repeat(60)));
}

/// The checker reads a board cell by cell, which takes seconds on the largest, however fast the solvers
/// become. Drawing and saving one take under a millisecond. This lies far from both.
const SHORT_PATIENCE: &str = "--patience 0.2";

#[test]
fn an_engine_past_its_patience_is_a_finding_that_ends_the_run() {
    let folder = Folder::new();
    folder.write("board", run("generate energy --seed 1 --rows 20000 --cols 20000 --large").out);
    let ran = folder.run(&format!("replay energy board board --large {SHORT_PATIENCE}")).exits(1);
    assert_eq!(ran.says("gives no answer within 0.2 s").out.matches("FAILED").count(), 1);
}

#[test]
fn ctrl_c_keeps_an_earlier_finding() {
    let folder = Folder::new();
    folder.write("tests/regressions/energy-wrong.txt", WRONG);
    let mut child = folder.command("check --seconds 600").env("TMPDIR", "absent").spawn().unwrap();
    while !folder.list("gridproof-findings").iter().any(|name| name.ends_with(".txt")) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    signal(&child, "INT");
    Ran::from(child.wait_with_output().unwrap())
        .exits(1)
        .says("Replay: ")
        .says("no proof was checked");
}

#[test]
fn a_check_that_can_write_no_proof_is_inconclusive() {
    let ran = Folder::new().shell("TMPDIR=/absent gridproof check letters --seconds 0.01");
    ran.exits(3).says("Not tested: no proof was checked");
}

#[test]
fn the_seed_comes_first_and_ctrl_c_is_no_pass() {
    let folder = Folder::new();
    let mut child = folder.command("check --seed 12 --seconds 600").spawn().unwrap();
    let first = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    signal(&child, "INT");
    Ran::from(child.wait_with_output().unwrap()).exits(3).says("Inconclusive");
    assert_eq!(first, "seed 12");
}

#[test]
fn a_stray_file_or_an_impossible_folder_is_refused_before_any_case_runs() {
    let folder = Folder::new();
    folder.write("gridproof-findings/letters-notes.txt", "try 3 more, then ask?");
    folder.run("check --seconds 600").exits(2).says("letters-notes.txt");
    folder.run("check --seconds 600 --findings /proc/none").exits(2).says("cannot save in");
    folder.run("stress letters --findings /proc/none -- false").exits(2).says("cannot save in");
}

#[test]
fn a_saved_city_is_replayed_as_a_game_too() {
    let folder = Folder::new();
    folder.write("klingon-a.txt", "# finding: game: panicked\n1 2 3\n");
    folder.run("replay klingon klingon-a.txt").exits(0).says("as a game: every engine agrees");
    folder.write("game-a.txt", "# expected: second wins\n1 2 3\n");
    folder.run("replay game game-a.txt").exits(1).says("answers first wins");
}

#[test]
fn the_length_of_an_example_is_no_answer_to_its_game() {
    run("replay game --example classic").exits(0).says("every engine agrees");
}

#[test]
fn triage_fails_loudly_on_a_crash_that_does_not_reproduce() {
    let folder = Folder::new();
    folder.write("klingon_parser/crash-1", "1 2 3").write("crash-2", [1, 2, 3]);
    let ran = folder.run("triage klingon_parser/crash-1").exits(3);
    ran.says("DOES NOT REPRODUCE as a crash of klingon_parser").says("cargo run -- triage");
    folder.run("triage crash-2").exits(2).says("give --target");
    folder.run("triage crash-2 --target energy_walls").exits(3);
    assert_eq!(folder.list(""), ["crash-2", "klingon_parser"]);
}

#[test]
fn triage_saves_a_crash_as_text_and_nothing_else() {
    // After a scale and a tuning, two bytes ask for a small board to be grown to full size.
    let crash = |seed: u64| {
        let mut bytes = vec![0; 200];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        bytes[9..11].copy_from_slice(&[3, 59]);
        (Input::<Energy, true>::decode(&bytes).sample.case, bytes)
    };
    let mut crashes = (0..100_000).map(crash);
    let (board, bytes) = crashes.find(|(it, _)| it.rows() * it.cols() > 250_000_000).unwrap();

    let folder = Folder::new();
    folder.write("energy_certificate/crash-1", bytes);
    let ran = folder.run(&format!("triage energy_certificate/crash-1 {SHORT_PATIENCE}"));
    ran.exits(1).says("reproduced");
    let [name] = &folder.list("tests/regressions")[..] else { panic!("it saved no one file") };
    let saved = std::fs::read_to_string(folder.path("tests/regressions").join(name)).unwrap();
    assert!(saved.contains("gives no answer"), "{saved}");
    assert!(saved.ends_with(&format!("\n{board}\n")), "{saved}");
}

#[test]
fn too_little_address_space_gives_an_error_or_fewer_workers() {
    let check = |kib: u32| format!("ulimit -v {kib}; gridproof check --seed 1 --seconds 0.5");
    Folder::new().shell(&check(262_144)).exits(2).says("`ulimit -v` allows 256");
    Folder::new().shell(&check(800_000)).exits(0);
}

#[test]
fn with_no_room_for_a_thread_the_work_is_still_done() {
    // No thread can have a stack of this size.
    let unthreaded =
        "RUST_MIN_STACK=9999999999999999 gridproof solve klingon --example gap --watch";
    Folder::new().shell(unthreaded).exits(0).says("7\nproven");
    // A worker's stack is data too, and takes 16 MiB.
    let folder = Folder::new();
    folder.shell("ulimit -d 12000; gridproof replay energy --example 2").exits(0).says("agrees");
    folder.write("wrong", WRONG).shell("ulimit -d 12000; gridproof replay energy wrong").exits(1);
}
