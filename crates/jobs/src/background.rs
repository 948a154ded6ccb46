use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use crate::Jobs;
use crate::sync::{Condvar, Mutex, lock, sleep};

impl Jobs {
    /// Starts a job that may outlast many frames. Only idle workers take it or a share of it, so no other loop waits
    /// for it, though they have fewer threads meanwhile. With no workers it runs now, before this returns.
    ///
    /// The job can run loops of its own, with a clone of this `Jobs`.
    pub fn spawn<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Background<T> {
        let slot =
            Arc::new(Slot { job: Mutex::new(Some(Box::new(job))), outcome: Mutex::new(None), done: Condvar::new() });
        let queued = Arc::clone(&slot);
        self.detach(Box::new(move || queued.run_unless_started()));
        Background(slot)
    }
}

/// The result of a background job, some day. If this is dropped the job still runs.
pub struct Background<T>(Arc<Slot<T>>);

struct Slot<T> {
    job: Mutex<Option<Box<dyn FnOnce() -> T + Send>>>,
    outcome: Mutex<Option<std::thread::Result<T>>>,
    done: Condvar,
}

impl<T> Background<T> {
    /// Whether [`wait`](Self::wait) would return at once. A simulation that must repeat exactly can't act on this.
    pub fn is_finished(&self) -> bool {
        lock(&self.0.outcome).is_some()
    }

    /// The job's result. If no worker has started it yet, the caller runs it.
    ///
    /// This blocks the thread, so call it outside the bodies of loops and graphs.
    ///
    /// # Panics
    /// If the job did.
    pub fn wait(self) -> T {
        self.0.run_unless_started();
        let mut slot = lock(&self.0.outcome);
        let outcome = loop {
            match slot.take() {
                Some(outcome) => break outcome,
                None => slot = sleep(&self.0.done, slot),
            }
        };
        drop(slot);
        outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

impl<T> Slot<T> {
    fn run_unless_started(&self) {
        let Some(job) = lock(&self.job).take() else { return };
        let outcome = panic::catch_unwind(AssertUnwindSafe(job));
        *lock(&self.outcome) = Some(outcome);
        self.done.notify_all();
    }
}

impl<T> fmt::Debug for Background<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Background").field("is_finished", &self.is_finished()).finish_non_exhaustive()
    }
}
