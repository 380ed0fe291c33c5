//! Text and files, with nothing of any puzzle.

mod decode;
mod error;
mod file;
mod lines;
mod screen;
mod xml;

pub(crate) use self::decode::{read, read_bytes};
pub use self::error::ParseError;
pub(crate) use self::error::{Remark, quoted};
pub(crate) use self::file::{
    check_creatable, folder_of, write_folder, write_folder_with, write_whole,
};
pub(crate) use self::lines::bounded_lines;
pub(crate) use self::screen::screenful;
pub(crate) use self::xml::xml;
