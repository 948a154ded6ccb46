//! Keeps a body from catching where two pieces of one surface meet.
//!
//! Alone, a piece may push a body back from one of its edges. That push is false if a neighbour at the same point rises
//! above the plane of the contact, for then the edge is inside the surface. Only a true face may push there.

use super::{Geometry, PartsKind, Site};
use crate::bounds::Bounds;
use crate::convex::{Core, Piece};
use crate::narrow::{Gap, voronoi};
use crate::vector::{Vec3, perpendicular};

/// Pieces meet at a point if both are within this share of its coordinates and their sizes, the rounding of `f32`.
const MEETING: f64 = 2e-7;
/// A neighbour is level with a plane if it rises by less than this share of its size.
const LEVEL: f64 = 1e-6;

/// The gap between two pieces that touch or nearly do, as their whole shapes would have it.
pub(crate) fn smooth(sites: [Site<'_>; 2], pieces: [&Piece<'_>; 2], gap: Gap) -> Gap {
    let views = [gap, gap.flipped()];
    if !(0..2).any(|side| sites[side].is_seam(pieces[side], &views[side])) {
        return gap;
    }
    let through_face = |side: usize| sites[side].best_face(pieces[side], pieces[1 - side], views[side].point);
    let candidates = through_face(0).into_iter().chain(through_face(1).map(|gap| gap.flipped()));
    candidates.max_by(|a, b| a.distance.total_cmp(&b.distance)).unwrap_or(gap)
}

impl Site<'_> {
    fn has_seams(&self) -> bool {
        match self.geometry {
            Geometry::Convex(_) => false,
            Geometry::Parts(parts) => parts.kind != PartsKind::Compound,
            Geometry::Mesh(_) | Geometry::Ground(_) => true,
        }
    }

    fn is_seam(&self, piece: &Piece<'_>, gap: &Gap) -> bool {
        let mut rises = false;
        if self.has_seams() {
            self.for_each_meeting(piece, gap.point, |neighbor| {
                let level = (neighbor.convex.outer + piece.convex.outer) * LEVEL;
                rises |= neighbor.index != piece.index && neighbor.reach(gap.point, gap.normal) > level;
            });
        }
        rises
    }

    /// The widest gap between a piece and a body along the normal of a true face of the pieces at a point.
    fn best_face(&self, piece: &Piece<'_>, body: &Piece<'_>, point: Vec3) -> Option<Gap> {
        let mut best: Option<Gap> = None;
        let mut offer = |owner: &Piece<'_>, normal: Vec3| {
            let deepest = body.support(-normal);
            let distance = -piece.reach(deepest, normal).max(owner.reach(deepest, normal));
            if best.is_none_or(|best| distance > best.distance) {
                best = Some(Gap { distance, normal, point: deepest - normal * distance });
            }
        };
        if self.has_seams() {
            self.for_each_meeting(piece, point, |owner| for_each_face(owner, body, |normal| offer(owner, normal)));
        }
        best
    }

    /// Visits the pieces that hold a point of one of them.
    fn for_each_meeting(&self, piece: &Piece<'_>, point: Vec3, mut visit: impl FnMut(&Piece<'_>)) {
        let local = self.frame.point_in(point);
        let reach = (local.amax() + piece.convex.outer) * MEETING;
        self.for_each_near(&Bounds::at(local), reach, &mut |other| {
            if voronoi::nearest(other.convex, local).is_some_and(|(distance, _)| distance <= reach) {
                visit(other);
            }
            reach
        });
    }
}

/// Visits the normals of a piece's true faces. A polygon's edges count only where the body is alongside.
fn for_each_face(piece: &Piece<'_>, body: &Piece<'_>, mut visit: impl FnMut(Vec3)) {
    let mut both_ways = |normal: Vec3| [normal, -normal].map(|normal| visit(piece.frame.vector_out(normal)));
    match &piece.convex.core {
        Core::Triangle([a, b, c]) => _ = both_ways((b - a).cross(&(c - a)).normalize()),
        Core::Segment([start, end]) if piece.convex.is_planar => _ = both_ways(perpendicular(end - start)),
        Core::Polygon(polygon) => {
            for (edge, normal) in polygon.outer_edges() {
                let [start, end] = edge.map(|corner| piece.frame.point_out(corner));
                let along = (end - start).normalize();
                if body.reach(start, along) >= 0.0 && body.reach(end, -along) >= 0.0 {
                    visit(piece.frame.vector_out(normal));
                }
            }
        }
        _ => {}
    }
}
