//! `solve`, `show` and `generate` for cities.

use std::io::{BufRead, BufReader};

use crate::run::{Folder, Ran, pipe, run, signal};

#[test]
fn the_length_comes_first_for_every_solver_and_start() {
    for (flags, length) in [("", "20"), ("--start 0,0", "17"), ("--solver naive --start 0,0", "17")]
    {
        let ran = run(&format!("solve klingon --example classic {flags}")).exits(0);
        assert_eq!(
            ran.out.lines().take(2).collect::<Vec<_>>(),
            [length, "proven: no walk is longer"]
        );
    }
    run("solve klingon --example classic --solver naive").exits(0).says("walks: 116,234");
    run("solve klingon --example gap --start 4,0").exits(2).says("from (0,0) to (3,3)");
}

#[test]
fn json_has_the_documented_keys() {
    let path = [[0, 0], [1, 0], [1, 1], [1, 2]];
    let expected =
        serde_json::json!({"length": 4, "upper_bound": 4, "optimal": true, "path": path});
    assert_eq!(pipe("2 3\nAAA\nCDB\n", "solve letters --json").exits(0).json(), expected);
}

#[test]
fn a_time_limit_or_ctrl_c_gives_the_best_so_far_and_exit_3() {
    let folder = Folder::new();
    folder.write("city", run("generate klingon --seed 1 --rows 200 --cols 200 --values 900").out);
    let stopped = folder.run("solve klingon city --time-limit 0.05 --json").exits(3).json();
    assert_eq!((&stopped["optimal"], &stopped["upper_bound"]), (&false.into(), &900.into()));

    let mut child = folder.command("solve klingon city --watch").spawn().unwrap();
    let mut frames = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(frames.next().unwrap().unwrap().contains("bound 900"));
    signal(&child, "INT");
    let reader = std::thread::spawn(move || {
        frames.filter(|line| line.as_ref().unwrap().contains('→')).count()
    });
    Ran::from(child.wait_with_output().unwrap()).exits(3).says("unproven");
    assert!(reader.join().unwrap() > 0);
}

#[test]
fn a_redirected_search_says_once_that_it_goes_on_and_ctrl_c_ends_the_whole_run() {
    let folder = Folder::new();
    folder.write("city", run("generate klingon --seed 1 --rows 200 --cols 200 --values 900").out);
    let mut child =
        folder.command("solve klingon --threads 1 --json city city city").spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(notes.next().unwrap().contains("--time-limit"));
    signal(&child, "INT");
    assert_eq!(notes.collect::<Vec<_>>(), ["stopped before city; 2 of 3 cases are not solved"]);
    let only = Ran::from(child.wait_with_output().unwrap()).exits(3).json();
    assert!(only["length"].as_u64().unwrap() > 1);
}

#[test]
fn show_draws_the_walk_with_arrows() {
    let shown = pipe("AAA\nCDB", "show letters --solution").exits(0).out;
    assert!(shown.starts_with("A   A   A\n↓\nC → D → B\n\nlength: 4\n"), "{shown}");
    run("show klingon --example classic").exits(0).says(" 6  8 18 15 24 20  2 20\n");
}

#[test]
fn generated_cities_have_the_asked_size_and_range_and_read_back() {
    let city = run("generate klingon --seed 1").exits(0).out;
    let values: Vec<u32> = city.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert_eq!((city.lines().count(), values.len()), (8, 64));
    assert!(values.iter().all(|value| (1..=25).contains(value)));
    let narrow = run("generate klingon --seed 1 --rows 3 --cols 2 --values 2").out;
    assert_eq!(pipe(narrow, "show klingon").exits(0).out.len(), 12);
    assert_eq!(run("generate letters --seed 1 --rows 1 --cols 3 --values 1").out, "1 3\nAAA\n");
    run("generate letters --values 27").exits(2).says("from 1 to 26");
    run("generate klingon --rows 201").exits(2).says("from 1 to 200");
}
