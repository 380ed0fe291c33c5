//! The generators, checkers and flags that people bring to `stress custom`.

use std::fs;

use crate::custom::{FAILING, PASSING, PATIENT, lists, script, stress};
use crate::run::Folder;
use crate::tools::has;

#[test]
fn a_checker_that_only_prints_its_verdict_is_named() {
    let folder = lists();
    script(&folder, "prints", r#"cmp -s "$2" "$3" && echo OK || echo WRONG"#);
    let ran = stress(&folder, "--naive last --gen gen --checker prints -- ./last").exits(2);
    ran.says("the checker, prints, accepts an answer").says("by its exit status");
    // This one fails on a word, but still accepts any number.
    script(&folder, "reads", r#"echo $(( $(cat "$2")0 == $(cat "$3")0 ))"#);
    stress(&folder, "--naive last --gen gen --checker reads -- ./last")
        .exits(2)
        .says("accepts an answer");
    script(&folder, "compares", r#"cmp -s "$2" "$3""#);
    stress(&folder, "--gen gen --checker compares -- ./last").exits(2).says("by the input alone");
    script(&folder, "broken", "no-such-command");
    stress(&folder, "--gen gen --checker broken -- ./last")
        .exits(2)
        .says("the checker, broken, failed");
}

#[test]
fn a_kattis_validator_and_partial_scores_decide_rightly() {
    let folder = lists();
    let same = r#"cmp -s "$2" "$3""#;
    for (checker, objection) in [
        (
            r#"cmp -s - "$2" && exit 42; echo is not it >"$3judgemessage.txt"; exit 43"#.to_owned(),
            "is not it",
        ),
        (format!("{same} || echo 'partially correct (0) half' >&2"), "partially correct"),
        (
            format!("{same} || {{ echo 'partially correct (3) half' >&2; exit 3; }}"),
            "partially correct",
        ),
        (
            format!("echo looking >&2; {same} || echo 'partially correct (0) half' >&2"),
            "partially correct",
        ),
        (
            format!("printf well >&2; {same} && echo points 0 >&2 || echo points -1 >&2; exit 7"),
            "-1",
        ),
        (format!("{same} && echo points 10 >&2 || echo points 2.5 >&2; exit 7"), "points 2.5"),
    ] {
        script(&folder, "check", &checker);
        folder.shell("rm -rf gridproof-findings");
        let line = "--naive last --gen gen --checker check";
        stress(&folder, &format!("{line} {PASSING} -- ./last")).exits(0);
        stress(&folder, &format!("{line} {FAILING} -- ./capped")).exits(1).says(objection);
    }
}

#[test]
fn a_checker_that_fails_or_has_no_score_to_compare_blames_no_solution() {
    let folder = lists();
    let is_last = r#"tail -1 "$1" | cmp -s - "$2" || exit 1"#;
    for (ending, message) in [
        ("echo FAIL no jury >&2; exit 3", "check, failed"),
        ("echo points 5 >&2; exit 7", "no score"),
    ] {
        script(&folder, "check", &format!("{is_last}; {ending}"));
        stress(&folder, "--gen gen --checker check -- ./last").exits(2).says(message);
    }
}

#[test]
fn a_checker_that_scores_everything_0_gives_no_pass() {
    let folder = lists();
    script(&folder, "check", r#"grep -q -- - "$2" && exit 1; echo points 0 >&2; exit 7"#);
    let line = format!("--naive last --gen gen --checker check {PASSING} -- ./capped");
    stress(&folder, &line).exits(2).says("gave every output 0 points");
}

#[test]
fn a_validator_sees_every_generated_input() {
    let folder = lists();
    script(&folder, "valid", "[ $(( $(wc -l) % 5 )) != 0 ]");
    stress(&folder, &format!("--naive last --gen gen --validator valid {FAILING} -- ./last"))
        .exits(2)
        .says("the validator, valid, rejects an input of the generator's");
}

#[test]
fn programs_run_in_an_empty_folder_and_reach_what_their_command_names() {
    let folder = lists();
    folder.write("task.inp", "7\n").write("task.out", "mine").write("case", "1\n2\n");
    script(&folder, "files", "[ -z \"$(ls -A)\" ] || exec <task.inp >task.out; tail -1");
    folder.write("sub/last.sh", "tail -1").write("2", "");
    for command in [
        "./files",
        "sh sub/last.sh",
        "sh last",
        "sh -c 'cat | ./last'",
        "sh sub/../files",
        "echo 2",
        "sh -c \"cat | ../$(basename $PWD)/last\"",
        "sh -c 'cat >task.inp; tail -1 task.inp >task.out; echo >case; cat task.out'",
    ] {
        folder
            .shell(&format!("gridproof stress custom --naive files --case case -- {command}"))
            .exits(0);
    }
    assert_eq!(fs::read_to_string(folder.path("task.out")).unwrap(), "mine");
    assert_eq!(fs::read_to_string(folder.path("case")).unwrap(), "1\n2\n");
    script(&folder, "wrapper", "./last");
    stress(&folder, "--naive last --case case -- ./wrapper")
        .exits(2)
        .says("needs last, but runs in an empty");
}

#[test]
fn a_naive_program_may_read_stdin_by_its_name() {
    let folder = lists();
    script(&folder, "by-name", "# It opens a file.\ntail -1 /dev/stdin");
    stress(&folder, &format!("--naive by-name --gen gen {PASSING} -- ./last")).exits(0);
}

#[test]
fn a_sanitizers_report_is_a_runtime_error_unless_it_is_of_a_leak() {
    if has("c++") {
        let folder = lists();
        let program = |body: &str| {
            format!(
                "#include <cstdio>\nint* volatile p;\nint main() {{ int n; scanf(\"%d\", &n); {body}; puts(\"1\"); }}"
            )
        };
        let line =
            "a.cpp --naive last --case case --time-limit 30 --flags=-fsanitize=address,undefined";
        let run =
            |body: &str| stress(folder.write("case", "1\n").write("a.cpp", program(body)), line);
        run("volatile int sum = n + 2147483647")
            .exits(1)
            .says("RE")
            .says("signed integer overflow");
        run("p = new int[1]; p[n] = 0").exits(1).says("RE");
        run("for (n = 0; n < 9; n++) p = new int[9]").exits(0);
    }
}

#[test]
fn a_build_with_a_precompiled_header_is_not_served_once_that_is_gone() {
    if has("c++") {
        let folder = lists();
        folder.write("a.cpp", "#include \"n.h\"\n#include <cstdio>\nint main() { puts(N); }");
        folder.write("case", "2\n").write("n.h", "#define N \"1\"");
        folder.shell("c++ -O2 -DONLINE_JUDGE -std=gnu++17 -x c++-header n.h").exits(0);
        let run =
            "XDG_CACHE_HOME=$PWD/cache gridproof stress custom a.cpp --naive last --case case";
        folder.write("n.h", "#define N \"2\"").shell(run).exits(1);
        folder.shell(&format!("rm n.h.gch; {run}")).exits(0);
    }
}

#[test]
fn the_build_folder_and_the_cache_are_the_users_alone() {
    if has("c++") {
        let folder = lists();
        folder
            .write("a.cpp", "int main() {}")
            .write("case", "1\n")
            .write("cache/gridproof/old", "");
        script(&folder, "modes", "cat >/dev/null; stat -c %a $TMPDIR/.tmp* >$HERE/seen");
        let line = "gridproof stress custom a.cpp --naive modes --case case";
        folder
            .shell(&format!(
                "umask 022; mkdir tmp; XDG_CACHE_HOME=$PWD/cache TMPDIR=$PWD/tmp {line}"
            ))
            .exits(0);
        assert_eq!(folder.shell("stat -c %a cache/gridproof | sort -u - seen").out, "700\n");
    }
}

#[test]
fn a_naive_program_that_opens_a_file_is_named_but_a_constant_one_is_not() {
    let folder = lists();
    folder.write("input.txt", "7\n");
    script(&folder, "reads", "tail -1 input.txt");
    for solver in ["./last", "./reads"] {
        let ran = stress(&folder, &format!("--naive reads --gen gen -- {solver}")).exits(2);
        ran.says("the naive program, reads, failed: it does not read stdin");
    }
    script(&folder, "yes", "echo YES");
    stress(&folder, &format!("--naive yes --gen gen {PASSING} -- ./yes")).exits(0);
}

#[test]
fn with_no_naive_program_crashes_and_a_checkers_rejections_are_found() {
    let folder = lists();
    script(&folder, "crashes", "[ $(wc -l) -lt 3 ]");
    script(&folder, "is-last", r#"tail -1 "$1" | cmp -s - "$2""#);
    stress(&folder, &format!("--gen gen {PASSING} -- ./capped")).exits(0).says("no --naive");
    stress(&folder, &format!("--gen gen {FAILING} --checker is-last -- ./capped"))
        .exits(1)
        .says("WA");
    folder.shell("rm -r gridproof-findings");
    let report =
        stress(&folder, &format!("--gen gen {FAILING} --json -- ./crashes")).exits(1).json();
    assert_eq!((&report["verdict"], &report["cells"]), (&"RE".into(), &3.into()));
}

#[test]
fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
    let folder = Folder::new();
    folder.write("case", "1\n");
    script(&folder, "naive", "echo 0.2 1000000 nan 9000000000000000001");
    for (tolerance, output, status) in [
        ("0.1", "0.3 1100000.0 nan 9e18", 0),
        ("0.1", "0.31 1000000 nan 9e18", 1),
        ("0.1", "0.2 1100001 nan 9e18", 1),
        ("0.1", "nan 1000000 nan 9e18", 1),
        ("0.1", "0.2 1000000 nan", 1),
        ("0", "0.20 1e6 nan 9000000000000000001", 0),
        ("0", "0.2 1e6 nan 9000000000000000000", 1),
        ("x", "", 2),
        ("1e6", "", 2),
        ("1", "", 2),
    ] {
        stress(
            &folder,
            &format!("--naive naive --case case --tolerance {tolerance} -- echo {output}"),
        )
        .exits(status);
    }
}

#[test]
fn a_generators_arguments_are_drawn_small_first_and_a_bad_one_is_named() {
    let folder = lists();
    script(&folder, "echo", r#"echo "$1|$2|$3" >>$HERE/calls; echo "${2#n=}""#);
    script(&folder, "under-999", "awk '{ print $1 < 999 ? $1 : 0 }'");
    let run = |arguments: &str| {
        folder.shell(&format!("gridproof stress custom --naive last --gen echo {FAILING} --gen-args \"{arguments}\" -- ./under-999"))
    };
    run("'a {b c}' n={5..100000} {seed}").exits(1);
    let calls = fs::read_to_string(folder.path("calls")).unwrap();
    let first = calls.lines().find(|call| call.ends_with("|1")).unwrap();
    assert!(["a {b c}|n=5|1", "a {b c}|n=6|1"].contains(&first), "{first}");
    run("{sead}").exits(2).says("{sead} is neither {seed} nor a range");
    run("{n=1..5} {1..n*2}").exits(2).says("{1..n*2} is neither");
    run("{5..1}").exits(2).says("is empty");
}

#[test]
fn a_generator_that_ignores_its_seed_gives_no_pass() {
    let folder = lists();
    script(&folder, "same", "echo 1");
    let report =
        stress(&folder, "--naive last --gen same --seconds 2 --json -- ./last").exits(3).json();
    assert_eq!(report["distinct"], 1);
    assert!(report["gaps"][0].as_str().unwrap().contains("the generator, same, ignores its seed"));
    script(&folder, "pid", "echo $$");
    stress(&folder, &format!("--naive last --gen pid {PASSING} -- ./last"))
        .exits(0)
        .says("--seed will not repeat");
}

#[test]
fn a_python_generator_repeats_its_sets_and_keeps_what_it_draws_twice_from_one_state() {
    if !has("python3") {
        return;
    }
    let folder = lists();
    folder.write(
        "gen.py",
        "import random\nprint(*{str(random.Random().random()) for _ in range(9)})",
    );
    let ran = stress(&folder, &format!("--naive last --gen gen.py {PASSING} -- ./last")).exits(0);
    assert!(!ran.err.contains("ignores its seed"), "{}", ran.err);

    let twice = "import random\nstate = random.getstate()\nfirst = random.randint(5, 999)\n\
        random.setstate(state)\nprint(first, random.randint(5, 999))";
    folder.write("gen.py", twice);
    script(&folder, "small-second", "awk '{ print $2 < 500 ? $0 : 0 }'");
    let report =
        stress(&folder, &format!("--naive last --gen gen.py {PATIENT} --json -- ./small-second"));
    let input = report.exits(1).json()["input"].as_str().unwrap().to_owned();
    assert_eq!(input[..3], input[4..7]);
}

#[test]
fn flags_reach_every_program_and_a_cached_build_follows_its_headers_and_flags() {
    if !has("c++") {
        return;
    }
    let folder = Folder::new();
    let program = |number: &str| {
        format!("#include <cstdio>\n#include <n.h>\nint main() {{ printf(\"%d\", {number}); }}")
    };
    folder
        .write("case", "1\n")
        .write("naive.cpp", program("2 + 0 * N"))
        .write("mine.cpp", program("N + M"));
    // The compiler is watched through a script that stands in for it.
    fs::create_dir(folder.path("bin")).unwrap();
    let count = r#"case "$*" in *' -E '*) ;; *) echo >>builds ;; esac"#;
    script(&folder, "bin/c++", &format!("{count}\nPATH=${{PATH#*:}} exec c++ \"$@\""));
    let run = |flags: &str, status: i32, builds: usize| {
        let line = format!(
            "gridproof stress custom mine.cpp --naive naive.cpp --case case --flags '-Ia -Ib {flags}'"
        );
        folder
            .shell(&format!(": >builds; PATH=$PWD/bin:$PATH XDG_CACHE_HOME=$PWD/cache {line}"))
            .exits(status);
        assert_eq!(fs::read(folder.path("builds")).unwrap().len(), builds, "{flags}");
    };
    folder.write("b/n.h", "#define N 1");
    run("-DM=1", 0, 2);
    run("-DM=1", 0, 0);
    run("-DM=2", 1, 2);
    folder.write("b/n.h", "#define N 0");
    run("-DM=2", 0, 2);
    folder.write("a/n.h", "#define N 5");
    run("-DM=2", 1, 2);
}

#[test]
fn an_answer_of_several_lines_is_shown_as_lines_with_the_first_difference_marked() {
    let folder = Folder::new();
    folder.write("case", "1\n");
    script(&folder, "naive", "seq 30");
    script(&folder, "off", "seq 30 | sed s/^20/0/");
    let ran = stress(&folder, "--naive naive --case case -- ./off").exits(1);
    ran.says("Expected:\n  [13 lines before]\n  14\n")
        .says("  19\n> 20\n  21\n")
        .says("  19\n> 0\n  21\n");
    stress(&folder, "--naive naive --case case -- seq 2")
        .exits(1)
        .says("Actual:\n  1\n  2\n> [it ends here]");
}
