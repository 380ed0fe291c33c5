//! `solve`, `show` and `generate` for Energy.

use serde_json::json;

use crate::run::{pipe, run};

#[test]
fn the_answer_comes_first_and_detail_follows() {
    let ran = run("solve energy --example 0 --min-energy --route --certify").exits(0);
    let lines = [
        "Possible",
        "least energy: 1",
        "route: (0,0) -1-> (0,1) -1-> (1,1)",
        "certified: a checked route reaches the target",
    ];
    assert_eq!(ran.out.lines().collect::<Vec<_>>(), lines);
}

#[test]
fn json_has_the_documented_keys() {
    let solve = |example| {
        run(&format!("solve energy --example {example} --min-energy --route --certify --json"))
    };
    let route = json!([[0, 0], [0, 1], [1, 1]]);
    let possible =
        json!({"answer": "Possible", "min_energy": 1, "route": route, "certified": true});
    assert_eq!(solve(0).exits(0).json(), possible);
    let never =
        json!({"answer": "Impossible", "min_energy": null, "route": null, "certified": true});
    assert_eq!(solve(3).exits(0).json(), never);
    assert_eq!(solve(16).exits(0).json()["min_energy"], 73);
}

#[test]
fn the_naive_solver_answers_or_names_its_budget() {
    assert_eq!(run("solve energy --example 2 --solver naive").exits(0).out, "Possible\n");
    run("solve energy --example 16 --solver naive").exits(3).says("20,000,000 states");
}

#[test]
fn a_route_is_not_passed_off_as_the_naive_solvers() {
    run("solve energy --example 2 --solver naive --route").exits(0).says("the fast one's");
}

#[test]
fn large_boards_need_their_flag() {
    let case = "2001, 1, {0,0,0,0,0}, 0, 0, 2000, 0, 2000";
    pipe(case, "solve energy").exits(2).says("N is 2001, but must be from 1 to 2000 (--large");
    assert_eq!(pipe(case, "solve energy --large").exits(0).out, "Possible\n");
}

#[test]
fn show_prints_the_documented_layout() {
    assert_eq!(run("show energy --example 2").exits(0).out, "1001\n1110\n1111\n1010\n0001\n");
    run("show energy --example 0 --solution").exits(0).says("S*\n1T\n");
    run("show energy --example 5").exits(2).says("it has 0, 1, 2, 3, 4, 16");
}

#[test]
fn a_generated_case_repeats_and_reads_back() {
    let generate = |seed| run(&format!("generate energy --seed {seed} --rows 3 --cols 70")).out;
    assert_eq!(generate(1), generate(1));
    assert_ne!(generate(1), generate(2));
    assert_eq!(pipe(generate(1), "show energy").exits(0).out.len(), 3 * 71);
    run("generate energy --rows 0").exits(2).says("N is 0");
}
