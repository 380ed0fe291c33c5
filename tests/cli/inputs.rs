//! Files as people write them.

use std::fs;

use crate::run::{Folder, pipe, repository};

/// The words that the message for a bad file must hold.
fn message(file: &str) -> &'static str {
    match file {
        "energy/wrong-expectation.txt" => "the answer is Possible, but Impossible was expected",
        "energy/short-patch.txt" => "p needs five numbers per patch",
        "energy/target-outside.txt" => "r2 is 2, but must be from 0 to 1",
        "energy/threshold-too-big.txt" => "is 2147483648, but must be from 0 to 2147483647",
        "energy/missing-energy.txt" => "E is missing",
        "klingon/ragged.txt" => "line 2, column 1: this row has 2 cells, not 3",
        "klingon/empty-cell.csv" => "line 2, column 3: this cell is empty",
        "klingon/header-or-row.txt" => "--header or --no-header",
        "klingon/empty.txt" => "there is no grid",
        "klingon/slip-in-first-row.txt" => "line 1, column 1: this row has 2 cells, not 3",
        "klingon/label-on-first-row.txt" => "line 1, column 1: this row has 4 cells, not 3",
        "klingon/sheet-error.csv" => "line 2, column 1: `#ERROR!` is not a number",
        "klingon/matrix-over-lines.txt" => "put each row in brackets of its own",
        "klingon/hash-walls.txt" => "line 1, column 5: this `#` could be a wall",
        "klingon/hash-row.txt" => "line 2, column 1: this `#` could be a wall",
        "klingon/r-matrix.txt" => "hold labels, as R prints them",
        _ => panic!("{file} has no expected message"),
    }
}

/// A file as other systems and editors would save it.
fn resaved(bytes: Vec<u8>) -> Vec<Vec<u8>> {
    let Ok(text) = String::from_utf8(bytes.clone()) else { return vec![bytes] };
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    let windows = format!("\u{FEFF}{}", text.trim_end().replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let padded = text.replace('\n', " \r") + "\r\r";
    vec![bytes, windows.into(), utf16, padded.into()]
}

#[test]
fn every_listed_file_gives_its_expected_result_however_it_is_saved() {
    let table = fs::read_to_string(repository("tests/inputs/expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [puzzle, file, statuses, answers] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        for input in resaved(fs::read(repository("tests/inputs").join(file)).unwrap()) {
            let ran = pipe(input, &format!("solve {puzzle}"));
            assert!(statuses.split('|').any(|it| it == ran.status.to_string()), "{file}: {ran:?}");
            if ran.status == 0 {
                let printed: Vec<_> = ran.out.lines().filter(|line| !line.contains(':')).collect();
                assert_eq!(printed.join(" "), answers, "{file}");
            } else {
                ran.says(message(file));
            }
        }
    }
}

#[test]
fn what_is_left_out_is_named_on_stderr_with_its_line() {
    let call = "1, 1, {0,0,0,0,0}, 0, 0, 0, 0, 1";
    for (puzzle, text, remarks) in [
        ("klingon", "# 1 2 3\n1 2 3\n\n4 5 6", &[][..]),
        ("klingon", "# expected: 3\nCity 7\n1 2 3", &["line 2: `City 7` is left out"]),
        ("klingon", ",a,b\n0,5,6\n1,7,8", &["line 1: `,a,b`", "line 2: the first column"]),
        ("klingon", "{\"level\": 4,\n\"grid\": [[1]]}", &["line 1: `4` is left out"]),
        ("klingon", "{'level': 4, 'grid': [[1]]}", &["line 1: `'level': 4"]),
        ("klingon", "east,west\nred,red\nred,tan", &["line 1: this line could be headings"]),
        ("klingon", "1 2\n3 4\n---\n5 6\n7 8", &["line 4: the rows go on after a gap"]),
        ("klingon", "0,1,2\n5,6,7", &["line 1: this row counts up"]),
        ("klingon", "['12', '34']", &["line 1: these could be rows of digits"]),
        ("klingon", "3 3 1 2 1 2 1 2 1 2 1", &["line 1: this is read as one row, but also fits"]),
        ("klingon", "1\t7 8 7\n2\t8 7 8", &["line 1: the first column counts up"]),
        ("klingon", "      1 7 8\n      2 8 7", &["line 1: the first column counts up"]),
        ("klingon", "0 1 2 3\n5 6 7 8", &["line 1: this row counts up"]),
        ("klingon", "Out[3]:\narray([[1, 2],\n       [3, 4]])", &["`Out[3]:` is", "`array(` is"]),
        ("klingon", "#a note, by me\n#start: 0,1\n# 3,1,2\n4,5,6", &[]),
        ("klingon", "\n# expected: 9\n7 8 7", &["line 2: this note is left out"]),
        ("klingon", "     1\t7 8 7\n     3\t8 7 8", &["line 1: the first column counts up"]),
        ("klingon", "    12  7 8 7\n    13  8 7 8", &["line 1: the first column counts up"]),
        ("klingon", "1\t7\t8\n     2\t8\t7", &["line 1: the first column counts up"]),
        ("klingon", "    1 2 3\n    4 5 6", &[]),
        ("klingon", "1,2;3,4", &["line 1: this could be several rows"]),
        ("klingon", "2 2\n1,2|3,4", &["line 2: this could be several rows"]),
        ("klingon", "100,200;300,400", &["line 1: this could be several rows"]),
        ("klingon", "100 200; 300 400", &["line 1: spaces between digits"]),
        ("klingon", "\"7,5\"\n\"1,5\"\n\"4,5\"", &["line 1: these commas could be decimal"]),
        ("letters", "CAAB ADCB", &["line 1: `CAAB` is read as one cell"]),
        ("letters", "C A\nA D", &[]),
        ("energy", &format!("#1 {call}\n{call}"), &["line 1: `#1 1, 1"]),
        ("energy", &format!("     1\t{call}"), &["line 1: the first column is left out"]),
        ("energy", &format!("{call}\nPossible\nIt takes 0 jumps."), &["line 3: `It takes 0"]),
    ] {
        let said = pipe(text, &format!("solve {puzzle}")).exits(0).err;
        assert_eq!(said.lines().count(), remarks.len(), "{text:?}: {said}");
        assert!(remarks.iter().all(|remark| said.contains(remark)), "{text:?}: {said}");
    }
    let page = "Note 1\n".repeat(40) + call;
    pipe(page, "solve energy").exits(0).says("more is left out on lines 13 to 40");
    let folder = Folder::new();
    folder.write("kept/letters-mine.txt", "Town 9\nAB\n");
    folder.run("stress letters --findings kept -- false").exits(1).says("`Town 9` is left out");
}

#[test]
fn line_numbers_and_local_spellings_give_the_clean_city() {
    for (typed, clean) in [
        ("     1\t7 8 7\n     2\t8 7 8", "7 8 7\n8 7 8"),
        ("     9\t2 3\n    10\t# rows\n    11\tABA\n    12\tCDB\n    13\n", "ABA\nCDB"),
        ("     1\t7,8,9\n       \n     2\t8,7,9", "7 8 9\n8 7 9"),
        ("\"0,5\",\"1,5\"", "[[0.5, 1.5]]"),
        ("0,5;1,500;2\n1,50;2,0;3", "0.5 1.5 2\n1.5 2 3"),
        ("\"1,500\",\"1500\",7", "1500 1500 7"),
        ("2 500\t3 500", "[[2500, 3500]]"),
        ("2 500,5\t12\t1 000 000\n1\t2\t3", "2500.5 12 1000000\n1 2 3"),
        ("2\u{A0}500 3\u{202F}500 7", "2500 3500 7"),
        ("2 500;3 500;7", "2500 3500 7"),
        ("1 2\t3 4", "1 2 3 4"),
        ("100 200\t300\n400 500 600", "100 200 300\n400 500 600"),
        ("Version;1,5\n1,000;1000;1\n2;3;4", "1000 1000 1\n2 3 4"),
        ("```python\n     1\t700 800 700\n```", "700 800 700"),
    ] {
        let shown = [typed, clean].map(|text| pipe(text, "show klingon").exits(0).out);
        assert_eq!(shown[0], shown[1], "{typed:?}");
    }
    pipe("0,5;1.500;2", "show klingon").exits(2).says("`0,5` is not a number");
    pipe("100,5 200,5", "show klingon").exits(2).says("`5 200` is not a number");
}

#[test]
fn a_city_whose_own_text_gets_a_remark_is_still_verified() {
    let folder = Folder::new();
    folder
        .write("city", "1 2 3 4")
        .run("solve klingon city --proof new")
        .exits(0)
        .says("also fits");
    folder.run("verify new").exits(0);
}

#[test]
fn wide_characters_are_laid_out_by_their_width() {
    let shown = pipe("[[東京, a], [b, 大阪]]", "show klingon").exits(0).out;
    assert_eq!(shown, "東京    a\n   b 大阪\n");
    let walk = pipe("start: 0,0\n[[東京, a], [東京, 大阪]]", "show klingon --solution").exits(0);
    walk.says("東京 →    a\n          ↓\n東京   大阪\n");
}

#[test]
fn every_command_reads_a_windows_file_as_the_clean_one() {
    let (folder, clean) = (Folder::new(), "2 2\n1 3\n4 5\n");
    let utf16 = format!("\u{FEFF}# notes\r\n{}", clean.replace('\n', "\r\n").trim_end());
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for command in [
        "solve klingon --threads 1 city FLAG",
        "show klingon city FLAG",
        "replay klingon city FLAG",
        "stress klingon --json --case city FLAG -- echo 4",
    ] {
        let outputs = [clean.as_bytes(), &utf16].map(|bytes| {
            folder
                .write("city", bytes)
                .run(&command.replace("FLAG", ""))
                .exits(2)
                .says("--no-header");
            let out = folder.run(&command.replace("FLAG", "--header")).exits(0).out;
            out.split("\"seed\"").next().unwrap().to_owned()
        });
        assert_eq!(outputs[0], outputs[1], "{command}");
    }
}

#[test]
fn input_past_a_limit_is_refused_in_bounded_memory() {
    let folder = Folder::new();
    let filled =
        |opening: &str, piece: &str| opening.to_owned() + &piece.repeat(16_000_000 / piece.len());
    for (puzzle, text, message) in [
        ("klingon", filled("", "1 "), "more than 200 cells"),
        ("klingon", filled("", "1\n"), "line 201, column 1: the city has more than 200 rows"),
        ("klingon", filled("9 3\n", "1 2 3\n"), "line 202, column 1"),
        ("klingon", filled("", "A"), "more than 200 cells"),
        ("klingon", filled("", "["), "never closed"),
        ("klingon", filled("[", "[1],"), "more than 200 rows"),
        ("klingon", filled("1 2 ", "7"), "longer than 40"),
        ("energy", filled("", "1\n"), "no case in 50000 lines"),
        ("energy", filled("2, 2, {", "0,"), "more than 100 patches"),
        ("energy", filled("", "1,1,{0,0,0,0,0},0,0,0,0,1 ") + "2 2 {", "never closed"),
        ("energy --large", "20001, 1, {0,0,0,0,0}, 0, 0, 0, 0, 1".into(), "from 1 to 20000"),
    ] {
        folder
            .write("big", text)
            .shell(&format!("ulimit -v 2000000; gridproof solve {puzzle} big"))
            .exits(2)
            .says(message);
    }
    folder.shell("ulimit -v 2000000; yes 1 | gridproof solve klingon").exits(2).says("16 MiB");
}

#[test]
fn trouble_with_files_gives_a_message_or_a_quiet_end() {
    let folder = Folder::new();
    let closed = folder.shell("gridproof show energy --example 16 | head -c 1").exits(0);
    assert_eq!(closed.err, "");
    folder.shell("gridproof solve energy --example 0 >/dev/full").exits(2).says("No space left");
    folder.run("solve energy absent").exits(2).says("cannot read absent");
    folder.run("solve klingon .").exits(2).says("directory");
    // A limit on the size of files stands in for a disk that fills up.
    for command in ["show energy --example 16 --output a.svg", "export letters set"] {
        folder
            .shell(&format!("trap '' XFSZ; ulimit -f 1; gridproof {command}"))
            .exits(2)
            .says("cannot write");
    }
    assert_eq!(folder.list(""), [""; 0]);
    folder
        .write("file", "")
        .run("stress letters --findings file/in -- echo")
        .exits(2)
        .says("file/in");
}
