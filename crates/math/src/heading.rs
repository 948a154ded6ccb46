//! Which way something faces on the ground: an angle about +Y, where 0 is +Z and a quarter turn is +X.

use std::f32::consts::{PI, TAU};

use crate::{Vector3, scalar};

/// The heading of a direction, in `-π..=π`. Its height is ignored.
#[inline]
pub fn of(direction: Vector3<f32>) -> f32 {
    scalar::atan2(direction.x, direction.z)
}

/// The level unit vector that a heading faces along.
#[inline]
pub fn direction(heading: f32) -> Vector3<f32> {
    let (sin, cos) = scalar::sin_cos(heading);
    Vector3::new(sin, 0.0, cos)
}

/// The same heading, in `-π..=π`.
#[inline]
pub fn wrap(heading: f32) -> f32 {
    if heading.abs() <= PI { heading } else { (heading + PI).rem_euclid(TAU) - PI }
}

/// The heading a share `t` of the way from one to another, turning the shorter way.
#[inline]
pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    wrap(from + wrap(to - from) * t)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zero_faces_z_and_a_quarter_turn_faces_x() {
        assert_eq!(of(Vector3::z()), 0.0);
        assert_eq!(of(Vector3::new(2.0, 5.0, 0.0)), PI / 2.0);
        assert!((direction(PI / 2.0) - Vector3::x()).norm() < 1e-6);
    }

    #[test]
    fn wrapping_keeps_the_direction() {
        for heading in (-200..200).map(|step| step as f32 * 0.1) {
            assert!(wrap(heading).abs() <= PI);
            assert!((direction(wrap(heading)) - direction(heading)).norm() < 1e-5);
        }
    }

    #[test]
    fn lerp_turns_the_short_way_across_the_seam() {
        assert!((lerp(3.0, -3.0, 0.5).abs() - PI).abs() < 1e-6);
    }
}
