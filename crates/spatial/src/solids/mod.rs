//! The geometry under BSP trees, voxel grids and height fields.
//!
//! It is in `f64`, where differences and products of nearby `f32` coordinates are exact, so that answers far from the
//! origin are as good as their input.

mod course;
mod facet;
#[cfg(test)]
pub(crate) mod specimens;

use throng_math::{Point3, Vector3};

pub(crate) use course::{Course, Span};
pub(crate) use facet::Facet;

pub(crate) type Point = Point3<f64>;
pub(crate) type Vector = Vector3<f64>;

/// Where a ray or a moving sphere first touches a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfaceHit {
    /// How far it went, in lengths of the ray's direction.
    pub t: f32,
    /// The point of the surface that it touches.
    pub point: Point3<f32>,
    /// The unit vector from the surface toward what hit it.
    pub normal: Vector3<f32>,
    /// The index of the polygon or triangle.
    pub face: usize,
}

pub(crate) fn is_finite(point: &Point3<f32>) -> bool {
    point.iter().all(|coordinate| coordinate.is_finite())
}

/// The sides of a polygon, each as its two ends.
pub(crate) fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners.iter().copied().zip(corners.iter().skip(1).chain(corners.first()).copied())
}

/// The least and the greatest coordinate of some points along an axis.
pub(crate) fn extent(points: impl Iterator<Item = Point>, axis: usize) -> (f64, f64) {
    points.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), point| (low.min(point[axis]), high.max(point[axis])))
}

/// Replaces `kept` with the part of a convex polygon where `height` is not negative.
pub(crate) fn clip(corners: &[Point], height: impl Fn(Point) -> f64, kept: &mut Vec<Point>) {
    kept.clear();
    for (from, to) in edges(corners) {
        let (start, end) = (height(from), height(to));
        if start >= 0.0 {
            kept.push(from);
        }
        if start * end < 0.0 {
            kept.push(from + (to - from) * (start / (start - end)));
        }
    }
}
