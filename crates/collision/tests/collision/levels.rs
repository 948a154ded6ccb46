//! Meshes as levels have them: with ledges, posts and corners where many triangles meet.

use throng_collision::{Body, CollisionSettings, CollisionWorld, Motion, Pose, Response, Shape};
use throng_math::{Point3, Rng, Vector3};

use crate::specimens::{box_triangles, solid, vector};

/// Blocks of several heights side by side, on a floor at height zero.
fn terraces(rng: &mut Rng) -> Vec<[Point3<f32>; 3]> {
    let mut triangles = Vec::new();
    for cell in 0..64_u8 {
        let (half_height, [x, z]) = (rng.below(3) as f32 * 0.25, [cell % 8, cell / 8].map(|at| f32::from(at) - 3.5));
        let place = |corner: Point3<f32>| corner + Vector3::new(x, half_height, z);
        triangles.extend(box_triangles([0.5, half_height, 0.5]).into_iter().map(|triangle| triangle.map(place)));
    }
    triangles
}

#[test]
fn a_round_body_is_as_deep_in_a_level_as_in_its_nearest_triangle() {
    let (mut rng, here, mut overlaps) = (Rng::new(1), Pose::IDENTITY, 0);
    let level = Shape::mesh(&terraces(&mut rng)).unwrap();
    for trial in 0..1500 {
        let ends = [Point3::origin(), Point3::new(0.0, [0.0, 0.8][trial % 2], 0.0)];
        let [core, body] = [0.0, 0.4].map(|radius| Shape::capsule(ends, radius).unwrap());
        let pose =
            Pose::at(vector::<3>(&mut rng, 3.5).component_mul(&Vector3::new(1.0, 0.1, 1.0)) + Vector3::y() * 1.2);
        let clear = core.at(&pose).distance(level.at(&here));
        let distance = body.at(&pose).distance(level.at(&here));
        assert!(clear <= 0.0 || (distance - (clear - 0.4)).abs() < 1e-5, "{pose:?} {distance} {clear}");
        overlaps += usize::from(clear > 0.0 && distance < 0.0);
    }
    assert!(overlaps > 200, "{overlaps}");
}

#[test]
fn a_box_on_a_floor_is_stopped_by_the_edge_of_a_fence_that_stands_on_it() {
    let floor = [[-9.0, 0.0, -9.0], [-9.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
    let fence = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.5, 2.0, 0.0]];
    let level = Shape::mesh(&[floor, fence].map(|triangle| triangle.map(Point3::from))).unwrap();
    let (body, start, push) = (Shape::cuboid([1.0; 3]).unwrap(), Pose::at([-2.5, 0.5, 0.0]), [8.0, 0.0, 0.0]);
    let hit = body.at(&start).time_of_impact(&Motion::along(push), level.at(&Pose::IDENTITY), &Motion::STILL).unwrap();
    assert!((hit.t - 0.25).abs() < 1e-5 && hit.contact.normal.x > 0.9 && hit.contact.distance >= 0.0, "{hit:?}");
}

#[test]
fn a_ball_slides_along_a_ledge_of_many_triangles_and_rolls_off_it_freely() {
    let blocks = (0..8_u8).flat_map(|x| {
        let place = move |corner: Point3<f32>| corner + Vector3::new(f32::from(x), -0.5, -0.5);
        box_triangles([0.5; 3]).into_iter().map(move |triangle| triangle.map(place))
    });
    let (ledge, ball) = (Shape::mesh(&blocks.collect::<Vec<_>>()).unwrap(), Shape::ball(0.625).unwrap());
    for (x, travel) in [(0.0, [7.0, 0.0, 0.0]), (0.4995, [0.0, -0.75, 1.0]), (0.4995, [1.0, -0.75, 1.0])] {
        let (start, here) = (Pose::at([x, 0.5, 0.375]), Pose::IDENTITY);
        assert_eq!(ball.at(&start).time_of_impact(&Motion::along(travel), ledge.at(&here), &Motion::STILL), None);
    }
}

#[test]
fn no_shape_that_is_driven_over_a_level_sinks_into_it() {
    let mut rng = Rng::new(2);
    let level = Shape::mesh(&[terraces(&mut rng), box_triangles([4.0, 9.0, 4.0])].concat()).unwrap();
    for kind in solid::CONVEX {
        let mut world = CollisionWorld::new(CollisionSettings::default()).unwrap();
        world.add(Body::new(level.clone(), Pose::IDENTITY, Response::Unmoved)).unwrap();
        let body = Body::new(solid::twins(kind, &mut rng).0, Pose::at([0.0, 3.0, 0.0]), Response::Slide);
        let (id, mut responses) = (world.add(body).unwrap(), 0);
        for _ in 0..60 {
            world.set_velocity(id, vector::<3>(&mut rng, 6.0) - Vector3::y() * 5.0).unwrap();
            responses += world.step(0.1, &mut ()).unwrap().responses;
            world.for_each_contact(|_, contact| panic!("{kind} {contact:?}"));
        }
        assert!(responses > 40 && world.get(id).unwrap().pose().position().y > -1.0, "{kind} {responses}");
    }
}

#[test]
fn no_arrow_leaves_a_closed_room_through_a_corner_or_a_seam() {
    let (mut rng, tip, here) = (Rng::new(3), Shape::ball(0.0).unwrap(), Pose::IDENTITY);
    for trial in 0..300 {
        let dents = [(); 8].map(|()| vector::<3>(&mut rng, [0.0, 2.0, 2.0][trial % 3]));
        let number = |corner: Point3<f32>| corner.iter().fold(0, |number, &at| 2 * number + usize::from(at > 0.0));
        let dent = |corner| corner + dents[number(corner)];
        let walls: Vec<_> = box_triangles([8.0; 3]).into_iter().map(|triangle| triangle.map(dent)).collect();
        let (room, bow) = (Shape::mesh(&walls).unwrap(), Pose::at(vector::<3>(&mut rng, 1.5).map(f32::round)));
        for target in walls.iter().flat_map(|&[a, b, c]| [a, b.lerp(&c, 0.5)]) {
            let flight = Motion::along((target - bow.position()) * 64.0);
            let hit = tip.at(&bow).time_of_impact(&flight, room.at(&here), &Motion::STILL).unwrap();
            assert!((hit.t * 64.0 - 1.0).abs() < 1e-5, "{target:?} {hit:?}");
        }
    }
}
