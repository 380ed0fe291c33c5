//! Text and files, with nothing of any puzzle.

mod decode;
mod error;
mod file;
pub(crate) mod json;
mod ledger;
mod number;
mod screen;
pub(crate) mod table;
mod xml;

pub(crate) use self::screen::screenful;
pub(crate) use decode::{read, read_bytes};
pub use error::ParseError;
pub(crate) use error::quoted;
pub(crate) use file::{check_creatable, folder_of, write_folder, write_whole, write_whole_with};
pub(crate) use ledger::{Ledger, Remark, offset_in};
pub(crate) use number::{canonical_number, is_number, numbers_in};
pub(crate) use xml::xml;
