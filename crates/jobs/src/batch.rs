//! Lends a borrowed closure to other threads. This is all of the crate's unsafe code.

#![expect(unsafe_code, reason = "a ticket erases the lifetime of the closure that it runs")]

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};

use crate::sync::atomic::{AtomicUsize, Ordering};
use crate::sync::{Mutex, lock};

/// The work of a batch: it is given a task's index, and a function with which to start further tasks.
pub(crate) type Body<'a> = dyn Fn(usize, &dyn Fn(usize)) + Sync + 'a;

/// Tasks that share a body. It lives on the stack of the thread that waits for them.
pub(crate) struct Batch<'a> {
    body: &'a Body<'a>,
    /// Tickets issued and not yet redeemed.
    open: AtomicUsize,
    first_panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl<'a> Batch<'a> {
    /// Lends a batch to `drive`, which issues tickets and returns when it [is done](Self::is_done). Then raises the
    /// first panic of a task, if there was one.
    pub(crate) fn run(body: &'a Body<'a>, drive: impl FnOnce(&Self)) {
        let batch = Self { body, open: AtomicUsize::new(0), first_panic: Mutex::new(None) };
        let guard = OutlivesTickets(&batch);
        drive(&batch);
        drop(guard);
        let first_panic = lock(&batch.first_panic).take();
        if let Some(payload) = first_panic {
            panic::resume_unwind(payload);
        }
    }

    /// The right and duty to run one task.
    pub(crate) fn issue(&self, index: usize) -> Ticket {
        self.open.fetch_add(1, Ordering::Relaxed);
        Ticket { batch: std::ptr::from_ref(self).cast(), index }
    }

    /// Whether every ticket has been redeemed. If so, all that their tasks wrote can be seen.
    pub(crate) fn is_done(&self) -> bool {
        self.open.load(Ordering::Acquire) == 0
    }
}

/// Makes tickets sound whatever the driver does: the process ends before a batch with open tickets does.
struct OutlivesTickets<'a>(&'a Batch<'a>);

impl Drop for OutlivesTickets<'_> {
    fn drop(&mut self) {
        if !self.0.is_done() {
            std::process::abort();
        }
    }
}

/// One task of a batch.
pub(crate) struct Ticket {
    batch: *const Batch<'static>,
    index: usize,
}

// SAFETY: a ticket is a shared reference to a `Batch`, all of whose fields are `Sync`.
unsafe impl Send for Ticket {}

impl Ticket {
    /// Runs the task, handing the tickets of any that it starts to `enqueue`. Returns whether that finished the batch.
    pub(crate) fn redeem(self, enqueue: impl Fn(Ticket)) -> bool {
        // SAFETY: this ticket counts in `open` until the last line, and `OutlivesTickets` keeps the batch and what it
        // borrows alive until `open` is zero. Nothing touches the batch after that line.
        let batch = unsafe { &*self.batch };
        let start = |index| enqueue(batch.issue(index));
        if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(|| (batch.body)(self.index, &start))) {
            lock(&batch.first_panic).get_or_insert(payload);
        }
        batch.open.fetch_sub(1, Ordering::Release) == 1
    }
}
