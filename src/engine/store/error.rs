//! The errors that can keep a run from starting.

use std::error::Error;
use std::path::PathBuf;
use std::{fmt, io};

use crate::engine::Fault;
use crate::text::ParseError;

/// Why a run could not begin: a folder of cases could not be read or written, or a setting is wrong.
#[derive(Debug)]
#[non_exhaustive]
pub enum StoreError {
    /// A file or folder could not be read.
    Read(PathBuf, io::Error),
    /// A file is not a case.
    Parse(PathBuf, ParseError),
    /// The puzzle's parser panicked or hung on a file.
    Parser(PathBuf, Fault),
    /// Findings could not be saved in a folder.
    Write(PathBuf, io::Error),
    /// An environment variable, and what is wrong with its value.
    Variable(&'static str, String),
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(path, _) | Self::Parser(path, _) => {
                write!(f, "cannot read {}", path.display())
            }
            Self::Parse(path, _) => write!(f, "{}", path.display()),
            Self::Write(path, _) => write!(f, "cannot save in {}", path.display()),
            Self::Variable(name, why) => write!(f, "{name}: {why}"),
        }
    }
}

impl Error for StoreError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            Self::Read(_, cause) | Self::Write(_, cause) => Some(cause),
            Self::Parse(_, cause) => Some(cause),
            Self::Parser(_, cause) => Some(cause),
            Self::Variable(..) => None,
        }
    }
}

/// Why a file's bytes could not be read as cases: they are not text, or the text does not parse.
#[derive(Debug)]
pub(crate) enum Unreadable {
    NotText(io::Error),
    NotACase(ParseError),
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        Self::NotText(error)
    }
}

impl From<ParseError> for Unreadable {
    fn from(error: ParseError) -> Self {
        Self::NotACase(error)
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotText(error) => error.fmt(f),
            Self::NotACase(error) => error.fmt(f),
        }
    }
}

impl Error for Unreadable {}
