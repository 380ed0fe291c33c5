//! Any bytes as a case for the parsers: none may panic, and each case that they give must read back
//! from its own text.

use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;

use arbitrary::{Arbitrary, Unstructured};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};

use crate::energy::Energy;
use crate::engine::store::Unreadable;
use crate::engine::{
    Agreement, Attempt, Draws, Failure, Fault, Part, Pass, Record, Test, Verdict, listed, watched,
};
use crate::grid::cuts;
use crate::klingon::{Klingon, Letters};
use crate::puzzle::Sample;
use crate::puzzle::fuzz::{check_file, check_generated};
use crate::puzzle::saved::{self, Content};
use crate::shape;
use crate::text::{self, ParseError, Remarked};

/// What stands for a puzzle's name in reports and files.
pub(crate) const NAME: &str = "parser";
/// With the bytes outside ASCII, all that an editor might change or a reader mistake.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'"');

type Check = fn(&[u8]) -> Result<(), String>;

const CHECKS: [(&str, Check); 7] = [
    ("energy", check_file::<Energy>),
    ("klingon", check_file::<Klingon>),
    ("letters", check_file::<Letters>),
    ("energy-generated", check_generated::<Energy>),
    ("klingon-generated", check_generated::<Klingon>),
    ("letters-generated", check_generated::<Letters>),
    ("shape", shape::check),
];

/// The test that every parser is put to.
pub(crate) struct Parsers;

/// The contents of a file. They display in quotes, percent-encoded.
#[derive(Clone)]
pub struct Bytes(pub Vec<u8>);

impl<'a> Arbitrary<'a> for Bytes {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self(bytes.bytes(bytes.len())?.to_vec()))
    }
}

/// The case in a saved file.
pub(crate) fn read(file: &[u8]) -> Result<Content<Bytes>, Unreadable> {
    let unquote = |text: &str| {
        let inside = text.trim().strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let inside = inside.ok_or_else(|| ParseError::at(text, 0, "write the bytes in quotes"))?;
        Ok(Remarked::plain(Sample::alone_in_file(Bytes(percent_decode_str(inside).collect()))))
    };
    Ok(Content::Cases(saved::parse(&text::read(file)?, unquote, str::to_owned)?))
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", percent_encode(&self.0, ESCAPED))
    }
}

/// As the file that they are, line by line.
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
            let parser = Part::Solver(name);
            watched(parser, || check(&file.case.0))?.map_err(|why| Fault::wrong(parser, why))
        });
        Ok(checked.map(|()| Pass::Agreed(Agreement::on("file"))).into())
    }

    fn record(&self, file: &Sample<Bytes>, fault: &Fault) -> Record {
        Record::new(NAME, saved::write(file, fault), file.case.0.len())
    }

    fn candidates(self: &Arc<Self>, failure: &Failure<Self>) -> Option<Draws<Self>> {
        let bytes = failure.case.case.0.clone();
        let cuts = cuts(bytes.len()).chain((0..bytes.len().min(200)).map(|at| at..at + 1));
        let shorter = cuts.map(move |cut| Bytes([&bytes[..cut.start], &bytes[cut.end..]].concat()));
        Some(listed(shorter.map(|bytes| Sample::new("shrunk", bytes))))
    }
}
