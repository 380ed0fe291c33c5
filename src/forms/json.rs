//! JSON, opened one level at a time, so that each value keeps its place and its spelling.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::table::Field;

/// How many objects and lists a case may be wrapped in.
pub(crate) const DEEPEST: usize = 8;

/// A value whose parts are still text.
pub(crate) enum Json<'a> {
    List(Vec<&'a str>),
    /// In the text's order, and with any key that is repeated.
    Object(Vec<(String, &'a str)>),
    Scalar,
}

/// The lists and objects in a text, if it is JSON and has nothing else.
pub(crate) fn documents(text: &str) -> Option<Vec<&str>> {
    let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let document = |value: serde_json::Result<_>| {
        value.ok().map(RawValue::get).filter(|value| is_nested(value))
    };
    values.map(document).collect()
}

/// Whether a value is a list or an object.
pub(crate) fn is_nested(value: &str) -> bool {
    value.starts_with(['[', '{'])
}

impl<'a> Json<'a> {
    /// Opens one of the [`documents`], or a part of one.
    pub fn open(value: &'a str) -> Self {
        let mut reader = serde_json::Deserializer::from_str(value);
        if let Ok(entries) = reader.deserialize_map(Entries) {
            Self::Object(entries)
        } else if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(value) {
            Self::List(items.into_iter().map(RawValue::get).collect())
        } else {
            Self::Scalar
        }
    }
}

/// A string's content, or any other value as it is written.
pub(crate) fn field(value: &str) -> Field<'_> {
    Field { value: serde_json::from_str(value).unwrap_or(value.into()), place: value }
}

struct Entries;

impl<'a> Visitor<'a> for Entries {
    type Value = Vec<(String, &'a str)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let entries = std::iter::from_fn(|| map.next_entry::<String, &RawValue>().transpose());
        entries.map(|entry| entry.map(|(key, value)| (key, value.get()))).collect()
    }
}
