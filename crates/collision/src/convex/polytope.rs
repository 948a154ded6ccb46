//! Convex polygons and polyhedra, with the features that separating axes come from.

use std::collections::BTreeMap;

use throng_math::{Point2, Point3};
use throng_spatial::{HullError, convex_hull_2d, convex_hull_3d};

use crate::vector::{Vec3, lift, perpendicular, ring};

/// Unit normals that differ by less than this belong to one flat side.
const SAME_NORMAL: f64 = 1e-12;

/// Edge `i` runs from corner `i` to the next, counter-clockwise.
#[derive(Debug)]
pub(crate) struct Polygon {
    pub(crate) corners: Vec<Vec3>,
    /// Each edge's outward unit normal.
    pub(crate) normals: Vec<Vec3>,
    /// For each edge, whether it is shared with another part of a larger polygon.
    pub(crate) is_internal: Vec<bool>,
}

impl Polygon {
    pub(crate) fn new(corners: &[Point2<f32>], is_internal: Vec<bool>) -> Self {
        let corners: Vec<_> = corners.iter().map(|corner| lift(corner.coords)).collect();
        let normals = ring(&corners).map(|[from, to]| perpendicular(to - from)).collect();
        Self { corners, normals, is_internal }
    }

    pub(crate) fn around(points: &[Point2<f32>]) -> Result<Self, HullError> {
        let corners: Vec<_> = convex_hull_2d(points)?.into_iter().map(|index| points[index]).collect();
        Ok(Self::new(&corners, vec![false; corners.len()]))
    }

    /// The ends and the normal of each edge that is not internal.
    pub(crate) fn outer_edges(&self) -> impl Iterator<Item = ([Vec3; 2], Vec3)> {
        let edges = ring(&self.corners).zip(self.normals.iter().copied());
        edges.zip(&self.is_internal).filter_map(|(edge, &is_internal)| (!is_internal).then_some(edge))
    }
}

#[derive(Debug)]
pub(crate) struct Polyhedron {
    pub(crate) corners: Vec<Vec3>,
    /// The outward unit normal of each triangle.
    pub(crate) normals: Vec<Vec3>,
    /// Those where the surface bends.
    pub(crate) edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// A unit vector.
    pub(crate) direction: Vec3,
    /// A unit vector from the edge into each of its faces. The edge is furthest along the axes that neither follows.
    pub(crate) wings: [Vec3; 2],
}

impl Polyhedron {
    pub(crate) fn around(points: &[Point3<f32>]) -> Result<Self, HullError> {
        let triangles = convex_hull_3d(points)?;
        let at = |index: usize| lift(points[index].coords);
        let normal_of = |&[a, b, c]: &[usize; 3]| (at(b) - at(a)).cross(&(at(c) - at(a))).try_normalize(0.0);
        let normals: Vec<_> = triangles.iter().map(normal_of).collect::<Option<_>>().ok_or(HullError::Flat)?;

        let faces = triangles.iter().zip(&normals);
        let left_of: BTreeMap<_, _> =
            faces.flat_map(|(face, &normal)| ring(face).map(move |edge| (edge, normal))).collect();
        let edges = left_of.iter().filter(|([from, to], _)| from < to).filter_map(|(&[from, to], left)| {
            let (direction, right) = ((at(to) - at(from)).normalize(), left_of[&[to, from]]);
            let wings = [left.cross(&direction), direction.cross(&right)];
            ((left - right).amax() > SAME_NORMAL).then_some(Edge { direction, wings })
        });

        let mut used = triangles.concat();
        used.sort_unstable();
        used.dedup();
        Ok(Self { corners: used.into_iter().map(at).collect(), edges: edges.collect(), normals })
    }
}
