//! Shapes as sets of convex pieces, and the middle phase that finds the few pieces near a place or a sweep.

mod decompose;
mod ground;
mod interior;
mod seams;

use std::sync::Arc;

use throng_math::Point3;
use throng_spatial::{Bvh, HeightField, SpatialQuery};

pub use self::decompose::{ConvexPart, decompose};
pub(crate) use self::interior::{for_each_way_out, open_edge};
pub(crate) use self::seams::smooth;
use crate::bounds::Bounds;
use crate::convex::{Convex, Piece};
use crate::pose::Frame;
use crate::vector::{Vec3, lift};

/// A limit that no piece is within, which ends a search.
pub(crate) const STOP: f64 = -1.0;

#[derive(Clone, Debug)]
pub(crate) enum Geometry {
    Convex(Convex),
    Parts(Arc<Parts>),
    Mesh(Arc<Mesh>),
    Ground(Arc<HeightField>),
}

#[derive(Debug)]
pub(crate) struct Parts {
    pub(crate) parts: Vec<(Convex, Frame)>,
    pub(crate) tree: Bvh,
    pub(crate) kind: PartsKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PartsKind {
    /// Each stands alone.
    Compound,
    /// Segments, end to end.
    Polyline,
    /// Convex polygons that fill a larger one.
    Polygon,
}

#[derive(Debug)]
pub(crate) struct Mesh {
    pub(crate) triangles: Vec<[Point3<f32>; 3]>,
    pub(crate) tree: Bvh,
    pub(crate) is_solid: bool,
}

/// A shape placed in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site<'a> {
    pub(crate) geometry: &'a Geometry,
    pub(crate) frame: &'a Frame,
}

/// Is given a piece, and returns the limit of the search from then on.
pub(crate) type Visitor<'v> = &'v mut dyn FnMut(&Piece<'_>) -> f64;

impl<'a> Site<'a> {
    /// The whole shape, if it is convex.
    #[inline]
    pub(crate) fn as_piece(&self) -> Option<Piece<'a>> {
        let Geometry::Convex(convex) = self.geometry else { return None };
        Some(Piece { convex, frame: self.frame, index: 0 })
    }

    /// A box around it that faces along another frame's axes.
    pub(crate) fn bounds_in(&self, frame: &Frame) -> Bounds {
        let own = match self.geometry {
            Geometry::Convex(convex) => return convex.bounds(&frame.frame_in(self.frame)),
            Geometry::Parts(parts) => parts.tree.bounds(),
            Geometry::Mesh(mesh) => mesh.tree.bounds(),
            Geometry::Ground(field) => interior::bedrock(field),
        };
        Bounds::of(&own).transformed(&frame.frame_in(self.frame))
    }

    /// Visits the pieces that may be within `reach` metres of a box in the shape's own frame, near ones early.
    pub(crate) fn for_each_near(&self, area: &Bounds, reach: f64, visit: Visitor<'_>) {
        let round_up = |reach: f64| reach as f32 * (1.0 + 4.0 * f32::EPSILON);
        let mut descend = |tree: &Bvh| {
            tree.narrow_toward_box(&area.to_aabb(), round_up(reach), |index| round_up(self.visit(index, visit)));
        };
        match self.geometry {
            Geometry::Convex(_) => _ = self.visit(0, visit),
            Geometry::Parts(parts) => descend(&parts.tree),
            Geometry::Mesh(mesh) => descend(&mesh.tree),
            Geometry::Ground(field) => {
                ground::for_each_near(field, area, reach, &mut |index, corners| {
                    self.visit_triangle(index, corners, visit)
                });
            }
        }
    }

    /// Visits the pieces that a box may meet as it moves, both in the shape's own frame. The limit is a share of the
    /// travel.
    pub(crate) fn for_each_along(&self, area: &Bounds, travel: Vec3, visit: Visitor<'_>) {
        let area = area.grown(travel.amax() * f64::from(4.0 * f32::EPSILON));
        let mut descend = |tree: &Bvh| {
            tree.narrow_along_sweep(&area.to_aabb(), travel.cast(), |index| self.visit(index, visit) as f32);
        };
        match self.geometry {
            Geometry::Convex(_) => _ = self.visit(0, visit),
            Geometry::Parts(parts) => descend(&parts.tree),
            Geometry::Mesh(mesh) => descend(&mesh.tree),
            Geometry::Ground(field) => {
                ground::for_each_along(field, &area, travel, &mut |index, corners| {
                    self.visit_triangle(index, corners, visit)
                });
            }
        }
    }

    /// Not for the ground, whose triangles come with their corners.
    fn visit(&self, index: usize, visit: Visitor<'_>) -> f64 {
        match self.geometry {
            Geometry::Convex(convex) => visit(&Piece { convex, frame: self.frame, index }),
            Geometry::Parts(parts) => {
                let (convex, frame) = &parts.parts[index];
                visit(&Piece { convex, frame: &self.frame.frame_out(frame), index })
            }
            Geometry::Mesh(mesh) => self.visit_triangle(index, mesh.triangles[index], visit),
            Geometry::Ground(_) => STOP,
        }
    }

    fn visit_triangle(&self, index: usize, corners: [Point3<f32>; 3], visit: Visitor<'_>) -> f64 {
        visit(&Piece { convex: &Convex::triangle(corners.map(|corner| lift(corner.coords))), frame: self.frame, index })
    }
}

/// Visits the pairs of pieces that may be within `reach` metres. `visit` returns the reach from then on.
pub(crate) fn for_each_pair(
    [a, b]: [Site<'_>; 2],
    mut reach: f64,
    mut visit: impl FnMut(&Piece<'_>, &Piece<'_>) -> f64,
) {
    a.for_each_near(&b.bounds_in(a.frame), reach, &mut |first| {
        b.for_each_near(&first.bounds_in(b.frame), reach, &mut |second| {
            reach = visit(first, second);
            reach
        });
        reach
    });
}
