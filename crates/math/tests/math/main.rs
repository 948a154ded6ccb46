//! Rotations and geometry, against closed forms and brute force.

mod euler;
mod geometry;
mod interpolation;
mod projections;
mod rotations;
mod splines;

use throng_math::{Point3, Quaternion, Rng, UnitQuaternion, Vector3};

fn random_vector(rng: &mut Rng) -> Vector3<f32> {
    Vector3::from_fn(|_, _| rng.range(-1.0..1.0))
}

fn random_point(rng: &mut Rng) -> Point3<f32> {
    (random_vector(rng) * 5.0).into()
}

fn random_rotation(rng: &mut Rng) -> UnitQuaternion<f32> {
    UnitQuaternion::new_normalize(Quaternion::from_parts(rng.range(-1.0..1.0), random_vector(rng)))
}

fn turn(axis: usize, degrees: f32) -> UnitQuaternion<f32> {
    UnitQuaternion::from_axis_angle(&Vector3::ith_axis(axis), degrees.to_radians())
}

/// The angle between two rotations, in radians.
fn apart(a: UnitQuaternion<f32>, b: UnitQuaternion<f32>) -> f32 {
    a.cast::<f64>().angle_to(&b.cast()) as f32
}
