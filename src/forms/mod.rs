//! The parts of parsing that the puzzles share: the formats in which people write cases, such as tables and
//! JSON.
//!
//! Read `diagnostics` first, which collects a parser's errors and remarks. `margins` strips comments and line
//! numbers from a text, `table` and `json` split what is left into values, and `number` normalises the spelling
//! of numbers.

mod diagnostics;
pub(crate) mod json;
mod margins;
mod number;
pub(crate) mod table;

pub(crate) use self::diagnostics::{Diagnostics, offset_in};
pub(crate) use self::margins::{StrippedText, without_margins};
pub(crate) use self::number::{canonical_number, is_number, numbers_in};
