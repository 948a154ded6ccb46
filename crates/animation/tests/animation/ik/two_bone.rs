use throng_animation::Pose;
use throng_animation::ik::TwoBoneIk;
use throng_math::{Point3, Rng, UnitQuaternion, Vector3};

use super::{NOWHERE, awkward_rig, carried, random_direction};

const HIP: Point3<f32> = Point3::new(0.1, 0.9, 0.0);
const LEG: [usize; 3] = [1, 3, 4];

/// A dead straight leg, 0.9 long, with a twist joint in its thigh.
fn leg(rng: &mut Rng, ankle_parent: usize) -> (TwoBoneIk, Pose) {
    let heights = [(None, 1.0), (Some(0), 0.9), (Some(1), 0.7), (Some(2), 0.4), (Some(ankle_parent), 0.0)];
    let rig = awkward_rig(rng, &heights.map(|(parent, y)| (parent, [0.1, y, 0.0])));
    (TwoBoneIk::new(&rig, LEG, Vector3::z()).unwrap(), Pose::rest(&rig))
}

/// Positive when the knee is bent the right way.
fn flexion(pose: &Pose) -> f32 {
    let [hip, knee, ankle] = LEG.map(|joint| pose.model_position(joint));
    let sine = (knee - hip).normalize().cross(&(ankle - knee).normalize()).dot(&carried(pose, 1, Vector3::x()));
    throng_math::scalar::atan2(sine, (knee - hip).normalize().dot(&(ankle - knee).normalize()))
}

#[test]
fn the_ankle_reaches_and_the_knee_points_at_the_pole_but_never_bends_backwards() {
    let mut rng = Rng::new(1);
    for round in 0..100 {
        let (solver, mut pose) = leg(&mut rng, if round % 2 == 0 { 3 } else { 0 });
        for _ in 0..10 {
            let (line, pole) = (random_direction(&mut rng), random_direction(&mut rng));
            let target = HIP + line * rng.range(0.15..0.87);
            assert!(solver.solve(&mut pose, target, Some(pole), 1.0).is_reached);
            assert!((pose.model_position(4) - target).norm() < 1e-4);
            assert!(((pose.model_position(3) - target).norm() - 0.4).abs() < 1e-4);
            assert!(flexion(&pose) > 0.0);
            let side = (pose.model_position(3) - HIP).cross(&line).normalize();
            assert!(pole.cross(&line).norm() < 0.1 || (side - pole.cross(&line).normalize()).norm() < 1e-3);
        }
    }
}

#[test]
fn an_overstretched_knee_is_bent_the_right_way() {
    let (solver, mut pose) = leg(&mut Rng::new(2), 3);
    pose.turn_in_model_space(3, UnitQuaternion::from_axis_angle(&Vector3::x_axis(), -0.2));
    assert!((flexion(&pose) + 0.2).abs() < 1e-4);
    solver.solve(&mut pose, Point3::new(0.1, 0.3, 0.0), None, 1.0);
    assert!(flexion(&pose) > 1.0 && pose.model_position(3).z > 0.2);
}

#[test]
fn a_target_that_goes_out_of_reach_straightens_the_limb_with_no_snap() {
    let (solver, rest) = leg(&mut Rng::new(3), 3);
    let angles = |solver: &TwoBoneIk| -> Vec<f32> {
        let at = |step| {
            let mut pose = rest.clone();
            solver.solve(&mut pose, HIP - Vector3::y() * (0.8 + step as f32 * 0.001), None, 1.0);
            flexion(&pose)
        };
        (0..500).map(at).collect()
    };
    let fastest = |angles: Vec<f32>| angles.windows(2).map(|pair| (pair[0] - pair[1]).abs()).fold(0.0, f32::max);
    assert!(angles(&solver)[499].abs() < 0.01);
    assert!(fastest(angles(&solver)) < 0.012);
    assert!(fastest(angles(&solver.clone().with_soften_from(1.0))) > 0.05);

    let reach = solver.solve(&mut rest.clone(), HIP + Vector3::x() * 3.0, None, 1.0);
    assert!(!reach.is_reached && (reach.distance - 2.1).abs() < 1e-4);
}

#[test]
fn a_limb_stays_as_it_is_for_its_own_end_no_weight_or_no_target() {
    let mut rng = Rng::new(4);
    let (solver, mut pose) = leg(&mut rng, 3);
    solver.solve(&mut pose, Point3::new(0.3, 0.3, 0.2), Some(Vector3::x()), 1.0);
    let before = pose.clone();
    for (target, weight) in [(before.model_position(4), 1.0), (HIP, 0.0), (NOWHERE, 1.0)] {
        solver.solve(&mut pose, target, None, weight);
        assert!(LEG.iter().all(|&at| (*pose.transform(at).rotation - *before.transform(at).rotation).norm() < 1e-4));
    }
    assert!(solver.solve(&mut pose, HIP, Some(Vector3::zeros()), 1.0).distance < 0.101);
}

#[test]
fn joints_out_of_order_are_refused() {
    let (_, pose) = leg(&mut Rng::new(5), 3);
    for joints in [[3, 1, 4], [1, 1, 4], [1, 3, 2], [1, 3, 9]] {
        assert!(TwoBoneIk::new(pose.skeleton(), joints, Vector3::z()).is_err());
    }
    assert!(TwoBoneIk::new(pose.skeleton(), LEG, Vector3::zeros()).is_err());
}
