//! Makes convex shapes.

use std::sync::Arc;

use throng_math::Point3;
use throng_math::nalgebra::{Point, SVector};

use super::{Shape, ShapeError, check_points, size};
use crate::composite::Geometry;
use crate::convex::{Convex, Core, Polygon, Polyhedron, SupportFunction};
use crate::vector::{Vec3, lift, lower, lower_point};

/// A Minkowski sum is built corner by corner only if that makes no more points than this.
const MOST_SUMMED_CORNERS: usize = 1 << 16;

impl<const D: usize> Shape<D> {
    /// A circle or a sphere. With no radius it is a point.
    pub fn ball(radius: f32) -> Result<Self, ShapeError> {
        Ok(Self::of(Core::Point, size(radius)?))
    }

    /// A rectangle or a box, from its length along each axis.
    pub fn cuboid(lengths: impl Into<SVector<f32, D>>) -> Result<Self, ShapeError> {
        let lengths = lengths.into();
        lengths.iter().try_for_each(|&length| size(length).map(drop))?;
        Ok(Self::of(Core::Cuboid(lift(lengths / 2.0)), 0.0))
    }

    /// Everything within a radius of a segment. With no radius it is the segment.
    pub fn capsule(ends: [impl Into<Point<f32, D>>; 2], radius: f32) -> Result<Self, ShapeError> {
        let ends = ends.map(Into::into);
        check_points(&ends)?;
        Ok(Self::of(Core::Segment(ends.map(|end| lift(end.coords))), size(radius)?))
    }

    /// The smallest convex polygon or polyhedron around some points, which must enclose some area or volume.
    pub fn convex_hull(points: &[Point<f32, D>]) -> Result<Self, ShapeError> {
        check_points(points)?;
        Ok(Self::of(Self::hull(points.iter().map(|point| lift(point.coords)))?, 0.0))
    }

    /// Any convex shape, from a function that is given a unit vector and returns a point that is furthest along it.
    ///
    /// A function that no convex shape has gives meaningless answers, but every query still ends.
    pub fn from_support(
        support: impl Fn(SVector<f32, D>) -> Point<f32, D> + Send + Sync + 'static,
    ) -> Result<Self, ShapeError> {
        let axes = (0..D).map(|axis| lower::<D>(Vec3::ith(axis, 1.0)));
        let extremes: Vec<_> = axes.flat_map(|axis| [support(axis), support(-axis)]).collect();
        check_points(&extremes)?;
        let lifted = move |direction: Vec3| {
            let direction = if D == 2 { direction.xy().push(0.0) } else { direction };
            lift(support(lower(direction.try_normalize(0.0).unwrap_or_else(Vec3::x))).coords)
        };
        Ok(Self::of(Core::Custom(SupportFunction(Arc::new(lifted))), 0.0))
    }

    /// This convex shape, grown by a radius all round.
    pub fn rounded(&self, radius: f32) -> Result<Self, ShapeError> {
        let convex = self.convex()?;
        Ok(Self(Geometry::Convex(Convex { radius: convex.radius + size(radius)?, ..convex.clone() })))
    }

    /// Every sum of a point of this convex shape and a point of another. That of two polytopes is a polytope.
    pub fn minkowski_sum(&self, other: &Self) -> Result<Self, ShapeError> {
        self.combined(other, 1.0)
    }

    /// Every point of this convex shape less a point of another: the places where the other's origin makes them touch.
    pub fn minkowski_difference(&self, other: &Self) -> Result<Self, ShapeError> {
        self.combined(other, -1.0)
    }

    fn combined(&self, other: &Self, sign: f64) -> Result<Self, ShapeError> {
        let (a, b) = (self.convex()?, other.convex()?);
        let corners = a.core.corners().zip(b.core.corners()).filter(|(a, b)| a.len() * b.len() <= MOST_SUMMED_CORNERS);
        let hull =
            corners.and_then(|(a, b)| Self::hull(a.iter().flat_map(|a| b.iter().map(move |b| a + b * sign))).ok());
        let core = hull.unwrap_or_else(|| {
            let (a, b) = (a.core.clone(), b.core.clone());
            Core::Custom(SupportFunction(Arc::new(move |direction| {
                a.support(direction) + b.support(direction * sign) * sign
            })))
        });
        Ok(Self::of(core, a.radius + b.radius))
    }

    fn hull(points: impl Iterator<Item = Vec3>) -> Result<Core, ShapeError> {
        Ok(if D == 2 {
            Core::Polygon(Arc::new(Polygon::around(&points.map(lower_point).collect::<Vec<_>>())?))
        } else {
            Core::Polyhedron(Arc::new(Polyhedron::around(&points.map(lower_point).collect::<Vec<_>>())?))
        })
    }

    fn of(core: Core, radius: f64) -> Self {
        Self(Geometry::Convex(Convex::new(core, radius, D == 2)))
    }

    pub(super) fn convex(&self) -> Result<&Convex, ShapeError> {
        if let Geometry::Convex(convex) = &self.0 { Ok(convex) } else { Err(ShapeError::NotConvex) }
    }
}

impl Shape<3> {
    /// A cylinder along the Y axis.
    pub fn cylinder(height: f32, radius: f32) -> Result<Self, ShapeError> {
        Ok(Self::of(Core::Cylinder { half_height: size(height)? / 2.0, radius: size(radius)? }, 0.0))
    }

    /// A cone along the Y axis, with its tip up and half of its height on each side of the origin.
    pub fn cone(height: f32, radius: f32) -> Result<Self, ShapeError> {
        Ok(Self::of(Core::Cone { half_height: size(height)? / 2.0, radius: size(radius)? }, 0.0))
    }

    /// A triangle, which need not have any area.
    pub fn triangle(corners: [Point3<f32>; 3]) -> Result<Self, ShapeError> {
        check_points(&corners)?;
        Ok(Self(Geometry::Convex(Convex::triangle(corners.map(|corner| lift(corner.coords))))))
    }
}
