//! Hulls against their definition. Whole coordinates keep the check exact, and make many points coplanar.

use std::collections::BTreeSet;

use throng_math::{Point2, Point3, Rng};
use throng_spatial::{HullError, convex_hull_2d, convex_hull_3d};

#[test]
fn a_polygon_turns_left_at_every_corner_and_holds_every_point() {
    let mut rng = Rng::new(1);
    for side in [3, 5, 1000].repeat(30) {
        let points = [(); 40].map(|()| Point2::from([(); 2].map(|()| 5000.0 + rng.below(side) as f32)));
        let corners: Vec<_> = convex_hull_2d(&points).unwrap().iter().map(|&index| points[index]).collect();
        for (index, from) in corners.iter().enumerate() {
            let [to, next] = [1, 2].map(|step| corners[(index + step) % corners.len()]);
            assert!((to - from).perp(&(next - to)) > 0.0);
            assert!(points.iter().all(|point| (to - from).perp(&(point - from)) >= 0.0));
        }
    }
}

#[test]
fn a_solid_is_closed_and_holds_every_point() {
    let mut rng = Rng::new(2);
    for sides in [[2, 2, 2], [4, 4, 4], [1000, 2, 1000], [1000; 3]].repeat(15) {
        let points = [(); 80].map(|()| Point3::from(sides.map(|side| 5000.0 + rng.below(side) as f32)));
        let triangles = convex_hull_3d(&points).unwrap();
        let edges: BTreeSet<_> = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        assert_eq!(edges.len(), 3 * triangles.len());
        assert!(edges.iter().all(|&(from, to)| edges.contains(&(to, from))));
        for triangle in triangles {
            let [a, b, c] = triangle.map(|index| points[index].cast::<f64>());
            let normal = (b - a).cross(&(c - a));
            assert!(normal.norm() > 0.0);
            assert!(points.iter().all(|point| normal.dot(&(point.cast() - a)) <= 0.0));
        }
    }
}

#[test]
fn points_that_enclose_nothing_are_refused() {
    let line = [0.0, 1.0, 1.0, 3.0].map(|x| Point2::new(x, 2.0 * x));
    let plane = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [4.0, 4.0]].map(|[x, y]| Point3::new(x, y, x + y));
    for count in 0..=4 {
        assert_eq!(convex_hull_2d(&line[..count]), Err(HullError::Flat));
        assert_eq!(convex_hull_3d(&plane[..count]), Err(HullError::Flat));
    }
    assert_eq!(convex_hull_2d(&[line[0], Point2::new(f32::NAN, 0.0)]), Err(HullError::NotFinite(1)));
}
