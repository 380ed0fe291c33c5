//! `stress custom --interactor`, on a game in which the solution repeats the number that it is told.

use crate::custom::{FAILING, PASSING, lists, script, stress};
use crate::run::{Folder, Ran};

const ASK: &str = r#"secret=$(tail -1 "$1"); echo $secret; read answer; [ "$answer" = $secret ]"#;

fn game() -> Folder {
    let folder = lists();
    script(
        &folder,
        "testlib",
        &format!("[ $# = 2 ] || exit 3; {ASK} || {{ echo not it >&2; exit 1; }}"),
    );
    script(
        &folder,
        "kattis",
        &format!(r#"{ASK} && exit 42; echo not it >"$3judgemessage.txt"; exit 43"#),
    );
    script(&folder, "right", "read number; echo $number");
    folder
}

/// One dialogue, on the number 7, with this solution.
fn play(folder: &Folder, flags: &str, solution: &str) -> Ran {
    script(folder.write("case", "7\n"), "mine", solution);
    stress(folder, &format!("--case case {flags} -- ./mine"))
}

#[test]
fn either_convention_passes_a_right_solution_and_shows_a_wrong_ones_dialogue() {
    for interactor in ["testlib", "kattis"] {
        let folder = game();
        script(&folder, "capped", "read number; echo $(( number < 3 ? number : 0 ))");
        let line = format!("--interactor {interactor} --gen gen");
        stress(&folder, &format!("{line} {PASSING} -- ./right")).exits(0).says("AC");
        let ran = stress(&folder, &format!("{line} {FAILING} -- ./capped")).exits(1);
        let ran = ran
            .says("WA")
            .says("Dialogue:\n  interactor: 3\n  solution:   0\n")
            .says("rejects it:\n  not it");
        let replay = ran.out.lines().find_map(|line| line.strip_prefix("Replay: ")).unwrap();
        folder.shell(replay).exits(1).says("not it");
    }
}

#[test]
fn a_deadlock_is_named_and_a_long_wait_for_a_busy_interactor_is_none() {
    let folder = game();
    let report =
        play(&folder, "--interactor kattis --json", "read number; read another").exits(1).json();
    assert_eq!((&report["verdict"], &report["deadlock"]), (&"TLE".into(), &true.into()));
    play(&folder, "--interactor kattis", "while :; do sleep 0.01; done").exits(1).says("deadlock");
    let busy = "end=$(( $(date +%s) + 4 )); while [ $(date +%s) -lt $end ]; do :; done";
    // The trial of the interactor on nonsense is spared the wait.
    script(&folder, "slow", &format!("[ -p /dev/stdin ] && {{ {busy}; }}; {ASK}"));
    play(&folder, "--interactor slow", "read number; echo $number").exits(0);
}

#[test]
fn the_program_that_gives_up_first_decides_the_verdict() {
    let folder = game();
    for (solution, verdict) in [
        ("kill -SEGV $$", "RE ("),
        ("echo 0; read number; read more || kill -SEGV $$", "WA ("),
        ("yes 0", "WA ("),
        ("read number; echo $number; exit 1", "RE ("),
        ("true", "WA ("),
    ] {
        play(&folder, "--interactor testlib", solution).exits(1).says(verdict);
    }
}

#[test]
fn an_interactor_that_fails_or_checks_nothing_is_named() {
    let folder = game();
    script(&folder, "fails", "echo 7; read answer; echo FAIL no jury >&2; exit 3");
    script(&folder, "lax", "echo 7; read answer; echo OK >&2");
    let right = "read number; echo $number";
    play(&folder, "--interactor fails", right)
        .exits(2)
        .says("the interactor, fails, failed")
        .says("solution:   7");
    play(&folder, "--interactor lax", right).exits(2).says("the interactor, lax, accepts nonsense");
    script(&folder, "zero", "echo 0");
    play(&folder, "--interactor testlib --naive zero", right)
        .exits(2)
        .says("the naive program, zero, gets WA");
}

#[test]
fn a_checker_judges_what_a_testlib_interactor_has_written() {
    let folder = game();
    script(
        &folder,
        "relays",
        r#"tail -1 "$1"; read answer; echo "$answer" >"$2"; [ "$answer" -ge 0 ]"#,
    );
    script(&folder, "same", r#"cmp -s "$2" "$3""#);
    let flags = "--interactor relays --naive right --checker same";
    play(&folder, flags, "read number; echo $number").exits(0);
    play(&folder, flags, "read number; echo 8").exits(1).says("The checker rejects it");
    play(&folder, "--interactor relays", "read number; echo 8").exits(3).says("give the --checker");
    script(&folder, "counts", &format!(r#"echo 1 question >"$2"; {ASK}"#));
    play(&folder, "--interactor counts", "read number; echo $number").exits(0);
}

#[test]
fn a_kattis_interactor_that_needs_an_answer_gets_a_samples_and_blames_no_solution_for_want_of_one()
{
    let folder = game();
    script(
        &folder,
        "asks",
        r#"tail -1 "$1"; read answer; [ "$answer" = "$(cat "$2")" ] && exit 42; exit 43"#,
    );
    folder.write("samples/1.in", "7\n").write("samples/1.ans", "7\n");
    stress(&folder, "--interactor asks --naive right --samples samples -- ./right")
        .exits(3)
        .says("no --gen");
    stress(&folder, "--interactor asks --gen gen -- ./right")
        .exits(2)
        .says("reads its ANSWER file");
}

#[test]
fn an_interactor_may_close_its_output_to_say_that_there_is_no_more() {
    let folder = game();
    script(&folder, "closes", r#"cat "$1"; exec >&-; read answer; [ "$answer" = 7 ]"#);
    play(&folder, "--interactor closes", "tail -1").exits(0);
}
