//! The path of one foot through a stride: heel strike, flat, push-off, swing.
//!
//! A phase is a share of the stride, from 0 at this foot's heel strike. Lengths are in metres, angles in degrees.

use throng_math::Vector4;

use super::pose::{FootPlacement, turn};
use super::rig::{HEEL_LENGTH, Joint, Side};
use crate::curve::ramp;
use crate::{Point, Vector};

/// The ankle's distance ahead of the root and its height, the foot's pitch, and the bend of its toes.
type Channels = Vector4<f32>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Footfall {
    /// How far ahead of the root, at heel strike, the ankle's footprint is.
    pub reach: f32,
    /// The distance from the line of travel to each footprint.
    pub spread: f32,
    /// How far the toes point up at heel strike.
    pub strike_pitch: f32,
    /// How far the heel is lifted at toe-off.
    pub push_pitch: f32,
    /// The phase at which the whole sole is down.
    pub flat: f32,
    /// The phase at which the heel starts to rise.
    pub heel_off: f32,
    /// The phase at which the foot leaves the ground.
    pub toe_off: f32,
    pub swing: &'static [SwingKey],
}

/// A place that the foot passes in the air.
#[derive(Clone, Copy, Debug)]
pub(super) struct SwingKey {
    pub phase: f32,
    /// The ankle's distance ahead of the root.
    pub ahead: f32,
    /// The ankle's height.
    pub height: f32,
    /// Positive points the toes down.
    pub pitch: f32,
    /// The toes straighten only once they are clear of the ground.
    pub toe_bend: f32,
}

impl Footfall {
    /// Where the foot is at a phase in `0..1`, measured from the root, which covers `stride` in a cycle.
    pub(super) fn placement(&self, side: Side, phase: f32, stride: f32) -> FootPlacement {
        let channels = if phase <= self.toe_off { self.stance(phase, stride) } else { self.in_air(phase, stride) };
        let [ahead, height, pitch, toe_bend] = channels.into();
        FootPlacement { ankle: Point::new(side.sign() * self.spread, height, ahead), yaw: 0.0, pitch, toe_bend }
    }

    /// The foot rocks down about its heel, lies flat, then rolls up about its ball. The pivot never moves.
    fn stance(&self, phase: f32, stride: f32) -> Channels {
        let ankle_height = Joint::Foot(Side::Left).rest().y;
        let (landing, pushing) = (ramp(self.flat, 0.0, phase), ramp(self.heel_off, self.toe_off, phase));
        let (pivot, pitch) = if landing > 0.0 {
            (Vector::new(0.0, -ankle_height, -HEEL_LENGTH), -self.strike_pitch * landing * landing)
        } else {
            (Joint::Toe(Side::Left).offset(), self.push_pitch * pushing * pushing)
        };
        let roll = pivot - turn(pitch, 0.0, 0.0) * pivot;
        Channels::new(self.reach - stride * phase + roll.z, ankle_height + roll.y, pitch, pitch.max(0.0))
    }

    /// A Catmull-Rom spline through the swing keys, which leaves one stance and joins the next at their velocities.
    fn in_air(&self, phase: f32, stride: f32) -> Channels {
        /// The step in phase over which those velocities are measured.
        const STEP: f32 = 1e-3;
        let mut knots = vec![(self.toe_off, self.stance(self.toe_off, stride))];
        knots.extend(
            self.swing.iter().map(|key| (key.phase, Channels::new(key.ahead, key.height, key.pitch, key.toe_bend))),
        );
        knots.push((1.0, self.stance(0.0, stride)));

        let stance_velocity = |from: f32| (self.stance(from + STEP, stride) - self.stance(from, stride)) / STEP;
        let mut velocities = vec![stance_velocity(self.toe_off - STEP)];
        velocities.extend(knots.windows(3).map(|three| (three[2].1 - three[0].1) / (three[2].0 - three[0].0)));
        velocities.push(stance_velocity(0.0));

        let span = self.swing.iter().filter(|key| key.phase < phase).count();
        let ((start, from), (end, to)) = (knots[span], knots[span + 1]);
        let third = (end - start) / 3.0;
        bezier([from, from + velocities[span] * third, to - velocities[span + 1] * third, to], ramp(start, end, phase))
    }
}

fn bezier([a, b, c, d]: [Channels; 4], t: f32) -> Channels {
    let s = 1.0 - t;
    a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
}
