//! The property that the fuzz target `input_shape` checks on arbitrary bytes, besides no panic and no hang.

use std::sync::Arc;

use super::{Shape, draft};
use crate::text::words;

/// The byte that separates two samples in the fuzzer's input.
const SEPARATOR: u8 = b'|';
/// Roughly the most edits that are applied for one shape. They are taken at even steps through the list of all edits.
const TRIED_EDITS: usize = 30;

/// Splits `bytes` into samples, drafts a generator for them, and edits the last sample, both with and without a
/// validator. Fails if an edit gives an input with more words than that sample.
pub fn check(bytes: &[u8]) -> Result<(), String> {
    let samples: Vec<&[u8]> = bytes.split(|&byte| byte == SEPARATOR).collect();
    let input = samples[samples.len() - 1];
    // A search that finds no grammar is the slowest kind. Return early, so that `Shape::infer` does not repeat it.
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
