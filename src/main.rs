//! The `gridproof` command.

#[cfg(static_cxx)]
#[link(name = "stdc++", kind = "static", modifiers = "-bundle")]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
#[expect(clippy::duplicated_attributes, reason = "each library needs its own")]
#[expect(unsafe_code, reason = "the block declares nothing; `build.rs` says why it is here")]
unsafe extern "C" {}

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: gridproof::cli::HugePages = gridproof::cli::HugePages;

fn main() -> std::process::ExitCode {
    gridproof::cli::main()
}
