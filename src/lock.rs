//! Locks that outlive a panic, since the bench expects panics and goes on after them.

use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use crate::turns::Turns;

/// A thread that takes [`Turns`] lets the others go first, and never waits for one that is paused.
pub(crate) fn lock<T: ?Sized>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    let Some(turns) = Turns::of_this_thread() else {
        return shared.lock().unwrap_or_else(PoisonError::into_inner);
    };
    turns.offer();
    loop {
        match shared.try_lock() {
            Ok(guard) => return guard,
            Err(TryLockError::Poisoned(poisoned)) => return poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => turns.pass(),
        }
    }
}
