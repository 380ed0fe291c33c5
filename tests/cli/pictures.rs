//! `show --output`.

use std::fs;

use crate::run::Folder;
use crate::snapshot::snapshot;

fn picture(folder: &Folder, what: &str, name: &str) -> Vec<u8> {
    folder.run(&format!("show {what} --output {name} --force")).exits(0);
    fs::read(folder.path(name)).unwrap()
}

#[test]
fn svgs() {
    let folder = Folder::new();
    folder.write("city", "start: 0,0\n1 2 1\n1 3 14\n");
    for (name, what) in [
        ("svg-energy-possible", "energy --example 0 --solution"),
        ("svg-energy-impossible", "energy --example 3 --solution"),
        ("svg-klingon-blank", "klingon --example gap"),
        ("svg-klingon-solved", "klingon city --solution"),
    ] {
        let svg = String::from_utf8(picture(&folder, what, "a.svg")).unwrap();
        assert!(!svg.contains("<text") && svg.contains("<defs><path"));
        // The outlines of letters would bury what there is to review.
        let lines = svg.lines().filter(|line| !line.starts_with("<defs>"));
        let lines: Vec<_> = lines.map(|line| line.split("<use").next().unwrap()).collect();
        snapshot(name, &lines.join("\n"));
    }
}

#[test]
fn a_full_size_board_is_a_small_file_in_each_format() {
    let folder = Folder::new();
    for (name, opening) in [("a.svg", &b"<svg"[..]), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")] {
        let bytes = picture(&folder, "energy --example 16 --solution", name);
        assert!(bytes.starts_with(opening) && bytes.len() < 300_000, "{name}: {}", bytes.len());
    }
}

#[test]
fn a_picture_replaces_nothing_unasked_and_takes_one_case() {
    let folder = Folder::new();
    folder.write("a.svg", "mine").write("two", "1,1,{0,0,0,0,0},0,0,0,0,1\n".repeat(2));
    folder.run("show klingon --example gap --output a.svg").exits(2).says("--force");
    folder.run("show klingon --example gap --output a.jpg").exits(2).says(".svg, .png or .pdf");
    folder.run("show klingon --example gap --output no/a.svg").exits(2).says("no folder");
    folder.run("show energy two --output b.svg").exits(2).says("one case");
    assert_eq!(folder.list(""), ["a.svg", "two"]);
    assert_eq!(fs::read(folder.path("a.svg")).unwrap(), b"mine");
}

#[test]
fn the_caption_promises_a_label_on_every_jump_only_if_each_has_one() {
    let folder = Folder::new();
    let labels_and_proviso = |side: usize| {
        // Three jumps of one cell, on a board with no walls.
        folder.write("board", format!("{side}, {side}, {{0,0,0,0,0}}, 0, 0, 1, 2, 1"));
        let svg = String::from_utf8(picture(&folder, "energy board --solution", "a.svg")).unwrap();
        // Each label has a white pill of this width.
        (svg.matches(r#"stroke-width="12.00""#).count(), svg.contains("room"))
    };
    assert_eq!(labels_and_proviso(20), (3, false));
    assert_eq!(labels_and_proviso(200), (0, true));
}
