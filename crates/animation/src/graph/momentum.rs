//! Carries a character's velocity over a transition, as inertialisation does its pose.

use throng_math::Vector4;

use crate::motion::Motion;

/// Velocities are the three parts of a translation and then a turn, each per second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Momentum {
    velocity: Vector4<f32>,
    /// How much faster it went as the transition began than the new state does. The first step that takes time tells.
    surplus: Option<Vector4<f32>>,
    /// In seconds.
    elapsed: f32,
    duration: f32,
}

impl Momentum {
    /// Lets the present velocity give way to the next step's over some seconds.
    pub(super) fn transition(&mut self, seconds: f32) {
        *self = Self { velocity: self.velocity, surplus: None, elapsed: 0.0, duration: seconds };
    }

    /// A step with what is left of the old velocity added. That fades linearly.
    pub(super) fn carry(&mut self, motion: Motion, dt: f32) -> Motion {
        let mut step = motion.translation.push(motion.turn);
        if !dt.is_normal() {
            return motion;
        }
        if self.elapsed < self.duration {
            let surplus = *self.surplus.get_or_insert(self.velocity - step / dt);
            let (from, to) = (self.elapsed, self.duration.min(self.elapsed + dt));
            step += surplus * ((to - from) * (1.0 - from.midpoint(to) / self.duration));
            self.elapsed = to;
        }
        self.velocity = step / dt;
        Motion { translation: step.xyz(), turn: step.w }
    }
}
