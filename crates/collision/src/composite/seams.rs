//! Keeps a body from catching where two pieces of one surface meet.
//!
//! Alone, a piece may push a body back from one of its edges. That push is false if a neighbour at the same point rises
//! above the plane of the contact, for then the edge is inside the surface. A true face, or a neighbour's
//! true contact, pushes there instead. But a piece that stands out of its neighbour, as a post does from a floor, keeps
//! its push.

use super::{Geometry, PartsKind, Site};
use crate::bounds::Bounds;
use crate::convex::{Core, Piece};
use crate::narrow::{self, Gap, voronoi};
use crate::vector::{Vec3, perpendicular};

/// Pieces meet at a point if both are within this share of its coordinates and their sizes, the rounding of `f32`.
const MEETING: f64 = 2e-7;
/// A neighbour is level with a plane if it rises by less than this share of its size.
const LEVEL: f64 = 1e-6;
/// A piece stands out if clearing it takes this share of the smaller piece's size more than clearing its neighbours.
const STANDING_OUT: f64 = 1e-2;

/// The gap between two pieces that touch or nearly do, as their whole shapes would have it.
pub(crate) fn smooth(sites: [Site<'_>; 2], pieces: [&Piece<'_>; 2], gap: Gap) -> Gap {
    let views = [gap, gap.flipped()];
    let depths = (0..2).filter_map(|side| sites[side].depth_at_seam(pieces[side], pieces[1 - side], &views[side]));
    let Some(depth) = depths.reduce(f64::max) else { return gap };
    let [first, second] = pieces.map(|piece| piece.convex.outer + piece.convex.radius);
    let deepest = gap.distance.min(0.0) - depth - first.min(second) * STANDING_OUT - first.max(second) * LEVEL;

    let instead = |side: usize| sites[side].best_true_push(pieces[side], pieces[1 - side], views[side].point);
    let candidates = instead(0).into_iter().chain(instead(1).map(|gap| gap.flipped()));
    candidates.filter(|gap| gap.distance >= deepest).max_by(|a, b| a.distance.total_cmp(&b.distance)).unwrap_or(gap)
}

impl Site<'_> {
    fn has_seams(&self) -> bool {
        match self.geometry {
            Geometry::Convex(_) => false,
            Geometry::Parts(parts) => parts.kind != PartsKind::Compound,
            Geometry::Mesh(_) | Geometry::Ground(_) => true,
        }
    }

    /// How far a body has sunk into the faces of the neighbours that make a push false. `None` if the push is true.
    fn depth_at_seam(&self, piece: &Piece<'_>, body: &Piece<'_>, gap: &Gap) -> Option<f64> {
        let mut most: Option<f64> = None;
        self.for_each_meeting(piece, gap.point, |neighbor| {
            let level = (neighbor.convex.outer + piece.convex.outer) * LEVEL;
            if neighbor.index != piece.index && neighbor.reach(gap.point, gap.normal) > level {
                let mut depth = f64::INFINITY;
                for_each_face(neighbor, body, |normal| depth = depth.min(-narrow::separation(neighbor, body, normal)));
                most = Some(depth.max(most.unwrap_or(0.0)));
            }
        });
        most
    }

    /// The widest gap between a piece and a body along a true face or a true contact of the pieces at a point.
    fn best_true_push(&self, piece: &Piece<'_>, body: &Piece<'_>, point: Vec3) -> Option<Gap> {
        let mut best: Option<Gap> = None;
        let mut offer = |owner: &Piece<'_>, normal: Vec3| {
            let deepest = body.support(-normal);
            let distance = -piece.reach(deepest, normal).max(owner.reach(deepest, normal));
            if best.is_none_or(|best| distance > best.distance) {
                best = Some(Gap { distance, normal, point: deepest - normal * distance });
            }
        };
        self.for_each_meeting(piece, point, |owner| {
            for_each_face(owner, body, |normal| offer(owner, normal));
            if let Some(own) = narrow::gap(owner, body, f64::INFINITY)
                && self.depth_at_seam(owner, body, &own).is_none()
            {
                offer(owner, own.normal);
            }
        });
        best
    }

    /// Visits the pieces that hold a point of one of them, if they are one surface.
    fn for_each_meeting(&self, piece: &Piece<'_>, point: Vec3, mut visit: impl FnMut(&Piece<'_>)) {
        if !self.has_seams() {
            return;
        }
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
