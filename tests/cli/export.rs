//! `export`.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use crate::run::{Folder, repository, signal};
use crate::tools::{ENERGY, LETTERS, compile};

fn feed(program: &Path, mode: &str, input: &Path) -> Output {
    Command::new(program).arg(mode).stdin(fs::File::open(input).unwrap()).output().unwrap()
}

#[test]
fn an_exported_package_is_valid_and_rejects_the_published_mistakes() {
    let folder = Folder::new();
    folder.run("export letters letters").exits(0).says("all 9 planted bugs");
    compile(&folder.path("letters/input_validators/validator.cpp"), &folder.path("validate"));
    let names = folder.list("letters/data/secret");
    let secret = |name: &str| folder.path("letters/data/secret").join(name);
    let inputs: Vec<_> =
        names.iter().filter(|name| name.ends_with(".in")).map(|name| secret(name)).collect();
    let validate = |input: &Path| feed(&folder.path("validate"), "", input).status.code();
    assert!(inputs.iter().all(|input| validate(input) == Some(42)));
    assert_eq!(validate(&folder.write("bad", "1 2\nAb\n").path("bad")), Some(43));
    let hardest =
        fs::read(repository("benches/cases/letters/diagonals-last-unreachable.in")).unwrap();
    assert!(inputs.iter().any(|input| fs::read(input).unwrap() == hardest));
    assert_eq!(fs::read_to_string(folder.path("letters/.timelimit")).unwrap(), "2\n");
    for mode in
        ["", "wrong-letter-released", "visited-for-good", "three-directions", "counts-reachable"]
    {
        let passes = inputs.iter().all(|input| {
            let answer = fs::read(input.with_extension("ans")).unwrap();
            feed(&LETTERS, mode, input).stdout == answer.trim_ascii()
        });
        assert_eq!(passes, mode.is_empty(), "{mode}");
    }
}

#[test]
fn an_exported_energy_set_is_valid_and_passes_only_a_right_solution() {
    let folder = Folder::new();
    folder.run("export energy set").exits(0).says("all 25 planted bugs");
    compile(&folder.path("set/input_validators/validator.cpp"), &folder.path("validate"));
    compile(&repository("benches/baselines/energy_bitset.cpp"), &folder.path("right"));
    let names = folder.list("set/data/secret").into_iter().filter(|name| name.ends_with(".in"));
    let inputs: Vec<_> = names.map(|name| folder.path("set/data/secret").join(name)).collect();
    assert!(inputs.len() > 80, "{inputs:?}");
    let is_right = |program: &Path, mode: &str, input: &Path| {
        let answer = fs::read(input.with_extension("ans")).unwrap();
        feed(program, mode, input).stdout.trim_ascii() == answer.trim_ascii()
    };
    for input in &inputs {
        assert_eq!(feed(&folder.path("validate"), "", input).status.code(), Some(42), "{input:?}");
        assert!(is_right(&folder.path("right"), "", input), "{input:?}");
    }
    // The tests go from small to large, so these slow solutions fail before they would take long.
    for mistake in ["no-jump-over-start", "target-not-cleared", "whole-word-lost"] {
        assert!(inputs[..80].iter().any(|input| !is_right(&ENERGY, mistake, input)), "{mistake}");
    }
}

#[test]
fn export_overwrites_nothing_and_names_what_it_cannot_do() {
    let folder = Folder::new();
    folder.write("taken/mine", "").run("export energy taken").exits(2).says("not an empty folder");
    folder.run("export energy My_Set").exits(2).says("a-z and 0-9");
    folder.run("export klingon set").exits(2).says("no contest form");
    folder.run("export energy absent/set").exits(2).says("cannot write");
    assert_eq!(folder.list(""), ["taken"]);
}

#[test]
fn export_fills_the_current_folder_and_a_linked_one_without_touching_their_parents() {
    let folder = Folder::new();
    folder.shell("mkdir -p parent/here parent/there; ln -s parent/there link").exits(0);
    // Permissions would not stop root, but any change to the parent shows in its time.
    let changed = || fs::metadata(folder.path("parent")).unwrap().modified().unwrap();
    let before = changed();
    folder.shell("cd parent/here; gridproof export letters .; ls").exits(0).says("problem.yaml");
    folder.run("export letters link --format oj").exits(0).says("--tle 2 --mle 256");
    assert!(folder.path("link").is_symlink());
    assert_eq!((folder.list("parent/there"), changed()), (vec!["test".to_owned()], before));
}

#[test]
fn an_export_that_is_killed_at_work_leaves_nothing() {
    let folder = Folder::new();
    let mut child = folder.command("export energy set").spawn().unwrap();
    // It has begun on its tests once it has workers.
    while fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() < 2 {
        std::thread::yield_now();
    }
    signal(&child, "KILL");
    assert!(!child.wait().unwrap().success());
    assert_eq!(folder.list(""), [""; 0]);
}
