//! Shapes that touch, coincide, have no size, are very thin or are far away.

use throng_collision::{BisectionSettings, Motion, Pose, Shape, ShapeError};
use throng_math::{Point2, Point3, Rng, Vector3, rotation};

use crate::specimens::{box_triangles, solid, vector};

/// Ways to make the box with these half sizes.
fn boxes(half: [f32; 3]) -> Vec<Shape<3>> {
    let by_support =
        move |direction: Vector3<f32>| direction.zip_map(&half.into(), |along, half: f32| half.copysign(along)).into();
    let mut shapes =
        vec![Shape::cuboid(half.map(|half| half * 2.0)).unwrap(), Shape::from_support(by_support).unwrap()];
    shapes.extend(Shape::convex_hull(box_triangles(half).as_flattened()));
    shapes
}

#[test]
fn boxes_on_a_lattice_match_the_closed_form_however_they_are_turned_together() {
    let mut rng = Rng::new(1);
    for trial in 0..1500 {
        let [a, b] = [(); 2].map(|()| [(); 3].map(|()| [0.0, 1e-5, 1.0, 1.0][rng.below(4) as usize]));
        let offset = Vector3::from([(); 3].map(|()| rng.below(3) as f32));
        let beyond = offset - Vector3::from(a) - Vector3::from(b);
        let expected = beyond.sup(&Vector3::zeros()).norm() + beyond.max().min(0.0);

        let turn = rotation::exp(if trial % 2 == 0 { Vector3::zeros() } else { vector(&mut rng, 2.0) });
        let [at_a, at_b] = [Vector3::zeros(), turn * offset].map(|place| Pose::from_rotation(place, turn));
        for (first, second) in boxes(a).iter().zip(boxes(b).iter().cycle().skip(trial % 3)) {
            let contact = first.at(&at_a).contact(second.at(&at_b), f32::INFINITY).unwrap();
            assert!((contact.distance - expected).abs() < 3e-5, "{a:?} {b:?} {offset:?} {expected} {contact:?}");
            assert!((contact.normal.norm() - 1.0).abs() < 1e-5);
            let on_first = turn.inverse() * contact.points[0].coords;
            assert!((on_first.abs() - Vector3::from(a)).max() < 1e-4, "{a:?} {b:?} {offset:?} {contact:?}");
            assert!(trial % 2 == 1 || first.at(&at_a).overlaps(second.at(&at_b)) == (expected <= 0.0));
        }
    }
}

#[test]
fn rectangles_on_a_lattice_match_the_closed_form() {
    let mut rng = Rng::new(2);
    for _ in 0..1000 {
        let [a, b, offset] = [2, 2, 4].map(|bound| Point2::from([(); 2].map(|()| rng.below(bound) as f32)).coords);
        let beyond = offset - a - b;
        let expected = beyond.map(|gap| gap.max(0.0)).norm() + beyond.max().min(0.0);
        let [first, second] = [a, b].map(|half| Shape::cuboid(half * 2.0).unwrap());
        let contact = first.at(&Pose::IDENTITY).contact(second.at(&Pose::at(offset)), f32::INFINITY).unwrap();
        assert!((contact.distance - expected).abs() + (contact.normal.norm() - 1.0).abs() < 1e-5, "{contact:?}");
    }
}

#[test]
fn coincident_shapes_are_parted_by_the_move_that_they_are_given() {
    let mut rng = Rng::new(3);
    let mut shapes: Vec<_> = solid::CONVEX.iter().map(|kind| solid::twins(kind, &mut rng).0).collect();
    let empty = [Shape::ball(0.0), Shape::cone(0.0, 0.0), Shape::cone(0.0, 1.0), Shape::cylinder(2.0, 0.0)];
    shapes.extend(empty.into_iter().chain([Shape::triangle([Point3::origin(); 3])]).map(Result::unwrap));
    for (a, b) in shapes.iter().flat_map(|a| shapes.iter().map(move |b| (a, b))) {
        let pose = solid::poses(&mut rng, 3.0).0;
        let contact = a.at(&pose).contact(b.at(&pose), f32::INFINITY).unwrap();
        let gap = a.at(&pose.moved_by(contact.normal * (contact.distance - 0.01))).distance(b.at(&pose));
        assert!((0.0095..0.03).contains(&gap), "{a:?} {b:?} {contact:?} {gap}");
    }
}

#[test]
fn shapes_that_are_brought_to_touch_have_no_gap_and_no_depth() {
    let mut rng = Rng::new(6);
    let dot = Shape::ball(0.0).unwrap();
    for (first, second) in solid::CONVEX.repeat(40).iter().flat_map(|a| solid::CONVEX.iter().map(move |b| (a, b))) {
        let [(a, at_a), (b, at_b)] =
            [first, second].map(|kind| (solid::twins(kind, &mut rng).0, solid::poses(&mut rng, 1.5).0));
        let contact = a.at(&at_a).contact(b.at(&at_b), f32::INFINITY).unwrap();
        let gap = a.at(&at_a.moved_by(contact.normal * contact.distance)).distance(b.at(&at_b));
        let off_surface = a.at(&at_a).distance(dot.at(&Pose::at(contact.points[0])));
        assert!(gap.abs() < 1e-3 && off_surface.abs() < 1e-3, "{first} {second} {contact:?} {gap} {off_surface}");
    }
}

#[test]
fn the_points_of_round_shapes_deep_in_each_other_are_on_their_surfaces() {
    let (mut rng, dot) = (Rng::new(7), Shape::ball(0.0).unwrap());
    let globe = Shape::from_support(|direction: Vector3<f32>| (direction * 0.8).into()).unwrap();
    for kind in ["hull", "cuboid", "cylinder", "cone", "support function"].repeat(200) {
        let (shape, pose) = (solid::twins(kind, &mut rng).0, solid::poses(&mut rng, 0.3).0);
        let pair = [globe.at(&Pose::IDENTITY), shape.at(&pose)];
        let contact = pair[0].contact(pair[1], 0.0).unwrap();
        let off = [contact.points[0].coords.norm() - 0.8, pair[1].distance(dot.at(&Pose::at(contact.points[1])))];
        assert!(off.iter().all(|off| off.abs() < 2e-3), "{kind} {contact:?} {off:?}");
    }
}

#[test]
fn a_thousand_kilometres_from_the_origin_changes_no_distance() {
    let (mut rng, far) = (Rng::new(4), Vector3::repeat(1e6));
    let kinds = [solid::CONVEX, solid::COMPOSITE].concat();
    for (first, second) in kinds.iter().flat_map(|a| kinds.iter().map(move |b| (a, b))) {
        let [(a, at_a), (b, at_b)] =
            [first, second].map(|kind| (solid::twins(kind, &mut rng).0, solid::poses(&mut rng, 1.0).0));
        let (near, away) =
            (a.at(&at_a).distance(b.at(&at_b)), a.at(&at_a.moved_by(far)).distance(b.at(&at_b.moved_by(far))));
        assert!((near - away).abs() < 1e-4, "{first} {second} {near} {away}");
    }
}

#[test]
fn a_pose_that_is_not_finite_finds_nothing_and_no_query_allocates() {
    let (mut rng, here) = (Rng::new(5), &Pose::IDENTITY);
    let shapes: Vec<_> =
        [solid::CONVEX, solid::COMPOSITE].concat().iter().map(|kind| solid::twins(kind, &mut rng).0).collect();
    let (travel, motion) = (Vector3::x(), Motion::along(Vector3::x()));
    let allocations = allocation_counter::measure(|| {
        for (a, b) in shapes.iter().flat_map(|a| shapes.iter().map(move |b| (a, b.at(here)))) {
            for lost in [f32::NAN, f32::INFINITY].map(|value| Pose::at([value, 0.0, 0.0])) {
                assert!(!a.at(&lost).overlaps(b) && a.at(&lost).contact(b, f32::INFINITY).is_none());
                assert!(b.contact(a.at(&lost), f32::INFINITY).is_none());
                assert!(a.at(&lost).time_of_impact(&motion, b, &Motion::STILL).is_none());
                assert!(a.at(&lost).bisect_impact(travel, b, BisectionSettings::default()).is_none());
            }
            assert!(a.at(here).distance(b).is_finite());
            std::hint::black_box(a.at(&Pose::at([-2.0, 0.0, 0.0])).time_of_impact(&motion, b, &Motion::STILL));
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn what_cannot_be_a_shape_is_refused() {
    let line = [0.0, 1.0, 2.0].map(|x| Point2::new(x, x));
    assert!(matches!(Shape::<3>::ball(-1.0).unwrap_err(), ShapeError::OutOfRange(it) if it.value == -1.0));
    assert!(Shape::cuboid([1.0, f32::NAN]).is_err() && Shape::cone(f32::INFINITY, 1.0).is_err());
    assert_eq!(Shape::capsule([[0.0, 0.0], [f32::NAN, 0.0]], 1.0).unwrap_err(), ShapeError::Coordinate(1));
    assert_eq!(Shape::convex_hull(&line).unwrap_err(), ShapeError::Flat);
    assert_eq!(Shape::polygon(&line).unwrap_err(), ShapeError::Flat);
    assert_eq!(Shape::polygon(&[]).unwrap_err(), ShapeError::Flat);
    assert_eq!(Shape::polyline(&line[..1]).unwrap_err(), ShapeError::Empty);
    assert_eq!(Shape::solid_mesh(&[]).unwrap_err(), ShapeError::Empty);
    assert_eq!(Shape::polyline(&line).unwrap().rounded(1.0).unwrap_err(), ShapeError::NotConvex);
    assert!(matches!(Shape::solid_mesh(&box_triangles([1.0; 3])[1..]), Err(ShapeError::Open(_))));
}
