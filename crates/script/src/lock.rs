//! Locking that survives a halt.

use std::sync::Mutex;

/// Locks `mutex`, even if a halt has unwound through it. Nothing is left half changed under a lock.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}
