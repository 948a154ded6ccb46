//! Turns the uneven time between frames into whole ticks.

use std::time::Duration;

/// The most time that one frame makes up for. The rest is dropped, and the show runs slow.
const MOST_CATCH_UP: Duration = Duration::from_millis(250);

/// The most time that one frame spends on ticks. Were a slow tick caught up with, each frame would owe more than the
/// last, and the window would stop answering.
const TICK_BUDGET: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub(super) struct Pacer {
    tick_length: Duration,
    /// Time that has passed and that no tick has covered yet: less than one tick.
    owed: Duration,
}

impl Pacer {
    pub(super) fn new(tick_length: Duration) -> Self {
        Self { tick_length: tick_length.max(Duration::from_nanos(1)), owed: Duration::ZERO }
    }

    /// Starts afresh if ticks now have another length.
    pub(super) fn retime(&mut self, tick_length: Duration) {
        if Self::new(tick_length).tick_length != self.tick_length {
            *self = Self::new(tick_length);
        }
    }

    /// Calls `tick` as often as `elapsed` calls for. It returns the time that it took.
    pub(super) fn advance<E>(
        &mut self,
        elapsed: Duration,
        mut tick: impl FnMut() -> Result<Duration, E>,
    ) -> Result<(), E> {
        self.owed += elapsed.min(MOST_CATCH_UP);
        let mut spent = Duration::ZERO;
        while self.owed >= self.tick_length {
            self.owed -= self.tick_length;
            if spent < TICK_BUDGET {
                spent += tick()?;
            }
        }
        Ok(())
    }

    /// How far the present lies between one tick and the next, in `0..=1`.
    pub(super) fn progress(&self) -> f32 {
        self.owed.div_duration_f32(self.tick_length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many ticks run in a frame, if each one costs `cost_ms`.
    fn ticks(pacer: &mut Pacer, frame_ms: u64, cost_ms: u64) -> u64 {
        let mut count = 0;
        let tick = || {
            count += 1;
            Ok::<_, ()>(Duration::from_millis(cost_ms))
        };
        pacer.advance(Duration::from_millis(frame_ms), tick).unwrap();
        count
    }

    #[test]
    fn ticks_and_progress_add_up_to_the_time_that_passed() {
        let mut pacer = Pacer::new(Duration::from_millis(10));
        let (mut passed, mut count) = (0, 0);
        for frame_ms in [3, 3, 3, 1, 0, 17, 95, 4, 250, 7] {
            passed += frame_ms;
            count += ticks(&mut pacer, frame_ms, 1);
            assert!(((count as f32 + pacer.progress()) * 10.0 - passed as f32).abs() < 1e-3);
            assert!(pacer.progress() < 1.0);
        }
    }

    #[test]
    fn a_frame_of_a_second_leaves_no_debt() {
        let mut pacer = Pacer::new(Duration::from_millis(10));
        assert_eq!(ticks(&mut pacer, 1000, 0), 25);
        assert_eq!(ticks(&mut pacer, 10, 0), 1);
    }

    #[test]
    fn ticks_slower_than_real_time_do_not_pile_up() {
        let mut pacer = Pacer::new(Duration::from_millis(10));
        let mut frame_ms = 10;
        for _ in 0..20 {
            frame_ms = ticks(&mut pacer, frame_ms, 30) * 30;
            assert!((30..=60).contains(&frame_ms), "{frame_ms}");
        }
    }

    #[test]
    fn a_tick_longer_than_the_catch_up_still_comes() {
        let mut pacer = Pacer::new(Duration::from_secs(1));
        assert_eq!((0..20).map(|_| ticks(&mut pacer, 100, 0)).sum::<u64>(), 2);
    }
}
