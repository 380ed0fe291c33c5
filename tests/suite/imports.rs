//! Imports run one way, and the readers of the rules stay apart. `docs/architecture.md` has the map.

use std::fs;
use std::path::{Path, PathBuf};

/// Each top-level module, and the others that it may name.
const ALLOWED: [(&str, &[&str]); 7] = [
    ("puzzle", &[]),
    ("bench", &["puzzle"]),
    ("judge", &["bench", "puzzle"]),
    ("energy", &["puzzle"]),
    ("klingon", &["puzzle"]),
    ("render", &["energy", "klingon", "puzzle"]),
    ("cli", &["judge", "bench", "render", "energy", "klingon", "puzzle"]),
];

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

/// The words of the Rust code at or under a path, without its comments, each with its file.
fn words(path: &Path) -> Vec<(String, PathBuf)> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|file| words(&file.unwrap().path())).collect();
    }
    let text = if path.extension().unwrap() == "rs" {
        fs::read_to_string(path).unwrap()
    } else {
        String::new()
    };
    let code = text.lines().map(|line| line.split("//").next().unwrap());
    let words =
        code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)));
    words.map(|word| (word.to_owned(), path.to_owned())).collect()
}

#[test]
fn modules_name_only_those_below_them() {
    let folders =
        fs::read_dir(source("")).unwrap().filter(|file| file.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), ALLOWED.len(), "a new module needs its place in the rule");
    for (module, allowed) in ALLOWED {
        for (word, file) in words(&source(module)) {
            assert!(!word.contains("super::super"), "{file:?} could leave its module unseen");
            // `crate::{…}` gives an empty name, which is refused too.
            if let Some(named) =
                word.strip_prefix("crate::").and_then(|path| path.split(':').next())
            {
                assert!(named == module || allowed.contains(&named), "{file:?} names {word}");
            }
        }
    }
}

#[test]
fn naive_solvers_checkers_and_fast_solvers_do_not_lean_on_each_other() {
    for (paths, strangers) in [
        (
            &["energy/naive.rs", "klingon/naive.rs", "klingon/game/naive.rs"][..],
            &["fast", "certificate", "check_walk"][..],
        ),
        (&["energy/certificate.rs", "klingon/walk.rs"], &["fast", "naive"]),
        (&["energy/fast", "klingon/fast", "klingon/game/fast.rs"], &["naive", "planted"]),
    ] {
        for (word, file) in paths.iter().flat_map(|path| words(&source(path))) {
            assert!(
                !word.split(':').any(|name| strangers.contains(&name)),
                "{file:?} names {word}"
            );
        }
    }
}
