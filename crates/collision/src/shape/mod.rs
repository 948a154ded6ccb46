//! Shapes, and why one may be refused.

mod composite;
mod convex;

use throng_math::OutOfRange;
use throng_math::nalgebra::Point;
use throng_spatial::{BvhError, HullError};

use crate::composite::{Geometry, Site};
use crate::{Placed, Pose};

/// No size or coordinate of a shape is over this many metres.
const LARGEST: f32 = 1e9;

/// Why a [`Shape`] could not be made or used.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A radius, a length or a height is negative, NaN or too large.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// The point, triangle or part with this index is out of range.
    #[error("point, triangle or part {0} has a coordinate that is NaN or beyond {LARGEST:e} m")]
    Coordinate(usize),
    /// There is nothing to make it of.
    #[error("a shape needs at least one segment, triangle or part")]
    Empty,
    /// There are more pieces than can be numbered.
    #[error("there are too many triangles or parts; split them among several shapes")]
    TooMany,
    /// The points enclose nothing.
    #[error("the points enclose nothing: they lie on one line or, in 3D, in one plane")]
    Flat,
    /// The edges that start at these corners meet.
    #[error("the outline's edges from corners {0} and {1} cross or touch")]
    Crossing(usize, usize),
    /// The triangle with this index is beside a hole, or is wound against its neighbour.
    #[error("triangle {0} has an edge that no other runs back along; close the mesh, or use it as a surface")]
    Open(usize),
    /// A shape had to be convex.
    #[error("this needs a convex shape, and not a compound, polygon, polyline, mesh or height field")]
    NotConvex,
    /// A shape had to have flat sides.
    #[error("separating axes need boxes or convex hulls that are not rounded; ask for a contact instead")]
    NotPolytope,
}

#[doc(hidden)]
impl From<HullError> for ShapeError {
    fn from(error: HullError) -> Self {
        if let HullError::NotFinite(index) = error { Self::Coordinate(index) } else { Self::Flat }
    }
}

#[doc(hidden)]
impl From<BvhError> for ShapeError {
    fn from(error: BvhError) -> Self {
        if let BvhError::Item(index) = error { Self::Coordinate(index) } else { Self::TooMany }
    }
}

/// Something that can collide, in 2D or 3D, about its own origin. Any shape can be tested against any other of its
/// dimension. Sizes are in metres and may be zero. A clone shares its data.
#[derive(Clone, Debug)]
pub struct Shape<const D: usize>(pub(crate) Geometry);

impl<const D: usize> Shape<D> {
    /// The shape at a pose, ready for queries.
    #[inline]
    pub fn at<'a>(&'a self, pose: &'a Pose<D>) -> Placed<'a, D> {
        Placed(Site { geometry: &self.0, frame: &pose.0 })
    }
}

fn size(size: f32) -> Result<f64, ShapeError> {
    OutOfRange::check_in("a size", size, 0.0..=LARGEST, "m")?;
    Ok(size.into())
}

fn is_in_range<const D: usize>(point: &Point<f32, D>) -> bool {
    point.iter().all(|coordinate| coordinate.abs() <= LARGEST)
}

pub(crate) fn check_points<const D: usize>(points: &[Point<f32, D>]) -> Result<(), ShapeError> {
    points.iter().position(|point| !is_in_range(point)).map_or(Ok(()), |index| Err(ShapeError::Coordinate(index)))
}
