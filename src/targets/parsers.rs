//! Any bytes as a case for the parsers: none may panic, and each case that they give must read back
//! from its own text.

use std::fmt;
use std::sync::Arc;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};

use crate::bench::fault::{Fault, watched};
use crate::bench::fuzz::{check_file, check_generated};
use crate::bench::runner::{
    Agreement, AnyCase, Attempt, Draws, Failure, Pass, Record, TestCase, listed,
};
use crate::bench::store::format;
use crate::energy::Energy;
use crate::grid::cuts;
use crate::klingon::{Klingon, Letters};
use crate::puzzle::Sample;
use crate::text::ParseError;

/// What stands for a puzzle's name in reports and files.
pub(crate) const NAME: &str = "parser";
/// With the bytes outside ASCII, all that an editor might change or a reader mistake.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'"');

type Check = fn(&[u8]) -> Result<(), String>;

const CHECKS: [(&str, Check); 6] = [
    ("energy", check_file::<Energy>),
    ("klingon", check_file::<Klingon>),
    ("letters", check_file::<Letters>),
    ("energy-generated", check_generated::<Energy>),
    ("klingon-generated", check_generated::<Klingon>),
    ("letters-generated", check_generated::<Letters>),
];

/// They display in quotes, percent-encoded.
pub(super) struct Bytes(pub Vec<u8>);

pub(super) fn case(bytes: Vec<u8>) -> AnyCase {
    Arc::new(Bytes(bytes))
}

/// The case in a saved file.
pub(crate) fn parse(text: &str) -> Result<Vec<Sample<AnyCase>>, ParseError> {
    let unquote = |text: &str| {
        let inside = text.trim().strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let inside = inside.ok_or_else(|| ParseError::at(text, 0, "write the bytes in quotes"))?;
        Ok(vec![Sample::new("file", case(percent_decode_str(inside).collect()))])
    };
    format::parse(text, unquote, str::to_owned)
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

impl TestCase for Bytes {
    fn test(&self, _: Attempt<'_>) -> Result<Pass, Failure> {
        for (name, check) in CHECKS {
            watched(name, || check(&self.0))?.map_err(|why| Fault::wrong(name, why))?;
        }
        Ok(Pass::Agreed(Agreement::on("file")))
    }

    fn record(&self, fault: &Fault) -> Record {
        let text = format::write(&Sample::new("file", self), fault);
        Record { bytes: text.into(), size: self.0.len(), unsaveable: None }
    }

    fn candidates(&self, _: &Failure) -> Option<Draws> {
        let bytes = self.0.clone();
        let cuts = cuts(bytes.len()).chain((0..bytes.len().min(200)).map(|at| at..at + 1));
        Some(listed(cuts.map(move |cut| case([&bytes[..cut.start], &bytes[cut.end..]].concat()))))
    }
}
