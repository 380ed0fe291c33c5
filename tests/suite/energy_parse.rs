//! Energy text as people write it. `tests/inputs` has the forms that come as files.

use gridproof::energy::{Limits, parse};

const CALL: &str = "2, 3, {0,0,1,2,5}, 0, 0, 1, 1, 3";

fn read(text: &str) -> Vec<String> {
    let samples =
        parse(text, Limits::Contest).unwrap_or_else(|error| panic!("{error} in {text:?}"));
    samples.iter().map(|sample| sample.case.to_string()).collect()
}

fn error(text: &str) -> String {
    parse(text, Limits::Contest).unwrap_err().to_string()
}

#[test]
fn other_spellings_give_the_same_case() {
    for text in [
        "isReachable(2, 3, {0,0,1,2,5}, 0, 0, 1, 1, 3);",
        "game.isReachable(\n2,\n3,\n[0,0,1,2,5],\n0,\n0,\n1,\n1,\n3)",
        "(2, 3, [[0, 0, 1, 2, 5]], 0, 0, 1, 1, 3)",
        "[2, 3, [0, 0, 1, 2, 5], 0, 0, 1, 1, 3]",
        "{'N': 2, 'M': 3, 'p': [0, 0, 1, 2, 5], 'r1': 0, 'c1': 0, 'r2': 1, 'c2': 1, 'E': 3}",
        "N,M,p,r1,c1,r2,c2,E\n2,3,\"{0,0,1,2,5}\",0,0,1,1,3.0",
        "id;E;c2;r2;c1;r1;p;M;N\n17;3;1;1;0;0;0,0,1,2,5;3;2",
        "| M | N | p | r1 | c1 | r2 | c2 | E |\n|-|-|\n| 3 | 2 | {0,0,1,2,5} | 0 | 0 | 1 | 1 | 3 |",
        r#"{"tests": [{"E":3, "M":3, "N":2, "c1":0, "c2":1, "p":[0,0,1,2,5], "r1":0, "r2":1}]}"#,
        "N,M,p,r1,c1,r2,c2,E\n2,3,\"0,0,1,2,5\",0,0,1,1,3",
        "Walk from r1 c1 to r2 c2 on N x M cells\nCase #1: 2 3 5 0 0 1 2 5 0 0 1 1 3",
        "2 3 5 0 0 1 2 5 0 0 1 1 3\nRoute: [0,0] [0,2] [1,2] [1,1]",
        "Test 4: 2 3 5 0 0 1 2 5 0 0 1 1 3",
        "E = 3\nr1 = 0; c1 = 0; r2 = 1; c2 = 1\np = {0,0,1,2,5} # one patch\nm = 3\nn = 2",
        "Examples\n0)\n\u{A0}\t\n2\n3\n{0,0,1,2,5}\n0\n0\n1\n1\n3\n",
    ] {
        assert_eq!(read(text), [CALL], "{text}");
    }
}

#[test]
fn commentary_is_skipped_and_no_case_with_it() {
    let commentary =
        "The board:\n10\n01\n10\n11\n00\n01\n10\n11\nE = 3 is enough.\n1) Jump (0, 0) -> (0, 1).\n";
    for next in
        [CALL, "2 3\n5 0 0 1 2 5\n0 0 1 1 3", "N=2 M=3 p=[0,0,1,2,5] r1=0 c1=0 r2=1 c2=1 E=3"]
    {
        for heading in ["", "1)\n", "1) "] {
            let text = format!("{CALL}\nReturns: \"Possible\"\n{commentary}{heading}{next}");
            assert_eq!(read(&text), [CALL, CALL], "{text}");
        }
    }
    let no_m = format!("{CALL}\nReturns: Possible\n2\n{{0,0,1,2,5}}\n0 0 1 1 3");
    assert!(error(&no_m).starts_with("line 4, column 1: expected M"));
}

#[test]
fn an_expected_answer_is_never_lost_or_replaced() {
    let (names, row) = ("N,M,p,r1,c1,r2,c2,E", "2,3,\"{0,0,1,2,5}\",0,0,1,1,3");
    let object = r#""N":2, "M":3, "p":[0,0,1,2,5], "r1":0, "c1":0, "r2":1, "c2":1, "E":3"#;
    for text in [
        format!("{CALL}\nSample output: Impossible"),
        format!("{CALL}\n**Returns:** `Impossible`"),
        format!("{CALL} -> Impossible"),
        format!("{CALL}\nExpected: Impossible\nOutput: Possible"),
        format!("{names},verdict\n{row},Impossible"),
        format!("{names},result,expected\n{row},Possible,Impossible"),
        format!("{names},note,expected\n{row},\"see #12\",Impossible"),
        format!("{names},link,expected\n{row},https://example.org,Impossible"),
        format!(r#"{{{object}, "expected": "Impossible", "result": "Possible"}}"#),
        format!(r#"{{"input": {{{object}}}, "result": "Possible", "expected": "Impossible"}}"#),
    ] {
        let samples =
            parse(&text, Limits::Contest).unwrap_or_else(|error| panic!("{error} in {text}"));
        let answers: Vec<_> = samples.iter().map(|sample| sample.expected.as_deref()).collect();
        assert_eq!(answers, [Some("Impossible")], "{text}");
    }
}

#[test]
fn a_case_with_a_slip_is_never_commentary() {
    for slip in [
        "2, 3, {0,0,1,2,5}, 0, 0, 1, 1",
        "2, 3, {0,0,1,2,5}, 0, O, 1, 1, 3",
        "Z, 3, {0,0,1,2,5}, 0, 0, 1, 1, 3",
        "2 3 4 0 0 1 2 5 0 0 1 1 3",
        "Input: 2 3 5 0 0 1 2 5 0 0 1 1",
        "N=2 M=3 p=[0,0,1,2,5] r1=0 c1=0 r2=1 c2=1",
    ] {
        for before in
            ["", "Some tests\n", &format!("{CALL}\n"), &format!("{CALL}\nExpected: Possible\n")]
        {
            let text = format!("{before}{slip}\nExpected: Possible\n{CALL}");
            assert!(parse(&text, Limits::Contest).is_err(), "{text}");
        }
    }
}

#[test]
fn errors_give_the_place_the_value_and_the_range() {
    for (text, message) in [
        (
            "2001, 3, {0,0,1,2,5}, 0,0,1,1,3",
            "line 1, column 1: N is 2001, but must be from 1 to 2000 (--large allows 20000)",
        ),
        (
            "2, 3,\n{1,0,0,2,5}, 0,0,1,1,3",
            "line 2, column 6: the bottom of patch 1 is 0, but must be from 1 to 1",
        ),
        ("2, 3, {0,0,1,2,5}, 0,0,1,1,4", "line 1, column 28: E is 4, but must be from 1 to 3"),
        (
            "2, 3, {}, 0,0,1,1,3",
            "line 1, column 11: the count of patches is 0, but must be from 1 to 10",
        ),
        ("2, 3, {0,0,1,2,5}, 0,0,1,1\n1)\n2", "line 2, column 1: E is missing"),
        ("2, 3, {0,0,1,2,5", "line 1, column 7: the bracket that opens p is never closed"),
        (
            "2, 3, {0,0,1,2,5}, 0,0,1,1,1.5",
            "line 1, column 28: E is `1.5`, but must be a whole number up to 2147483647",
        ),
        (
            "2, 3, {0,0,1,2,2.15E+09}, 0,0,1,1,3",
            "line 1, column 16: expected a number of p as a whole number in full, but found `2.15E+09`",
        ),
        (
            "2, 3, {0,0,1,2,5}, 0,0,1,1,3 Returns: maybe",
            "line 1, column 39: expected Possible or Impossible, but found `maybe`",
        ),
    ] {
        assert_eq!(error(text), message);
    }
    assert!(error("# nothing\n").contains("there is no case"));
}

#[test]
fn large_limits_are_limits_too() {
    let text = |side: usize, patches: usize| {
        format!("{side}, 1, {{{}}}, 0,0,0,0,1", "0,0,0,0,0,".repeat(patches))
    };
    assert!(parse(&text(20_000, 100), Limits::Large).is_ok());
    assert!(parse(&text(20_001, 1), Limits::Large).is_err());
    assert!(parse(&text(1, 101), Limits::Large).is_err());
    assert!(error(&text(1, 11)).ends_with("from 1 to 10 (--large allows 100)"));
}
