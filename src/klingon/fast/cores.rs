//! Starts each helper thread on a core of its own.
//!
//! In a virtual machine Linux often starts a thread on its parent's core, though another is idle, and
//! moves it only some 8 ms later. Many a search is over by then.

#[cfg(target_os = "linux")]
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// The core that a thread was on.
#[derive(Clone, Copy)]
pub(super) struct Core(#[cfg(target_os = "linux")] usize);

#[cfg(target_os = "linux")]
impl Core {
    pub fn current() -> Self {
        Self(sched_getcpu())
    }

    /// If the calling thread is on this core, it moves to another. It is then as free to move as before.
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
