//! Seeded sets of boxes, ordinary and degenerate.

use throng_math::{Aabb, Point3, Rng, Vector3};

pub(crate) fn offset(rng: &mut Rng, reach: f32) -> Vector3<f32> {
    Vector3::from([(); 3].map(|()| rng.range(-reach..reach)))
}

pub(crate) fn point_box(point: Point3<f32>) -> Aabb {
    Aabb::new(point, point)
}

/// Boxes up to `size` long, that start within `reach` of `center`.
pub(crate) fn cloud(rng: &mut Rng, count: usize, center: Point3<f32>, reach: f32, size: f32) -> Vec<Aabb> {
    let mut next = || {
        let min = center + offset(rng, reach);
        Aabb::new(min, min + offset(rng, size).abs())
    };
    (0..count).map(|_| next()).collect()
}

pub(crate) fn all(rng: &mut Rng) -> Vec<Vec<Aabb>> {
    let (origin, far) = (Point3::origin(), Point3::new(1e6, -3e4, -1e6));
    let lattice = (0..216).map(|i| Point3::new((i % 6) as f32, (i / 6 % 6) as f32, (i / 36) as f32));
    let ever_finer = std::iter::successors(Some(1e11_f32), |x| Some(x * 0.6)).take(125);
    vec![
        Vec::new(),
        cloud(rng, 1, origin, 1.0, 1.0),
        cloud(rng, 9, origin, 3.0, 1.0),
        cloud(rng, 700, origin, 20.0, 2.0),
        cloud(rng, 300, origin, 5.0, 0.0),
        cloud(rng, 300, far, 10.0, 1.0),
        cloud(rng, 150, Point3::new(1.0, 2.0, 3.0), 0.0, 0.0),
        [cloud(rng, 200, origin, 1.0, 0.01), cloud(rng, 10, origin, 90.0, 200.0), cloud(rng, 9, far, 1e9, 0.0)]
            .concat(),
        lattice.map(|min| Aabb::new(min, min + Vector3::repeat(1.0))).collect(),
        ever_finer.map(|x| point_box(Point3::new(x, x, 0.0))).collect(),
        (0..100).map(|x| point_box(Point3::new(x as f32, 0.0, 0.0))).collect(),
    ]
}

/// Boxes that no tree may take.
pub(crate) fn unstorable() -> [Aabb; 5] {
    let reaching = |x: f32| Aabb::new(Point3::origin(), Point3::new(x, 1.0, 1.0));
    [reaching(f32::NAN), reaching(f32::INFINITY), reaching(1e13), reaching(-1.0), Aabb::EMPTY]
}
