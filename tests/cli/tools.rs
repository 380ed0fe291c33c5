//! Compilers and other programs that tests need, and the solutions that they build.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::run::repository;

/// Whether a program is installed. If not, the test says that it was skipped, or fails in CI.
pub fn has(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&path).any(|folder| folder.join(program).is_file());
    if !found {
        assert!(std::env::var_os("GRIDPROOF_REQUIRE_TOOLS").is_none(), "{program} is missing");
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        // Not `eprintln!`, which the harness hides when a test passes.
        std::io::stderr()
            .write_all(format!("skipped: {test} needs {program}\n").as_bytes())
            .unwrap();
    }
    found
}

pub fn compile(source: &Path, program: &Path) {
    let mut compiler = Command::new("c++");
    assert!(
        compiler
            .args(["-O1", "-std=c++17", "-o"])
            .args([program, source])
            .status()
            .unwrap()
            .success()
    );
}

fn solution(name: &str) -> PathBuf {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    // Built aside and moved in, since another test process may be running the last build.
    let draft = program.with_extension(std::process::id().to_string());
    compile(&repository(&format!("tests/solutions/{name}.cpp")), &draft);
    std::fs::rename(draft, &program).unwrap();
    program
}

pub static LETTERS: LazyLock<PathBuf> = LazyLock::new(|| solution("letters"));
pub static ENERGY: LazyLock<PathBuf> = LazyLock::new(|| solution("energy"));
