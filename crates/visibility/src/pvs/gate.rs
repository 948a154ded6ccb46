//! The geometry of portal flow: which part of a portal the lines through two others can reach.

use crate::Portal;
use crate::geometry::{PARALLEL, Plane, Vec3, winding};
use crate::graph::Exit;

/// A separating plane that leans further than this from upright is all but the portal's own plane.
const STEEPEST: f64 = 1e4;

/// An exit, with what flow needs of it at hand.
pub(super) struct Gate {
    pub(super) to: u32,
    /// Faces the way that lines pass.
    pub(super) plane: Plane,
    /// Counter-clockwise from the front.
    pub(super) corners: Vec<Vec3>,
    pub(super) center: Vec3,
    pub(super) radius: f64,
    /// The directions in which a [`Window`] is measured.
    axes: [Vec3; 4],
}

/// A part of a gate: the least and greatest coordinates along each of its axes, which make an octagon.
#[derive(Clone, Copy)]
pub(super) struct Window([(f64, f64); 4]);

impl Window {
    pub(super) const EMPTY: Self = Self([(f64::INFINITY, f64::NEG_INFINITY); 4]);

    /// Grows to hold a polygon, and by `slack` more wherever it must grow. Returns whether it did.
    pub(super) fn include(&mut self, gate: &Gate, corners: &[Vec3], slack: f64) -> bool {
        let mut grew = false;
        for ((low, high), &normal) in self.0.iter_mut().zip(&gate.axes) {
            let (least, greatest) = Plane { normal, offset: 0.0 }.span(corners);
            if least < *low {
                (*low, grew) = (least - slack, true);
            }
            if greatest > *high {
                (*high, grew) = (greatest + slack, true);
            }
        }
        grew
    }

    /// The planes that it is in front of.
    pub(super) fn sides(&self, gate: &Gate) -> [Plane; 8] {
        std::array::from_fn(|side| {
            let (normal, (low, high)) = (gate.axes[side / 2], self.0[side / 2]);
            if side % 2 == 0 { Plane { normal, offset: low } } else { Plane { normal: -normal, offset: -high } }
        })
    }
}

impl Gate {
    pub(super) fn new(exit: &Exit, portal: &Portal) -> Self {
        let mut corners = portal.corners.clone();
        if exit.plane != portal.plane {
            corners.reverse();
        }
        let center = winding::center(&corners);
        let radius = corners.iter().map(|&corner| (corner - center).length()).fold(0.0, f64::max);
        let longest = winding::edges(&corners).map(|(a, b)| b - a).max_by(|a, b| a.length().total_cmp(&b.length()));
        let u = longest.and_then(Vec3::unit).unwrap_or(exit.plane.axes()[0]);
        let v = exit.plane.normal.cross(u);
        let axes = [u, v, (u + v) * 0.5_f64.sqrt(), (u - v) * 0.5_f64.sqrt()];
        Self { to: exit.to, plane: exit.plane, corners, center, radius, axes }
    }

    /// Whether a line may pass through `earlier` and then through this.
    #[inline]
    pub(super) fn may_follow(&self, earlier: &Self, tolerance: f64) -> bool {
        let (ahead, behind) = (earlier.plane.span(&self.corners), self.plane.span(&earlier.corners));
        let is_level = |(least, greatest): (f64, f64)| least >= -tolerance && greatest <= tolerance;
        let alignment = self.plane.normal.dot(earlier.plane.normal);
        if alignment > PARALLEL || is_level(ahead) || is_level(behind) {
            // They may be the two sides of a sliver of a cell, which come in either order after rounding.
            return alignment > 0.0 && ahead.1 >= -tolerance && behind.0 <= tolerance;
        }
        ahead.1 > tolerance && behind.0 < -tolerance
    }
}

/// A polygon that is cut down by one plane after another, without allocating.
#[derive(Default)]
pub(super) struct Clipper {
    pub(super) corners: Vec<Vec3>,
    spare: Vec<Vec3>,
}

impl Clipper {
    #[inline]
    pub(super) fn start(&mut self, gate: &Gate) {
        self.corners.clear();
        self.corners.extend_from_slice(&gate.corners);
    }

    /// Keeps what is in front of a plane, or all of it if it is within `tolerance` of being so. Returns whether any
    /// is left.
    #[inline]
    pub(super) fn keep_front(&mut self, plane: &Plane, tolerance: f64) -> bool {
        let (least, greatest) = plane.span(&self.corners);
        if least >= -tolerance {
            return true;
        }
        if greatest <= 0.0 {
            return false;
        }
        winding::clip_into(&self.corners, plane, &mut self.spare);
        std::mem::swap(&mut self.corners, &mut self.spare);
        !self.corners.is_empty()
    }
}

/// Adds, for each edge of a counter-clockwise polygon, the plane through it that has the polygon behind it and just has
/// `other` in front (Teller's separating planes). With a `sign` of 1, `other` is in front of the polygon.
/// With -1 it is behind, and the planes are flipped.
pub(super) fn add_separators(
    (polygon, plane): (&[Vec3], &Plane),
    other: &[Vec3],
    sign: f64,
    tolerance: f64,
    separators: &mut Vec<Plane>,
) {
    let towards = if sign > 0.0 { *plane } else { plane.flipped() };
    for (a, b) in winding::edges(polygon) {
        let along = b - a;
        let length = along.length();
        if length < tolerance {
            continue;
        }
        let fence = Plane::through(a, along.cross(plane.normal) * (1.0 / length));
        // Rounding turns a short edge, so that the polygon may stick out past it.
        let fence = fence.advanced(fence.span(polygon).1);
        // The corner of `other` that leans furthest in over the edge decides.
        let mut lean = STEEPEST;
        for &corner in other {
            let (out, up) = (fence.distance(corner) + tolerance, towards.distance(corner).max(1e-12));
            if out < lean * up {
                lean = out / up;
            }
        }
        if lean > -STEEPEST {
            let normal = (fence.normal - towards.normal * lean) * (sign / (1.0 + lean * lean).sqrt());
            separators.push(Plane::through(fence.project(a), normal));
        }
    }
}
