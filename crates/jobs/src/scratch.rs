use std::fmt;

use crate::sync::{Mutex, lock};

/// Reusable working space for the bodies of a loop. It grows to one `T` for each body that runs at the same time.
///
/// Which `T` a body gets is a matter of chance, so no result may depend on what an earlier one left in it. For the same
/// reason a clone starts empty.
pub struct Scratch<T> {
    /// Each with the thread that had it last, whose cache it is in.
    free: Mutex<Vec<(usize, Box<T>)>>,
}

impl<T> Scratch<T> {
    /// Working space with nothing in it yet.
    pub fn new() -> Self {
        Self { free: Mutex::new(Vec::new()) }
    }

    /// Lends a `T` that nobody else is using, and makes one if there is none.
    pub fn with<R>(&self, body: impl FnOnce(&mut T) -> R) -> R
    where
        T: Default,
    {
        let (thread, mut free) = (this_thread(), lock(&self.free));
        let own = free.iter().rposition(|&(last, _)| last == thread).or(free.len().checked_sub(1));
        let found = own.map(|index| free.swap_remove(index).1);
        drop(free);
        let mut space = found.unwrap_or_default();
        let result = body(&mut space);
        lock(&self.free).push((thread, space));
        result
    }
}

/// A number that no other living thread has.
fn this_thread() -> usize {
    thread_local!(static PLACE: u8 = const { 0 });
    PLACE.with(|place| std::ptr::from_ref(place).addr())
}

impl<T> Default for Scratch<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl<T> fmt::Debug for Scratch<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Scratch").finish_non_exhaustive()
    }
}
