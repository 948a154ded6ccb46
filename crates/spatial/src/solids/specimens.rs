//! Meshes to test with, and plain ways to query them that share no code with the real ones.

use std::f32::consts::{PI, TAU};

use throng_math::{Aabb, Point3, Ray, Rng, UnitQuaternion, Vector3, closest, scalar};

pub(crate) type Triangle = [Point3<f32>; 3];

pub(crate) fn vector(rng: &mut Rng, reach: f32) -> Vector3<f32> {
    Vector3::from_fn(|_, _| rng.range(-reach..reach))
}

/// Small whole numbers, which make things touch and coincide.
pub(crate) fn whole_vector(rng: &mut Rng, reach: u32) -> Vector3<f32> {
    Vector3::from_fn(|_, _| rng.below(2 * reach + 1) as f32 - reach as f32)
}

pub(crate) fn turn(rng: &mut Rng) -> UnitQuaternion<f32> {
    UnitQuaternion::from_scaled_axis(vector(rng, PI))
}

/// The sides of a box, facing out.
pub(crate) fn sides(bounds: &Aabb) -> [[Point3<f32>; 4]; 6] {
    let corner = |bits: usize| Point3::from([0, 1, 2].map(|axis| [bounds.min, bounds.max][bits >> axis & 1][axis]));
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]].map(|side| side.map(corner))
}

pub(crate) fn halves([a, b, c, d]: [Point3<f32>; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}

pub(crate) fn cuboid(bounds: &Aabb) -> impl Iterator<Item = Triangle> + use<> {
    sides(bounds).into_iter().flat_map(halves)
}

/// Boxes with whole corners, which touch, overlap and hold each other.
pub(crate) fn blocks(rng: &mut Rng, count: usize, centre: Point3<f32>) -> Vec<Aabb> {
    let block = |_| {
        let min = centre + whole_vector(rng, 3);
        Aabb::new(min, min + whole_vector(rng, 2).abs().add_scalar(1.0))
    };
    (0..count).map(block).collect()
}

/// A unit ball; with two rings it is a pair of cones.
pub(crate) fn ball(rings: usize, segments: usize) -> Vec<Triangle> {
    let corner = |ring: usize, segment: usize| {
        let (sine, cosine) = scalar::sin_cos(PI * ring as f32 / rings as f32);
        let (z, x) = scalar::sin_cos(TAU * (segment % segments) as f32 / segments as f32);
        let width = if ring == rings { 0.0 } else { sine };
        Point3::new(x * width, cosine, z * width)
    };
    let patch = |(i, j)| halves([corner(i, j), corner(i, j + 1), corner(i + 1, j + 1), corner(i + 1, j)]);
    (0..rings).flat_map(|ring| (0..segments).map(move |segment| (ring, segment))).flat_map(patch).collect()
}

/// Triangles that cross each other; every fifth is a needle.
pub(crate) fn soup(rng: &mut Rng, count: usize, centre: Point3<f32>) -> Vec<Triangle> {
    let triangle = |index: usize| {
        let first = centre + vector(rng, 4.0);
        [first, first + vector(rng, 3.0), first + vector(rng, if index.is_multiple_of(5) { 0.01 } else { 3.0 })]
    };
    (0..count).map(triangle).collect()
}

pub(crate) fn distance(point: Point3<f32>, triangle: &Triangle) -> f32 {
    closest::on_triangle(Point3::origin(), triangle.map(|corner| (corner - point).into())).coords.norm()
}

/// By Cramer's rule.
pub(crate) fn ray_triangle(ray: &Ray, triangle: &Triangle) -> Option<f64> {
    let [a, b, c] = triangle.map(|corner| corner.cast::<f64>());
    let (direction, offset) = (ray.direction.cast::<f64>(), ray.origin.cast::<f64>() - a);
    let volume = |u: Vector3<f64>, v: Vector3<f64>, w: Vector3<f64>| u.cross(&v).dot(&w);
    let whole = volume(b - a, c - a, -direction);
    let (u, v) = (volume(offset, c - a, -direction) / whole, volume(b - a, offset, -direction) / whole);
    let t = volume(b - a, c - a, offset) / whole;
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 + 1e-12 && t >= 0.0).then_some(t)
}

pub(crate) fn first_hit(ray: &Ray, triangles: &[Triangle]) -> Option<f32> {
    triangles.iter().filter_map(|triangle| ray_triangle(ray, triangle)).reduce(f64::min).map(|t| t as f32)
}

#[track_caller]
pub(crate) fn assert_same_hit(actual: Option<f32>, expected: Option<f32>, ray: &Ray) {
    let agree = actual.zip(expected).map_or(actual == expected, |(a, b)| (a - b).abs() <= 1e-5 * (1.0 + b));
    assert!(agree, "{actual:?} is not {expected:?} for {ray:?}");
}

/// Rays that no query should answer.
pub(crate) fn senseless_rays() -> impl Iterator<Item = Ray> {
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].into_iter().flat_map(|bad| {
        let odd = Vector3::new(0.5, bad, 0.5);
        [Ray::new(odd.into(), -Vector3::y()), Ray::new(Point3::new(0.5, 0.5, 0.5), odd)]
    })
}
