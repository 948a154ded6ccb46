use throng_animation::Pose;
use throng_animation::ik::{AimIk, Limit};
use throng_math::{Point3, Rng, Vector3, heading};

use super::{NOWHERE, awkward_rig, carried, random_direction};

const HEAD: Point3<f32> = Point3::new(0.0, 1.6, 0.0);

fn head(rng: &mut Rng, limit: Limit) -> (AimIk, Pose) {
    let rig = awkward_rig(rng, &[(None, [0.0, 1.0, 0.0]), (Some(0), HEAD.into())]);
    (AimIk::new(&rig, 1, Vector3::z()).unwrap().with_limit(limit).unwrap(), Pose::rest(&rig))
}

#[test]
fn a_wandering_target_is_faced_and_leaves_no_twist() {
    let mut rng = Rng::new(1);
    for _ in 0..20 {
        let (aim, mut pose) = head(&mut rng, Limit::Free);
        for _ in 0..50 {
            let direction = random_direction(&mut rng);
            assert!(aim.solve(&mut pose, HEAD + direction * 3.0, 1.0).unwrap() < 1e-4);
            assert!((carried(&pose, 1, Vector3::z()) - direction).norm() < 1e-4);
        }
        aim.solve_along(&mut pose, Vector3::z(), 1.0);
        assert!((carried(&pose, 1, Vector3::y()) - Vector3::y()).norm() < 1e-4);
    }
}

#[test]
fn a_cone_stops_it_at_the_nearest_direction_allowed() {
    let mut rng = Rng::new(2);
    for _ in 0..200 {
        let (aim, mut pose) = head(&mut rng, Limit::Cone { swing: 0.8, twist: 0.0 });
        let direction = random_direction(&mut rng);
        let miss = aim.solve_along(&mut pose, direction, 1.0).unwrap();
        assert!(carried(&pose, 1, Vector3::z()).angle(&Vector3::z()) < 0.801);
        assert!((miss - (direction.angle(&Vector3::z()) - 0.8).max(0.0)).abs() < 1e-3);
    }
}

#[test]
fn a_gimbal_keeps_the_horizon_level_and_each_angle_within_its_own_limit() {
    let mut rng = Rng::new(3);
    for _ in 0..200 {
        let (aim, mut pose) = head(&mut rng, Limit::Gimbal { up: Vector3::y(), yaw: 1.2, pitch: 0.5 });
        let direction = random_direction(&mut rng);
        aim.solve_along(&mut pose, direction, 1.0);
        let facing = carried(&pose, 1, Vector3::z());
        let from_up = |direction: Vector3<f32>| direction.angle(&Vector3::y()) - std::f32::consts::FRAC_PI_2;
        assert!(carried(&pose, 1, Vector3::x()).y.abs() < 1e-4);
        assert!((heading::of(facing) - heading::of(direction).clamp(-1.2, 1.2)).abs() < 1e-3);
        assert!((from_up(facing) - from_up(direction).clamp(-0.5, 0.5)).abs() < 1e-3);
    }
}

#[test]
fn half_the_weight_turns_half_the_way_and_no_direction_turns_nothing() {
    let (aim, mut pose) = head(&mut Rng::new(4), Limit::Free);
    let before = pose.clone();
    assert_eq!(aim.solve(&mut pose, NOWHERE, 1.0), None);
    assert_eq!(aim.solve_along(&mut pose, Vector3::zeros(), 1.0), None);
    assert_eq!(pose, before);
    aim.solve_along(&mut pose, heading::direction(1.0), 0.5);
    assert!((heading::of(carried(&pose, 1, Vector3::z())) - 0.5).abs() < 1e-4);
}
