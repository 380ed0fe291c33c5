//! Locking that ignores mutex poisoning, since the bench expects panics and goes on after them.

use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use crate::turns::Turns;

/// Locks `shared`, even if a panic has poisoned it.
///
/// A thread that is scheduled by [`Turns`] may first let another thread run. If another thread holds the mutex, the
/// caller passes its turn on instead of blocking, since the holder is paused and could never release the mutex.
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
