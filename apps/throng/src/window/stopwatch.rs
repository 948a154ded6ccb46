use std::time::{Duration, Instant};

/// The share of a new time in the mean, for times near zero. About twenty frames make up the figure on the panel.
const LEAST_SHARE: f32 = 0.05;

/// A time this long replaces the mean outright, so that the panel keeps up however few frames there are.
const MEMORY: Duration = Duration::from_millis(500);

/// The time that something takes each frame, smoothed so that it can be read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stopwatch {
    mean_seconds: Option<f32>,
}

impl Stopwatch {
    /// Does some work, and records how long it took.
    pub(crate) fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = now();
        let result = work();
        self.record(start.elapsed());
        result
    }

    pub(crate) fn record(&mut self, time: Duration) {
        let share = time.div_duration_f32(MEMORY).clamp(LEAST_SHARE, 1.0);
        let mean = self.mean_seconds.get_or_insert(time.as_secs_f32());
        *mean += (time.as_secs_f32() - *mean) * share;
    }

    pub(crate) fn seconds(self) -> f32 {
        self.mean_seconds.unwrap_or(0.0)
    }
}

#[expect(clippy::disallowed_methods, reason = "the clock paces the window and fills its panel; no tick reads it")]
pub(super) fn now() -> Instant {
    Instant::now()
}
