//! Finds the modules that this crate shares with the whole one.
//!
//! They stand here as symbolic links, which `cargo package` replaces by their files. A checkout on Windows may
//! have small text files in place of links, and `lib.rs` then names the modules in the folder above.

use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(no_links)");
    if !Path::new("engine").is_dir() {
        println!("cargo::rustc-cfg=no_links");
    }
}
