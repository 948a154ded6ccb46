//! Shapes wholly inside a closed mesh or under the ground.

use throng_collision::{Motion, Pose, Shape};
use throng_math::{Point2, Rng, Vector3};
use throng_spatial::HeightField;

use crate::specimens::{box_triangles, solid, vector};

#[test]
fn a_solid_mesh_of_a_box_is_that_box_to_a_ball_inside_or_out() {
    let (mut rng, half, ball) = (Rng::new(1), [2.0, 1.0, 2.0], Shape::ball(0.25).unwrap());
    let (cuboid, mut triangles) = (Shape::cuboid(half.map(|half| half * 2.0)).unwrap(), box_triangles(half));
    for trial in 0..600 {
        triangles.iter_mut().for_each(|triangle| triangle.reverse());
        let mesh = Shape::solid_mesh(&triangles).unwrap();
        // On the lattice, the ray that tells inside from outside runs through edges and corners.
        let (pose, place) = match vector::<3>(&mut rng, 2.6) {
            place if trial % 3 == 0 => (Pose::IDENTITY, Pose::at(place.map(f32::round))),
            place => (solid::poses(&mut rng, 0.5).0, Pose::at(place)),
        };
        let expected = cuboid.at(&pose).distance(ball.at(&place));
        let contact = ball.at(&place).contact(mesh.at(&pose), f32::INFINITY).unwrap();
        assert!((contact.distance - expected).abs() < 1e-5, "{place:?} {contact:?} {expected}");
        assert_eq!(mesh.at(&pose).overlaps(ball.at(&place)), expected <= 0.0);
    }
}

#[test]
fn any_shape_wholly_inside_overlaps_a_solid_mesh_and_not_a_surface() {
    let (mut rng, here, triangles) = (Rng::new(2), Pose::IDENTITY, box_triangles([9.0; 3]));
    let (filled, hollow) = (Shape::solid_mesh(&triangles).unwrap(), Shape::mesh(&triangles).unwrap());
    for kind in [solid::CONVEX, solid::COMPOSITE].concat() {
        let (shape, pose) = (solid::twins(kind, &mut rng).0, solid::poses(&mut rng, 2.0).0);
        assert!(filled.at(&here).overlaps(shape.at(&pose)) && shape.at(&pose).overlaps(filled.at(&here)), "{kind}");
        assert!(!hollow.at(&here).overlaps(shape.at(&pose)), "{kind}");
        assert!(filled.at(&here).distance(shape.at(&pose)) < -5.0, "{kind}");
    }
}

#[test]
fn a_cavity_in_a_solid_mesh_is_outside_it() {
    let mut triangles = box_triangles([3.0; 3]);
    triangles.extend(box_triangles([1.0; 3]).into_iter().map(|[a, b, c]| [c, b, a]));
    let (shell, ball) = (Shape::solid_mesh(&triangles).unwrap(), Shape::ball(0.25).unwrap());
    let distance = |x: f32| shell.at(&Pose::IDENTITY).distance(ball.at(&Pose::at([x, 0.0, 0.0])));
    assert_eq!([0.0, 1.5, 2.5, 4.0].map(distance), [0.75, -0.75, -0.75, 0.75]);
}

#[test]
fn a_ball_under_a_slope_is_pushed_up_and_out() {
    let heights = (0..81).map(|index| (index % 9) as f32 * 0.75).collect();
    let ground = Shape::height_field(HeightField::new(Point2::origin(), 1.0, 9, heights).unwrap());
    let (ball, normal) = (Shape::ball(0.5).unwrap(), Vector3::new(-0.6, 0.8, 0.0));
    for height in [-5.0, -0.2, 0.0, 0.2, 3.0] {
        let place = Pose::at(Vector3::new(4.2, 3.15, 4.4) + normal * height);
        let contact = ground.at(&Pose::IDENTITY).contact(ball.at(&place), f32::INFINITY).unwrap();
        assert!(
            (contact.distance - (height - 0.5)).abs() + (contact.normal - normal).norm() < 1e-4,
            "{height} {contact:?}"
        );
    }
}

#[test]
fn a_buried_shape_may_leave_but_goes_no_deeper() {
    let ground = Shape::height_field(HeightField::new(Point2::new(-4.0, -4.0), 1.0, 9, vec![3.0; 81]).unwrap());
    let (ball, start, here) = (Shape::ball(0.25).unwrap(), Pose::at([0.1, 2.0, 0.3]), Pose::IDENTITY);
    for solid in [ground, Shape::solid_mesh(&box_triangles([3.0; 3])).unwrap()] {
        let hit = |rise: f32| {
            let motion = Motion::along(Vector3::y() * rise);
            ball.at(&start).time_of_impact(&motion, solid.at(&here), &Motion::STILL)
        };
        assert_eq!(hit(5.0), None);
        let down = hit(-0.1).unwrap();
        assert_eq!((down.t, down.contact.distance, down.contact.normal), (0.0, -1.25, -Vector3::y()));
    }
}
