use throng_math::simd::supported_levels;
use throng_math::{Point3, Ray, Rng, Vector3};
use throng_spatial::{BvhError, TriangleMesh};

use crate::scenes::offset;

type Triangle = [Point3<f32>; 3];

const FLOOR: Triangle = [Point3::new(0.0, 0.0, 0.0), Point3::new(0.0, 0.0, 4.0), Point3::new(4.0, 0.0, 0.0)];

fn soup(rng: &mut Rng, count: usize, center: Point3<f32>) -> Vec<Triangle> {
    let mut next = || {
        let middle = center + offset(rng, 10.0);
        [(); 3].map(|()| middle + offset(rng, 2.0))
    };
    (0..count).map(|_| next()).collect()
}

/// A closed box of squares, each cut in two, with every corner moved by `place`.
fn closed_surface(place: impl Fn(Vector3<f32>) -> Point3<f32>) -> Vec<Triangle> {
    let mut triangles = Vec::new();
    for (axis, side) in (0..3).flat_map(|axis| [(axis, -4), (axis, 4)]) {
        for (u, v) in (-4..4).flat_map(|u| (-4..4).map(move |v| (u, v))) {
            let [a, b, c, d] = [(u, v), (u + 1, v), (u + 1, v + 1), (u, v + 1)]
                .map(|(u, v)| place(Vector3::from_fn(|row, _| [side, u, v][(row + axis) % 3] as f32)));
            triangles.extend([[a, b, c], [a, c, d]]);
        }
    }
    triangles
}

/// Meets the triangle's plane in `f64`, and checks that the point is inside each edge.
fn distance(ray: &Ray, triangle: &Triangle) -> Option<f64> {
    let (direction, [a, b, c]) = (ray.direction.cast::<f64>(), triangle.map(|p| p.cast() - ray.origin.cast::<f64>()));
    let normal = (b - a).cross(&(c - a));
    let t = a.dot(&normal) / direction.dot(&normal);
    let inside = |(from, to): (Vector3<f64>, Vector3<f64>)| (to - from).cross(&(direction * t - from)).dot(&normal);
    (t >= 0.0 && [(a, b), (b, c), (c, a)].into_iter().all(|edge| inside(edge) >= 0.0)).then_some(t)
}

fn assert_matches_brute_force(mesh: &TriangleMesh, triangles: &[Triangle], center: Point3<f32>, rng: &mut Rng) {
    let mut hits = 0;
    for _ in 0..300 {
        let (ray, reach) = (Ray::new(center + offset(rng, 12.0), offset(rng, 2.0)), rng.range(0.0..30.0));
        let distances = triangles.iter().enumerate().filter_map(|(index, t)| Some((index, distance(&ray, t)?)));
        let within: Vec<_> = distances.filter(|&(_, t)| t <= f64::from(reach)).collect();
        let (nearest, any) = (mesh.cast_ray(&ray, reach), mesh.any_hit(&ray, reach));
        let expected = within.iter().min_by(|a, b| a.1.total_cmp(&b.1));
        assert_eq!(nearest.map(|hit| hit.triangle), expected.map(|&(index, _)| index), "{ray:?}");
        assert_eq!(any.is_some(), expected.is_some(), "{ray:?}");
        for hit in nearest.into_iter().chain(any) {
            assert!(within.iter().any(|&(index, t)| index == hit.triangle && (t - f64::from(hit.t)).abs() < 1e-3));
            let corners = triangles[hit.triangle].iter().zip(hit.weights);
            let reached: Vector3<f32> = corners.map(|(corner, weight)| (corner - ray.origin) * weight).sum();
            assert!((reached - ray.direction * hit.t).norm() < 1e-4, "{hit:?}");
            hits += 1;
        }
    }
    assert!(hits > 100, "only {hits} hits were compared");
}

#[test]
fn hits_match_brute_force_before_and_after_a_refit() {
    let mut rng = Rng::new(1);
    let triangles = soup(&mut rng, 1000, Point3::origin());
    let mut mesh = TriangleMesh::new(&triangles).unwrap();
    assert_matches_brute_force(&mesh, &triangles, Point3::origin(), &mut rng);
    let far = Point3::new(1e5, 300.0, -1e5);
    let moved = soup(&mut rng, 1000, far);
    assert_eq!(allocation_counter::measure(|| mesh.refit(&moved).unwrap()).count_total, 0);
    assert_matches_brute_force(&mesh, &moved, far, &mut rng);
}

#[test]
fn no_ray_leaves_a_closed_surface_through_a_corner_or_an_edge() {
    let mut rng = Rng::new(2);
    for (center, scale) in [(0.0, 1.0), (0.0, 1e-6), (0.3, 1e6), (1e5, 3.7)] {
        let center = Point3::new(center, center, -center);
        let cube = closed_surface(|corner| center + corner * scale);
        let ball = closed_surface(|corner| center + corner.normalize() * 4.0 * scale);
        for triangles in [cube, ball] {
            let mesh = TriangleMesh::new(&triangles).unwrap();
            for [a, b, c] in triangles {
                for origin in [center, center + offset(&mut rng, 2.0) * scale] {
                    for target in [a, a.lerp(&b, rng.unit()), a.lerp(&c, 0.5)] {
                        let ray = Ray::new(origin, target - origin);
                        let hit = mesh.cast_ray(&ray, f32::INFINITY);
                        assert!(hit.is_some_and(|hit| (hit.t - 1.0).abs() < 0.01), "{ray:?} gave {hit:?}");
                        assert!(mesh.any_hit(&ray, 1.01).is_some(), "{ray:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn every_simd_level_gives_the_same_bits_without_allocating() {
    let mut rng = Rng::new(3);
    let mesh = TriangleMesh::new(&soup(&mut rng, 500, Point3::origin())).unwrap();
    for level in supported_levels() {
        let other = mesh.clone().with_level(level);
        let allocations = allocation_counter::measure(|| {
            for _ in 0..300 {
                let ray = Ray::new(offset(&mut rng, 10.0).into(), offset(&mut rng, 1.0));
                assert_eq!(other.cast_ray(&ray, 50.0), mesh.cast_ray(&ray, 50.0));
                assert_eq!(other.any_hit(&ray, 50.0), mesh.any_hit(&ray, 50.0));
            }
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn of_coincident_triangles_the_first_is_hit_from_either_side_and_at_full_reach() {
    let mesh = TriangleMesh::new(&[FLOOR; 100]).unwrap();
    for height in [3.0_f32, -3.0, 0.0] {
        let ray = Ray::new(Point3::new(1.0, height, 2.0), Vector3::y() * -height.signum());
        let hit = mesh.cast_ray(&ray, height.abs()).unwrap();
        assert_eq!((hit.triangle, hit.t, hit.weights, hit.normal), (0, height.abs(), [0.25, 0.5, 0.25], Vector3::y()));
        assert_eq!(mesh.cast_ray(&ray, height.abs() - 0.001), None);
    }
}

#[test]
fn flat_views_and_meaningless_rays_hit_nothing() {
    let (above, down) = (Point3::new(0.0, 1.0, 0.0), -Vector3::y());
    for triangles in [&[][..], &[[FLOOR[0]; 3]], &[[FLOOR[0], FLOOR[1], FLOOR[1]]]] {
        assert_eq!(TriangleMesh::new(triangles).unwrap().cast_ray(&Ray::new(above, down), 9.0), None);
    }
    let mesh = TriangleMesh::new(&[FLOOR]).unwrap();
    assert!(mesh.cast_ray(&Ray::new(above, down), 9.0).is_some());
    for (ray, reach) in [
        (Ray::new(Point3::new(-1.0, 0.0, 1.0), Vector3::x()), 9.0),
        (Ray::new(FLOOR[0], Vector3::zeros()), 9.0),
        (Ray::new(above, down * f32::NAN), 9.0),
        (Ray::new(above * f32::INFINITY, down), 9.0),
        (Ray::new(above, down), f32::NAN),
    ] {
        assert_eq!((mesh.cast_ray(&ray, reach), mesh.any_hit(&ray, reach)), (None, None), "{ray:?}");
    }
}

#[test]
fn bad_triangles_are_refused() {
    let mut mesh = TriangleMesh::new(&[FLOOR; 2]).unwrap();
    for bad in [f32::NAN, f32::INFINITY, -1e13] {
        let triangles = [FLOOR, [FLOOR[0], Point3::new(0.0, bad, 0.0), FLOOR[2]]];
        assert_eq!(TriangleMesh::new(&triangles).unwrap_err(), BvhError::Item(1));
        assert_eq!(mesh.refit(&triangles), Err(BvhError::Item(1)));
    }
    assert_eq!(mesh.refit(&[FLOOR]), Err(BvhError::Count { built: 2, given: 1 }));
}
