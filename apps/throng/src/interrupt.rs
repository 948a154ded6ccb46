//! Ctrl-C, and the system's request to end.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::files;

/// What shells report of a process that Ctrl-C ended.
const STATUS: i32 = 130;

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static IS_PENDING: AtomicBool = AtomicBool::new(false);

/// From now on an interrupt ends the process at once, and leaves every output file as it was.
pub(crate) fn listen() {
    // If any of the signals is ignored, as under `nohup`, this fails and leaves them all as they are.
    let _ = ctrlc::try_set_handler(|| {
        if !IS_DEFERRED.load(Ordering::Relaxed) || IS_PENDING.swap(true, Ordering::Relaxed) {
            files::abandon(STATUS);
        }
    });
}

/// From now on the first interrupt only [waits to be noticed](is_pending), so that a game can write its recording.
pub(crate) fn defer() {
    IS_DEFERRED.store(true, Ordering::Relaxed);
}

pub(crate) fn is_pending() -> bool {
    IS_PENDING.load(Ordering::Relaxed)
}
