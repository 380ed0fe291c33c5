//! Helpers for text and files, which know nothing of any puzzle.
//!
//! The files are independent. For input, `decode` turns bytes into text, `lines` streams a large file, and
//! `error` has the parsers' errors and remarks. For output, `file` writes files whole or not at all, `screen`
//! shortens a long text, and `xml` escapes text.

mod decode;
mod error;
mod file;
mod lines;
mod screen;
mod xml;

pub(crate) use self::decode::{read, read_bytes};
pub use self::error::{ParseError, Remarked};
pub(crate) use self::error::{Remark, quoted};
pub(crate) use self::file::{
    check_creatable, folder_of, write_folder, write_folder_with, write_whole,
};
pub(crate) use self::lines::bounded_lines;
pub(crate) use self::screen::screenful;
pub(crate) use self::xml::xml;

/// Splits `text` into words at runs of ASCII whitespace. No word is empty.
pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}
