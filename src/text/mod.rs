//! Text and files, with nothing of any puzzle.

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

/// The words of an input or an output, however they are spaced.
pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}
