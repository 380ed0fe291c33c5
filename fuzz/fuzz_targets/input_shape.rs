//! No text makes the reader of an input's shape panic or hang, and no edit makes an input longer.
#![no_main]

use gridproof::targets::{Bytes, check_shape};
use gridproof_fuzz::plant_seeds;
use libfuzzer_sys::fuzz_target;

fuzz_target!(init: plant_seeds("input_shape"), |file: Bytes| {
    assert_eq!(check_shape(&file.0), Ok(()));
});
