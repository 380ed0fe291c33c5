//! Tells `gridproof-core` where to find the modules that it shares with the `gridproof` crate.
//!
//! In this folder they are symbolic links, which `cargo package` replaces by their files. A checkout on Windows
//! may have small text files in place of links. This script then sets `cfg(no_links)`, under which `lib.rs`
//! takes the modules from the parent folder.

use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(no_links)");
    if !Path::new("engine").is_dir() {
        println!("cargo::rustc-cfg=no_links");
    }
}
