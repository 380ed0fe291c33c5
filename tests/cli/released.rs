//! Cases that releases saved as text open as they did then.

use std::fs;

use crate::custom::{PASSING, lists, script, stress};
use crate::run::{Folder, Ran, repository};

#[test]
fn the_findings_of_each_format_are_drawn_as_their_release_drew_them_and_keep_their_answers() {
    for format in ["format-1", "format-2", "format-3"] {
        let saved = repository("tests/released").join(format);
        let mut files: Vec<_> =
            fs::read_dir(&saved).unwrap().map(|it| it.unwrap().path()).collect();
        files.retain(|file| file.extension().is_some_and(|ending| ending == "txt"));
        files.sort();
        let mut shown = String::new();
        for file in files {
            let (puzzle, _) = file.file_name().unwrap().to_str().unwrap().split_once('-').unwrap();
            let run =
                |line: String| Ran::from(Folder::new().command(&line).arg(&file).output().unwrap());
            shown += &run(format!("show {}", puzzle.replace("game", "klingon"))).exits(0).out;
            let has_wrong_answer = fs::read_to_string(&file).unwrap().contains("# expected: 999");
            run(format!("replay {puzzle}")).exits(has_wrong_answer.into());
        }
        assert_eq!(shown, fs::read_to_string(saved.join("shown")).unwrap());
    }
}

#[test]
fn a_custom_finding_of_format_3_is_tried_first() {
    let folder = lists();
    script(&folder, "single", "echo $1");
    let saved = repository("tests/released/format-3/custom");
    folder.shell(&format!("cp -r '{}' gridproof-findings", saved.display())).exits(0);
    let line = format!("--naive last --gen single {PASSING} --json -- ./capped");
    assert_eq!(stress(&folder, &line).exits(1).json()["input"], "1\n2\n3\n4\n");
}

#[test]
fn the_proof_folders_of_format_3_are_verified() {
    for (evidence, answer) in [("tree", "7"), ("refutation", "8")] {
        let saved = repository("tests/released/format-3/proofs").join(evidence);
        let ran = Ran::from(Folder::new().command("verify --json").arg(saved).output().unwrap());
        let report = ran.exits(0).json();
        assert_eq!([&report["evidence"], &report["answer"]], [evidence, answer]);
    }
}
