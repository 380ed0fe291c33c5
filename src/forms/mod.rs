//! The forms in which people write cases, with nothing of any puzzle: tables, JSON and numbers.

pub(crate) mod json;
mod ledger;
mod margins;
mod number;
pub(crate) mod table;

pub(crate) use self::ledger::{Ledger, offset_in};
pub(crate) use self::margins::{Content, without_margins};
pub(crate) use self::number::{canonical_number, is_number, numbers_in};
