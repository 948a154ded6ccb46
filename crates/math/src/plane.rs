use crate::{Point3, Ray, Vector3, Vector4};

/// Directions whose angle has a smaller sine than this count as parallel: it is within the rounding of unit vectors.
const PARALLEL: f32 = 1e-6;

/// A plane with a front and a back: the points `p` where `normal · p + offset` is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    normal: Vector3<f32>,
    offset: f32,
}

/// Where a point is, as a [`Plane`] sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Where the normal points.
    Front,
    /// On the plane, within a tolerance.
    On,
    /// Where the normal points away from.
    Back,
}

/// What two [`Plane`]s have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaneIntersection {
    /// A line, which runs both ways from its point nearest the origin. Its direction is the first normal crossed with
    /// the second, as a unit vector.
    Line(Ray),
    /// Nothing.
    Parallel,
    /// Everything, though they may face opposite ways.
    Coincident,
}

impl Plane {
    /// The plane through a point that faces along a vector, or `None` if that has no direction.
    pub fn new(point: Point3<f32>, normal: Vector3<f32>) -> Option<Self> {
        Self::from_coefficients(normal.push(-normal.dot(&point.coords)))
    }

    /// The plane of a triangle, from whose front the corners run counter-clockwise; `None` if they lie on a line.
    pub fn through([a, b, c]: [Point3<f32>; 3]) -> Option<Self> {
        let origin = a.cast::<f64>();
        let normal = (b.cast() - origin).cross(&(c.cast() - origin)).try_normalize(0.0)?;
        Self::new(a, normal.cast())
    }

    /// The plane `ax + by + cz + d = 0`, or `None` if `(a, b, c)` has no direction.
    pub fn from_coefficients(coefficients: Vector4<f32>) -> Option<Self> {
        let unit = (coefficients.cast::<f64>() / coefficients.xyz().cast::<f64>().norm()).cast::<f32>();
        unit.iter().all(|value| value.is_finite()).then(|| Self { normal: unit.xyz(), offset: unit.w })
    }

    /// The unit vector that points to the front.
    #[inline]
    pub fn normal(&self) -> Vector3<f32> {
        self.normal
    }

    /// How far a point is in front; negative behind.
    #[inline]
    pub fn signed_distance(&self, point: Point3<f32>) -> f32 {
        self.normal.dot(&point.coords) + self.offset
    }

    /// Which side a point is on. Within `tolerance` metres it is on the plane.
    #[inline]
    pub fn side(&self, point: Point3<f32>, tolerance: f32) -> Side {
        match self.signed_distance(point) {
            distance if distance > tolerance => Side::Front,
            distance if distance < -tolerance => Side::Back,
            _ => Side::On,
        }
    }

    /// Where along a ray it meets the plane, from either side; `None` if it points away or runs beside it. A ray that
    /// starts on the plane meets it at 0.
    pub fn intersect_ray(&self, ray: &Ray) -> Option<f32> {
        let (distance, approach) = (self.signed_distance(ray.origin), -self.normal.dot(&ray.direction));
        if distance == 0.0 {
            return Some(0.0);
        }
        (approach.abs() > PARALLEL * ray.direction.norm()).then(|| distance / approach).filter(|&t| t >= 0.0)
    }

    /// Where it meets another plane. Parallel planes within `tolerance` metres of each other coincide.
    pub fn intersect_plane(&self, other: &Self, tolerance: f32) -> PlaneIntersection {
        let (first, second) = (self.normal.cast::<f64>(), other.normal.cast::<f64>());
        let along = first.cross(&second);
        if along.norm() > f64::from(PARALLEL) {
            let across = second * f64::from(self.offset) - first * f64::from(other.offset);
            let origin = along.cross(&across) / along.norm_squared();
            return PlaneIntersection::Line(Ray::new(origin.cast().into(), along.normalize().cast()));
        }
        let gap = self.offset - other.offset * self.normal.dot(&other.normal).signum();
        if gap.abs() <= tolerance { PlaneIntersection::Coincident } else { PlaneIntersection::Parallel }
    }
}
