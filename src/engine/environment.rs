//! Reads settings from environment variables. A variable that is empty or blank counts as not set, and gives
//! `None`.

use std::env;
use std::time::Duration;

use super::store::StoreError;
use crate::text::quoted;

pub(crate) fn whole_number(name: &'static str) -> Result<Option<u64>, StoreError> {
    read(name, "a whole number", |text| text.parse().ok())
}

pub(crate) fn seconds(name: &'static str) -> Result<Option<Duration>, StoreError> {
    read(name, "a number of seconds", |text| Duration::try_from_secs_f64(text.parse().ok()?).ok())
}

fn read<T>(
    name: &'static str,
    expected: &str,
    parse: fn(&str) -> Option<T>,
) -> Result<Option<T>, StoreError> {
    let value = env::var_os(name).unwrap_or_default();
    match value.to_string_lossy().trim() {
        "" => Ok(None),
        text => parse(text).map(Some).ok_or_else(|| {
            StoreError::Variable(name, format!("{} is not {expected}", quoted(text)))
        }),
    }
}
