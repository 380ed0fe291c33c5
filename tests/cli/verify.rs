//! `verify` accepts the folders that `--proof` writes, and no others.

use std::fs;

use gridproof::energy::Energy;
use gridproof::klingon::{Klingon, Letters};
use gridproof::puzzle::Puzzle;
use sha2::{Digest, Sha256};

use crate::run::{Folder, Ran, repository};

/// A folder for each kind of evidence, as format 1 wrote it, and the answer that the rules give.
const KINDS: [(&str, &str); 6] = [
    ("route", "Possible"),
    ("table", "Impossible"),
    ("every-value", "3"),
    ("colours", "8"),
    ("tree", "7"),
    ("refutation", "7"),
];

fn copy_of(kind: &str) -> Folder {
    let copy = Folder::new();
    for file in fs::read_dir(repository("tests/released/proofs-1").join(kind)).unwrap() {
        let file = file.unwrap();
        copy.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    copy
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

/// Verifies a copy with one file edited, and with the checksums that a forger would write.
fn forged(kind: &str, name: &str, edit: impl Fn(&str) -> String) -> Ran {
    let copy = copy_of(kind);
    let edited = edit(&read(&copy, name));
    assert_ne!(edited, read(&copy, name));
    copy.write(name, edited);
    let line = |name: &String| format!("{:x}  {name}\n", Sha256::digest(read(&copy, name)));
    let sums: String =
        copy.list("").iter().filter(|name| *name != "proof.sha256").map(line).collect();
    copy.write("proof.sha256", sums).run("verify .")
}

fn every_example_is_verified<P: Puzzle>() {
    let examples = P::examples();
    assert!(!examples.is_empty());
    for example in examples {
        let folder = Folder::new();
        folder.write("case", example.case.to_string());
        folder.run(&format!("solve {} case --proof a/b", P::NAME)).exits(0).says("certified: ");
        fs::remove_file(folder.path("case")).unwrap();
        let report = folder.run("verify a/b --json").exits(0).json();
        assert_eq!((&report["verified"], &report["puzzle"]), (&true.into(), &P::NAME.into()));
        assert_eq!(report["answer"].as_str(), Some(example.expected.as_deref().unwrap()));
    }
}

#[test]
fn the_folder_of_every_documented_example_is_verified_with_its_documented_answer() {
    every_example_is_verified::<Energy>();
    every_example_is_verified::<Klingon>();
    every_example_is_verified::<Letters>();
}

#[test]
fn the_folders_of_format_1_are_verified() {
    for (kind, answer) in KINDS {
        let copy = copy_of(kind);
        let report = copy.run("verify . --json").exits(0).json();
        assert_eq!((&report["evidence"], &report["answer"]), (&kind.into(), &answer.into()));
        copy.run("verify .").exits(0).says(&format!("{answer}\nverified for the "));
    }
}

#[test]
fn a_missing_or_cut_file_is_named_and_a_changed_one_is_not_verified() {
    for (kind, _) in KINDS {
        let copy = copy_of(kind);
        for name in copy.list("") {
            let text = read(&copy, &name);
            fs::remove_file(copy.path(&name)).unwrap();
            copy.run("verify .").exits(2).says(&format!("{name} is missing"));
            copy.write(&name, &text[..text.len() - 1]);
            copy.run("verify .").exits(2).says(&format!("{name} is cut short"));
            let all_but_last_line = text[..text.len() - 1].rfind('\n').map_or(0, |end| end + 1);
            for changed in [&text[..all_but_last_line], &format!("{text}\n")] {
                let status =
                    copy.write(&name, changed).command("verify .").output().unwrap().status;
                assert!(matches!(status.code(), Some(1 | 2)), "{kind}/{name}: {changed}");
            }
            copy.write(&name, text).run("verify .").exits(0);
        }
    }
}

#[test]
fn a_change_that_leaves_a_valid_proof_shows_in_its_checksum() {
    let with_comment = |case: &str| format!("# mine\n{case}");
    let copy = copy_of("tree");
    let ran =
        copy.write("proof.case", with_comment(&read(&copy, "proof.case"))).run("verify . --json");
    assert_eq!(ran.exits(1).says("proof.case is not as it was written").json()["verified"], false);
    forged("tree", "proof.case", with_comment).exits(0);
}

#[test]
fn new_checksums_get_no_false_claim_past_the_checker() {
    let sixteen_values = "0 1 2 3\n4 5 6 7\n8 9 10 11\n12 13 14 15\n";
    for (kind, name, from, to, why) in [
        ("route", "proof.claim", "Possible", "Impossible", "the proof is of Possible"),
        ("table", "proof.claim", "Impossible", "Possible", "the proof is of Impossible"),
        ("route", "proof.walk", " 0,1", "", "no jump leads from (0,0) to (1,1)"),
        ("table", "proof.table", "1", "0", "gives the start less than E"),
        ("tree", "proof.claim", "answer: 7", "answer: 8", "the walk has 7 cells"),
        ("tree", "proof.claim", "tree", "every-value", "nothing rules out a walk of 8 cells"),
        ("tree", "proof.claim", "klingon", "letters", "letters starts on (0,0)"),
        ("every-value", "proof.claim", "every-value", "colours", "not of the kind"),
        ("colours", "proof.case", "start: 0,1\n", "", "nothing rules out a walk of 9 cells"),
        ("refutation", "formula.cnf", "\n-3 1 0\n", "\n-3 0\n", "formula.cnf is not the formula"),
        ("refutation", "proof.loops", "\n", "\n0,0 0,1\n", "no loop"),
    ] {
        forged(kind, name, |text| text.replacen(from, to, 1)).exits(1).says(why);
    }
    for kind in ["tree", "refutation"] {
        forged(kind, "proof.case", |_| sixteen_values.to_owned()).exits(1).says("NOT verified");
    }
}

#[test]
fn a_tampered_tree_is_rejected_for_what_is_wrong_with_it() {
    for (tree, status, why) in [
        ("", 2, "proof.tree is cut short"),
        ("0,0 \n", 2, "proof.tree is cut short"),
        ("0,0 +\n", 2, "proof.tree is cut short"),
        ("+\n", 1, "has no anchor"),
        ("0,4 .\n", 1, "not in the city"),
        ("1,1 .\n", 1, "enough values in reach"),
        ("1,1 x\n", 1, "does not belong"),
    ] {
        forged("tree", "proof.tree", |_| tree.to_owned()).exits(status).says(why);
    }
    let one_more_mark = |tree: &str| tree.replacen('\n', "+\n", 1);
    forged("tree", "proof.tree", one_more_mark).exits(1).says("more marks than branches");
    let first_line_twice = |tree: &str| format!("{}\n", tree.lines().next().unwrap()).repeat(2);
    forged("tree", "proof.tree", first_line_twice).exits(1).says("line 2");
}

#[test]
fn what_is_no_folder_of_ours_is_unreadable() {
    Folder::new().run("verify absent").exits(2).says("absent is not a folder");
    let ran = Folder::new().run("verify . --json").exits(2).says("proof.claim is missing");
    assert_eq!(ran.json()["verified"], false);
    for (from, to, why) in [
        ("format: 1", "format: 2", "does not know"),
        ("klingon", "chess", "unknown puzzle"),
        ("tree", "hearsay", "unknown evidence"),
        ("tree\n", "tree\nanswer: 8\n", "a line too many"),
        ("answer", "guess", "has no `answer: ` line"),
    ] {
        forged("tree", "proof.claim", |claim| claim.replace(from, to)).exits(2).says(why);
    }
}

#[test]
fn a_folder_holds_nothing_that_was_not_checked() {
    copy_of("tree").write("formula.cnf", "p cnf 0 0\n").run("verify .").exits(1).says("no part of");
    forged("table", "proof.case", |case| format!("{case}Returns: \"Possible\"\n"))
        .exits(2)
        .says("nothing else");
    forged("tree", "proof.case", |case| format!("a b c d\n{case}")).exits(2).says("nothing else");
}

#[test]
fn a_refuted_folder_names_the_file_that_was_damaged() {
    let copy = copy_of("tree");
    copy.write("proof.case", "6 2 2 4\n5 8 9 5\n2 8 9 8\n");
    copy.run("verify .").exits(1).says("outside the city; proof.case is not as it was written");
}

#[test]
fn a_start_is_kept_in_the_folder() {
    let folder = Folder::new();
    folder.run("solve klingon --example classic --start 0,0 --proof corner").exits(0);
    folder.run("verify corner").exits(0).says("17\nverified");
    folder.write("row", "1 3\nABC\n").run("solve letters row --start 0,1 --proof middle").exits(0);
    folder.run("verify middle").exits(0).says("2\nverified for the klingon case");
}

#[test]
fn an_honest_folder_is_verified_with_windows_line_ends_and_with_sums_written_again() {
    for (kind, _) in KINDS {
        for change in [
            r"sed -i 's/$/\r/' *",
            r"sed -i 's/$/\r/' *; sha256sum * >proof.sha256",
            r"sed -i 's/$/\r/' *; sha256sum * >proof.sha256; sed -i 's/\r//' *",
            r"sha256sum $PWD/* | sed 's/^[0-9a-f]*/\U&/' >sums; mv sums proof.sha256",
            "echo mine >notes; sha256sum * >proof.sha256",
            "rm proof.sha256; sha256sum -b ./* >proof.sha256",
            "sort -r proof.sha256 -o proof.sha256",
        ] {
            copy_of(kind).shell(&format!("{change}; gridproof verify .")).exits(0);
        }
    }
    let copy = copy_of("every-value");
    copy.write("proof.case", "1 2 3 4\r\n").write("proof.walk", "0,0 0,1 0,2 0,3\r\n");
    copy.shell("sed -i s/3/4/ proof.claim; sha256sum * >proof.sha256; gridproof verify .").exits(0);
}

#[test]
fn a_binary_proof_is_named_as_one() {
    let copy = copy_of("refutation");
    copy.write("proof.lrat", b"a\x90\x02\x00\x04\x06\x00");
    copy.run("verify .").exits(2).says("proof.lrat is binary LRAT");
}

#[test]
fn a_file_of_gigabytes_is_refused_in_little_memory() {
    for (kind, _) in KINDS {
        for name in copy_of(kind).list("") {
            let grow = format!(": >{name}; truncate -s 2G {name}; echo >>{name}");
            let ran = copy_of(kind).shell(&format!("{grow}; ulimit -v 300000; gridproof verify ."));
            ran.exits(2).says(&name);
        }
    }
}
