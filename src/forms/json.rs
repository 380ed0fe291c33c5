//! JSON, parsed one level at a time. Each value stays a slice of the input, so it keeps its position for error
//! messages and its exact spelling.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::table::Field;

/// The deepest nesting of objects and lists that a case may be wrapped in.
pub(crate) const DEEPEST: usize = 8;

/// One level of a JSON value. Its items, or the values of its keys, are still unparsed slices of the input.
pub(crate) enum Json<'a> {
    List(Vec<&'a str>),
    /// An object's keys and values, in the order of the text. A repeated key is kept each time that it occurs.
    Object(Vec<(String, &'a str)>),
    Scalar,
}

/// Splits `text` into its top-level JSON values. Returns `None` unless it is all valid JSON, and each of those
/// values is a list or an object.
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
    /// Parses the outermost level of `value`, which is one of the [`documents`] or a value nested in one.
    pub fn open(value: &'a str) -> Self {
        let mut reader = serde_json::Deserializer::from_str(value);
        if let Ok(entries) = reader.deserialize_map(ObjectEntries) {
            Self::Object(entries)
        } else if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(value) {
            Self::List(items.into_iter().map(RawValue::get).collect())
        } else {
            Self::Scalar
        }
    }
}

/// Converts the JSON `value` to a table cell. A string loses its quotes and escapes, and any other value stays
/// as it is written.
pub(crate) fn field(value: &str) -> Field<'_> {
    Field { value: serde_json::from_str(value).unwrap_or(value.into()), place: value }
}

/// A serde visitor that collects an object's keys and unparsed values, in order and with any repeats.
struct ObjectEntries;

impl<'a> Visitor<'a> for ObjectEntries {
    type Value = Vec<(String, &'a str)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let entries = std::iter::from_fn(|| map.next_entry::<String, &RawValue>().transpose());
        entries.map(|entry| entry.map(|(key, value)| (key, value.get()))).collect()
    }
}
