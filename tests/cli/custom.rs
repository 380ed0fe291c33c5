//! `stress custom`, on a user's own programs.

use std::collections::HashSet;
use std::fs;

use crate::run::{Folder, Ran, repository};
use crate::tools::has;

/// The time for cases is only a ceiling: a run ends at its first failure.
pub const FAILING: &str = "--seed 1 --seconds 300";
/// A long limit lets a shrink of Python's choices run to its end, however busy the machine.
pub const PATIENT: &str = "--seed 1 --seconds 300 --time-limit 60";
pub const PASSING: &str = "--seed 1 --seconds 0.3 --time-limit 30";

/// A folder with a generator of lists, and programs that print the last of its numbers.
pub fn lists() -> Folder {
    let folder = Folder::new();
    script(&folder, "gen", "seq $(( $1 * 7 % 40 + 1 ))");
    script(&folder, "last", "tail -1");
    script(&folder, "capped", "head -3 | tail -1");
    folder
}

pub fn script(folder: &Folder, name: &str, body: &str) {
    // The shell writes it, since a file that this process has had open may still be busy.
    folder.write("text", format!("#!/bin/sh\n{body}\n"));
    folder.shell(&format!("cp text {name}; chmod +x {name}")).exits(0);
}

pub fn stress(folder: &Folder, line: &str) -> Ran {
    folder.run(&format!("stress custom {line}"))
}

#[test]
fn the_example_is_shrunk_to_three_numbers_and_replays() {
    if !(has("c++") && has("python3")) {
        return;
    }
    let folder = Folder::new();
    for name in ["fast.cpp", "brute.cpp", "gen.py"] {
        folder.write(name, fs::read(repository("examples/pair_sum").join(name)).unwrap());
    }
    let ran = stress(&folder, &format!("fast.cpp --naive brute.cpp --gen gen.py {PATIENT}"));
    let ran = ran.exits(1).says("WA").says("Input:\n  3 2\n  1 1 1\n").says("Expected: 3");
    let replay = ran.out.lines().find_map(|line| line.strip_prefix("Replay: ")).unwrap();
    folder.shell(replay).exits(1).says("Expected: 3");
}

#[test]
fn every_way_of_drawing_in_python_is_shrunk() {
    if !has("python3") {
        return;
    }
    let folder = lists();
    // The solver is wrong where the third of four or more items differs from the last, either way round.
    for (draw, least) in [
        ("[random.choice('abc') for _ in range(random.randrange(4, 99))]", "a a a b"),
        ("[int(2 * own.random()) for _ in range(own.randint(4, 99))]", "0 0 0 1"),
        ("sorted(random.sample(range(500), random.randint(1, 99)))", "0 1 2 3"),
    ] {
        let source = format!("import random\nown = random.Random(5)\nprint(*{draw}, sep='\\n')");
        folder.write("gen.py", source).shell("rm -rf gridproof-findings");
        let report =
            stress(&folder, &format!("--naive last --gen gen.py {PATIENT} --json -- ./capped"));
        let input = report.exits(1).json()["input"].as_str().unwrap().to_owned();
        let mut items: Vec<&str> = input.lines().collect();
        items.sort();
        assert_eq!(items.join(" "), least, "{draw}");
    }
}

#[test]
fn a_seed_that_is_used_twice_still_gives_the_same_numbers() {
    if has("python3") {
        let folder = lists();
        let source = "import random, sys\nhalf = lambda own: own.choices('abc', k=own.randint(2, 9))\n\
            print(*half(random.Random(sys.argv[1])), *half(random.Random(sys.argv[1])), sep='\\n')";
        folder.write("gen.py", source);
        let report =
            stress(&folder, &format!("--naive last --gen gen.py {PATIENT} --json -- ./capped"));
        let input = report.exits(1).json()["input"].as_str().unwrap().to_owned();
        assert!(input.len() == 8 && input[..4] == input[4..], "{input}");
    }
}

#[test]
fn any_other_generators_input_is_shrunk_and_the_finding_is_tried_first() {
    let folder = lists();
    let report = stress(&folder, &format!("--naive last --gen gen {FAILING} --json -- ./capped"));
    assert_eq!(report.exits(1).json()["input"], "1\n2\n3\n4\n");

    script(&folder, "gen", "echo $1");
    stress(&folder, &format!("--naive last --gen gen {PASSING} -- ./capped"))
        .exits(1)
        .says("an earlier finding");
}

/// A folder in which `capped` has failed once, and with a generator, `single`, that never makes it fail.
fn with_a_finding() -> Folder {
    let folder = lists();
    stress(&folder, &format!("--naive last --gen gen {FAILING} -- ./capped")).exits(1);
    script(&folder, "single", "echo $1");
    folder
}

#[test]
fn a_finding_is_tried_while_any_of_its_programs_is_as_it_was() {
    let folder = with_a_finding();
    script(&folder, "respaced", "\ntail  -1\n");
    script(&folder, "rewritten", "tac | head -1");
    script(&folder, "first", "head -1");
    for line in [
        "--naive respaced --gen single -- ./first",
        "--naive rewritten --gen single -- ./capped",
        "--naive rewritten --gen gen -- head -1",
    ] {
        folder.shell("rm -rf copy; cp -r gridproof-findings copy");
        let ran = stress(&folder, &format!("{PASSING} --findings copy {line}")).exits(1);
        ran.says("an earlier finding").says("Expected: 4");
    }
}

#[test]
fn a_finding_that_may_be_another_problems_never_blames_a_solution() {
    let folder = with_a_finding();
    script(&folder, "whole", "cat");
    let run =
        |flags: &str| stress(&folder, &format!("--naive whole --gen single {PASSING} {flags}"));
    run("-- head -1").exits(0).says("are of other problems");
    script(&folder, "capped", "head -1");
    run("-- ./capped").exits(3).says("programs that have changed");
    script(&folder, "numbers", "grep -q '^[0-9]'");
    run("--validator numbers -- ./capped").exits(1).says("an earlier finding");
}

#[test]
fn a_validator_that_crashes_on_a_finding_is_named_and_one_that_asserts_rejects_it() {
    let folder = with_a_finding();
    for (ending, status, words) in [
        ("kill -SEGV $$", 2, "the validator, valid, failed"),
        (
            "seq 9999 >&2; echo 'SUMMARY: AddressSanitizer: overflow' >&2; exit 1",
            2,
            "valid, failed",
        ),
        (
            "echo 'Traceback (most recent call last):' >&2; exit 1",
            2,
            "the validator, valid, failed",
        ),
        ("echo 'Assertion `n < 2 failed' >&2; kill -ABRT $$", 0, "the validator rejects it"),
    ] {
        script(&folder, "valid", &format!("[ $(wc -l) = 1 ] || {{ {ending}; }}"));
        let line = format!("--naive last --gen single --validator valid {PASSING} -- ./capped");
        stress(&folder, &line).exits(status).says(words);
    }
}

#[test]
fn a_finding_of_any_size_is_read_again() {
    let folder = lists();
    folder.write("gridproof-findings/custom-mine.txt", "1\n".repeat(9 << 20) + "2\n");
    let line = format!("--naive last --gen gen {PASSING} --json -- ./last");
    assert_eq!(stress(&folder, &line).exits(0).json()["shapes"]["saved"], 1);
}

#[test]
fn neighbouring_seeds_give_different_cases() {
    let folder = lists();
    script(&folder, "noted", "echo $1 | tee -a $HERE/seeds");
    let seeds = |seed: u64| {
        let line = format!("--naive last --gen noted --seed {seed} --seconds 0.5 -- ./last");
        stress(folder.write("seeds", ""), &line).exits(0);
        let seeds = fs::read_to_string(folder.path("seeds")).unwrap();
        seeds.lines().map(|seed| seed.parse().unwrap()).collect::<HashSet<i32>>()
    };
    let (first, second) = (seeds(1), seeds(2));
    assert!(first.len() > 1 && first.is_disjoint(&second), "{first:?} {second:?}");
}

#[test]
fn a_case_with_a_byte_order_mark_gets_the_clean_files_verdict() {
    let folder = lists();
    let utf16 = "\u{FEFF}7\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [Vec::from("\u{FEFF}7\n"), utf16] {
        stress(folder.write("case", bytes), "--naive last --case case -- echo 7").exits(0);
    }
}

#[test]
fn a_checker_decides_in_place_of_the_words() {
    let folder = lists();
    script(
        &folder,
        "member",
        r#"grep -qx "$(cat "$2")" "$1" || { echo not in the list >&2; exit 1; }"#,
    );
    let line = "--naive last --gen gen --checker member";
    stress(&folder, &format!("{line} {PASSING} -- ./capped")).exits(0).says("AC");
    stress(&folder, &format!("{line} {FAILING} -- echo 2"))
        .exits(1)
        .says("Input:\n  1\n\n")
        .says("not in the list");
    let unchecked = stress(&folder, &format!("--naive last --gen gen {FAILING} -- echo 2 2"));
    unchecked.exits(1).says("If several answers are right, give --checker.");
}

#[test]
fn a_helpers_failure_is_named_as_its_own() {
    let folder = lists();
    script(&folder, "crash", "echo out of order >&2; kill -SEGV $$");
    script(&folder, "silent", "true");
    script(&folder, "refuse", "exit 1");
    script(&folder, "pid", "echo $$");
    script(&folder, "raise", "echo 'Traceback (most recent call last):' >&2; exit 1");
    for (helpers, blame) in [
        ("--naive last --gen crash", "the generator, crash, failed"),
        ("--naive last --gen silent", "the generator, silent, failed: it printed nothing"),
        ("--naive last --gen missing", "the generator, missing, cannot be read"),
        ("--naive crash --gen gen", "the naive program, crash, failed"),
        ("--naive pid --gen gen", "the naive program, pid, failed: it gives another answer"),
        ("--naive last --gen gen --checker crash", "the checker, crash, failed"),
        ("--naive crash --gen gen", "for the seed 1."),
        ("--naive last --gen gen --checker raise", "the checker, raise, failed"),
        ("--naive last --gen gen --checker refuse", "rejects the answer of the naive program"),
    ] {
        stress(&folder, &format!("{helpers} {FAILING} -- ./last")).exits(2).says(blame);
        assert!(folder.list("gridproof-findings").is_empty(), "{helpers}");
    }
}

#[test]
fn a_helper_that_does_not_compile_is_no_verdict() {
    if has("c++") {
        let folder = lists();
        folder.write("brute.cpp", "int main( {}");
        stress(&folder, "--naive brute.cpp --gen gen -- ./last")
            .exits(2)
            .says("the naive program, brute.cpp, does not compile");
    }
}

#[test]
fn two_programs_that_print_nothing_do_not_pass() {
    let folder = lists();
    script(&folder, "silent", "true");
    stress(&folder, &format!("--naive silent --gen gen {PASSING} -- ./silent"))
        .exits(2)
        .says("nothing was compared");
}

#[test]
fn shrinking_keeps_the_signal_of_a_crash() {
    let folder = lists();
    script(&folder, "two-ways", "[ $(wc -l) -ge 5 ] && kill -SEGV $$; kill -ABRT $$");
    let line = format!("--naive last --gen gen {FAILING} --json -- ./two-ways");
    let report = stress(&folder, &line).exits(1).json();
    assert_eq!((&report["ending"], &report["cells"]), (&"signal 11 (SIGSEGV)".into(), &5.into()));
}

#[test]
fn a_rerun_is_of_the_solver_alone() {
    let folder = lists();
    script(&folder, "counted", "echo >>$HERE/naive-runs; tail -1");
    script(
        &folder,
        "third-time",
        "echo >>$HERE/runs; [ $(wc -l <$HERE/runs) = 3 ] && tail -1 || echo 0",
    );
    folder.write("case", "1\n2\n");
    let report =
        stress(&folder, "--naive counted --case case --json -- ./third-time").exits(1).json();
    assert_eq!(report["repeats"], false);
    // Once for the answer, and once to confirm it.
    assert_eq!(fs::read_to_string(folder.path("naive-runs")).unwrap(), "\n\n");
}

#[test]
fn with_no_time_given_a_pass_needs_a_hundred_different_inputs() {
    let folder = lists();
    // In the usual ten seconds it gives at most one input.
    script(
        &folder,
        "late",
        "[ $(( $(date +%s) - $(cat $HERE/start) )) -gt 12 ] && echo $1 || { sleep 0.2; echo 1; }",
    );
    let ran = folder
        .shell("date +%s >start; gridproof stress custom --naive last --gen late --json -- ./last");
    assert!(ran.exits(0).json()["distinct"].as_u64() >= Some(100));
}
