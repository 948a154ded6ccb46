//! A clock for what fades. Each thing notes its time and is faded when it is read, so a tick touches none of them.

use std::f32::consts::LN_2;

use throng_math::scalar;
use throng_store::StateHasher;

use crate::AiError;
use crate::error::check_range;

#[derive(Clone, Copy, Debug)]
pub(crate) struct FadingClock {
    /// Seconds.
    now: f64,
    half_life: f32,
}

impl FadingClock {
    pub(crate) fn new(half_life: f32) -> Self {
        Self { now: 0.0, half_life }
    }

    pub(crate) fn now(&self) -> f64 {
        self.now
    }

    pub(crate) fn advance(&mut self, dt: f32) -> Result<(), AiError> {
        check_range("the time step", dt, 0.0..=1e9)?;
        self.now += f64::from(dt);
        Ok(())
    }

    /// The share that is left of what was whole at some time.
    pub(crate) fn left_since(&self, time: f64) -> f32 {
        scalar::exp(-LN_2 * (self.now - time) as f32 / self.half_life)
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write(&[self.now, f64::from(self.half_life)]);
    }
}
