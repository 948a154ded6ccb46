//! Separating axes, Minkowski sums and bounding volumes.

use throng_collision::{BoundingBall, Placed, Pose, Shape, ShapeError};
use throng_math::{Point2, Rng, Vector2, Vector3};

use crate::specimens::{cloud, planar, solid, vector};

const POLYTOPES: [[&str; 2]; 4] = [["cuboid"; 2], ["cuboid", "hull"], ["hull", "cuboid"], ["hull"; 2]];

fn assert_axes_agree_with_epa<const D: usize>(a: Placed<'_, D>, b: Placed<'_, D>) -> bool {
    let (by_axes, by_epa) = (a.separating_move(b).unwrap(), a.contact(b, 0.0));
    assert_eq!(by_axes.is_some(), by_epa.is_some());
    let Some((by_axes, by_epa)) = by_axes.zip(by_epa) else { return false };
    assert!((by_axes - by_epa.normal * by_epa.distance).norm() < 1e-4, "{by_axes} {by_epa:?}");
    true
}

#[test]
fn separating_axes_and_epa_find_the_same_smallest_move() {
    let (mut rng, mut overlaps) = (Rng::new(1), 0);
    for kinds in POLYTOPES.repeat(100) {
        let [(a, at_a), (b, at_b)] =
            kinds.map(|kind| (planar::twins(kind, &mut rng).0, planar::poses(&mut rng, 1.0).0));
        overlaps += usize::from(assert_axes_agree_with_epa(a.at(&at_a), b.at(&at_b)));
        let [(a, at_a), (b, at_b)] = kinds.map(|kind| (solid::twins(kind, &mut rng).0, solid::poses(&mut rng, 1.0).0));
        overlaps += usize::from(assert_axes_agree_with_epa(a.at(&at_a), b.at(&at_b)));
    }
    assert!((300..750).contains(&overlaps), "{overlaps}");
    let ball = Shape::<2>::ball(1.0).unwrap();
    assert_eq!(ball.at(&Pose::IDENTITY).separating_move(ball.at(&Pose::IDENTITY)), Err(ShapeError::NotPolytope));
}

#[test]
fn the_distance_to_a_minkowski_difference_is_that_between_the_shapes() {
    let (mut rng, dot, origin) = (Rng::new(2), Shape::ball(0.0).unwrap(), Pose::IDENTITY);
    for first in solid::CONVEX {
        for second in solid::CONVEX {
            let [a, b] = [first, second].map(|kind| solid::twins(kind, &mut rng).0);
            let (difference, place) = (a.minkowski_difference(&b).unwrap(), Pose::at(vector::<3>(&mut rng, 2.0)));
            let (direct, reduced) =
                (a.at(&origin).distance(b.at(&place)), difference.at(&origin).distance(dot.at(&place)));
            assert!((direct - reduced).abs() < 1e-3, "{first} {second} {direct} {reduced}");
        }
    }
}

#[test]
fn the_sum_of_two_boxes_is_a_polytope_of_both_their_sizes() {
    let (a, b) = (Shape::cuboid([2.0, 4.0]).unwrap(), Shape::cuboid([1.0, 0.5]).unwrap());
    let sum = a.minkowski_sum(&b).unwrap();
    assert_eq!(sum.at(&Pose::IDENTITY).support(Vector2::new(1.0, 1.0)), Some(Point2::new(1.5, 2.25)));
    assert_eq!(sum.at(&Pose::IDENTITY).separating_move(b.at(&Pose::at([1.5, 0.0]))), Ok(Some(Vector2::new(-0.5, 0.0))));
}

#[test]
fn boxes_are_as_tight_as_parrys_and_balls_hold_their_shapes() {
    let mut rng = Rng::new(3);
    for kind in solid::CONVEX.repeat(5) {
        let ((shape, twin), (pose, their_pose)) = (solid::twins(kind, &mut rng), solid::poses(&mut rng, 5.0));
        let (placed, map) = (shape.at(&pose), twin.as_support_map().unwrap());
        for axis in 0..3 {
            let [min, max] =
                [-1.0, 1.0].map(|sign| map.support_point(&their_pose, solid::theirs(Vector3::ith(axis, sign))));
            assert!(
                (placed.bounds().min[axis] - min[axis]).abs() + (placed.bounds().max[axis] - max[axis]).abs() < 1e-4
            );
        }
        let ball = placed.bounding_ball();
        let roomy = BoundingBall { radius: ball.radius + 1e-5, ..ball };
        assert!((0..30).all(|_| roomy.contains(placed.support(vector(&mut rng, 1.0)).unwrap())), "{kind}");
    }
}

#[test]
fn no_nudge_of_the_smallest_ball_makes_a_smaller_one() {
    let mut rng = Rng::new(4);
    for count in 1..60 {
        let mut points = cloud::<3>(&mut rng, count);
        if count % 3 == 0 {
            points.iter_mut().for_each(|point| *point = point.map(f32::round));
        }
        let ball = BoundingBall::around(&points).unwrap();
        assert!(points.iter().all(|&point| ball.contains(point)));
        for _ in 0..100 {
            let center = ball.center + vector(&mut rng, 0.02);
            assert!(points.iter().any(|point| (point - center).norm() >= ball.radius - 1e-6));
        }
    }
    assert_eq!(BoundingBall::<2>::around(&[]), None);
    assert_eq!(BoundingBall::around(&[Point2::origin(), Point2::new(f32::NAN, 0.0)]), None);
}
