//! `stress custom` shrinks an input's text, and keeps it valid.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::custom::{PATIENT, script, stress};
use crate::run::{CACHE, Folder, PROGRAM, Ran, repository};
use crate::tools::has;

/// The report for an `awk` generator, against a solver that is wrong where an `awk` program exits 1.
fn shrunk(folder: &Folder, generator: &str, is_right: &str, flags: &str) -> Value {
    let random = "function r(low, high) { return low + int(rand() * (high - low + 1)) }";
    script(
        folder,
        "gen",
        &format!("exec awk -v seed=$1 '{random} BEGIN {{ srand(seed); {generator} }}'"),
    );
    script(folder, "solver", &format!("awk '{is_right}' && echo right || echo wrong"));
    script(folder, "naive", "echo right");
    stress(folder, &format!("--naive naive --gen gen {PATIENT} {flags} --json -- ./solver"))
        .exits(1)
        .json()
}

/// Where every input fails, only the rules that were inferred hold the shrinking back.
#[track_caller]
fn least_is(generator: &str, least: &str) {
    assert_eq!(shrunk(&Folder::new(), generator, "END { exit 1 }", "")["input"], least);
}

#[test]
fn tests_and_items_go_with_their_counts_and_the_generators_own_input_is_kept() {
    let sorted = "print 20; for (t = 0; t < 20; t++) { print n = r(1, 60), r(1, 99); \
        for (i = a = 1; i <= n; i++) printf \"%d%s\", a += r(0, 3), i < n ? \" \" : \"\\n\" }";
    let has_a_tie = "NR > 1 && NR % 2 { for (i = 1; i < NF; i++) if ($i == $(i + 1)) exit 1 }";
    let folder = Folder::new();
    let report = shrunk(&folder, sorted, has_a_tie, "");
    assert_eq!(
        (&report["input"], &report["valid_by"]),
        (&"1\n2 1\n1 1\n".into(), &"inference".into())
    );
    let original =
        fs::read_to_string(folder.path(report["original_file"].as_str().unwrap())).unwrap();
    assert!(original.starts_with("20\n") && original.lines().count() == 41, "{original}");
}

#[test]
fn what_held_in_every_input_still_holds() {
    let row = "printf \"%d%s\", x, i < n ? \" \" : \"\\n\"";
    let list = |size: &str, item: &str| {
        format!("print n = {size}; x = 0; for (i = 1; i <= n; i++) {{ {item}; {row} }}")
    };
    least_is(&list("r(3, 6)", "x += r(1, 2)"), "3\n1 2 3\n");
    least_is(&list("2 * r(1, 4)", "x = r(50, 53)"), "2\n50 50\n");
    least_is(&list("100", "x = 2 * r(1, 99) + 1"), "2\n3 3\n");
    least_is(
        "print n = r(1, 8); for (i = 0; i < 2 * n; i++) print r(1, 1000) % 2 * 900",
        "1\n0\n0\n",
    );
    let brackets = "print n = 2 * r(20, 30); for (i = d = 0; i < n; i++) \
        { up = d < n - i - 1 && (!d || r(0, 1)); d += up ? 1 : -1; printf up ? \"(\" : \")\" } print \"\"";
    least_is(brackets, "2\n()\n");
    least_is(&list("2 * r(3, 9) + 1", "x = r(0, 1)"), "3\n0 0 0\n");
    let ended_by_zero =
        "for (t = r(1, 5); t--;) { print n = r(1, 4); while (n--) print r(1, 9) } print 0";
    least_is(ended_by_zero, "1\n1\n0\n");
    let distances = "print n = 9; for (i = 0; i < n; i++) for (j = 0; j < n; j++) \
        printf \"%d%s\", d[i, j] = i < j ? r(1, 9) : d[j, i] + 0, j < n - 1 ? \" \" : \"\\n\"";
    let input = shrunk(&Folder::new(), distances, "END { exit 1 }", "")["input"].clone();
    let words: Vec<&str> = input.as_str().unwrap().split_whitespace().collect();
    assert!(
        matches!(words[..], ["2", "0", one, other, "0"] if one == other && one != "0"),
        "{input}"
    );
    let date = shrunk(&Folder::new(), "print r(2000, 2030) \"-\" r(10, 12)", "END { exit 1 }", "");
    assert_eq!(date["valid_by"], "generator");
}

#[test]
fn a_bound_that_may_be_an_accident_is_given_up_only_if_it_keeps_the_input_long() {
    // Every value is below the count, so a 20 needs 21 items.
    let list = "print 2000; for (i = 0; i < 2000; i++) print r(1, 500)";
    for (least, words) in [(20, 22), (400, 3)] {
        let has_large = format!("NR > 1 && $1 >= {least} {{ exit 1 }}");
        assert_eq!(shrunk(&Folder::new(), list, &has_large, "")["cells"], words);
    }
}

#[test]
fn an_input_whose_length_is_not_understood_is_left_to_the_generator() {
    let powers = "print n = r(2, 6); for (i = 0; i < 2 ^ n; i++) print r(1, 999)";
    let report = shrunk(&Folder::new(), powers, "END { exit 1 }", "");
    assert_eq!((&report["cells"], &report["valid_by"]), (&5.into(), &"generator".into()));
}

#[test]
fn a_validator_decides_and_must_accept_the_generators_inputs() {
    let (folder, list) = (Folder::new(), "print 40; for (i = 0; i < 40; i++) print r(70, 99)");
    script(
        &folder,
        "valid",
        "awk 'NR == 1 { n = $1 } $1 < 5 { exit 1 } END { if (NR != n + 1) exit 1 }' && exit 42",
    );
    let report = shrunk(&folder, list, "END { exit 1 }", "--validator valid");
    assert_eq!(
        (&report["input"], &report["valid_by"]),
        (&"5\n".repeat(6).into(), &"validator".into())
    );

    folder.write("text", "1\n").shell("for file in gridproof-findings/*; do cp text $file; done");
    let report =
        stress(&folder, "--naive naive --gen gen --validator valid --seconds 0.1 -- ./naive");
    report.exits(0).says("is left out, since the validator rejects it");
    let lax = stress(&folder, "--naive naive --gen gen --validator naive -- ./solver").exits(2);
    lax.says("the validator, naive, accepts nonsense");
    script(&folder, "never", "echo too long >&2; exit 1");
    let ran = stress(&folder, "--naive naive --gen gen --validator never -- ./solver").exits(2);
    ran.says("the validator, never, rejects an input of the generator's\ntoo long");
}

#[test]
fn a_case_from_a_file_is_shrunk_only_when_asked_and_is_left_as_it_was() {
    let (folder, case) = (Folder::new(), "6\r\n4 1 9 9 2 3 \r\n");
    folder.write("case", case);
    script(&folder, "naive", "echo 0");
    script(&folder, "nines", "grep -c '9 9' || true");
    let line = "--naive naive --case case --time-limit 60 --json";
    let report = stress(&folder, &format!("{line} -- ./nines")).exits(1).json();
    assert_eq!((&report["input"], &report["valid_by"]), (&case.into(), &Value::Null));

    let report = stress(&folder, &format!("{line} --shrink -- ./nines")).exits(1).json();
    assert_eq!(
        fs::read_to_string(folder.path(report["file"].as_str().unwrap())).unwrap(),
        "2\n9 9\n"
    );
    assert_eq!(fs::read_to_string(folder.path("case")).unwrap(), case);
}

#[test]
fn queries_graphs_grids_and_trees_end_valid_and_near_their_fewest_words() {
    if has("c++") && has("python3") && has("javac") {
        let mut trial = Command::new("python3");
        trial.arg("-B").arg(repository("benches/problems/shrink.py")).env("XDG_CACHE_HOME", CACHE);
        trial.args([
            PROGRAM,
            "1",
            "range_sums",
            "roads",
            "maze",
            "diameter",
            "--",
            "--time-limit",
            "60",
        ]);
        assert_eq!(
            Ran::from(trial.output().unwrap()).exits(0).out.matches("1 of 1 valid").count(),
            4
        );
    }
}
