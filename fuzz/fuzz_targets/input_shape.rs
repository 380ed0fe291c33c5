//! No text makes the reader of an input's shape panic or hang, and no edit makes an input longer.
#![no_main]

gridproof_fuzz::target!();
