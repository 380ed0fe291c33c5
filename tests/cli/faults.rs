//! Ways in which a solver can trip a judge, each with real processes.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::run::{Folder, Ran, repository, signal};
use crate::tools::{LETTERS, has};

/// A folder with one case, whose answer is 4.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("case", "2 3\nABA\nCDB\n");
    folder
}

fn script(folder: &Folder, flags: &str, script: &str) -> Ran {
    let line = format!("stress letters --case case {flags} -- sh -c");
    folder.command(&line).arg(script).output().unwrap().into()
}

fn verdict(flags: &str, text: &str) -> Value {
    script(&folder(), &format!("--json {flags}"), text).json()["verdict"].clone()
}

fn in_mode(mode: &str) -> Value {
    let folder = folder();
    let line = "stress letters --case case --json --time-limit 30 --";
    Ran::from(folder.command(line).arg(&*LETTERS).arg(mode).output().unwrap()).json()
}

fn await_pid(folder: &Folder) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !fs::read_to_string(folder.path("pids")).is_ok_and(|pids| pids.ends_with('\n')) {
        assert!(Instant::now() < deadline, "the program never began");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
fn assert_none_survives(folder: &Folder) {
    let pids = fs::read_to_string(folder.path("pids")).unwrap();
    assert!(!pids.is_empty());
    pids.lines().for_each(|pid| assert!(!Path::new("/proc").join(pid).exists(), "{pid} lives"));
}

#[test]
fn a_wrapper_whose_child_loops_gets_tle_and_nothing_survives() {
    let folder = folder();
    let wrapper = "sh -c 'echo $$ >>$HERE/pids; while :; do :; done' & wait";
    script(&folder, "--time-limit 0.5", wrapper).exits(1).says("TLE");
    assert_none_survives(&folder);
}

#[test]
fn children_that_hold_the_pipe_or_leave_the_group_do_not_delay_or_survive() {
    let folder = folder();
    let leaver = "sleep 900 & echo $! >>$HERE/pids; setsid sleep 900 & echo $! >>$HERE/pids; sleep 0.1; echo 4";
    script(&folder, "--time-limit 900", leaver).exits(0);
    assert_none_survives(&folder);
}

#[test]
fn sleeping_past_the_backstop_or_finishing_just_past_the_limit_is_tle() {
    script(&folder(), "--time-limit 0.1", "sleep 900")
        .exits(1)
        .says("TLE")
        .says("1.4 s on the clock");
    let folder = folder();
    let line = "stress letters --case case --time-limit 0.299 --";
    let output = folder.command(line).arg(&*LETTERS).arg("burns-300-ms").output();
    Ran::from(output.unwrap()).exits(1).says("TLE").says("--time-limit S raises");
}

#[test]
fn time_off_the_processor_is_shown_and_not_judged() {
    let report = script(&folder(), "--json --time-limit 1.5", "sleep 1.6; echo 4").exits(0).json();
    assert!(report["seconds"].as_f64() >= Some(1.6), "{report}");
    assert!(report["cpu_seconds"].as_f64() < Some(1.5), "{report}");
}

#[test]
fn the_time_and_memory_of_all_its_processes_count_together() {
    let together = |flags, mode| {
        let program = LETTERS.display();
        // Each is an orphan in a session of its own, and the solver waits only for their output.
        let orphan = format!("(setsid '{program}' {mode} <case &)");
        verdict(flags, &format!("{{ {orphan}; {orphan}; }} | cat >/dev/null; echo 4"))
    };
    assert_eq!(together("--time-limit 5", "burns-300-ms"), "AC");
    assert_eq!(together("--time-limit 0.5", "burns-300-ms"), "TLE");
    assert_eq!(together("--time-limit 30 --memory-limit 150", "holds-100"), "MLE");
}

#[test]
fn a_slow_run_is_confirmed_before_it_counts() {
    let slow_once = "[ -e $HERE/again ] || { : >$HERE/again; while :; do :; done; }; echo 4";
    script(&folder(), "--time-limit 0.5", slow_once).exits(0).says("1 of the cases got TLE once");
}

#[test]
fn a_flood_of_stderr_or_an_unread_input_is_no_fault() {
    assert_eq!(in_mode("noisy")["verdict"], "AC");
    let folder = Folder::new();
    folder.write("case", format!("{}\n", "1000000 ".repeat(200)).repeat(200));
    folder.run("stress klingon --case case -- echo 1").exits(0);
}

#[test]
fn endless_blank_lines_are_ole() {
    assert_eq!(verdict("--time-limit 900", "yes ''"), "OLE");
}

#[test]
fn spacing_does_not_matter_but_extra_words_do() {
    assert_eq!([&in_mode("crlf")["verdict"], &in_mode("")["verdict"]], ["AC", "AC"]);
    assert_eq!(verdict("", "echo 4; echo 4"), "WA");
}

#[test]
fn odd_bytes_are_shown_escaped() {
    let ran = script(&folder(), "", r"printf '4\377\033[2J'; printf '\033[2J' >&2").exits(1);
    assert!(!ran.out.contains('\x1b'));
    ran.says("WA").says(r"4\xff\x1b[2J");
}

#[test]
fn memory_is_what_is_touched_and_the_stack_may_use_it_all() {
    assert_eq!(in_mode("deep")["verdict"], "AC");
    assert_eq!(in_mode("touches-300")["verdict"], "MLE");
    let hog = format!("'{}' touches-300", LETTERS.display());
    script(&folder(), "--time-limit 30", &hog).says("--memory-limit MB raises");
    assert_eq!(in_mode("touches-little")["verdict"], "AC");
}

#[test]
fn a_jvm_is_judged_by_its_resident_memory() {
    if has("javac") {
        let (folder, source) = (folder(), repository("tests/solutions/letters.java"));
        let output =
            folder.command("stress letters --case case --time-limit 30").arg(source).output();
        Ran::from(output.unwrap()).exits(0);
    }
}

#[test]
fn the_judges_own_memory_is_not_charged() {
    // Reading 15 MB of input takes the judge well past the limit.
    let folder = Folder::new();
    folder
        .write("case", format!("2, 2, {{0,0,0,0,0}}, 0, 0, 1, 1, 1\n#{}", "x".repeat(15_000_000)));
    folder.run("stress energy --case case --memory-limit 14 -- echo Possible").exits(0);
}

#[test]
fn a_failed_assert_is_re_with_its_signal_and_message() {
    let report = in_mode("assert");
    assert_eq!([&report["verdict"], &report["ending"]], ["RE", "signal 6 (SIGABRT)"]);
    assert!(report["stderr"].as_str().unwrap().contains("mode != \"assert\""));
}

#[test]
fn an_awkward_path_works_and_so_does_its_replay_command() {
    let (folder, path) = (folder(), "my dir/it's a.cpp");
    folder.write(path, "#include <cstdio>\nint main() { std::puts(\"4\"); }");
    let ran = Ran::from(folder.command("stress letters").arg(path).output().unwrap()).exits(1);
    let replay = ran.out.lines().find_map(|line| line.strip_prefix("Replay: ")).unwrap();
    folder.shell(replay).exits(1).says("WA");
}

#[test]
fn ctrl_c_ends_the_children_and_keeps_the_finding() {
    // The solver hangs on the case after its first, or is wrong there and hangs while it is shrunk.
    for (solver, status, findings) in [("false", 3, 0), ("grep -q ABCDE", 1, 1)] {
        let folder = Folder::new();
        folder.write("kept/letters-first.txt", "1 5\nABCDE\n");
        let script = format!("{solver} || {{ echo $$ >>$HERE/pids; exec sleep 900; }}");
        let line = "stress letters --findings kept --time-limit 900 -- sh -c";
        let child = folder.command(line).arg(script).spawn().unwrap();
        await_pid(&folder);
        signal(&child, "INT");
        Ran::from(child.wait_with_output().unwrap()).exits(status);
        assert_none_survives(&folder);
        assert_eq!(folder.list("kept").len(), 1 + findings);
        for name in folder.list("kept") {
            folder.run(&format!("solve letters kept/{name}")).exits(0).says("5\n");
        }
    }
}

#[test]
fn shrinking_keeps_the_verdict() {
    let folder = Folder::new();
    folder.write("gridproof-findings/letters-first.txt", "3 4\nMAPS\nAGRI\nDTEN\n");
    let output =
        folder.command("stress letters --json --").arg(&*LETTERS).arg("wrong-or-crash").output();
    let report = Ran::from(output.unwrap()).exits(1).json();
    assert_eq!((&report["verdict"], &report["cells"]), (&"WA".into(), &2.into()));
}

#[test]
fn a_slow_case_is_not_shrunk_to_one_that_is_only_just_too_slow() {
    let folder = Folder::new();
    folder.write("gridproof-findings/letters-first.txt", "1 4\nABCD\n");
    let line = "stress letters --json --time-limit 0.25 --";
    let output = folder.command(line).arg(&*LETTERS).arg("burns-200-ms-a-cell").output();
    let report = Ran::from(output.unwrap()).exits(1).json();
    // Two cells would be past the limit, and three are past twice the limit, each by a tenth of a second.
    assert_eq!((&report["verdict"], &report["cells"]), (&"TLE".into(), &3.into()));
}

#[test]
fn a_failure_that_does_not_repeat_is_called_so_and_left_unshrunk() {
    let wrong_once = "[ -e $HERE/again ] && echo 4 || { : >$HERE/again; echo 3; }";
    script(&folder(), "", wrong_once).exits(1).says("WA").says("does not repeat");
    assert_eq!(script(&folder(), "--json", "echo 3").json()["repeats"], true);

    let folder = Folder::new();
    folder.write("gridproof-findings/letters-first.txt", "2 3\nABA\nCDB\n");
    let output = folder.command("stress letters --json -- sh -c").arg(wrong_once).output();
    let report = Ran::from(output.unwrap()).exits(1).json();
    assert_eq!((&report["repeats"], &report["cells"]), (&false.into(), &6.into()));
}

#[test]
fn a_stray_word_is_shown_however_far_along_and_silence_gets_a_hint() {
    script(&folder(), "", "printf '4%600s' debug").says("4 [595 blanks] debug");
    script(&folder(), "", "printf '4 %0900d' 0").says("Word 2, `000");
    script(&folder(), "", "true").exits(1).says("It printed nothing, and read no input");
}

#[test]
fn a_signal_during_a_build_ends_the_compiler_and_leaves_nothing() {
    for name in ["INT", "TERM", "HUP", "QUIT"] {
        let folder = Folder::new();
        let compiler = "#!/bin/sh\n: >\"$TMPDIR/scratch\"; echo $$ >>pids; exec sleep 900\n";
        folder.write("a.cpp", "").write("tmp/keep", "").write("bin/compiler", compiler);
        // By another process, so that no other test's child holds the script open for writing.
        folder.shell("install bin/compiler bin/c++").exits(0);
        let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
        let mut command = folder.command_to_signal("stress letters a.cpp");
        let child = command.env("PATH", path).env("TMPDIR", folder.path("tmp")).spawn().unwrap();
        await_pid(&folder);
        signal(&child, name);
        let ran = Ran::from(child.wait_with_output().unwrap()).exits(3);
        assert_eq!(ran.out, "Inconclusive: it was stopped before the solver was built\n");
        assert_eq!(fs::read_to_string(folder.path("pids")).unwrap().lines().count(), 1);
        assert_none_survives(&folder);
        assert_eq!(folder.list("tmp"), ["keep"]);
    }
}

#[test]
fn time_spent_waiting_for_a_core_is_not_the_solvers() {
    if !has("taskset") {
        return;
    }
    // It needs 0.1 s of a core, of which one other process leaves it a fortieth. Its backstop is 1.8 s.
    let folder = folder();
    let spin = "while read -r stat </proc/$$/stat; set -- $stat; [ $((${14} + ${15})) -lt 10 ]; do :; done";
    folder.write("spin", format!("{spin}; echo 4"));
    let ran = folder.shell(
        "pinned=\"taskset -c $(taskset -cp $$ | grep -o '[0-9]*$')\"
         $pinned sh -c 'while :; do :; done' & trap \"kill $!\" EXIT
         gridproof stress letters --case case --json --time-limit 0.2 -- $pinned nice -n 17 sh spin",
    );
    let report = ran.exits(0).json();
    assert!(report["seconds"].as_f64() > Some(1.8), "{report}");
}

#[test]
fn a_crash_under_a_hard_stack_limit_names_the_limit() {
    let line = "gridproof stress letters --case case -- sh -c 'kill -SEGV $$'";
    folder()
        .shell(&format!("ulimit -s 8192; {line}"))
        .exits(1)
        .says("limited to 8 MB by this shell's `ulimit -s`");
}

#[test]
fn recursion_that_only_the_shells_limit_stops_is_no_verdict() {
    let line = format!(
        "gridproof stress letters --case case --time-limit 30 -- '{}' deep",
        LETTERS.display()
    );
    folder().shell(&format!("ulimit -s 8192; {line}")).exits(2).says("cannot be judged here");
}

#[test]
fn pages_that_a_solver_shares_with_its_fork_count_once() {
    if has("python3") {
        let fork = "import os, time; pages = b'x' * (150 << 20); child = os.fork(); time.sleep(0.5); \
            child and (os.wait(), print(4))";
        assert_eq!(verdict("--time-limit 30", &format!("python3 -c \"{fork}\"")), "AC");
    }
}

#[test]
fn an_ignored_sigchld_does_not_break_the_wait() {
    if has("python3") {
        let ignoring = "import os, signal, sys; signal.signal(signal.SIGCHLD, signal.SIG_IGN); os.execvp(sys.argv[1], sys.argv[1:])";
        folder()
            .shell(&format!(
                "python3 -c '{ignoring}' gridproof stress letters --case case -- echo 4"
            ))
            .exits(0);
    }
}

#[test]
fn a_full_disk_is_no_compile_error_and_is_named() {
    let folder = folder();
    folder
        .write("mine.cpp", "")
        .write("text", "#!/bin/sh\necho 'as: No space left on device' >&2; exit 1\n");
    let line = "cp text c++; chmod +x c++; TMPDIR=$PWD PATH=$PWD:$PATH gridproof stress letters --case case mine.cpp";
    folder.shell(line).exits(2).says(&format!("no room to build in {}", folder.path("").display()));
}

#[test]
fn a_tle_says_what_allowance_was_missing() {
    let folder = folder();
    script(&folder, "--time-limit 0.2", "while :; do :; done")
        .exits(1)
        .says("A command gets no language's allowance");
    if has("python3") {
        folder.write("slow.py", "while True: pass");
        folder.run("stress letters slow.py --case case --time-limit 0.2").exits(1).says("--pypy");
    }
}
