//! Planes, and the pieces of polygon that they sort and cut.

use std::ops::Range;

use crate::solids::{Course, Point, Span, Vector, clip};

/// A plane, with a unit normal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Divider {
    pub(super) normal: Vector,
    offset: f64,
}

impl Divider {
    pub(super) fn new(point: Point, towards: Vector) -> Option<Self> {
        towards.try_normalize(0.0).map(|normal| Self { normal, offset: -normal.dot(&point.coords) })
    }

    /// How far a point is in front; negative behind.
    #[inline]
    pub(super) fn height(&self, point: Point) -> f64 {
        self.normal.dot(&point.coords) + self.offset
    }

    pub(super) fn flipped(&self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    /// The part of a span that is in front, or at most `margin` behind.
    #[inline]
    pub(super) fn in_front(&self, course: &Course, span: Span, margin: f64) -> Option<Span> {
        span.above(self.height(course.origin) + margin, self.normal.dot(&course.direction))
    }

    /// The part of a span that is within `margin` of the plane.
    #[inline]
    pub(super) fn near(&self, course: &Course, span: Span, margin: f64) -> Option<Span> {
        span.between(self.height(course.origin), self.normal.dot(&course.direction), -margin, margin)
    }
}

/// Where a piece is, as a plane sees it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Placing {
    Front,
    Back,
    Coplanar,
    Crossing,
}

/// A flat, convex part of a polygon on its way down the tree.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub(super) corners: Vec<Point>,
    pub(super) plane: Divider,
    /// The triangles that it was cut from.
    pub(super) triangles: Range<usize>,
}

impl Piece {
    /// Corners within `tolerance` of the plane count as on it.
    pub(super) fn placing(&self, divider: &Divider, tolerance: f64) -> Placing {
        // Whatever the rounding, a piece's own plane takes it out of the way, so that building ends.
        if self.plane == *divider {
            return Placing::Coplanar;
        }
        let heights = self.corners.iter().map(|&corner| divider.height(corner));
        match heights
            .fold((false, false), |(front, back), height| (front | (height > tolerance), back | (height < -tolerance)))
        {
            (true, true) => Placing::Crossing,
            (true, false) => Placing::Front,
            (false, true) => Placing::Back,
            (false, false) => Placing::Coplanar,
        }
    }

    /// The part in front of a plane that it crosses.
    pub(super) fn in_front(&self, divider: &Divider, tolerance: f64) -> Self {
        let snapped = |height: f64| if height.abs() > tolerance { height } else { 0.0 };
        let mut corners = Vec::with_capacity(self.corners.len() + 1);
        clip(&self.corners, |corner| snapped(divider.height(corner)), &mut corners);
        Self { corners, plane: self.plane, triangles: self.triangles.clone() }
    }

    pub(super) fn area(&self) -> f64 {
        area_vector(&self.corners).norm() / 2.0
    }
}

/// Points to a polygon's front, and is twice its area long.
pub(super) fn area_vector(corners: &[Point]) -> Vector {
    corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(&(pair[1] - corners[0]))).sum()
}
