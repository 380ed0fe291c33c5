//! Cities as spreadsheets, web pages and programs write them.

use gridproof::klingon::{Case, Header, Letters, parse};
use gridproof::puzzle::{Cell, Puzzle};

fn read(text: &str) -> Case {
    parse(text, Header::Detect).unwrap_or_else(|error| panic!("{error} in {text:?}"))
}

#[test]
fn every_form_of_numbers_gives_the_same_city() {
    let city = Case::new(&[[1, -2, 3], [4, 5, 1]]).unwrap();
    for text in [
        "  1  -2  3 # first\n\n  4   5  1",
        "2 3\n1 -2 3\n4 5 1\n",
        "City 7\n2,3,\n1,-2,3\n4,5,1\n",
        "sep=;\n1;-2;3;;\n4;5;1;;\n;;;;\n",
        "A,B,C\n\"1\",\"-2\",\"3\"\n\"4\",\"5\",\"1\"\n",
        ",,,\n,1,-2,3\n,4,5,1\n",
        "\t1\t-2\t3\n\t4\t5\t1\n",
        "1\u{A0}-2\u{A0}3\n4\u{A0}5\u{A0}1\n",
        "```\n| 1 | -2 | 3 |\n|---|---|---|\n| 4 | 5 | 1 |\n```\n",
        ",0,1,2\n0,1,-2,3\n1,4,5,1\n",
        "# columns 1 2 3\n1 -2 3 // 7\n4 5 1",
        "{'name': 'Town', 'grid': [[1, -2, 3], [4, 5, 1]]}",
        "```json\n[[1, -2, 3], [4, 5, 1]]\n```\n---\n",
        "grid = [1 -2 3; 4 5 1];",
        "1. 1 -2 3\n2. 4 5 1",
        "Name: Town\nBy: me\nNote: start anywhere in this 2x3 city\nYear: 2003\n1 -2 3\n4 5 1",
        "Out[3]: array([[1, -2, 3], [4, 5, 1]])",
        "In [3]: city\nOut[3]:\n[[1,-2,\n\t3],\n [4,\n\t5,1]]",
        "#######\n#\n# 7 8 9\n1 -2 3 # 2\n4 5 1",
        "[1, -2, 3]\n[4, 5, 1]\n",
        "((1, -2, 3), (4, 5, 1))",
        "[[ 1. -2.\n   3.]\n [ 4.  5.  1.]]",
        "array([[ 1, -2,  3],\n       [ 4,  5,  1]], dtype=int32)",
        "grid = {{1, -2, 3}, {4, 5, 1}};",
        "{\"grid\": [\n  [\n 1,\n -2,\n 3\n ],\n [4, 5, 1]\n]}",
        "1.000000000000000000e+00 -2.0e+00 3.0e+00\n4.0e+00 5.0e+00 1.0e+00\n",
    ] {
        assert_eq!(read(text), city, "{text:?}");
    }
}

#[test]
fn every_form_of_letters_gives_the_same_city() {
    for text in [
        "ABA\nCDB",
        "Sample\n2 3\nABA\nCDB",
        "My city\nABA\nCDB",
        "Grid\nABA\nCDB",
        "Street,A,B,C\nr1,A,B,A\nr2,C,D,B",
        "A B A\nC D B",
        "['ABA', 'CDB']",
        "['ABA',\n 'CDB']",
        "#\n# A B\n#####\nABA # top\nCDB",
        "[['A', 'B', 'A'], ['C', 'D', 'B']]",
    ] {
        assert_eq!(read(text).to_string(), "2 3\nABA\nCDB", "{text:?}");
    }
}

/// Every way to write a table: under a title or none, with headings and labels or none.
fn tables(cells: [[&str; 3]; 3]) -> Vec<String> {
    let mut tables = Vec::new();
    for title in ["", "My city\n", "Round 3 (hard)\n\n", "Input:\n"] {
        for frame in 0..3 {
            let mut rows: Vec<Vec<&str>> = cells.map(Vec::from).into();
            if frame > 0 {
                rows.insert(0, vec!["col1", "col2", "col3"]);
            }
            if frame > 1 {
                rows.iter_mut().zip(["Row", "1", "2", "3"]).for_each(|(row, it)| row.insert(0, it));
            }
            for separator in [" ", "\t", ",", ", ", ";", " | "] {
                for quote in ["", "\"", "'"] {
                    let joint = format!("{quote}{separator}{quote}");
                    let line = |row: &Vec<&str>| format!("{quote}{}{quote}\n", row.join(&joint));
                    tables.push(title.to_owned() + &rows.iter().map(line).collect::<String>());
                }
            }
        }
    }
    tables
}

#[test]
fn titles_headings_labels_separators_and_quotes_change_nothing() {
    for cells in [
        [["5", "6", "5"], ["6", "15", "-7"], ["5", "6", "0"]],
        [["A", "B", "C"], ["B", "A", "D"], ["C", "C", "A"]],
        [["red", "tan", "red"], ["tan", "blue", "red"], ["red", "red", "tan"]],
    ] {
        let city = cells.concat();
        // Above words, a title may be a row that has a slip.
        let is_doubtful = |text: &str| cells[0][0] == "red" && text.starts_with(['M', 'R']);
        for text in tables(cells) {
            match parse(&text, Header::Detect) {
                Ok(read) => {
                    let at = |index: usize| read.label(Cell::new(index / 3, index % 3));
                    assert_eq!((read.rows(), read.cols()), (3, 3), "{text}");
                    assert_eq!((0..9).map(at).collect::<Vec<_>>(), city, "{text}");
                }
                Err(error) => assert!(is_doubtful(&text), "{error} in\n{text}"),
            }
        }
    }
}

#[test]
fn a_slip_in_any_row_is_an_error() {
    for (clean, slips) in [
        ("5 6 5", &["5 6", "5 65", "S 6 5", "5 6 5 6", "5 6 x", "row: 5 6 5", "5 ? 5"][..]),
        ("5,6,5", &["5,6", "5,,5", "5.6,5", "O,6,5", "#REF!,6,5", "n/a,n/a,n/a", "5,6 5"]),
        ("A B C", &["A BC", "AB C", "A B", "A B C D", "A 8 C"]),
        ("ABC", &["AB", "ABCD", "A BC", "A8C"]),
    ] {
        for (slip, at) in slips.iter().flat_map(|slip| (0..3).map(move |at| (slip, at))) {
            let mut lines = [clean; 3];
            lines[at] = slip;
            let error = parse(&lines.join("\n"), Header::Detect).err();
            assert_eq!(error.map(|error| error.line), Some(at + 1), "{lines:?}");
        }
    }
}

#[test]
fn a_header_settles_two_columns_and_rows_of_digits() {
    let size = |text, header| parse(text, header).map(|city| (city.rows(), city.cols())).unwrap();
    assert_eq!(size("2 2\n1 3\n4 5", Header::Present), (2, 2));
    assert_eq!(size("2 2\n1 3\n4 5", Header::Absent), (3, 2));
    assert_eq!(size("7 2\n1 3\n4 5", Header::Detect), (3, 2));
    assert_eq!(size("2 2\nA B\nC D", Header::Detect), (2, 2));
    assert_eq!(size("2 3\n123\n456", Header::Detect), (2, 3));
    assert_eq!(size("2 1\n123\n456", Header::Detect), (2, 1));
    assert_eq!(size("0 2", Header::Detect), (1, 2));
}

#[test]
fn a_start_line_fixes_the_start() {
    assert_eq!(read("start: 1,2\n1 2 3\n4 5 6").start(), Some(Cell::new(1, 2)));
    assert_eq!(read("Start = (1, 0)\n[[1], [2]]").start(), Some(Cell::new(1, 0)));
    assert!(Letters::parse("start: 1,2\nABC\nDEF").is_err());
}

#[test]
fn doubtful_text_is_an_error_that_names_the_cause() {
    for (text, message) in [
        ("1 2 3\n4 O 6", "line 2, column 3: `O` is not a number"),
        ("l 2 3\n4 5 6", "line 1, column 1: `l` is not a number"),
        ("nan nan\n4 5\n6 7", "line 1, column 1: `nan` is not a number"),
        ("1 2 ... 9\n3 4 ... 8", "`...` is not a number"),
        ("1,2\n#N/A,3\n4,5", "line 2, column 1: `#N/A`"),
        ("1\t\t3\n4\t5\t6", "line 1, column 3: this cell is empty"),
        (",7,1\n5,5,6\n1,7,8\n", "line 1, column 1"),
        ("Begin at start 0 1\n1 2 3", "this might give a start"),
        ("start: 0,0\nstart: 0,1\n1 2 3", "line 2, column 1"),
        ("int g[2][2] = {1, 2, 3, 4};", "one row or several"),
        ("1 2 3\n4 5 6\nTotal 21", "line 3, column 1: this row has 2 cells"),
        ("{\"a\": [[1]], \"b\": [[2]]}", "a second list"),
        ("3 3\n1 2 3\n4 5 6", "the header says 3×3, but the grid is 2×3"),
        ("123\n456", "`2 3` or `2 1`"),
        ("ABC\nAB\nABC", "line 2, column 1: this row has 2 cells, not 3"),
        ("ABC\nDEF\n123", "is a number, but"),
        ("[[1, 2], [3, 4]", "never closed"),
        ("[[1, 2]]\n[[3, 4]]", "line 2, column 1: a second list"),
        ("[[1, 2], 5, [3, 4]]", "outside the rows"),
        ("{'start': [0, 1], 'grid': [[1, 2]]}", "a second entry"),
        ("[1] 5 6 7", "labels, as R prints them"),
        ("[['A', '#'], ['B', 'C']]", "`#` is neither"),
        ("start: 2,0\n1 2 3", "the start is (2,0), but must be from (0,0) to (0,2)"),
        (&"1 ".repeat(201), "more than 200 cells"),
        (&"1 2 3\n".repeat(201), "line 201, column 1: the city has more than 200 rows"),
    ] {
        let error =
            parse(text, Header::Detect).map_or_else(|e| e.to_string(), |c| format!("{c:?}"));
        assert!(error.contains(message), "{text:?} gives {error}");
    }
}

#[test]
fn a_hash_that_fits_as_a_cell_is_no_comment() {
    for (text, line) in [
        ("1 2 # 3\n4 5 # 6", 1),
        ("1 2 # 3\n4 5 6 7", 1),
        ("2 4\n1 2 # 3\n4 5 # 6", 2),
        ("# 1 2\n3 4 5", 1),
        ("1 2 3\n# # #\n4 5 6", 2),
        ("7,8,#\n4,5,#", 1),
        ("#3,1,2\n4,5,6", 1),
        ("A B C#\nD E F", 1),
        ("ABC\n#D#\nFGH", 2),
        ("A#B\nC#D", 1),
        ("####\n#AB#\n####", 1),
        ("AB#.\nDE#F", 1),
        ("ABC\n#12\nDEF", 2),
        ("1 2 3\n# . #\n4 5 6", 2),
        ("1 2 # 4 // a\n5 6 # 8 # the last", 1),
        ("1 2 3\n###\n4 5 6", 2),
        ("[1,2,3]\n# # #\n[4,5,6]", 2),
        ("aa bb cc\n# dd ee\nff gg hh", 2),
        ("red # tan\nblue # pink", 1),
        ("red tan red\n# tan blue", 2),
    ] {
        let error = parse(text, Header::Detect).expect_err(text);
        assert!(error.message.contains("`#` could be a wall"), "{text:?} gives {error}");
        assert_eq!(error.line, line, "{text:?}");
    }
    assert_eq!(read("# red team\nred tan red"), read("red tan red"));
    assert_eq!(read("# 2 3\n1 2 3\n4 5 6"), read("1 2 3\n4 5 6"));
}
