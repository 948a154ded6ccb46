use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// How far long work has come, and a way to stop it. The work and whoever watches it share this by reference.
#[derive(Debug, Default)]
pub struct Progress {
    total: AtomicUsize,
    done: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    /// No work announced, and not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Announces more steps to do.
    pub fn add_work(&self, steps: usize) {
        self.total.fetch_add(steps, Relaxed);
    }

    /// Reports steps done.
    pub fn advance(&self, steps: usize) {
        self.done.fetch_add(steps, Relaxed);
    }

    /// The share of the announced steps that is done, in `0..=1`.
    pub fn fraction(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    /// Asks the work to stop soon.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether the work has been asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}
