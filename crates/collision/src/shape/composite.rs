//! Makes shapes of many convex pieces.

use std::sync::Arc;

use throng_math::{Aabb, Point2, Point3};
use throng_spatial::{Bvh, HeightField};

use super::{Shape, ShapeError, check_points, is_in_range};
use crate::composite::{ConvexPart, Geometry, Mesh, Parts, PartsKind, open_edge};
use crate::convex::{Convex, Core, Polygon};
use crate::pose::Frame;
use crate::vector::lift;
use crate::{Pose, decompose};

impl<const D: usize> Shape<D> {
    /// Convex shapes that move as one. A contact names a part by its index.
    pub fn compound(parts: &[(Self, Pose<D>)]) -> Result<Self, ShapeError> {
        if let Some(index) = parts.iter().position(|(_, pose)| !(pose.0.is_finite() && is_in_range(&pose.position()))) {
            return Err(ShapeError::Coordinate(index));
        }
        let parts = parts.iter().map(|(shape, pose)| Ok((shape.convex()?.clone(), pose.0)));
        Self::of_parts(parts.collect::<Result<_, ShapeError>>()?, PartsKind::Compound)
    }

    fn of_parts(parts: Vec<(Convex, Frame)>, kind: PartsKind) -> Result<Self, ShapeError> {
        let tree = tree_of(parts.iter().map(|(convex, frame)| convex.bounds(frame).to_aabb()))?;
        Ok(Self(Geometry::Parts(Arc::new(Parts { parts, tree, kind }))))
    }
}

impl Shape<2> {
    /// A solid polygon that need not be convex. A contact names a part by its index in [`decompose`]'s answer.
    pub fn polygon(outline: &[Point2<f32>]) -> Result<Self, ShapeError> {
        let core = |part: ConvexPart| Core::Polygon(Arc::new(Polygon::new(&part.corners, part.is_internal)));
        Self::of_cores(decompose(outline)?.into_iter().map(core), PartsKind::Polygon)
    }

    /// A line through some points, with no thickness and no inside, such as the ground of a side view.
    pub fn polyline(points: &[Point2<f32>]) -> Result<Self, ShapeError> {
        check_points(points)?;
        let segments = points.windows(2).map(|ends| Core::Segment([lift(ends[0].coords), lift(ends[1].coords)]));
        Self::of_cores(segments, PartsKind::Polyline)
    }

    fn of_cores(cores: impl Iterator<Item = Core>, kind: PartsKind) -> Result<Self, ShapeError> {
        Self::of_parts(cores.map(|core| (Convex::new(core, 0.0, true), Frame::IDENTITY)).collect(), kind)
    }
}

impl Shape<3> {
    /// A surface with two sides and no inside, such as a level. The triangles need not be joined or have any area.
    pub fn mesh(triangles: &[[Point3<f32>; 3]]) -> Result<Self, ShapeError> {
        Ok(Self(Geometry::Mesh(Arc::new(surface(triangles)?))))
    }

    /// A closed mesh and all that it encloses, so that a shape wholly inside overlaps it. Neighbouring triangles must
    /// be wound alike, either way, and share their corners exactly.
    pub fn solid_mesh(triangles: &[[Point3<f32>; 3]]) -> Result<Self, ShapeError> {
        let mut mesh = Mesh { is_solid: true, ..surface(triangles)? };
        if let Some(index) = open_edge(triangles) {
            return Err(ShapeError::Open(index));
        }
        let apex = lift(triangles[0][0].coords);
        let cones = triangles.iter().map(|triangle| triangle.map(|corner| lift(corner.coords) - apex));
        if cones.map(|[a, b, c]| a.dot(&b.cross(&c))).sum::<f64>() < 0.0 {
            mesh.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }
        Ok(Self(Geometry::Mesh(Arc::new(mesh))))
    }

    /// The ground, and the rock beneath it to a depth of the field's longer side.
    pub fn height_field(field: impl Into<Arc<HeightField>>) -> Self {
        Self(Geometry::Ground(field.into()))
    }
}

fn surface(triangles: &[[Point3<f32>; 3]]) -> Result<Mesh, ShapeError> {
    if let Some(index) = triangles.iter().position(|triangle| !triangle.iter().all(is_in_range)) {
        return Err(ShapeError::Coordinate(index));
    }
    Ok(Mesh {
        tree: tree_of(triangles.iter().copied().map(Aabb::around))?,
        triangles: triangles.to_vec(),
        is_solid: false,
    })
}

fn tree_of(boxes: impl Iterator<Item = Aabb>) -> Result<Bvh, ShapeError> {
    let tree = Bvh::new(&boxes.collect::<Vec<_>>())?;
    if tree.is_empty() { Err(ShapeError::Empty) } else { Ok(tree) }
}
