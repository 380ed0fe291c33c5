//! Links the C++ runtime into the program where a static copy of it exists.
//!
//! Only the SAT solver needs it, but loading it as a shared library takes a millisecond at every
//! start, which is longer than most cases take to solve.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-env-changed=CXX");
    println!("cargo::rustc-check-cfg=cfg(static_cxx)");
    // Here Rust links with lld, which takes a library wherever it stands on the command line.
    let is_lld =
        |name: &str| env::var(name).is_ok_and(|triple| triple == "x86_64-unknown-linux-gnu");
    let compiler = env::var_os("CXX").unwrap_or("c++".into());
    if let Ok(output) = Command::new(compiler).arg("-print-file-name=libstdc++.a").output()
        && Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_file()
        && is_lld("HOST")
        && is_lld("TARGET")
    {
        println!("cargo::rustc-cfg=static_cxx");
    }
}
