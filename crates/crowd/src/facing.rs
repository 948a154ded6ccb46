//! Turns agents to face the way they go.

use std::f32::consts::{FRAC_PI_2, PI};

use throng_math::{Vector2, heading};

/// The time constant of turning, in seconds.
const TURN_TIME: f32 = 0.2;

/// Radians a second.
const FASTEST_TURN: f32 = 7.0;

/// Radians a second, on the spot.
const DELIBERATE_TURN: f32 = 3.5;

/// The share of its preferred velocity that counts as travel, so that a jostled agent keeps facing where it is going.
const INTENT: f32 = 0.5;

/// A heading after a step of turning toward the way of travel. Below `shuffle_speed`, which is positive, it turns ever
/// less readily.
#[inline]
pub(crate) fn turn(facing: f32, velocity: Vector2<f32>, preferred: Vector2<f32>, shuffle_speed: f32, dt: f32) -> f32 {
    let travel = velocity + preferred * INTENT;
    let speed_squared = travel.norm_squared();
    if speed_squared == 0.0 {
        return facing;
    }
    let readiness = (speed_squared / (shuffle_speed * shuffle_speed)).min(1.0);
    let rate = heading::wrap(rough_heading(travel) - facing) / (TURN_TIME + dt);
    heading::wrap(facing + rate.clamp(-FASTEST_TURN, FASTEST_TURN) * readiness * dt)
}

/// A heading after a step of turning toward another as fast as can be.
pub(crate) fn turn_to(facing: f32, wanted: f32, dt: f32) -> f32 {
    turn_by_at_most(facing, wanted, FASTEST_TURN * dt)
}

/// A heading after a step of turning on the spot toward another.
pub(crate) fn look_toward(facing: f32, wanted: f32, dt: f32) -> f32 {
    turn_by_at_most(facing, wanted, DELIBERATE_TURN * dt)
}

fn turn_by_at_most(facing: f32, wanted: f32, most: f32) -> f32 {
    heading::wrap(facing + heading::wrap(wanted - facing).clamp(-most, most))
}

/// The heading of a vector that is not zero, to a thousandth of a radian, without the branches of an exact arctangent.
#[inline]
fn rough_heading(way: Vector2<f32>) -> f32 {
    let (x, z) = (way.x.abs(), way.y.abs());
    let tangent = x.min(z) / x.max(z);
    let squared = tangent * tangent;
    let from_nearest_axis = tangent * (0.995_354 + squared * (-0.288_679 + squared * 0.079_331));
    let from_z_axis = if x > z { FRAC_PI_2 - from_nearest_axis } else { from_nearest_axis };
    (if way.y < 0.0 { PI - from_z_axis } else { from_z_axis }).copysign(way.x)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rough_heading_is_within_a_thousandth_of_a_radian() {
        for exact in (-3141..=3141).map(|step| step as f32 * 0.001) {
            assert!((rough_heading(heading::direction(exact).xz() * 3.0) - exact).abs() < 1e-3, "{exact}");
        }
    }
}
