//! How many workers a check can run on this machine, and the clock that measures its processor time.

use anyhow::{Result, ensure};

use crate::engine::{Clock, cores};

const MIB: u64 = 1 << 20;
/// The bytes of address space that are allowed for each worker. A worker may hold a full-size board, and runs
/// up to three threads, for each of which the C library reserves 64 MiB.
const PER_WORKER: u64 = 512 * MIB;

/// Returns the count of workers: one for each core, or fewer if `ulimit -v` has no room for that many, since a
/// refused allocation would end the process. Fails if there is no room for even one.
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

/// Returns a clock that reads the process's CPU time divided by `workers`. On an idle machine it keeps pace
/// with the wall clock, and on a busy one it counts only the work that was done.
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
