//! Both kinds of time of impact, against each other and against small steps.

use throng_collision::{BisectionSettings, Motion, Pose, Shape};
use throng_math::{Rng, Vector2, Vector3};

use crate::specimens::{box_triangles, solid, vector};

#[test]
fn a_fast_arrow_does_not_pass_through_a_wall_of_no_thickness() {
    let arrow = Shape::capsule([[0.0, 0.0, 0.0], [-0.7, 0.0, 0.0]], 0.0).unwrap();
    let (bow, here, half) = (Pose::at([-37.0, 0.3, 0.3]), Pose::IDENTITY, [0.0, 2.0, 2.0]);
    for wall in [Shape::cuboid(half.map(|half| half * 2.0)).unwrap(), Shape::mesh(&box_triangles(half)).unwrap()] {
        for length in [40.0, 1e3, 1e6] {
            let (travel, expected) = (Vector3::x() * length, 37.0 / length);
            let impact = arrow.at(&bow).time_of_impact(&Motion::along(travel), wall.at(&here), &Motion::STILL).unwrap();
            assert!((0.0..1e-5).contains(&(1.0 - impact.t / expected)), "{impact:?}");
            assert!(impact.contact.normal.x > 0.9999);
            let stretch = arrow.at(&bow).bisect_impact(travel, wall.at(&here), BisectionSettings::default()).unwrap();
            assert!(stretch.contains(&expected) && stretch.end() - stretch.start() == 1.0 / 32.0);
        }
    }
}

#[test]
fn bisection_closes_in_on_what_advancement_finds() {
    let (mut rng, kinds, mut hits) = (Rng::new(1), [solid::CONVEX, solid::COMPOSITE].concat(), 0);
    for (first, second) in kinds.iter().flat_map(|a| kinds.iter().map(move |b| (a, b))) {
        let [a, b] = [first, second].map(|kind| solid::twins(kind, &mut rng).0);
        let (at_a, at_b) = (solid::poses(&mut rng, 1.0).0.moved_by(Vector3::x() * 9.0), solid::poses(&mut rng, 1.0).0);
        let (a, b, travel) = (a.at(&at_a), b.at(&at_b), Vector3::x() * -15.0);
        let exact = a.time_of_impact(&Motion::along(travel), b, &Motion::STILL);
        let stretch = a.bisect_impact(travel, b, BisectionSettings::default().with_steps(12));
        assert_eq!(exact.is_some(), stretch.is_some(), "{first} {second}");
        if let Some((exact, stretch)) = exact.zip(stretch) {
            assert!((stretch.start() - 1e-5..=*stretch.end()).contains(&exact.t), "{first} {second}");
            hits += 1;
        }
    }
    assert!(hits > 80, "{hits}");
}

#[test]
fn turning_shapes_are_clear_until_their_impact_and_touch_at_it() {
    let (mut rng, mut hits) = (Rng::new(2), 0);
    for kinds in [["cuboid", "hull"], ["segment", "cylinder"], ["capsule", "mesh"], ["compound", "cone"]].repeat(25) {
        let [a, b] = kinds.map(|kind| solid::twins(kind, &mut rng).0);
        let (at_a, at_b) = (solid::poses(&mut rng, 1.0).0.moved_by(Vector3::x() * 6.0), solid::poses(&mut rng, 1.0).0);
        let [first, second] =
            [-6.0, 2.0].map(|x| Motion::<3>::along([x, 0.0, 0.0]).turning_about(vector(&mut rng, 4.0)));
        let gap_at = |time: f32| a.at(&first.carry(&at_a, time)).distance(b.at(&second.carry(&at_b, time)));
        let impact = a.at(&at_a).time_of_impact(&first, b.at(&at_b), &second);
        let end = impact.map_or(1.0, |impact| impact.t);
        assert!((0..60).all(|step| gap_at(end * step as f32 / 60.0) > 0.0), "{kinds:?}");
        assert!(impact.is_none() || gap_at(end).abs() < 1e-4, "{kinds:?} {}", gap_at(end));
        hits += usize::from(impact.is_some());
    }
    assert!(hits > 40, "{hits}");
}

#[test]
fn a_door_that_only_turns_meets_a_post_at_the_closed_form_angle() {
    let (door, post) = (Shape::capsule([[0.0, 0.0], [2.0, 0.0]], 0.0).unwrap(), Shape::ball(0.5).unwrap());
    let (swing, place) = (Motion::<2>::STILL.turning(std::f32::consts::PI), Pose::at([0.0, 1.0]));
    let impact = door.at(&Pose::IDENTITY).time_of_impact(&swing, post.at(&place), &Motion::STILL).unwrap();
    assert!((impact.t - 1.0 / 3.0).abs() < 1e-5);
}

#[test]
fn touching_shapes_meet_only_if_they_close() {
    let (block, above) = (Shape::cuboid([2.0, 2.0]).unwrap(), Pose::at([0.0, 2.0]));
    let time = |travel: [f32; 2]| {
        let motion = Motion::along(Vector2::from(travel));
        block.at(&above).time_of_impact(&motion, block.at(&Pose::IDENTITY), &Motion::STILL).map(|impact| impact.t)
    };
    assert_eq!([[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [0.0, 0.0]].map(time), [Some(0.0), None, None, None]);
}
