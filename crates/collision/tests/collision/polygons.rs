//! Convex decomposition, and bodies that slide over the seams of polygons, polylines, meshes and the ground.

use throng_collision::{Motion, Pose, Shape, ShapeError, decompose};
use throng_math::nalgebra::SVector;
use throng_math::{Point2, Rng, Vector2, polygon};
use throng_spatial::HeightField;

use crate::specimens::{star, vector};

fn edges(corners: &[Point2<f32>]) -> impl Iterator<Item = (Point2<f32>, Point2<f32>)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn encloses(outline: &[Point2<f32>], point: Point2<f32>) -> bool {
    let crosses = |(a, b): &(Point2<f32>, Point2<f32>)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(outline).filter(crosses).count() % 2 == 1
}

/// Columns of whole heights that hang from a flat top, so that many corners lie on one line. Seams end on the top at
/// the foot of a tower on the right.
fn comb(rng: &mut Rng) -> Vec<Point2<f32>> {
    let teeth = (0..12).flat_map(|column| {
        let depth = -1.0 - rng.below(3) as f32;
        [0.0, 1.0].map(|side| Point2::new(column as f32 + side - 6.0, depth))
    });
    teeth.chain([[6.0, 2.0], [5.0, 2.0], [5.0, 0.0], [-6.0, 0.0]].map(Point2::from)).collect()
}

#[test]
fn parts_are_convex_fill_the_polygon_once_and_know_their_internal_edges() {
    let mut rng = Rng::new(1);
    for trial in 0..60 {
        let mut outline = if trial % 2 == 0 { star(&mut rng, 4 + trial) } else { comb(&mut rng) };
        if trial % 3 == 0 {
            outline.reverse();
        }
        let (parts, shape, dot) =
            (decompose(&outline).unwrap(), Shape::polygon(&outline).unwrap(), Shape::ball(0.0).unwrap());
        assert!(parts.len() < outline.len() - 2 || outline.len() < 6);
        for part in &parts {
            for ((from, to), &is_internal) in edges(&part.corners).zip(&part.is_internal) {
                assert!(part.corners.iter().all(|corner| (to - from).perp(&(corner - from)) > -1e-6));
                let is_shared = parts.iter().any(|other| edges(&other.corners).any(|edge| edge == (to, from)));
                assert_eq!(is_internal, is_shared);
            }
        }
        for _ in 0..100 {
            let point = Point2::from(vector(&mut rng, 2.0));
            let holders = parts.iter().filter(|part| polygon::convex_contains(&part.corners, point)).count();
            assert_eq!(holders, usize::from(encloses(&outline, point)));
            let to_outline =
                edges(&outline).map(|(a, b)| (throng_math::closest::on_segment(point, [a, b]) - point).norm());
            let expected = to_outline.fold(f32::INFINITY, f32::min) * if holders == 1 { -1.0 } else { 1.0 };
            assert!((shape.at(&Pose::IDENTITY).distance(dot.at(&Pose::at(point))) - expected).abs() < 1e-5);
        }
    }
}

#[test]
fn an_outline_that_crosses_itself_is_refused() {
    let bow_tie = [[0.0, 0.0], [1.0, 1.0], [1.0, 0.0], [0.0, 1.0]].map(Point2::from);
    assert_eq!(decompose(&bow_tie), Err(ShapeError::Crossing(0, 2)));
}

/// Drags bodies whose soles are half a metre below their origins along a floor at height zero.
fn assert_never_catches<const D: usize>(floor: &Shape<D>) {
    let [ahead, up] = [0, 1].map(|axis| SVector::<f32, D>::from_fn(|row, _| f32::from(row == axis)));
    let here = Pose::IDENTITY;
    for body in [Shape::cuboid([1.0; D]).unwrap(), Shape::ball(0.5).unwrap()] {
        for sunk in [0.0, 0.05] {
            let start = Pose::at(ahead * -4.0 + up * (0.5 - sunk));
            let impact = body.at(&start).time_of_impact(&Motion::along(ahead * 8.0), floor.at(&here), &Motion::STILL);
            assert_eq!(impact, None);
            for step in 0..400 {
                let contact =
                    floor.at(&here).contact(body.at(&start.moved_by(ahead * 0.02 * step as f32)), 0.01).unwrap();
                assert!((contact.normal - up).norm() + (contact.distance + sunk).abs() < 1e-4, "{step} {contact:?}");
            }
        }
    }
}

#[test]
fn nothing_catches_on_a_seam() {
    let mut rng = Rng::new(2);
    (0..3).for_each(|_| assert_never_catches(&Shape::polygon(&comb(&mut rng)).unwrap()));
    assert_never_catches(&Shape::polyline(&(-6..=6).map(|x| Point2::new(x as f32, 0.0)).collect::<Vec<_>>()).unwrap());

    let field = HeightField::new(Point2::new(-6.0, -2.0), 1.0, 13, vec![0.0; 13 * 5]).unwrap();
    let triangles: Vec<_> = field.triangles_under(&field.bounds()).map(|(_, corners)| corners).collect();
    assert_never_catches(&Shape::mesh(&triangles).unwrap());
    assert_never_catches(&Shape::height_field(field));
}

#[test]
fn a_real_wall_on_the_same_polygon_still_stops_a_body() {
    let (floor, body) = (Shape::polygon(&comb(&mut Rng::new(3))).unwrap(), Shape::cuboid([1.0, 1.0]).unwrap());
    let (start, here) = (Pose::at([-4.0, 0.5]), Pose::IDENTITY);
    let impact = body.at(&start).time_of_impact(&Motion::along([10.0, 0.0]), floor.at(&here), &Motion::STILL).unwrap();
    assert!((impact.t - 0.85).abs() + (impact.contact.normal - Vector2::x()).norm() < 1e-5, "{impact:?}");
}
