use throng_animation::ik::{ChainIk, Limit};
use throng_animation::{Pose, Skeleton};
use throng_math::rotation::exp;
use throng_math::{Point3, Rng, Vector3, scalar};

use super::{NOWHERE, awkward_rig, carried, random_direction};

/// Five bones of 0.2, straight up from the origin.
fn tail(rng: &mut Rng) -> Skeleton {
    awkward_rig(rng, &[0, 1, 2, 3, 4, 5].map(|joint: usize| (joint.checked_sub(1), [0.0, joint as f32 * 0.2, 0.0])))
}

#[test]
fn a_free_chain_reaches_all_that_is_in_range_and_points_at_the_rest() {
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let rig = tail(&mut rng);
        let (mut pose, distance) = (Pose::rest(&rig), rng.range(0.05..1.5));
        let target = Point3::from(random_direction(&mut rng) * distance);
        let reach = ChainIk::new(&rig, 0, 5).unwrap().solve(&mut pose, target);
        assert!(((pose.model_position(5) - target).norm() - reach.distance).abs() < 1e-5);
        assert!((reach.distance - (distance - 1.0).max(0.0)).abs() <= 1.01e-3, "{reach:?} at {distance}");
        assert_eq!(reach.is_reached, reach.distance <= 1e-3);
    }
}

#[test]
fn a_straight_chain_buckles_for_a_target_on_its_own_line() {
    let mut rng = Rng::new(2);
    for height in [0.99, 0.9, 0.7, 0.5, 0.3, -0.5] {
        for (min, max) in [(0.0, 2.0), (-2.0, 0.0)] {
            let rig = tail(&mut rng);
            let free = ChainIk::new(&rig, 0, 5).unwrap();
            let hinge = Limit::Hinge { axis: Vector3::x(), min, max };
            let hinged = (1..5).fold(free.clone(), |chain, joint| chain.with_limit(joint, hinge).unwrap());
            for chain in [free, hinged] {
                let reach = chain.solve(&mut Pose::rest(&rig), Point3::new(0.0, height, 0.0));
                assert!(reach.is_reached && reach.iterations <= 12, "{reach:?} at {height}");
            }
        }
    }
}

#[test]
fn limits_always_hold_and_what_they_allow_is_nearly_always_reached() {
    let mut rng = Rng::new(3);
    let mut reached = 0;
    for round in 0..400 {
        let rig = tail(&mut rng);
        let (cone, hinge) =
            (Limit::Cone { swing: 0.7, twist: 0.3 }, Limit::Hinge { axis: Vector3::x(), min: 0.0, max: 1.5 });
        let limited = |chain: ChainIk, joint: usize| chain.with_limit(joint, [cone, hinge][joint % 2]).unwrap();
        let chain = (0..5).fold(ChainIk::new(&rig, 0, 5).unwrap(), limited);

        let mut allowed = Pose::rest(&rig);
        for joint in (0..5).rev() {
            let swing = throng_math::heading::direction(rng.range(0.0..6.3)) * rng.range(0.0..0.7);
            allowed.turn_in_model_space(joint, exp([swing, Vector3::x() * rng.range(0.0..1.5)][joint % 2]));
        }
        let is_allowed = round % 2 == 0;
        let target = if is_allowed { allowed.model_position(5) } else { random_direction(&mut rng).into() };
        let mut pose = Pose::rest(&rig);
        reached += u32::from(chain.solve(&mut pose, target).is_reached && is_allowed);

        for joint in 0..5_usize {
            let above = |axis| joint.checked_sub(1).map_or(axis, |parent| carried(&pose, parent, axis));
            let bone = carried(&pose, joint, Vector3::y());
            if joint % 2 == 0 {
                assert!(bone.angle(&above(Vector3::y())) < 0.701);
            } else {
                assert!((carried(&pose, joint, Vector3::x()) - above(Vector3::x())).norm() < 1e-3);
                let angle = scalar::atan2(bone.dot(&above(Vector3::z())), bone.dot(&above(Vector3::y())));
                assert!((-0.001..1.501).contains(&angle));
            }
        }
    }
    assert!(reached >= 190, "{reached} of 200");
}

#[test]
fn two_hands_meet_on_one_spear_and_the_spine_stays() {
    let mut rng = Rng::new(4);
    for _ in 0..50 {
        let arm = |first: usize, side: f32| {
            [(0, 0.2), (first, 0.5), (first + 1, 0.8)].map(|(parent, x)| (Some(parent), [x * side, 1.4, 0.0]))
        };
        let rig = awkward_rig(&mut rng, &[&[(None, [0.0, 1.0, 0.0])][..], &arm(1, 1.0), &arm(4, -1.0)].concat());
        let grip = rig.rest_matrices()[6].inverse().unwrap().transform_point(Point3::new(-0.8, 1.4, 0.4));
        let (free, holding) = (ChainIk::new(&rig, 0, 3).unwrap(), ChainIk::new(&rig, 0, 6).unwrap().with_tip(grip));

        let mut pose = Pose::rest(&rig);
        assert!(free.close_loop(&holding, &mut pose).is_reached);
        assert!((pose.model_position(3) - pose.model_matrix(6).transform_point(grip)).norm() < 0.002);
        assert_eq!(pose.transform(0), rig.joints()[0].rest);
        assert!(pose.model_position(3).x < 0.6 && pose.model_position(6).x > -0.7, "both arms must give way");
    }
}

#[test]
fn the_cap_holds_nothing_is_allocated_and_bad_input_is_refused() {
    let rig = tail(&mut Rng::new(5));
    let (chain, mut pose) = (ChainIk::new(&rig, 0, 5).unwrap(), Pose::rest(&rig));
    assert!(!chain.solve(&mut pose, NOWHERE).is_reached);
    assert_eq!(pose, Pose::rest(&rig));

    let hasty = chain.clone().with_max_iterations(1).with_tolerance(0.0);
    let counted =
        allocation_counter::measure(|| assert_eq!(hasty.solve(&mut pose, Point3::new(0.3, 0.8, 0.0)).iterations, 1));
    assert_eq!(counted.count_total, 0);

    assert!(ChainIk::new(&rig, 4, 2).is_err());
    assert!(chain.clone().with_limit(1, Limit::Hinge { axis: Vector3::x(), min: 1.0, max: 0.0 }).is_err());
    assert!(chain.with_limit(1, Limit::Cone { swing: f32::NAN, twist: 0.0 }).is_err());
}
