//! Starts each helper thread on a core of its own.
//!
//! In a virtual machine Linux often starts a thread on its parent's core, though another is idle, and
//! moves it only some 8 ms later. Many a search is over by then.

#[cfg(target_os = "linux")]
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// The processor core on which a thread was running when it called `Core::current`.
#[derive(Clone, Copy)]
pub(super) struct Core(#[cfg(target_os = "linux")] usize);

#[cfg(target_os = "linux")]
impl Core {
    pub fn current() -> Self {
        Self(sched_getcpu())
    }

    /// Moves the calling thread to another core if it is running on this one. The thread's affinity mask is then
    /// restored, so the system remains free to move it.
    pub fn leave(self) {
        if let Ok(allowed) = sched_getaffinity(None)
            && self.0 == sched_getcpu()
            && self.0 < CpuSet::MAX_CPU
        {
            let mut others = allowed;
            others.unset(self.0);
            // With no other core this fails, and the thread stays.
            _ = sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Core {
    pub fn current() -> Self {
        Self()
    }

    pub fn leave(self) {}
}
