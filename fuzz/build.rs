//! Takes libFuzzer's tracing of comparisons out of the targets that cannot use it.
//!
//! The fuzzer notes both sides of every comparison, in order to write them into later inputs. That
//! finds a parser's keywords, but a generator reads its bytes as remainders, and there it only takes
//! two thirds of the time. `cargo fuzz` can leave it out only by a flag, for all targets at once.

use std::path::PathBuf;
use std::{env, fs, io};

/// The functions that instrumented code calls at a comparison, after `__sanitizer_cov_trace_`.
const HOOKS: [&str; 8] =
    ["cmp1", "cmp2", "cmp4", "cmp8", "const_cmp1", "const_cmp2", "const_cmp4", "const_cmp8"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=fuzz_targets");
    // The linkers of other systems have no `--wrap`.
    if env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("linux") {
        return Ok(());
    }
    let hooks = HOOKS.map(|hook| format!("__sanitizer_cov_trace_{hook}"));
    // In C, since the fuzzer would instrument Rust.
    let source = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it")).join("idle_hooks.c");
    let idle = hooks.iter().map(|hook| format!("void __wrap_{hook}(void) {{}}\n"));
    fs::write(&source, idle.collect::<String>())?;
    cc::Build::new().file(source).compile("idle_hooks");

    for file in fs::read_dir("fuzz_targets")? {
        let file = file?.file_name();
        let target = file.to_str().and_then(|name| name.strip_suffix(".rs"));
        if let Some(target) = target.filter(|target| !target.ends_with("_parser")) {
            println!("cargo::rustc-link-arg-bin={target}=-Wl,--wrap={}", hooks.join(",--wrap="));
        }
    }
    Ok(())
}
