//! Boards up to full size, where certificates judge the engines.
#![no_main]

gridproof_fuzz::target!();
