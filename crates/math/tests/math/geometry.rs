use throng_math::polygon::convex_contains;
use throng_math::{Plane, PlaneIntersection, Point2, Point3, Ray, Rng, Side, Vector3, closest};

use crate::{random_point, random_vector};

fn level(height: f32, up: f32) -> Plane {
    Plane::new(Point3::new(7.0, height, -3.0), Vector3::y() * up).unwrap()
}

#[test]
fn a_plane_tells_its_sides_apart() {
    let floor = Plane::through([[0.0, 2.0, 0.0], [0.0, 2.0, 1.0], [1.0, 2.0, 0.0]].map(Point3::from)).unwrap();
    assert_eq!(floor, level(2.0, 9.0));
    assert_eq!(
        [3.0, 2.005, 1.0].map(|y| floor.side(Point3::new(5.0, y, 5.0), 0.01)),
        [Side::Front, Side::On, Side::Back]
    );
    assert_eq!(Plane::through([0.0, 1.0, 3.0].map(|x| Point3::new(x, x, 0.0))), None);
    assert_eq!(Plane::new(Point3::origin(), Vector3::zeros()), None);
}

#[test]
fn a_ray_meets_a_plane_only_ahead_of_itself() {
    let cast =
        |y, rise| level(2.0, 1.0).intersect_ray(&Ray::new(Point3::new(0.0, y, 0.0), Vector3::new(1.0, rise, 0.0)));
    assert_eq!([cast(5.0, -2.0), cast(0.0, 0.5), cast(2.0, 0.0)], [Some(1.5), Some(4.0), Some(0.0)]);
    assert_eq!([cast(5.0, 2.0), cast(5.0, 0.0), cast(f32::NAN, 1.0)], [None; 3]);
}

#[test]
fn two_planes_meet_in_a_line_that_lies_in_both() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let shared = random_point(&mut rng);
        let [a, b] = [(); 2].map(|()| Plane::new(shared, random_vector(&mut rng)).unwrap());
        let PlaneIntersection::Line(line) = a.intersect_plane(&b, 0.0) else { panic!("{a:?} misses {b:?}") };
        for point in [line.at(-3.0), line.at(4.0)] {
            assert_eq!((a.side(point, 1e-4), b.side(point, 1e-4)), (Side::On, Side::On));
        }
    }
}

#[test]
fn parallel_planes_coincide_whichever_way_they_face() {
    let meet = |height, up| level(2.0, 1.0).intersect_plane(&level(height, up), 0.001);
    assert_eq!([meet(2.0, 1.0), meet(2.0005, -1.0)], [PlaneIntersection::Coincident; 2]);
    assert_eq!([meet(3.0, 1.0), meet(-2.0, -1.0)], [PlaneIntersection::Parallel; 2]);
}

fn samples([start, end]: [Point3<f32>; 2]) -> impl Iterator<Item = Point3<f32>> {
    (0..=60_u8).map(move |step| start.lerp(&end, f32::from(step) / 60.0))
}

/// Neither further than any sample, nor nearer than the samples' spacing allows.
fn assert_least(found: f32, sampled: impl Iterator<Item = f32>) {
    let least = sampled.fold(f32::MAX, f32::min);
    assert!(found <= least + 1e-5 && found > least - 0.2, "{found} beside {least}");
}

#[test]
fn closest_points_match_brute_force_also_on_degenerate_shapes() {
    let mut rng = Rng::new(2);
    for _ in 0..100 {
        let [point, a, b, c] = [(); 4].map(|()| random_point(&mut rng));
        for triangle @ [a, b, c] in [[a, b, c], [a, b, a.lerp(&b, 0.4)], [a, a, c], [a, a, a]] {
            let all = samples([a, b]).flat_map(|base| samples([base, c]));
            assert_least((closest::on_triangle(point, triangle) - point).norm(), all.map(|on| (on - point).norm()));
            assert_least(
                (closest::on_segment(point, [a, b]) - point).norm(),
                samples([a, b]).map(|on| (on - point).norm()),
            );

            for other in [[c, point], [c, c + (b - a) * 0.7], [point, point]] {
                let [near, far] = closest::between_segments([a, b], other);
                assert_least(
                    (near - far).norm(),
                    samples([a, b]).flat_map(|p| samples(other).map(move |q| (p - q).norm())),
                );
                assert!(
                    (closest::on_segment(near, [a, b]) - near).norm() + (closest::on_segment(far, other) - far).norm()
                        < 1e-5
                );
            }
        }
    }
}

#[test]
fn a_convex_polygon_holds_its_inside_and_its_outline() {
    let mut diamond = [[3.0, 0.0], [0.0, 3.0], [0.0, 3.0], [-3.0, 0.0], [-1.0, -2.0], [0.0, -3.0]].map(Point2::from);
    for _ in 0..2 {
        diamond.reverse();
        for (x, y) in (-5..=5_i8).flat_map(|x| (-5..=5_i8).map(move |y| (f32::from(x), f32::from(y)))) {
            assert_eq!(convex_contains(&diamond, Point2::new(x, y)), x.abs() + y.abs() <= 3.0, "{x}, {y}");
        }
    }
}

#[test]
fn a_polygon_of_no_area_holds_only_its_outline() {
    let line = [0.0, 1.0, 2.0].map(|x| Point2::new(x, x));
    let probes = [[1.5, 1.5], [3.0, 3.0], [1.0, 0.0]];
    assert_eq!(probes.map(|probe| convex_contains(&line, probe.into())), [true, false, false]);
    assert!(!convex_contains(&[], Point2::origin()));
}
