use std::f32::consts::PI;

use throng_math::rotation::{exp, log, shortest_arc, swing_twist};
use throng_math::{Matrix3, Rng, UnitQuaternion, Vector3, scalar};

use crate::{apart, random_rotation, random_vector, turn};

#[test]
fn the_exponential_map_follows_rodrigues_formula() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let (axis, angle) = (random_vector(&mut rng).normalize(), rng.range(0.0..9.0));
        let cross = axis.cross_matrix();
        let expected = Matrix3::identity() + cross * scalar::sin(angle) + cross * cross * (1.0 - scalar::cos(angle));
        assert!((exp(axis * angle).to_rotation_matrix().into_inner() - expected).norm() < 1e-5);
    }
}

#[test]
fn a_zero_vector_is_no_rotation_and_a_tiny_one_is_kept() {
    assert_eq!(exp(Vector3::zeros()), UnitQuaternion::identity());
    assert_eq!(log(UnitQuaternion::identity()), Vector3::zeros());
    for size in [1e-4, 1e-9, 1e-30] {
        assert!((log(exp(Vector3::x() * size)).x / size - 1.0).abs() < 1e-6, "{size}");
    }
}

#[test]
fn every_form_gives_the_rotation_back() {
    let mut rng = Rng::new(2);
    let half_turns = (0..3).flat_map(|axis| [turn(axis, 180.0), turn(axis, 179.999), turn(axis, 180.001)]);
    for rotation in (0..200).map(|_| random_rotation(&mut rng)).chain(half_turns) {
        let (axis, angle) = rotation.axis_angle().unwrap();
        assert!(log(rotation).norm() <= PI + 1e-6);
        assert!(apart(exp(log(rotation)), rotation) < 2e-6);
        assert!(apart(UnitQuaternion::from_axis_angle(&axis, angle), rotation) < 2e-6);
        assert!(apart(UnitQuaternion::from_rotation_matrix(&rotation.to_rotation_matrix()), rotation) < 2e-6);
    }
}

#[test]
fn the_shortest_arc_turns_by_the_angle_between_even_when_they_are_opposite() {
    let mut rng = Rng::new(3);
    for from in (0..100).map(|_| random_vector(&mut rng)).chain([Vector3::x(), Vector3::y()]).collect::<Vec<_>>() {
        let other = random_vector(&mut rng);
        for to in [other * 1e20, from * 3.0, -from, from * -0.3, other * 1e-3 - from, other * 1e-7 - from] {
            let (arc, direction) = (shortest_arc(from, to), to.cast::<f64>().normalize());
            assert!((arc * from.normalize() - direction.cast()).norm() < 2e-6, "{from} to {to}");
            assert!((f64::from(arc.angle()) - from.cast().angle(&direction)).abs() < 2e-6);
        }
    }
    assert_eq!(shortest_arc(Vector3::zeros(), Vector3::x()), UnitQuaternion::identity());
}

#[test]
fn swing_and_twist_are_found_again() {
    let mut rng = Rng::new(4);
    for _ in 0..200 {
        let axis = random_vector(&mut rng);
        let twist = exp(axis.normalize() * rng.range(-3.0..3.0));
        let swing = exp(axis.cross(&random_vector(&mut rng)).normalize() * rng.range(0.0..3.0));
        let found = swing_twist(swing * twist, axis);
        assert!(apart(found.0, swing) < 1e-4 && apart(found.1, twist) < 1e-4);
    }
}

#[test]
fn a_rotation_that_reverses_the_axis_is_all_swing() {
    for axis in [Vector3::y(), Vector3::zeros()] {
        assert_eq!(swing_twist(turn(0, 180.0), axis), (turn(0, 180.0), UnitQuaternion::identity()));
    }
}
