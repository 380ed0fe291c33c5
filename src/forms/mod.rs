//! The parts of parsing that the puzzles share: the formats in which people write cases, such as tables and
//! JSON.
//!
//! Read `ledger` first, which collects a parser's errors and remarks. `margins` strips comments and line
//! numbers from a text, `table` and `json` split what is left into values, and `number` normalises the spelling
//! of numbers.

pub(crate) mod json;
mod ledger;
mod margins;
mod number;
pub(crate) mod table;

pub(crate) use self::ledger::{Ledger, offset_in};
pub(crate) use self::margins::{Content, without_margins};
pub(crate) use self::number::{canonical_number, is_number, numbers_in};
