//! Writes a board and its certificate to a proof folder, and reads such a folder back to check it.

use std::io::{self, BufReader, Write};
use std::path::Path;

use super::case::{Answer, Case, Limits};
use super::certificate::{Certificate, Flaw};
use super::parse::{Entry, read};
use crate::proof::{self, CASE, Claim, Folder, Rejection, TABLE, WALK};
use crate::text::{bounded_lines, quoted};

pub(crate) const PUZZLE: &str = "energy";
/// The most bytes allowed per entry when a table's file is read: room for an energy of five digits and the white space
/// after it.
const ENTRY_BYTES: u64 = 8;

pub(crate) fn write(folder: &Path, case: &Case, certificate: &Certificate) -> io::Result<()> {
    let (answer, evidence) = match certificate {
        Certificate::Route(_) => (Answer::Possible, "route"),
        Certificate::Table(_) => (Answer::Impossible, "table"),
        Certificate::FreeTable(_) => (Answer::Impossible, "free-table"),
    };
    let claim = Claim {
        puzzle: PUZZLE.to_owned(),
        answer: answer.to_string(),
        evidence: evidence.to_owned(),
    };
    proof::write(folder, &claim, &|draft| {
        draft.text(CASE, &format!("{case}\n"))?;
        match certificate {
            Certificate::Route(route) => draft.cells(WALK, std::slice::from_ref(route)),
            Certificate::Table(table) | Certificate::FreeTable(table) => {
                draft.file(TABLE, &mut |out| {
                    table
                        .chunks(case.cols())
                        .try_for_each(|row| out.write_all(line(row).as_bytes()))
                })
            }
        }
    })
}

fn line(row: &[u16]) -> String {
    let mut line = String::new();
    for &energy in row {
        line += itoa::Buffer::new().format(energy);
        line.push(' ');
    }
    line.pop();
    line + "\n"
}

pub(crate) fn check(folder: &mut Folder<'_>, claim: &Claim) -> Result<String, Rejection> {
    let only_case = |entries: Vec<Entry>| match <[Entry; 1]>::try_from(entries) {
        Ok([Entry { case, expected: None }]) => Some(case),
        _ => None,
    };
    let case = folder.case(|text| Ok(read(text, Limits::Large)?.map(only_case)))?;
    let certificate = match claim.evidence.as_str() {
        "route" => Certificate::Route(folder.walk(case.cells())?),
        "table" => match read_table(folder, &case)? {
            table if table.len() < case.cells() => return Err(Rejection::cut(TABLE)),
            table => Certificate::Table(table),
        },
        "free-table" => Certificate::FreeTable(read_table(folder, &case)?),
        _ => return Err(Rejection::of_unknown_evidence(claim)),
    };
    let proven = certificate.check(&case).map_err(|flaw| match flaw {
        // A table of the wrong length is only found here, since only the checker knows how many cells are free.
        Flaw::Size => {
            Rejection::Unreadable(TABLE, "has not one energy for each free cell".to_owned())
        }
        flaw => Rejection::Refuted(flaw.to_string()),
    })?;
    if proven.to_string() != claim.answer {
        return Err(Rejection::Refuted(format!(
            "the proof is of {proven}, which is not the claim"
        )));
    }
    Ok(certificate.reason().to_owned())
}

fn read_table(folder: &mut Folder<'_>, case: &Case) -> Result<Vec<u16>, Rejection> {
    let unreadable = |error: io::Error| Rejection::unreadable(TABLE, error);
    let file = BufReader::new(folder.open(TABLE, ENTRY_BYTES * case.cells() as u64)?);
    let mut table = Vec::new();
    for line in bounded_lines(file, ENTRY_BYTES * case.cols() as u64) {
        table.try_reserve(case.cols()).map_err(|_| Rejection::out_of_memory(TABLE))?;
        for word in line.map_err(unreadable)?.split_ascii_whitespace() {
            let no_energy = |_| {
                Rejection::Unreadable(TABLE, format!("has {}, which is no energy", quoted(word)))
            };
            if table.len() == case.cells() {
                return Err(Rejection::Refuted("the table is larger than the board".to_owned()));
            }
            table.push(word.parse().map_err(no_energy)?);
        }
    }
    Ok(table)
}
