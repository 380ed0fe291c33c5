//! Tests the parsers on arbitrary bytes. No parser may panic, and each case that one returns must parse to the
//! same case again after it is printed.

use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;

use arbitrary::{Arbitrary, Unstructured};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};

use crate::energy::Energy;
use crate::engine::store::Unreadable;
use crate::engine::{
    Agreement, Attempt, BlamedPart, CaseFile, Draws, Failure, Fault, PassKind, Test, Verdict,
    listed, watched,
};
use crate::grid::cuts;
use crate::klingon::{Klingon, Letters};
use crate::puzzle::Sample;
use crate::puzzle::fuzz::{check_file, check_generated};
use crate::puzzle::saved::{self, SavedContent};
use crate::shape;
use crate::text::{self, ParseError, Remarked};

/// The name that this test has in reports and in the names of saved files, where a puzzle would have its own.
pub(crate) const NAME: &str = "parser";
/// The ASCII bytes that are percent-encoded in a saved case: control codes, `%` and `"`. Bytes outside ASCII
/// always are. Together these cover all that an editor might change or a reader misread.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'"');

type ParserCheck = fn(&[u8]) -> Result<(), String>;

const CHECKS: [(&str, ParserCheck); 7] = [
    ("energy", check_file::<Energy>),
    ("klingon", check_file::<Klingon>),
    ("letters", check_file::<Letters>),
    ("energy-generated", check_generated::<Energy>),
    ("klingon-generated", check_generated::<Klingon>),
    ("letters-generated", check_generated::<Letters>),
    ("shape", shape::check),
];

/// The `Test` that gives a file's bytes to every check in `CHECKS`. It fails if one panics or returns an error.
pub(crate) struct Parsers;

/// The raw contents of a file, as input for the parsers. `Display` prints them percent-encoded, in double
/// quotes.
#[derive(Clone)]
pub struct Bytes(pub Vec<u8>);

impl<'a> Arbitrary<'a> for Bytes {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self(bytes.bytes(bytes.len())?.to_vec()))
    }
}

/// Parses a saved `parser` finding, whose case is a percent-encoded string in double quotes.
pub(crate) fn read(file: &[u8]) -> Result<SavedContent<Bytes>, Unreadable> {
    let unquote = |text: &str| {
        let inside = text.trim().strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let inside = inside.ok_or_else(|| ParseError::at(text, 0, "write the bytes in quotes"))?;
        Ok(Remarked::plain(Sample::alone_in_file(Bytes(percent_decode_str(inside).collect()))))
    };
    Ok(SavedContent::Cases(saved::parse(&text::read(file)?, unquote, str::to_owned)?))
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", percent_encode(&self.0, ESCAPED))
    }
}

/// Prints the bytes line by line, as the file would look, with control codes and bytes outside ASCII
/// percent-encoded.
impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.0.split(|&byte| byte == b'\n');
        lines.try_for_each(|line| writeln!(f, "{}", percent_encode(line, CONTROLS)))
    }
}

impl Test for Parsers {
    type Case = Sample<Bytes>;
    type Evidence = ();
    type Error = Infallible;

    fn name(&self) -> &'static str {
        NAME
    }

    fn run(&self, file: &Sample<Bytes>, _: Attempt<'_>) -> Result<Verdict<()>, Infallible> {
        let checked = CHECKS.into_iter().try_for_each(|(name, check)| {
            let parser = BlamedPart::Solver(name);
            watched(parser, || check(&file.case.0))?.map_err(|why| Fault::wrong(parser, why))
        });
        Ok(checked.map(|()| PassKind::Agreed(Agreement::on("file"))).into())
    }

    fn record(&self, file: &Sample<Bytes>, fault: &Fault) -> CaseFile {
        CaseFile::new(NAME, saved::write(file, fault), file.case.0.len())
    }

    fn candidates(self: &Arc<Self>, failure: &Failure<Self>) -> Option<Draws<Self>> {
        let bytes = failure.case.case.0.clone();
        let cuts = cuts(bytes.len()).chain((0..bytes.len().min(200)).map(|at| at..at + 1));
        let shorter = cuts.map(move |cut| Bytes([&bytes[..cut.start], &bytes[cut.end..]].concat()));
        Some(listed(shorter.map(|bytes| Sample::new("shrunk", bytes))))
    }
}
