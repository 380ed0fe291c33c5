//! How many workers fit in the address space. An allocation that is refused would end the process.

use anyhow::{Result, ensure};

use crate::bench::runner::cores;

const MIB: u64 = 1 << 20;
/// A worker may hold a full-size board, and runs up to three threads, for each of which the C library
/// reserves 64 MiB.
const PER_WORKER: u64 = 512 * MIB;

/// One for each core, or as many as `ulimit -v` has room for.
pub(super) fn workers() -> Result<usize> {
    let Some(limit) = address_space() else { return Ok(cores()) };
    ensure!(
        limit >= PER_WORKER,
        "check needs {} MiB of address space, but `ulimit -v` allows {}",
        PER_WORKER / MIB,
        limit / MIB
    );
    Ok(cores().min((limit / PER_WORKER) as usize))
}

#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}
