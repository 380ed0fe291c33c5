//! Files as people write them.

use std::fs;

use crate::run::{pipe, repository};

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
        _ => panic!("{file} has no expected message"),
    }
}

#[test]
fn every_listed_file_gives_its_expected_result() {
    let table = fs::read_to_string(repository("tests/inputs/expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [puzzle, file, status, answers] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let input = fs::read(repository("tests/inputs").join(file)).unwrap();
        let ran = pipe(input, &format!("solve {puzzle}")).exits(status.parse().unwrap());
        if ran.status == 0 {
            let printed: Vec<_> = ran.out.lines().filter(|line| !line.contains(':')).collect();
            assert_eq!(printed.join(" "), answers, "{file}");
        } else {
            ran.says(message(file));
        }
    }
}
