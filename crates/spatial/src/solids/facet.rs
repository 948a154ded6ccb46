//! One triangle against a ray, a moving sphere or a plumb line.

use super::{Course, Point, SurfaceHit, Vector, edges};

/// An offset smaller than this share of a coordinate has no direction that can be trusted.
const ROUNDING: f64 = 1e-12;
/// The sine of the angle up to which a touching sphere slides. It covers the rounding of a direction to `f32`.
const GRAZING: f64 = 1e-6;

/// A triangle, from whose front the corners run counter-clockwise.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet(pub(crate) [Point; 3]);

impl Facet {
    /// Points to the front, and is twice the area long.
    pub(crate) fn area_vector(&self) -> Vector {
        let [a, b, c] = self.0;
        (b - a).cross(&(c - a))
    }

    /// Where a ray meets it, from either side. A ray in its plane misses.
    ///
    /// The corners are sheared so that the ray is an axis (Woop, Benthin and Wald, 2013). Triangles that share an edge
    /// then get exactly opposite numbers for it, and no ray slips between them.
    pub(crate) fn cast_ray(&self, course: &Course) -> Option<f64> {
        let direction = course.direction;
        let along = direction.iamax();
        let [a, b, c] = self.0.map(|corner| {
            let offset = corner - course.origin;
            let shear = |axis: usize| offset[axis] * direction[along] - offset[along] * direction[axis];
            Vector::new(shear((along + 1) % 3), shear((along + 2) % 3), offset[along])
        });
        let weights = Vector::from([(b, c), (c, a), (a, b)].map(|(from, to)| from.x * to.y - from.y * to.x));
        if weights.min() < 0.0 && weights.max() > 0.0 {
            return None;
        }
        let t = weights.dot(&Vector::new(a.z, b.z, c.z)) / (weights.sum() * direction[along]);
        (t >= 0.0 && t.is_finite()).then_some(t)
    }

    /// When a moving sphere first touches its face, an edge or a corner. It must have some area. A sphere that touches
    /// from the start hits only if it moves closer.
    pub(crate) fn sweep_sphere(&self, course: &Course, radius: f64) -> Option<f64> {
        if radius == 0.0 {
            return self.cast_ray(course);
        }
        let toward = self.nearest(course.origin) - course.origin;
        if toward.norm() <= radius {
            // Distance to a convex shape is convex along a line: if it doesn't fall at first, it never does.
            let closes_in = toward.dot(&course.direction) > GRAZING * toward.norm() * course.direction.norm();
            return if closes_in { Some(0.0) } else { self.cast_ray(course) };
        }
        let on_edges = edges(&self.0).filter_map(|(from, to)| sweep_to_edge(course, radius, from, to));
        let on_corners =
            self.0.iter().filter_map(|corner| enter_ball(course.origin - corner, course.direction, radius));
        // The centre's own ray stops a sphere that is smaller than the rounding of the other tests.
        let on_face = self.sweep_to_face(course, radius).into_iter().chain(self.cast_ray(course));
        on_edges.chain(on_corners).chain(on_face).reduce(f64::min)
    }

    fn sweep_to_face(&self, course: &Course, radius: f64) -> Option<f64> {
        let normal = self.area_vector().normalize();
        let height = normal.dot(&(course.origin - self.0[0]));
        let approach = -normal.dot(&course.direction) * height.signum();
        let t = (height.abs() - radius).max(0.0) / approach;
        (approach > 0.0 && self.is_over(course.at(t), normal)).then_some(t)
    }

    fn is_over(&self, point: Point, normal: Vector) -> bool {
        edges(&self.0).all(|(from, to)| (to - from).cross(&(point - from)).dot(&normal) >= 0.0)
    }

    /// Its point that is nearest to another. It must have some area.
    pub(crate) fn nearest(&self, point: Point) -> Point {
        let normal = self.area_vector();
        if self.is_over(point, normal) {
            return point - normal * (normal.dot(&(point - self.0[0])) / normal.norm_squared());
        }
        let on_edge = |(from, to): (Point, Point)| {
            from + (to - from) * ((point - from).dot(&(to - from)) / (to - from).norm_squared()).clamp(0.0, 1.0)
        };
        let distance = |other: Point| (other - point).norm_squared();
        edges(&self.0).map(on_edge).fold(self.0[0], |a, b| if distance(b) < distance(a) { b } else { a })
    }

    /// The contact that a sweep found at `t`.
    pub(crate) fn hit(&self, course: &Course, radius: f64, t: f64, face: usize) -> SurfaceHit {
        let centre = course.at(t);
        let point = self.nearest(centre);
        let front = self.area_vector().normalize();
        let facing = if front.dot(&course.direction) > 0.0 { -front } else { front };
        let rounding = ROUNDING * centre.coords.amax();
        let away = (centre - point).try_normalize(rounding).filter(|_| radius > rounding);
        SurfaceHit { t: t as f32, point: point.cast(), normal: away.unwrap_or(facing).cast(), face }
    }

    /// How the upright line through a point crosses it: 1 if it faces up, -1 if down, and 0 for a miss.
    ///
    /// A line through an edge or a corner counts as moved a hair along X, and far less along Z. It therefore crosses
    /// a closed surface as often upward as downward.
    pub(crate) fn plumb_crossing(&self, point: Point) -> i32 {
        let side = |edge: usize| {
            let (from, to) = (self.0[edge] - point, self.0[(edge + 1) % 3] - point);
            let turns = [from.z * to.x - from.x * to.z, to.z - from.z, from.x - to.x];
            turns.into_iter().find(|&turn| turn != 0.0).map_or(0, |turn| if turn > 0.0 { 1 } else { -1 })
        };
        let first = side(0);
        if first == side(1) && first == side(2) { first } else { 0 }
    }
}

/// When a moving sphere touches a segment between its ends.
fn sweep_to_edge(course: &Course, radius: f64, from: Point, to: Point) -> Option<f64> {
    let edge = to - from;
    let along = |vector: Vector| vector.dot(&edge) / edge.norm_squared();
    let across = |vector: Vector| vector - edge * along(vector);
    let t = enter_ball(across(course.origin - from), across(course.direction), radius)?;
    (0.0..=1.0).contains(&along(course.at(t) - from)).then_some(t)
}

/// When a moving point comes within `radius` of the origin. Working back from its nearest approach keeps the digits
/// that the usual discriminant loses for a small ball far away.
fn enter_ball(start: Vector, velocity: Vector, radius: f64) -> Option<f64> {
    let nearest = -start.dot(&velocity) / velocity.norm_squared();
    let depth = radius * radius - (start + velocity * nearest).norm_squared();
    (nearest >= 0.0 && depth >= 0.0).then(|| (nearest - (depth / velocity.norm_squared()).sqrt()).max(0.0))
}
