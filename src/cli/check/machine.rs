//! What the machine gives a check: room for workers, and processor time.

use anyhow::{Result, ensure};

use crate::engine::{Clock, cores};

const MIB: u64 = 1 << 20;
/// A worker may hold a full-size board, and runs up to three threads, for each of which the C library
/// reserves 64 MiB.
const PER_WORKER: u64 = 512 * MIB;

/// One for each core, or as many as `ulimit -v` has room for. An allocation that is refused would end
/// the process.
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

/// The processor time of the whole process, for each of its workers. On an idle machine it keeps pace with
/// the wall clock, and on a busy one it counts only the work that was done.
#[cfg(target_os = "linux")]
pub(super) fn processor_clock(workers: usize) -> Clock {
    use rustix::time::{ClockId, clock_gettime};
    std::sync::Arc::new(move || {
        let spent = std::time::Duration::try_from(clock_gettime(ClockId::ProcessCPUTime));
        spent.unwrap_or_default() / workers as u32
    })
}

#[cfg(not(target_os = "linux"))]
pub(super) fn processor_clock(_workers: usize) -> Clock {
    crate::engine::wall_clock()
}
