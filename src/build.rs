//! Writes an array of each regression's name and bytes, so that an installed `check` can replay them.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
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
