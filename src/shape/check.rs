//! What the fuzz target `input_shape` asks of any bytes, besides that they cause no panic and no hang.

use std::sync::Arc;

use super::{Shape, draft};
use crate::text::words;

/// What stands between two samples in a fuzzer's bytes.
const SEPARATOR: u8 = b'|';
/// About so many edits are made, from all over their list.
const TRIED_EDITS: usize = 30;

/// No edit of the last sample may add a word to it.
pub fn check(bytes: &[u8]) -> Result<(), String> {
    let samples: Vec<&[u8]> = bytes.split(|&byte| byte == SEPARATOR).collect();
    let input = samples[samples.len() - 1];
    // A search that finds no grammar is the slowest, so it is made only once.
    if draft(&samples).is_none() {
        return Ok(());
    }
    for shape in
        [false, true].into_iter().filter_map(|has_validator| Shape::infer(&samples, has_validator))
    {
        let shape = Arc::new(shape);
        let step = 1 + shape.candidates(input, 0).count() / TRIED_EDITS;
        let mut edits =
            shape.candidates(input, 0).step_by(step).filter_map(|(_, edit)| edit.text());
        if let Some(longer) = edits.find(|text| words(text).count() > words(input).count()) {
            return Err(format!("an edit has added words: {}", longer.escape_ascii()));
        }
    }
    Ok(())
}
