//! Builds the regressions into the program, and links the C++ runtime into it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    link_cxx_statically();
    list_regressions()
}

/// Writes an array of each file's name and bytes, so that an installed `check` can replay them.
fn list_regressions() -> io::Result<()> {
    println!("cargo::rerun-if-changed=tests/regressions");
    let mut entries = Vec::new();
    for file in fs::read_dir("tests/regressions")? {
        let path = file?.path();
        if path.is_file() && path.extension().is_some_and(|extension| extension == "txt") {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            entries.push(format!("({name:?}, &{:?})", fs::read(&path)?));
        }
    }
    entries.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(out.join("regressions.rs"), format!("[{}]", entries.join(", ")))
}

/// Only the SAT solver needs the runtime, but loading it as a shared library takes a millisecond at
/// every start, which is longer than most cases take to solve. A fixed address saves a fifth of the rest.
fn link_cxx_statically() {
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
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
