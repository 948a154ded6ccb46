//! Height fields, against parry's own and against meshes of their triangles.

use parry3d::query::{self, ShapeCastOptions};
use parry3d::shape::HeightFieldCellStatus;
use parry3d::utils::Array2;
use throng_collision::{Motion, Pose, Shape};
use throng_math::{Point2, Rng, Vector3};
use throng_spatial::HeightField;

use crate::specimens::solid::{CONVEX, poses, theirs, twins};
use crate::specimens::vector;

/// Rough ground about the origin, in cells of a metre.
fn hills(rng: &mut Rng, side: usize) -> (HeightField, Vec<f32>) {
    let heights: Vec<_> = (0..side * side).map(|_| rng.range(-0.5..0.5)).collect();
    let corner = Point2::from([(side - 1) as f32 / -2.0; 2]);
    (HeightField::new(corner, 1.0, side, heights.clone()).unwrap(), heights)
}

#[test]
fn gaps_and_impacts_agree_with_parrys_height_field() {
    let (mut rng, here, their_here) = (Rng::new(1), Pose::IDENTITY, parry3d::math::Pose::IDENTITY);
    let (field, heights) = hills(&mut rng, 17);
    let heights = Array2::from_fn(17, 17, |row, column| heights[row * 17 + column]);
    let mut peer = parry3d::shape::HeightField::new(heights, theirs(Vector3::new(16.0, 1.0, 16.0)));
    peer.cells_statuses_mut().data_mut().fill(HeightFieldCellStatus::ZIGZAG_SUBDIVISION);
    let ground = Shape::height_field(field);
    for kind in CONVEX.repeat(12) {
        let ((shape, their_shape), (pose, mut their_pose)) = (twins(kind, &mut rng), poses(&mut rng, 0.5));
        let pose = pose.moved_by(Vector3::y() * 3.0);
        their_pose.translation.y += 3.0;
        let gap = |pose| query::contact(&their_here, &peer, &pose, &*their_shape, 4.0).unwrap().unwrap().dist;
        let ours = ground.at(&here).distance(shape.at(&pose));
        assert!((ours - gap(their_pose)).abs() < 5e-3, "{kind} {ours} {}", gap(their_pose));

        let travel = vector::<3>(&mut rng, 3.0) - Vector3::y() * 8.0;
        let ours = shape.at(&pose).time_of_impact(&Motion::along(travel), ground.at(&here), &Motion::STILL).unwrap();
        let (still, options) = (Default::default(), ShapeCastOptions::with_max_time_of_impact(1.0));
        let hit = query::cast_shapes(&their_pose, theirs(travel), &*their_shape, &their_here, still, &peer, options);
        let time = hit.unwrap().unwrap().time_of_impact;
        assert!((ours.t - time).abs() < 2e-3, "{kind} {ours:?} {time}");
    }
}

#[test]
fn long_flights_meet_the_ground_where_they_meet_a_mesh_of_it() {
    let (mut rng, here, mut hits) = (Rng::new(2), Pose::IDENTITY, 0);
    let field = hills(&mut rng, 65).0;
    let triangles: Vec<_> = field.triangles_under(&field.bounds()).map(|(_, corners)| corners).collect();
    let floors = [Shape::mesh(&triangles).unwrap(), Shape::height_field(field)];
    for trial in 0..600 {
        let (ball, start) = (Shape::ball([0.0, 0.3][trial % 2]).unwrap(), vector::<3>(&mut rng, 30.0));
        let (start, aim) = (Vector3::new(start.x, rng.range(0.9..9.0), start.z), vector::<3>(&mut rng, 40.0));
        let travel = (Vector3::new(aim.x, 0.0, aim.z) - start) * [1.0, 1.5, 1e4][trial % 3];
        let [expected, found] = floors.each_ref().map(|floor| {
            let (pose, floor) = (Pose::at(start), floor.at(&here));
            let hit = ball.at(&pose).time_of_impact(&Motion::along(travel), floor, &Motion::STILL);
            (ball.at(&pose).distance(floor), hit.map(|hit| hit.t))
        });
        assert_eq!(found, expected, "{start:?} {travel:?}");
        hits += usize::from(found.1.is_some());
    }
    assert!((300..600).contains(&hits), "{hits}");
}

#[test]
fn a_ball_whose_centre_is_put_on_the_ground_is_pushed_up() {
    let (mut rng, ball) = (Rng::new(3), Shape::ball(0.2).unwrap());
    let field = hills(&mut rng, 17).0;
    let ground = Shape::height_field(field.clone());
    for _ in 0..500 {
        let [x, z] = vector::<2>(&mut rng, 7.0).into();
        let pose = Pose::at([x, field.height_at(x, z).unwrap(), z]);
        let contact = ground.at(&Pose::IDENTITY).contact(ball.at(&pose), 0.0).unwrap();
        assert!(contact.normal.y > 0.5 && (contact.distance + 0.2).abs() < 1e-5, "{contact:?}");
    }
}
