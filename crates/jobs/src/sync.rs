//! The primitives that the crate synchronises with: the real ones, or loom's in this crate's unit tests, which explore
//! their interleavings. Tests on real threads are in `tests/`.

#[cfg(test)]
pub(crate) use {
    crate::model_checks::{Deque as Injector, Deque as Stealer, Deque as Worker},
    loom::sync::{Condvar, Mutex, MutexGuard, atomic},
    loom::{thread, thread_local},
};
#[cfg(not(test))]
pub(crate) use {
    crossbeam_deque::{Injector, Stealer, Worker},
    std::sync::{Condvar, Mutex, MutexGuard, atomic},
    std::{thread, thread_local},
};

use std::sync::PoisonError;

/// Locks a mutex. Poison is ignored, since the panic behind it reaches the caller by another way.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sleeps until a condition variable is notified.
pub(crate) fn sleep<'a, T>(condvar: &Condvar, guard: MutexGuard<'a, T>) -> MutexGuard<'a, T> {
    condvar.wait(guard).unwrap_or_else(PoisonError::into_inner)
}
