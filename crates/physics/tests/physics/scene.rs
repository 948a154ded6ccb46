//! Worlds to try things in.

use throng_math::{Point3, Rng, Vector3};
use throng_physics::{Body, BodyId, Physics, PhysicsSettings, Shape};

pub(crate) const G: f32 = 9.81;

pub(crate) fn cube(side: f32) -> Shape {
    Shape::cuboid(Vector3::repeat(side)).unwrap()
}

pub(crate) fn ball(radius: f32, mass: f32, at: [f32; 3]) -> Body {
    Body::dynamic(Shape::ball(radius).unwrap(), mass).at(at.into())
}

/// A fixed box between two corners.
pub(crate) fn block(min: [f32; 3], max: [f32; 3]) -> Body {
    let (min, max) = (Point3::from(min), Point3::from(max));
    Body::fixed(Shape::cuboid(max - min).unwrap()).at(min.lerp(&max, 0.5))
}

pub(crate) fn empty() -> Physics {
    Physics::new(PhysicsSettings::default()).unwrap()
}

pub(crate) fn weightless() -> Physics {
    Physics::new(PhysicsSettings::default().with_gravity(Vector3::zeros())).unwrap()
}

/// A world with a floor at height 0, as a mesh of squares 2 m wide, and that floor.
pub(crate) fn floored() -> (Physics, BodyId) {
    let squares = (-15..15_i8).flat_map(|x| (-15..15_i8).map(move |z| (2.0 * f32::from(x), 2.0 * f32::from(z))));
    let halves = squares.flat_map(|(x, z)| {
        let [a, b, c, d] =
            [(0.0, 0.0), (0.0, 2.0), (2.0, 2.0), (2.0, 0.0)].map(|(dx, dz)| Point3::new(x + dx, 0.0, z + dz));
        [[a, b, c], [a, c, d]]
    });
    let mut physics = empty();
    let floor = physics.add(&Body::fixed(Shape::mesh(&halves.collect::<Vec<_>>()).unwrap())).unwrap();
    (physics, floor)
}

/// Boxes and balls that tumble into a heap.
pub(crate) fn heap() -> (Physics, Vec<BodyId>) {
    let ((mut physics, _), mut rng) = (floored(), Rng::new(7));
    let mut drop = |index: u8| {
        let shape = if index.is_multiple_of(3) { Shape::ball(0.3).unwrap() } else { cube(0.6) };
        let at = Point3::new(rng.range(-0.5..0.5), 0.5 + 0.7 * f32::from(index), rng.range(-0.5..0.5));
        physics.add(&Body::dynamic(shape, rng.range(1.0..20.0)).at(at).with_spin(Vector3::x())).unwrap()
    };
    let bodies = (0..16).map(&mut drop).collect();
    (physics, bodies)
}

pub(crate) fn run(physics: &mut Physics, steps: usize) {
    (0..steps).for_each(|_| physics.step());
}

#[track_caller]
pub(crate) fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}
