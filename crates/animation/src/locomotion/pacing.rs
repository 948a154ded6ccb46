//! From an agent's movement to the length and the rate of its steps.

use super::gait::fraction;
use super::{Gait, Locomotion};
use crate::mask::unit_interval;

/// No clip is played more than this many times faster than it was made. Past that, sliding feet look better than a
/// blur of legs.
const FASTEST_PLAYBACK: f32 = 4.0;

/// How long the pace takes to close most of the gap to what the speed calls for, in seconds.
const PACE_LAG: f32 = 0.1;

/// The most that the pace changes in a second.
const FASTEST_PACE_CHANGE: f32 = 5.0;

/// A pace this near its target has reached it, so that a steady agent samples one clip and not two.
const PACE_REACHED: f32 = 1e-3;

/// A step climbs or descends by at most this many leg lengths, which is a tall riser, on grades up to...
const HIGHEST_STEP: f32 = 0.27;

/// ...this one. On a steeper one the steps get no shorter.
const STEEPEST_GRADE: f32 = 0.8;

/// The grade is averaged over about this many leg lengths of the way, so that a kerb isn't taken for stairs.
const GRADE_SPAN: f32 = 1.0;

/// Ground with less of a grade than the first is level, and more than the second is a fall or a teleport.
const LEAST_GRADE: f32 = 1e-6;
const MOST_GRADE: f32 = 2.0;

impl Locomotion {
    /// Moves each gait on by `dt` seconds, at its agent's speed over the ground in metres a second. A speed or a `dt`
    /// that is negative or NaN counts as 0.
    ///
    /// # Panics
    /// Unless there is a speed for each gait.
    pub fn advance(&self, gaits: &mut [Gait], speeds: &[f32], dt: f32) {
        self.advance_each(gaits, speeds, std::iter::repeat(0.0), dt);
    }

    /// Like [`advance`](Self::advance) on ground that isn't level. `rises` are the metres by which each agent has gone
    /// up in this step, or down if negative. On stairs and steep slopes, a humanoid takes shorter and quicker steps.
    ///
    /// # Panics
    /// Unless there is a speed and a rise for each gait.
    pub fn advance_over(&self, gaits: &mut [Gait], speeds: &[f32], rises: &[f32], dt: f32) {
        assert_eq!(gaits.len(), rises.len(), "there must be a rise for each gait");
        self.advance_each(gaits, speeds, rises.iter().copied(), dt);
    }

    fn advance_each(&self, gaits: &mut [Gait], speeds: &[f32], rises: impl Iterator<Item = f32>, dt: f32) {
        /// In seconds; it keeps phases small enough to have a fraction.
        const LONGEST_STEP: f32 = 1000.0;

        assert_eq!(gaits.len(), speeds.len(), "there must be a speed for each gait");
        let dt = if dt > 0.0 { dt.min(LONGEST_STEP) } else { 0.0 };
        let (easing, largest_change) = (dt / (dt + PACE_LAG), dt * FASTEST_PACE_CHANGE);
        let [walk_begins, walk_ends, run_begins] = self.thresholds;
        let (walk_slope, run_slope) = (1.0 / walk_begins, 1.0 / (run_begins - walk_ends));
        let fastest_cadence = FASTEST_PLAYBACK / self.walk.stride_time.min(self.run.stride_time);
        let (idle_step, phase_step) = (dt / self.idle.stride_time, dt / self.strides);
        // With endless legs, no grade is steep.
        let leg = self.leg_length.map_or(f32::INFINITY, |leg| leg * self.scale);
        let easy_grade = 2.0 * HIGHEST_STEP * leg / self.walk.stride_length;

        for ((gait, &speed), rise) in gaits.iter_mut().zip(speeds).zip(rises) {
            let speed = speed.max(0.0);
            let run = speed * dt;
            let grade = gait.grade + (rise - gait.grade * run) / (leg * GRADE_SPAN + run);
            gait.grade = if grade.abs() > LEAST_GRADE { grade.clamp(-MOST_GRADE, MOST_GRADE) } else { 0.0 };

            let walking = unit_interval(speed * walk_slope).min(easy_grade / gait.grade.abs().min(STEEPEST_GRADE));
            let target = walking + unit_interval((speed - walk_ends) * run_slope);
            let gap = target - gait.pace;
            let eased = gait.pace + (gap * easing).clamp(-largest_change, largest_change);
            gait.pace = if gap.abs() > PACE_REACHED { eased } else { target };

            // While the pace catches up with a sudden start, its short strides would call for a flurry of steps.
            let cadence = (speed / self.stride_length(gait.pace.max(target.min(1.0)))).min(fastest_cadence);
            gait.phase = fraction(gait.phase + cadence * phase_step);
            gait.idle_phase = fraction(gait.idle_phase + idle_step);
        }
    }

    /// How far one stride carries a character at a pace, in metres. Feet blend as the poses do, so this does too.
    #[inline]
    fn stride_length(&self, pace: f32) -> f32 {
        let (walking, running) = (pace.clamp(PACE_REACHED, 1.0), (pace - 1.0).max(0.0));
        self.walk.stride_length * walking + (self.run.stride_length - self.walk.stride_length) * running
    }
}
