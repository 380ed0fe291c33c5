//! `stress custom` edits an input's text: into a valid input where there is a validator, and else into a guess.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::custom::{PASSING, PATIENT, script, stress};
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
    let report = shrunk(&Folder::new(), generator, "END { exit 1 }", "");
    assert_eq!(report["guess"]["input"], least, "{report}");
}

#[test]
fn tests_and_items_go_with_their_counts_into_a_guess_that_comes_second() {
    let sorted = "print 20; for (t = 0; t < 20; t++) { print n = r(1, 60), r(1, 99); \
        for (i = a = 1; i <= n; i++) printf \"%d%s\", a += r(0, 3), i < n ? \" \" : \"\\n\" }";
    let has_a_tie = "NR > 1 && NR % 2 { for (i = 1; i < NF; i++) if ($i == $(i + 1)) exit 1 }";
    let folder = Folder::new();
    let report = shrunk(&folder, sorted, has_a_tie, "");
    let (guess, saved) = (&report["guess"], folder.path(report["guess"]["file"].as_str().unwrap()));
    let words: Vec<&str> = guess["input"].as_str().unwrap().split_whitespace().collect();
    assert!(matches!(words[..], ["1", "2", _, one, other] if one == other), "{guess}");
    assert_eq!([&guess["expected"], &guess["actual"]], ["right", "wrong"]);
    assert_eq!(guess["input"], fs::read_to_string(saved).unwrap());
    assert_eq!(report["valid_by"], "generator");
    assert_eq!(report["input"].as_str().unwrap().lines().count(), 41);
}

#[test]
fn a_guess_never_decides_a_later_verdict() {
    let folder = Folder::new();
    shrunk(&folder, "print 40; for (i = 0; i < 40; i++) print r(1, 9)", "END { exit 1 }", "");
    assert!(folder.list("gridproof-findings").iter().any(|name| name.starts_with("guess-")));
    folder.shell("gridproof stress custom --naive naive --case gridproof-findings/guess-* --shrink -- ./solver").exits(1);
    script(&folder, "solver", "[ $(head -1) = 40 ] && echo right");
    stress(&folder, &format!("--naive naive --gen gen {PASSING} -- ./solver")).exits(0);
}

#[test]
fn a_guess_of_over_half_the_length_is_not_shown() {
    let list = "print 9; for (i = 0; i < 9; i++) print r(1, 9)";
    for (items, is_shown) in [(4, true), (5, false)] {
        let report = shrunk(&Folder::new(), list, &format!("NR > {items} {{ exit 1 }}"), "");
        assert_eq!(report["guess"].is_object(), is_shown, "{report}");
    }
}

#[test]
fn a_guess_keeps_what_held_in_every_input_and_has_only_values_that_were_printed() {
    let row = "printf \"%d%s\", x, i < n ? \" \" : \"\\n\"";
    let list =
        |item: &str| format!("print n = 30; x = 99; for (i = 1; i <= n; i++) {{ {item}; {row} }}");
    least_is(&list("x += r(1, 2)"), "2\n100 101\n");
    least_is(&list("x = r(50, 53)"), "2\n50 50\n");
    least_is(&list("x = r(0, 1) ? r(2, 5) : -r(2, 5)"), "2\n2 2\n");
    least_is("print 500; for (i = 0; i < 1000; i++) print r(0, 1) * 900", "1\n0\n0\n");
    let brackets = "print n = 2 * r(20, 30); for (i = d = 0; i < n; i++) \
        { up = d < n - i - 1 && (!d || r(0, 1)); d += up ? 1 : -1; printf up ? \"(\" : \")\" } print \"\"";
    least_is(brackets, "2\n()\n");
    let ended_by_zero =
        "for (t = r(5, 9); t--;) { print n = r(1, 4); while (n--) print r(1, 9) } print 0";
    least_is(ended_by_zero, "1\n1\n0\n");
    let distances = "print n = 9; for (i = 0; i < n; i++) for (j = 0; j < n; j++) \
        printf \"%d%s\", d[i, j] = i < j ? r(1, 99) : d[j, i] + 0, j < n - 1 ? \" \" : \"\\n\"";
    let input = shrunk(&Folder::new(), distances, "END { exit 1 }", "")["guess"]["input"].clone();
    let words: Vec<&str> = input.as_str().unwrap().split_whitespace().collect();
    assert!(
        matches!(words[..], ["2", "0", one, other, "0"] if one == other && one != "0"),
        "{input}"
    );
}

#[test]
fn operations_that_depend_on_earlier_ones_lose_only_their_tail() {
    let stack = "print 60; for (i = 0; i < 60; i++) \
        if (held && r(0, 1)) { held--; print \"pop\" } else { held++; print \"push\", r(1, 9) }";
    let report = shrunk(&Folder::new(), stack, "/pop/ { exit 1 }", "");
    let (input, guess) =
        (report["input"].as_str().unwrap(), report["guess"]["input"].as_str().unwrap());
    let up_to_a_pop = &input["60".len()..input.find("pop\n").unwrap() + "pop\n".len()];
    assert_eq!(guess.trim_start_matches(|it: char| it.is_ascii_digit()), up_to_a_pop);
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
        fs::read_to_string(folder.path(report["guess"]["file"].as_str().unwrap())).unwrap(),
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
            Ran::from(trial.output().unwrap()).exits(0).out.matches(" 0 invalid").count(),
            4
        );
    }
}
